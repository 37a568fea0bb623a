package cloth

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// piece is the parts that sway as one: some that were chosen, and their trim and linings.
type piece struct {
	*mesh
	box             // of the chosen parts
	members []int32 // parts
	area    float64 // of the chosen parts
	outfit  *outfit // nil if nobody wears it

	front    *space.Tree // of the chosen parts
	stitches []edge      // tie each part that is not welded on to the cloth beneath it
}

// gather returns the piece that a chosen part belongs to.
func (m *mesh) gather(first int32) *piece {
	p := &piece{mesh: m, box: emptyBox()}
	p.take(first)
	var faces []int32
	for done := 0; done != len(p.members); done++ { // the list grows
		member := &m.parts[p.members[done]]
		p.add(member.low)
		p.add(member.high)
		p.area, faces = p.area+member.area, append(faces, member.faces...)
		for _, point := range member.points {
			for _, other := range m.partsAt[point] {
				if m.parts[other].chosen && m.parts[other].piece == nil {
					p.take(other)
				}
			}
		}
	}
	p.front, p.outfit = m.treeOf(faces), m.outfitOf(faces, p.box)
	p.addTrim()
	return p
}

func (p *piece) take(part int32) {
	p.parts[part].piece, p.members = p, append(p.members, part)
}

func (p *piece) owns(part int32) bool { return p.parts[part].piece == p }

// extent is its size, or less for a long strip.
func (p *piece) extent() float64 { return min(p.size(), 4*math.Sqrt(p.area)) }

// layerGap is the farthest that a lining lies from its cloth.
func (p *piece) layerGap() float64 {
	if p.outfit != nil {
		return min(0.015*p.figure.height, 0.1*p.size())
	}
	return clamp(0.025*p.size(), 0.5*centimetre, 10*centimetre)
}

// addTrim takes in the parts that go with the cloth. What is sewn to trim may be trim too.
func (p *piece) addTrim() {
	around := p.grown(p.trimReach())
	var near []int32
	for i := range p.parts {
		if p.parts[i].piece == nil && p.parts[i].meets(around) {
			near = append(near, int32(i))
		}
	}
	const rounds = 3
	for range rounds {
		before := len(p.members)
		for _, part := range near {
			if p.parts[part].piece == nil && p.isTrim(&p.parts[part]) {
				p.take(part)
			}
		}
		if len(p.members) == before {
			break
		}
	}
}

// trimReach is the farthest that trim stands out from its cloth.
func (p *piece) trimReach() float64 {
	return max(0.2*min(p.size(), 2*math.Sqrt(p.area)), p.layerGap())
}

// contact is how another part lies to a piece, apart from where it fits the body.
type contact struct {
	points         int
	sewn, touching box // the points that it shares with the piece, and those that touch it or nearly
	seams          int // points that it shares
	abutting       int // within a hair's breadth
	lining         int // within the gap between layers
	within         int // within the reach of trim
	inner          int // of those, on the side of the body
	stitch         edge
	gap            float64 // at the stitch
}

func (p *piece) contactWith(other *part) contact {
	const hair = 0.1 * centimetre
	c := contact{sewn: emptyBox(), touching: emptyBox(), gap: math.Inf(1)}
	reach, gap := p.trimReach(), p.layerGap()
	for _, point := range other.points {
		at := p.points[point]
		if p.outfit != nil && p.outfit.fits(at, p.boneAt(point)) {
			continue
		}
		if c.points++; slices.ContainsFunc(p.partsAt[point], p.owns) {
			c.seams++
			c.sewn.add(at)
			c.touching.add(at)
		}
		face, on, found := p.nearestIn(p.front, at, reach)
		if !found {
			continue
		}
		apart := distance(at, on)
		if c.within++; apart < c.gap {
			c.gap, c.stitch = apart, edge{point, p.faces[face].corners[0]}
		}
		if p.outfit != nil && at.Sub(on).Dot(p.outfit.outward(on, p.outfit.carrier(p.boneAt(p.faces[face].corners[0])))) < -hair*apart {
			c.inner++
		}
		if apart <= gap {
			c.lining++
			c.touching.add(at)
		}
		if apart <= hair {
			c.abutting++
		}
	}
	return c
}

func (p *piece) isTrim(other *part) bool {
	const largest = 4 // times the area of the cloth
	if other.area > largest*p.area {
		return false
	}
	c := p.contactWith(other)
	most := func(count int) bool { return 10*count >= 9*c.points }
	var trim bool
	switch {
	case c.seams == 0 && (c.lining == 0 || other.sways):
	case other.chosen && (c.seams > 0 || c.abutting >= 3):
		trim = true
	case p.bears(other, &c):
	case c.seams > 0: // a border, or a lower tier
		trim = most(c.within) || p.outfit != nil && c.sewn.high.Y < p.level(0.5) && other.high.Y < p.level(0.6)
	case p.outfit != nil && !alike(p.placeAt(c.stitch[0]), p.placeAt(c.stitch[1])):
	case 2*c.inner > c.within && other.area < p.area/8 && 2*c.abutting < c.points: // a belt under a coat
	case most(c.lining) && (p.outfit == nil || other.area < 1.5*p.area):
		trim = true
	default: // a button, a fringe or a weight; on a stage it must not stand on anything
		trim = c.within == c.points && c.gap < p.layerGap()/2 && (other.size() < 1.5*p.trimReach() || c.abutting >= 3)
	}
	if trim && c.seams == 0 {
		if p.outfit == nil && !most(c.lining) && !other.chosen && p.standsOnSomething(other) {
			return false
		}
		p.stitches = append(p.stitches, c.stitch)
	}
	return trim
}

// alike reports whether two places move together. A skirt may be skinned to the legs, but a garter is not sewn to it.
func alike(a, b rig.Place) bool {
	return a.Part.IsLeg() == b.Part.IsLeg() && a.Part.IsArm() == b.Part.IsArm()
}

// bears reports a part that the cloth hangs from, however small: a rail or a ring at its top, or a pole.
func (p *piece) bears(other *part, c *contact) bool {
	top := p.level(0.9) - p.layerGap()
	if c.touching.low.Y >= top && p.height() > 2*p.layerGap() && (other.high.Y > p.high.Y || p.isSolid(other)) {
		return true
	}
	if p.outfit != nil || other.high.Y < top {
		return false
	}
	// A border of the same length would end where the cloth does.
	longer := other.height() > 1.1*p.height()+p.layerGap()
	return longer || other.size() > p.height()/2 && p.isSolid(other)
}

// standsOnSomething reports a part that touches something besides the cloth, as a flower in a pot beside a curtain does.
func (p *piece) standsOnSomething(other *part) bool {
	own := p.faces[other.faces[0]].part
	large := p.treeOf(p.facesNear(other.box, p.layerGap()/2, func(part int32) bool {
		return part != own && !p.owns(part) && p.parts[part].size() > p.size()/2
	}))
	return slices.ContainsFunc(other.points, func(point int32) bool {
		_, _, found := p.nearestIn(large, p.points[point], p.layerGap()/2)
		return found
	})
}
