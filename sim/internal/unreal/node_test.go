package unreal

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/simtest"
	"github.com/kazami/kazami/sim/internal/spec"
)

func TestARotatorTurnsAsUnrealsDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		turn := rig.EulerYXZ(rig.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()))
		if i < 2 { // straight up and down, where roll and yaw are one
			turn = rig.AxisAngle(rig.V(0, 1, 0), 0.4).Mul(rig.AxisAngle(rig.V(0, 0, 1), math.Pi*(float64(i)-0.5)))
		}
		angles := toRotator(turn).Scale(spec.Degree)
		sr, cr := math.Sincos(angles.X)
		sp, cp := math.Sincos(angles.Y)
		sy, cy := math.Sincos(angles.Z)
		// Where a rotator takes forward and up: pitch raises the nose, yaw turns it toward +Y, and roll leans up toward +Y.
		simtest.NearPoint(t, "forward", toUnreal(turn.Rotate(rig.V(1, 0, 0))), rig.V(cp*cy, cp*sy, sp), 1e-6)
		simtest.NearPoint(t, "up", toUnreal(turn.Rotate(rig.V(0, 1, 0))), rig.V(-cr*sp*cy-sr*sy, cy*sr-cr*sp*sy, cr*cp), 1e-6)
	}
}
