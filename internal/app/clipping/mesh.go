package clipping

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/skin"
	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// mesh is the triangles of a scene's models, sorted into layers. It is read-only once built.
type mesh struct {
	members   []member
	skins     []skin.Skin // by member
	points    int
	faces     []face
	materials []material
	layers    []layer
	pairs     [][2]int // of layers that may clip; the first is the one that should give way
	parts     []Part
	hems      []hem
	// scale is the height of the tallest model over 160 cm, for which the tolerances are given.
	scale float32
}

type face struct {
	corners  [3]int32 // points
	index    int32    // of its first corner in the model's Indices
	material int32
	part     int32
	layer    int32
	// anchor is the bone that its chain hangs from, or in a body the bone that moves it most.
	anchor int32
	// modelled has a bit for each layer that cuts or joins its own near it at rest.
	modelled uint64
}

// layer is a group's triangles, or the rest of a model's.
type layer struct {
	member int
	group  *group // nil for the body
	faces  []int32
	tree   *space.Tree
}

func layerBit(layer int32) uint64 { return 1 << (layer % 64) }

// swayingShare is the weight on a group's bones from which a vertex counts as its cloth.
const swayingShare = 0.25

func newMesh(members []member, masks *masks) *mesh {
	m := &mesh{members: slices.Clone(members)}
	var rest []space.Vec
	placements := make([]rig.Transform, len(members))
	for i := range m.members {
		own := &m.members[i]
		// Models that stand by themselves have nothing modelled in common, so at rest they are set far apart.
		low, high := own.model.Bounds()
		placements[i] = rig.Transform{Pos: rig.Vec3{X: float64(i) * 500}, Rot: rig.NoRotation()}
		if own.carrier != rig.None {
			placements[i] = placements[own.carrier].Mul(own.rest)
		}
		if len(own.groups) > 0 {
			m.scale = max(m.scale, float32((high.Y-low.Y)*own.scale*rig.CentimetresPerUnit/160))
		}
		s := skin.New(own.model, m.points)
		for _, vertex := range s.Vertices {
			rest = append(rest, skin.Centimetres(placements[i].Apply(rig.Widen(own.model.Vertices[vertex].Position).Scale(own.scale))))
		}
		m.skins, m.points = append(m.skins, s), len(rest)
		m.addFaces(i, masks)
		m.addHems(i)
	}
	m.scale = min(max(m.scale, 0.1), 10)
	for i := range m.layers {
		if l := &m.layers[i]; len(l.faces) > 0 {
			l.tree = space.NewTree(l.faces, func(id int32) [3]int32 { return m.faces[id].corners }, rest)
		}
	}
	m.pairLayers()
	m.markModelled(rest)
	return m
}

func widen(v space.Vec) rig.Vec3 {
	return rig.V(float64(v.X), float64(v.Y), float64(v.Z)).Scale(1.0 / rig.CentimetresPerUnit)
}

// addFaces adds a member's layers with their faces.
func (m *mesh) addFaces(index int, masks *masks) {
	own, s, body := &m.members[index], &m.skins[index], int32(len(m.layers))
	model := own.model
	m.layers = append(m.layers, layer{member: index})
	for i := range own.groups {
		m.layers = append(m.layers, layer{member: index, group: &own.groups[i]})
	}
	groupOf, anchorOf := own.sortBones()
	partOf := m.addParts(own)
	firstGroupPart := int32(len(m.parts))
	for _, g := range own.groups {
		m.parts = append(m.parts, Part{Model: own.alias, Group: g.tag})
	}
	known := map[[3]int32]int32{} // a face's material; many models repeat a face for its back
	for i := range model.Materials {
		source := &model.Materials[i]
		mat := newMaterial(index, i, own, masks)
		m.materials = append(m.materials, mat)
		for at := source.FirstIndex; at+3 <= source.FirstIndex+source.IndexCount && source.Primitive == rig.Triangles; at += 3 {
			corners := model.Indices[at : at+3]
			f := face{index: int32(at), material: int32(len(m.materials) - 1), layer: body}
			for k, vertex := range corners {
				f.corners[k] = s.PointOf[vertex]
			}
			key := f.corners
			if slices.Sort(key[:]); key[0] == key[1] || key[1] == key[2] {
				continue
			}
			if earlier, repeated := known[key]; repeated && m.materials[earlier].covers(&mat) {
				continue
			}
			known[key] = f.material
			bone := leadingBone(model, corners, groupOf)
			f.anchor, f.part = anchorOf[bone], partOf[bone]
			if g := groupOf[bone]; g != rig.None {
				f.layer, f.part = body+1+g, firstGroupPart+g
			}
			m.layers[f.layer].faces = append(m.layers[f.layer].faces, int32(len(m.faces)))
			m.faces = append(m.faces, f)
		}
	}
}

