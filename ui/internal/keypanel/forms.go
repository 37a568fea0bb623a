//go:build !headless

package keypanel

import (
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

// action is one message of a key, under a form that edits its arguments.
type action struct {
	*kit.Context
	message.Message
	replace func(message.Message)
	fresh   bool // it has just been added
}

func argument(m message.Message, index int, fallback string) string {
	if index < len(m.Args) {
		return m.Args[index]
	}
	return fallback
}

// with returns the message with arguments replaced from an index on. Those before it must be there.
func (a action) with(index int, values ...string) message.Message {
	return message.New(a.Type, slices.Concat(a.Args[:index], values, a.Args[min(index+len(values), len(a.Args)):])...)
}

func (a action) slider(s kit.Slider, index int, fallback string) {
	value, _ := strconv.ParseFloat(argument(a.Message, index, fallback), 64) // a bound message has been checked
	if s.Draw(&value) {
		a.replace(a.with(index, param.FormatNumber(value)))
	}
}

// model draws the choice of the first argument, unless there is nothing to choose, and returns that model.
func (a action) model() *engine.Model {
	alias, aliases := a.Args[0], []string{}
	for _, model := range a.Scene().Models() {
		if !model.Scenery() {
			aliases = append(aliases, model.Alias())
		}
	}
	if !slices.Equal(aliases, []string{alias}) && kit.Choose(kit.T("Model"), &alias, append(aliases, "*")) {
		a.replace(a.with(0, alias))
	}
	if model := a.Scene().Model(alias); model != nil {
		return model
	}
	return a.Model()
}

// formOf returns the form that edits a message, or nil.
func formOf(m message.Message) func(action) {
	switch {
	case m.Check() != nil:
		return nil
	case m.Type == "MOTION_ADD":
		return action.motionForm
	case m.Type == "MOTION_DELETE":
		return action.stopForm
	case m.Type == "WIND_PRESET":
		return action.presetForm
	case m.Type == "GUST_START":
		return action.gustForm
	case m.Type == "OVERLAY":
		return action.overlayForm
	case m.Type == "TITLE_SHOW":
		return action.titleForm
	case m.Type == "SYNTH_START" && len(m.Args) == 3:
		return action.speechForm
	case m.Type == "MODEL_BINDFACE" && len(m.Args) < 5:
		return action.morphForm
	case m.Type == "CAMERA" && len(m.Args) >= 4:
		return action.cameraForm
	}
	return nil
}

// playAlias makes a looping FULL motion take the base layer's place, so that such keys switch between them.
func playAlias(file string, part, loop bool) string {
	return kit.Word(loop && !part, param.BaseMotion, kit.StemOf(file))
}

func (a action) motionForm() {
	a.model()
	alias, file := a.Args[1], a.Args[2]
	part, loop := argument(a.Message, 3, "") == "PART", argument(a.Message, 4, "") == "LOOP"
	automatic := alias == playAlias(file, part, loop)
	update := func(file string) {
		a.replace(a.with(1, kit.Word(automatic, playAlias(file, part, loop), alias), file, kit.Word(part, "PART", "FULL"),
			kit.Word(loop, "LOOP", "ONCE")))
	}
	kit.Row(kit.T("File"))
	if kit.Toggle(kit.BaseName(file), false, imgui.ContentRegionAvail().X) {
		a.Browse(kit.FileRequest{Title: kit.T("Choose a motion"), Extensions: asset.Extensions(asset.MotionFile)}, func(file string) {
			preload(a.Context, a.Args[0], file, func(play message.Message) {
				if play.Type == a.Type {
					update(file)
				} else {
					a.replace(play)
				}
			})
		})
	}
	kit.Row(kit.T("Applies to"), kit.T("FULL drives every bone of the file. PART drives only what moves in it."))
	changed := kit.Either(&part, "FULL", "PART")
	kit.Row(kit.T("Repeat"))
	if kit.Either(&loop, kit.T("Once"), kit.T("Loop")) || changed {
		update(file)
	}
	priority, _ := strconv.ParseFloat(argument(a.Message, 7, "0"), 64) // a bound message has been checked
	slider := kit.Slider{Label: kit.T("Priority"), Min: -10, Max: 10, Default: new(0.0),
		Tooltip: kit.T("Higher wins. Among equals, the one added later.")}
	if slider.Draw(&priority) {
		a.replace(a.with(3, kit.Word(part, "PART", "FULL"), kit.Word(loop, "LOOP", "ONCE"),
			argument(a.Message, 5, "ON"), argument(a.Message, 6, "OFF"), param.FormatNumber(priority)))
	}
}

// preload reads a motion before a key gets it, so that a bad file is refused now and not during a show.
// It passes on the message that would play it.
func preload(c *kit.Context, model, file string, then func(play message.Message)) {
	session, cache, read := c.Session, c.Session.Cache(), &document.Document{}
	c.Background(kit.BaseName(file), func() error { return read.Add(engine.Opening(cache, model), file) }, func() {
		pose := kit.IsPose(file)
		switch {
		case c.Session != session:
		case len(kit.EntryOf(read, model).Motions) == 0: // it moves only the camera or the light
			then(message.New("CAMERA", file))
		default:
			then(message.New("MOTION_ADD", model, playAlias(file, !pose, pose), file, kit.Word(pose, "FULL", "PART"),
				kit.Word(pose, "LOOP", "ONCE")))
		}
	})
}

func (a action) stopForm() {
	var aliases []string
	if model := a.model(); model != nil {
		aliases = layerAliases(a.Scene(), model)
	}
	if alias := a.Args[1]; kit.Choose(kit.T("Layer"), &alias, aliases) {
		a.replace(a.with(1, alias))
	}
}

// layerAliases lists the layers that keys start on a model, and then those that are playing.
func layerAliases(live *engine.Scene, model *engine.Model) (aliases []string) {
	add := func(alias string) {
		if !slices.Contains(aliases, alias) {
			aliases = append(aliases, alias)
		}
	}
	for _, key := range slices.Backward(live.Document().Keys) {
		for _, m := range key.Messages {
			if m.Type == "MOTION_ADD" && len(m.Args) > 1 && m.Args[0] == model.Alias() {
				add(m.Args[1])
			}
		}
	}
	for _, alias := range messagefield.NamesIn(model, "alias", "MOTION_") {
		add(alias)
	}
	return aliases
}

func (a action) presetForm() {
	if preset := a.Args[1]; kit.Choose(kit.T("Preset"), &preset, append(kit.PresetNames(a.Scene()), param.Calm)) {
		a.replace(a.with(1, preset))
	}
}

func (a action) gustForm() {
	a.slider(kit.AirSlider(kit.T("Strength")), 2, "")
	a.slider(kit.Slider{Label: kit.T("Duration"), Unit: "s", Min: 0.1, Max: 10, Digits: 1}, 3, "")
}

func (a action) morphForm() {
	if model, morph := a.model(), a.Args[1]; model != nil &&
		kit.Picker(kit.T("Morph"), &morph, func() []string { return kit.MorphNames(model.Rig()) }) {
		a.replace(a.with(1, morph))
	}
	a.slider(kit.Slider{Label: kit.T("Weight"), Max: 1, Digits: 2}, 2, "")
	a.slider(kit.Slider{Label: kit.T("Transition"), Unit: "s", Max: 3, Digits: 1}, 3, "0")
}

// words edits an argument that is text. A message cannot hold an empty one.
func (a action) words(index int) {
	text := a.Args[index]
	if a.fresh { // or typing would fire shortcuts
		imgui.SetKeyboardFocusHere()
	}
	kit.Input(kit.T("Words"), "", &text)
	if text != a.Args[index] && text != "" {
		a.replace(a.with(index, text))
	}
}

func (a action) titleForm() {
	a.words(0)
	a.slider(kit.Slider{Label: kit.T("Duration"), Unit: "s", Min: -1, Max: 10, Digits: 1, Tooltip: kit.T("A negative value keeps it up.")},
		1, "-1")
}

func (a action) overlayForm() {
	which, on := a.Args[0], argument(a.Message, 1, "ON") == "ON"
	changed := kit.Choose(kit.T("Overlay"), &which, []string{"bones", "physics", "ik"})
	kit.Row("")
	if kit.Either(&on, kit.T("Hide"), kit.T("Show")) || changed {
		a.replace(a.with(0, which, kit.Word(on, "ON", "OFF")))
	}
}

func (a action) speechForm() {
	a.model()
	a.words(2)
}

func (a action) cameraForm() {
	a.slider(kit.Slider{Label: kit.T("Transition"), Unit: "s", Max: 5, Digits: 1, Tooltip: kit.T("0 cuts. A negative value eases in.")}, 4,
		"-1")
	kit.Row("")
	if kit.Toggle(kit.T("Use the present view"), false, imgui.ContentRegionAvail().X) {
		a.replace(a.with(0, presentView(a.Context)...))
	}
}

// presentView returns the first four arguments of CAMERA.
func presentView(c *kit.Context) []string {
	def := c.Session.Camera().Def()
	return []string{def.Target.String(), def.Rotation.String(), param.FormatNumber(*def.Distance), param.FormatNumber(*def.FieldOfView)}
}

func (p *Panel) actionButtons(c *kit.Context) {
	editing, model, width, count := p.editing, c.Model(), kit.Share(3), 0
	add := func(m message.Message) { p.added = editing.put(c, math.MaxInt, m) }
	button := func(label, tooltip string, possible bool) bool {
		count++
		if count%3 != 1 {
			imgui.SameLine()
		}
		imgui.BeginDisabledV(!possible)
		defer imgui.EndDisabled()
		defer kit.Tooltip(tooltip)
		return kit.Toggle(label, false, width)
	}
	if button(kit.T("Motion…"), kit.T("Plays a motion file over what is playing."), model != nil) {
		alias := model.Alias()
		c.Browse(kit.FileRequest{Title: kit.T("Choose a motion"), Extensions: asset.Extensions(asset.MotionFile)}, func(file string) {
			preload(c, alias, file, add)
		})
	}
	if button(kit.T("Wind"), kit.T("Switches to a wind preset."), true) {
		add(message.New("WIND_PRESET", "*", kit.PresetNames(c.Scene())[0]))
	}
	if button(kit.T("Gust"), kit.T("Blows once, the way that the wind does."), true) {
		add(message.New("GUST_START", "*", "gust", "12", "1.8", "0.25", "1"))
	}
	if button(kit.T("Morph"), kit.T("Moves a morph to a weight and holds it there."), model != nil && len(model.Rig().Morphs) > 0) {
		add(message.New("MODEL_BINDFACE", model.Alias(), model.Rig().Morphs[0].Name, "1", "0.2"))
	}
	if button(kit.T("Camera"), kit.T("Moves the camera to the present view."), true) {
		add(message.New("CAMERA", append(presentView(c), "1")...))
	}
	if button(kit.T("Stop motion"), kit.T("Ends a layer."), model != nil) {
		add(message.New("MOTION_DELETE", model.Alias(), append(layerAliases(c.Scene(), model), param.BaseMotion)[0]))
	}
	if button(kit.T("Title"), kit.T("Shows a title over the picture."), true) {
		add(message.New("TITLE_SHOW", kit.T("Title"), "3"))
	}
	if button(kit.T("Say"), kit.T("Shows a subtitle and moves the mouth."), model != nil) {
		add(message.New("SYNTH_START", model.Alias(), "voice", kit.T("Hello!")))
	}
	if button(kit.T("Calm"), kit.T("Stills the wind."), true) {
		add(message.New("WIND_PRESET", "*", param.Calm))
	}
	if button(kit.T("Overlay"), kit.T("Shows or hides the bones, the physics or the IK."), true) {
		add(message.DiagramSwitch{Which: show.BonesDiagram, On: true}.Message())
	}
	imgui.SameLine()
	if kit.Toggle(kit.T("Type a message…"), false, imgui.ContentRegionAvail().X) {
		p.typing = &typedAction{index: math.MaxInt, fresh: true}
	}
}
