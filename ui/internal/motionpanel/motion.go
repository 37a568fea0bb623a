//go:build !headless

// Package motionpanel is the panel of a model's motion layers and morphs.
package motionpanel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel shows a model's layers, who drives a bone, and the morphs.
type Panel struct {
	part, loop bool // how the next file is added
	chosen     bool // the user has set those
	selected   string
	held       heldValue
	morphs     morphList
}

// param.BaseMotion is the layer that a model's first motion plays under.

// ID implements kit.Panel.
func (*Panel) ID() string { return "motion" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Motion") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { *p = Panel{} }

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	p.held.release(c)
	model := kit.ChosenModel(c)
	if model == nil {
		return
	}
	layers := layersOf(c, model)
	p.addRow(c, model, len(layers) > 0)
	if len(layers) == 0 {
		kit.Hint(kit.T("Nothing is playing. Add a VMD motion or a VPD pose."))
	} else {
		// The lowest layer is the one that stays while others come and go.
		at := slices.IndexFunc(layers, func(l layer) bool { return l.Alias == p.selected })
		if at < 0 {
			at = len(layers) - 1
		}
		kit.Heading(kit.T("Layers (the top one wins)"))
		kit.BoxedList("layers", len(layers), 5, 2*imgui.FrameHeightWithSpacing(), func(i int) {
			if layers[i].row(c, i == at) {
				p.selected = layers[i].Alias
			}
		})
		p.editor(c, layers[at])
		layers[at].unmatchedTracks()
	}
	if kit.Section(kit.T("Who drives a bone"), true) {
		boneDrivers(c, model)
	}
	if kit.CountedSection(kit.T("Morphs"), len(model.Rig().Morphs), kit.Faint, true) {
		p.morphs.draw(c, model)
	}
}

func (p *Panel) addRow(c *kit.Context, model *scene.Model, playing bool) {
	if !p.chosen { // a first motion is usually a base, and later ones are gestures
		p.part, p.loop = playing, !playing
	}
	gap := kit.Px(2)
	width := kit.Share(5)
	option := func(label, tooltip string, value *bool, means bool) {
		if kit.Toggle(label, *value == means, width) {
			*value, p.chosen = means, true
		}
		kit.Tooltip(tooltip)
	}
	option("FULL", kit.T("Drives every bone and morph that the file has."), &p.part, false)
	imgui.SameLineV(0, gap)
	option("PART", kit.T("Drives only what moves in the file, so that lower layers show elsewhere."), &p.part, true)
	imgui.SameLineV(0, 5*gap)
	option(kit.T("Once"), kit.T("Plays now and ends. It is not saved with the scene."), &p.loop, false)
	imgui.SameLineV(0, gap)
	option(kit.T("Loop"), kit.T("Repeats from the start of the scene, and is saved with it."), &p.loop, true)
	imgui.SameLineV(0, 5*gap)
	if kit.Toggle(kit.T("Add…"), false, imgui.ContentRegionAvail().X) {
		alias, part, loop := model.Alias(), p.part, p.loop
		c.Browse(kit.FileRequest{Title: kit.T("Add a motion"), Extensions: asset.Extensions(asset.MotionFile)}, func(file string) { p.add(c, alias, file, part, loop) })
	}
}

// add reads a motion in the background, and then plays it.
func (p *Panel) add(c *kit.Context, alias, file string, part, loop bool) {
	session, cache := c.Session, c.Session.Cache()
	read := &scene.Document{Models: []scene.ModelDef{{Alias: alias}}}
	c.Background(kit.BaseName(file), func() error { return read.Add(engine.Opening(cache, alias), file) }, func() {
		model := c.Scene().Model(alias)
		if c.Session != session || model == nil {
			return
		}
		if read.Camera.Motion != "" || read.Stage.LightMotion != "" {
			c.Change(kit.T("Add a motion"), func(doc *scene.Document) {
				doc.Camera.Motion = cmp.Or(read.Camera.Motion, doc.Camera.Motion)
				doc.Stage.LightMotion = cmp.Or(read.Stage.LightMotion, doc.Stage.LightMotion)
			})
		}
		for _, def := range read.Model(alias).Motions {
			if !kit.IsPose(def.File) {
				def.Part, def.Loop, def.Hold = part, loop, false
			}
			def.Alias = freeAlias(layersOf(c, model), def)
			p.selected = def.Alias
			if def.Loop && !session.Recording() {
				keep(c, alias, def, kit.T("Add a motion"))
			} else {
				kit.SendNow(c, startMessages(alias, def)...)
			}
		}
	})
}

func freeAlias(layers []layer, def scene.MotionDef) string {
	if len(layers) == 0 && def.Loop {
		return param.BaseMotion
	}
	alias := kit.StemOf(def.File)
	for n := 2; slices.ContainsFunc(layers, func(l layer) bool { return l.Alias == alias }); n++ {
		alias = fmt.Sprintf("%s-%d", kit.StemOf(def.File), n)
	}
	return alias
}

