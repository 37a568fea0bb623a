package rig

// Model is a character, a prop or a stage. It is read-only once built, so scenes and goroutines
// share it. Every index in it is in range, or None where the field allows that, and every
// number is finite.
type Model struct {
	Name, Comment string
	Skeleton      *Skeleton
	IK            []IKChain // in the order of their definition
	Mesh
	Morphs []Morph
	Bodies []Body
	Joints []Joint
	Cloths []Cloth // none come from a file
}

// Cloth is chains of bones, with their bodies and joints, that were laid over a part of the mesh. Each body is a
// box that covers its bone's patch of cloth, and is thinnest along its own Z.
type Cloth struct {
	Name  string
	Kind  ClothKind
	Roots []int
}

// ClothKind is what a [Cloth] is.
type ClothKind uint8

// The kinds of cloth.
const (
	Flag    ClothKind = iota // nobody wears it, and it stands out from what holds it
	Curtain                  // nobody wears it, and it hangs as it was modelled
	Skirt
	Cloak
	Sleeve // it hangs from an arm
	Cuff   // it lies round an arm or a leg
	Ribbon // anything else that is worn
)

// IKChain is an IK controller that came with the model.
type IKChain struct {
	Goal, Tip  int
	Links      []Link // nearest the tip first
	Iterations int
	StepAngle  float64 // the most that one link turns in one iteration, in radians
}

// Link is a bone that an IKChain turns.
type Link struct {
	Bone int
	// Knee marks a link whose format stores no limits but which bends one way about X by convention.
	Knee     bool
	Limited  bool
	Min, Max Vec3 // radians about the parent's axes
}

// Shape is the form of a rigid body.
type Shape uint8

// The shapes, with what Body.Size means for each.
const (
	Sphere  Shape = iota // X is the radius
	Box                  // half extents
	Capsule              // X is the radius, Y the distance between the cap centres along local Y
)

// Body is a rigid body as its author set it up. Chains and colliders are derived from these.
type Body struct {
	Name   string
	Bone   int  // or None
	Moving bool // simulated; otherwise it follows its bone
	Group  uint8
	Mask   uint16 // bit g set: collides with group g
	Shape  Shape
	Size   Vec3
	Rest   Transform // model space

	Mass, LinearDamping, AngularDamping float64
	// TurnsOnly marks a moving body that hands only its rotation to its bone, which stays on its parent.
	TurnsOnly bool
}

// Joint ties two different bodies. On an axis, Min above Max means free and equal means locked.
type Joint struct {
	Name                   string
	A, B                   int
	Rest                   Transform // model space
	MoveMin, MoveMax       Vec3
	TurnMin, TurnMax       Vec3 // radians
	MoveSpring, TurnSpring Vec3
}

// FindMorph returns the first morph of exactly that name, or None.
func (m *Model) FindMorph(name string) int {
	for i := range m.Morphs {
		if m.Morphs[i].Name == name {
			return i
		}
	}
	return None
}

// Bounds returns the corners of the box around the mesh at rest, or around the bones if there is no mesh.
func (m *Model) Bounds() (low, high Vec3) {
	count, at := len(m.Vertices), func(i int) Vec3 { return Widen(m.Vertices[i].Position) }
	if count == 0 {
		count, at = m.Skeleton.Len(), func(i int) Vec3 { return m.Skeleton.bones[i].Position }
	}
	for i := range count {
		point := at(i)
		if i == 0 {
			low, high = point, point
		}
		low, high = low.Min(point), high.Max(point)
	}
	return low, high
}
