//go:build !headless

package ui_test

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/workspace"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/ui"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// desk is the whole window over the real host, with no GPU.
type desk struct {
	*kittest.Driver
	shell ui.Shell
	host  *workspace.Workspace
}

// sit opens inputs in a working folder that holds the demos' files.
func sit(t *testing.T, inputs ...string) *desk {
	t.Helper()
	return sitWith(t, workspace.Options{Source: capture.Source{Inputs: inputs}})
}

func sitWith(t *testing.T, options workspace.Options) *desk {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, assets.Demos()); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	host, err := workspace.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = host.Close(false) })
	host.Settings().Japanese = false
	d := &desk{shell: ui.NewShell(host), host: host}
	d.Driver = kittest.Drive(t, 1280, 720, d.shell.Frame)
	d.shell.LoadLayout()
	d.finishJobs()
	return d
}

func (d *desk) finishJobs() {
	d.T.Helper()
	eventually(d.T, "the jobs to end", func() bool {
		d.Frames(1)
		return len(d.shell.State().Jobs) == 0
	})
	d.Frames(8)
}

// eventually waits far longer than an idle machine needs.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (d *desk) menu(path ...string) {
	d.T.Helper()
	for _, label := range path {
		d.Click(label)
	}
}

func (d *desk) choose(name string) {
	d.Frames(4)
	d.Type(name)
	d.Press(imgui.KeyEnter)
	d.finishJobs()
}

func (d *desk) expect(what string, holds bool) {
	if d.T.Helper(); !holds {
		d.T.Fatalf("expected that %s; the window shows %q", what, d.Labels())
	}
}

func (d *desk) logged() (messages []string) {
	for _, cue := range d.shell.Session.Log() {
		messages = append(messages, cue.Message.String())
	}
	return messages
}

func exists(name string) bool {
	_, err := fs.Stat(os.DirFS("."), name)
	return err == nil
}

func TestTheFirstViewShowsTheMainControls(t *testing.T) {
	d := sit(t, "demo:wind")
	for _, label := range []string{"Breeze", "Strong", "Storm", "Gust (k)", "Placement"} {
		if _, high := d.Rect(label); high.Y > 400 {
			t.Errorf("%s is far down, at %v", label, high)
		}
	}
	if view := d.shell.Viewport(); view.Max.X-view.Min.X < 640 || view.Max.Y-view.Min.Y < 560 {
		t.Errorf("the viewport is only %v", view)
	}
}

func TestANarrowToolbarKeepsItsWords(t *testing.T) {
	d := sit(t, "demo:wind")
	d.expect("a wide one has the icons", d.Shows("Open…"))
	imgui.CurrentIO().SetDisplaySize(imgui.Vec2{X: 960, Y: 600})
	d.Frames(4)
	_, high := d.Rect("A/B")
	d.expect("A/B is whole", high.X <= d.shell.Viewport().Max.X && !d.Shows("Open…"))
}

func TestKeys(t *testing.T) {
	d := sit(t, "demo:layers")
	d.Type("1２b ")
	d.expect("typed keys are logged, but for the pause", slices.Equal(d.logged(), []string{"KEY|1", "KEY|2", "KEY|b"}))
	d.expect("b and space act", d.shell.View.Overlays == overlay.Bones && d.shell.Session.Paused())

	d.shell.Edit(message.Key{Key: "b", Messages: []message.Message{message.New("KEY", "1")}}.Message())
	d.Type("b")
	d.expect("a bound key wins over a built-in one", d.shell.View.Overlays == overlay.Bones)

	before := len(d.logged())
	d.menu("File")
	d.Type("1")
	d.Press(imgui.KeyEscape)
	d.expect("a menu takes the keys, and Escape closes it", len(d.logged()) == before && !d.Shows("Open recent"))

	d.Type("\t")
	d.expect("Tab leaves only the scene", !d.Shows("Storm") && d.shell.Viewport().Max == imgui.Vec2{X: 1280, Y: 720})
	d.Type("\t")
	d.expect("Tab brings the panels back where they were", d.Shows("Storm") && d.shell.Viewport().Min.X > 200)
}

