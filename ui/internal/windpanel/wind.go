//go:build !headless

// Package windpanel is the Wind panel. It holds no copy of what the solver runs: each frame reads the scene.
package windpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/notifies"
	"github.com/kazami/kazami/ui/internal/scopepanel"
)

// focus is the winds that the panel acts on.
type focus struct {
	selector string // as messages take it
	wind     int    // among each group's winds
}

// Panel is the Wind panel.
type Panel struct {
	focus
	advanced     bool
	hovered      sim.Preset
	hoveredUntil int32 // ImGui's frame
	notifies     notifies.Editor

	// What has been filled in but not yet started or saved.
	gust       customGust
	force      forceDraft
	multiplier multiplierDraft
	presetName string
	sharedTag  string
}

// New returns the panel.
func New() *Panel {
	return &Panel{focus: focus{selector: everything}, gust: newCustomGust(), force: newForceDraft(), multiplier: newMultiplierDraft()}
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "wind" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Wind") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { p.focus = focus{selector: everything} }

// Subject tells the scope which wind the panel shows, and which preset is under the mouse.
func (p *Panel) Subject(c *kit.Context) (subject scopepanel.Subject) {
	if t := p.target(c); !t.empty() {
		subject.Group, subject.Wind = t.lead(), t.wind
	}
	if imgui.FrameCount() <= p.hoveredUntil {
		subject.Preset, subject.PresetName = &p.hovered, presetLabel(p.hovered)
	}
	return subject
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	if p.target(c).empty() {
		drawNoChains(c)
		return
	}
	// An edit replaces the scene's groups, so each part looks them up afresh.
	for _, draw := range []func(target){p.drawTargetChoice, p.drawPresets, p.drawGustButtons, drawStatus, drawDirection, p.drawParameters} {
		draw(p.target(c))
	}
	drawComparison(c)
	part := func(title string, draw func(target)) kit.Part {
		return kit.Part{Title: title, Draw: func() { draw(p.target(c)) }}
	}
	kit.Parts(
		part(kit.N("Custom gust"), p.gust.draw),
		part(kit.N("Where it blows"), p.drawReach),
		part(kit.N("Save and load presets"), p.drawPresetFiles),
		part(kit.N("Settings multiplier"), p.multiplier.draw),
		part(kit.N("Other forces"), p.force.draw),
		part(kit.N("Shared wind"), p.drawShared),
		kit.Part{Title: kit.N("Notifies"), Draw: func() { p.notifies.Draw(c) }},
		part(kit.N("Unreal text"), drawUnrealWind),
	)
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
