// Package pmd reads and writes PMD models as they are stored: it checks a file's structure, not its
// references. Text is code page 932 in fields of a fixed size. A byte that is not text is decoded
// as the rune U+10FF00 plus that byte, and encoded back; longer text is cut, and a character that
// the code page lacks is written as '?'.
package pmd

import "github.com/kazami/kazami/loaders/internal/physics"

// Signature starts every file.
const Signature = "Pmd"

// NoBone and NoToon refer to nothing.
const (
	NoBone = 0xFFFF
	NoToon = 0xFF
)

// Model is a whole file.
type Model struct {
	Name, Comment string // 20 and 256 bytes
	Vertices      []Vertex
	Indices       []uint16 // three per triangle, clockwise
	Materials     []Material
	Bones         []Bone
	IK            []IK
	Morphs        []Morph // the base morph first
	MorphMenu     []uint16
	Groups        []string // 50 bytes each
	GroupMembers  []GroupMember

	English *English   // or nil
	Toons   [10]string // 100 bytes each; an empty slot means the shared toon of that number
	Bodies  []Body
	Joints  []Joint
	// MissingSections counts how many of the last four fields, from the end, the file lacks.
	MissingSections int
}

// Vertex is skinned to two bones.
type Vertex struct {
	Position, Normal [3]float32
	UV               [2]float32
	Bones            [2]uint16
	Weight           uint8 // of the first bone, in percent
	NoEdge           bool
}

// Material draws the next IndexCount indices.
type Material struct {
	Diffuse           [4]float32 // any alpha below 1 is also two-sided
	Shininess         float32
	Specular, Ambient [3]float32
	Toon              uint8 // into Model.Toons, or NoToon
	Edge              bool
	IndexCount        uint32
	Texture           string // 20 bytes: "a.png", "b.sph" or "a.png*b.spa"
}

// BoneType says what a bone is for.
type BoneType uint8

// The bone types.
const (
	Rotates BoneType = iota
	Moves
	IKGoal
	Unassigned
	IKLink
	Follows // adds the rotation of bone Extra
	IKTip
	Hidden
	Twists
	CoRotates // adds Extra percent of the rotation of bone Tail
)

// Bone is a joint at rest.
type Bone struct {
	Name     string // 20 bytes
	Parent   uint16 // or NoBone
	Tail     uint16 // 0 or NoBone for none
	Type     BoneType
	Extra    int16
	Position [3]float32 // model space
}

// IK turns Links so that Tip reaches Goal.
type IK struct {
	Goal, Tip  uint16
	Iterations uint16
	Weight     float32  // a quarter of the most that a link turns per iteration, in radians
	Links      []uint16 // nearest the tip first
}

// Morph moves vertices.
type Morph struct {
	Name    string // 20 bytes
	Panel   uint8  // 0 the base morph, 1 brow, 2 eye, 3 mouth, 4 other
	Offsets []Offset
}

// Offset is a vertex and its rest position in the base morph; elsewhere it is an entry of the base
// morph's list and how far that moves.
type Offset struct {
	Index  uint32
	Vector [3]float32
}

// GroupMember lists a bone in an editor's group.
type GroupMember struct {
	Bone  uint16
	Group uint8 // counted from 1
}

// English translates the names: one per bone, per morph except the base, and per group.
type English struct {
	Name, Comment         string
	Bones, Morphs, Groups []string
}

// Solid is what a rigid body has in common with those of PMX: Group, Mask, Shape, Size, Position,
// Rotation, Mass, LinearDamping, AngularDamping, Restitution, Friction and Type.
type Solid = physics.Solid

// Constraint is what a joint has in common with those of PMX: Position, Rotation, MoveMin, MoveMax,
// TurnMin, TurnMax, MoveSpring and TurnSpring.
type Constraint = physics.Constraint

// Body is a rigid body. Its position is an offset from its bone, or from bone 0 if it has none.
type Body struct {
	Name string // 20 bytes
	Bone uint16 // or NoBone
	Solid
}

// Joint ties two bodies.
type Joint struct {
	Name string // 20 bytes
	A, B uint32
	Constraint
}
