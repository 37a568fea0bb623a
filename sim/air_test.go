package sim

import (
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// bannerLean returns how far a banner leans along +Z on average.
func bannerLean(solver Solver, fans []air.Fan, shelters []air.Shelter, edits ...func(*GroupDef)) float64 {
	model := banner(0)
	w := wear(model, Derivation{Solver: solver}.Groups(model), append(edits, func(d *GroupDef) { d.Winds[0].Direction = rig.Vec3{Z: 1} })...)
	w.groups[0].SetAir(fans, shelters)
	mean, _ := meanOf(w.run(120), func() float64 { return w.end("リボン0_6").Z - 40 })
	return mean
}

func TestBothSolversFeelAFanAsTheyDoAWindOfItsSpeed(t *testing.T) {
	fan := air.Fan{Position: rig.V(0, 120, -200), Direction: rig.Vec3{Z: 1}, Speed: 5 * air.SpeedPerForce, Size: 2000}
	away := fan
	away.Direction.Z, away.Size = -1, 40
	for _, solver := range []Solver{Natural, Kawaii} {
		wind := bannerLean(solver, nil, nil, steady(5))
		if wind < 3 {
			t.Fatalf("%v: the wind leans it by %.1f cm", solver, wind)
		}
		near(t, "the lean before a fan", bannerLean(solver, []air.Fan{fan}, nil), wind, 0.1*wind)
		near(t, "the lean behind a fan", bannerLean(solver, []air.Fan{away}, nil, steady(5)), wind, 0)

		half := func(d *GroupDef) { d.WindAmount = 0.5 }
		near(t, "the lean in half of twice the wind", bannerLean(solver, nil, nil, steady(10), half), wind, 0.1*wind)
		near(t, "the lean with no amount", bannerLean(solver, []air.Fan{fan}, nil, steady(10), func(d *GroupDef) { d.WindAmount = 0 }), bannerLean(solver, nil, nil), 1e-9)
	}
}

func TestOnlyNaturalFeelsShelter(t *testing.T) {
	trunk := []air.Shelter{{From: rig.V(0, 90, 15), To: rig.V(0, 150, 15), Radius: 15}}
	if open, lee := bannerLean(Natural, nil, nil, steady(5)), bannerLean(Natural, nil, trunk, steady(5)); lee > 0.8*open || lee < 0.25*open {
		t.Errorf("it leans by %.1f cm in the lee and by %.1f in the open", lee, open)
	}
	near(t, "Kawaii's lean in the lee", bannerLean(Kawaii, nil, trunk, steady(5)), bannerLean(Kawaii, nil, nil, steady(5)), 0)
}

func TestWindAmountGoesToUnrealUnchanged(t *testing.T) {
	model := banner(0)
	third := func(d *GroupDef) { d.WindAmount = 0.3 }
	exported := func(d *GroupDef) {
		if *d, _ = ForUnreal(*d, model.Skeleton); d.WindAmount != 1 {
			t.Errorf("the node has a WindAmount of %v", d.WindAmount)
		}
	}
	near(t, "the node's lean", bannerLean(Kawaii, nil, nil, steady(10), third, exported), bannerLean(Kawaii, nil, nil, steady(3), exported), 1e-6)
}

func TestOwnValuesHoldUnderASharedWind(t *testing.T) {
	shared := DefaultPublisherDef()
	shared.Wind.ConstantForce, shared.Wind.SwayForce = 15, 2
	publisher := must(NewPublisher(shared))
	w := wearNatural(banner(0), steady(4), func(d *GroupDef) {
		d.Winds[0].Source, d.Winds[0].TimeScale, d.WarmUp = Auto, 0.5, 0
		d.Winds[0].Own[ConstantForce], d.Winds[0].Own[WindTimeScale] = true, true
	})
	w.groups[0].Subscribe(publisher)
	for range 60 {
		publisher.Update(tick)
		w.run(1)
	}
	state, _ := w.groups[0].WindState(0)
	near(t, "its own force", state.Params.ConstantForce, 4, 0)
	near(t, "the shared sway", state.Params.SwayForce, 2, 0)
	near(t, "its own clock", state.Time, 0.5, 1e-6)
}

func TestOpenAirCarriesTheSharedWindAndAGust(t *testing.T) {
	shared := DefaultPublisherDef()
	shared.Wind.ConstantForce = 5
	publisher, open := must(NewPublisher(shared)), NewOpenAir(0)
	open.Group().Subscribe(publisher)
	mean := func(x float64, steps int) (sum float64) {
		for range steps {
			publisher.Update(tick)
			open.Step(tick, rig.Vec3{}, 45)
			for y := range 100 { // along a line that crosses many eddies
				sum += open.At(rig.V(x, 17*float64(y), 0)).X / float64(100*steps)
			}
		}
		return sum
	}
	near(t, "the steady air", mean(0, 10), 180, 3)
	if err := open.Group().StartGust(1, Gust{Strength: 10, Duration: 1}, EveryWind); err != nil {
		t.Fatal(err)
	}
	near(t, "the air downwind before the gust arrives", mean(180, 25), 180, 3)
	near(t, "the air where it has arrived", mean(0, 20), 540, 8)
	mean(0, 30)
	near(t, "the air downwind after it has left the middle", mean(180, 10), 540, 8)
	near(t, "the air where it has left", mean(0, 10), 180, 3)
}
