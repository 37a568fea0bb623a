package ik

import "github.com/kazami/kazami/rig"

// graph says what each bone's place depends on. It never changes.
type graph struct {
	nodes []node
	order []int // every bone, after whatever it needs posed
	rank  []int // by bone: its place in the skeleton's depth-first order
	// The morphs that move bones, and the bones that they move.
	boneMorphs, morphed []int
	fixed               []int // the bones with a fixed axis
}

type node struct {
	offset rig.Vec3
	parent int
	// adjusted bones add morphs or inheritance to their own value.
	adjusted bool
	inherit  rig.Inherit
	children []int
	heirs    []int // the bones that inherit from this one
}

// needsSource reports whether the source has to be posed first; its own value is always at hand.
func (n *node) needsSource() bool { return n.inherit.Chained || n.inherit.Local }

func newGraph(model *rig.Model) *graph {
	skeleton := model.Skeleton
	g := &graph{nodes: make([]node, skeleton.Len()), rank: make([]int, skeleton.Len())}
	for i, bone := range skeleton.Bones() {
		n := &g.nodes[i]
		n.offset, n.parent, n.children = skeleton.Offsets()[i], bone.Parent, skeleton.Children(i)
		if bone.FixedAxis != (rig.Vec3{}) {
			g.fixed = append(g.fixed, i)
		}
		if bone.Inherit.Active() && bone.Inherit.Source != i && bone.Inherit.Ratio != 0 {
			n.inherit, n.adjusted = bone.Inherit, true
			source := &g.nodes[bone.Inherit.Source]
			source.heirs = append(source.heirs, i)
		}
	}
	listed := make([]bool, len(g.nodes))
	for i := range model.Morphs {
		offsets := model.Morphs[i].Bones
		if len(offsets) > 0 {
			g.boneMorphs = append(g.boneMorphs, i)
		}
		for _, offset := range offsets {
			if bone := offset.Bone; !listed[bone] {
				listed[bone], g.nodes[bone].adjusted = true, true
				g.morphed = append(g.morphed, bone)
			}
		}
	}
	marks := make([]mark, len(g.nodes))
	for i, bone := range skeleton.Order() {
		g.rank[bone] = i
		g.place(bone, marks)
	}
	return g
}

type mark uint8

const (
	unplaced mark = iota
	placing
	placed
)

// place appends a bone to the order after what it needs, and fails if that leads back to a bone
// that is waiting for it. An heir that would close such a loop takes only its source's own value.
func (g *graph) place(bone int, marks []mark) bool {
	if marks[bone] != unplaced {
		return marks[bone] == placed
	}
	marks[bone] = placing
	n := &g.nodes[bone]
	if n.parent != rig.None && !g.place(n.parent, marks) {
		marks[bone] = unplaced
		return false
	}
	if n.needsSource() && !g.place(n.inherit.Source, marks) {
		n.inherit.Chained, n.inherit.Local = false, false
	}
	marks[bone] = placed
	g.order = append(g.order, bone)
	return true
}
