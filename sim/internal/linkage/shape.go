package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// shape is an obstacle at one moment.
type shape struct {
	*Obstacle
	from, axis     rig.Vec3
	perSquaredAxis float64
	radius, taper  float64
	frame          axes
	turn           *rig.Quat // of its bone from rest
	outward        rig.Vec3
	rest           *shape         // as the model was made, or nil
	was            *rig.Transform // its place at the last step, or nil
	tracked        bool           // outward, travel and swing are of this step
	travel, swing  rig.Vec3       // how far from moves in a substep, and how much farther the other end
}

// place puts an obstacle's centre at a point, given the turn of its bone.
func (s *shape) place(o *Obstacle, at *rig.Transform) {
	s.Obstacle, s.radius, s.taper, s.turn = o, o.RadiusA, o.RadiusB-o.RadiusA, &at.Rot
	half := at.Rot.Rotate(o.Half)
	s.move(at.Pos.Add(half), half.Scale(-2))
	if o.Form == Box || o.Form == Plane {
		s.frame.set(at.Rot.Mul(o.Rot), 2)
	}
}

func (s *shape) move(from, axis rig.Vec3) {
	s.from, s.axis, s.perSquaredAxis = from, axis, 1/(axis.Dot(axis)+1e-9)
}

// track works out how the shape moves in a substep, which is that part of the step.
func (s *shape) track(part float64) {
	s.travel, s.swing, s.tracked = rig.Vec3{}, rig.Vec3{}, true
	if s.was != nil {
		half := s.was.Rot.Rotate(s.Half)
		s.travel, s.swing = s.from.Sub(s.was.Pos.Add(half)).Scale(part), s.axis.Add(half.Scale(2)).Scale(part)
	}
	if s.Side == Outside {
		s.outward = s.turn.Rotate(s.Outward)
	}
}

// halfSize returns that of a box round the shape, given the obstacle's reach.
func (s *shape) halfSize(reach float64) rig.Vec3 {
	if s.Form != Capsule {
		return rig.V(reach, reach, reach)
	}
	radius := s.radius + positive(s.taper)
	return rig.V(math.Abs(s.axis.X)/2+radius, math.Abs(s.axis.Y)/2+radius, math.Abs(s.axis.Z)/2+radius)
}

// touch is the place on a segment that lies deepest in a shape.
type touch struct {
	share    float64 // of the way along the segment
	distance float64 // from the surface; negative inside
	normal   rig.Vec3
	along    float64 // the share of the way along a capsule
}

// farBias draws the place of a touch toward a rib's far end. Otherwise it would leap from end to end of a rib that
// lies along a leg.
const farBias = 0.04

