//go:build !headless

// Package motionpanel is the panel of what poses a model: its layers, its life, its morphs and its touch-ups.
package motionpanel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel shows one of its pages, under the switch that brings the model alive.
type Panel struct {
	page  int
	parts bool // blink, breath and gaze are shown one by one

	part, loop bool // how the next file is added
	chosen     bool // the user has set those
	selected   string
	held       heldValue
	morphs     morphList
	touchUps   touchUps
}

const (
	layersPage = iota
	facePage
	posePage
)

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
	p.aliveRow(c, model)
	if clicked := kit.Segmented("page", []string{kit.T("Layers"), kit.T("Face"), kit.T("Pose")}, p.page); clicked >= 0 {
		p.page = clicked
	}
	imgui.Separator()
	switch p.page {
	case layersPage:
		p.layers(c, model)
	case facePage:
		p.morphs.draw(c, model)
	case posePage:
		p.touchUps.draw(c, model)
	}
}

func (p *Panel) layers(c *kit.Context, model *engine.Model) {
	layers := layersOf(c, model)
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
	kit.Heading(kit.T("Add a motion"))
	p.addRow(c, model, len(layers) > 0)
	imgui.Spacing()
	travelRows(c, model)
}

func (p *Panel) addRow(c *kit.Context, model *engine.Model, playing bool) {
	if !p.chosen { // a first motion is usually a base, and later ones are gestures
		p.part, p.loop = playing, !playing
	}
	type way struct{ part, loop bool }
	ways := []way{{false, true}, {false, false}, {true, true}, {true, false}}
	labels := []string{kit.T("as a loop (FULL)"), kit.T("once (FULL)"), kit.T("as a looping gesture (PART)"),
		kit.T("as a gesture, once (PART)")}
	if kit.Toggle(kit.T("Add…"), !playing, kit.Share(4)) {
		alias, part, loop := model.Alias(), p.part, p.loop
		c.Browse(kit.FileRequest{Title: kit.T("Add a motion"), Extensions: asset.Extensions(asset.MotionFile)}, func(file string) {
			p.add(c, alias, file, part, loop)
		})
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	if at := slices.Index(ways, way{p.part, p.loop}); kit.Combo("##way", &at, labels) {
		p.part, p.loop, p.chosen = ways[at].part, ways[at].loop, true
	}
	kit.Tooltip(kit.T("FULL drives every bone of the file. PART drives only what moves in it."),
		kit.T("A loop is saved with the scene. What plays once is not."))
}

// add reads a motion in the background, and then plays it.
func (p *Panel) add(c *kit.Context, alias, file string, part, loop bool) {
	session, cache := c.Session, c.Session.Cache()
	read := &document.Document{Models: []document.ModelDef{{Alias: alias}}}
	c.Background(kit.BaseName(file), func() error { return read.Add(engine.Opening(cache, alias), file) }, func() {
		model := c.Scene().Model(alias)
		if c.Session != session || model == nil {
			return
		}
		if read.Camera.Motion != "" || read.Stage.LightMotion != "" {
			c.Change(kit.T("Add a motion"), func(doc *document.Document) {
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

func freeAlias(layers []layer, def param.MotionDef) string {
	if len(layers) == 0 && def.Loop {
		return param.BaseMotion
	}
	alias := kit.StemOf(def.File)
	for n := 2; slices.ContainsFunc(layers, func(l layer) bool { return l.Alias == alias }); n++ {
		alias = fmt.Sprintf("%s-%d", kit.StemOf(def.File), n)
	}
	return alias
}

func boneDrivers(c *kit.Context, model *engine.Model, bone int) {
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
	settings, body := model.Life()
	names := map[string]string{"travel": kit.T("Fit travel to the legs"), "breath": kit.T("Breathe"), "touch-up": kit.T("Touched up"),
		"gaze": kit.T("Gaze")}
	for _, layer := range slices.Backward(body.Layers(settings, model.Mixer())) {
		if name := names[layer.Name]; name != "" && slices.Contains(layer.Bones, bone) {
			line(name, kit.Accent, kit.T("adds to it"))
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
