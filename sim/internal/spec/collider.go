package spec

import "github.com/kazami/kazami/rig"

// Shape is the form of a collider.
type Shape uint8

// The shapes. A particle meets them in this order, with both kinds of sphere as one.
const (
	Sphere         Shape = iota
	InnerSphere          // keeps particles in
	Capsule              // along its own Y
	TaperedCapsule       // Radius at +Y and EndRadius at -Y
	Box
	Plane // facing its own +Y
)

var shapeNames = []string{"Sphere", "InnerSphere", "Capsule", "TaperedCapsule", "Box", "Plane"}

// String returns the constant's name.
func (s Shape) String() string { return EnumName(shapeNames, s) }

// Collider is a shape that particles stay out of.
type Collider struct {
	Name   string
	Shape  Shape
	Bone   int           // that carries it, or rig.None to fix it in model space
	Offset rig.Transform // in the bone's frame

	Radius, EndRadius float64
	Length            float64  // between the centres of a capsule's ends
	Extent            rig.Vec3 // half the size of a box

	Only []int // the bones whose particles and tips avoid it; empty means all
}

// DefaultCollider returns a shape at the origin, with the sizes that KawaiiPhysics starts from.
// As a world collider, the default Plane is the floor.
func DefaultCollider(shape Shape) Collider {
	return Collider{Shape: shape, Bone: rig.None, Offset: rig.Identity(), Radius: 5, EndRadius: 5, Length: 10, Extent: rig.V(5, 5, 5)}
}

// Validate names the first value that is out of range or not a number. The skeleton may be nil for
// a collider that names no bone.
func (s Collider) Validate(skeleton *rig.Skeleton) error {
	var c Checker
	c.Within("Shape", float64(s.Shape), 0, float64(Plane))
	if s.Bone != rig.None {
		c.Bones("Bone", skeleton, s.Bone)
	}
	c.Bones("Only", skeleton, s.Only...)
	c.Vector("Offset", s.Offset.Pos)
	c.Number("Offset", s.Offset.Rot.Dot(s.Offset.Rot))
	c.Size("Radius", s.Radius)
	c.Size("EndRadius", s.EndRadius)
	c.Size("Length", s.Length)
	for _, half := range [...]float64{s.Extent.X, s.Extent.Y, s.Extent.Z} {
		c.Size("Extent", half)
	}
	return c.Err
}

// Distance returns how far a point in the collider's own frame lies from its surface. It is negative
// on the side that particles are kept from.
func (s Collider) Distance(point rig.Vec3) float64 {
	switch s.Shape {
	case Sphere:
		return point.Len() - s.Radius
	case InnerSphere:
		return s.Radius - point.Len()
	case Capsule, TaperedCapsule:
		top, bottom := s.EndRadii()
		along := Clamp(point.Y, -s.Length/2, s.Length/2)
		point.Y -= along
		return point.Len() - Lerp(top, bottom, 0.5-along/max(s.Length, Epsilon))
	case Box:
		beyond := point.Max(point.Scale(-1)).Sub(s.Extent)
		return beyond.Max(rig.Vec3{}).Len() + min(max(beyond.X, beyond.Y, beyond.Z), 0)
	default:
		return point.Y
	}
}

// EndRadii returns those of a capsule at +Y and at -Y.
func (s Collider) EndRadii() (top, bottom float64) {
	if s.Shape == TaperedCapsule {
		return s.Radius, s.EndRadius
	}
	return s.Radius, s.Radius
}
