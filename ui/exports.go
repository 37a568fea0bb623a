//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/render"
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

// exportChoices are kept from one export to the next. What belongs to the scene is read from it when a dialog opens.
type exportChoices struct {
	size                              param.Size
	stillSize                         param.Size // of the last screenshot, which is not the video's
	smooth, transparent, shadow, loop bool
	format                            int // among movieFormats
	fps                               float64
	from, duration                    float64 // in seconds
	baking                            host.Baking
}

func defaultExportChoices() exportChoices { return exportChoices{smooth: true, shadow: true} }

var (
	movieFormats = []string{".mp4", ".webm", ".gif", ".png"}
	frameRates   = []float64{12, 15, 23.976, 24, 25, 29.97, 30, 50, 59.94, 60}
)

func (x *exports) pictureFields(canBeTransparent bool) {
	e := &x.choices
	viewport := size(x.viewport.main).Mul(imgui.CurrentIO().DisplayFramebufferScale().X)
	sizes := append([]param.Size{{X: max(int(viewport.X), 1), Y: max(int(viewport.Y), 1)}}, document.PictureSizes...)
	names, current := make([]string, len(sizes)), -1
	for i, each := range sizes {
		names[i] = fmt.Sprintf("%d × %d", each.X, each.Y)
		if each == e.size {
			current = i
		}
	}
	names[0] = kit.Tf("As the viewport, %s", names[0])
	if kit.Combo(kit.T("Size"), &current, names) {
		e.size = sizes[current]
	}
	if sides := []float64{float64(e.size.X), float64(e.size.Y)}; kit.Vector(kit.T("Width and height"), "", sides, 2, 0) {
		pixels := func(side float64) int { return int(min(max(math.Round(side), 1), render.MaxPictureSide)) }
		e.size = param.Size{X: pixels(sides[0]), Y: pixels(sides[1])}
	}
	kit.Checkbox(kit.T("Supersample, for finer edges"), &e.smooth)
	imgui.BeginDisabledV(!canBeTransparent)
	transparent := e.transparent && canBeTransparent
	if kit.Checkbox(kit.T("Transparent background"), &transparent) {
		e.transparent = transparent
	}
	imgui.EndDisabled()
	if transparent {
		kit.Checkbox(kit.T("With the ground shadow"), &e.shadow)
	}
}

func (x *exports) pictureOptions(canBeTransparent bool) render.Options {
	options := x.drawOptions()
	options.Width, options.Height = x.choices.size.X, x.choices.size.Y
	options.Transparent, options.Supersample = x.choices.transparent && canBeTransparent, 1+int(number(x.choices.smooth))
	options.NoGroundShadow = options.Transparent && !x.choices.shadow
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
	return 0, cmp.Or(x.Scene().Length(), 5*message.StepsPerSecond)
}

