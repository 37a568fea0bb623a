//go:build !headless

// Package windpanel is the Wind panel. It holds no copy of what the solver runs: each frame reads the scene.
package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/fans"
	"github.com/kazami/kazami/ui/internal/form"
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
	fans         fans.Editor
	invited      bool           // the scene has had wind, or the user wants none
	dragged      sim.WindParams // as it was before the drag of a simple control

	// What has been filled in but not yet started or saved.
	gust       customGust
	rhythm     rhythm
	force      forceDraft
	multiplier multiplierDraft
	presetName string
	sharedTag  string
}

// New returns the panel.
func New() *Panel {
	return &Panel{focus: focus{selector: everything}, gust: newCustomGust(), rhythm: newRhythm(), force: newForceDraft(),
		multiplier: newMultiplierDraft()}
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "wind" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Wind") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) {
	p.focus, p.fans, p.rhythm, p.invited = focus{selector: everything}, fans.Editor{}, newRhythm(), false
}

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
	if len(c.Scene().Models()) == 0 {
		kit.Hint(kit.T("Open a model to blow wind at it."))
		return
	}
	// An edit replaces the scene's groups, so each part looks them up afresh.
	for _, draw := range []func(target){p.drawTargetChoice, p.drawPresets, drawDirection, p.drawParameters, drawOwnership, p.drawGustButtons,
		drawStatus} {
		draw(p.target(c))
	}
	drawParticles(c)
	p.fans.Draw(c)
	kit.Parts(
		kit.Part{Title: kit.N("How much each part feels"), Draw: func() { drawAmounts(c) }},
		p.part(c, kit.N("Gusts on the beat"), p.rhythm.draw),
		p.part(c, kit.N("Custom gust"), p.gust.draw),
		p.part(c, kit.N("Save and load presets"), p.drawPresetFiles),
	)
	if p.advanced && !p.target(c).empty() {
		kit.Parts(
			p.part(c, kit.N("Where it blows"), p.drawReach),
			p.part(c, kit.N("Shared wind"), p.drawShared),
			kit.Part{Title: kit.N("KawaiiPhysics tools"), Draw: func() { p.drawTools(c) }},
		)
	}
	drawComparison(c)
}

func (p *Panel) part(c *kit.Context, title string, draw func(target)) kit.Part {
	return kit.Part{Title: title, Draw: func() { draw(p.target(c)) }}
}

func (p *Panel) drawTools(c *kit.Context) {
	imgui.IndentV(kit.Px(8))
	defer imgui.UnindentV(kit.Px(8))
	kit.Parts(
		p.part(c, kit.N("Settings multiplier"), p.multiplier.draw),
		p.part(c, kit.N("Other forces"), p.force.draw),
		kit.Part{Title: kit.N("Notifies"), Draw: func() { p.notifies.Draw(c) }},
		p.part(c, kit.N("Unreal text"), drawUnrealWind),
	)
}

// DrawOver implements kit.Gizmo.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) bool {
	invited := p.invite(c, v)
	v.Hovered = v.Hovered && !invited
	return p.fans.DrawOver(c, v) || invited
}

func drawParticles(c *kit.Context) {
	table := c.Scene().Particles()
	f, kinds := form.Of(c, &table, message.NewEdit("PARTICLES_SET")), param.SchemaOf[param.ParticlesDef]().Field("kind")
	var labels []string
	for _, option := range form.Options(kinds) {
		labels = append(labels, option.Label)
	}
	kit.Heading(kit.T(kinds.Label))
	if clicked := kit.Segmented("particles", labels, slices.Index(kinds.Choices, *table.Kind)); clicked >= 0 {
		// Each kind has an amount and a colour that suit it.
		f.Set(param.Pick(param.ParticlesDef{Kind: &kinds.Choices[clicked]}, "kind", "amount", "color")...)
		table = c.Scene().Particles()
	}
	f.All("kind")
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
