// Package space searches meshes: it has 32-bit vectors, triangles, and a tree of boxes that is built once and
// refitted to each pose.
package space

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float32 }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float32) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the vector product.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Len returns the length.
func (a Vec) Len() float32 { return float32(math.Sqrt(float64(a.Dot(a)))) }

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec) Lerp(b Vec, t float32) Vec { return a.Add(b.Sub(a).Scale(t)) }

func (a Vec) min(b Vec) Vec { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }
func (a Vec) max(b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Box has its sides along the axes.
type Box struct{ Low, High Vec }

// Around returns the box that reaches a distance from a point.
func Around(point Vec, reach float32) Box {
	half := Vec{reach, reach, reach}
	return Box{point.Sub(half), point.Add(half)}
}

func (b *Box) meets(c *Box) bool {
	return b.Low.Y <= c.High.Y && c.Low.Y <= b.High.Y && b.Low.X <= c.High.X && c.Low.X <= b.High.X && b.Low.Z <= c.High.Z && c.Low.Z <= b.High.Z
}

// gap returns the square of the distance to a point.
func (b *Box) gap(point Vec) float32 {
	away := point.max(b.Low).min(b.High).Sub(point)
	return away.Dot(away)
}

func (b *Box) girth() float32 { return b.High.X - b.Low.X + b.High.Y - b.Low.Y + b.High.Z - b.Low.Z }

func (b *Box) add(c *Box) { b.Low, b.High = b.Low.min(c.Low), b.High.max(c.High) }

// Triangle is three corners.
type Triangle [3]Vec

func (t *Triangle) normal() Vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// Weights returns the shares of the second and third corner in a point of the triangle's plane.
func (t *Triangle) Weights(point Vec) (u, v float32) {
	normal, away := t.normal(), point.Sub(t[0])
	area := normal.Dot(normal)
	return away.Cross(t[2].Sub(t[0])).Dot(normal) / area, t[1].Sub(t[0]).Cross(away).Dot(normal) / area
}

// Nearest returns the point of the triangle that is nearest to another.
func (t *Triangle) Nearest(point Vec) Vec {
	if u, v := t.Weights(point); u >= 0 && v >= 0 && u+v <= 1 {
		return t[0].Add(t[1].Sub(t[0]).Scale(u)).Add(t[2].Sub(t[0]).Scale(v))
	}
	nearest := t[0]
	for corner, from := range t {
		edge := t[(corner+1)%3].Sub(from)
		on := from.Add(edge.Scale(min(max(point.Sub(from).Dot(edge)/(edge.Dot(edge)+1e-20), 0), 1)))
		if away, best := on.Sub(point), nearest.Sub(point); away.Dot(away) < best.Dot(best) {
			nearest = on
		}
	}
	return nearest
}

// slice returns the segment in which a plane cuts the triangle.
func (t *Triangle) slice(origin, normal Vec) (from, to Vec, ok bool) {
	heights := [3]float32{t[0].Sub(origin).Dot(normal), t[1].Sub(origin).Dot(normal), t[2].Sub(origin).Dot(normal)}
	alone, second, third := 0, 1, 2 // the first is on its own side
	switch a, b, c := heights[0] > 0, heights[1] > 0, heights[2] > 0; {
	case a == b && b == c:
		return from, to, false
	case a == b:
		alone, third = 2, 0
	case a == c:
		alone, second = 1, 0
	}
	h := heights[alone]
	return t[alone].Lerp(t[second], h/(h-heights[second])), t[alone].Lerp(t[third], h/(h-heights[third])), true
}

// Crossing returns the segment along which two triangles cut each other.
func Crossing(s, t *Triangle) (from, to Vec, ok bool) {
	if from, to, ok = s.slice(t[0], t.normal()); !ok {
		return from, to, false
	}
	a, b, ok := t.slice(s[0], s.normal())
	way := to.Sub(from)
	squared := way.Dot(way)
	if !ok || squared < 1e-12 {
		return from, to, false
	}
	first, last := a.Sub(from).Dot(way)/squared, b.Sub(from).Dot(way)/squared
	first, last = max(min(first, last), 0), min(max(first, last), 1)
	return from.Lerp(to, first), from.Lerp(to, last), first < last
}

// Ray is a half line.
type Ray struct{ Origin, Direction, inverse Vec }

// NewRay returns the ray from a point along a direction.
func NewRay(origin, direction Vec) Ray {
	invert := func(value float32) float32 {
		if value*value < 1e-18 {
			return 1e9
		}
		return 1 / value
	}
	return Ray{origin, direction, Vec{invert(direction.X), invert(direction.Y), invert(direction.Z)}}
}

func (r *Ray) meets(b *Box) bool {
	x0, x1 := (b.Low.X-r.Origin.X)*r.inverse.X, (b.High.X-r.Origin.X)*r.inverse.X
	y0, y1 := (b.Low.Y-r.Origin.Y)*r.inverse.Y, (b.High.Y-r.Origin.Y)*r.inverse.Y
	z0, z1 := (b.Low.Z-r.Origin.Z)*r.inverse.Z, (b.High.Z-r.Origin.Z)*r.inverse.Z
	return max(min(x0, x1), min(y0, y1), min(z0, z1), 0) <= min(max(x0, x1), max(y0, y1), max(z0, z1))
}

// Hit returns where the ray meets a triangle from either side, as the shares of its second and third corner.
func (r *Ray) Hit(t *Triangle) (u, v float32, ok bool) {
	first, second, away := t[1].Sub(t[0]), t[2].Sub(t[0]), r.Origin.Sub(t[0])
	across := r.Direction.Cross(second)
	scale := 1 / first.Dot(across)
	if u = away.Dot(across) * scale; !(u >= 0 && u <= 1) {
		return 0, 0, false
	}
	up := away.Cross(first)
	v = r.Direction.Dot(up) * scale
	return u, v, v >= 0 && u+v <= 1 && second.Dot(up)*scale > 0
}
