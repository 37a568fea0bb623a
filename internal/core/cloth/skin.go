package cloth

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
)

// blend is bones with weights, any number of them.
type blend []influence

type influence struct {
	bone   int32
	weight float64
}

func (b *blend) add(bone int32, weight float64) {
	if weight <= 0 {
		return
	}
	if i := slices.IndexFunc(*b, func(own influence) bool { return own.bone == bone }); i >= 0 {
		(*b)[i].weight += weight
		return
	}
	*b = append(*b, influence{bone, weight})
}

func (b *blend) addSkin(v *rig.Vertex, share float64) {
	for slot, weight := range v.Weights {
		b.add(v.Bones[slot], share*float64(weight))
	}
}

// skin gives a vertex the four heaviest bones. The fifth's weight is taken from each, so that there is no step
// where two bones change places.
func (b blend) skin(v *rig.Vertex) {
	slices.SortFunc(b, func(x, y influence) int { return cmp.Or(cmp.Compare(y.weight, x.weight), cmp.Compare(x.bone, y.bone)) })
	dropped, total := 0.0, 0.0
	if len(b) > len(v.Bones) {
		dropped, b = 0.99*b[len(v.Bones)].weight, b[:len(v.Bones)]
	}
	for _, own := range b {
		total += own.weight - dropped
	}
	v.Bones, v.Weights, v.Skinning = [4]int32{}, [4]float32{}, rig.LinearSkinning
	for slot, own := range b {
		v.Bones[slot], v.Weights[slot] = own.bone, float32((own.weight-dropped)/total)
	}
}

// blendAt returns a free node's bones, from the two rows whose middles it lies between. The weights leave the rest to
// its own skin, which fades out over half of the first bone.
func (s *sheet) blendAt(node int32) (b blend, rest float64) {
	along := s.depth[node]/s.owner[node].step - 0.5
	if along < 0 {
		s.addRow(&b, node, 0, 1+2*along)
		return b, -2 * along
	}
	row := int(along)
	s.addRow(&b, node, row, 1-(along-float64(row)))
	s.addRow(&b, node, row+1, along-float64(row))
	return b, 0
}

// addRow shares a weight among the chains around a node. Each chain's part falls to nothing at its neighbours.
func (s *sheet) addRow(b *blend, node int32, row int, weight float64) {
	own, at, depth := s.owner[node], s.nodes[node], s.depth[node]
	around := append([]*chain{own}, own.beside[min(row, own.bones()-1)]...)
	shares, total := make([]float64, len(around)), 0.0
	for i, c := range around {
		shares[i] = 1
		for _, other := range around {
			shares[i] = min(shares[i], max(1-shareAlong(at, c.at(depth), other.at(depth)), 0))
		}
		total += shares[i] // the nearest has a half at least
	}
	for i, c := range around {
		b.add(int32(c.first+min(row, c.bones()-1)), weight*shares[i]/total)
	}
}

// reskin skins the free vertices of the sheets to their chains, and returns which those are. Vertices in one place
// get one skin, so that no seam opens.
func (m *mesh) reskin(vertices []rig.Vertex, sheets []*sheet) (moved []bool) {
	skins := make([]blend, len(m.points))
	for _, s := range sheets {
		for node, point := range s.source[:s.original] {
			if !s.isHeld(int32(node)) {
				b, rest := s.blendAt(int32(node))
				b.addSkin(&vertices[m.vertexOf[point]], rest)
				skins[point] = b
			}
		}
	}
	moved = make([]bool, len(vertices))
	for i, point := range m.pointOf {
		if moved[i] = skins[point] != nil; moved[i] {
			skins[point].skin(&vertices[i])
		}
	}
	return moved
}
