//go:build !headless

package motionpanel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// layer is a motion that is playing, or one of the document's that has ended.
type layer struct {
	motion.Layer
	model *engine.Model
	index int // in the mixer, or rig.None
	file  string
	kept  bool // the document holds it
}

var modes = []motion.Mode{motion.Replace, motion.Add, motion.Multiply}

// layersOf lists the layers from the highest priority down, after those that have ended.
func layersOf(c *kit.Context, model *engine.Model) (layers []layer) {
	mixer, kept := model.Mixer(), kit.EntryOf(c.Session.Document(), model.Alias()).Motions
	for _, def := range kept {
		if mixer.Find(def.Alias) == rig.None {
			layers = append(layers, layer{layerOf(def), model, rig.None, def.File, true})
		}
	}
	for i := mixer.Len() - 1; i >= 0; i-- {
		l := layer{Layer: mixer.Layer(i), model: model, index: i, file: model.MotionFile(i)}
		l.kept = slices.ContainsFunc(kept, func(def param.MotionDef) bool { return def.Alias == l.Alias })
		layers = append(layers, l)
	}
	return layers
}

func layerOf(def param.MotionDef) motion.Layer {
	l := motion.Layer{Alias: def.Alias, Rate: 1, Speed: 1}
	l.Options = motion.Options{Part: def.Part, Loop: def.Loop, Smooth: def.Smooth == nil || *def.Smooth, Reposition: def.Reposition,
		Priority: def.Priority}
	l.Hold, l.Together = def.Hold, def.Together
	if def.Rate != nil {
		l.Rate = *def.Rate
	}
	if def.Speed != nil {
		l.Speed = *def.Speed
	}
	for _, mode := range modes {
		if def.Mode != nil && *def.Mode == mode.String() {
			l.Mode = mode
		}
	}
	return l
}

// def describes the layer as a document holds it, leaving out the defaults.
func (l layer) def() param.MotionDef {
	def := param.MotionDef{Alias: l.Alias, File: l.file, Part: l.Part, Loop: l.Loop, Reposition: l.Reposition, Priority: l.Priority}
	def.Hold, def.Together = l.Hold && !l.Loop, l.Together
	if !l.Smooth {
		def.Smooth = new(false)
	}
	if l.Mode != motion.Replace {
		def.Mode = new(l.Mode.String())
	}
	if l.Rate != 1 {
		def.Rate = &l.Rate
	}
	if l.Speed != 1 {
		def.Speed = &l.Speed
	}
	return def
}

// startMessages play a layer from its first frame. Starting over resets the mode and the rate, so they are sent again.
func startMessages(model string, def param.MotionDef) []message.Message {
	l := layerOf(def)
	messages := []message.Message{message.New("MOTION_ADD", model, l.Alias, def.File, kit.Word(l.Part, "PART", "FULL"),
		kit.Word(l.Loop, "LOOP", "ONCE"),
		kit.Word(l.Smooth, "ON", "OFF"), kit.Word(l.Reposition, "ON", "OFF"), param.FormatNumber(l.Priority))}
	if l.Mode != motion.Replace || l.Rate != 1 {
		messages = append(messages, message.New("MOTION_CONFIGURE", model, l.Alias, "MODE_"+l.Mode.String(), param.FormatNumber(l.Rate)))
	}
	if l.Speed != 1 {
		messages = append(messages, message.New("MOTION_ACCELERATE", model, l.Alias, param.FormatNumber(l.Speed)))
	}
	return messages
}

// keep puts a layer into the document, in the place of any with its alias.
func keep(c *kit.Context, model string, def param.MotionDef, label string) {
	c.Change(label, func(doc *document.Document) {
		entry := kit.EntryOf(doc, model)
		if at := slices.IndexFunc(entry.Motions, func(m param.MotionDef) bool { return m.Alias == def.Alias }); at >= 0 {
			def.File = entry.Motions[at].File // a message may have changed what plays
			entry.Motions[at] = def
		} else {
			entry.Motions = append(entry.Motions, def)
		}
	})
}

func (l layer) message(kind string, args ...string) message.Message {
	return message.New(kind, append([]string{l.model.Alias(), l.Alias}, args...)...)
}

