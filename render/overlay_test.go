package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/inspect"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

const everyOverlay = overlay.Bones | overlay.Physics | overlay.IK

func openScene(tb testing.TB, step int, inputs []string, cues ...string) *engine.Scene {
	tb.Helper()
	source := capture.Source{Inputs: inputs}
	for _, line := range cues {
		cue, err := message.ParseCue(line, ".")
		if err != nil {
			tb.Fatal(err)
		}
		source.Cues = append(source.Cues, cue)
	}
	s, err := source.Open(capture.NewCache(), engine.Options{})
	if err == nil {
		err = s.RunTo(step)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

var (
	cyan    = color.NRGBA{0, 255, 255, 255}
	pink    = color.NRGBA{255, 0, 255, 255}
	yellow  = color.NRGBA{255, 235, 60, 255}
	missRed = color.NRGBA{255, 40, 40, 255}
	windy   = color.NRGBA{70, 165, 255, 255}
)

// bare captures a scene with its models and stage left out, so that every pixel but white belongs to an overlay.
func bare(s *engine.Scene) *display.Frame {
	frame := &display.Frame{}
	s.Capture(frame)
	frame.Stage = display.Backdrop{Background: [3]float32{1, 1, 1}}
	for i := range frame.Figures {
		frame.Figures[i].Opacity = 0
	}
	return frame
}

func overlaid(s *engine.Scene, overlays overlay.Set) render.Options {
	return render.Options{Width: 640, Height: 480, Overlay: overlay.Options{Shown: overlays, Inspection: inspect.Scene(s, bare(s), overlays)}}
}

// textLines returns the box of each run of rows that has pixels of a colour, from the top.
func textLines(got *image.NRGBA, ink color.NRGBA) (lines []image.Rectangle) {
	var line image.Rectangle
	for y := range got.Rect.Dy() + 1 {
		row, count := region(got.SubImage(image.Rect(0, y, got.Rect.Dx(), y+1)).(*image.NRGBA), ink, 60)
		if line = line.Union(row); count == 0 && !line.Empty() {
			lines, line = append(lines, line), image.Rectangle{}
		}
	}
	return lines
}

// layered plays three motions whose aliases grow longer with their priority, added in another order.
func layered(t *testing.T, cues ...string) *engine.Scene {
	const demos = "../assets/demos/"
	return openScene(t, 30, nil, append([]string{
		"0 MODEL_ADD|a|" + demos + "mascot.pmd",
		"0 MOTION_ADD|a|nnnnnnnnn|" + demos + "wave.vmd|PART|ONCE|ON|OFF|9",
		"0 MOTION_ADD|a|n|" + demos + "walk.vmd|FULL|LOOP|ON|OFF|1",
		"0 MOTION_ADD|a|nnnnn|" + demos + "glance.vmd|PART|ONCE|ON|OFF|5",
	}, cues...)...)
}

func TestLegendListsAliasesByPriorityAtAnyCamera(t *testing.T) {
	s := layered(t)
	for name, move := range map[string]func(*display.Frame){
		"as framed": func(*display.Frame) {},
		"far":       func(f *display.Frame) { lookDown(f, 5000) },
		"inside":    func(f *display.Frame) { lookDown(f, 0.5) },
		"aside":     func(f *display.Frame) { f.Camera.Eye.Pos.X -= 300 },
		"away":      func(f *display.Frame) { f.Camera.Eye.Rot = rig.AxisAngle(rig.V(0, 1, 0), 3) },
	} {
		frame := bare(s)
		move(frame)
		got := picture(t, frame, overlaid(s, overlay.Bones))
		names, aliases := textLines(got, green), textLines(got, cyan)
		if len(names) != 1 || len(aliases) != 3 {
			t.Errorf("%s: names at %v and aliases at %v", name, names, aliases)
			continue
		}
		figures, _ := region(got, pink, 30)
		if names[0].Max.Y > aliases[0].Min.Y || figures.Empty() || figures.Min.Y < aliases[2].Max.Y {
			t.Errorf("%s: the name is at %v, the aliases at %v and the figures at %v", name, names, aliases, figures)
		}
		if !slices.IsSortedFunc(aliases, func(a, b image.Rectangle) int { return a.Dx() - b.Dx() }) || aliases[2].Dx() < 70 {
			t.Errorf("%s: the aliases are out of order or cut: %v", name, aliases)
		}
	}
}

func TestLegendsOfModelsInOnePlaceDoNotOverlap(t *testing.T) {
	ink := func(models int) int {
		var cues []string
		for i := range models { // the names differ only in the order of their letters
			cues = append(cues, fmt.Sprintf("0 MODEL_ADD|%sx%s|../assets/demos/ik-claw.pmd", strings.Repeat("o", i), strings.Repeat("o", 5-i)))
		}
		s := openScene(t, 0, nil, cues...)
		_, count := region(picture(t, bare(s), overlaid(s, overlay.Bones)), green, 100)
		return count
	}
	if one, six := ink(1), ink(6); one < 100 || six < 56*one/10 {
		t.Errorf("one name has %d green pixels and six have %d", one, six)
	}
}

func TestLegendSurvivesAnyNameAndSize(t *testing.T) {
	s := layered(t, "0 MOTION_ADD|a|"+strings.Repeat("%s##髪\u202e", 40)+"|../assets/demos/bow.vmd|PART")
	for _, size := range []image.Point{{1, 1}, {120, 60}, {60, 400}} {
		options := overlaid(s, everyOverlay)
		options.Width, options.Height = size.X, size.Y
		if _, count := region(picture(t, bare(s), options), green, 130); count == 0 && size.X > 1 {
			t.Errorf("no name in %v", size)
		}
	}
}

func TestSelectionsAreHighlighted(t *testing.T) {
	s := openScene(t, 10, []string{"demo:layers"})
	m, frame := s.Models()[0], bare(s)
	options := overlaid(s, overlay.Bones|overlay.Physics)
	options.Overlay.Bone, options.Overlay.Group = overlay.Selection{Alias: m.Alias(), Index: 1 << 20}, overlay.Selection{Alias: m.Alias(), Index: -1}
	_, none := region(picture(t, frame, options), yellow, 8)
	options.Overlay.Group.Index = 0
	_, group := region(picture(t, frame, options), yellow, 8)
	if none != 0 || group < 20 {
		t.Errorf("%d highlighted pixels with no selection and %d with a group", none, group)
	}
	options.Overlay.Bone.Index = m.Rig().Skeleton.Find("頭")
	expect(t, frame, picture(t, frame, options), m.World(options.Overlay.Bone.Index).Pos, yellow)
}

func TestWindShowsWhenItBlowsAndDrifts(t *testing.T) {
	blueness := func(s *engine.Scene) (*image.NRGBA, int) {
		got := picture(t, bare(s), overlaid(s, overlay.Physics))
		_, count := region(got, windy, 30)
		return got, count
	}
	const model = "../assets/demos/mascot.pmd"
	still, calm := blueness(openScene(t, 60, []string{model}))
	if _, empty := region(still, white, 0); 640*480-empty < 2000 {
		t.Errorf("the chains cover only %d pixels", 640*480-empty)
	}
	s := openScene(t, 60, []string{model}, "0 WIND_PRESET|*|Storm")
	snapshot := s.Snapshot()
	first, storm := blueness(s)
	if storm < calm+200 {
		t.Errorf("%d pixels of wind in a storm, %d in still air", storm, calm)
	}
	if err := s.RunTo(70); err != nil {
		t.Fatal(err)
	}
	margin := image.Rect(0, 200, 200, 480) // clear of the model and the dial
	later, _ := blueness(s)
	if differing(cropped(first, margin), cropped(later, margin), 30) < 50 {
		t.Error("the streaks stand still")
	}
	s.Restore(snapshot)
	if again, _ := blueness(s); !bytes.Equal(again.Pix, first.Pix) {
		t.Error("the same moment gives another picture")
	}
}

func cropped(source *image.NRGBA, area image.Rectangle) *image.NRGBA {
	part := *source.SubImage(area).(*image.NRGBA)
	part.Rect = image.Rectangle{Max: area.Size()}
	return &part
}

func TestAMissIsDrawnOnlyForAWrongOrder(t *testing.T) {
	right := openScene(t, 120, []string{"demo:ik-depth"})
	if _, count := region(picture(t, bare(right), overlaid(right, overlay.IK)), missRed, 20); count != 0 {
		t.Errorf("%d red pixels with every goal reached", count)
	}
	wrong := openScene(t, 120, []string{"demo:ik-depth"}, "0 IK_DEPTH|*|Sub Arm End|-1")
	m, frame := wrong.Models()[0], bare(wrong)
	status := m.Solver().Statuses(m.Pose())[0]
	got, lens := picture(t, frame, overlaid(wrong, overlay.IK)), lens.New(frame.Camera, 640, 480)
	const samples = 20
	covered := 0
	for i := range samples { // rings and labels may cover some
		x, y, _ := lens.Project(m.Placement().Apply(status.Nearest.Lerp(status.Goal, float64(i)/samples)))
		if colorDistance(got.NRGBAAt(int(x), int(y)), missRed) < 30 {
			covered++
		}
	}
	if covered < samples/2 {
		t.Errorf("%d of %d points between the tip and its goal are red", covered, samples)
	}
}

func TestOverlaysAreTheSameInATargetAndSupersampled(t *testing.T) {
	s := layered(t)
	frame, options := bare(s), overlaid(s, everyOverlay)
	want := picture(t, frame, options)
	onThread(t, func(r *render.Renderer) error {
		target := r.NewTarget()
		defer target.Close()
		err := r.Draw(target, frame, options)
		if err == nil && !bytes.Equal(target.Image().Pix, want.Pix) {
			t.Error("a target differs from the picture")
		}
		return err
	})
	options.Supersample = 4
	if count := differing(picture(t, frame, options), want, 70); count > 20 {
		t.Errorf("%d pixels change with supersampling", count)
	}
}

func TestOnlyTheSelectedGroupIsDrawnWithItsColliderBright(t *testing.T) {
	s := openScene(t, 10, []string{"../assets/demos/mascot.pmd"}, "0 COLLIDER_SET|*:Skirt|ball|Radius=12|OffsetLocation=50,80,0")
	m, frame, options := s.Models()[0], bare(s), overlaid(s, overlay.Physics)
	frame.Camera = s.Framing().View()
	x, y, _ := lens.New(frame.Camera, 640, 480).Project(rig.V(50, 80, 0).Scale(1.0 / rig.CentimetresPerUnit))
	ball := func() color.NRGBA { return picture(t, frame, options).NRGBAAt(int(x)+3, int(y)+6) }
	choose := func(prefix string) {
		options.Overlay.Group = overlay.Selection{Alias: m.Alias(), Index: slices.IndexFunc(m.Groups(), func(g *engine.Group) bool { return strings.HasPrefix(g.Tag(), prefix) })}
	}
	if choose("Hair"); ball() != white {
		t.Errorf("another group's collider is drawn, in %v", ball())
	}
	choose("Skirt")
	if got := ball(); got.B < got.R+15 {
		t.Errorf("the inside of the collider is %v, want it filled with teal", got)
	}
	for height, drawn := range map[float64]bool{150: false, 95: true} {
		mark := rig.V(50, height, 0).Scale(1.0 / rig.CentimetresPerUnit)
		options.Overlay.Marks = [][2]rig.Vec3{{mark, mark.Add(rig.Vec3{Y: 0.1})}}
		if (ball() != white) != drawn {
			t.Errorf("with a clip at %v cm the collider is %v", height, ball())
		}
	}
	options.Overlay.Marks, options.Overlay.Collider = nil, "ball"
	if got := ball(); got.R < 200 || got.B > 150 {
		t.Errorf("the selected collider is %v, want orange", got)
	}
	_, alone := region(picture(t, frame, options), white, 0)
	options.Overlay.AllGroups = true
	if _, all := region(picture(t, frame, options), white, 0); all > alone-300 {
		t.Errorf("%d empty pixels with all groups, and %d with one", all, alone)
	}
}

func TestMarksAreRedWithoutAnyOverlay(t *testing.T) {
	s := openScene(t, 0, []string{"../assets/demos/mascot.pmd"})
	frame, options := bare(s), overlaid(s, 0)
	options.Overlay.Marks = [][2]rig.Vec3{{rig.V(-2, 10, 0), rig.V(2, 10, 0)}}
	expect(t, frame, picture(t, frame, options), rig.V(0, 10, 0), color.NRGBA{255, 20, 20, 255})
}