func unitRange(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// ramp runs from 0 to 1 as x runs from one value to another.
func ramp(x, from, to float64) float64 { return unitRange((x - from) / (to - from)) }

// segment is a rib or a tie at one moment.
type segment struct {
	from, span rig.Vec3
	// bias·|span|², (1+bias)·|span|², and the inverse of that.
	drawn, biased, perBiased float64
}

func (g *segment) set(from, span rig.Vec3, bias float64) {
	squared := span.Dot(span) + 1e-9
	g.from, g.span, g.drawn, g.biased = from, span, bias*squared, (1+bias+1e-6)*squared
	g.perBiased = 1 / g.biased
}

// touches reports whether a segment comes within reach and spare of the surface. If it comes within reach, t is
// filled in; otherwise its distance is reach or more.
func (s *shape) touches(t *touch, g *segment, reach, spare float64) bool {
	if s.Form != Capsule {
		return s.touchesFlat(t, g.from, g.span, reach+spare)
	}
	r := g.from.Sub(s.from)
	both, other, drawn := g.span.Dot(s.axis), s.axis.Dot(r)*s.perSquaredAxis, g.drawn-g.span.Dot(r)
	slope := both * s.perSquaredAxis
	share := unitRange((both*other + drawn) / (g.biased - both*slope))
	along := slope*share + other
	if along < 0 || along > 1 {
		along = unitRange(along)
		share = unitRange((both*along + drawn) * g.perBiased)
	}
	away, radius := r.Add(g.span.Scale(share)).Sub(s.axis.Scale(along)), s.radius+s.taper*along
	squared, outer := away.Dot(away), reach+radius
	if squared >= outer*outer || outer <= 0 {
		t.distance, outer = reach, outer+spare
		return squared < outer*outer && outer > 0
	}
	length := math.Sqrt(squared)
	t.share, t.distance, t.normal, t.along = share, length-radius, away.Scale(1/(length+1e-12)), along
	if along > 0 && along < 1 { // the side of a cone slopes
		t.normal = t.normal.Sub(s.axis.Scale(s.taper * s.perSquaredAxis))
	}
	return true
}

// touchesFlat tries a segment's far end, and for a box also the place that is nearest to its middle.
func (s *shape) touchesFlat(t *touch, from, span rig.Vec3, reach float64) bool {
	t.distance = reach
	s.deepen(t, from.Add(span), 1)
	if s.Form == Box {
		if share := unitRange(s.from.Sub(from).Dot(span) / (span.Dot(span) + 1e-9)); share < 1 {
			s.deepen(t, from.Add(span.Scale(share)), share)
		}
	}
	return t.distance < reach
}

// deepen makes a point the touch if it lies deeper.
func (s *shape) deepen(t *touch, point rig.Vec3, share float64) {
	away := point.Sub(s.from)
	switch s.Form {
	case Hollow:
		if distance := s.radius - away.Len(); distance < t.distance {
			*t = touch{share: share, distance: distance, normal: away.Unit().Scale(-1)}
		}
		return
	case Plane:
		if distance := away.Dot(s.frame.y); distance < t.distance {
			*t = touch{share: share, distance: distance, normal: s.frame.y}
		}
		return
	}
	local := rig.V(away.Dot(s.frame.x), away.Dot(s.frame.y), away.Dot(s.frame.z))
	x, y, z := math.Abs(local.X)-s.Extent.X, math.Abs(local.Y)-s.Extent.Y, math.Abs(local.Z)-s.Extent.Z
	if x >= t.distance || y >= t.distance || z >= t.distance {
		return
	}
	// Within this depth of two faces the way out lies between theirs, so that cloth slides round an edge.
	const rounding = 1.5
	level := -positive(rounding - greater(x, greater(y, z)))
	out := rig.V(math.Copysign(positive(x-level), local.X), math.Copysign(positive(y-level), local.Y), math.Copysign(positive(z-level), local.Z))
	if length := out.Len(); length+level < t.distance {
		*t = touch{share: share, distance: length + level, normal: s.frame.apply(out.Scale(1 / length))}
	}
}

// positive and greater are max without its care for NaN, which makes it several times slower.
func positive(x float64) float64 { return (x + math.Abs(x)) / 2 }

func greater(x, y float64) float64 { return x + positive(y-x) }

// within reports whether the surface reaches into a sphere.
func (s *shape) within(around sphere) bool {
	away := around.centre.Sub(s.from)
	switch s.Form {
	case Hollow:
		return s.radius-away.Len() < around.radius
	case Plane:
		return away.Dot(s.frame.y) < around.radius
	case Box:
		x, y, z := math.Abs(away.Dot(s.frame.x)), math.Abs(away.Dot(s.frame.y)), math.Abs(away.Dot(s.frame.z))
		x, y, z = positive(x-s.Extent.X), positive(y-s.Extent.Y), positive(z-s.Extent.Z)
		return x*x+y*y+z*z < around.radius*around.radius
	}
	along := unitRange(away.Dot(s.axis) * s.perSquaredAxis)
	away = away.Sub(s.axis.Scale(along))
	reach := around.radius + s.radius + s.taper*along
	return away.Dot(away) < reach*reach
}

// pierces reports whether the axis of a capsule passes through the quadrilateral with those corners.
func (s *shape) pierces(a, b, c, d rig.Vec3) bool {
	normal := c.Sub(a).Cross(d.Sub(b))
	a, b, c, d = a.Sub(s.from), b.Sub(s.from), c.Sub(s.from), d.Sub(s.from)
	if along := a.Add(c).Dot(normal) / (2 * s.axis.Dot(normal)); !(along > 0 && along < 1) {
		return false
	}
	side := func(from, to rig.Vec3) bool { return from.Cross(to).Dot(s.axis) > 0 }
	first := side(a, b)
	return first == side(b, c) && first == side(c, d) && first == side(d, a)
}
