package clipping

import (
	"slices"

	"github.com/kazami/kazami/internal/core/skin"
	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// probe is a mesh in one pose, with what has been found in it. One goroutine uses it at a time.
type probe struct {
	*mesh
	origin    rig.Vec3 // keeps 32 bits enough, however far the models are from the world's
	posed     []space.Vec
	palette   skin.Palette
	trees     []*space.Tree // by layer
	opacities []float32     // by material

	pieces []piece
	spots  []spot
	spotAt map[spotKey]int32
	// blockers are the faces that last hid a spot along each sight line. The next spot is usually close by.
	blockers [len(sightLines)]int32
}

// piece is a short stretch of the line in which two faces cut each other.
type piece struct {
	from, to space.Vec
	spot     int32
}

type spotKey struct {
	cell
	parts [2]int32
}

// spot is the pieces of one pair in one cell, which are seen or hidden together.
type spot struct {
	parts  [2]int32
	at     space.Vec
	length float32
	seen   bool
}

// spotSide is the side of a spot's cell, in centimetres.
const spotSide = 1.5

func newProbe(m *mesh) *probe {
	p := &probe{
		mesh: m, posed: make([]space.Vec, m.points), trees: make([]*space.Tree, len(m.layers)),
		opacities: make([]float32, len(m.materials)), spotAt: map[spotKey]int32{},
	}
	for i, l := range m.layers {
		if l.tree != nil {
			p.trees[i] = l.tree.Clone()
		}
	}
	return p
}

// look poses the mesh, and finds the spots and which of them can be seen.
func (p *probe) look(m *Moment) {
	p.pieces, p.spots = p.pieces[:0], p.spots[:0]
	if clear(p.spotAt); len(p.pairs) == 0 {
		return
	}
	p.pose(m)
	for _, pair := range p.pairs {
		p.trees[pair[0]].Pairs(p.trees[pair[1]], p.cross)
	}
	for i := range p.spots {
		p.spots[i].seen = p.seen(p.spots[i].at)
	}
}

func (p *probe) pose(m *Moment) {
	p.origin = m.frame.Figures[m.members[0].figure].Placement.Pos
	for i := range p.skins {
		p.skins[i].Pose(&m.frame.Figures[m.members[i].figure], p.origin, &p.palette, p.posed)
	}
	for _, tree := range p.trees {
		if tree != nil {
			tree.Refit(p.posed)
		}
	}
	for i := range p.materials {
		mat := &p.materials[i]
		own := &m.members[mat.member]
		if p.opacities[i] = mat.opacity(&m.frame.Figures[own.figure]); m.frame.Figures[own.figure].Hides(mat.index) {
			p.opacities[i] = 0
		}
	}
}

// cross records the line in which a swaying face cuts another, if that counts.
func (p *probe) cross(first, second int32) {
	f, g := &p.faces[first], &p.faces[second]
	switch {
	case f.modelled&layerBit(g.layer) != 0 && g.modelled&layerBit(f.layer) != 0:
		return
	case f.material == g.material && f.anchor == g.anchor && p.layers[g.layer].group == nil:
		return // a lock of hair sinks into the hair that it grows from
	case p.opacities[f.material] < clearBelow || p.opacities[g.material] < clearBelow:
		return
	}
	s, t := p.triangle(first, p.posed), p.triangle(second, p.posed)
	from, to, ok := space.Crossing(&s, &t)
	if !ok {
		return
	}
	side := spotSide * p.scale
	eachPiece(from, to, side, func(from, to space.Vec) {
		middle := from.Lerp(to, 0.5)
		if u, v := s.Weights(middle); !p.drawn(f, u, v) {
			return
		}
		if u, v := t.Weights(middle); !p.drawn(g, u, v) {
			return
		}
		key := spotKey{cellOf(middle, side), [2]int32{f.part, g.part}}
		index, known := p.spotAt[key]
		if !known {
			index = int32(len(p.spots))
			p.spotAt[key], p.spots = index, append(p.spots, spot{parts: key.parts, at: middle})
		}
		// A lining, or a dense bunch of strands, leaves several lines that the eye takes for one.
		p.spots[index].length = min(p.spots[index].length+to.Sub(from).Len(), 2*side)
		p.pieces = append(p.pieces, piece{from, to, index})
	})
}

// drawn reports whether a point of a face is opaque enough to see.
func (p *probe) drawn(f *face, u, v float32) bool {
	mat, opacity := &p.materials[f.material], p.opacities[f.material]
	if mat.mask != nil {
		model := p.members[mat.member].model
		a, b, c := model.Vertices[model.Indices[f.index]].UV, model.Vertices[model.Indices[f.index+1]].UV, model.Vertices[model.Indices[f.index+2]].UV
		opacity *= mat.mask.at(a[0]+u*(b[0]-a[0])+v*(c[0]-a[0]), a[1]+u*(b[1]-a[1])+v*(c[1]-a[1]))
	}
	return opacity >= clearBelow
}

func (p *probe) sightRay(point, direction space.Vec) space.Ray {
	const clearance = 0.05 // cm, so that the two faces that cross do not hide their own line
	return space.NewRay(point.Add(direction.Scale(clearance*p.scale)), direction)
}

func (p *probe) hides(id int32, ray *space.Ray) bool {
	t := p.triangle(id, p.posed)
	u, v, hit := ray.Hit(&t)
	return hit && p.drawn(&p.faces[id], u, v)
}

// blocker returns a face that a ray cannot see through, or rig.None.
func (p *probe) blocker(ray *space.Ray) int32 {
	found := int32(rig.None)
	for _, tree := range p.trees {
		if tree != nil && tree.Along(ray, func(id int32) bool { found = id; return p.hides(id, ray) }) {
			return found
		}
	}
	return rig.None
}

func (p *probe) blocked(point, direction space.Vec) bool {
	ray := p.sightRay(point, direction)
	return p.blocker(&ray) != rig.None
}

func (p *probe) seen(point space.Vec) bool {
	for i, direction := range &sightLines {
		if ray := p.sightRay(point, direction); !p.hides(p.blockers[i], &ray) {
			blocker := p.blocker(&ray)
			if blocker == rig.None {
				return true
			}
			p.blockers[i] = blocker
		}
	}
	return false
}

func (p *probe) pair(s *spot) Pair {
	return Pair{Group: p.parts[s.parts[0]], Through: p.parts[s.parts[1]]}
}

// crossings sums the spots that are seen, by pair.
func (p *probe) crossings() (crossings []Crossing) {
	var keys [][2]int32
	for i := range p.spots {
		s := &p.spots[i]
		if !s.seen {
			continue
		}
		at := slices.Index(keys, s.parts)
		if at < 0 {
			at, keys, crossings = len(keys), append(keys, s.parts), append(crossings, Crossing{Pair: p.pair(s)})
		}
		crossings[at].Size += float64(s.length)
	}
	return crossings
}
