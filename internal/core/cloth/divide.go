package cloth

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// bisect halves a triangle's edges for as long as one has an excess above 0, the greatest first. Triangles that
// share an edge divide it alike.
func bisect(c [3]int32, excess func(a, b int32) float64, middle func(a, b int32) int32, emit func([3]int32)) {
	worst, most := rig.None, 0.0
	for k := range c {
		if own := excess(c[k], c[(k+1)%3]); own > most {
			worst, most = k, own
		}
	}
	if worst == rig.None {
		emit(c)
		return
	}
	a, b, opposite := c[worst], c[(worst+1)%3], c[(worst+2)%3]
	between := middle(a, b)
	bisect([3]int32{a, between, opposite}, excess, middle, emit)
	bisect([3]int32{between, b, opposite}, excess, middle, emit)
}

// affordable returns the length of edge, from the wanted one up, to which triangles can be bisected for about that
// many more.
func affordable(points []rig.Vec3, triangles [][3]int32, wanted float64, budget float64) float64 {
	for ; ; wanted *= 1.25 {
		added := 0.0
		for _, c := range triangles {
			longest := max(distance(points[c[0]], points[c[1]]), distance(points[c[1]], points[c[2]]), distance(points[c[2]], points[c[0]])) / wanted
			if longest > 1 { // each halving makes four of a broad triangle, and three of a needle
				added += 6*areaOf(points, c).Len()/(wanted*wanted) + longest*math.Sqrt(longest)
			}
		}
		if added <= budget {
			return wanted
		}
	}
}

// divider adds vertices to a model.
type divider struct {
	model   rig.Model
	pointOf []int32
	points  []rig.Vec3
	middles map[edge]int32 // points, by their points
	made    map[edge]int32 // vertices, by their vertices
	parents []edge         // of the new vertices
}

// divided returns the model with finer triangles where the cloth has too few to bend with its bones, or nil if it
// has enough. The surface, its picture and its morphs stay as they are.
func (m *mesh) divided(sheets []*sheet) *rig.Model {
	longest := map[*piece]float64{}
	for _, s := range sheets {
		if length := s.longestEdge(); length > 0 {
			longest[s.piece] = length
		}
	}
	if len(longest) == 0 {
		return nil
	}
	d := &divider{model: *m.model, pointOf: slices.Clone(m.pointOf), points: slices.Clone(m.points), middles: map[edge]int32{}, made: map[edge]int32{}}
	d.model.Vertices, d.model.ExtraUV = slices.Clone(m.model.Vertices), slices.Clone(m.model.ExtraUV)
	smaller := make([][]uint32, len(m.faceOf))
	// The cloth goes first. What is sewn to it then follows along the seam.
	for _, isCloth := range []bool{true, false} {
		for triangle, face := range m.faceOf {
			if face == rig.None {
				continue
			}
			if length := longest[m.parts[m.faces[face].part].piece]; length > 0 == isCloth {
				smaller[triangle] = d.divide(m.model.Indices[3*triangle:], length)
			}
		}
	}
	d.model.Indices, d.model.Materials = nil, slices.Clone(m.model.Materials)
	for i, material := range m.model.Materials {
		first := len(d.model.Indices)
		for at := material.FirstIndex; at+3 <= material.FirstIndex+material.IndexCount; at += 3 {
			if smaller[at/3] == nil {
				smaller[at/3] = m.model.Indices[at : at+3]
			}
			d.model.Indices = append(d.model.Indices, smaller[at/3]...)
		}
		d.model.Materials[i].FirstIndex, d.model.Materials[i].IndexCount = first, len(d.model.Indices)-first
	}
	d.extendMorphs()
	return &d.model
}

// longestEdge returns the length to which a sheet's edges should be divided, or 0 if none spans so many bones that
// it would be seen.
func (s *sheet) longestEdge() float64 {
	const tooLong, mostAdded = 2.2, 12000 // in bones; triangles
	depths := map[int32]float64{}
	for node, point := range s.source[:s.original] {
		depths[point] = s.depth[node]
	}
	step, width := 0.0, 0.0
	for _, c := range s.chains {
		step, width = max(step, c.step), max(width, c.patches[c.bones()-1].width)
	}
	var triangles [][3]int32
	coarse := false
	for _, member := range s.members {
		for _, face := range s.parts[member].faces {
			triangles = append(triangles, s.faces[face].corners)
			for _, e := range edgesOf(s.faces[face].corners) {
				a, b := depths[e[0]], depths[e[1]]
				// Between two poles both ends of an edge are held.
				long := distance(s.points[e[0]], s.points[e[1]]) > tooLong*math.Hypot(step, width) && (a+b > 0 || s.outfit == nil)
				coarse = coarse || long || math.Abs(a-b) > tooLong*step
			}
		}
	}
	if !coarse {
		return 0
	}
	return affordable(s.points, triangles, step, mostAdded)
}

