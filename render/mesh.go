package render

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// mesh is the part of a model that all its figures share.
type mesh struct {
	gpu.Objects
	model             *rig.Model
	vertices, indices uint32
	anchors           uint32 // for SDEF, or 0
	skinning          shaders.Features
	// boneBoxes hold, at rest, the vertices that each bone moves. Posed, they bound the model without reading it back.
	boneBoxes []bounds.Box
	// morphBoxes hold each morph's offsets, and morphBones the bones whose vertices it moves.
	morphBoxes []bounds.Box
	morphBones [][]int32
	traits     []traits // by material
	edgeScale  float64  // the largest
}

// traits are what a material's triangles allow to be skipped.
type traits struct {
	repeats bool // its UVs can leave the unit square
	solid   bool // it has many triangles, facing all ways alike
}

// anchors are the centre of an SDEF vertex and the two points that follow its bones.
type anchors [3][3]float32

func (r *Renderer) mesh(model *rig.Model) *mesh {
	return r.meshes.get(model, func() *mesh { return newMesh(r.device.Group(), model) })
}

func newMesh(group gpu.Objects, model *rig.Model) *mesh {
	m := &mesh{Objects: group, model: model}
	m.vertices = gpu.BufferOf(&m.Objects, model.Vertices, gl.STATIC_DRAW)
	m.indices = gpu.BufferOf(&m.Objects, model.Indices, gl.STATIC_DRAW)
	m.measureBones()
	m.measureMorphs()
	m.findTraits()
	if m.skinning&shaders.Spherical != 0 {
		m.anchors = gpu.BufferOf(&m.Objects, sphericalAnchors(model), gl.STATIC_DRAW)
	}
	return m
}

// eachBone visits the bones that move a vertex. The first stands in for the model itself when it has none.
func eachBone(v *rig.Vertex, visit func(bone int32)) {
	for slot, bone := range v.Bones {
		if v.Weights[slot] != 0 || slot == 0 && v.Weights == [4]float32{} {
			visit(bone)
		}
	}
}

func (m *mesh) measureBones() {
	m.boneBoxes = make([]bounds.Box, max(m.model.Skeleton.Len(), 1))
	for i := range m.boneBoxes {
		m.boneBoxes[i] = bounds.Empty()
	}
	for i := range m.model.Vertices {
		v := &m.model.Vertices[i]
		eachBone(v, func(bone int32) { m.boneBoxes[bone] = m.boneBoxes[bone].With(rig.Widen(v.Position)) })
		m.skinning |= shaders.Spherical.When(v.Skinning == rig.SphericalSkinning) |
			shaders.DualQuaternion.When(v.Skinning == rig.DualQuaternionSkinning)
		m.edgeScale = max(m.edgeScale, float64(v.EdgeScale), float64(-v.EdgeScale))
	}
	// Linear blending stays between the bones' boxes; the other kinds swing round on an arc outside them.
	margin := 0.01
	if m.skinning != 0 {
		margin = 0.5
	}
	for i, b := range m.boneBoxes {
		if !b.Empty() {
			m.boneBoxes[i] = b.Grown(margin * b.Diagonal())
		}
	}
}

func (m *mesh) measureMorphs() {
	m.morphBoxes, m.morphBones = make([]bounds.Box, len(m.model.Morphs)), make([][]int32, len(m.model.Morphs))
	listedBy := make([]int, len(m.boneBoxes))
	for i := range m.model.Morphs {
		for _, offset := range m.model.Morphs[i].Vertices {
			m.morphBoxes[i] = m.morphBoxes[i].With(rig.Widen(offset.Offset))
			eachBone(&m.model.Vertices[offset.Vertex], func(bone int32) {
				if listedBy[bone] != i+1 {
					listedBy[bone] = i + 1
					m.morphBones[i] = append(m.morphBones[i], bone)
				}
			})
		}
	}
}

func (m *mesh) findTraits() {
	outside := make([]bool, len(m.model.Vertices))
	for i := range outside {
		uv := m.model.Vertices[i].UV
		outside[i] = min(uv[0], uv[1]) < 0 || max(uv[0], uv[1]) > 1
	}
	for i := range m.model.Morphs {
		for _, offset := range m.model.Morphs[i].UVs {
			outside[offset.Vertex] = true
		}
	}
	for i := range m.model.Materials {
		run := m.model.Indices[m.model.Materials[i].FirstIndex:][:m.model.Materials[i].IndexCount]
		m.traits = append(m.traits, traits{
			repeats: slices.ContainsFunc(run, func(vertex uint32) bool { return outside[vertex] }),
			solid:   m.isSolid(run),
		})
	}
}

func (m *mesh) isSolid(indices []uint32) bool {
	const fewestTriangles, mostImbalance = 2000, 0.15
	if len(indices) < 3*fewestTriangles {
		return false
	}
	var sum rig.Vec3
	area := 0.0
	for corners := range slices.Chunk(indices[:len(indices)/3*3], 3) {
		at := func(i int) rig.Vec3 { return rig.Widen(m.model.Vertices[corners[i]].Position) }
		normal := at(1).Sub(at(0)).Cross(at(2).Sub(at(0)))
		sum, area = sum.Add(normal), area+normal.Len()
	}
	return sum.Len() < mostImbalance*area
}

// sphericalAnchors shifts the stored points so that their blend is the centre, and the rest pose stays as modelled.
func sphericalAnchors(model *rig.Model) []anchors {
	all := make([]anchors, len(model.Vertices))
	for i := range all {
		position := model.Vertices[i].Position
		all[i] = anchors{position, position, position}
	}
	for _, skin := range model.Spherical {
		centre, r0, r1 := rig.Widen(skin.C), rig.Widen(skin.R0), rig.Widen(skin.R1)
		blend := r0.Lerp(r1, float64(model.Vertices[skin.Vertex].Weights[1]))
		anchor := func(r rig.Vec3) [3]float32 { return centre.Add(r.Sub(blend).Scale(0.5)).Narrow() }
		all[skin.Vertex] = anchors{skin.C, anchor(r0), anchor(r1)}
	}
	return all
}
