package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// settle closes what gap the sweeps have left, by damped least squares. Sweeps crawl near full
// stretch and against limits; this converges there, and moves the joints as little as it can.
func (l limb) settle(goal rig.Vec3) {
	length := l.length()
	near := intoBall(goal, l[0].pos, length)
	l.converge(near, length)
	// If limits keep the limb from stretching out, what is nearest to the real goal differs.
	if near != goal && near.Sub(l.tip().pos).Len() > 1e-3*length {
		l.converge(intoBall(goal, l[0].pos, 4*length), length)
	}
}

func (l limb) converge(goal rig.Vec3, length float64) {
	const rounds, precision = 48, 1e-6
	// The least at which a limb that cannot reach does not overshoot straight and swing back.
	const damping = 0.5
	for range rounds {
		gap := goal.Sub(l.tip().pos)
		if !(gap.Len() > precision*length) || l.spread(gap, damping) < precision {
			return
		}
	}
}

// spread moves the tip by about gap with the least turning of all joints, and returns how much that
// was. The damping is relative to the gap, so it fades as the tip arrives.
func (l limb) spread(gap rig.Vec3, damping float64) (radians float64) {
	arms := l.findLevers()
	damping = (damping*gap.Len() + 1e-12*arms) * arms
	pull := l.pull(gap, damping)
	if l.restrain(pull) {
		pull = l.pull(gap, damping)
	}
	squares := 0.0
	for i := range l.links() {
		squares += l[i].yield(pull)
	}
	l.forward()
	return math.Sqrt(squares)
}

// findLevers notes how the tip moves as each joint turns about each axis, and sums the arms.
func (l limb) findLevers() (arms float64) {
	for i := range l.links() {
		j := &l[i]
		arm := l.tip().pos.Sub(j.pos)
		arms += arm.Len()
		for k, axis := range j.axes() {
			j.levers[k], j.freedom[k] = axis.Cross(arm), 1
		}
	}
	return arms
}

// pull returns the force on the tip under which the joints, each yielding to its torque, close the gap.
func (l limb) pull(gap rig.Vec3, damping float64) rig.Vec3 {
	x, y, z := rig.V(damping, 0, 0), rig.V(0, damping, 0), rig.V(0, 0, damping)
	for i := range l.links() {
		for k, lever := range &l[i].levers {
			free := lever.Scale(l[i].freedom[k])
			x, y, z = x.Add(free.Scale(lever.X)), y.Add(free.Scale(lever.Y)), z.Add(free.Scale(lever.Z))
		}
	}
	yz := y.Cross(z)
	pull := rig.V(gap.Dot(yz), gap.Dot(z.Cross(x)), gap.Dot(x.Cross(y))).Scale(1 / x.Dot(yz))
	if !pull.Finite() {
		return rig.Vec3{}
	}
	return pull
}

// restrain stiffens each axis by the share of its turn that a limit would stop, so that the others
// take over, and reports whether there was any.
func (l limb) restrain(pull rig.Vec3) (restrained bool) {
	for i := range l.links() {
		j := &l[i]
		if j.limit == nil {
			continue
		}
		for k, lever := range &j.levers {
			turn := lever.Dot(pull)
			if allowed := min(max(turn, j.limit.low[k]-j.angles[k]), j.limit.high[k]-j.angles[k]); allowed != turn {
				j.freedom[k], restrained = min(max(allowed/turn, 0), 1), true
			}
		}
	}
	return restrained
}

// yield turns the joint under a pull, and returns the square of the angle.
func (j *joint) yield(pull rig.Vec3) float64 {
	turn := rig.V(j.levers[0].Dot(pull)*j.freedom[0], j.levers[1].Dot(pull)*j.freedom[1], j.levers[2].Dot(pull)*j.freedom[2])
	if j.limit == nil {
		j.nudge(turn)
	} else {
		j.setAngles(angles{j.angles[0] + turn.X, j.angles[1] + turn.Y, j.angles[2] + turn.Z})
	}
	return turn.Dot(turn)
}