// divide returns the triangles that take the place of one. Without a length only the edges are divided that others were.
func (d *divider) divide(corners []uint32, longest float64) (indices []uint32) {
	excess := func(a, b int32) float64 {
		a, b = d.pointOf[a], d.pointOf[b]
		if _, divided := d.middles[edgeOf(a, b)]; !divided && longest == 0 {
			return 0
		}
		return distance(d.points[a], d.points[b]) - longest
	}
	bisect([3]int32{int32(corners[0]), int32(corners[1]), int32(corners[2])}, excess, d.middle, func(c [3]int32) {
		indices = append(indices, uint32(c[0]), uint32(c[1]), uint32(c[2]))
	})
	return indices
}

func (d *divider) middle(a, b int32) int32 {
	ends := edgeOf(a, b)
	if vertex, known := d.made[ends]; known {
		return vertex
	}
	between := edgeOf(d.pointOf[a], d.pointOf[b])
	point, known := d.middles[between]
	if !known {
		point = int32(len(d.points))
		d.middles[between], d.points = point, append(d.points, d.points[between[0]].Lerp(d.points[between[1]], 0.5))
	}
	from, to := &d.model.Vertices[a], &d.model.Vertices[b]
	v := rig.Vertex{
		Position: d.points[point].Narrow(), Normal: rig.Widen(from.Normal).Lerp(rig.Widen(to.Normal), 0.5).Narrow(),
		UV: [2]float32{(from.UV[0] + to.UV[0]) / 2, (from.UV[1] + to.UV[1]) / 2}, EdgeScale: (from.EdgeScale + to.EdgeScale) / 2,
	}
	var bones blend
	bones.addSkin(from, 0.5)
	bones.addSkin(to, 0.5)
	bones.skin(&v)
	if extra := d.model.ExtraUV; extra != nil {
		d.model.ExtraUV = append(extra, halfway(extra[a], extra[b]))
	}
	vertex := int32(len(d.model.Vertices))
	d.made[ends], d.parents = vertex, append(d.parents, ends)
	d.model.Vertices, d.pointOf = append(d.model.Vertices, v), append(d.pointOf, point)
	return vertex
}

func halfway(a, b [4]float32) (middle [4]float32) {
	for i := range middle {
		middle[i] = (a[i] + b[i]) / 2
	}
	return middle
}

// extendMorphs moves each new vertex by the mean of the two that it lies between.
func (d *divider) extendMorphs() {
	d.model.Morphs = slices.Clone(d.model.Morphs)
	for i := range d.model.Morphs {
		morph := &d.model.Morphs[i]
		var moves []rig.UVOffset
		for _, o := range morph.Vertices {
			moves = append(moves, rig.UVOffset{Vertex: o.Vertex, Offset: [4]float32{o.Offset[0], o.Offset[1], o.Offset[2]}})
		}
		morph.Vertices = slices.Clip(morph.Vertices)
		for _, o := range d.offsetsBetween(moves) {
			morph.Vertices = append(morph.Vertices, rig.VertexOffset{Vertex: o.Vertex, Offset: [3]float32(o.Offset[:3])})
		}
		morph.UVs = slices.Concat(morph.UVs, d.offsetsBetween(morph.UVs))
		morph.ExtraUVs = slices.Concat(morph.ExtraUVs, d.offsetsBetween(morph.ExtraUVs))
	}
}

func (d *divider) offsetsBetween(offsets []rig.UVOffset) (added []rig.UVOffset) {
	if len(offsets) == 0 {
		return nil
	}
	offsetOf := make(map[int32][4]float32, len(offsets))
	for _, o := range offsets {
		offsetOf[int32(o.Vertex)] = o.Offset
	}
	for i, ends := range d.parents {
		if offset := halfway(offsetOf[ends[0]], offsetOf[ends[1]]); offset != ([4]float32{}) {
			vertex := int32(len(d.model.Vertices) - len(d.parents) + i)
			offsetOf[vertex], added = offset, append(added, rig.UVOffset{Vertex: uint32(vertex), Offset: offset})
		}
	}
	return added
}
