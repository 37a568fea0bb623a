package ik

import "github.com/kazami/kazami/rig"

// sweepCCD turns each joint, from the tip up, so that the tip points at the goal.
func (l limb) sweepCCD(goal rig.Vec3) {
	tip := l.tip().pos
	for i := len(l) - 2; i >= 0; i-- {
		j := &l[i]
		arm := tip.Sub(j.pos)
		j.nudge(swing(arm, goal.Sub(j.pos)))
		tip = j.pos.Add(j.parent.Mul(j.rot).Rotate(j.world.Inverse().Rotate(arm)))
	}
	l.forward()
}

// sweepFABRIK drags the joints after a tip that is put on the goal, and then, from the head down,
// turns each bone toward where its end was dragged. Turning rather than placing keeps lengths and
// limits exact.
func (l limb) sweepFABRIK(goal rig.Vec3) {
	l.tip().target = goal
	for i := len(l) - 2; i > 0; i-- {
		below := &l[i+1]
		l[i].target = below.target.Add(l[i].pos.Sub(below.target).Unit().Scale(below.offset.Len()))
	}
	for i := range l.links() {
		j := &l[i]
		l.carry(i)
		j.nudge(swing(l[i+1].pos.Sub(j.pos), l[i+1].target.Sub(j.pos)))
		l.carry(i)
	}
}