func boneDrivers(c *kit.Context, model *scene.Model) {
	kit.BonePicker(kit.T("Bone"), &c.Selection.Bone, model.Rig().Skeleton, true)
	bone := c.Bone()
	if bone == rig.None {
		kit.Hint(kit.T("Choose a bone to see which layer drives it."))
		return
	}
	line := func(name string, color kit.Color, use string) {
		kit.Colored(color, kit.Fit(name, imgui.ContentRegionAvail().X-kit.TextWidth(use)-kit.Px(8)))
		kit.AtRight(kit.TextWidth(use))
		kit.Colored(color, use)
	}
	for _, group := range model.Groups() {
		if c.Scene().Physics() && group.Enabled() && slices.Contains(group.Sim().Bones(), bone) && !model.Mixer().Keyed()[bone] {
			line(group.Tag(), kit.Caution, kit.T("sways it"))
		}
	}
	for _, status := range slices.Backward(model.Solver().Statuses(model.Pose())) {
		if status.State == ik.On && slices.Contains(status.Bones, bone) {
			line(status.Controller.Name, kit.Caution, kit.T("moves it by IK"))
		}
	}
	drivers := model.Mixer().Drivers(bone)
	for _, driver := range drivers {
		switch {
		case driver.Use == motion.Driven && driver.Mode == motion.Add:
			line(driver.Alias, kit.Accent, kit.T("adds to it"))
		case driver.Use == motion.Driven:
			line(driver.Alias, kit.Accent, kit.T("drives it"))
		case driver.Use == motion.Overridden:
			line(driver.Alias, kit.Faint, kit.T("overridden"))
		case driver.Use == motion.Muted:
			line(driver.Alias, kit.Faint, kit.T("muted"))
		default:
			line(driver.Alias, kit.Faint, kit.T("skipped by PART"))
		}
	}
	if len(drivers) == 0 {
		kit.Hint(kit.T("No layer has a track for this bone."))
	}
}

// morphList is the morph sliders and their filter.
type morphList struct {
	panel  rig.Panel // PanelHidden shows all
	filter string
}

func (l *morphList) draw(c *kit.Context, model *scene.Model) {
	morphs := model.Rig().Morphs
	if len(morphs) == 0 {
		kit.Hint(kit.T("This model has no morphs."))
		return
	}
	panels := []string{kit.T("All"), kit.T("Brow"), kit.T("Eye"), kit.T("Mouth"), kit.T("Other")}
	if clicked := kit.Segmented("panels", panels, int(l.panel)); clicked >= 0 {
		l.panel = rig.Panel(clicked)
	}
	held := model.Tuning().Morphs
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.IconsWidth(1))
	kit.Input("##morph filter", kit.T("Search"), &l.filter)
	imgui.SameLineV(0, 0)
	imgui.BeginDisabledV(len(held) == 0)
	if kit.IconButton(kit.IconReset, kit.T("Give every morph back to the motions"), false) {
		var releases []*message.Edit
		for _, morph := range held {
			releases = append(releases, message.NewEdit("MORPH_DELETE", model.Alias(), morph.Name))
		}
		c.Apply(releases...)
	}
	imgui.EndDisabled()

	var shown []int
	for i := range morphs {
		if cmp.Or(l.panel, morphs[i].Panel) == morphs[i].Panel && kit.Matches(morphs[i].Name, l.filter) {
			shown = append(shown, i)
		}
	}
	if len(shown) == 0 {
		kit.Hint(kit.T("Nothing matches."))
	}
	kit.List(len(shown), func(i int) { morphRow(c, model, shown[i], held) })
}

func morphRow(c *kit.Context, model *scene.Model, morph int, held []scene.MorphWeight) {
	name, weight := model.Rig().Morphs[morph].Name, model.Pose().Morphs[morph]
	// Messages go by name, which reaches only the first morph that has it.
	imgui.BeginDisabledV(name == "" || model.Rig().FindMorph(name) != morph)
	defer imgui.EndDisabled()
	at := slices.IndexFunc(held, func(m scene.MorphWeight) bool { return m.Name == name })
	holding := at >= 0
	if holding {
		weight = held[at].Weight
	}
	toggled := kit.Checkbox("##hold "+name, &holding)
	kit.Tooltip(kit.T("Holds the morph at this weight, whatever the motions say."))
	imgui.SameLine()
	hold := func() *message.Edit {
		return message.NewEdit("MORPH_SET", model.Alias(), name).With(param.Pick(param.MorphWeight{Weight: param.Round(weight)}, "weight")...)
	}
	c.KeyNext(hold())
	kit.Row(name)
	moved := kit.Slider{Label: "##" + name, Max: 1, Digits: 2}.Draw(&weight)
	if toggled && !holding {
		c.Apply(message.NewEdit("MORPH_DELETE", model.Alias(), name))
	} else if toggled || moved {
		c.Apply(hold())
	}
}
