package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// banner returns a dancer with a hanging sheet, or a few in a row along X, that face along Z.
func banner(places ...float64) *rig.Model {
	c := &costume{dancer(), map[string][][3]uint32{}}
	for i, x := range places {
		points := hanging(rig.V(x, 150, 40), 7)
		bones := c.strand(fmt.Sprint("リボン", i, "_"), chestBone, 80, points...)
		c.sheet("cloth", 2, len(bones), func(column, row int) skinned {
			return along(bones, row, points[row].Add(rig.Vec3{X: 10*float64(column) - 5}))
		})
	}
	return &c.finish().Model
}

// meanOf returns the mean of a value over two seconds, and its deviation.
func meanOf(w *wearer, value func() float64) (mean, deviation float64) {
	const steps = 120
	for range steps {
		w.run(1)
		now := value()
		mean, deviation = mean+now/steps, deviation+now*now/steps
	}
	return mean, math.Sqrt(max(deviation-mean*mean, 0))
}

func TestClothAnswersToTheWindByTheWayItFaces(t *testing.T) {
	lean := func(way rig.Vec3) float64 {
		w := wearNatural(banner(0), steady(5), func(d *GroupDef) { d.Winds[0].Direction = way })
		mean, _ := meanOf(w, func() float64 { return w.end("リボン0_6").Sub(rig.V(0, 102, 40)).Dot(way) })
		return mean
	}
	if faceOn, edgeOn := lean(rig.Vec3{Z: 1}), lean(rig.Vec3{X: 1}); edgeOn < 1 || faceOn < 2*edgeOn {
		t.Errorf("it leans %.1f cm face on and %.1f cm edge on", faceOn, edgeOn)
	}
}

func TestGustReachesTheLeeSideLater(t *testing.T) {
	for _, way := range []float64{1, -1} {
		w := wearNatural(banner(-35, 35)).run(1)
		must(w.groups.StartGust(Filter{}, 1, Gust{Strength: 20, Duration: 2, Direction: rig.Vec3{X: way}}))
		var arrivals [2]int
		for step := 1; step < 60; step++ {
			w.run(1)
			for i, x := range []float64{-35, 35} {
				if arrivals[i] == 0 && math.Abs(w.end(fmt.Sprint("リボン", i, "_6")).X-x) > 0.5 {
					arrivals[i] = step
				}
			}
		}
		near(t, "steps between the two", float64(arrivals[1]-arrivals[0]), way*70/air.FrontSpeed/tick, 2)
	}
}

func TestRunnerFeelsAHeadWindUnlessTheWindKeepsUp(t *testing.T) {
	const speed = 240
	trail := func(wind float64) float64 {
		w := wearNatural(banner(0), steady(wind), func(d *GroupDef) {
			d.Winds[0].Direction, d.Settings.Damping, d.Settings.WorldDampingLocation = rig.Vec3{Z: -1}, 0, 0
		})
		for range 300 {
			w.run(1).place.Pos.Z -= speed * tick / rig.CentimetresPerUnit
		}
		mean, _ := meanOf(w, func() float64 {
			w.place.Pos.Z -= speed * tick / rig.CentimetresPerUnit
			return w.end("リボン0_6").Z - 40
		})
		return mean
	}
	if still, following := trail(0), trail(speed/air.SpeedPerForce); still < 10 || math.Abs(following) > still/5 {
		t.Errorf("the cloth trails by %.1f cm in still air and %.1f cm in a following wind", still, following)
	}
}

func TestSkirtPressesOnTheWindwardSideAndBillowsInTheLee(t *testing.T) {
	c := flaredSkirt()
	w := wearNatural(&c.Model, steady(10))
	reach := func(column int) float64 {
		mean, _ := meanOf(w, func() float64 { return math.Abs(w.end(fmt.Sprint("スカート", column, "_5")).X) })
		return mean - 29
	}
	if windward, lee := reach(9), reach(3); windward > -4 || lee < 2 {
		t.Errorf("the hem moves out by %.1f cm to windward and by %.1f cm in the lee", windward, lee)
	}
}

func TestHemFluttersInABreezeAndEvenInASteadyWind(t *testing.T) {
	breeze := func(d *GroupDef) { d.Winds[0].WindParams = d.Winds[0].With(must(Presets{}.Find(Breeze)).Update()) }
	for name, wind := range map[string]func(*GroupDef){"breeze": breeze, "steady": steady(8)} {
		w := wearNatural(&flaredSkirt().Model, wind).run(120)
		if _, flutter := meanOf(w, func() float64 { return w.end("スカート0_5").Z }); flutter < 0.3 {
			t.Errorf("%s: the hem moves by %.2f cm", name, flutter)
		}
	}
}

// Damping at a rate k holds a link back by k·v, so a limp chain trails at the angle whose tangent is k·v/g.
func TestDampedClothTrailsASlowWalkerButNotARunnerAsIfInWater(t *testing.T) {
	const length, rate = 48, 6
	trail := func(speed float64) float64 {
		w := wearNatural(banner(0), steady(speed/air.SpeedPerForce), unsupported, func(d *GroupDef) {
			d.Winds[0].Direction, d.Bending = rig.Vec3{Z: -1}, 0
			d.Settings.Damping, d.Settings.WorldDampingLocation = rate*tick, 0
		})
		travel := func() { w.place.Pos.Z -= speed * tick / rig.CentimetresPerUnit }
		for range 300 {
			travel()
			w.run(1)
		}
		mean, _ := meanOf(w, func() float64 {
			travel()
			return w.end("リボン0_6").Z - 40
		})
		return mean
	}
	leanOf := func(acceleration float64) float64 {
		return length * math.Sin(math.Atan(acceleration/784))
	}
	near(t, "cm behind a slow walker", trail(10), leanOf(rate*10), 0.5)
	if behind := trail(200); behind < leanOf(rate*10) || behind > leanOf(rate*200)/2 {
		t.Errorf("it trails a runner by %.1f cm, and would by %.1f cm in water", behind, leanOf(rate*200))
	}
}
