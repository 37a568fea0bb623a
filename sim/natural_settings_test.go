package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// swingOf returns the farthest that a twin tail's tip gets from its place on the head, over some of the dance.
func swingOf(w *wearer, steps int, pose func(w *wearer, step int)) (swing float64) {
	place := func() rig.Vec3 { return w.bone("頭").Inverse().Apply(w.end("ツインテ17")) }
	var rest rig.Vec3
	for step := range steps {
		pose(w, step)
		if w.run(1); step == 0 {
			rest = place()
		}
		swing = max(swing, place().Sub(rest).Len())
	}
	return swing
}

func sidestep(w *wearer, step int) {
	share := unitShare(float64(step) / 25)
	w.local("センター").Pos = units(rig.Vec3{X: 40 * share * share * (3 - 2*share)})
}

func pirouette(w *wearer, step int) {
	share := unitShare(float64(step) / 70)
	w.local("センター").Rot = rig.AxisAngle(rig.Vec3{Y: 1}, 2*math.Pi*share*share*(3-2*share))
}

func TestSettingsCurvesAndMultipliersActTheSameWayOnBothSolvers(t *testing.T) {
	model := &twinTails().Model
	for _, c := range []struct {
		setting   spec.Setting
		low, high float64
		measure   func(w *wearer) float64 // which the high value lessens
	}{
		{Damping, 0.02, 0.3, func(w *wearer) float64 { // how much it still moves after a sidestep
			swingOf(w, 60, sidestep)
			last := w.end("ツインテ17")
			speed, _ := meanOf(w, func() float64 {
				was := last
				last = w.end("ツインテ17")
				return last.Sub(was).Len()
			})
			return speed
		}},
		{spec.Stiffness, 0.01, 0.6, func(w *wearer) float64 { return swingOf(w, 90, sidestep) }},
		{spec.WorldDampingLocation, 0.1, 1, func(w *wearer) float64 { return swingOf(w, 90, sidestep) }},
		{spec.WorldDampingRotation, 0.1, 1, func(w *wearer) float64 { return swingOf(w, 90, pirouette) }},
		{spec.LimitAngle, 100, 15, func(w *wearer) float64 { return swingOf(w, 90, pirouette) }},
		{spec.Radius, 1, 12, func(w *wearer) float64 { // how near a wind presses it to the chest
			must(w.groups.SetWind(Filter{}, 0, update(WindDirection, -1, 0, -0.7)))
			must(w.groups.SetWind(Filter{}, 0, update(ConstantForce, 6)))
			mean, _ := meanOf(w.run(60), func() float64 { at := w.bone("ツインテ13").Pos; return 100 / math.Hypot(at.X, at.Z) })
			return mean
		}},
	} {
		for _, solver := range []Solver{Kawaii, Natural} {
			defs := Derivation{Solver: solver}.Groups(model)
			with := func(value float64, curve Curve) *wearer {
				return wear(model, defs, func(d *GroupDef) { *d.Settings.Field(c.setting), d.Curves[c.setting] = value, curve })
			}
			multiplied, scale := with(c.low, nil), UnitScale()
			*scale.Field(c.setting) = c.high / c.low
			must(multiplied.groups.StartMultiplier(Filter{}, 1, Multiplier{Scale: scale, Duration: -1}))
			low := c.measure(with(c.low, nil))
			for by, w := range map[string]*wearer{"value": with(c.high, nil), "curve": with(c.low, Curve{{Time: 0, Value: c.high / c.low}}), "multiplier": multiplied} {
				if high := c.measure(w); high > 0.85*low {
					t.Errorf("%s, %s by %s: %.2f at %v and %.2f at %v", solver, c.setting, by, low, c.low, high, c.high)
				}
			}
		}
	}
}

