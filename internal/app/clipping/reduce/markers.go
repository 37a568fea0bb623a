package reduce

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// path sums up where a marker has been.
type path struct {
	steps            float64
	sum              rig.Vec3
	squares, shaking float64
	bends            float64 // of its bone on the one before: the fourth powers of the sines of half the angles
	last, velocity   rig.Vec3
}

func (p *path) add(point rig.Vec3) {
	velocity := point.Sub(p.last)
	if p.steps >= 2 {
		p.shaking += velocity.Sub(p.velocity).Len()
	}
	p.steps, p.sum, p.squares, p.last, p.velocity = p.steps+1, p.sum.Add(point), p.squares+point.Dot(point), point, velocity
}

func (p *path) mean() rig.Vec3 { return p.sum.Scale(1 / max(p.steps, 1)) }

// spread returns the root mean square of the distance from the mean.
func (p *path) spread() float64 {
	return math.Sqrt(max(p.squares/max(p.steps, 1)-p.mean().Dot(p.mean()), 0))
}

// bend returns the angle of the marker's bone on the one before, in degrees, as a mean in which the sharpest count most.
func (p *path) bend() float64 {
	return 2 * math.Asin(min(math.Pow(p.bends/max(p.steps, 1), 0.25), 1)) * 180 / math.Pi
}

// paths follows a group's markers.
type paths []path

func (p paths) follow(g *suspect, s *engine.Scene) {
	if m := s.Model(g.Model); m != nil && m.Rig() == g.rig {
		for i := range g.markers {
			bones, marker := m.Pose().World, &g.markers[i]
			p[i].add(marker.At(bones))
			if marker.Bone != marker.Root {
				alignment := bones[marker.Bone].Rot.Dot(bones[g.rig.Skeleton.Bones()[marker.Bone].Parent].Rot)
				p[i].bends += (1 - alignment*alignment) * (1 - alignment*alignment)
			}
		}
	}
}

// movement is how much a group's tips move, in centimetres.
type movement struct {
	spreads      []float64 // of each tip
	mean, median float64   // of those
	shaking      float64   // the mean change of velocity in a step
	heights      []float64 // of each tip, as shares of its reach
	kink         float64   // the sharpest bend of any bone
}

func (p paths) movement(g *suspect) (m movement) {
	for i := range p {
		m.kink = max(m.kink, p[i].bend())
		if g.markers[i].Tip {
			m.heights = append(m.heights, p[i].mean().Y/max(g.markers[i].Reach, shortTip*g.scale))
			spread := p[i].spread()
			m.spreads, m.mean, m.shaking = append(m.spreads, spread), m.mean+spread, m.shaking+p[i].shaking/max(p[i].steps, 1)
		}
	}
	if count := len(m.spreads); count > 0 {
		sorted := slices.Sorted(slices.Values(m.spreads))
		m.mean, m.median, m.shaking = m.mean/float64(count), (sorted[(count-1)/2]+sorted[count/2])/2, m.shaking/float64(count)
	}
	return m
}

// still is a movement too small to see, in centimetres.
const still = 0.02

// kept returns the share of an earlier movement that this is, by the stricter measure. What hardly moved keeps all.
func (m movement) kept(earlier movement) float64 {
	return min((m.mean+still)/(earlier.mean+still), (m.median+still)/(earlier.median+still))
}

// wilder reports whether the cloth flails or trembles as it did not before. Each tip is judged, since a collider
// that hoists one panel of a skirt hardly shows in the mean.
func (m movement) wilder(earlier movement) bool {
	growth := min(max((m.mean+still)/(earlier.mean+still), 1), 1.5) // what moves further also changes speed more
	for i, spread := range m.spreads {
		if spread > 1.5*earlier.spreads[i]+1.5 {
			return true
		}
	}
	return m.shaking > 1.35*growth*earlier.shaking+still
}

// What counts as a kink or a horn.
const (
	// mostKink is the degrees by which the sharpest bend may grow: at rest, and beyond a fifth of itself in motion.
	mostKink = 8
	// mostLift is the share of its reach by which a single tip may move at rest, or ride higher in motion.
	mostLift = 0.12
	// shortTip, in centimetres, is the least that a tip's reach is taken to be.
	shortTip = 10
)

// deformed reports whether a chain has got a kink, or one lock stands out like a horn.
func (m movement) deformed(earlier movement) bool {
	for i, height := range m.heights {
		if height > earlier.heights[i]+mostLift {
			return true
		}
	}
	return m.kink > 1.2*earlier.kink+mostKink
}

// shift returns the mean distance between two rests. One tip that has moved by mostLift, or one bone that has
// bent by mostKink, counts as the group's whole allowance.
func (p paths) shift(earlier paths, g *suspect) float64 {
	mean, worst := 0.0, 0.0
	for i := range p {
		moved := p[i].mean().Sub(earlier[i].mean()).Len()
		mean, worst = mean+moved/float64(len(p)), max(worst, (p[i].bend()-earlier[i].bend())/mostKink)
		if g.markers[i].Tip {
			worst = max(worst, moved/(mostLift*max(g.markers[i].Reach, shortTip*g.scale)))
		}
	}
	return max(mean, worst*g.mostShift())
}
