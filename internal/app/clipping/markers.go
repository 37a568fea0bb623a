package clipping

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// Marker is the middle of the cloth that one bone of a group carries.
type Marker struct {
	Bone, Root int     // the root is the first bone of its chain
	Anchor     int     // what that hangs from, or rig.None
	Reach      float64 // from the root as modelled, in centimetres
	Tip        bool    // no marker lies below it

	offset rig.Vec3 // from the bone
}

// Markers returns those of a group's bones, which are given parents first.
func Markers(model *rig.Model, moved []int) (markers []Marker) {
	bones := model.Skeleton.Bones()
	sums, weights := make([]rig.Vec3, len(bones)), make([]float64, len(bones))
	for i := range model.Vertices {
		v := &model.Vertices[i]
		for slot, bone := range v.Bones {
			sums[bone] = sums[bone].Add(rig.Widen(v.Position).Scale(float64(v.Weights[slot])))
			weights[bone] += float64(v.Weights[slot])
		}
	}
	rootOf, leads := slices.Repeat([]int{rig.None}, len(bones)), make([]bool, len(bones))
	for _, bone := range moved {
		rootOf[bone] = bone
		if parent := bones[bone].Parent; parent != rig.None && rootOf[parent] != rig.None {
			rootOf[bone] = rootOf[parent]
		}
	}
	for _, bone := range slices.Backward(moved) {
		root, carries := rootOf[bone], weights[bone] >= 0.5
		if carries {
			at := sums[bone].Scale(1 / weights[bone])
			markers = append(markers, Marker{
				Bone: bone, Root: root, Anchor: bones[root].Parent, Tip: !leads[bone],
				Reach: at.Sub(bones[root].Position).Len() * rig.CentimetresPerUnit, offset: at.Sub(bones[bone].Position),
			})
		}
		if bone != root && (carries || leads[bone]) {
			leads[bones[bone].Parent] = true
		}
	}
	slices.Reverse(markers)
	return markers
}

// At returns the marker in its anchor's frame, in centimetres, given the bones in model space.
func (m *Marker) At(bones []rig.Transform) rig.Vec3 {
	point := bones[m.Bone].Apply(m.offset)
	if m.Anchor != rig.None {
		point = bones[m.Anchor].Inverse().Apply(point)
	}
	return point.Scale(rig.CentimetresPerUnit)
}
