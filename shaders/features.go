package shaders

// Features selects a variant of a program.
type Features uint64

// The features. Each file says which of them it knows.
const (
	Texture Features = 1 << iota
	SphereMultiply
	SphereAdd
	SphereExtraUV
	Toon
	PlainLight
	Specular
	SelfShadow
	VertexColor
	Tint
	Blend
	Edge
	AboveFloor
	Cutout
	Petal
	Leaf
	Snow
	Streak
	Spherical
	DualQuaternion
	Grid
	Slant
	Accessory
	StageShadow
	SoftShadow
	BehindVeil
	Veil
	Glow
	Diffusion
	Focus
	Grade
	Wash
	Layer
)

// featureNames are the preprocessor's names for the features, in the same order.
var featureNames = [...]string{
	"TEXTURE", "SPHERE_MULTIPLY", "SPHERE_ADD", "SPHERE_EXTRA_UV", "TOON", "PLAIN", "SPECULAR", "SELF_SHADOW",
	"VERTEX_COLOR", "TINT", "BLEND", "EDGE", "ABOVE_FLOOR", "CUTOUT", "PETAL", "LEAF", "SNOW", "STREAK", "SPHERICAL", "DUAL_QUATERNION",
	"GRID", "SLANT", "ACCESSORY", "STAGE_SHADOW", "SOFT_SHADOW", "BEHIND_VEIL", "VEIL", "GLOW", "DIFFUSION", "FOCUS",
	"GRADE", "WASH", "LAYER",
}

// When returns f if the condition holds, and otherwise none.
func (f Features) When(condition bool) Features {
	if condition {
		return f
	}
	return 0
}

// Defines returns the names to give to [Source].
func (f Features) Defines() (defines []string) {
	for bit, name := range featureNames {
		if f&(1<<bit) != 0 {
			defines = append(defines, name)
		}
	}
	return defines
}
