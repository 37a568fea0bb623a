package linkage

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

const (
	// The stiffness of a contact, in the mass of a link over h².
	contactFirmness, armFirmness, garmentFirmness = 35.0, 8.0, 30.0
	// What one substep tries to undo at most, so that what is found deep inside comes out without being flung.
	deepest, deepestYielding, deepestBehind, deepestSettled = 4.0, 2.5, 1.0, 0.6
	// softDepth is where a contact reaches its full stiffness, and rootReach how far from a chain's root it does.
	softDepth, rootReach = 1.5, 4.0
	// garmentSide is the cosine between a normal and a garment's outward side below which a contact on it fades.
	garmentSide = 0.4
	// Friction is viscous below a slip of creep in one substep, so that nothing hangs on a slope for good.
	friction, creep = 0.08, 0.3
)

// findContacts adds the contacts of the first substep, and notes the ribs that may touch in the others.
func (s *Solver) findContacts(spare float64) {
	var placed segment
	var t touch
	s.ribs = s.ribs[:0]
	for i, of := range s.pairsOf {
		if of.from == of.to {
			continue
		}
		l, w, pairs := &s.Links[i], &s.work[i], s.pairs[of.from:of.to]
		for r := range l.Ribs {
			rib := &l.Ribs[r]
			lever, overlaps, thickness := w.axes.apply(rib.From), s.overlapsOf(int(l.firstRib)+r), rib.Radius+s.Tunings[i].Margin
			placed.set(w.pivot.Add(lever), w.axes.apply(rib.To.Sub(rib.From)), farBias)
			for _, k := range pairs {
				radius := thickness
				if int(k) < len(overlaps) {
					if overlaps[k] == never {
						continue
					}
					radius -= float64(overlaps[k])
				}
				if !s.shapes[k].touches(&t, &placed, radius, spare) {
					continue
				}
				if spare > 0 && len(s.ribs) < cap(s.ribs) {
					s.ribs = append(s.ribs, nearPair{int32(i), int32(r), k, radius})
				}
				if t.distance < radius {
					s.addContact(int32(i), &s.shapes[k], &t, lever.Add(placed.span.Scale(t.share)), radius, 1)
				}
			}
		}
	}
}

// addContacts adds the contacts of a later substep.
func (s *Solver) addContacts() {
	var placed segment
	var t touch
	var lever rig.Vec3
	var last *Rib
	for i := range s.ribs {
		near := &s.ribs[i]
		if w, rib := &s.work[near.owner], &s.Links[near.owner].Ribs[near.rib]; rib != last {
			last, lever = rib, w.axes.apply(rib.From)
			placed.set(w.pivot.Add(lever), w.axes.apply(rib.To.Sub(rib.From)), farBias)
		}
		if shape := &s.shapes[near.obstacle]; shape.touches(&t, &placed, near.radius, 0) {
			s.addContact(near.owner, shape, &t, lever.Add(placed.span.Scale(t.share)), near.radius, 1)
		}
	}
}

// gap is the cloth between a tie's links, with the levers of its ends.
type gap struct {
	segment
	leverA, leverB rig.Vec3
}

func (g *gap) set(from, across, leverA, leverB rig.Vec3) {
	g.segment.set(from, across, 0)
	g.leverA, g.leverB = leverA, leverB
}

// findGapContacts keeps a gap out of what is near either of its links, in the first substep.
func (s *Solver) findGapContacts(index int, g *gap) {
	tie, overlaps := &s.Ties[index], s.overlapsOf(s.ribCount()+index)
	var tried []int32
	for _, link := range [...]int32{tie.A.Link, tie.B.Link} {
		pairs := s.pairs[s.pairsOf[link].from:s.pairsOf[link].to]
		for _, k := range pairs {
			if int(k) >= len(overlaps) || overlaps[k] == never || slices.Contains(tried, k) {
				continue
			}
			near := nearPair{owner: int32(index), obstacle: k, radius: tie.Radius + s.Tunings[tie.A.Link].Margin - float64(overlaps[k])}
			if !s.addGapContact(near, approach, g) {
				continue
			}
			if len(s.gaps) < cap(s.gaps) {
				s.gaps = append(s.gaps, near)
			}
			if shape := &s.shapes[k]; !s.pierced && overlaps[k] < softDepth && s.Links[link].isGarment() {
				s.pierced = shape.pierces(g.from.Sub(g.leverA), g.from, g.from.Add(g.span), g.from.Add(g.span).Sub(g.leverB))
			}
		}
		tried = pairs
	}
}

