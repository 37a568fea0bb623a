//go:build !headless

package windpanel

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// parameterRows has the parameters that are shown as rows, and the heading that each group starts with.
var parameterRows = []struct {
	param   sim.WindParam
	heading string
}{
	{sim.ConstantForce, kit.N("Steady push")},
	{sim.SwayForce, kit.N("Sway: the whole chain swings")},
	{sim.SwayPeriod, ""},
	{sim.SwayPhaseOffset, ""},
	{sim.RippleForce, kit.N("Ripple: a wave runs to the tip")},
	{sim.RipplePeriod, ""},
	{sim.RippleTipPhaseDelay, ""},
	{sim.RipplePhaseOffset, ""},
	{sim.StrengthCycleRange, kit.N("Cycle: the wind swells and ebbs")},
	{sim.StrengthCyclePeriod, ""},
	{sim.StrengthCyclePhaseOffset, ""},
	{sim.RandomForce, kit.N("Noise")},
	{sim.RandomForcePeriod, ""},
	{sim.WindDirectionNoiseAngle, ""},
	{sim.WindDirectionNoisePeriod, ""},
	{sim.WindSeed, ""},
	{sim.WindTimeScale, kit.N("Clock")},
}

func (p *windPanel) drawParameters(t target) {
	mode := 0
	if p.advanced {
		mode = 1
	}
	if clicked := kit.Segmented("mode", []string{kit.T("Simple"), kit.T("Advanced")}, mode); clicked >= 0 {
		p.advanced = clicked == 1
	}
	var f form
	params := t.params()
	for _, row := range parameterRows {
		info := row.param.Info()
		if !p.advanced && !info.Simple {
			continue
		}
		if p.advanced && row.heading != "" {
			kit.Heading(kit.T(row.heading))
		}
		value, slider := params.Get(row.param), sliderOf(param.SchemaOf[scene.Wind]().Field(info.Name))
		for i := range info.Kind.Len() {
			of := fieldOf[scene.Wind](info.Name)
			if i > 0 {
				of.label = kit.T("Cycle, strongest")
			}
			imgui.PushIDInt(int32(i))
			assignment := func() string { return info.Name + "=" + strings.Join(numbers(value[:info.Kind.Len()]...), ",") }
			t.keyNext(assignment())
			if slider.Default = &info.Default[i]; f.number(of, slider, &value[i]) {
				t.set(assignment())
			}
			imgui.PopID()
		}
	}
	if p.advanced {
		kit.Heading(kit.T("Direction"))
		direction := scene.VectorOf(params.Direction)
		t.keyNext("WindDirection=" + direction.String())
		if f.vector(fieldOf[scene.Wind]("WindDirection"), direction[:], 0.01, 2) {
			t.set("WindDirection=" + direction.String())
		}
	} else if params.SwayForce > 0 {
		kit.Clipped(kit.Faint, kit.Tf("Also a sway of %.1f cm/s: see Advanced.", params.SwayForce))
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

func spaceOptions() []option {
	return []option{{"WorldSpace", kit.T("The world")}, {"ComponentSpace", kit.T("The model")}, {"BoneSpace", kit.T("Each bone")}}
}

// reach draws where a wind or a force acts.
func (f *form) reach(t target, reach *scene.Reach) {
	f.choice(fieldOf[scene.Wind]("ExternalForceSpace"),
		reach.ExternalForceSpace, spaceOptions()...)
	f.curve(fieldOf[scene.Wind]("ForceRateByBoneLengthRate"),
		alongChain, reach.ForceRateByBoneLengthRate)
	if t.skeleton() == nil {
		kit.Hint(kit.T("To filter bones, choose one model or group at the top."))
		return
	}
	f.names(fieldOf[scene.Wind]("ApplyBoneFilter"),
		reach.ApplyBoneFilter, bonesOf(t.groups...))
	f.names(fieldOf[scene.Wind]("IgnoreBoneFilter"), reach.IgnoreBoneFilter, bonesOf(t.groups...))
}

func (p *windPanel) drawReach(t target) {
	var f form
	table := t.table()
	t.set(changes(&f, &table, func() {
		f.reach(t, &table.Reach)
		f.choice(fieldOf[scene.Wind]("WindSource"), table.WindSource,
			option{"Local", kit.T("From itself")}, option{"Auto", kit.T("Shared, if any")}, option{"Shared", kit.T("Shared, or warn")})
		if shared := sharedOptions(t.Scene()); len(shared) > 0 && *table.WindSource != "Local" {
			f.choice(fieldOf[scene.Wind]("SharedWindTag"), table.SharedWindTag, shared...)
		}
	})...)
	if kit.Toggle(kit.T("Add a wind"), false, kit.Share(2)) && t.Edit(scene.NewMessage("WIND_ADD", t.selector)) {
		p.wind = t.winds
	}
	kit.Tooltip(kit.T("Winds add up. Each has its own direction, filters and clock."))
	imgui.SameLine()
	imgui.BeginDisabledV(t.winds < 2)
	if kit.Toggle(kit.Tf("Delete wind %d", t.wind+1), false, kit.Share(1)) && t.Edit(scene.NewMessage("WIND_DELETE", t.selector, t.windOption())) {
		p.wind = 0
	}
	imgui.EndDisabled()
}
