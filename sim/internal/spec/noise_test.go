package spec

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/simtest"
)

func TestReference(t *testing.T) { simtest.Cases(t, "hash", checkHash) }

func checkHash(t *testing.T, c struct {
	Seed, Channel int32
	Index         int32 `json:"grid_index"`
	Expected      uint32
}, tolerance float64,
) {
	simtest.Near(t, "hash", float64(noiseHash(c.Seed, c.Index, c.Channel)), float64(c.Expected), tolerance)
}

func TestNoiseMatchesItsWorkedValues(t *testing.T) {
	for u, want := range map[float64]float64{0: -0.619395, 1: 0.553523, 0.25: -0.436127} {
		simtest.Near(t, "noise", noise(0, u, strengthChannel), want, 1e-6)
	}
}

func TestConeNoiseUsesUnrealsAxes(t *testing.T) {
	p := DefaultWindParams()
	p.DirectionNoiseAngle = 20
	for _, at := range []float64{0, 0.4, 7.7} {
		a, b := noise(0, at, 1), noise(0, at, 2)
		size := math.Hypot(a, b)
		sin, cos := math.Sincos(20 * Degree * min(size, 1))
		p.Direction = rig.Vec3{X: 2}
		simtest.NearPoint(t, "along X", p.DirectionAt(at), simtest.Triple{cos, sin * b / size, sin * a / size}.Ours(), 1e-12)
		p.Direction = rig.Vec3{Y: 1}
		simtest.NearPoint(t, "upward", p.DirectionAt(at), simtest.Triple{sin * a / size, -sin * b / size, cos}.Ours(), 1e-12)
	}
}
