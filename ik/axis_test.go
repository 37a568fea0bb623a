package ik_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
)

func TestAFixedAxisKeepsTheAngleOfAKeyAndNotItsAxis(t *testing.T) {
	arm := bones{}.add("twist", "", 0, 0, 0).add("wrist", "twist", 4, -3, 0).add("heir", "", 0, 0, 0)
	arm[0].FixedAxis, arm[2].Inherit = rig.V(0.8, -0.6, 0), rig.Inherit{Source: 0, Ratio: 0.5, Rotation: true}
	for _, angle := range []float64{2, -2, 5} {
		p := newPuppet(t, arm.model())
		p.animated.Local[0].Rot = rig.AxisAngle(rig.V(1, -1, 0).Unit(), angle)
		p.Solve(p.animated, p.solved, p.inputs)
		for bone, share := range []float64{1, 1, 0.5} {
			want := rig.AxisAngle(arm[0].FixedAxis, share*math.Remainder(angle, 2*math.Pi))
			if miss := p.solved.World[bone].Rot.Mul(want.Inverse()).Angle(); miss > 1e-9 {
				t.Errorf("at %v, bone %d is off by %v radians", angle, bone, miss)
			}
		}
	}
}
