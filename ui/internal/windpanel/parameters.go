//go:build !headless

package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// simpleRows are the parameters of the Simple mode.
var simpleRows = []string{"ConstantForce", "RippleForce", "RipplePeriod", "RippleTipPhaseDelay", "RandomForce", "RandomForcePeriod"}

// advancedRows are all of them, under their headings.
var advancedRows = []struct {
	heading string
	keys    []string
}{
	{kit.N("Steady push"), []string{"ConstantForce"}},
	{kit.N("Sway: the whole chain swings"), []string{"SwayForce", "SwayPeriod", "SwayPhaseOffset"}},
	{kit.N("Ripple: a wave runs to the tip"), []string{"RippleForce", "RipplePeriod", "RippleTipPhaseDelay", "RipplePhaseOffset"}},
	{kit.N("Cycle: the wind swells and ebbs"), []string{"StrengthCycleRange", "StrengthCyclePeriod", "StrengthCyclePhaseOffset"}},
	{kit.N("Noise"), []string{"RandomForce", "RandomForcePeriod", "WindDirectionNoiseAngle", "WindDirectionNoisePeriod", "Seed"}},
	{kit.N("Clock"), []string{"TimeScale"}},
	{kit.N("Direction"), []string{"WindDirection"}},
}

func (p *Panel) drawParameters(t target) {
	kit.Either(&p.advanced, kit.T("Simple"), kit.T("Advanced"))
	f := t.form()
	if p.advanced {
		for _, rows := range advancedRows {
			kit.Heading(kit.T(rows.heading))
			f.Rows(rows.keys...)
		}
	} else {
		f.Rows(simpleRows...)
		if sway := t.params().SwayForce; sway > 0 {
			kit.Clipped(kit.Faint, kit.Tf("Also a sway of %.1f cm/s: see Advanced.", sway))
		}
	}
	if lead := t.lead(); t.differs(t.paramsOf(lead)) {
		kit.Hint(kit.Tf("The groups' winds differ. These are the values of %s; an edit goes to all.", lead.Tag()))
	}
}

// differs reports whether any group blows with another strength or direction.
func (t target) differs(params sim.WindParams) bool {
	return slices.ContainsFunc(t.groups, func(g *scene.Chains) bool {
		other := t.paramsOf(g)
		return g.Enabled() && other.Enabled && (other.Direction != params.Direction || !sameShape(other, params))
	})
}

// drawReach draws where a wind or a force acts.
func drawReach(t target, f *form.Form) {
	f.Rows("ExternalForceSpace", "ForceRateByBoneLengthRate")
	if t.skeleton() == nil {
		kit.Hint(kit.T("To filter bones, choose one model or group at the top."))
		return
	}
	f.Row("ApplyBoneFilter").Names(kit.BonesOf(t.groups...))
	f.Row("IgnoreBoneFilter").Names(kit.BonesOf(t.groups...))
}

func (p *Panel) drawReach(t target) {
	f := t.form()
	drawReach(t, f)
	f.Rows("WindSource")
	if shared := form.SharedWinds(t.Scene()); len(shared) > 0 && *t.table().WindSource != sim.Local.String() {
		f.Row("SharedWindTag").Choose(shared...)
	}
	if kit.Toggle(kit.T("Add a wind"), false, kit.Share(2)) && t.Apply(message.NewEdit("WIND_ADD", t.selector)) {
		p.wind = t.winds
	}
	kit.Tooltip(kit.T("Winds add up. Each has its own direction, filters and clock."))
	imgui.SameLine()
	imgui.BeginDisabledV(t.winds < 2)
	if kit.Toggle(kit.Tf("Delete wind %d", t.wind+1), false, kit.Share(1)) && t.Apply(t.edit("WIND_DELETE")) {
		p.wind = 0
	}
	imgui.EndDisabled()
}