// remove takes a kept layer out of the document, as if it had never been added.
func (l layer) remove(c *kit.Context) {
	removed := c.Change(kit.T("Remove a motion"), func(doc *document.Document) {
		entry := kit.EntryOf(doc, l.model.Alias())
		entry.Motions = slices.DeleteFunc(entry.Motions, func(def param.MotionDef) bool { return def.Alias == l.Alias })
	})
	// The timeline may have started it as well.
	restarted := slices.ContainsFunc(c.Session.Marks(), func(cue message.Cue) bool {
		args := cue.Message.Args
		return cue.Step <= c.Session.Now() && cue.Message.Type == "MOTION_ADD" && len(args) > 1 && args[0] == l.model.Alias() &&
			args[1] == l.Alias
	})
	if removed && restarted && l.Loop && l.index != rig.None {
		kit.SendNow(c, l.message("MOTION_DELETE"))
	}
}

// summary is the options, and the settings that are not at their defaults.
func (l layer) summary() string {
	parts := []string{kit.Word(l.Part, "PART", "FULL"),
		kit.Word(l.Loop, kit.T("Loop"), kit.Word(l.Hold, kit.T("Stays at its end"), kit.T("Once")))}
	if l.Mode != motion.Replace {
		parts = append(parts, kit.T(l.Mode.String()))
	}
	if l.Rate != 1 {
		parts = append(parts, fmt.Sprintf("%.0f%%", 100*l.Rate))
	}
	if l.Speed != 1 {
		parts = append(parts, "×"+param.FormatNumber(kit.Round(l.Speed, 2)))
	}
	if l.Priority != 0 {
		parts = append(parts, fmt.Sprintf("%+.4g", l.Priority))
	}
	return strings.Join(parts, " ")
}

// row draws the layer in the list, and reports whether it was clicked.
func (l layer) row(c *kit.Context, selected bool) (clicked bool) {
	color := kit.Ink
	if l.index == rig.None || l.Fading {
		color = kit.Faint
	}
	summary := kit.Fit(l.summary(), 0.66*imgui.ContentRegionAvail().X)
	clicked = kit.NameCell(l.Alias, color, selected, kit.TextWidth(summary))
	kit.AtRight(kit.TextWidth(summary))
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.Faint, summary)

	l.progress(imgui.ContentRegionAvail().X - kit.IconsWidth(2) - kit.Px(2))
	kit.AtRight(kit.IconsWidth(2))
	if kit.IconButton(kit.IconStart, kit.T("Restart"), false) {
		kit.SendNow(c, startMessages(l.model.Alias(), l.def())...)
	}
	imgui.SameLineV(0, 0)
	if l.kept && !c.Session.Recording() {
		if kit.IconButton(kit.IconTrash, kit.T("Remove from the scene"), false) {
			l.remove(c)
		}
	} else if kit.IconButton(kit.IconStop, kit.T("Stop"), false) {
		kit.SendNow(c, l.message("MOTION_DELETE"))
	}
	return clicked
}

func (l layer) progress(width float32) {
	share, status := 0.0, kit.T("ended")
	if l.index != rig.None {
		share, status = 1, kit.Word(l.Fading, kit.T("fading"), fmt.Sprintf("%.0f / %.0f", l.Shown, l.Length))
		if l.Length > 0 {
			share = l.Shown / l.Length
		}
	}
	imgui.PushStyleColorVec4(imgui.ColPlotHistogram, kit.Pink.Alpha(0.35*float32(l.Strength)).Vec4())
	imgui.ProgressBarV(float32(share), imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()}, " ")
	imgui.PopStyleColor()
	kit.Mark(status)
	list, padding := imgui.WindowDrawList(), imgui.CurrentStyle().FramePadding()
	corner, room := imgui.ItemRectMin().Add(padding), width-2*padding.X-kit.TextWidth(status)
	list.AddTextVec2(corner, kit.Ink.U32(), kit.Fit(kit.BaseName(l.file), room-padding.X))
	list.AddTextVec2(corner.Add(imgui.Vec2{X: room}), kit.Ink.U32(), status)
	kit.Tooltip(l.file)
}

// heldValue is a slider's value for the timeline of a paused scene. It waits until the slider is
// let go, since every message that is sent costs a step.
type heldValue struct {
	values  param.Values
	message message.Message
}

func (h *heldValue) release(c *kit.Context) {
	if len(h.values) > 0 && !kit.Editing() {
		kit.SendNow(c, h.message)
		*h = heldValue{}
	}
}

