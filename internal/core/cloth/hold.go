package cloth

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// hold works out which nodes are held, and how far the others are from them.
func (s *sheet) hold(choice Choice) (why refusal, ok bool) {
	s.held = slices.Clone(s.seam)
	const ground = 10 * centimetre
	switch {
	case s.outfit != nil:
		s.holdOnBody()
	case s.high.Y < ground && s.isFlat():
		return isFlat, false
	default:
		s.holdOnSupports()
	}
	why = isLoose
	if !slices.Contains(s.held, true) {
		why = isFlat
	}
	s.shiftHold(choice.Hold)
	for _, dab := range choice.Paint {
		if distance(dab.At, s.centre()) > s.size()+dab.Radius {
			continue
		}
		for node, at := range s.nodes {
			if away := at.Sub(dab.At); away.Dot(away) <= dab.Radius*dab.Radius {
				s.held[node] = dab.Held || s.seam[node]
			}
		}
	}
	if !slices.Contains(s.held, true) {
		return why, false
	}
	s.depth = s.distanceFrom(s.held)
	for node, depth := range s.depth {
		if math.IsInf(depth, 1) {
			s.depth[node] = 0
		}
	}
	if s.outfit != nil {
		s.flattenCuffs()
	}
	return why, true
}

// flattenCuffs measures depth along the limb, since many cuffs turn back inside themselves to close on the wrist.
func (s *sheet) flattenCuffs() {
	for node, at := range s.nodes {
		if depth, isCuff := s.outfit.depthInCuff(at, s.boneAt(s.source[node])); isCuff && depth > 0 {
			s.depth[node] = min(s.depth[node], depth)
		}
	}
}

func (s *sheet) holdAlso(marked []bool) {
	for node, in := range marked {
		s.held[node] = s.held[node] || in
	}
}

func (s *sheet) holdOnBody() {
	s.holdAlso(s.where(func(node int32) bool { return s.outfit.fits(s.nodes[node], s.boneAt(s.source[node])) }))
	if held := s.boxOf(s.held); held.high.Y < s.level(0.85) {
		s.holdAlso(s.top())
	}
}

// top marks the upper edge or ridge, however it sags: the nodes from which the cloth does not climb.
func (s *sheet) top() []bool {
	const steep = 0.5 // the sine of a slope
	whole := s.boxOf(slices.Repeat([]bool{true}, len(s.nodes)))
	crest := s.where(func(node int32) bool {
		return s.nodes[node].Y >= whole.level(0.99) || s.nodes[node].Y >= whole.level(0.7) && !slices.ContainsFunc(s.around[node], func(triangle int32) bool {
			return s.climb(node, s.triangles[triangle]) > steep
		})
	})
	top := make([]bool, len(s.nodes))
	for _, patch := range s.patches(crest) {
		if slices.ContainsFunc(patch, func(node int32) bool { return s.nodes[node].Y >= s.level(0.93) }) {
			for _, node := range patch {
				top[node] = true
			}
		}
	}
	return top
}

// climb returns the sine of the steepest way up a triangle from one of its corners.
func (s *sheet) climb(node int32, corners [3]int32) float64 {
	own := slices.Index(corners[:], node)
	a, b := s.nodes[corners[(own+1)%3]].Sub(s.nodes[node]).Unit(), s.nodes[corners[(own+2)%3]].Sub(s.nodes[node]).Unit()
	return max(a.Y, b.Y, a.Add(b).Unit().Y)
}

