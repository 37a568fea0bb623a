package air_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

const step = 1.0 / 60

var alongX, up = rig.V(1, 0, 0), rig.V(0, 1, 0)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4g, want %.4g ± %.2g", what, got, want, tolerance)
	}
}

func TestJetFollowsTheMeasuredLaw(t *testing.T) {
	fan := air.Fan{Kind: air.Jet, Direction: alongX, Speed: 600, Size: 40}
	at := func(x, r float64) float64 { return fan.At(rig.V(x, r, 0)).X }
	near(t, "the speed at 2.3 m", at(230, 0), 600, 1e-9)
	near(t, "the speed at 4.64 m", at(464, 0), 300, 1e-9)
	near(t, "the speed at the half width", at(464, 0.094*464), 150, 1e-9)
	near(t, "the speed at the rim of the mouth", at(10, 20), 300, 1e-9)
	near(t, "the speed behind it", at(-21, 0), 0, 0)
	near(t, "the speed beyond its range", at(1600, 0), 0, 0)

	momentum := func(x float64) (sum float64) {
		for r := 0.5; r < 1000; r++ {
			sum += at(x, r) * at(x, r) * 2 * math.Pi * r
		}
		return sum
	}
	near(t, "the momentum at 7 m over that at 3 m", momentum(700)/momentum(300), 1, 0.01)
}

func TestVortexPeaksOnTheEdgeOfItsCore(t *testing.T) {
	fan := air.Fan{Kind: air.Vortex, Direction: up, Speed: 400, Size: 100}
	for r, want := range map[float64]float64{0: 0, 25: 320, 50: 400, 100: 320, 500: 0} {
		// Counter-clockwise from above: what is on the right goes away from the viewer, which is +Z in the files.
		if got := fan.At(rig.V(r, 120, 0)); got.Sub(rig.V(0, 0, want)).Len() > 1e-9 {
			t.Errorf("at %v cm the air is %v, want %v along +Z", r, got, want)
		}
	}
}

func TestBurstTravelsOutwardAndEnds(t *testing.T) {
	fan := air.Fan{Kind: air.Burst, Direction: up, Speed: 800, Size: 100}
	watch := func(r, until float64) (arrival, peak float64, pulses int) {
		was := 0.0
		for fan.Age = -1; fan.Age < until; fan.Age += 0.001 {
			speed := fan.At(rig.V(0, 0, -r)).Dot(rig.V(0, 0, -1))
			if was == 0 && speed > 0 {
				if pulses++; pulses == 1 {
					arrival = fan.Age
				}
			}
			was, peak = speed, max(peak, speed)
		}
		return arrival, peak, pulses
	}
	for r, want := range map[float64]float64{30: 800, 100: 200, 200: 50} {
		arrival, peak, pulses := watch(r, 5)
		near(t, "the arrival", arrival, r/1500, 0.002)
		near(t, "the peak", peak, want, 1e-9)
		near(t, "the number of pulses", float64(pulses), 1, 0)
	}
	fan.Every = 2
	_, _, pulses := watch(100, 5)
	near(t, "the number of pulses in 5 s at one every 2 s", float64(pulses), 3, 0)
}

func TestFansHaveNoEdges(t *testing.T) {
	for _, kind := range []air.FanKind{air.Jet, air.Vortex, air.Burst} {
		fan := air.Fan{Kind: kind, Direction: alongX, Speed: 1000, Size: 50, Age: 0.2}
		for _, way := range []rig.Vec3{alongX, up, rig.V(3, 1, 0).Unit()} {
			for d := -2500.0; d < 2500; d += 0.125 {
				if jump := fan.At(way.Scale(d)).Sub(fan.At(way.Scale(d + 0.125))).Len(); !(jump <= 51) {
					t.Fatalf("kind %d jumps by %v cm/s at %v cm along %v", kind, jump, d, way)
				}
			}
		}
	}
}

