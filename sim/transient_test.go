package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

var puff = Gust{Strength: 20, Duration: 1.5, Rise: 0.25, Decay: 0.75}

// blowing evaluates once and checks the strength of the gusts.
func (b *bench) blowing(t *testing.T, dt, strength float64) {
	t.Helper()
	b.pass(dt)
	near(t, "gust", b.wind().Gust, strength, 1e-9)
}

func TestGustPeaksAtStrengthAndHoldsForWhatIsLeftOfTheDuration(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, puff, FirstWind))
	b.blowing(t, 0.1, 8)
	b.blowing(t, 0.4, 20)
	near(t, "progress", b.effects()[0].Progress, 1.0/3, 1e-9)
	b.blowing(t, 0.625, 10)
	b.blowing(t, 0.375, 0)
}

func TestGustLeavesTheAuthoredForcesAlone(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, puff, FirstWind))
	if def := b.run(30).Def(); len(def.Winds) != 1 || def.Winds[0].WindParams != DefaultWindParams() || b.tipOffset().X < 1 {
		t.Errorf("the winds are %+v and the tip is at %v", def.Winds, b.tipOffset())
	}
}

func TestGustRiseAndDecayAreCompressedInProportion(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, Gust{Strength: 20, Duration: 0.5, Rise: 0.25, Decay: 0.75}, FirstWind))
	b.blowing(t, 0.2, 16)
}

func TestGustOfNoDurationIsAcceptedButDoesNotBlow(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, Gust{Strength: 20, Duration: -1}, FirstWind))
	nearPoint(t, "tip", b.run(5).tipOffset(), rig.Vec3{}, 0)
}

func TestGustDirectionIsInWorldSpace(t *testing.T) {
	b := chain(2, func(d *GroupDef) { d.Winds[0].Space, d.Winds[0].DirectionNoiseAngle = ComponentSpace, 45 })
	b.place.Rot = rig.AxisAngle(rig.Vec3{Y: 1}, math.Pi/2)
	gust := puff
	gust.Direction = rig.Vec3{Z: 3}
	accept(t, b.StartGust(1, gust, FirstWind))
	if world := b.place.Rot.Rotate(b.run(30).tipOffset()); world.Z < 1 || math.Abs(world.X) > bySolver(1e-9, eddyShare*world.Z) {
		t.Errorf("the tip moved by %v", world)
	}
}

func TestGustWithoutADirectionInheritsDirectionSpaceAndFilters(t *testing.T) {
	b := hung(2, 2, func(d *GroupDef) {
		d.Winds[0].Direction, d.Winds[0].Reach = rig.Vec3{Z: -1}, spec.Reach{Space: ComponentSpace, Ignore: []int{1}}
	})
	b.place.Rot = rig.AxisAngle(rig.Vec3{Y: 1}, 1)
	accept(t, b.StartGust(1, puff, FirstWind))
	if tip := b.run(30).tipOffset(); tip.Z > -1 || math.Abs(tip.X) > bySolver(0, -eddyShare*tip.Z) || b.offset(1).Len() != 0 {
		t.Errorf("the tips moved by %v and %v", b.offset(1), tip)
	}
}

func TestGustSourceIsTheNamedWindOrTheFirstEnabledOrEveryEnabled(t *testing.T) {
	for source, want := range map[int][]int{0: {0}, 2: {2}, FirstWind: {1}, 7: {1}, EveryWind: {1, 2}} {
		b := chain(2, func(d *GroupDef) {
			d.Winds = append(d.Winds, DefaultWind(), DefaultWind())
			d.Winds[0].Enabled = false
		})
		accept(t, b.StartGust(1, puff, source))
		var got []int
		for _, effect := range b.run(1).effects() {
			got = append(got, effect.Wind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("source %d gave gusts from %v, want %v", source, got, want)
		}
	}
}

func TestRealTimeEnvelopeIgnoresTheWindsTimeScale(t *testing.T) {
	for windTime, want := range map[bool]float64{false: 8, true: 16} {
		b, gust := chain(2, func(d *GroupDef) { d.Winds[0].TimeScale = 2 }), puff
		gust.WindTime = windTime
		accept(t, b.StartGust(1, gust, FirstWind))
		b.blowing(t, 0.1, want)
	}
}

func TestGustLastsLongerWhileEvaluationIsSkipped(t *testing.T) {
	b := chain(2)
	accept(t, b.SetInterval(3))
	accept(t, b.StartGust(1, puff, FirstWind))
	near(t, "progress", b.run(90).effects()[0].Progress, 1.0/3, 1e-9)
	b.Suspend(true)
	near(t, "progress", b.run(900).effects()[0].Progress, 1.0/3, 1e-9)
}

func TestStoppedGustFadesFromItsPresentValueInWindTime(t *testing.T) {
	b, gust := chain(2, func(d *GroupDef) { d.Winds[0].TimeScale = 2 }), puff
	gust.WindTime = true
	accept(t, b.StartGust(1, gust, FirstWind))
	b.blowing(t, 0.05, 8)
	accept(t, b.StopTransient(1, 0.4))
	b.blowing(t, 0.1, 4)
	b.blowing(t, 0.1, 0)
}

func TestStopWithNoFadeRemovesAGustAtOnce(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, puff, FirstWind))
	accept(t, b.run(20).StopTransient(1, 0))
	if left := b.run(1).effects(); len(left) != 0 {
		t.Errorf("left: %v", left)
	}
}

func shove(v rig.Vec3) Force {
	f := DefaultForce(BasicForce)
	f.Vector = v
	return f
}

