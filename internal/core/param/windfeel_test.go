package param_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// blown returns the least and the greatest speed of the air over two minutes, in m/s.
func blown(p sim.WindParams) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for time := 0.0; time < 120; time += 0.013 {
		speed := 0.36 * p.Sample(time, 0.5).Total()
		least, most = min(least, speed), max(most, speed)
	}
	return least, most
}

func startingWinds() []sim.WindParams {
	onlySway, stale := sim.DefaultWindParams(), sim.DefaultWindParams()
	onlySway.SwayForce, stale.StrengthCycleMin, stale.DirectionNoiseAngle = 4, 0.5, 20
	winds := []sim.WindParams{sim.DefaultWindParams(), onlySway, stale}
	for _, preset := range sim.BuiltinPresets() {
		winds = append(winds, preset.Wind)
	}
	return winds
}

func TestFeelReadsBackAsItWasSet(t *testing.T) {
	for _, wind := range startingWinds() {
		if got := param.FeelOf(wind).Apply(wind); got != wind {
			t.Errorf("its own feel changes %+v to %+v", wind, got)
		}
		for _, want := range []param.WindFeel{{Strength: 17}, {Strength: 0.4, Gustiness: 100, Flutter: 10}, {Strength: 6, Gustiness: 30, Flutter: 100}} {
			set := want.Apply(wind)
			got := param.FeelOf(set)
			if math.Abs(got.Strength-want.Strength) > 0.001 || math.Abs(got.Gustiness-want.Gustiness) > 0.1 || math.Abs(got.Flutter-want.Flutter) > 0.1 {
				t.Errorf("%+v reads back as %+v", want, got)
			}
			if err := set.Validate(); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestNothingHiddenBlows(t *testing.T) {
	for _, wind := range startingWinds() {
		for _, strength := range []float64{0, 12} {
			steady := param.WindFeel{Strength: strength}.Apply(wind)
			if least, most := blown(steady); math.Abs(least-strength) > 0.001 || math.Abs(most-strength) > 0.001 {
				t.Errorf("a steady wind of %v m/s blows at %v to %v", strength, least, most)
			}
			if strength > 0 && steady.DirectionNoiseAngle != 0 {
				t.Errorf("a steady wind wanders by %v°", steady.DirectionNoiseAngle)
			}
		}
	}
}

func TestStrengthScalesTheWholeWindAndQuickensItsFlutter(t *testing.T) {
	storm, _ := sim.Presets{}.Find(sim.Storm)
	feel := param.FeelOf(storm.Wind)
	if math.Abs(feel.Strength-5.4) > 1e-9 {
		t.Errorf("Storm has a strength of %v m/s", feel.Strength)
	}
	feel.Strength *= 2
	gale := feel.Apply(storm.Wind)
	if gale.RipplePeriod >= storm.Wind.RipplePeriod {
		t.Errorf("twice the strength has a ripple every %v s", gale.RipplePeriod)
	}
	gale.RipplePeriod = storm.Wind.RipplePeriod
	_, before := blown(storm.Wind)
	if _, after := blown(gale); math.Abs(after/before-2) > 1e-6 {
		t.Errorf("twice the strength peaks at %v for %v m/s", after, before)
	}
}

func TestBeaufort(t *testing.T) {
	for speed, want := range map[float64]int{0: 0, 0.2: 0, 0.3: 1, 1.5: 1, 1.6: 2, 5.4: 3, 5.5: 4, 10.7: 5, 13.8: 6, 17.1: 7, 17.2: 8, 40: 12} {
		if got := param.Beaufort(speed); got != want {
			t.Errorf("%v m/s is Beaufort %d, want %d", speed, got, want)
		}
	}
}
