package shape

// Skin ties a vertex to two bones, which is all that PMD allows.
type Skin struct {
	A, B  string
	Share float64 // of B
}

// Rigid follows one bone.
func Rigid(bone string) Skin { return Skin{A: bone, B: bone} }

// Handover is the stretch of a limb over which a bone takes over from the one before it.
type Handover struct {
	Bone     string
	From, To float64
}

// Blend returns the skin at some place along a limb. The handovers are in order and do not overlap.
func Blend(place float64, first string, handovers ...Handover) Skin {
	skin := Rigid(first)
	for _, h := range handovers {
		if share := Step(h.From, h.To, place); share > 1e-9 {
			skin = Skin{A: skin.B, B: h.Bone, Share: share}
		}
	}
	return skin
}

// Bind ties the whole mesh to one bone.
func (m Mesh) Bind(bone string) Mesh { return m.Each(func(v *Vertex) { v.Skin = Rigid(bone) }) }

// Weigh ties each vertex to its bones.
func (m Mesh) Weigh(skin func(Vertex) Skin) Mesh {
	return m.Each(func(v *Vertex) { v.Skin = skin(*v) })
}