func (p *Panel) editor(c *kit.Context, l layer) {
	if !kit.Section(kit.T("Layer settings"), true) {
		return
	}
	imgui.PushIDStr(kit.Label(l.Alias)) // a drag must not pass to another layer when this one ends
	defer imgui.PopID()
	saved := l.kept && !c.Session.Recording()
	table := param.MotionDef{Rate: &l.Rate, Speed: &l.Speed, Priority: l.Priority}
	param.Put(&table, p.held.values)
	f := form.Draft(c, &table)
	if saved {
		f = form.Of(c, &table, message.NewEdit("MOTION_SET", l.model.Alias(), l.Alias))
	}
	f.Defaults = param.Pick(param.MotionDef{Rate: new(1.0), Speed: new(1.0)}, "rate", "speed", "priority")
	imgui.BeginDisabledV(!saved && (l.Fading || l.index == rig.None))
	imgui.BeginGroup()
	at := kit.Segmented("mode", []string{kit.T("REPLACE"), kit.T("ADD"), kit.T("MUL")}, slices.Index(modes, l.Mode))
	imgui.EndGroup()
	kit.Tooltip(f.Row("mode").Label, f.Row("mode").Help)
	if at >= 0 {
		f.Set(param.ValuesOf(param.MotionDef{Mode: new(modes[at].String())})...)
	}
	f.Rows("rate", "speed", "priority")
	imgui.EndDisabled()
	switch changes := f.Changes(); {
	case saved || len(changes) == 0:
	case c.Session.Paused():
		p.held = heldValue{changes, l.changing(changes[0])}
	default:
		c.Send(l.changing(changes[0]))
	}
	l.keeping(c)
}

// changing returns the message that gives a value to a layer that the document does not hold.
func (l layer) changing(v param.Value) message.Message {
	switch v.Field.Key {
	case "mode":
		return l.message("MOTION_CONFIGURE", "MODE_"+v.Text())
	case "rate":
		return l.message("MOTION_CONFIGURE", "BLEND_RATE", v.Text())
	case "priority":
		return l.message("MOTION_CONFIGURE", "PRIORITY", v.Text())
	}
	return l.message("MOTION_ACCELERATE", v.Text())
}

// keeping draws what only the document can change.
func (l layer) keeping(c *kit.Context) {
	imgui.BeginDisabledV(c.Session.Recording())
	defer imgui.EndDisabled()
	if !l.kept {
		if kit.Toggle(kit.T("Keep in the scene"), false, -1) {
			keep(c, l.model.Alias(), l.def(), kit.T("Add a motion"))
		}
		kit.Tooltip(kit.T("Saves the layer with the scene, to play from the start."))
		return
	}
	changed := kit.Checkbox("PART", &l.Part)
	kit.Tooltip(kit.T("Drives only what moves in the file, so that lower layers show elsewhere."))
	imgui.SameLine()
	if kit.Checkbox(kit.T("Loop"), &l.Loop) {
		changed, l.Hold = true, !l.Loop && !l.Part // a dance stays at its end, and a gesture leaves
	}
	imgui.SameLine()
	changed = kit.Checkbox(kit.T("Smooth"), &l.Smooth) || changed
	kit.Tooltip(kit.T("Blends in and out, and closes the seam of a loop."))
	if changed {
		keep(c, l.model.Alias(), l.def(), kit.T("Change a motion"))
	}
}

func (l layer) unmatchedTracks() {
	if l.index == rig.None {
		return
	}
	bones, morphs, switches := l.model.Mixer().Unmatched(l.index)
	names := slices.Concat(bones, morphs, switches)
	if len(names) == 0 || !kit.CountedSection(kit.T("Tracks that match nothing"), len(names), kit.Caution, false) {
		return
	}
	kit.Hint(kit.Tf("The model lacks %d bones, %d morphs and %d IK switches of %s.", len(bones), len(morphs), len(switches),
		kit.BaseName(l.file)))
	kit.BoxedList("unmatched", len(names), 8, imgui.TextLineHeightWithSpacing(), func(i int) {
		kind := kit.Word(i < len(bones), kit.T("Bone"), kit.Word(i < len(bones)+len(morphs), kit.T("Morph"), "IK"))
		kit.Colored(kit.Faint, kind)
		imgui.SameLineV(kit.Px(70), 0)
		kit.Clipped(kit.Ink, names[i])
	})
}
