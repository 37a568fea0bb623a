package reduce

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// marker is the middle of the cloth that one bone carries.
type marker struct {
	bone, anchor int      // the anchor is what its chain hangs from, or rig.None
	offset       rig.Vec3 // from the bone
	reach        float64  // from its chain's root, in centimetres
	tip          bool     // no marker lies below it
}

// markersOf returns the markers of a group's bones.
func markersOf(model *rig.Model, moved []int) (markers []marker) {
	bones := model.Skeleton.Bones()
	sums, weights := make([]rig.Vec3, len(bones)), make([]float64, len(bones))
	for i := range model.Vertices {
		v := &model.Vertices[i]
		for slot, bone := range v.Bones {
			sums[bone] = sums[bone].Add(rig.Widen(v.Position).Scale(float64(v.Weights[slot])))
			weights[bone] += float64(v.Weights[slot])
		}
	}
	for _, bone := range moved {
		if weights[bone] < 0.5 {
			continue
		}
		root, anchor := bone, bone
		for anchor != rig.None && slices.Contains(moved, anchor) {
			root, anchor = anchor, bones[anchor].Parent
		}
		at := sums[bone].Scale(1 / weights[bone])
		markers = append(markers, marker{bone: bone, anchor: anchor, offset: at.Sub(bones[bone].Position), reach: at.Sub(bones[root].Position).Len() * rig.CentimetresPerUnit})
	}
	for i := range markers {
		markers[i].tip = !slices.ContainsFunc(markers, func(other marker) bool { return model.Skeleton.IsAncestor(markers[i].bone, other.bone) })
	}
	return markers
}

// at returns the marker in its anchor's frame, in centimetres.
func (m *marker) at(pose *rig.Pose) rig.Vec3 {
	point := pose.World[m.bone].Apply(m.offset)
	if m.anchor != rig.None {
		point = pose.World[m.anchor].Inverse().Apply(point)
	}
	return point.Scale(rig.CentimetresPerUnit)
}

// path sums up where a marker has been.
type path struct {
	steps            float64
	sum              rig.Vec3
	squares, shaking float64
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

// paths follows a group's markers.
type paths []path

func (p paths) follow(g *suspect, s *scene.Scene) {
	if m := s.Model(g.Model); m != nil && m.Rig() == g.rig {
		for i := range g.markers {
			p[i].add(g.markers[i].at(m.Pose()))
		}
	}
}

// movement is how much a group's tips move, in centimetres.
type movement struct {
	spreads      []float64 // of each tip
	mean, median float64   // of those
	shaking      float64   // the mean change of velocity in a step
}

func (p paths) movement(g *suspect) (m movement) {
	for i := range p {
		if g.markers[i].tip {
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

// shift returns the mean distance between two rests.
func (p paths) shift(earlier paths) (mean float64) {
	for i := range p {
		mean += p[i].mean().Sub(earlier[i].mean()).Len() / float64(len(p))
	}
	return mean
}
