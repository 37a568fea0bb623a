package natural

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// A ribbon is a long and slender end of a garment that no tie holds. It hangs as long hair does, and lies on the
// garment's own cloth.
const (
	// shortestRibbon is a share of the model's height, and slenderness the least length over the width.
	shortestRibbon, slenderness = 1.0 / 8, 3
	// ribbonReach, in centimetres, is how far a ribbon may fall or swing onto the cloth.
	ribbonReach = 20
)

// branch is a link with all that hangs from it, in centimetres.
type branch struct {
	tied                  bool
	length, width, lowest float64
}

func (b *rigger) branches() []branch {
	links := b.system.Links
	branches := slices.Repeat([]branch{{lowest: math.Inf(1)}}, len(links))
	for _, tie := range b.system.Ties {
		for _, link := range [...]int32{tie.A.Link, tie.B.Link} {
			if link != rig.None {
				branches[link].tied = true
			}
		}
	}
	for i, link := range slices.Backward(links) {
		own := &branches[i]
		own.length, own.lowest = own.length+2*link.Centre.Len(), min(own.lowest, link.Pivot.Y+2*link.Centre.Y)
		if n := len(link.Ribs); n > 0 {
			own.width = max(own.width, link.Ribs[0].To.Sub(link.Ribs[n-1].To).Len()+2*link.Ribs[0].Radius)
		}
		if link.Parent != rig.None {
			above := &branches[link.Parent]
			*above = branch{above.tied || own.tied, max(above.length, own.length), max(above.width, own.width), min(above.lowest, own.lowest)}
		}
	}
	return branches
}

// loosenRibbons takes most of their support from the links of ribbons.
func (b *rigger) loosenRibbons() {
	for i, own := range b.branches() {
		link, source := &b.system.Links[i], &b.sources[i]
		slender := own.length > shortestRibbon*b.anatomy.Height && own.length > slenderness*own.width
		switch {
		case link.Parent != rig.None && b.sources[link.Parent].loose != 0:
			source.loose = b.sources[link.Parent].loose
		case slender && !own.tied && link.Axis.Y < 0:
			// One that trailed on the ground would have no single place of rest, so it falls only that far.
			slant := func(drop float64) float64 { return math.Acos(spec.Clamp(drop/own.length, 0, 1)) }
			kept := slant(link.Pivot.Y-own.width/2) / (slant(link.Pivot.Y-own.lowest) + spec.Epsilon)
			source.loose = 1 - spec.Clamp(min(kept, 1)/b.anatomy.Support, garment.LooseSupport, 1/b.anatomy.Support)
		}
		link.Loose = source.loose != 0
	}
}

// sheetMount is where on a link of the group itself an obstacle has its centre.
type sheetMount struct {
	link int32
	at   rig.Vec3
}

// fitOwnSheet lets ribbons that were modelled over the group's own cloth lie on it.
func (b *rigger) fitOwnSheet() (fittings []linkage.Fitting) {
	for _, own := range b.anatomy.Garments {
		m := b.memberOf[own.Bone]
		if m == rig.None || b.linkOf[m] == rig.None || b.sources[b.linkOf[m]].loose > 0 {
			continue
		}
		rest, link := b.atRest(own), b.linkOf[m]
		over := make([]bool, len(b.sources))
		for i, source := range b.sources {
			away := b.pivots[i].Add(b.system.Links[i].Centre).Sub(rest.At.Pos)
			over[i] = source.loose > 0 && away.Len() < ribbonReach+own.RadiusA && away.Dot(own.Outward) > own.RadiusA/2 && !b.hangsFrom(int32(i), link)
		}
		if slices.Contains(over, true) {
			b.sheet = append(b.sheet, sheetMount{link, rest.At.Pos.Sub(b.pivots[link])})
			fittings = append(fittings, linkage.Fitting{Obstacle: own.Obstacle, Meets: func(link int) bool { return over[link] }, AtRest: rest, Anchor: rig.None})
		}
	}
	return fittings
}

func (b *rigger) hangsFrom(link, above int32) bool {
	for link > above {
		link = b.system.Links[link].Parent
	}
	return link == above
}

// placeOwnSheet places those obstacles as the links last were on their anchors.
func (g *Group) placeOwnSheet() {
	if len(g.rigging.sheet) == 0 {
		return
	}
	links, places := g.work.solver.Place(&g.links), g.colliders[len(g.rigging.mounts):]
	for i, mount := range g.rigging.sheet {
		places[i] = rig.Transform{Pos: links[mount.link].Apply(mount.at), Rot: links[mount.link].Rot}
	}
}
