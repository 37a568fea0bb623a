package linkage

import "github.com/kazami/kazami/rig"

// Form is the shape of an obstacle.
type Form uint8

// The forms.
const (
	Capsule Form = iota // a sphere if it has no length
	Box
	Hollow // a sphere that keeps links in
	Plane  // facing its own +Y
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
	// Pressing is an arm to a skirt. It presses the cloth in, and cannot get under it and lift it.
	Pressing
	// Outside is a garment. It carries what lies on it, and lets out what has got underneath.
	Outside
)

// Obstacle is a shape that links stay out of, about its centre and before its bone turns it.
type Obstacle struct {
	Form             Form
	Side             Side
	Half             rig.Vec3 // from the centre to end A of a capsule
	RadiusA, RadiusB float64
	Rot              rig.Quat // of a box or a plane
	Extent           rig.Vec3 // half the size of a box
	Outward          rig.Vec3 // of a garment
}

// Standing is an obstacle with the place of its centre, and the turn of its bone.
type Standing struct {
	Obstacle
	At rig.Transform
}

// endless is the reach of a plane or a hollow. It is finite, so that it has a slab in a sieve.
const endless = 1e6

// reach returns how far from its centre a link can touch it.
func (o *Obstacle) reach() float64 {
	switch o.Form {
	case Capsule:
		return o.Half.Len() + max(o.RadiusA, o.RadiusB)
	case Box:
		return o.Extent.Len()
	}
	return endless
}
