package ik

import "github.com/kazami/kazami/rig"

// lookAt points the last link at the goal; the limb's tip lies one unit along its aim. Each joint,
// from the head down, takes an even share of the turn that is still needed. Ball joints are done in
// one pass; further ones hand to the others what a limited joint could not take.
func (l limb) lookAt(goal rig.Vec3, iterations int) {
	const aligned = 1e-7
	l.prepare()
	links := l.links()
	for range iterations {
		eye := links.tip().pos
		aim := l.tip().pos.Sub(eye)
		if goal.Sub(eye).Unit().Sub(aim).Len() < aligned {
			return
		}
		for i := range links {
			j := &l[i]
			l.carry(i)
			before := j.world
			j.glance(aim, goal.Sub(eye).Unit(), 1/float64(len(links)-i))
			l.carry(i)
			turn := j.world.Mul(before.Inverse())
			eye, aim = j.pos.Add(turn.Rotate(eye.Sub(j.pos))), turn.Rotate(aim)
		}
	}
}

// glance takes a share of the turn from one direction to another.
func (j *joint) glance(from, to rig.Vec3, share float64) {
	if j.limit == nil {
		up := j.world.Rotate(unitAxes[1])
		j.spin(arcAbout(from, to, up).Scale(share))
	} else {
		j.nudge(swing(from, to).Scale(share))
	}
}
