package linkage

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

const (
	// The stiffness of a contact, in the mass of a link over h².
	contactFirmness, armFirmness, garmentFirmness = 35.0, 8.0, 30.0
	// What one substep tries to undo at most, so that what is found deep inside comes out without being flung.
	deepest, deepestYielding, deepestBehind = 4.0, 2.5, 1.0
	// softDepth is where a contact reaches its full stiffness, and rootReach how far from a chain's root it does.
	softDepth, rootReach = 1.5, 4.0
	// garmentSide is the cosine between a normal and a garment's outward side below which a contact on it fades.
	garmentSide = 0.4
	// Friction is viscous below a slip of creep in one substep, so that nothing hangs on a slope for good.
	friction, creep = 0.08, 0.3
)

// findContacts adds the contacts of the first substep, and notes the ribs that may touch in the others.
func (s *Solver) findContacts() {
	s.ribs = s.ribs[:0]
	for i := range s.Links {
		pairs := s.pairs[s.pairsOf[i].from:s.pairsOf[i].to]
		if len(pairs) == 0 {
			continue
		}
		l, w := &s.Links[i], &s.work[i]
		for r := range l.Ribs {
			rib := &l.Ribs[r]
			lever, length := w.axes.apply(rib.From), w.axes.apply(rib.To.Sub(rib.From))
			from, overlaps := w.pivot.Add(lever), s.overlaps[(int(l.firstRib)+r)*s.obstacles:][:s.obstacles]
			for _, k := range pairs {
				radius := rib.Radius + s.Tunings[i].Margin
				if int(k) < len(overlaps) {
					radius -= float64(overlaps[k])
				}
				var t touch
				if !s.shapes[k].touches(&t, from, length, radius+approach, farBias) {
					continue
				}
				if len(s.ribs) < cap(s.ribs) {
					s.ribs = append(s.ribs, nearPair{int32(i), int32(r), k, radius})
				}
				if t.distance < radius {
					s.addContact(int32(i), &s.shapes[k], &t, lever.Add(length.Scale(t.share)), radius, 1)
				}
			}
		}
	}
}

// addContacts adds the contacts of a later substep.
func (s *Solver) addContacts() {
	var lever, length rig.Vec3
	var last *Rib
	for _, near := range s.ribs {
		w := &s.work[near.owner]
		if rib := &s.Links[near.owner].Ribs[near.rib]; rib != last {
			last, lever, length = rib, w.axes.apply(rib.From), w.axes.apply(rib.To.Sub(rib.From))
		}
		var t touch
		if shape := &s.shapes[near.obstacle]; shape.touches(&t, w.pivot.Add(lever), length, near.radius, farBias) {
			s.addContact(near.owner, shape, &t, lever.Add(length.Scale(t.share)), near.radius, 1)
		}
	}
}

// findGapContacts keeps the cloth between a tie's links out of what is near either of them, in the first substep.
func (s *Solver) findGapContacts(index int, from, across, leverA, leverB rig.Vec3) {
	tie, overlaps := &s.Ties[index], s.overlaps[(s.ribCount()+index)*s.obstacles:][:s.obstacles]
	var tried []int32
	for _, link := range [...]int32{tie.A.Link, tie.B.Link} {
		pairs := s.pairs[s.pairsOf[link].from:s.pairsOf[link].to]
		for _, k := range pairs {
			if int(k) >= len(overlaps) || overlaps[k] == never || slices.Contains(tried, k) {
				continue
			}
			near := nearPair{owner: int32(index), obstacle: k, radius: tie.Radius + s.Tunings[tie.A.Link].Margin - float64(overlaps[k])}
			if !s.addGapContact(near, approach, from, across, leverA, leverB) {
				continue
			}
			if len(s.gaps) < cap(s.gaps) {
				s.gaps = append(s.gaps, near)
			}
			if shape := &s.shapes[k]; !s.pierced && overlaps[k] < softDepth && s.Links[link].isGarment() {
				s.pierced = shape.pierces(from.Sub(leverA), from, from.Add(across), from.Add(across).Sub(leverB))
			}
		}
		tried = pairs
	}
}

// addGapContact reports whether the tie is within spare of touching.
func (s *Solver) addGapContact(near nearPair, spare float64, from, across, leverA, leverB rig.Vec3) bool {
	var t touch
	tie, shape := &s.Ties[near.owner], &s.shapes[near.obstacle]
	if !shape.touches(&t, from, across, near.radius+spare, 0) {
		return false
	}
	if middle := 4 * t.share * (1 - t.share); middle > 0 && t.distance < near.radius { // toward the ends the ribs take over
		s.addContact(tie.A.Link, shape, &t, leverA, near.radius, middle*(1-t.share))
		s.addContact(tie.B.Link, shape, &t, leverB, near.radius, middle*t.share)
	}
	return true
}

func (s *Solver) addContact(link int32, o *shape, t *touch, lever rig.Vec3, radius, share float64) {
	normal, depth := t.normal, radius-t.distance
	l, w := &s.Links[link], &s.work[link]
	firmness, most := contactFirmness, deepest
	switch o.Side {
	case Covered:
		if !l.isGarment() {
			break
		}
		// The side is judged as the leg has turned, so that the front of a skirt belongs on top of a raised thigh.
		outward := o.turn.Rotate(l.Outward)
		if behind := s.behindness(normal.Dot(outward)); behind > 0 {
			normal, most, firmness = outward, deepestBehind, armFirmness*behind
		} else {
			firmness *= -behind
		}
	case Yielding:
		firmness, most = armFirmness, deepestYielding
	case Outside:
		firmness, most = garmentFirmness*unitRange(normal.Dot(o.Outward)/garmentSide), deepestYielding
	}
	// Near its root a chain can hardly give way, and would only be wrenched about.
	free := unitRange((l.depth + lever.Len()) / rootReach)
	stiffness := share * firmness * l.contactMass * free * free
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
