package shape

import (
	"math"
	"sort"

	"github.com/kazami/kazami/rig"
)

// Mix returns a at t = 0 and b at t = 1.
func Mix(a, b, t float64) float64 { return a + (b-a)*t }

// Step rises smoothly from 0 to 1 as x goes from one bound to the other.
func Step(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// Profile is a quantity that varies along something.
type Profile func(float64) float64

// Constant is the profile that does not vary.
func Constant(value float64) Profile { return func(float64) float64 { return value } }

// Times scales a profile.
func (p Profile) Times(factor float64) Profile {
	return func(x float64) float64 { return p(x) * factor }
}

// Through returns the smooth profile through x, y pairs of rising x. It never overshoots, and it
// is flat beyond its ends.
func Through(pairs ...float64) Profile {
	last := len(pairs)/2 - 1
	x := func(i int) float64 { return pairs[2*i] }
	y := func(i int) float64 { return pairs[2*i+1] }
	chord := func(i int) float64 { return (y(i+1) - y(i)) / (x(i+1) - x(i)) }
	slope := func(i int) float64 {
		before, after := chord(max(i-1, 0)), chord(min(i, last-1))
		if before*after <= 0 {
			return 0
		}
		return 2 * before * after / (before + after)
	}
	return func(at float64) float64 {
		at = min(max(at, x(0)), x(last))
		i := sort.Search(last-1, func(i int) bool { return at < x(i+1) })
		span := x(i+1) - x(i)
		t := (at - x(i)) / span
		return Mix(y(i), y(i+1), t*t*(3-2*t)) + span*t*(1-t)*((1-t)*slope(i)-t*slope(i+1))
	}
}

// Path is a curve in space, from 0 to 1.
type Path func(t float64) rig.Vec3

// Line is the straight path between two points.
func Line(from, to rig.Vec3) Path { return func(t float64) rig.Vec3 { return from.Lerp(to, t) } }

// Spline is the smooth path through some points, travelled at an even speed.
func Spline(points ...rig.Vec3) Path {
	last := len(points) - 1
	velocity := func(i int) rig.Vec3 {
		before, after := max(i-1, 0), min(i+1, last)
		return points[after].Sub(points[before]).Scale(1 / float64(after-before))
	}
	return Path(func(t float64) rig.Vec3 {
		i := min(int(t*float64(last)), last-1)
		s := t*float64(last) - float64(i)
		bend := velocity(i).Scale(1 - s).Sub(velocity(i + 1).Scale(s)).Scale(s * (1 - s))
		return points[i].Lerp(points[i+1], s*s*(3-2*s)).Add(bend)
	}).even()
}

func (p Path) even() Path {
	const samples = 64
	pairs, length := []float64{0, 0}, 0.0
	for i := 1.0; i <= samples; i++ {
		length += p(i / samples).Sub(p((i - 1) / samples)).Len()
		pairs = append(pairs, length, i/samples)
	}
	parameter := Through(pairs...)
	return func(t float64) rig.Vec3 { return p(parameter(t * length)) }
}

// Part is the stretch of a path between two of its parameters.
func (p Path) Part(from, to float64) Path {
	return func(t float64) rig.Vec3 { return p(Mix(from, to, t)) }
}

// Tangent returns the path's direction.
func (p Path) Tangent(t float64) rig.Vec3 {
	const reach = 1e-3
	return p(min(t+reach, 1)).Sub(p(max(t-reach, 0))).Unit()
}

// Frame returns two directions across the path: the one nearest to facing, and the one that is
// to the right for whoever looks at that side with the path running down.
func (p Path) Frame(t float64, facing rig.Vec3) (out, right rig.Vec3) {
	along := p.Tangent(t)
	right = along.Cross(facing).Unit()
	return right.Cross(along), right
}

// Radial is the level direction at an angle from the front, turning toward the model's left.
func Radial(degrees float64) rig.Vec3 {
	sin, cos := math.Sincos(degrees * Degree)
	return rig.V(sin, 0, -cos)
}

// Scatter returns the i-th point of a sequence that covers the unit square evenly with no visible order.
func Scatter(i int) (x, y float64) {
	const plastic = 1.324717957244746
	_, x = math.Modf(0.5 + float64(i)/plastic)
	_, y = math.Modf(0.5 + float64(i)/(plastic*plastic))
	return x, y
}