// holdOnSupports holds cloth that nobody wears: by what it hangs from or is draped over, else by poles at its
// sides, else by its top. A wall behind it and the floor hold nothing.
func (s *sheet) holdOnSupports() {
	const level = 0.5 // the cosine of the steepest cloth that can rest on something
	flat := s.isFlat()
	touching, top := s.touching(flat), s.top()
	s.holdAlso(s.where(func(node int32) bool {
		high := top[node] || s.nodes[node].Y >= s.level(0.96)
		return touching[node] && (flat || high || math.Abs(s.normalAt(node).Y) > level && s.nodes[node].Y >= s.level(0.5))
	}))
	hung, covered := s.patches(s.held), 0.0
	for _, patch := range hung {
		covered += s.widthOf(patch)
	}
	if flat || covered > s.width()/2 {
		return
	}
	whole := s.boxOf(s.held)
	onPegs := whole.width() > s.width()/2 // the edge between them is taut
	if onPegs && len(hung) > 2 {
		s.holdAlso(top)
		return
	}
	sides := make([]bool, len(s.nodes))
	for _, patch := range s.patches(touching) {
		upright := s.widthOf(patch) < s.width()/4
		for _, node := range patch {
			sides[node] = upright
		}
	}
	poles := s.boxOf(sides)
	// What is tall and touches at both sides is a curtain in an opening, and no banner between poles.
	inOpening := poles.width() > s.width()/2 && poles.height() > s.width()/2
	if poles.high.Y >= s.level(0.5) && !inOpening {
		s.holdAlso(sides)
	}
	held := s.boxOf(s.held)
	onPegs = onPegs && held.height() < s.height()/4
	brushes := held.size() < 0.3*s.area/s.size()
	if tall := s.height() > 1.5*s.width() && held.height() > s.height()/2; brushes || onPegs || tall || inOpening {
		s.holdAlso(top)
	}
}

func (s *sheet) widthOf(nodes []int32) float64 {
	own := emptyBox()
	for _, node := range nodes {
		own.add(s.nodes[node])
	}
	return own.width()
}

// isFlat reports cloth that lies level. What is only long and low may still hang.
func (s *sheet) isFlat() bool {
	var area, seenFromAbove float64
	for _, corners := range s.triangles {
		own := areaOf(s.nodes, corners)
		area, seenFromAbove = area+own.Len(), seenFromAbove+math.Abs(own.Y)
	}
	return seenFromAbove > 0.7*area && s.height() < 0.1*s.size()
}

// touching marks the nodes that touch something, or that come nearest to it across a small gap.
func (s *sheet) touching(flat bool) []bool {
	tolerance := clamp(0.012*s.size(), centimetre, 16*centimetre)
	reach := tolerance + min(0.06*s.size(), 16*centimetre)
	whole := s.boxOf(slices.Repeat([]bool{true}, len(s.nodes)))
	supports := s.treeOf(s.facesNear(whole, reach, func(part int32) bool {
		return !s.owns(part) && !s.parts[part].chosen && !s.parts[part].sways && s.isVisible(part)
	}))
	gaps, least := make([]float64, len(s.nodes)), reach
	for node, at := range s.nodes {
		face, on, found := s.nearestIn(supports, at, reach)
		onFloor := found && !flat && on.Y < s.level(0.1) && math.Abs(areaOf(s.points, s.faces[face].corners).Unit().Y) > 0.9
		if gaps[node] = math.Inf(1); found && !onFloor {
			gaps[node] = distance(at, on)
			if at.Y >= s.level(0.5) {
				least = min(least, gaps[node])
			}
		}
	}
	return s.where(func(node int32) bool { return gaps[node] <= least+tolerance })
}

// shiftHold moves the edge of the held part by a share of the free length, or if negative of the held one.
func (s *sheet) shiftHold(share float64) {
	if share == 0 || !slices.Contains(s.held, true) {
		return
	}
	from := s.held
	if share < 0 { // toward the seams, or without any the top
		from = s.seam
		if !slices.Contains(from, true) {
			top := s.boxOf(s.held)
			from = s.where(func(node int32) bool { return s.held[node] && s.nodes[node].Y >= top.level(0.95) })
		}
	}
	far, longest := s.distanceFrom(from), 0.0
	for node, own := range far {
		if !math.IsInf(own, 1) && (share > 0 || s.held[node]) {
			longest = max(longest, own)
		}
	}
	for node, own := range far {
		if share > 0 {
			s.held[node] = own <= share*longest
		} else {
			s.held[node] = s.held[node] && own <= (1+share)*longest
		}
	}
}

// isHeld reports whether a node stays as it was skinned.
func (s *sheet) isHeld(node int32) bool { return s.owner[node] == nil }

// carrierAt returns the bone that a chain hangs from if it starts at a node.
func (s *sheet) carrierAt(node int32) int {
	bone := s.boneAt(s.source[node])
	if s.outfit != nil && bone != rig.None {
		return s.outfit.carrier(bone)
	}
	return bone
}
