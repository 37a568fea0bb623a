package meshfit

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Capsule has a radius of its own at each end.
type Capsule struct {
	A, B             rig.Vec3
	RadiusA, RadiusB float64
}

// distance returns how far a point lies outside, the share of the way from A to B beside it, and the way out.
func (c *Capsule) distance(p rig.Vec3) (distance, share float64, normal rig.Vec3) {
	axis := c.B.Sub(c.A)
	share = min(max(p.Sub(c.A).Dot(axis)/(axis.Dot(axis)+1e-9), 0), 1)
	away := p.Sub(c.A).Sub(axis.Scale(share))
	length := away.Len()
	return length - c.RadiusA - (c.RadiusB-c.RadiusA)*share, share, away.Scale(1 / (length + 1e-9))
}

// Capsules returns a few capsules whose common surface runs through the points, with most of them inside.
// It adds one while they miss by more than the tolerance, and another helps.
func Capsules(points []rig.Vec3, tolerance float64) []Capsule {
	const mostPoints, most, worthwhile = 240, 3, 0.85
	var few []rig.Vec3
	for i := range min(len(points), mostPoints) {
		few = append(few, points[i*len(points)/min(len(points), mostPoints)])
	}
	all := spreadOf(few)
	best, miss := refine([]Capsule{guess(few)}, few, tolerance)
	for count := 2; count <= most && miss > tolerance; count++ {
		bar := miss * worthwhile
		for _, axis := range all.axes[:2] {
			slices.SortStableFunc(few, byHeight(axis))
			var trial []Capsule
			for part := range count {
				trial = append(trial, guess(few[part*len(few)/count:(part+1)*len(few)/count]))
			}
			if trial, off := refine(trial, few, tolerance); off < bar {
				best, miss, bar = trial, off, off
			}
		}
	}
	return best
}

func guess(points []rig.Vec3) Capsule {
	s := spreadOf(points)
	radius := math.Hypot(s.deviation[1], s.deviation[2])
	half := max(math.Sqrt(3)*s.deviation[0]-radius*0.75, 0.1)
	return Capsule{s.centre.Sub(s.axes[0].Scale(half)), s.centre.Add(s.axes[0].Scale(half)), radius, radius}
}

// refine moves the ends and radii toward the points that are nearest to each, and returns the mean miss.
func refine(capsules []Capsule, points []rig.Vec3, tolerance float64) ([]Capsule, float64) {
	const rounds, outsideWeight = 14, 3 // a point left outside is where cloth would cut the mesh
	type pull struct {
		shift        rig.Vec3
		grow, weight float64
	}
	miss := 0.0
	for range rounds {
		pulls := make([][2]pull, len(capsules))
		miss = 0
		for _, p := range points {
			k, distance, share, normal := nearest(capsules, p)
			// Buckles outside and linings inside must not count for much.
			weight := 1 / (1 + math.Abs(distance)/(2*tolerance))
			miss += math.Abs(distance) * math.Sqrt(weight) / float64(len(points))
			if distance > 0 {
				weight *= outsideWeight
			}
			for end, part := range [...]float64{1 - share, share} {
				to := &pulls[k][end]
				to.shift, to.grow, to.weight = to.shift.Add(normal.Scale(weight*part*distance)), to.grow+weight*part*distance, to.weight+weight*part
			}
		}
		for k := range capsules {
			c, a, b := &capsules[k], pulls[k][0], pulls[k][1]
			c.A, c.RadiusA = c.A.Add(a.shift.Scale(1/(a.weight+1))), max(c.RadiusA+0.7*a.grow/(a.weight+1), tolerance/2)
			c.B, c.RadiusB = c.B.Add(b.shift.Scale(1/(b.weight+1))), max(c.RadiusB+0.7*b.grow/(b.weight+1), tolerance/2)
		}
	}
	for k := range capsules {
		capsules[k].bluntCone()
	}
	return capsules, miss
}

// nearest returns the capsule whose surface lies farthest out at a point, with the point's distance from it.
func nearest(capsules []Capsule, p rig.Vec3) (index int, distance, share float64, normal rig.Vec3) {
	distance = math.Inf(1)
	for k := range capsules {
		if d, s, n := capsules[k].distance(p); d < distance {
			index, distance, share, normal = k, d, s, n
		}
	}
	return index, distance, share, normal
}

// bluntCone shortens the taper of a capsule whose larger end all but swallows the other, since a distance taken
// across the axis would be far out there.
func (c *Capsule) bluntCone() {
	const steepest = 0.4
	most := steepest * c.B.Sub(c.A).Len()
	if over := math.Abs(c.RadiusA-c.RadiusB) - most; over > 0 {
		large, small := &c.RadiusA, &c.RadiusB
		if *small > *large {
			large, small = small, large
		}
		*large, *small = *large-over/3, *small+2*over/3
	}
}
