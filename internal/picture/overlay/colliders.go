package overlay

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

const toUnits = 1.0 / rig.CentimetresPerUnit

var (
	colliderColor         = color.NRGBA{70, 180, 200, 190}
	selectedColliderColor = color.NRGBA{255, 170, 30, 255}
)

// solid is a collider where it stands in the world.
type solid struct {
	sim.Collider
	at       rig.Transform
	selected bool
}

func (s *solid) bulk() float64 { return s.Radius + s.EndRadius + s.Extent.Len() }

func (d *diagram) worldSolids() (solids []solid) {
	for _, c := range d.options.Inspection.WorldColliders {
		solids = append(solids, solid{c, rig.Transform{Pos: c.Offset.Pos.Scale(toUnits), Rot: c.Offset.Rot}, c.Name == d.options.WorldCollider})
	}
	return solids
}

// solidsOf returns the colliders of the selected group or else of all. A body that several groups meet, or
// that one meets at several sizes, is there once, at its largest.
func (d *diagram) solidsOf(s *subject, selected int) (solids []solid) {
	for index, group := range s.Groups {
		if group == nil || selected != rig.None && selected != index {
			continue
		}
		for _, c := range group.Colliders {
			next := solid{c.Collider, s.placed(c.At), selected == index && c.Name != "" && c.Name == d.options.Collider}
			scale := cmp.Or(s.figure.Scale, 1)
			next.Radius, next.EndRadius, next.Length, next.Extent = scale*c.Radius, scale*c.EndRadius, scale*c.Length, c.Extent.Scale(scale)
			same := slices.IndexFunc(solids, func(other solid) bool {
				return other.Shape == c.Shape && other.Bone == c.Bone && other.Offset.Pos.Sub(c.Offset.Pos).Len() < 0.02
			})
			if same < 0 {
				solids = append(solids, next)
				continue
			}
			if other := &solids[same]; next.bulk() > other.bulk() {
				other.Collider = next.Collider
			}
			solids[same].selected = solids[same].selected || next.selected
		}
	}
	return slices.DeleteFunc(solids, func(s solid) bool { return !s.selected && len(d.options.Marks) > 0 && !s.near(d.options.Marks) })
}

// near reports whether a solid is within a hand's breadth of any of some lines.
func (s *solid) near(lines [][2]rig.Vec3) bool {
	const breadth = 6 // cm
	toSolid := s.at.Inverse()
	return slices.ContainsFunc(lines, func(line [2]rig.Vec3) bool {
		return s.Distance(toSolid.Apply(line[0]).Scale(rig.CentimetresPerUnit)) < breadth
	})
}

// solids draws colliders as shaded glass from the farthest on, and the selected one bright over the rest.
func (d *diagram) solids(solids []solid) {
	depth := func(s solid) float64 {
		if s.selected {
			return math.Inf(-1)
		}
		return d.lens.ToEye.Apply(s.at.Pos).Z
	}
	slices.SortStableFunc(solids, func(a, b solid) int { return cmp.Compare(depth(b), depth(a)) })
	for i := range solids {
		s, fill, ink := &solids[i], faded(colliderColor, 0.42), faded(colliderColor, 0.6)
		if s.selected {
			fill, ink = faded(selectedColliderColor, 0.8), selectedColliderColor
		}
		switch s.Shape {
		case sim.Sphere:
			d.shadeCapsule(s.at, 0, s.Radius, s.Radius, fill)
		case sim.Capsule:
			d.shadeCapsule(s.at, s.Length, s.Radius, s.Radius, fill)
		case sim.TaperedCapsule:
			d.shadeCapsule(s.at, s.Length, s.Radius, s.EndRadius, fill)
		case sim.Box:
			d.shadeBox(s.at, s.Extent.Scale(toUnits), fill)
		case sim.Plane:
			d.shadeBox(s.at, rig.V(4, 0, 4), fill)
		}
		if s.selected || s.Shape == sim.InnerSphere || s.Shape == sim.Box || s.Shape == sim.Plane {
			d.outline(&s.Collider, s.at, ink)
		}
	}
}

// shaded is a corner of a solid's surface.
type shaded struct {
	at     sketch.Point
	color  color.NRGBA
	facing float64 // toward the eye
	ok     bool
}

// shade lights a point from the viewer's upper left. The rim is more opaque, which shows the form through others.
func (d *diagram) shade(point, normal rig.Vec3, c color.NRGBA) shaded {
	at, ok := d.project(point)
	facing := -normal.Dot(d.sight(point))
	lit := max(d.lens.ToEye.Rot.Rotate(normal).Dot(rig.V(-0.45, 0.6, -0.66)), 0)
	tone := func(value uint8) uint8 {
		return uint8(min(float64(value)*(0.4+0.75*lit)+130*math.Pow(lit, 12), 255))
	}
	rim, edge := 1-min(math.Abs(facing), 1), min(max(5*facing, 0), 1) // the very edge fades, in place of anti-aliasing
	return shaded{at, color.NRGBA{tone(c.R), tone(c.G), tone(c.B), uint8(edge * min(float64(c.A)*(0.85+2*rim*rim), 255))}, facing, ok}
}

