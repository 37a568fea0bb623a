package linkage

import (
	"math/bits"
	"slices"

	"github.com/kazami/kazami/rig"
)

// nearby is what may touch in one step. Most of a model's colliders are far from any one link, so they are sifted
// three times: by the region that all links are in, by link, and in the first substep by rib.
type nearby struct {
	inReach    []uint64 // a bit for each fitted obstacle that reaches into the region
	sieves     []sieve  // of those, by word
	inUse      []bool   // by obstacle
	used       []int32  // the obstacles that are near any link
	standing   []int32  // the standing ones that reach into the region
	pairs      []int32  // obstacles, link after link
	pairsOf    []span   // by link
	ribs, gaps []nearPair
}

type span struct{ from, to int32 }

// nearPair is a rib or a tie, and an obstacle that it has to keep a radius from.
type nearPair struct {
	owner, rib, obstacle int32
	radius               float64
}

const (
	// pairsPerLink is the room for pairs. More are dropped, which only a heap of colliders in one place can cause.
	pairsPerLink = 24
	// fewLinks are too few for a sieve to pay.
	fewLinks = 4
	// leeway allows for what a link does in a step beyond going straight on.
	leeway = 1.5
	// approach is how much nearer a rib and an obstacle may come after the first substep.
	approach = 2.5
)

func newNearby(s *System) nearby {
	room := func(count int) int { return pairsPerLink*count + len(s.obstacles) }
	return nearby{
		inReach: make([]uint64, s.words()), sieves: make([]sieve, s.words()),
		pairs: make([]int32, 0, room(len(s.Links))), pairsOf: make([]span, len(s.Links)),
		ribs: make([]nearPair, 0, room(s.ribCount())/2), gaps: make([]nearPair, 0, room(len(s.Ties))/2),
	}
}

// sized returns a list of that length, which allocates only when the obstacles have become more.
func sized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// lookAhead finds the sphere in which each link will be after the rest of the step, from where it is predicted now.
func (s *Solver) lookAhead(state *State, rest float64) {
	for i := range s.work {
		l, w := &s.Links[i], &s.work[i]
		w.ahead.centre, w.ahead.radius = w.pivot.Add(w.axes.apply(l.bound.centre)), l.bound.radius+l.bulge+s.Tunings[i].Margin
		if rest > 0 {
			w.ahead.centre, w.ahead.radius = w.ahead.centre.Add(state.Bodies[i].velocity.Scale(rest)), w.ahead.radius+leeway
		}
	}
}

// findPairs lists the obstacles that each link may touch by the end of the step.
func (s *Solver) findPairs() {
	count := len(s.obstacles) + len(s.Standing)
	s.shapes, s.inUse, s.used, s.pairs = sized(s.shapes, count), sized(s.inUse, count), sized(s.used, count)[:0], s.pairs[:0]
	if count == 0 || len(s.work) == 0 {
		clear(s.pairsOf)
		return
	}
	clear(s.inUse)
	region := box{s.work[0].ahead.centre, s.work[0].ahead.centre}
	for i := range s.work {
		region.include(&s.work[i].ahead)
	}
	s.placeWithinReach(&region)
	cells, sieved := gridOver(&region), len(s.work) > fewLinks
	if sieved {
		s.fillSieves(&cells)
	}
	for i := range s.work {
		from, around := len(s.pairs), s.work[i].ahead
		if len(s.Links[i].Ribs) > 0 && !s.Tunings[i].Rigid {
			for word, near := range s.meetsOf(i) {
				if near &= s.inReach[word]; sieved && near != 0 {
					near &= s.sieves[word].overlapping(cells.cellsOf(around.centre, rig.V(around.radius, around.radius, around.radius)))
				}
				for ; near != 0; near &= near - 1 {
					s.tryPair(int32(64*word+bits.TrailingZeros64(near)), around)
				}
			}
			for _, k := range s.standing {
				s.tryPair(k, around)
			}
		}
		s.pairsOf[i] = span{int32(from), int32(len(s.pairs))}
	}
}

func (s *Solver) tryPair(k int32, around sphere) {
	if s.shapes[k].within(around) && len(s.pairs) < cap(s.pairs) {
		if s.pairs = append(s.pairs, k); !s.inUse[k] {
			s.inUse[k], s.used = true, append(s.used, k)
		}
	}
}

// placeWithinReach places the obstacles that reach into a region.
func (s *Solver) placeWithinReach(region *box) {
	clear(s.inReach)
	for k, reach := range s.reaches {
		if at := &s.Places[k]; region.reaches(at.Pos, reach) {
			s.shapes[k].place(&s.obstacles[k], at)
			s.inReach[uint(k)/64] |= 1 << (uint(k) % 64)
		}
	}
	s.standing = sized(s.standing, len(s.Standing))[:0]
	for i := range s.Standing {
		k, half := len(s.obstacles)+i, region.high.Sub(region.low).Scale(0.5)
		if s.shapes[k].place(&s.Standing[i].Obstacle, &s.Standing[i].At); s.shapes[k].within(sphere{region.low.Add(half), half.Len()}) {
			s.standing = append(s.standing, int32(k))
		}
	}
}

func (s *Solver) fillSieves(cells *grid) {
	clear(s.sieves)
	for word, left := range s.inReach {
		for ; left != 0; left &= left - 1 {
			k := 64*word + bits.TrailingZeros64(left)
			low, high := cells.cellsOf(s.Places[k].Pos, s.shapes[k].halfSize(s.reaches[k]))
			s.sieves[word].add(left&-left, low, high)
		}
		s.sieves[word].finish()
	}
}

// trackShapes tells the obstacles that are in use where they were, and puts them where they are after the first
// substep. With only one, few of them will have to work out how they move.
func (s *Solver) trackShapes(state *State, substeps int) {
	for _, k := range s.used {
		shape := &s.shapes[k]
		shape.was, shape.tracked = nil, false
		if int(k) < len(state.places) {
			shape.was = &state.places[k]
		}
		if int(k) < len(s.rests) {
			shape.rest = &s.rests[k]
		}
		if substeps > 1 {
			shape.track(1 / float64(substeps))
		}
	}
	if substeps > 1 {
		s.moveShapes(float64(1 - substeps))
	}
}

// moveShapes moves them on by that many substeps.
func (s *Solver) moveShapes(substeps float64) {
	for _, k := range s.used {
		shape := &s.shapes[k]
		shape.move(shape.from.Add(shape.travel.Scale(substeps)), shape.axis.Add(shape.swing.Scale(substeps)))
	}
}
