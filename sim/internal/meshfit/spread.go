package meshfit

import (
	"math"

	"github.com/kazami/kazami/rig"
)

func mean(points []rig.Vec3) (sum rig.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float64(max(len(points), 1)))
}

// spread is the principal axes of some points, the longest first, with the standard deviation along each.
type spread struct {
	centre    rig.Vec3
	axes      [3]rig.Vec3
	deviation [3]float64
}

func spreadOf(points []rig.Vec3) spread {
	s := spread{centre: mean(points)}
	var rows [3]rig.Vec3
	for _, p := range points {
		d := p.Sub(s.centre)
		scaled := d.Scale(1 / float64(len(points)))
		rows = [3]rig.Vec3{rows[0].Add(scaled.Scale(d.X)), rows[1].Add(scaled.Scale(d.Y)), rows[2].Add(scaled.Scale(d.Z))}
	}
	times := func(v rig.Vec3) rig.Vec3 { return rig.V(rows[0].Dot(v), rows[1].Dot(v), rows[2].Dot(v)) }
	first, second := rig.V(0.36, 0.8, 0.48), rig.V(0.93, -0.3, -0.2)
	for range 40 { // power iteration
		if next := times(first).Unit(); next != (rig.Vec3{}) {
			first = next
		}
		next := times(second)
		if second = next.Sub(first.Scale(next.Dot(first))).Unit(); second == (rig.Vec3{}) {
			second = first.Perpendicular()
		}
	}
	s.axes = [3]rig.Vec3{first, second, first.Cross(second)}
	for i, axis := range s.axes {
		s.deviation[i] = math.Sqrt(max(axis.Dot(times(axis)), 0))
	}
	return s
}

// extent returns the least and the greatest distance of the points from an origin along an axis.
func extent(points []rig.Vec3, origin, axis rig.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		along := p.Sub(origin).Dot(axis)
		low, high = min(low, along), max(high, along)
	}
	return low, high
}
