// Package pmx reads and writes PMX 2.0 and 2.1 models as they are stored: it checks a file's
// structure, not its references. An int32 index of -1 refers to nothing.
package pmx

import "github.com/kazami/kazami/loaders/internal/physics"

// Signature starts every file.
const Signature = "PMX "

// Model is a whole file.
type Model struct {
	Header
	Names
	Comment, EnglishComment string

	Vertices   []Vertex
	Indices    []uint32 // three per triangle, clockwise
	Textures   []string // relative to the model
	Materials  []Material
	Bones      []Bone
	Morphs     []Morph
	Frames     []Frame
	Bodies     []Body
	Joints     []Joint
	SoftBodies []SoftBody // version 2.1 only
}

// Header says how the rest is stored. Encode takes a Version of 0 as 2.0 and a width of 0 as 4.
type Header struct {
	Version  float32
	UTF8     bool  // otherwise UTF-16
	ExtraUVs uint8 // per vertex, 0 to 4

	// Bytes per index: 1, 2 or 4.
	VertexWidth, TextureWidth, MaterialWidth, BoneWidth, MorphWidth, BodyWidth uint8
}

// Names are what something is called.
type Names struct{ Name, EnglishName string }

// Skinning is how a vertex's bones are blended.
type Skinning uint8

// The kinds of skinning, with one, two, four, two and four bones.
const (
	BDEF1 Skinning = iota
	BDEF2
	BDEF4
	SDEF
	QDEF
)

// Vertex is a point of the mesh. Bones and weights that its skinning does not store are zero:
// BDEF1 has no weight, and BDEF2 and SDEF only the first.
type Vertex struct {
	Position, Normal [3]float32
	UV               [2]float32
	Skinning         Skinning
	Bones            [4]int32
	Weights          [4]float32
	EdgeScale        float32
	Extra            *VertexExtra // nil unless the model has extra UVs or the skinning is SDEF
}

// VertexExtra is what most vertices do without.
type VertexExtra struct {
	UVs       [4][4]float32
	C, R0, R1 [3]float32 // SDEF
}

// The bits of Material.Flags.
const (
	TwoSided uint8 = 1 << iota
	GroundShadow
	CastsShadow
	ReceivesShadow
	Edge
	VertexColor
	Points
	Lines
)

// Shading is the part of a material that morphs can change.
type Shading struct {
	Diffuse           [4]float32
	Specular, Ambient [3]float32
	Shininess         float32
	EdgeColor         [4]float32
	EdgeSize          float32
}

// Material draws the next IndexCount indices.
type Material struct {
	Names
	Shading
	Flags           uint8
	Texture, Sphere int32
	SphereMode      uint8 // 0 off, 1 multiply, 2 add, 3 multiply at the first extra UV
	SharedToon      bool
	Toon            int32 // 0 to 9 if shared, otherwise a texture
	Memo            string
	IndexCount      uint32
}

// The bits of Bone.Flags.
const (
	TailIsBone          uint16 = 0x0001
	Rotates             uint16 = 0x0002
	Moves               uint16 = 0x0004
	Visible             uint16 = 0x0008
	Editable            uint16 = 0x0010
	HasIK               uint16 = 0x0020
	InheritsLocally     uint16 = 0x0080
	InheritsRotation    uint16 = 0x0100
	InheritsTranslation uint16 = 0x0200
	HasFixedAxis        uint16 = 0x0400
	HasLocalAxes        uint16 = 0x0800
	AfterPhysics        uint16 = 0x1000
	HasOutsideParent    uint16 = 0x2000
)

// Bone is a joint at rest. The fields after Flags are stored only if a flag calls for them.
type Bone struct {
	Names
	Position [3]float32 // model space
	Parent   int32
	Layer    int32
	Flags    uint16

	TailBone       int32
	TailOffset     [3]float32
	Source         int32 // inherited from
	Ratio          float32
	FixedAxis      [3]float32
	LocalX, LocalZ [3]float32
	OutsideKey     int32
	IK             IK
}

// IK turns Links so that Tip reaches the bone that holds it.
type IK struct {
	Tip        int32
	Iterations int32
	StepAngle  float32 // radians
	Links      []Link  // nearest the tip first
}

// Link is a bone that IK turns.
type Link struct {
	Bone     int32
	Limited  bool
	Min, Max [3]float32 // radians
}

// MorphKind says which list of a morph is stored.
type MorphKind uint8

// The kinds of morph.
const (
	GroupMorph MorphKind = iota
	VertexMorph
	BoneMorph
	UVMorph
	ExtraUV1Morph
	ExtraUV2Morph
	ExtraUV3Morph
	ExtraUV4Morph
	MaterialMorph
	FlipMorph
	ImpulseMorph
)

// Morph is a named change. Only the list of its kind is stored.
type Morph struct {
	Names
	Panel     uint8 // 0 hidden, 1 brow, 2 eye, 3 mouth, 4 other
	Kind      MorphKind
	Members   []Member // group and flip
	Vertices  []VertexOffset
	Bones     []BoneOffset
	UVs       []UVOffset // UV and extra UV
	Materials []MaterialOffset
	Impulses  []Impulse
}

// Member is a morph that another drives.
type Member struct {
	Morph  int32
	Weight float32
}

// VertexOffset moves a vertex.
type VertexOffset struct {
	Vertex uint32
	Offset [3]float32
}

// UVOffset shifts a vertex's texture coordinates.
type UVOffset struct {
	Vertex uint32
	Offset [4]float32
}

// BoneOffset moves and turns a bone.
type BoneOffset struct {
	Bone     int32
	Position [3]float32
	Rotation [4]float32
}

// MaterialOffset multiplies a material's values, or adds to them.
type MaterialOffset struct {
	Material int32 // -1 means every material
	Add      bool
	Shading
	TextureTint, SphereTint, ToonTint [4]float32
}

// Impulse pushes a rigid body.
type Impulse struct {
	Body             int32
	Local            bool
	Velocity, Torque [3]float32
}

// Frame is a group in an editor's timeline.
type Frame struct {
	Names
	Special bool
	Items   []FrameItem
}

// FrameItem is a bone or a morph.
type FrameItem struct {
	IsMorph bool
	Index   int32
}

// Solid is the same as a PMD body's, but with its Position in model space.
type Solid = physics.Solid

// Constraint is the same as a PMD joint's.
type Constraint = physics.Constraint

// Body is a rigid body.
type Body struct {
	Names
	Bone int32
	Solid
}

// JointKind is what a joint restrains. Version 2.0 has only SprungJoint.
type JointKind uint8

// The kinds of joint.
const (
	SprungJoint JointKind = iota
	SixAxisJoint
	PointJoint
	ConeJoint
	SliderJoint
	HingeJoint
)

// Joint ties two bodies.
type Joint struct {
	Names
	Kind JointKind
	A, B int32
	Constraint
}

// SoftBody is cloth or rope made of a material's vertices.
type SoftBody struct {
	Names
	Shape      uint8
	Material   int32
	Group      uint8
	Mask       uint16
	Flags      uint8
	Parameters [120]byte // the solver's settings, as stored
	Anchors    []Anchor
	Pinned     []uint32
}

// Anchor ties a soft body's vertex to a rigid body.
type Anchor struct {
	Body   int32
	Vertex uint32
	Near   bool
}
