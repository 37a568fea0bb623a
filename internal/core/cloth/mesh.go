package cloth

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// mesh is a model's surface with the vertices in one place welded, and without second copies of triangles.
type mesh struct {
	model  *rig.Model
	figure figure
	moving []bool // by bone: a rigid body moves it

	points   []rig.Vec3
	narrow   []space.Vec // the same, for the trees
	pointOf  []int32     // by vertex
	vertexOf []int32     // by point: the first
	partsAt  [][]int32   // by point

	faces  []face
	faceOf []int32 // by triangle of the model, or rig.None
	parts  []part
}

type face struct {
	corners [3]int32
	part    int32
	sides   float64 // its copies that face its way, less those that face the other
}

// part is faces of one material that edges join.
type part struct {
	box
	material  int
	faces     []int32
	points    []int32
	area, rim float64  // rim is the length of its open edges
	facing    rig.Vec3 // the sum of its triangles' normals by area, copies included
	sways     bool

	chosen bool
	piece  *piece // that has taken it
}

func newMesh(model *rig.Model) *mesh {
	m := &mesh{model: model, figure: newFigure(model), moving: make([]bool, model.Skeleton.Len())}
	for _, body := range model.Bodies {
		if body.Moving && body.Bone != rig.None && !m.moving[body.Bone] {
			for _, bone := range model.Skeleton.Subtree(body.Bone) {
				m.moving[bone] = true
			}
		}
	}
	m.weld()
	m.partsAt, m.faceOf = make([][]int32, len(m.points)), slices.Repeat([]int32{rig.None}, len(model.Indices)/3)
	for i := range model.Materials {
		m.findParts(i)
	}
	return m
}

// weld gives vertices one point if exporters' rounding is all that parts them.
func (m *mesh) weld() {
	const tolerance, cellSize = 0.02 * centimetre, 0.25 * centimetre
	last := make(map[cell]int32, len(m.model.Vertices))
	var before []int32 // by point: the one before it in its cell
	find := func(at rig.Vec3) int32 {
		reach := rig.V(tolerance, tolerance, tolerance)
		low, high := cellAt(at.Sub(reach), cellSize), cellAt(at.Add(reach), cellSize)
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				for z := low[2]; z <= high[2]; z++ {
					for point := last[cell{x, y, z}] - 1; point >= 0; point = before[point] {
						if distance(m.points[point], at) <= tolerance {
							return point
						}
					}
				}
			}
		}
		return rig.None
	}
	m.pointOf = make([]int32, len(m.model.Vertices))
	for i := range m.model.Vertices {
		at := rig.Widen(m.model.Vertices[i].Position)
		point := find(at)
		if point == rig.None {
			own := cellAt(at, cellSize)
			point, before = int32(len(m.points)), append(before, last[own]-1)
			last[own] = point + 1
			m.points, m.narrow, m.vertexOf = append(m.points, at), append(m.narrow, narrow(at)), append(m.vertexOf, int32(i))
		}
		m.pointOf[i] = point
	}
}

// addFaces adds a material's triangles, each once whichever way it faces.
func (m *mesh) addFaces(material *rig.Material) {
	known := make(map[[3]int32]int32, material.IndexCount/3)
	for at := material.FirstIndex; material.Primitive == rig.Triangles && at+3 <= material.FirstIndex+material.IndexCount; at += 3 {
		indices := m.model.Indices[at:]
		corners := [3]int32{m.pointOf[indices[0]], m.pointOf[indices[1]], m.pointOf[indices[2]]}
		sorted := corners
		if slices.Sort(sorted[:]); sorted[0] == sorted[1] || sorted[1] == sorted[2] {
			continue
		}
		index, twice := known[sorted]
		if !twice {
			index = int32(len(m.faces))
			known[sorted], m.faces = index, append(m.faces, face{corners: corners})
		}
		m.faceOf[at/3] = index
		m.faces[index].sides += math.Copysign(1, areaOf(m.points, corners).Dot(areaOf(m.points, m.faces[index].corners)))
	}
}

