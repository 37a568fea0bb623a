package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Form is the shape of an obstacle.
type Form uint8

// The forms.
const (
	Capsule Form = iota // from A to B; a sphere if they are one
	Box                 // about A
	Hollow              // a sphere about A that keeps links in
	Plane               // through A, facing its own +Y
)

// Side is what an obstacle is to the cloth that meets it.
type Side uint8

// The sides.
const (
	// Either side will do.
	Either Side = iota
	// Covered is a body or a leg, which a garment has to stay outside of.
	Covered
	// Yielding is an arm, which lets a link through sooner than be caught by it.
	Yielding
	// Outside is a garment. It carries what lies on it, and lets out what has got underneath.
	Outside
)

// Obstacle is a shape that links stay out of.
type Obstacle struct {
	Form             Form
	Side             Side
	A, B             rig.Vec3
	RadiusA, RadiusB float64
	Rot              rig.Quat // of a box or a plane
	Extent           rig.Vec3 // half the size of a box
	Outward          rig.Vec3 // of a garment

	turn rig.Quat // of its bone from rest; zero if it has none
}

// bound returns a sphere around all that a link can touch of it.
func (o *Obstacle) bound() sphere {
	switch o.Form {
	case Capsule:
		half := o.B.Sub(o.A).Scale(0.5)
		if o.RadiusA > o.RadiusB {
			return sphere{o.A.Add(half), half.Len() + o.RadiusA}
		}
		return sphere{o.A.Add(half), half.Len() + o.RadiusB}
	case Box:
		return sphere{o.A, o.Extent.Len()}
	}
	return sphere{o.A, math.Inf(1)}
}

// Follow moves o, which is a copy of local, to where a bone has it.
func (o *Obstacle) Follow(local *Obstacle, bone rig.Transform) {
	var frame axes
	frame.set(bone.Rot, 2)
	o.turn = bone.Rot
	o.A, o.B = frame.apply(local.A).Add(bone.Pos), frame.apply(local.B).Add(bone.Pos)
	if o.Side == Outside {
		o.Outward = frame.apply(local.Outward)
	} else if o.Form != Capsule {
		o.Rot = bone.Rot.Mul(local.Rot)
	}
}
