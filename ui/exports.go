//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// exports asks what to export, and hands that to the host.
type exports struct {
	*app
	files    *files
	timeline *timeline
	viewport *viewport
}

// exportChoices are kept from one export to the next.
type exportChoices struct {
	size                []float64
	smooth, transparent bool
	format              int // among movieFormats
	fps                 float64
	from, duration      float64 // in seconds
	baking              host.Baking
}

func defaultExportChoices() exportChoices {
	return exportChoices{size: []float64{defaultWidth, defaultHeight}, smooth: true, fps: 30}
}

var (
	movieFormats = []string{".mp4", ".webm", ".gif", ".png"}
	pictureSizes = [][2]float64{{640, 480}, {1280, 720}, {1920, 1080}, {1080, 1920}, {1080, 1080}, {3840, 2160}}
)

func (x *exports) pictureFields(canBeTransparent bool) {
	e := &x.choices
	viewport := size(x.viewport.main).Mul(imgui.CurrentIO().DisplayFramebufferScale().X)
	sizes := append([][2]float64{{float64(viewport.X), float64(viewport.Y)}}, pictureSizes...)
	names, current := make([]string, len(sizes)), -1
	for i, pair := range sizes {
		if names[i] = fmt.Sprintf("%.0f × %.0f", pair[0], pair[1]); pair == [2]float64(e.size) {
			current = i
		}
	}
	names[0] = kit.Tf("As the viewport, %s", names[0])
	if kit.Combo(kit.T("Size"), &current, names) {
		copy(e.size, sizes[current][:])
	}
	if kit.Vector(kit.T("Width and height"), "", e.size, 2, 0) {
		for i, side := range e.size {
			e.size[i] = min(max(math.Round(side), 1), render.MaxPictureSide)
		}
	}
	kit.Checkbox(kit.T("Supersample, for finer edges"), &e.smooth)
	imgui.BeginDisabledV(!canBeTransparent)
	transparent := e.transparent && canBeTransparent
	if kit.Checkbox(kit.T("Transparent background"), &transparent) {
		e.transparent = transparent
	}
	imgui.EndDisabled()
}

func (x *exports) pictureOptions(canBeTransparent bool) render.Options {
	options := x.drawOptions()
	options.Width, options.Height = int(x.choices.size[0]), int(x.choices.size[1])
	options.Transparent, options.Supersample = x.choices.transparent && canBeTransparent, 1+int(number(x.choices.smooth))
	return options
}

// proposeSpan offers the loop, or else the whole shot.
func (x *exports) proposeSpan() {
	start, end := x.Session.Loop()
	if end <= start {
		start, end = x.wholeShot()
	}
	x.choices.from, x.choices.duration = seconds(start), seconds(end-start)
}

func (x *exports) wholeShot() (start, end int) {
	return 0, cmp.Or(x.Scene().Length(), 5*scene.StepsPerSecond)
}

// rangeField offers the whole shot and the loop, while there is one.
func (x *exports) rangeField() {
	var ranges [2][2]int
	ranges[0][0], ranges[0][1] = x.wholeShot()
	if ranges[1][0], ranges[1][1] = x.Session.Loop(); ranges[1][1] <= ranges[1][0] {
		return
	}
	span := x.span()
	kit.Row(kit.T("Range"))
	current := slices.Index(ranges[:], [2]int{span.From, span.From + span.Duration})
	if clicked := kit.Segmented("range", []string{kit.T("Whole shot"), kit.T("The loop")}, current); clicked >= 0 {
		x.choices.from, x.choices.duration = seconds(ranges[clicked][0]), seconds(ranges[clicked][1]-ranges[clicked][0])
	}
}

// cameraField chooses the camera by showing it in the viewport.
func (x *exports) cameraField() {
	kit.Row(kit.T("Camera"))
	if free := x.Session.Looking(); kit.Either(&free, kit.T("Shot camera"), kit.T("Free camera")) {
		x.viewport.switchCamera()
	}
}

func (x *exports) soundHint(extension string) {
	switch song, found := x.Scene().Music(); {
	case !found:
	case extension != ".mp4" && extension != ".webm":
		kit.Hint(kit.T("This format has no sound."))
	case song.Volume == 0:
		kit.Wrapped(kit.Caution, kit.T("The music is muted, so it is left out."))
	default:
		kit.Hint(kit.Tf("With the music, %s.", kit.BaseName(x.Session.Music().File)))
	}
}

