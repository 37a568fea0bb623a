package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

var (
	colliderColor = color.NRGBA{70, 180, 200, 190}
	linkColor     = color.NRGBA{235, 90, 130, 230}
)

// dimmed is how strongly the other groups are drawn while one is selected.
const dimmed = 0.3

// place takes a position of the solver's to the world.
func (s *subject) place(centimetres rig.Vec3) rig.Vec3 {
	return s.figure.Placement.Apply(centimetres.Scale(1.0 / rig.CentimetresPerUnit))
}

func (d *diagram) physics(subjects []subject, seconds float64) {
	for _, c := range d.options.Scene.WorldColliders() {
		d.collider(&c, rig.Transform{Pos: c.Offset.Pos.Scale(1.0 / rig.CentimetresPerUnit), Rot: c.Offset.Rot})
	}
	var shown []wind
	for i := range subjects {
		s := &subjects[i]
		groups, selected := s.groups, rig.None
		if choice := d.options.Group; choice.Alias == s.figure.Alias && choice.Index >= 0 && choice.Index < len(groups) && groups[choice.Index] != nil {
			selected = choice.Index
		}
		air, windy := strongestWind(groups, selected)
		// A wind that several models share gets one dial, and streaks only round those that stand by themselves.
		known := slices.ContainsFunc(shown, func(w wind) bool { return w.drift.Sub(air.drift).Len() < 1e-6 })
		if alone := !s.Scenery() && s.Parent() == nil; windy && (alone || !known) {
			d.streaks(s, air, seconds, uint64(i))
		}
		d.colliders(s, groups, selected)
		for index, group := range groups {
			if group == nil || index == selected {
				continue
			}
			c := palette[index%len(palette)]
			if selected != rig.None {
				c = faded(c, dimmed)
			}
			d.group(s, group, 1, c)
		}
		if selected != rig.None {
			d.group(s, groups[selected], 1.5, selectionColor)
		}
		if windy && !known {
			d.windDial(s, air)
			shown = append(shown, air)
		}
	}
}

func (d *diagram) group(s *subject, group *sim.Group, weight float64, c color.NRGBA) {
	strength := float64(c.A) / 255
	for _, link := range group.AppendLinks(nil) {
		d.segment(s.place(link.From), s.place(link.To), 1.2*weight, faded(linkColor, strength))
	}
	particles := group.AppendParticles(nil)
	for _, particle := range particles {
		if particle.Parent == rig.None {
			continue
		}
		from, to := s.place(particles[particle.Parent].Position), s.place(particle.Position)
		if angle := particle.Settings.LimitAngle; angle > 0 && angle < 180 {
			side := s.place(particle.Posed).Sub(s.figure.Placement.Pos).Scale(0.4)
			d.cone(from, side, mgl64.DegToRad(angle), faded(c, 0.35*weight))
		}
		d.segment(from, to, 1.6*weight, c)
		d.sphere(to, particle.Settings.Radius/rig.CentimetresPerUnit, faded(c, 0.4*weight))
	}
	for _, particle := range particles {
		switch at := s.place(particle.Position); {
		case particle.Parent == rig.None:
			d.dot(at, 2.2*weight, faded(textColor, strength))
		case particle.Tip:
			d.dot(at, 1.3*weight, c)
		default:
			d.dot(at, 2*weight, c)
		}
	}
}

// cone draws the directions within an angle of side, as far out as side is long.
func (d *diagram) cone(apex, side rig.Vec3, angle float64, c color.NRGBA) {
	if side.Len() < 4*d.lens.PixelSize(apex) {
		return
	}
	axis := side.Unit()
	centre, spoke := apex.Add(side.Scale(math.Cos(angle))), d.across(apex, axis).Scale(side.Len()*math.Sin(angle))
	d.arc(centre, axis, spoke, 2*math.Pi, 1, c)
	d.segment(apex, centre.Add(spoke), 1, c)
	d.segment(apex, centre.Sub(spoke), 1, c)
}

