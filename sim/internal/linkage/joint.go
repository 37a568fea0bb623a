package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// eliminate adds the joints, and folds each link's block into its parent's, from the tips to the roots.
func (s *Solver) eliminate(state *State, h float64) {
	springs, stops := h*h*s.Bending, h*h*max(s.Bending, limpStops)
	var frame axes
	var k symmetric
	for i := len(s.Links) - 1; i >= 0; i-- {
		l, w, in := &s.Links[i], &s.work[i], &s.Inputs[i]
		parent, parentSpin := s.anchors[l.Anchor].Rot, s.anchors[l.Anchor].spin
		if l.Parent != rig.None {
			parent, parentSpin = s.work[l.Parent].rot, state.Bodies[l.Parent].spin
		}
		if in.Turned {
			parent = parent.Mul(in.Local)
		}
		bend := turnBetween(parent, w.rot)
		var torque rig.Vec3
		if s.Tunings[i].Rigid {
			stiffness := rigidFactor * (l.Inertia + l.momentSize)
			k, torque = symmetric{xx: stiffness, yy: stiffness, zz: stiffness}, bend.Scale(-stiffness)
		} else {
			// The axes halfway between the two links are those along which the parts of the bend grow.
			sign := math.Copysign(1, parent.Dot(w.rot))
			halfway := rig.Quat{X: parent.X + sign*w.rot.X, Y: parent.Y + sign*w.rot.Y, Z: parent.Z + sign*w.rot.Z, W: parent.W + sign*w.rot.W}
			frame.set(halfway.Mul(l.Joint.Frame), 2/halfway.Dot(halfway))
			torque = l.Joint.resist(&k, &frame, bend, state.Bodies[i].spin.Sub(parentSpin), springs, stops, h)
			if bend.Dot(bend) > l.Joint.Fold*l.Joint.Fold {
				torque = torque.Add(l.resistFold(&k, bend, s.firm))
			}
		}
		if l.Parent == rig.None && l.Slide == nil {
			w.solveRoot(&k, torque, &s.responses[i])
			continue
		}
		w.eliminate(&k, torque, &s.responses[i])
		if l.Slide != nil {
			s.eliminateSlide(state, i, h)
		}
		if l.Parent != rig.None {
			s.work[l.Parent].addChild(&w.block, w.offset)
		}
	}
}

// resistFold adds to k the stiffness against a bend beyond the joint's fold, and returns its torque. Stops are
// far softer than contacts, which would crumple a chain between them. As a contact does, it firms up with depth.
func (l *Link) resistFold(k *symmetric, bend rig.Vec3, scale float64) rig.Vec3 {
	const firmness, soft = 10, 0.2 // in the link's mass at its far end over h²; radians
	angle := bend.Len()
	way, beyond := bend.Scale(1/angle), angle-l.Joint.Fold
	stiffness := scale * firmness * l.contactMass * l.squaredLength * unitRange(beyond/soft)
	k.addOuter(way, stiffness)
	return way.Scale(-stiffness * max(beyond/2, beyond-soft/2))
}

// limpStops is the share of their stiffness that stops keep when nothing else resists bending.
const limpStops = 0.1

// stopDamping, in seconds, keeps a link from bouncing off its stops.
const stopDamping = 0.012

// resist sets k to the stiffness of the three axes and returns their force, both times h². springs and stops
// scale the two kinds of stiffness, and include h².
func (r *Range) resist(k *symmetric, frame *axes, offset, velocity rig.Vec3, springs, stops, h float64) rig.Vec3 {
	damping, stop, lag := h*r.Damping, stops*r.Stop, stopDamping/h
	kx, fx := resistAxis(offset.Dot(frame.x), h*velocity.Dot(frame.x), r.Low.X, r.High.X, springs*r.Spring.X, stop, lag)
	ky, fy := resistAxis(offset.Dot(frame.y), h*velocity.Dot(frame.y), r.Low.Y, r.High.Y, springs*r.Spring.Y, stop, lag)
	kz, fz := resistAxis(offset.Dot(frame.z), h*velocity.Dot(frame.z), r.Low.Z, r.High.Z, springs*r.Spring.Z, stop, lag)
	// The axes are orthonormal, so what they have in common needs no direction.
	k.xx, k.yy, k.zz, k.xy, k.xz, k.yz = damping+kx, damping+kx, damping+kx, 0, 0, 0
	k.addOuter(frame.y, ky-kx)
	k.addOuter(frame.z, kz-kx)
	return frame.apply(rig.V(fx, fy, fz)).Sub(velocity.Scale(h * damping))
}

// resistAxis takes the place on one axis, and how far that has moved in the substep. A stop is damped by lag, in
// substeps, for the part of that way that lies beyond it.
func resistAxis(at, moved, low, high, spring, stop, lag float64) (stiffness, force float64) {
	beyond, before := at-high, at-moved-high
	if at <= low {
		beyond, before = at-low, at-moved-low
	} else if at < high {
		return spring, -spring * at
	}
	if low < high && beyond*before < 0 {
		before = 0
	}
	return spring + stop*(1+lag), -spring*at - stop*(beyond+lag*(beyond-before))
}

func (s *Solver) parentFrame(l *Link) (rig.Quat, *axes) {
	if l.Parent == rig.None {
		return s.anchors[l.Anchor].Rot, &s.anchors[l.Anchor].axes
	}
	return s.work[l.Parent].rot, &s.work[l.Parent].axes
}

func (s *Solver) eliminateSlide(state *State, i int, h float64) {
	l, w, t := &s.Links[i], &s.work[i], &s.Tunings[i]
	slide := &s.slideWork[l.slide]
	rot, parent := s.parentFrame(l)
	offset := parent.apply(slide.offset)
	var k symmetric
	var force rig.Vec3
	// The pull toward the pose acts on a pivot as on a lever of this length.
	const lever = 5
	hold := h * h * l.load * t.Hold / lever
	if t.Rigid {
		hold = rigidFactor * l.load
	} else {
		var frame axes
		frame.set(rot.Mul(l.Joint.Frame), 2/rot.Dot(rot))
		force = l.Slide.resist(&k, &frame, offset, parent.apply(state.slides[l.slide].velocity), h*h, h*h, h)
	}
	k.addDiagonal(hold)
	force = force.Sub(offset.Scale(hold)).Add(parent.y.Scale(h * h * l.load * t.Support * s.Weight))
	w.swap()
	w.eliminate(&k, force, &slide.response)
	w.swap()
}

// advanceSlide returns the shift of a sliding pivot, given that of its place on the parent.
func (s *Solver) advanceSlide(state *State, i int, shift, parentTurn rig.Vec3, perSecond float64) rig.Vec3 {
	l := &s.Links[i]
	work, slide := &s.slideWork[l.slide], &state.slides[l.slide]
	_, parent := s.parentFrame(l)
	own := work.to(parentTurn, shift)
	travel := own.Sub(shift)
	offset := work.offset.Add(rig.V(travel.Dot(parent.x), travel.Dot(parent.y), travel.Dot(parent.z)))
	offset = shortened(offset, l.Slide.High.Max(l.Slide.Low.Scale(-1)).Len()+1)
	slide.offset, slide.velocity = offset, offset.Sub(slide.offset).Scale(perSecond)
	return own
}
