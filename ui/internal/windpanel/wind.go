//go:build !headless

// Package windpanel is the wind workbench: the Wind, Wind Scope and Groups panels.
//
// They hold no copy of what the solver runs. Each frame reads the scene, and each change is a message.
package windpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panels returns the Wind, Groups and Wind Scope panels.
func Panels() []kit.Panel {
	wind := newWindPanel()
	return []kit.Panel{wind, &groupsPanel{}, newScopePanel(&wind.focus)}
}

// focus is what the Wind panel has in hand, and the scope shows.
type focus struct {
	selector string // as messages take it
	wind     int    // among each group's winds

	hovered      sim.Preset
	hoveredUntil int32 // ImGui's frame
}

type windPanel struct {
	focus
	advanced bool

	// What has been filled in but not yet started or saved.
	gust       customGust
	force      forceDraft
	multiplier multiplierDraft
	presetName string
	sharedTag  string
	notify     string // the one that is unfolded
}

func newWindPanel() *windPanel {
	return &windPanel{focus: focus{selector: everything}, gust: newCustomGust(), force: newForceDraft(), multiplier: newMultiplierDraft()}
}

func (*windPanel) ID() string    { return "wind" }
func (*windPanel) Title() string { return kit.T("Wind") }

func (p *windPanel) Opened(*kit.Context) { p.focus = focus{selector: everything} }

func (p *windPanel) Draw(c *kit.Context) {
	t := p.target(c)
	if t.empty() {
		drawNoChains(c)
		return
	}
	p.drawTargetChoice(t)
	// An edit replaces the scene's groups, so each part looks them up afresh.
	for _, part := range []func(target){p.drawPresets, p.drawGustButtons, drawStatus, drawDirection, p.drawParameters} {
		part(p.target(c))
	}
	drawComparison(c)
	for _, section := range []struct {
		title string
		draw  func(target)
	}{
		{kit.N("Custom gust"), p.gust.draw},
		{kit.N("Where it blows"), p.drawReach},
		{kit.N("Save and load presets"), p.drawPresetFiles},
		{kit.N("Settings multiplier"), p.multiplier.draw},
		{kit.N("Other forces"), p.force.draw},
		{kit.N("Shared wind"), p.drawShared},
		{kit.N("Notifies"), p.drawNotifies},
		{kit.N("Unreal text"), drawUnrealWind},
	} {
		if kit.Section(kit.T(section.title), false) {
			imgui.PushIDStr(section.title)
			section.draw(p.target(c))
			imgui.PopID()
		}
	}
}

func drawComparison(c *kit.Context) {
	imgui.Spacing()
	if reference, _ := c.Session.Reference(); reference == nil {
		if kit.Toggle(kit.T("A/B: keep this as the reference"), false, -1) {
			c.Session.Compare()
		}
		kit.Tooltip(kit.T("The present tuning plays on beside the one that you edit, with the same motion, seed and clock."))
		return
	}
	switch kit.Segmented("comparison", []string{kit.T("Keep again"), kit.T("Swap A/B"), kit.T("End A/B")}, -1) {
	case 0:
		c.Session.Compare()
	case 1:
		c.Check(c.Session.SwapCompare())
	case 2:
		c.Session.EndCompare()
	}
}