func TestADragIsOneUndoStep(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.Drag("##Strength", 0.3)
	d.expect("the title marks the change", d.shell.Title() == "mascot.pmd * - Kazami")
	d.Press(imgui.ModCtrl, imgui.KeyZ)
	d.expect("one undo takes it all back", d.shell.Title() == "mascot.pmd - Kazami")
	d.Press(imgui.ModCtrl, imgui.KeyY)
	d.expect("redo repeats it", d.shell.Session.Modified())
}

func TestQuittingAsksAndSaves(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.Click("Storm")
	d.Press(imgui.ModCtrl, imgui.KeyQ)
	d.Press(imgui.KeyEscape)
	d.expect("Escape cancels", !d.shell.Quitting() && !d.Shows("Don't save"))

	d.Press(imgui.ModCtrl, imgui.KeyQ)
	d.Press(imgui.KeyEnter)
	d.choose("wind")
	d.expect("it asks before replacing a file", d.Shows("exists already") && !d.shell.Quitting())
	d.Press(imgui.KeyEscape)
	d.expect("the browser stays", d.Shows("Save the scene") && !d.Shows("exists already"))
	d.Enter("##name", "mascot.pmd")
	d.expect("a source's name gets the scene's extension", d.shell.Quitting() && exists("mascot.pmd.kazami.toml"))
}

func TestReplacingAFileClosesBothDialogs(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.Press(imgui.ModCtrl, imgui.KeyS)
	d.choose("wind")
	d.Click("Replace")
	d.Type("b")
	d.expect("it is saved", d.shell.Title() == "wind.kazami.toml - Kazami")
	d.expect("keys work again", d.shell.View.Overlays != 0)
}

func TestOpeningAndDropping(t *testing.T) {
	d := sit(t, "demo:layers")
	d.shell.Drop("walk.vmd", "mascot_hair.png", "mascot.pmd")
	d.finishJobs()
	models := func() []document.ModelDef { return d.shell.Session.Document().Models }
	d.expect("a model replaces a demo, and takes the motion", len(models()) == 1 && len(models()[0].Motions) == 1)

	d.shell.Drop("wave.vmd")
	d.finishJobs()
	d.expect("a dropped motion is layered", len(models()[0].Motions) == 2)
	d.Press(imgui.ModCtrl, imgui.KeyO)
	d.choose("idle.vmd")
	d.expect("an opened motion replaces the others", len(models()[0].Motions) == 1 && filepath.Base(models()[0].Motions[0].File) == "idle.vmd")

	d.shell.Drop("island.pmd")
	d.Frames(4)
	d.Click("Add to the scene")
	d.finishJobs()
	d.expect("a second model is added", len(models()) == 2)

	if err := os.WriteFile("%s##broken.pmx", []byte("PMX "), 0o644); err != nil {
		t.Fatal(err)
	}
	d.shell.Drop("%s##broken.pmx")
	d.Frames(4)
	d.menu("Open", "Don't save")
	d.finishJobs()
	d.expect("a bad file is a notice, and the scene stays", d.Shows("%s##broken.pmx: ") && len(models()) == 2)
}

func TestADroppedFolderIsBrowsed(t *testing.T) {
	d := sit(t, "demo:layers")
	if err := os.CopyFS("download", assets.Demos()); err != nil {
		t.Fatal(err)
	}
	d.shell.Drop("download")
	d.choose("island.pmd")
	d.expect("the model comes from that folder", strings.HasSuffix(d.shell.Session.Document().Models[0].File, "download/island.pmd"))
}

