package life

import (
	"math"

	"github.com/kazami/kazami/rig"
)

const (
	breathSeconds = 4.0 // 15 a minute
	// The turns at the top of a breath.
	spineLift, chestLift, shoulderLift = 0.5 * degree, 1.3 * degree, 1.8 * degree
	// A standing body also drifts from side to side, far more slowly than it breathes.
	driftSeconds, driftAngle = 11.0, 0.5 * degree
)

// breathe lifts the chest and the shoulders. The neck and the arms turn back, so that the face stays level and the hands hang.
func (s *State) breathe(body *Body, pose *rig.Pose, at Moment) {
	if s.breath == 0 {
		return
	}
	phase, pace := draw(at.Seed, -1)
	seconds, strength := float64(at.Step)/stepsPerSecond, smoothstep(s.breath)
	cycle := 2 * math.Pi * (phase + seconds/(breathSeconds*(0.9+0.2*pace)))
	cycle += 0.3 * math.Sin(cycle/3.7)                               // no two breaths are as long
	fill := strength * (1 - math.Cos(cycle-0.3*math.Cos(cycle))) / 2 // in is quicker than out
	drift := strength * driftAngle * math.Sin(2*math.Pi*(pace+seconds/driftSeconds))

	h, chest := body.humanoid, body.humanoid.Chest
	if chest == rig.None {
		chest = h.Spine
	}
	s.turn(pose, h.Spine, rig.EulerYXZ(rig.V(spineLift*fill, 0, drift)))
	s.turn(pose, chest, rig.AxisAngle(axisX, chestLift*fill))
	if chest != rig.None {
		s.turn(pose, h.Neck, rig.EulerYXZ(rig.V(-0.8*(spineLift+chestLift)*fill, 0, -drift/2)))
	}
	for side, limbs := range &h.Sides {
		if lift := rig.AxisAngle(axisZ, body.arms[side].outward*shoulderLift*fill); limbs.Shoulder != rig.None {
			s.turn(pose, limbs.Shoulder, lift)
			s.turn(pose, limbs.Arm, lift.Inverse())
		}
	}
}
