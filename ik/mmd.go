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
type stride struct{ angle, cos, halfSin, halfCos float64 }

// solveLikeMMD is cyclic coordinate descent with a bounded step. It works in each link's own frame:
// a link's turn moves nothing above it, so the goal is carried down once in each iteration, and the
// tip is carried up.
func (l limb) solveLikeMMD(goal rig.Vec3, iterations int, stepAngle float64) {
	if gap := goal.Sub(l.tip().pos); gap.Dot(gap) < arrivedSquared {
		return
	}
	step := stride{angle: min(math.Abs(stepAngle), math.Pi)}
	step.halfSin, step.halfCos = math.Sincos(step.angle / 2)
	step.cos = 1 - 2*step.halfSin*step.halfSin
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
	lengths := math.Sqrt(tip.Dot(tip) * j.target.Dot(j.target))
	if !(lengths > 1e-12) {
		return false
	}
	scale := 1 / lengths
	axis, cos := tip.Cross(j.target).Scale(scale), tip.Dot(j.target)*scale
	sinSquared := axis.Dot(axis)
	if first && sinSquared < leastFirstTurn {
		return j.unlock(tip, step)
	}
	if !first && sinSquared < leastTurn {
		return false
	}
	// The turn is the whole angle, or the stride; half angles need no trigonometry.
	halfSin, halfCos := step.halfSin, step.halfCos
	if cos > step.cos {
		halfCos = math.Sqrt((1 + cos) / 2)
		axis = axis.Scale(0.5 / halfCos)
	} else {
		axis = axis.Scale(halfSin / math.Sqrt(sinSquared))
	}
	turn := rig.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: halfCos}
	switch {
	case j.knee:
		return j.descendKnee(turn, step, first)
	case j.limit == nil:
		j.rot = j.rot.Mul(turn)
	case j.limit.hinge != rig.None:
		return j.descendHinge(turn, step, first)
	default:
		j.setAngles(j.limit.decompose(j.rot.Mul(turn).Unit()))
	}
	return true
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

// kneeBend is how far a rotation folds a knee.
func kneeBend(q rig.Quat) float64 {
	return -math.Atan2(2*(q.Y*q.Z+q.W*q.X), 1-2*(q.X*q.X+q.Y*q.Y))
}

// descendKnee keeps only the folding of a turn. The first always folds, to leave a straight leg.
func (j *joint) descendKnee(turn rig.Quat, step *stride, first bool) (moved bool) {
	bend := kneeBend(j.rot)
	var change float64
	if first && bend < step.angle {
		change = turn.Angle()
	} else {
		if bend < -math.Pi/2 {
			bend += 2 * math.Pi
		}
		change = min(max(bend+kneeBend(turn), leastKneeBend), math.Pi) - bend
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