func TestTheMouseSteersAndPicks(t *testing.T) {
	d := sit(t, "mascot.pmd")
	session, view, middle := d.shell.Session, d.shell.Viewport(), d.Center("viewport")
	before := session.Camera()
	d.DragAt(middle.Sub(imgui.Vec2{Y: 200}), middle.Add(imgui.Vec2{X: 100, Y: -200}))
	d.expect("a drag orbits and picks nothing", math.Abs(session.Camera().Rotation[1]-35) < 0.01 && d.shell.Selection.Bone == "")
	imgui.CurrentIO().AddMouseWheelEvent(0, 1)
	d.Frames(2)
	d.expect("the wheel zooms", session.Camera().Distance < before.Distance)
	d.Type("c")
	d.expect("c returns to the scene's camera", session.Camera() == before)

	model := d.shell.Model()
	group := model.Groups()[len(model.Groups())-1]
	bone := slices.Max(group.Sim().Bones())
	lens := lens.New(before.View(), float64(view.Max.X-view.Min.X), float64(view.Max.Y-view.Min.Y))
	at, _ := kit.Viewport{Min: view.Min, Lens: lens}.Project(model.World(bone).Pos)
	d.Type("b")
	d.ClickAt(at, imgui.MouseButtonLeft)
	picked, _ := kit.Viewport{Min: view.Min, Lens: lens}.Project(model.World(d.shell.Bone()).Pos)
	d.expect("with the bones shown, a click picks the joint there, with its group",
		math.Hypot(float64(picked.X-at.X), float64(picked.Y-at.Y)) < 3 && slices.Contains(d.shell.Group().Sim().Bones(), d.shell.Bone()))
}

func TestAClickPicksWhatIsSeenAndNotTheJointBehindIt(t *testing.T) {
	d := sit(t, "mascot.pmd")
	view, model := d.shell.Viewport(), d.shell.Model()
	lens := lens.New(d.shell.Session.Camera().View(), float64(view.Max.X-view.Min.X), float64(view.Max.Y-view.Min.Y))
	clickOver := func(bone string) {
		at, _ := kit.Viewport{Min: view.Min, Lens: lens}.Project(model.World(model.Rig().Skeleton.Find(bone)).Pos)
		d.ClickAt(at, imgui.MouseButtonLeft)
	}
	clickOver("左足")
	d.expect("the skirt covers the hip", d.shell.Selection.Group == "Skirt" && slices.Contains(d.shell.Group().Sim().Bones(), d.shell.Bone()))
	d.Type("b")
	clickOver("右足")
	d.expect("the overlay lays the hip bare", d.shell.Selection.Bone == "右足")
	d.ClickAt(view.Min.Add(imgui.Vec2{X: 20, Y: 20}), imgui.MouseButtonLeft)
	d.expect("the sky has no bone", d.shell.Selection.Bone == "")
}

func TestAClickPassesThroughTheUndrawnBackOfAWall(t *testing.T) {
	room := &pmx.Model{
		Bones:     []pmx.Bone{{Names: pmx.Names{Name: "near"}, Parent: -1}, {Names: pmx.Names{Name: "far"}, Parent: -1}},
		Indices:   []uint32{0, 2, 1, 3, 4, 5}, // the near wall faces away from the camera
		Materials: []pmx.Material{{Shading: pmx.Shading{Diffuse: [4]float32{1, 1, 1, 1}}, Texture: -1, Sphere: -1, Toon: -1, IndexCount: 6}},
	}
	for bone, z := range []float32{-1, 1} {
		for _, corner := range [][2]float32{{-10, 0}, {0, 20}, {10, 0}} {
			room.Vertices = append(room.Vertices, pmx.Vertex{Position: [3]float32{corner[0], corner[1], z}, Bones: [4]int32{int32(bone)}})
		}
	}
	data, err := pmx.Encode(room)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "room.pmx")
	if err := os.WriteFile(file, data, 0o600); err != nil {
		t.Fatal(err)
	}
	d := sit(t, file)
	d.ClickAt(d.Center("viewport"), imgui.MouseButtonLeft)
	d.expect("the wall that is seen is picked, not "+d.shell.Selection.Bone, d.shell.Selection.Bone == "far")
}

func TestCameraOfInvertsView(t *testing.T) {
	camera := engine.Camera{Target: param.Vector{1, 2, 3}, Rotation: param.Vector{25, -130, 0}, Distance: 40, FieldOfView: 30}
	if got := ui.CameraOf(camera.View()); *got.Def().Target != camera.Target || *got.Def().Rotation != camera.Rotation {
		t.Errorf("got %v, want %v", got, camera)
	}
}

