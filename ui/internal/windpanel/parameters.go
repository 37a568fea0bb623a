//go:build !headless

package windpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// advancedRows are KawaiiPhysics' parameters, under their headings.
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
	if !p.advanced {
		p.drawFeel(t)
		return
	}
	shared := t.form()
	for _, rows := range advancedRows {
		kit.Heading(kit.T(rows.heading))
		for _, key := range rows.keys {
			if param.IsShared(key) {
				shared.Rows(key)
			} else if !t.empty() {
				t.groupForm().Rows(key)
			}
		}
	}
}

// drawFeel draws the three simple controls. They are keyed together, as a preset.
func (p *Panel) drawFeel(t target) {
	params := t.params()
	// A drag starts from the same wind in each frame, so that passing through 0 loses nothing.
	if !kit.Editing() {
		p.dragged = params
	}
	shown, keying := param.FeelOf(params), t.keying(params)
	f := form.Draft(t.Context, &shown)
	f.Driven = func(key string) string { return t.supplier(feelKeys[key]) }
	for _, field := range param.SchemaOf[param.WindFeel]().Fields {
		imgui.BeginDisabledV(field.Key != "Strength" && isStill(params))
		t.KeyNext(keying...)
		f.Rows(field.Key)
		imgui.EndDisabled()
		if field.Key == "Strength" {
			kit.Clipped(kit.Faint, describeStrength(params))
		}
	}
	if len(f.Changes()) > 0 {
		feel := param.FeelOf(p.dragged)
		param.Put(&feel, f.Changes())
		t.Apply(t.shapeEdit(feel.Apply(p.dragged)))
	}
}

// feelKeys has the stored value that stands for each simple control.
var feelKeys = map[string]string{"Strength": "ConstantForce", "Gustiness": "RandomForce", "Flutter": "RippleForce"}

// beaufortNames are by number.
var beaufortNames = [...]string{
	kit.N("Calm"), kit.N("Light air"), kit.N("Light breeze"), kit.N("Gentle breeze"), kit.N("Moderate breeze"), kit.N("Fresh breeze"),
	kit.N("Strong breeze"), kit.N("Near gale"), kit.N("Gale"), kit.N("Strong gale"), kit.N("Whole gale"), kit.N("Violent storm"), kit.N("Hurricane"),
}

func describeStrength(p sim.WindParams) string {
	steady := p.ConstantForce * param.MetresPerForce
	name := kit.T(beaufortNames[param.Beaufort(steady)])
	peak := ((p.ConstantForce+p.SwayForce)*max(p.StrengthCycleMin, p.StrengthCycleMax) + p.RandomForce) * param.MetresPerForce
	if peak < steady+0.05 {
		return name
	}
	return kit.Tf("%s, with gusts to %.1f m/s", name, peak)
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
	f := t.groupForm()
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
	if kit.Toggle(kit.Tf("Delete wind %d", t.wind+1), false, kit.Share(1)) && t.Apply(t.groupEdit("WIND_DELETE")) {
		p.wind = 0
	}
	imgui.EndDisabled()
}