func TestStopOnlyShortensAGeneralForce(t *testing.T) {
	for fade, want := range map[float64]float64{1: 1, 5: 3} {
		b := chain(2)
		accept(t, b.AddForce(1, shove(rig.Vec3{X: 8}), 3))
		accept(t, b.StopTransient(1, fade))
		effect := b.run(1).effects()[0]
		near(t, "remaining", effect.Remaining, want, 0)
		near(t, "strength", b.run(50).effects()[0].Value, 8, 0)
	}
}

func TestNinthTransientDropsTheOldest(t *testing.T) {
	b := chain(2)
	for handle := range Handle(MaxEffects) {
		accept(t, b.run(1).StartGust(handle+1, puff, FirstWind))
	}
	accept(t, b.run(1).AddForce(9, shove(rig.Vec3{}), 1))
	if got := b.run(1).handles(); !slices.Equal(got, []Handle{2, 3, 4, 5, 6, 7, 8, 9}) {
		t.Errorf("the live handles are %v", got)
	}
}

func TestEffectsSurviveAResetButNotReinitialisation(t *testing.T) {
	b := chain(2)
	accept(t, b.StartGust(1, puff, FirstWind))
	accept(t, b.StartMultiplier(2, DefaultMultiplier()))
	accept(t, b.SetWind(0, update(ConstantForce, 3)))
	b.run(5).Reset()
	if got := b.run(1).handles(); !slices.Equal(got, []Handle{1, 2}) {
		t.Errorf("after a reset: %v", got)
	}
	accept(t, b.StartGust(3, puff, FirstWind))
	b.Reinitialize()
	if wind := b.run(1).wind(); len(b.effects()) != 0 || wind.Time != tick || wind.Params.ConstantForce != 3 {
		t.Errorf("after re-initialisation: %v and %+v", b.effects(), wind)
	}
}

func TestStaleHandleIsStillSetAndStoppingItDoesNothing(t *testing.T) {
	var handles Handles
	b, old := chain(2), handles.Next()
	accept(t, b.StartGust(old, puff, FirstWind))
	accept(t, b.run(200).StartGust(handles.Next(), puff, FirstWind))
	accept(t, b.StopTransient(old, 0))
	if got := b.run(1).handles(); !old.IsSet() || Handle(0).IsSet() || !slices.Equal(got, []Handle{2}) {
		t.Errorf("the live handles are %v", got)
	}
}

func TestTransientForceHoldsNoReferenceToTheCallersData(t *testing.T) {
	b, force := chain(2), shove(rig.Vec3{X: 8})
	force.Rate = Curve{{Time: 0, Value: 1}}
	accept(t, b.AddForce(1, force, 10))
	force.Rate[0].Value = 0
	twin := chain(2, steady(8))
	if solverOfChains == Natural { // its wind is air, and no force
		twin = chain(2, func(d *GroupDef) { d.Forces = []Force{shove(rig.Vec3{X: 8})} })
	}
	samePose(t, "a force of 8 and its like", b.run(60), twin.run(60))
}

func TestGustAtTheStartOutlastsTheWarmUp(t *testing.T) {
	b := chain(2, func(d *GroupDef) { d.WarmUp = 600 })
	accept(t, b.StartGust(1, puff, FirstWind))
	accept(t, b.StartWindGust(0, puff))
	b.blowing(t, 0.1, 16)
}

func TestGravityForceIsAnAcceleration(t *testing.T) {
	force := DefaultForce(GravityForce)
	force.Vector = rig.Vec3{X: 7}
	b := chain(4, func(d *GroupDef) { d.Forces = []Force{force} }).run(40)
	nearPoint(t, "tip", b.tipOffset(), chain(4, func(d *GroupDef) { d.Gravity.X = 980 }).run(40).tipOffset(), 1e-9)
}

func TestBasicForceActsOncePerInterval(t *testing.T) {
	force, acted := shove(rig.Vec3{X: 1}), 0.0
	force.Interval = 0.25
	var clock forceClock
	for range 105 {
		clock.advance(&force, 0.01)
		acted += clock.value.X
	}
	near(t, "frames with a push", acted, 4, 0)
}

func TestCurveForceRepeatsAndIsSampledAcrossTheFrame(t *testing.T) {
	for sampling, want := range map[spec.Sampling]float64{spec.SampleSingle: 5, spec.SampleAverage: 2.75, spec.SampleMax: 5, spec.SampleMin: 0.5} {
		force := DefaultForce(CurveForce)
		force.Curves[1], force.Sampling, force.TimeScale = Curve{{Time: 0, Value: 0}, {Time: 1, Value: 10}}, sampling, 2
		clock := forceClock{time: 3}
		clock.advance(&force, 0.25)
		nearPoint(t, sampling.String(), clock.value, rig.Vec3{Y: want}, 1e-9)
	}
}

func TestRandomForceScaleFollowsItsSeed(t *testing.T) {
	run := func(seed int32) rig.Vec3 {
		b, force := chain(2), shove(rig.Vec3{X: 8})
		force.ScaleMin, force.Seed = 0.5, seed
		accept(t, b.AddForce(1, force, 10))
		for range 30 {
			near(t, "strength", b.run(1).effects()[0].Value, 6, 2)
		}
		return b.tipOffset()
	}
	if first, again, other := run(1), run(1), run(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave %v, %v and %v", first, again, other)
	}
}

func TestOneShotForceLastsOneStep(t *testing.T) {
	whole, split, force := chain(2), chain(2), shove(rig.Vec3{X: 60})
	force.OneShot = true
	accept(t, whole.AddForce(1, force, 0))
	accept(t, split.AddForce(1, force, 0))
	whole.pass(2 * tick)
	samePose(t, "two substeps and two evaluations", whole, split.run(2))
	if whole.tipOffset().X < 1 || len(whole.effects()) != 0 {
		t.Errorf("the tip is at %v, with %v left", whole.tipOffset(), whole.effects())
	}
}
