package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// The thresholds of MMDAgent-EX's solver. It stops short of converging, so poses depend on them.
const (
	arrivedSquared = 1e-4
	// The squared sine of the least angle that is worth a turn.
	leastFirstTurn, leastTurn = 1.4e-14, 1e-6
	leastKneeTurn             = 1e-5
)

// stride is the most that a link turns in one iteration.
type stride struct{ angle, cos, halfCot float64 }

func newStride(angle float64) stride {
	angle = min(max(math.Abs(angle), 1e-12), math.Pi)
	sin, cos := math.Sincos(angle / 2)
	return stride{angle, 1 - 2*sin*sin, cos / sin}
}

// solveLikeMMD is cyclic coordinate descent with a bounded step. It works in each link's own frame:
// a link's turn moves nothing above it, so the goal is carried down once in each iteration, and the
// tip is carried up.
func (l limb) solveLikeMMD(goal rig.Vec3, iterations int, stepAngle float64) {
	if gap := goal.Sub(l.tip().pos); gap.Dot(gap) < arrivedSquared {
		return
	}
	step := newStride(stepAngle)
	links := l.links()
	for i := range links {
		if j := &l[i]; j.limit != nil && !j.knee {
			j.setAngles(j.limit.decompose(j.rot))
		}
	}
	goal = l[0].parent.Inverse().Rotate(goal.Sub(l[0].pos))
	for iteration := range iterations {
		l.carryGoalDown(goal)
		tip, moved := l.tip().offset, false
		for i := len(links) - 1; i >= 0; i-- {
			j := &l[i]
			if gap := j.target.Sub(tip); gap.Dot(gap) < arrivedSquared {
				return
			}
			moved = j.descend(tip, &step, iteration == 0) || moved
			if i > 0 {
				if tip = j.rot.Rotate(tip); j.framed {
					tip = j.frame.Rotate(tip)
				}
				tip = tip.Add(j.offset)
			}
		}
		if !moved && iteration > 0 {
			return
		}
	}
}

// carryGoalDown sets each link's target to the goal in its frame, from the goal in the head's parent's.
func (l limb) carryGoalDown(goal rig.Vec3) {
	for i := range l.links() {
		j := &l[i]
		if i > 0 {
			if goal = goal.Sub(j.offset); j.framed {
				goal = j.frame.Inverse().Rotate(goal)
			}
		}
		goal = j.rot.Inverse().Rotate(goal)
		j.target = goal
	}
}

// descend turns one link so that the tip, in the link's frame, nears its target.
func (j *joint) descend(tip rig.Vec3, step *stride, first bool) (moved bool) {
	// Sines and cosines stay multiplied by the two lengths: this is the hottest code of a step, and
	// its time goes into waiting for roots and quotients.
	lengthsSquared := tip.Dot(tip) * j.target.Dot(j.target)
	if !(lengthsSquared > 1e-20) {
		return false
	}
	axis, cos := tip.Cross(j.target), tip.Dot(j.target)
	sinSquared := axis.Dot(axis)
	if first && sinSquared < leastFirstTurn*lengthsSquared {
		return j.unlock(tip, step)
	}
	if !first && sinSquared < leastTurn*lengthsSquared {
		return false
	}
	lengths := math.Sqrt(lengthsSquared)
	turn := rig.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: lengths + cos} // of any length
	if cos <= step.cos*lengths {
		turn.W = math.Sqrt(sinSquared) * step.halfCot
	}
	switch {
	case j.knee:
		return j.descendKnee(turn, step, first)
	case j.limit == nil:
		j.rot = normalised(j.rot.Mul(turn))
	case j.limit.hinge != rig.None:
		return j.descendHinge(turn, step, first)
	default:
		j.setAngles(j.limit.decompose(normalised(j.rot.Mul(turn))))
	}
	return true
}

// normalised is rig.Quat.Unit for a rotation that may be very short, but is not zero.
func normalised(q rig.Quat) rig.Quat {
	scale := 1 / math.Sqrt(q.Dot(q))
	return rig.Quat{X: q.X * scale, Y: q.Y * scale, Z: q.Z * scale, W: q.W * scale}
}

// unlock starts a hinge bending when the limb is dead straight and its goal lies within it, which
// descent alone would never leave.
func (j *joint) unlock(tip rig.Vec3, step *stride) bool {
	if j.limit == nil || j.limit.hinge == rig.None || j.target.Dot(tip) >= tip.Dot(tip) {
		return false
	}
	axis := j.limit.hinge
	a := j.limit.decompose(j.rot)
	a[axis] += math.Copysign(min(step.angle, math.Sqrt(j.target.Sub(tip).Len()/tip.Len())), j.limit.middle(axis))
	j.setAngles(a)
	return true
}

// kneeBend returns how far a rotation of any length folds a knee, as a multiple of a sine and a cosine.
func kneeBend(q rig.Quat) (sin, cos float64) {
	return -2 * (q.Y*q.Z + q.W*q.X), q.W*q.W + q.Z*q.Z - q.X*q.X - q.Y*q.Y
}

// descendKnee keeps only the folding of a turn. The first always folds, to leave a straight leg.
func (j *joint) descendKnee(turn rig.Quat, step *stride, first bool) (moved bool) {
	bendSin, bendCos := kneeBend(j.rot)
	sin, cos := kneeBend(turn)
	// A small turn that plainly stays within the knee's range needs no angles.
	size := math.Abs(sin) + cos
	if !first && cos > 0 && math.Abs(sin) > leastKneeTurn*size && bendSin > 0 && bendSin*cos+bendCos*sin > leastKneeBend*size {
		j.rot = normalised(rig.Quat{X: -sin, W: math.Sqrt(sin*sin+cos*cos) + cos}.Mul(j.rot))
		return true
	}
	bend := math.Atan2(bendSin, bendCos)
	var change float64
	if first && bend < step.angle {
		change = turn.Angle()
	} else {
		if bend < -math.Pi/2 {
			bend += 2 * math.Pi
		}
		change = min(max(bend+math.Atan2(sin, cos), leastKneeBend), math.Pi) - bend
		if math.Abs(change) < leastKneeTurn {
			return false
		}
	}
	j.rot = rig.AxisAngle(unitAxes[0], -change).Mul(j.rot)
	return true
}

// descendHinge keeps only the part of a turn that is about the free axis. A hinge that opens one
// way starts as a knee does.
func (j *joint) descendHinge(turn rig.Quat, step *stride, first bool) (moved bool) {
	hinge, a := j.limit.hinge, j.angles
	before := a[hinge]
	if first && j.limit.oneWay(hinge) && math.Abs(before) < step.angle {
		a[hinge] += math.Copysign(turn.Angle(), j.limit.middle(hinge))
	} else {
		a[hinge] += 2 * math.Atan2(components(rig.V(turn.X, turn.Y, turn.Z))[hinge], turn.W)
	}
	j.setAngles(a)
	return j.angles[hinge] != before
}