// facet draws four corners in a ring, if they face the eye.
func (d *diagram) facet(a, b, c, e shaded) {
	if a.ok && b.ok && c.ok && e.ok && a.facing+b.facing+c.facing+e.facing > 0 {
		d.Triangle([3]sketch.Point{a.at, b.at, c.at}, [3]color.NRGBA{a.color, b.color, c.color})
		d.Triangle([3]sketch.Point{a.at, c.at, e.at}, [3]color.NRGBA{a.color, c.color, e.color})
	}
}

// shadeCapsule takes its lengths in centimetres.
func (d *diagram) shadeCapsule(at rig.Transform, length, top, bottom float64, c color.NRGBA) {
	const around, perCap = 24, 6
	axis := at.Rot.Rotate(rig.Vec3{Y: 1})
	across := d.across(at.Pos, axis) // so that the outline falls on corners
	var above, ring [around + 1]shaded
	for row := range 2 * (perCap + 1) {
		centre, radius, step := at.Pos.Add(axis.Scale(length/2*toUnits)), top, row
		if row > perCap {
			centre, radius, step = at.Pos.Sub(axis.Scale(length/2*toUnits)), bottom, row-1
		}
		wide, high := math.Sincos(float64(step) * math.Pi / (2 * perCap))
		for i := range ring {
			sin, cos := math.Sincos(float64(i) * 2 * math.Pi / around)
			normal := across.Scale(wide * cos).Add(axis.Cross(across).Scale(wide * sin)).Add(axis.Scale(high))
			ring[i] = d.shade(centre.Add(normal.Scale(radius*toUnits)), normal, c)
			if row > 0 && i > 0 {
				d.facet(above[i-1], above[i], ring[i], ring[i-1])
			}
		}
		above = ring
	}
}

func (d *diagram) shadeBox(at rig.Transform, half rig.Vec3, c color.NRGBA) {
	axes, halves := [...]rig.Vec3{{X: 1}, {Y: 1}, {Z: 1}}, [...]float64{half.X, half.Y, half.Z}
	for face := range 6 {
		i, j, k := face%3, (face+1)%3, (face+2)%3
		normal := axes[i].Scale(float64(face/3*2 - 1))
		corner := func(u, v float64) shaded {
			local := normal.Scale(halves[i]).Add(axes[j].Scale(u * halves[j])).Add(axes[k].Scale(v * halves[k]))
			return d.shade(at.Apply(local), at.Rot.Rotate(normal), c)
		}
		d.facet(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
	}
}

// outline draws a shape that stands at a place in the world.
func (d *diagram) outline(c *sim.Collider, at rig.Transform, ink color.NRGBA) {
	up := at.Rot.Rotate(rig.Vec3{Y: 1})
	switch c.Shape {
	case sim.Sphere, sim.InnerSphere:
		d.capsule(at.Pos, up, 0, c.Radius*toUnits, c.Radius*toUnits, ink)
	case sim.Capsule:
		d.capsule(at.Pos, up, c.Length*toUnits, c.Radius*toUnits, c.Radius*toUnits, ink)
	case sim.TaperedCapsule:
		d.capsule(at.Pos, up, c.Length*toUnits, c.Radius*toUnits, c.EndRadius*toUnits, ink)
	case sim.Box:
		d.edges(bounds.Of(c.Extent.Scale(-toUnits), c.Extent.Scale(toUnits)).Moved(at), ink)
	case sim.Plane:
		d.edges(bounds.Of(rig.V(-4, 0, -4), rig.V(4, 0, 4)).Moved(at), ink)
		d.segment(at.Pos, at.Pos.Add(up), 1.2, ink)
	}
}

// capsule draws the outline, and a faint ring at each end to show the depth.
func (d *diagram) capsule(centre, axis rig.Vec3, length, top, bottom float64, ink color.NRGBA) {
	sight, across := d.sight(centre), d.across(centre, axis)
	upper, lower := centre.Add(axis.Scale(length/2)), centre.Sub(axis.Scale(length/2))
	d.arc(upper, sight, across.Scale(top), -math.Pi, 1.2, ink)
	d.arc(lower, sight, across.Scale(bottom), math.Pi, 1.2, ink)
	d.arc(upper, axis, axis.Perpendicular().Scale(top), 2*math.Pi, 1, faded(ink, 0.4))
	if length == 0 {
		return
	}
	d.arc(lower, axis, axis.Perpendicular().Scale(bottom), 2*math.Pi, 1, faded(ink, 0.4))
	for _, side := range [...]float64{-1, 1} {
		d.segment(upper.Add(across.Scale(side*top)), lower.Add(across.Scale(side*bottom)), 1.2, ink)
	}
}

func (d *diagram) edges(h bounds.Hull, ink color.NRGBA) {
	for corner := range h {
		for axis := range 3 {
			if other := corner | 1<<axis; other != corner {
				d.segment(h[corner], h[other], 1.2, ink)
			}
		}
	}
}