// rangeField offers the whole shot, and the loop while there is one.
func (x *exports) rangeField() {
	var ranges [2][2]int
	ranges[0][0], ranges[0][1] = x.wholeShot()
	labels := []string{kit.T("Whole shot")}
	if ranges[1][0], ranges[1][1] = x.Session.Loop(); ranges[1][1] > ranges[1][0] {
		labels = append(labels, kit.T("The loop"))
	}
	span := x.span()
	kit.Row(kit.T("Range"))
	current := slices.Index(ranges[:], [2]int{span.From, span.From + span.Duration})
	if clicked := kit.Segmented("range", labels, current); clicked >= 0 {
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

func seconds(steps int) float64 { return float64(steps) / message.StepsPerSecond }

func (x *exports) spanFields() {
	longest := max(seconds(x.timeline.editor.Length()), 60)
	x.rangeField()
	kit.Slider{Label: kit.T("From"), Unit: "s", Max: longest, Digits: 2, Curved: true}.Draw(&x.choices.from)
	kit.Slider{Label: kit.T("Duration"), Unit: "s", Min: 0.1, Max: longest, Digits: 2, Curved: true}.Draw(&x.choices.duration)
}

func (x *exports) span() host.Span {
	steps := func(seconds float64) int {
		return int(min(max(math.Round(seconds*message.StepsPerSecond), 0), message.MaxStep))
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

func (x *exports) askMoment() {
	x.hold()
	x.viewport.openSheet(x.askScreenshot)
}

func (x *exports) askScreenshot() {
	e := &x.choices
	x.hold()
	e.size = cmp.Or(e.stillSize, engine.ExportOf(x.Scene()).PictureSize())
	x.exportDialog(kit.T("Screenshot"), func() string {
		x.pictureFields(true)
		return ".png"
	}, func(path string) {
		e.stillSize = e.size
		x.host.Screenshot(path, x.pictureOptions(true))
	})
}

// proposeMovie starts from the scene's size, rate and range. A loop that is set comes before that range.
func (x *exports) proposeMovie() {
	e, stored := &x.choices, engine.ExportOf(x.Scene())
	e.size, e.fps = stored.PictureSize(), cmp.Or(stored.FPS, document.DefaultFPS)
	e.loop = stored.Loop
	if stored.Supersample > 0 { // a video has been rendered from it
		e.smooth, e.transparent, e.shadow = stored.Supersample > 1, stored.Transparent, !stored.NoGroundShadow
	}
	x.proposeSpan()
	if start, end := x.Session.Loop(); end <= start {
		_, end = x.wholeShot()
		e.from, e.duration = seconds(int(stored.From)), seconds(cmp.Or(int(stored.Duration), max(end-int(stored.From), 1)))
	}
}

// keepMovie stores the choices in the scene, as far as they are not what it gives anyway.
func (x *exports) keepMovie(picture render.Options) {
	e, span, kept := &x.choices, x.span(), engine.ExportOf(x.Scene())
	if e.size != kept.PictureSize() {
		kept.Size = e.size
	}
	if e.fps != cmp.Or(kept.FPS, document.DefaultFPS) {
		kept.FPS = e.fps
	}
	if _, end := x.wholeShot(); kept.Duration != 0 || span.From+span.Duration != end {
		kept.Duration = message.Time(span.Duration)
	}
	kept.Loop, kept.Supersample, kept.Transparent, kept.NoGroundShadow = e.loop, picture.Supersample, picture.Transparent,
		picture.NoGroundShadow
	kept.Overlays, kept.Wireframe = picture.Overlay.Shown, picture.Wireframe
	kept.From = message.Time(span.From)
	if !x.Session.Recording() {
		x.Change(kit.N("Render a video"), func(doc *document.Document) { doc.Export = kept })
	}
}

func (x *exports) rateField() {
	rates := frameRates
	if !slices.Contains(rates, x.choices.fps) {
		rates = append(slices.Clip(rates), x.choices.fps)
	}
	names, current := make([]string, len(rates)), slices.Index(rates, x.choices.fps)
	for i, rate := range rates {
		names[i] = param.FormatNumber(rate)
	}
	if kit.Combo(kit.T("Frames a second"), &current, names) {
		x.choices.fps = rates[current]
	}
}

func (x *exports) askRender() {
	e := &x.choices
	x.proposeMovie()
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
		x.rateField()
		kit.Checkbox(kit.T("Close a seamless loop"), &e.loop)
		x.pictureFields(hasAlpha())
		x.soundHint(movieFormats[e.format])
		return movieFormats[e.format]
	}, func(path string) {
		x.keepMovie(x.pictureOptions(hasAlpha()))
		x.host.Render(host.Movie{Path: path, Span: x.span(), FPS: e.fps, Loop: e.loop, Picture: x.pictureOptions(hasAlpha())})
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
		imgui.SameLine()
		if kit.IconButton(kit.IconFolder, kit.T("Choose a suite"), false) {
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
