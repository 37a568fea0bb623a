//go:build !headless

package motionpanel

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// morphList is the morph sliders and their filter.
type morphList struct {
	panel  rig.Panel // PanelHidden shows all
	filter string
}

func (l *morphList) draw(c *kit.Context, model *engine.Model) {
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

func morphRow(c *kit.Context, model *engine.Model, morph int, held []param.MorphWeight) {
	name, weight := model.Rig().Morphs[morph].Name, model.Pose().Morphs[morph]
	// Messages go by name, which reaches only the first morph that has it.
	imgui.BeginDisabledV(name == "" || model.Rig().FindMorph(name) != morph)
	defer imgui.EndDisabled()
	at := slices.IndexFunc(held, func(m param.MorphWeight) bool { return m.Name == name })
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