func (m *mesh) findParts(material int) {
	first := len(m.faces)
	m.addFaces(&m.model.Materials[material])
	faces := m.faces[first:]
	type use struct{ count, face int32 }
	uses := make(map[edge]use, 2*len(faces))
	for i, f := range faces {
		for _, e := range edgesOf(f.corners) {
			uses[e] = use{uses[e].count + 1, int32(i)}
		}
	}
	joined := newSets(len(faces))
	for i, f := range faces {
		for _, e := range edgesOf(f.corners) {
			if u := uses[e]; u.count != 3 { // three meet where a sheet is fixed to the side of something
				joined.join(int32(i), u.face)
			}
		}
	}
	firstPart, partOf := len(m.parts), map[int32]int{}
	for i := range faces {
		index, known := partOf[joined.find(int32(i))]
		if !known {
			index = len(m.parts)
			partOf[joined.find(int32(i))], m.parts = index, append(m.parts, part{box: emptyBox(), material: material})
		}
		p, corners := &m.parts[index], faces[i].corners
		faces[i].part, p.faces, p.area = int32(index), append(p.faces, int32(first+i)), p.area+areaOf(m.points, corners).Len()
		p.facing = p.facing.Add(areaOf(m.points, corners).Scale(faces[i].sides))
		for k, e := range edgesOf(corners) {
			if uses[e].count == 1 {
				p.rim += distance(m.points[e[0]], m.points[e[1]])
			}
			if point := corners[k]; !slices.Contains(m.partsAt[point], int32(index)) {
				m.partsAt[point], p.points = append(m.partsAt[point], int32(index)), append(p.points, point)
				p.add(m.points[point])
			}
		}
	}
	for i := firstPart; i < len(m.parts); i++ {
		m.parts[i].sways = m.swayingShare(m.parts[i].points) > 0.4
	}
}

func (m *mesh) swayingShare(points []int32) (share float64) {
	for _, point := range points {
		v := &m.model.Vertices[m.vertexOf[point]]
		for slot, weight := range v.Weights {
			if weight > 0 && m.moving[v.Bones[slot]] {
				share += float64(weight)
			}
		}
	}
	return share / float64(len(points))
}

// boneAt returns the bone that moves a point most, or the one that this hangs from if it sways. It is rig.None in a
// model without bones.
func (m *mesh) boneAt(point int32) int {
	v := &m.model.Vertices[m.vertexOf[point]]
	if slices.Max(v.Weights[:]) == 0 {
		return rig.None
	}
	bone := v.MainBone()
	for bone != rig.None && m.moving[bone] {
		bone = m.model.Skeleton.Bones()[bone].Parent
	}
	return bone
}

func (m *mesh) placeAt(point int32) rig.Place { return m.figure.placeOf(m.boneAt(point)) }

// isSolid reports a part that is closed, or nearly so, and thick for its width. On a figure a long one counts as
// cloth, as scarves and locks are modelled that way.
func (m *mesh) isSolid(p *part) bool {
	if p.rim > p.size()/2 {
		return false
	}
	volume, centre := 0.0, p.centre()
	for _, index := range p.faces {
		corners := m.faces[index].corners
		volume += areaOf(m.points, corners).Dot(m.points[corners[0]].Sub(centre)) / 3
	}
	thickness, width := 2*math.Abs(volume)/p.area, p.area/(2*p.size())
	const thickest, slender = 0.12, 15
	return thickness > thickest*width && (m.placeAt(p.points[0]).Part == rig.NoPart || p.size() < slender*thickness)
}

func (m *mesh) isVisible(part int32) bool {
	return m.model.Materials[m.parts[part].material].Diffuse[3] > 0
}

func (m *mesh) treeOf(faces []int32) *space.Tree {
	if len(faces) == 0 {
		return nil
	}
	return space.NewTree(faces, func(face int32) [3]int32 { return m.faces[face].corners }, m.narrow)
}

// facesNear returns the faces of the wanted parts that may come within reach of a box.
func (m *mesh) facesNear(around box, reach float64, wanted func(part int32) bool) (faces []int32) {
	around = around.grown(reach)
	for i := range m.parts {
		if !m.parts[i].meets(around) || !wanted(int32(i)) {
			continue
		}
		for _, face := range m.parts[i].faces {
			own := emptyBox()
			for _, corner := range m.faces[face].corners {
				own.add(m.points[corner])
			}
			if own.meets(around) {
				faces = append(faces, face)
			}
		}
	}
	return faces
}

// nearestIn returns a tree's nearest face within reach, and the place on it. The tree may be nil.
func (m *mesh) nearestIn(tree *space.Tree, at rig.Vec3, reach float64) (face int32, on rig.Vec3, found bool) {
	if tree == nil {
		return 0, rig.Vec3{}, false
	}
	face, nearest, found := tree.Nearest(narrow(at), float32(reach), m.narrow, func(int32) bool { return true })
	return face, widen(nearest), found
}

// partAt returns the part of some materials that a place lies on.
func (m *mesh) partAt(at rig.Vec3, materials []int) (part int32, found bool) {
	const farthest = 10 * centimetre
	faces := m.facesNear(box{at, at}, farthest, func(part int32) bool { return slices.Contains(materials, m.parts[part].material) })
	face, _, found := m.nearestIn(m.treeOf(faces), at, farthest)
	if !found {
		return rig.None, false
	}
	return m.faces[face].part, true
}
