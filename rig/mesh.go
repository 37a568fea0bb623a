package rig

// Mesh is what is drawn. Front faces wind clockwise and UV (0,0) is an image's top left.
type Mesh struct {
	Vertices  []Vertex
	Indices   []uint32     // three per triangle
	ExtraUV   [][4]float32 // the first extra UV of each vertex, or nil
	Spherical []SphericalSkin
	Materials []Material // drawn in this order
	Textures  []string   // as the file names them, with forward slashes
}

// Skinning is how a vertex's bones are blended.
type Skinning uint8

// The kinds of skinning.
const (
	LinearSkinning         Skinning = iota // BDEF1, BDEF2 and BDEF4
	SphericalSkinning                      // SDEF, between the first two bones
	DualQuaternionSkinning                 // QDEF
)

// Vertex is a point of the mesh at rest.
type Vertex struct {
	Position, Normal [3]float32 // the normal may be zero
	UV               [2]float32
	Bones            [4]int32   // an unused slot is bone 0 at weight 0
	Weights          [4]float32 // sum to 1, or all 0 in a model without bones
	EdgeScale        float32
	Skinning         Skinning
}

// MainBone returns the bone of the greatest weight.
func (v *Vertex) MainBone() int {
	main := 0
	for i, weight := range v.Weights {
		if weight > v.Weights[main] {
			main = i
		}
	}
	return int(v.Bones[main])
}

// SphericalSkin holds the centre and the two reference points of an SDEF vertex, as stored.
type SphericalSkin struct {
	Vertex    int
	C, R0, R1 [3]float32
}

// SphereMode is how a material's second texture is applied.
type SphereMode uint8

// The sphere modes.
const (
	SphereOff SphereMode = iota
	SphereMultiply
	SphereAdd
	SphereExtraUV // multiplied, sampled at the first extra UV
)

// Primitive is what a material's triangles are drawn as.
type Primitive uint8

// The primitives.
const (
	Triangles Primitive = iota
	Lines
	Points
)

// Shading is the part of a material that morphs can change.
type Shading struct {
	Diffuse           [4]float32
	Specular, Ambient [3]float32
	Shininess         float32
	EdgeColor         [4]float32
	EdgeSize          float32
}

// Material draws a run of the mesh's indices.
type Material struct {
	Name string
	Shading
	FirstIndex, IndexCount int
	Texture, Sphere, Toon  int // into Mesh.Textures, or None; shared toons are named toon01.bmp to toon10.bmp
	SphereMode             SphereMode
	Primitive              Primitive

	TwoSided, Edge, VertexColor               bool
	GroundShadow, CastsShadow, ReceivesShadow bool
	// Accessory is lit as MMD lights a .x file. Its Ambient is its colour when turned away from the usual light.
	Accessory bool
}