// observe returns the mean of the air at a point over 20 s, its spread, and how often a second it swings along Z.
func observe(field air.Field, point, wind rig.Vec3) (mean rig.Vec3, spread, frequency float64) {
	const steps = 1200
	var samples [steps]rig.Vec3
	for i := range samples {
		field.Eddies.Advance(step, wind.Len(), 0)
		samples[i] = field.At(point, wind, 0)
		mean = mean.Add(samples[i].Scale(1.0 / steps))
	}
	strongest := 0.0
	for hz := 0.05; hz < 15; hz += 0.05 {
		var re, im float64
		for i, v := range samples {
			sin, cos := math.Sincos(2 * math.Pi * hz * float64(i) * step)
			re, im = re+v.Z*cos, im+v.Z*sin
		}
		if power := math.Hypot(re, im); power > strongest {
			strongest, frequency = power, hz
		}
	}
	for _, v := range samples {
		spread += v.Sub(mean).Dot(v.Sub(mean)) / steps
	}
	return mean, math.Sqrt(spread), frequency
}

func TestLeeIsCalmerAndMoreTurbulent(t *testing.T) {
	head := air.Field{Shelters: []air.Shelter{{Radius: 9}}}
	wind := rig.V(300, 0, 0)
	open, openSpread, _ := observe(air.Field{}, rig.V(15, 0, 0), wind)
	near(t, "the mean in the open", open.X, 300, 3)

	lee, leeSpread, shedding := observe(head, rig.V(15, 0, 0), wind)
	if lee.X < 0.4*300 || lee.X > 0.7*300 {
		t.Errorf("the mean behind the head is %.0f of 300 cm/s", lee.X)
	}
	if leeSpread < 1.5*openSpread {
		t.Errorf("the air varies by %.0f cm/s in the lee and by %.0f in the open", leeSpread, openSpread)
	}
	near(t, "the frequency of shedding", shedding, 0.2*300/18, 0.06)

	for _, point := range []rig.Vec3{rig.V(-15, 0, 0), rig.V(15, 0, 40), rig.V(15, 40, 0)} {
		mean, _, _ := observe(head, point, wind)
		near(t, "the mean outside the lee", mean.X, 300, 4)
	}
	if far, _, _ := observe(head, rig.V(300, 0, 0), wind); far.X < 0.85*300 {
		t.Errorf("3 m behind the head the wind is still only %.0f cm/s", far.X)
	}
}

func TestTrunkSheltersAlongItsLengthAndFromAFan(t *testing.T) {
	field := air.Field{
		Shelters: []air.Shelter{{From: rig.V(0, 90, 0), To: rig.V(0, 130, 0), Radius: 14}},
		Fans:     []air.Fan{{Position: rig.V(0, 110, -100), Direction: rig.V(0, 0, 1), Speed: 400, Size: 300}},
	}
	for _, y := range []float64{90, 110, 130} {
		before, behind := field.At(rig.V(0, y, -20), rig.Vec3{}, 0), field.At(rig.V(0, y, 20), rig.Vec3{}, 0)
		near(t, "the share that is left behind the trunk", behind.Z/before.Z, 0.56, 0.02)
	}
}

func TestStillAirStaysStill(t *testing.T) {
	field := air.Field{Shelters: []air.Shelter{{Radius: 9}}}
	field.Eddies.Advance(1, 300, 1)
	if got := field.At(rig.V(5, 3, 1), rig.Vec3{}, 1); got != (rig.Vec3{}) {
		t.Errorf("still air moves at %v", got)
	}
}

func TestGustCrossesAtTheSpeedOfItsFront(t *testing.T) {
	var front air.Front
	front.Advance(step, rig.Vec3{}, air.Ripple{}, rig.Vec3{}, 45)
	arrivals := map[float64]float64{}
	for i := range 120 {
		gust := rig.Vec3{}
		if i < 12 {
			gust.X = 500
		}
		front.Advance(step, gust, air.Ripple{}, rig.Vec3{}, 45)
		for _, x := range []float64{-100, 0, 90, 270} {
			if _, seen := arrivals[x]; !seen && front.At(rig.V(x, 0, 0), 0).X > 250 {
				arrivals[x] = float64(i) * step
			}
		}
	}
	for x, want := range map[float64]float64{-100: 0, 0: 0.1, 90: 0.3, 270: 0.7} {
		near(t, "the arrival", arrivals[x], want, step/2)
	}
	if !front.Calm() {
		t.Error("the air is not calm long after the gust")
	}
}