func seconds(steps int) float64 { return float64(steps) / scene.StepsPerSecond }

func (x *exports) spanFields() {
	longest := max(seconds(x.timeline.editor.Length()), 60)
	x.rangeField()
	kit.Slider{Label: kit.T("From"), Unit: "s", Max: longest, Digits: 2, Curved: true}.Draw(&x.choices.from)
	kit.Slider{Label: kit.T("Duration"), Unit: "s", Min: 0.1, Max: longest, Digits: 2, Curved: true}.Draw(&x.choices.duration)
}

func (x *exports) span() host.Span {
	steps := func(seconds float64) int {
		return int(min(max(math.Round(seconds*scene.StepsPerSecond), 0), scene.MaxStep))
	}
	return host.Span{From: steps(x.choices.from), Duration: steps(x.choices.duration)}
}

// exportDialog shows fields, then asks where the file is to go, and then calls write.
func (x *exports) exportDialog(title string, fields func() (extension string), write func(path string)) {
	x.dialogs.open(title, 420, func(d *dialog) {
		extension, editing := fields(), imgui.CurrentIO().WantTextInput()
		switch chosen := kit.Answers(kit.T("Save…"), kit.T("Cancel")); {
		case chosen == 1:
			d.closing = true
		case chosen == 0 || !editing && kit.EnterPressed():
			d.closing = true
			x.Browse(kit.FileRequest{Title: title, Save: true, Extensions: []string{extension}, Name: x.stem() + extension}, write)
		}
	})
}

// hold pauses, so that the moment that is saved is the one that was asked for.
func (x *exports) hold() { x.Session.SetPaused(true) }

func (x *exports) askScreenshot() {
	x.hold()
	x.exportDialog(kit.T("Screenshot"), func() string {
		x.pictureFields(true)
		return ".png"
	}, func(path string) { x.host.Screenshot(path, x.pictureOptions(true)) })
}

func (x *exports) askRender() {
	e := &x.choices
	x.proposeSpan()
	if x.Session.Looking() && x.Scene().CameraPlaced() {
		x.viewport.switchCamera()
	}
	hasAlpha := func() bool { return movieFormats[e.format] != ".mp4" }
	x.exportDialog(kit.T("Render a video"), func() string {
		if clicked := kit.Segmented("format", []string{"MP4", "WebM", "GIF", kit.T("PNG frames")}, e.format); clicked >= 0 {
			e.format = clicked
		}
		x.cameraField()
		x.spanFields()
		kit.Slider{Label: kit.T("Frames a second"), Min: 1, Max: scene.StepsPerSecond}.Draw(&e.fps)
		x.pictureFields(hasAlpha())
		x.soundHint(movieFormats[e.format])
		return movieFormats[e.format]
	}, func(path string) {
		x.host.Render(host.Movie{Path: path, Span: x.span(), FPS: e.fps, Picture: x.pictureOptions(hasAlpha())})
	})
}

func (x *exports) askTest() {
	x.hold()
	name, problem := fmt.Sprintf("%s-%d", x.stem(), x.Session.Now()), ""
	suite := x.settings.Suite
	if suite == "" {
		suite, _ = filepath.Abs(filepath.Join(cmp.Or(x.files.folder, x.state.Folder), "suite.toml")) // without a working folder, one is typed
	}
	x.dialogs.open(kit.T("Save as test"), 560, func(d *dialog) {
		kit.Hint(kit.T("Adds this moment, with its camera and overlays, to a suite for kazami check."))
		kit.Input(kit.T("Name"), "", &name)
		kit.Row(kit.T("Suite"))
		imgui.SetNextItemWidth(-imgui.FrameHeightWithSpacing())
		kit.Input("##suite", "suite.toml", &suite)
		if imgui.SameLine(); kit.IconButton(kit.IconFolder, kit.T("Choose a suite"), false) {
			x.Browse(kit.FileRequest{Title: kit.T("Choose a suite"), Extensions: []string{".toml"}, Name: suite}, func(path string) { suite = path })
		}
		if problem != "" {
			kit.Wrapped(kit.Bad, problem)
		}
		d.buttons(answer{kit.T("Add"), func() {
			if err := x.host.SaveTest(suite, name, x.View.Overlays); err != nil {
				d.closing, problem = false, err.Error()
			}
		}}, cancel())
	})
}
