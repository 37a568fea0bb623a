package sim

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

func TestSteadyWindSettlesAtTheClosedFormAngle(t *testing.T) {
	b := chain(2, steady(8)).run(900)
	near(t, "angle", b.solved.World[0].Rot.Angle()/spec.Degree, 14.22, 0.005)
}

func TestParticlesFeelWhatSampleReportsTimesTheRateCurve(t *testing.T) {
	rate := Curve{{Time: 0, Value: 0.2}, {Time: 1, Value: 2}}
	b := chain(6, stormy, func(d *GroupDef) {
		d.Winds[0].Rate, d.Winds[0].RipplePhaseOffset, d.Winds[0].SwayPhaseOffset, d.Winds[0].Seed = rate, 40, 70, 5
	}).run(37)
	wind, probes := b.wind(), chains.Probes{Particles: []int32{1, 2, 3, 4, 5}, Air: make([]rig.Vec3, 5)}
	groupWeather{b.Group}.Blow(&probes, tick, true)
	for i, p := range b.AppendParticles(nil)[1:] {
		nearPoint(t, "air", probes.Air[i].Scale(1/air.SpeedPerForce), wind.Direction.Scale(wind.Terms(p.Rate).Total()*rate.At(p.Rate)), 1e-5)
	}
}

func TestForceSpaces(t *testing.T) {
	quarter := rig.AxisAngle(rig.Vec3{Y: 1}, math.Pi/2) // takes +X to -Z
	for space, want := range map[Space]rig.Vec3{WorldSpace: {Z: 1}, ComponentSpace: {X: 1}, BoneSpace: {Z: -1}} {
		b := chain(2, steady(8), func(d *GroupDef) { d.Winds[0].Space = space })
		b.place.Rot = quarter
		b.moveAll(rig.Transform{Rot: quarter})
		tip := b.run(60).tipOffset()
		tip.Y = 0
		nearPoint(t, space.String(), tip.Unit(), want, bySolver(1e-9, eddyShare))
	}
}

func TestBoneFiltersNameSingleBonesWithTheirTipsAndIgnoreWins(t *testing.T) {
	b := chain(5, func(d *GroupDef) { d.TipLength, d.Winds[0].Only, d.Winds[0].Ignore = 5, []int{1, 2, 4}, []int{2} })
	if got := b.plan.WindShares[0]; !slices.Equal(got, []float64{0, 1, 0, 0, 1, 1}) {
		t.Errorf("the shares are %v", got)
	}
}

func TestDisabledWindKeepsItsClockAndZeroDirectionIsNoWind(t *testing.T) {
	off := chain(2, steady(8), func(d *GroupDef) { d.Winds[0].Enabled, d.Winds[0].TimeScale = false, 2 }).run(30)
	near(t, "clock", off.wind().Time, 1, 1e-9)
	nowhere := chain(2, stormy, func(d *GroupDef) { d.Winds[0].Direction = rig.Vec3{} }).run(30)
	nearPoint(t, "tips", off.tipOffset().Add(nowhere.tipOffset()), rig.Vec3{}, 0)
}

func TestOnlyOverriddenParametersChange(t *testing.T) {
	b := chain(2, stormy)
	want, _ := b.WindParams(0)
	want.ConstantForce = 8
	change := update(ConstantForce, 8)
	change.Values.SwayForce = math.NaN()
	accept(t, b.SetWind(0, change))
	if got := b.run(1).wind().Params; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReadsIncludeWaitingRequestsWhichActAtTheNextEvaluation(t *testing.T) {
	b := chain(2).run(1)
	accept(t, b.SetWind(0, update(ConstantForce, 1)))
	accept(t, b.SetWind(EveryWind, update(SwayForce, 2)))
	accept(t, b.SetWind(0, update(ConstantForce, 3)))
	read, _ := b.WindParams(0)
	if read.ConstantForce != 3 || read.SwayForce != 2 || b.wind().Params != DefaultWindParams() {
		t.Errorf("read %+v while %+v blows", read, b.wind().Params)
	}
	read.RippleForce = 4
	accept(t, b.SetWind(0, read.Update()))
	if got := b.run(1).wind().Params; got != read {
		t.Errorf("%+v blows", got)
	}
}

func TestBadWindValuesAreRefusedByNameAndChangeNothing(t *testing.T) {
	b := chain(2, stormy)
	before, _ := b.WindParams(0)
	for param := range WindParamCount {
		rule := param.Rule()
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, 2*rule.Min - 0.011} {
			params := before
			refusedBy(t, rule.Name, params.Set(param, WindValue{bad}))
			if rule.Kind != spec.Switch && rule.Kind != spec.Integer {
				mixed := update(param, bad)
				mixed.Override[spec.WindSeed], mixed.Values.Seed = true, 9
				refusedBy(t, rule.Name, b.SetWind(0, mixed))
			}
			if after, _ := b.WindParams(0); after != before || params != before {
				t.Fatalf("%s=%v changed the wind", rule.Name, bad)
			}
		}
		accept(t, new(WindParams).Set(param, WindValue{float64(float32(rule.Min))}))
	}
}

