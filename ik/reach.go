package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// reach brings the tip to the goal. Joints that earlier controllers have placed give way only as
// much as that takes.
func (l limb) reach(goal rig.Vec3, method Method, iterations int) {
	pin := 0.0
	for i := 1; i < len(l)-1; i++ {
		l[i].pinned, pin = l[i].pos, max(pin, l[i].pin)
	}
	l.prepare()
	if pin == 0 {
		l.approach(goal, method, iterations)
		return
	}
	// A light pin gives a pose between the free one and the pinned one, so its weight can be faded.
	if pin < 1 {
		for i := range l.links() {
			l[i].saved = l[i].bearing
		}
		l.approach(goal, method, iterations)
		for i := range l.links() {
			l[i].saved, l[i].bearing = l[i].bearing, l[i].saved
		}
	}
	start, below := 0, l.length()
	for i := 1; i < len(l)-1; i++ {
		if l[i].pin > 0 {
			part := l[start : i+1]
			length := part.length()
			below -= length
			part.approach(nearestInBoth(l[i].pinned, part[0].pos, length, goal, below), method, iterations)
			start = i
		}
	}
	l[start:].approach(goal, method, iterations)
	if pin < 1 {
		for i := range l.links() {
			l[i].blendFrom(l[i].saved, pin)
		}
	}
	l.forward()
	l.settle(goal)
}

// nearestInBoth returns the point nearest to p that lies in two balls, or if they are apart, the
// point of the first that is nearest the second.
func nearestInBoth(p, a rig.Vec3, radiusA float64, b rig.Vec3, radiusB float64) rig.Vec3 {
	const slack = 1e-9
	apart := b.Sub(a).Len()
	if apart >= radiusA+radiusB {
		return intoBall(b, a, radiusA)
	}
	if q := intoBall(p, b, radiusB); q.Sub(a).Len() <= radiusA+slack {
		return q
	}
	if q := intoBall(p, a, radiusA); q.Sub(b).Len() <= radiusB+slack || apart < slack {
		return q
	}
	// It is on the circle where the two surfaces meet.
	axis := b.Sub(a).Scale(1 / apart)
	along := (apart*apart + radiusA*radiusA - radiusB*radiusB) / (2 * apart)
	centre := a.Add(axis.Scale(along))
	out := p.Sub(centre)
	out = out.Sub(axis.Scale(out.Dot(axis))).Unit()
	return centre.Add(out.Scale(math.Sqrt(max(0, radiusA*radiusA-along*along))))
}

func intoBall(p, centre rig.Vec3, radius float64) rig.Vec3 {
	if distance := p.Sub(centre).Len(); distance > radius {
		return centre.Lerp(p, radius/distance)
	}
	return p
}

// approach solves a limb with no memory of the last step, yet so that near goals give near poses.
// Run straight at a far goal, CCD and FABRIK fold the limb to whichever side they meet first. So
// the head turns the limb as a whole, and the method follows a goal that is led from the tip to the
// real one in small steps.
func (l limb) approach(goal rig.Vec3, method Method, iterations int) {
	l.forward()
	head, length := &l[0], l.length()
	if length < 1e-9 {
		return
	}
	near := intoBall(goal, head.pos, length).Sub(head.pos)
	normal := l.bendNormal(length)
	l.curl(normal, near.Len(), length)
	span := l.tip().pos.Sub(head.pos)
	turn := arcAbout(span, near, normal)
	if head.limit == nil {
		head.spin(turn)
		l.forward()
		span, turn = l.tip().pos.Sub(head.pos), rig.NoRotation()
	}
	direction, from, to := span.Unit(), span.Len(), near.Len()
	if direction == (rig.Vec3{}) {
		direction = near.Unit()
	}
	turn = turn.Scale(1 / float64(iterations))
	// Left to themselves, both methods crumple a chain from its tip. They get half a bone's share of
	// each step, and the rest is spread over all the joints.
	const spreadDamping = 0.05
	spreadShare := 1 - 0.5/float64(len(l)-1)
	for i := range iterations {
		direction = turn.Rotate(direction)
		arm := direction.Scale(from + (to-from)*float64(i+1)/float64(iterations))
		if head.limit != nil {
			head.nudge(swing(l.tip().pos.Sub(head.pos), arm))
			l.forward()
		}
		l.spread(head.pos.Add(arm).Sub(l.tip().pos).Scale(spreadShare), spreadDamping)
		if method == CCD {
			l.sweepCCD(head.pos.Add(arm))
		} else {
			l.sweepFABRIK(head.pos.Add(arm))
		}
	}
	l.settle(goal)
}

// arcAbout is rig.Arc, choosing the axis when the two point apart, so that a flat limb stays flat.
func arcAbout(from, to, axis rig.Vec3) rig.Quat {
	from, to = from.Unit(), to.Unit()
	if from.Dot(to) < -1+1e-10 {
		if axis = axis.Sub(from.Scale(axis.Dot(from))).Unit(); axis != (rig.Vec3{}) {
			return rig.Quat{X: axis.X, Y: axis.Y, Z: axis.Z}
		}
	}
	return rig.Arc(from, to)
}

// bendNormal returns the axis about which the limb is bent, on the whole. For a straight limb it is
// the one that shows the bend from the front.
func (l limb) bendNormal(length float64) rig.Vec3 {
	var area rig.Vec3
	for i := 1; i < len(l)-1; i++ {
		area = area.Add(l[i].pos.Sub(l[0].pos).Cross(l[i+1].pos.Sub(l[0].pos)))
	}
	if area.Len() > 1e-5*length*length {
		return area.Unit()
	}
	// Chosen in the head's frame, it turns with the limb.
	along := l[0].world.Inverse().Rotate(l.tip().pos.Sub(l[0].pos)).Unit()
	normal := unitAxes[2]
	if math.Abs(along.Z) > 0.9 {
		normal = unitAxes[0]
	}
	return l[0].world.Rotate(normal.Sub(along.Scale(along.Dot(normal))).Unit())
}

// curl starts a nearly straight limb folding toward a goal within it: pushed along its own line,
// no joint would know which way to go.
func (l limb) curl(normal rig.Vec3, distance, length float64) {
	const nearlyStraight = 0.03 // the share of its length that a limb with a bend of 28° has lost
	span := l.tip().pos.Sub(l[0].pos).Len()
	straightness := 1 - (1-span/length)/nearlyStraight
	if straightness <= 0 || distance >= span || len(l) < 3 {
		return
	}
	// Bending by an angle shortens a limb by about an eighth of its square. Half of that will do.
	angle := straightness * min(0.5*math.Sqrt(8*(span-distance)/length), 0.7) / float64(len(l)-2)
	for i := 1; i < len(l)-1; i++ {
		j := &l[i]
		j.nudge(j.foldAxis(normal, l[i+1].pos.Sub(j.pos).Unit()).Scale(angle))
	}
	l.forward()
}

// foldAxis returns the axis about which a joint has most room to fold a bone, preferring normal.
func (j *joint) foldAxis(normal, bone rig.Vec3) rig.Vec3 {
	if j.limit == nil {
		return normal
	}
	var fold rig.Vec3
	for i, axis := range j.axes() {
		up, down := min(j.limit.high[i]-j.angles[i], 1), min(j.angles[i]-j.limit.low[i], 1)
		wish := axis.Dot(normal)
		if i == j.limit.hinge && math.Abs(wish) < 1e-3 {
			wish = 1e-3
		}
		// Twisting folds nothing.
		fold = fold.Add(axis.Scale((wish*min(up, down) + up - down) * axis.Cross(bone).Len()))
	}
	return fold.Unit()
}