func TestBendingRunsFromLimpToRigid(t *testing.T) {
	last := math.Inf(1)
	for _, bending := range []float64{0.2, 0.7, 0.85, 1} {
		w := wearNatural(&twinTails().Model, func(d *GroupDef) { d.Bending, d.SimpleForce.X = bending, 6 }).run(1)
		lean := w.end("ツインテ17").X - 20
		if lean >= last || bending == 1 && math.Abs(lean) > 1e-9 {
			t.Errorf("at %v it leans %.2f cm, after %.2f", bending, lean, last)
		}
		last = lean
	}
}

func TestLimitAngleAndPlaneHoldExactlyInNatural(t *testing.T) {
	natural := func(d *GroupDef) { d.Solver = Natural }
	limited := chain(2, natural, steady(500), func(d *GroupDef) { d.Settings.LimitAngle = 25 }).run(30)
	near(t, "angle", angleBetween(limited.solved.World[1].Pos, rig.Vec3{Y: -1}), 25, 1e-6)
	near(t, "out of the plane", chain(4, natural, stormy, func(d *GroupDef) { d.Planar = spec.AxisZ }).run(30).tipOffset().Z, 0, 1e-6)
}

func TestKeyedBoneGoesWithItsParentInNatural(t *testing.T) {
	b := chain(4, stormy, func(d *GroupDef) { d.Solver = Natural }).run(30)
	b.Pin([]bool{true, false, true})
	if world := b.run(1).solved.World; world[0].Rot.Angle() > 1e-7 || world[2].Rot != world[1].Rot || world[1].Rot.Angle() < 0.01 {
		t.Errorf("the bones are at %v", world)
	}
}

func TestGrabDrawsAChainToTheHandAndLetsGo(t *testing.T) {
	c := twinTails()
	for _, solver := range []Solver{Kawaii, Natural} {
		w := wear(&c.Model, Derivation{Solver: solver}.Groups(&c.Model))
		w.place.Pos = units(rig.Vec3{X: 100})
		rest, hand := w.run(1).end("ツインテ17"), rig.V(65, 80, 40)
		accept(t, w.groups[0].Grab(c.find("ツインテ16"), hand.Add(rig.Vec3{X: 100})))
		nearPoint(t, solver.String()+" held", w.run(90).end("ツインテ17"), hand, 6)
		w.groups[0].Release()
		nearPoint(t, solver.String()+" released", w.run(400).end("ツインテ17"), rest, 3)
		refusedBy(t, "頭", w.groups[0].Grab(headBone, hand))
	}
}

func TestNaturalCarriesOnExactlyFromACloneAndAllocatesNothing(t *testing.T) {
	w := wearNatural(&scarfOverSkirt().Model, stormy)
	for step := range 100 {
		w.dance(step)
		w.run(1)
	}
	twin := w.fork()
	step := 100
	allocations := testing.AllocsPerRun(100, func() {
		step++
		w.dance(step)
		twin.dance(step)
		if w.run(1); !slices.Equal(w.pose.World, twin.run(1).pose.World) {
			t.Fatalf("the clone differs at step %d", step)
		}
	})
	near(t, "allocations", allocations, 0, 0)
}

func BenchmarkNatural(b *testing.B) {
	for name, c := range map[string]*costume{"dress": slitDress(), "scarf and skirt": scarfOverSkirt(), "twin tails": twinTails()} {
		b.Run(name, func(b *testing.B) {
			w, step := wearNatural(&c.Model, stormy).run(1), 0
			for b.Loop() {
				step++
				w.dance(step % routineSteps)
				w.run(1)
			}
		})
	}
}

// BenchmarkNaturalLinks shows that the cost is linear in the links.
func BenchmarkNaturalLinks(b *testing.B) {
	for name, count := range map[string]int{"100": 10, "1000": 100, "10000": 1000} {
		b.Run(name, func(b *testing.B) {
			bench := hung(count, 11, heavy, stormy, func(d *GroupDef) { d.Solver = Natural }).run(1)
			for b.Loop() {
				bench.pass(tick)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*10*count), "ns/link")
		})
	}
}