// addGapContact reports whether the tie is within spare of touching.
func (s *Solver) addGapContact(near nearPair, spare float64, g *gap) bool {
	var t touch
	tie, shape := &s.Ties[near.owner], &s.shapes[near.obstacle]
	if !shape.touches(&t, &g.segment, near.radius, spare) {
		return false
	}
	if middle := 4 * t.share * (1 - t.share); t.distance < near.radius && middle > 0 { // toward the ends the ribs take over
		s.addContact(tie.A.Link, shape, &t, g.leverA, near.radius, middle*(1-t.share))
		s.addContact(tie.B.Link, shape, &t, g.leverB, near.radius, middle*t.share)
	}
	return true
}

func (s *Solver) addContact(link int32, o *shape, t *touch, lever rig.Vec3, radius, share float64) {
	if !o.tracked {
		o.track(1)
	}
	normal, depth := t.normal, radius-t.distance
	l, w := &s.Links[link], &s.work[link]
	firmness, most := contactFirmness, deepest
	switch o.Side {
	case Covered:
		if s.calm {
			share *= s.holding(link, o, t, lever)
		}
		if !l.isGarment() {
			break
		}
		// The side is judged as the leg has turned, so that the front of a skirt belongs on top of a raised thigh.
		outward := o.turn.Rotate(l.Outward)
		if behind := s.behindness(normal.Dot(outward)); behind > 0 {
			normal, most, firmness = outward, deepestBehind, armFirmness*behind*(1-s.settled)
		} else {
			firmness *= -behind
		}
	case Yielding:
		firmness, most = armFirmness, deepestYielding
	case Pressing:
		firmness, most = armFirmness*unitRange(-normal.Dot(w.axes.apply(l.Outward))/garmentSide), deepestYielding
	case Outside:
		firmness, most = garmentFirmness*unitRange(normal.Dot(o.outward)/garmentSide), deepestYielding
	}
	// Near its root a chain can hardly give way, and would only be wrenched about.
	free := unitRange((l.depth + lever.Len()) / rootReach)
	s.struck = s.struck || depth*share*free > s.struckDepth && firmness > armFirmness
	stiffness := s.firm * share * firmness * l.contactMass * free * free
	most += (deepestSettled - most) * s.settled // what has been let halfway through must not be flung out
	if depth > most {
		depth = most
	}
	// A contact firms up with depth. One that was firm at once would hand a link to and fro between two obstacles.
	force := stiffness * (depth - softDepth/2)
	if depth < softDepth {
		stiffness *= depth / softDepth
		force = stiffness * depth / 2
	}
	w.push(lever, normal, stiffness, force)
	// Friction also stills cloth that is squeezed with no way out.
	slip := w.moved.Add(w.turned.Cross(lever)).Sub(o.travel.Add(o.swing.Scale(t.along)))
	grip := friction * force / (slip.Len() + creep)
	w.drag(lever, grip, slip.Scale(-grip))
}

// behindness takes the cosine between a contact's normal and the side of a leg that a garment belongs on. It runs
// from -1, where the leg holds the cloth off, through 0 to 1, where the cloth is led back through the leg.
//
// The panel of a slit dress may rightly hang beside a leg, and would never come to rest if it were led from there.
// So cloth is led only from right behind, unless a leg is known to be through it.
func (s *Solver) behindness(cos float64) float64 {
	const width = 0.4
	from := -0.78
	if s.wasPierced {
		from = 0
	}
	return 2*unitRange((from-cos)/width) - 1
}