// across returns a unit vector at a right angle to both an axis and the line of sight.
func (d *diagram) across(point, axis rig.Vec3) rig.Vec3 {
	sight := d.sight(point)
	if across := sight.Cross(axis).Unit(); across != (rig.Vec3{}) {
		return across
	}
	return sight.Perpendicular()
}

func (d *diagram) sphere(centre rig.Vec3, radius float64, c color.NRGBA) {
	if radius > 3*d.lens.PixelSize(centre) {
		sight := d.sight(centre)
		d.arc(centre, sight, sight.Perpendicular().Scale(radius), 2*math.Pi, 1, c)
	}
}

// colliders draws those of the selected group or else of all, each once however many groups share it.
func (d *diagram) colliders(s *subject, groups []*sim.Group, selected int) {
	type form struct {
		shape        sim.Shape
		at           rig.Transform
		extent, size rig.Vec3
	}
	drawn := map[form]bool{}
	for index, group := range groups {
		if group == nil || selected != rig.None && selected != index {
			continue
		}
		for _, c := range group.AppendColliders(nil) {
			if key := (form{c.Shape, c.At, c.Extent, rig.V(c.Radius, c.EndRadius, c.Length)}); !drawn[key] {
				drawn[key] = true
				d.collider(&c.Collider, rig.Transform{Pos: s.place(c.At.Pos), Rot: s.figure.Placement.Rot.Mul(c.At.Rot)})
			}
		}
	}
}

// collider draws a shape that stands at a place in the world.
func (d *diagram) collider(c *sim.Collider, at rig.Transform) {
	const toUnits = 1.0 / rig.CentimetresPerUnit
	up := at.Rot.Rotate(rig.Vec3{Y: 1})
	switch c.Shape {
	case sim.Sphere, sim.InnerSphere:
		d.capsule(at.Pos, up, 0, c.Radius*toUnits, c.Radius*toUnits)
	case sim.Capsule:
		d.capsule(at.Pos, up, c.Length*toUnits, c.Radius*toUnits, c.Radius*toUnits)
	case sim.TaperedCapsule:
		d.capsule(at.Pos, up, c.Length*toUnits, c.Radius*toUnits, c.EndRadius*toUnits)
	case sim.Box:
		d.edges(box{c.Extent.Scale(-toUnits), c.Extent.Scale(toUnits)}.moved(at))
	case sim.Plane:
		d.edges(box{rig.V(-4, 0, -4), rig.V(4, 0, 4)}.moved(at))
		d.segment(at.Pos, at.Pos.Add(up), 1.2, colliderColor)
	}
}

// capsule draws the outline, and a faint ring at each end to show the depth.
func (d *diagram) capsule(centre, axis rig.Vec3, length, top, bottom float64) {
	sight, across := d.sight(centre), d.across(centre, axis)
	upper, lower := centre.Add(axis.Scale(length/2)), centre.Sub(axis.Scale(length/2))
	d.arc(upper, sight, across.Scale(top), -math.Pi, 1.2, colliderColor)
	d.arc(lower, sight, across.Scale(bottom), math.Pi, 1.2, colliderColor)
	d.arc(upper, axis, axis.Perpendicular().Scale(top), 2*math.Pi, 1, faded(colliderColor, 0.4))
	if length == 0 {
		return
	}
	d.arc(lower, axis, axis.Perpendicular().Scale(bottom), 2*math.Pi, 1, faded(colliderColor, 0.4))
	for _, side := range [...]float64{-1, 1} {
		d.segment(upper.Add(across.Scale(side*top)), lower.Add(across.Scale(side*bottom)), 1.2, colliderColor)
	}
}

func (d *diagram) edges(h hull) {
	for corner := range h {
		for axis := range 3 {
			if other := corner | 1<<axis; other != corner {
				d.segment(h[corner], h[other], 1.2, colliderColor)
			}
		}
	}
}
