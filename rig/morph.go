package rig

// Panel is where an editor lists a morph.
type Panel uint8

// The panels.
const (
	PanelHidden Panel = iota
	PanelBrow
	PanelEye
	PanelMouth
	PanelOther
)

// Morph is a named change, applied in proportion to its weight.
type Morph struct {
	Name      string
	Panel     Panel
	Vertices  []VertexOffset
	UVs       []UVOffset
	ExtraUVs  []UVOffset // of the first extra UV
	Bones     []BoneOffset
	Materials []MaterialOffset
	Members   []Member // no morph is a member of itself, however indirectly
	// Flip makes the weight choose one member, instead of scaling them all.
	Flip bool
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

// BoneOffset adds to a bone's local transform.
type BoneOffset struct {
	Bone   int
	Offset Transform
}

// MaterialOffset multiplies a material's values, or adds to them.
type MaterialOffset struct {
	Material int // None means every material
	Add      bool
	Shading
	TextureTint, SphereTint, ToonTint [4]float32
}

// Member is a morph that a group or flip morph drives.
type Member struct {
	Morph  int
	Weight float64
}

// ExpandMorphs writes into effective the weight of every morph once group and flip morphs have
// passed theirs on. The two slices must not overlap.
func (m *Model) ExpandMorphs(weights, effective []float64) {
	copy(effective, weights)
	for i, weight := range weights {
		if weight != 0 && len(m.Morphs[i].Members) > 0 {
			m.spreadMorph(i, weight, effective, maxGroupNesting)
		}
	}
}

// maxGroupNesting bounds the work of groups within groups, which MMD itself does not follow at all.
const maxGroupNesting = 2

func (m *Model) spreadMorph(morph int, weight float64, effective []float64, depth int) {
	members := m.Morphs[morph].Members
	if len(members) == 0 || depth == 0 {
		return
	}
	if m.Morphs[morph].Flip {
		// The range 0..1 is cut into one band per member, after a first band that selects none.
		chosen := min(int(float64(len(members)+1)*min(weight, 1))-1, len(members)-1)
		if chosen < 0 {
			return
		}
		members, weight = members[chosen:chosen+1], 1
	}
	for _, member := range members {
		effective[member.Morph] += weight * member.Weight
		m.spreadMorph(member.Morph, weight*member.Weight, effective, depth-1)
	}
}