func TestEveryParameterHasItsOwnField(t *testing.T) {
	for param := range WindParamCount {
		var p WindParams
		accept(t, p.Set(must(ParseWindParam(strings.ToLower(param.String()))), WindValue{1, 1, 1}))
		for other := range WindParamCount {
			if (p.Get(other) != WindValue{}) != (other == param) {
				t.Errorf("after setting %v, %v is %v", param, other, p.Get(other))
			}
		}
	}
}

// distinct returns parameters that all differ from the defaults and from every preset.
func distinct() WindParams {
	var p WindParams
	for param := WindDirection; param < WindParamCount; param++ {
		p = p.With(update(param, 100+float64(param), 0.5, -0.25))
	}
	return p
}

func differing(a, b WindParams) (names []string) {
	for param := range WindParamCount {
		if a.Get(param) != b.Get(param) {
			names = append(names, param.String())
		}
	}
	return names
}

func TestPresetSetsExactlyElevenValues(t *testing.T) {
	want := []string{
		"WindDirectionNoiseAngle", "ConstantForce", "SwayForce", "SwayPeriod", "RippleForce", "RipplePeriod",
		"RippleTipPhaseDelay", "StrengthCycleRange", "StrengthCyclePeriod", "RandomForce", "RandomForcePeriod",
	}
	for _, preset := range BuiltinPresets() {
		if got := differing(distinct(), distinct().With(preset.Update())); !slices.Equal(got, want) {
			t.Errorf("%s sets %v", preset.Name, got)
		}
	}
}

func TestBuiltinPresetsServeWhenTheListIsEmpty(t *testing.T) {
	for name, constant := range map[string]float64{"Breeze": 2, "Strong": 8, "Storm": 15} {
		near(t, name, must(Presets{}.Find("KawaiiPhysics.WindPreset."+name)).Wind.ConstantForce, constant, 0)
	}
}

func TestPresetTagsMatchExactlyWithNoFallBack(t *testing.T) {
	list := Presets{{Tag: "My.Wind", Name: "first", Wind: distinct()}, {Tag: "My.Wind", Name: "second", Wind: distinct()}, {Tag: "", Name: "untagged", Wind: distinct()}}
	if found := must(list.Find("My.Wind")); found.Name != "first" {
		t.Errorf("found %q", found.Name)
	}
	for _, tag := range []string{"My", "My.Wind.Gentle", "", Storm} {
		_, err := list.Find(tag)
		refusedBy(t, "unknown wind preset", err)
	}
}

func TestPresetAddsNoWind(t *testing.T) {
	b := chain(2, func(d *GroupDef) { d.Winds = nil })
	storm := must(Presets{}.Find(Storm)).Update()
	if reached := must(Component{b.Group}.SetWind(Filter{}, EveryWind, storm)); reached != 0 || b.WindCount() != 0 {
		t.Errorf("it reached %d groups", reached)
	}
	refusedBy(t, "no wind 0", b.SetWind(0, storm))
}

func TestDiagnoseSaysWhyNothingMoves(t *testing.T) {
	for want, edit := range map[string]func(*GroupDef){
		"no chains":    func(d *GroupDef) { d.Roots = nil },
		"no wind":      func(d *GroupDef) { d.Winds = nil },
		"is off":       func(d *GroupDef) { d.Winds[0].Enabled = false },
		"filters":      func(d *GroupDef) { d.Winds[0].Only = []int{0} },
		"no direction": func(d *GroupDef) { d.Winds[0].Direction = rig.Vec3{} },
		"No publisher": func(d *GroupDef) { d.Winds[0].Source = Shared },
		"still":        steady(0),
		"stiffness":    func(d *GroupDef) { d.Settings.Stiffness = 1 },
	} {
		if got := chain(3, steady(5), edit).run(1).Diagnose(); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
	if got := chain(3, steady(5)).run(1).Diagnose(); got != "" {
		t.Errorf("a working wind gets %q", got)
	}
}