// sortBones returns for each bone the group that moves it, or rig.None, and its face's anchor.
func (own *member) sortBones() (groupOf, anchorOf []int32) {
	skeleton := own.model.Skeleton
	groupOf, anchorOf = slices.Repeat([]int32{rig.None}, skeleton.Len()), make([]int32, skeleton.Len())
	for i, g := range own.groups {
		for _, bone := range g.bones {
			groupOf[bone] = int32(i)
		}
	}
	for _, bone := range skeleton.Order() {
		anchorOf[bone] = int32(bone)
		if parent := skeleton.Bones()[bone].Parent; parent != rig.None {
			if groupOf[bone] == rig.None {
				groupOf[bone] = groupOf[parent]
			}
			if groupOf[bone] != rig.None {
				anchorOf[bone] = anchorOf[parent]
			}
		}
	}
	return groupOf, anchorOf
}

// leadingBone returns the swaying bone that moves a triangle most if it sways, or else the bone that does.
func leadingBone(model *rig.Model, corners []uint32, groupOf []int32) int32 {
	var bones [2]int32 // of the body, and swaying
	var weights [2]float32
	sways := 0
	for _, corner := range corners {
		v, share := &model.Vertices[corner], float32(0)
		for slot, bone := range v.Bones {
			side := 0
			if groupOf[bone] != rig.None {
				side, share = 1, share+v.Weights[slot]
			}
			if v.Weights[slot] > weights[side] {
				bones[side], weights[side] = bone, v.Weights[slot]
			}
		}
		if share >= swayingShare {
			sways = 1
		}
	}
	return bones[sways]
}

// covering ranks the kinds of group that others lie on, from the innermost.
var covering = []string{"Skirt", "Cloak", "Sleeve"}

func (l *layer) rank() int {
	if l.group == nil {
		return -1
	}
	if rank := slices.Index(covering, l.group.kind()); rank >= 0 {
		return rank
	}
	return len(covering)
}

func (m *mesh) pairLayers() {
	for i := range m.layers {
		for j := range i {
			a, b := &m.layers[i], &m.layers[j]
			switch {
			case a.tree == nil || b.tree == nil || a.group == nil && b.group == nil:
			case a.member == b.member && a.group != nil && b.group != nil && a.group.kind() == "Hair" && b.group.kind() == "Hair":
				// Strands that mingle look like hair.
			case a.rank() >= b.rank():
				m.pairs = append(m.pairs, [2]int{i, j})
			default:
				m.pairs = append(m.pairs, [2]int{j, i})
			}
		}
	}
}

func (m *mesh) triangle(id int32, points []space.Vec) space.Triangle {
	c := &m.faces[id].corners
	return space.Triangle{points[c[0]], points[c[1]], points[c[2]]}
}

// markModelled marks the faces near the places where two layers cut or join each other at rest.
// Such a line slides a little with every movement, and is no fault of the simulation.
func (m *mesh) markModelled(rest []space.Vec) {
	reach := 2 * m.scale
	for _, pair := range m.pairs {
		a, b := &m.layers[pair[0]], &m.layers[pair[1]]
		marked := map[cell]bool{}
		mark := func(point space.Vec) {
			if key := cellOf(point, reach/3); !marked[key] {
				marked[key] = true
				a.tree.Within(space.Around(point, reach), func(id int32) { m.faces[id].modelled |= layerBit(int32(pair[1])) })
				b.tree.Within(space.Around(point, reach), func(id int32) { m.faces[id].modelled |= layerBit(int32(pair[0])) })
			}
		}
		a.tree.Pairs(b.tree, func(first, second int32) {
			s, t := m.triangle(first, rest), m.triangle(second, rest)
			if from, to, ok := space.Crossing(&s, &t); ok {
				eachPiece(from, to, reach, func(p, q space.Vec) { mark(p.Lerp(q, 0.5)) })
			}
			for _, corner := range s {
				if slices.Contains(t[:], corner) {
					mark(corner)
				}
			}
		})
	}
}

// cell is a cube of a grid.
type cell [3]int32

func cellOf(point space.Vec, side float32) cell {
	floor := func(value float32) int32 { return int32(math.Floor(float64(value / side))) }
	return cell{floor(point.X), floor(point.Y), floor(point.Z)}
}

// eachPiece cuts a segment into equal pieces that are no longer than a length.
func eachPiece(from, to space.Vec, longest float32, visit func(from, to space.Vec)) {
	const most = 200 // a triangle that a broken rig has stretched across the scene costs no more
	count := int(min(to.Sub(from).Len()/longest, most)) + 1
	for i := range count {
		visit(from.Lerp(to, float32(i)/float32(count)), from.Lerp(to, float32(i+1)/float32(count)))
	}
}
