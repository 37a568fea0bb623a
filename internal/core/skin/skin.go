// Package skin poses a model's mesh on the processor, as the shaders do, for what must know where its surface is.
package skin

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// Skin poses a model's points. A point stands for all vertices that differ only in how they are shaded.
type Skin struct {
	model     *rig.Model
	first     int      // among the points of all models
	Vertices  []uint32 // one for each point
	PointOf   []int32  // by vertex
	rest      []space.Vec
	blends    []blend
	spherical []rig.SphericalSkin
}

type blend struct {
	bones   [4]int32
	weights [4]float32
}

// New returns the skin of a model whose points are numbered from first.
func New(model *rig.Model, first int) Skin {
	type key struct {
		position [3]float32
		blend
		morphs float32 // tells apart vertices that morphs move differently
	}
	morphs := make([]float32, len(model.Vertices))
	for i := range model.Morphs {
		for _, moved := range model.Morphs[i].Vertices {
			morphs[moved.Vertex] += float32(i+1) * (moved.Offset[0] + 3*moved.Offset[1] + 7*moved.Offset[2])
		}
	}
	s, known := Skin{model: model, first: first, PointOf: make([]int32, len(model.Vertices))}, map[key]int32{}
	for i := range model.Vertices {
		v := &model.Vertices[i]
		k := key{v.Position, blend{v.Bones, v.Weights}, morphs[i]}
		point, ok := known[k]
		if !ok {
			point = int32(first + len(s.Vertices))
			known[k] = point
			s.Vertices, s.blends = append(s.Vertices, uint32(i)), append(s.blends, k.blend)
			s.rest = append(s.rest, space.Vec{X: v.Position[0], Y: v.Position[1], Z: v.Position[2]})
		}
		s.PointOf[i] = point
	}
	s.spherical = slices.DeleteFunc(slices.Clone(model.Spherical), func(sdef rig.SphericalSkin) bool { return !s.stands(uint32(sdef.Vertex)) })
	return s
}

// stands reports whether a vertex is the one that its point was made from.
func (s *Skin) stands(vertex uint32) bool {
	return s.Vertices[int(s.PointOf[vertex])-s.first] == vertex
}

// matrix takes a point at rest, in the files' units, to centimetres in the world.
type matrix struct{ x, y, z, shift space.Vec }

// Palette is the memory that posing needs.
type Palette struct {
	moves    []rig.Transform
	matrices []matrix
}

// Pose writes the model's points, in centimetres from an origin in the world. Dual quaternions are blended linearly.
func (s *Skin) Pose(figure *display.Figure, origin rig.Vec3, p *Palette, all []space.Vec) {
	p.moves, p.matrices = p.moves[:0], p.matrices[:0]
	scale := cmp.Or(figure.Scale, 1) // applied last, so that the bones' moves stay rigid
	placement := rig.Transform{Pos: figure.Placement.Pos.Sub(origin).Scale(1 / scale), Rot: figure.Placement.Rot}
	for i, bone := range s.model.Skeleton.Bones() {
		move := placement.Mul(figure.Bones[i])
		move.Pos = move.Apply(bone.Position.Scale(-1))
		p.moves = append(p.moves, move)
		p.matrices = append(p.matrices, matrix{
			Centimetres(move.Rot.Rotate(rig.Vec3{X: 1})), Centimetres(move.Rot.Rotate(rig.Vec3{Y: 1})), Centimetres(move.Rot.Rotate(rig.Vec3{Z: 1})), Centimetres(move.Pos),
		})
	}
	if len(p.moves) == 0 { // a prop may have no bones
		for i, vertex := range s.Vertices {
			all[s.first+i] = Centimetres(figure.Place(rig.Widen(s.model.Vertices[vertex].Position)).Sub(origin))
		}
		return
	}
	points := all[s.first:][:len(s.rest)]
	copy(points, s.rest)
	for i, weight := range figure.Morphs {
		if weight == 0 {
			continue
		}
		for _, moved := range s.model.Morphs[i].Vertices {
			if point := &all[s.PointOf[moved.Vertex]]; s.stands(moved.Vertex) {
				*point = point.Add(space.Vec{X: moved.Offset[0], Y: moved.Offset[1], Z: moved.Offset[2]}.Scale(float32(weight)))
			}
		}
	}
	var turned []space.Vec
	for i := range s.spherical {
		turned = append(turned, s.turn(&s.spherical[i], all, p.moves))
	}
	for i, at := range points {
		var sum space.Vec
		b := &s.blends[i]
		for slot, weight := range &b.weights {
			if weight != 0 {
				m := &p.matrices[b.bones[slot]]
				sum = sum.Add(m.x.Scale(at.X).Add(m.y.Scale(at.Y)).Add(m.z.Scale(at.Z)).Add(m.shift).Scale(weight))
			}
		}
		points[i] = sum.Scale(float32(scale))
	}
	for i, at := range turned {
		all[s.PointOf[s.spherical[i].Vertex]] = at.Scale(float32(scale))
	}
}

// turn poses an SDEF vertex: it turns about its centre, which follows the two bones.
func (s *Skin) turn(sdef *rig.SphericalSkin, morphed []space.Vec, moves []rig.Transform) space.Vec {
	v, at := &s.model.Vertices[sdef.Vertex], morphed[s.PointOf[sdef.Vertex]]
	a, b, share := moves[v.Bones[0]], moves[v.Bones[1]], float64(v.Weights[1])
	centre, r0, r1 := rig.Widen(sdef.C), rig.Widen(sdef.R0), rig.Widen(sdef.R1)
	middle := r0.Lerp(r1, share)
	carried := a.Apply(centre.Add(r0.Sub(middle).Scale(0.5))).Lerp(b.Apply(centre.Add(r1.Sub(middle).Scale(0.5))), share)
	return Centimetres(a.Rot.Slerp(b.Rot, share).Rotate(rig.Widen([3]float32{at.X, at.Y, at.Z}).Sub(centre)).Add(carried))
}

// Centimetres converts a point or a shift from the files' units.
// Centimetres converts from the files' units to centimetres.
func Centimetres(v rig.Vec3) space.Vec {
	v = v.Scale(rig.CentimetresPerUnit)
	return space.Vec{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}
