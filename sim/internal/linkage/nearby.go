package linkage

import "slices"

// nearby is what may touch in one step. Most of a model's colliders are far from any one link, so they are sifted
// three times: by cluster, by link, and in the first substep by rib.
type nearby struct {
	bounds     []sphere // of the obstacles
	candidates []int32  // of one cluster
	inUse      []bool   // by obstacle
	used       []int32  // the obstacles that are near any link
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
	// leeway allows for what a link does in a step beyond going straight on.
	leeway = 1.5
	// approach is how much nearer a rib and an obstacle may come after the first substep.
	approach = 2.5
)

func newNearby(s *System) nearby {
	room := func(count int) int { return pairsPerLink*count + s.obstacles }
	return nearby{
		pairs: make([]int32, 0, room(len(s.Links))), pairsOf: make([]span, len(s.Links)),
		ribs: make([]nearPair, 0, room(s.ribCount())/2), gaps: make([]nearPair, 0, room(len(s.Ties))/2),
	}
}

// sized returns a list of that length, which allocates only when the obstacles have become more.
func sized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// findPairs lists the obstacles that each link may touch by the end of the step.
func (s *Solver) findPairs() {
	count := len(s.Obstacles)
	s.shapes, s.bounds, s.inUse = sized(s.shapes, count), sized(s.bounds, count), sized(s.inUse, count)
	s.candidates, s.used, s.pairs = sized(s.candidates, count), sized(s.used, count)[:0], s.pairs[:0]
	clear(s.inUse)
	for k := range s.Obstacles {
		s.shapes[k].Obstacle, s.bounds[k] = nil, s.Obstacles[k].bound()
	}
	for c := range s.clusters {
		cluster := &s.clusters[c]
		near := s.nearCluster(cluster)
		for i := cluster.from; i < cluster.to; i++ {
			from, around, meets := len(s.pairs), s.work[i].ahead, s.meets[int(i)*s.obstacles:][:s.obstacles]
			for _, k := range near {
				if int(k) < len(meets) && !meets[k] || !s.bounds[k].overlaps(around) || !s.shapes[k].within(around) {
					continue
				}
				if len(s.pairs) == cap(s.pairs) || s.Tunings[i].Rigid {
					break
				}
				if s.pairs = append(s.pairs, k); !s.inUse[k] {
					s.inUse[k], s.used = true, append(s.used, k)
				}
			}
			s.pairsOf[i] = span{int32(from), int32(len(s.pairs))}
		}
	}
}

func (s *Solver) nearCluster(c *cluster) []int32 {
	around := s.work[c.from].ahead
	if c.to-c.from > 1 {
		around = sphere{centre: around.centre.Lerp(s.work[c.to-1].ahead.centre, 0.5)}
		for i := c.from; i < c.to; i++ {
			if far := s.work[i].ahead.centre.Sub(around.centre).Len() + s.work[i].ahead.radius; far > around.radius {
				around.radius = far
			}
		}
	}
	near := s.candidates[:0]
	try := func(k int32) {
		shape := &s.shapes[k]
		if o := &s.Obstacles[k]; shape.Obstacle == nil {
			shape.place(o)
		}
		if c.to-c.from == 1 || shape.within(around) {
			near = append(near, k)
		}
	}
	for _, k := range c.obstacles {
		if s.bounds[k].overlaps(around) {
			try(k)
		}
	}
	for k := s.obstacles; k < len(s.shapes); k++ {
		try(int32(k))
	}
	return near
}

func (s *sphere) overlaps(other sphere) bool {
	x, y, z, reach := s.centre.X-other.centre.X, s.centre.Y-other.centre.Y, s.centre.Z-other.centre.Z, s.radius+other.radius
	return x*x+y*y+z*z < reach*reach
}

// placeShapes puts the obstacles that are in use at a share of their way through the step, of which a
// substep is that part.
func (s *Solver) placeShapes(state *State, share, part float64) {
	for _, k := range s.used {
		if o := &s.Obstacles[k]; int(k) < len(state.ends) {
			shape, a, b := &s.shapes[k], state.ends[k][0], state.ends[k][1]
			shape.move(a.Lerp(o.A, share), b.Lerp(o.B, share))
			shape.travel = o.A.Sub(a).Scale(part)
			shape.swing = o.B.Sub(b).Scale(part).Sub(shape.travel)
		}
	}
}