func TestTimeline(t *testing.T) {
	d := sit(t, "demo:layers")
	session := d.shell.Session
	d.Click("scrubber")
	d.expect("a click seeks and goes on playing", math.Abs(float64(session.Now())-450) <= 1 && !session.Paused())
	d.Click("Go to a time")
	d.choose("2s")
	d.Type("[..]")
	start, end := session.Loop()
	d.expect("keys step and set the loop", start == 120 && end == 122 && len(d.logged()) == 0)

	d.Type("1")
	d.menu("More", "Clear the take")
	d.expect("the log is cleared", len(d.logged()) == 0)

	d.menu("File", "Save as test…", "Add")
	suite, _ := os.ReadFile("suite.toml")
	d.expect("the moment is in a suite", strings.Contains(string(suite), `"layers-122"`))
	d.menu("File", "Save as test…", "Add")
	d.expect("a used name keeps the dialog open", d.Shows("already has a shot"))
}

func TestTheLayoutIsKeptScaledAndReset(t *testing.T) {
	d := sit(t, "demo:layers")
	first := d.shell.Viewport()
	d.DragAt(imgui.Vec2{X: first.Min.X - 1, Y: 300}, imgui.Vec2{X: 200, Y: 300})
	d.Click("Console")
	moved := d.shell.Viewport()
	d.expect("the splitter and the console take effect", moved.Min.X < 210 && moved.Max.Y < first.Max.Y)

	d.shell.StoreLayout()
	kit.SetScale(1.5)
	d.shell.LoadLayout()
	d.Frames(4)
	d.expect("the layout follows the scale", math.Abs(float64(d.shell.Viewport().Min.X-1.5*moved.Min.X)) < 3)
	kit.SetScale(1)
	d.Frames(4)
	d.menu("Window", "Reset the layout")
	d.Frames(4)
	d.expect("a reset restores it", d.shell.Viewport() == first)
}

func TestEveryMenuAndPanelDrawsWithoutAModel(t *testing.T) {
	d := sit(t)
	for _, japanese := range []bool{false, true} {
		kit.Japanese = japanese
		for _, id := range []string{"groups", "scope", "motion", "keys", "model", "console", "statistics", "keysheet"} {
			d.shell.Show(id)
			d.Frames(3)
		}
		for _, title := range []string{"File", "Edit", "View", "Demos", "Window", "Help"} {
			d.Click(kit.T(title))
			d.Press(imgui.KeyEscape)
		}
		d.expect("it says what to do", d.Shows(kit.T("Drop a model here, or choose File > Open.")))
	}
}

func TestContentThatAsksForFullScreenIsPresented(t *testing.T) {
	d := sit(t, "demo:layers")
	docked := d.shell.Viewport()
	for name, text := range map[string]string{"kiosk.mdf": "full_screen=true\n", "kiosk.fst": "0 1 <eps> MODEL_ADD|a|mascot.pmd\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d.shell.Drop("kiosk.mdf")
	d.finishJobs()
	d.expect("only the scene is shown", d.shell.FullScreen() && d.shell.Viewport().Max == imgui.Vec2{X: 1280, Y: 720})
	d.Press(imgui.KeyEscape)
	d.Frames(4)
	d.expect("Esc brings the panels back", !d.shell.FullScreen() && d.shell.Viewport() == docked)
}

func TestTheRightSideOpensOnTheSceneOrOnAuthoredIK(t *testing.T) {
	for input, rigged := range map[string]bool{"mascot.pmd": false, "demo:ik-depth": true} {
		t.Run(input, func(t *testing.T) {
			d := sit(t, input)
			d.Frames(3)
			d.expect("the panel in front", d.Shows("Depth") == rigged && d.Shows("Placement") != rigged)
		})
	}
}

func TestAnAddedCharacterIsSelected(t *testing.T) {
	d := sit(t, "mascot.pmd")
	must(t, d.shell.Session.Change("Add", func(doc *document.Document) {
		doc.Models = append(doc.Models, document.ModelDef{Alias: "twin", File: doc.Models[0].File})
	}))
	d.Frames(2)
	d.expect("it is selected", d.shell.Selection.Model == "twin")
}
