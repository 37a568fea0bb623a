package overlay

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

var (
	linkColor = color.NRGBA{235, 90, 130, 230}
	markColor = color.NRGBA{255, 20, 20, 255}
)

// place takes a position of the solver's to the world.
func (s *subject) place(centimetres rig.Vec3) rig.Vec3 {
	return s.figure.Place(centimetres.Scale(toUnits))
}

func (s *subject) placed(at rig.Transform) rig.Transform {
	return rig.Transform{Pos: s.place(at.Pos), Rot: s.figure.Placement.Rot.Mul(at.Rot)}
}

// selectedGroup returns the index of the subject's selected group, or rig.None.
func (d *diagram) selectedGroup(s *subject) int {
	if choice := d.options.Group; choice.Alias == s.figure.Alias && choice.Index >= 0 && choice.Index < len(s.Groups) && s.Groups[choice.Index] != nil {
		return choice.Index
	}
	return rig.None
}

func (d *diagram) physics(subjects []subject) {
	d.solids(d.worldSolids())
	anySelected := slices.ContainsFunc(subjects, func(s subject) bool { return d.selectedGroup(&s) != rig.None })
	d.fans()
	var shown []rig.Vec3
	for i := range subjects {
		s := &subjects[i]
		selected := d.selectedGroup(s)
		air, windy := strongestWind(s.Groups, selected)
		// A wind that several models share gets one dial.
		known := slices.ContainsFunc(shown, func(other rig.Vec3) bool { return other.Sub(air).Len() < 1e-3 })
		if !s.figure.Scenery && !s.Attached && d.options.Inspection.Air != nil {
			d.tufts(s)
		}
		if selected != rig.None || !anySelected || d.options.AllGroups {
			d.groups(s, selected)
		}
		if windy && !known {
			d.windDial(s, air)
			shown = append(shown, air)
		}
	}
}

func (d *diagram) groups(s *subject, selected int) {
	d.solids(d.solidsOf(s, selected))
	for index, group := range s.Groups {
		if group != nil && index != selected && (selected == rig.None || d.options.AllGroups) {
			d.chains(s, group, 0.8, palette[index%len(palette)])
		}
	}
	if selected != rig.None {
		d.chains(s, s.Groups[selected], 1, selectionColor)
	}
}

// chains draws a group's bones and links. Only the chain of the selected bone shows its radii and limits.
func (d *diagram) chains(s *subject, group *Group, weight float64, c color.NRGBA) {
	for _, link := range group.Links {
		d.segment(s.place(link.From), s.place(link.To), 0.9*weight, faded(linkColor, 0.6))
	}
	particles := group.Particles
	roots, detailed := make([]int, len(particles)), rig.None
	for i, particle := range particles {
		if roots[i] = i; particle.Parent != rig.None {
			roots[i] = roots[particle.Parent]
		}
		if d.options.Bone == (Selection{s.figure.Alias, particle.Bone}) {
			detailed = roots[i]
		}
	}
	for i, particle := range particles {
		if particle.Parent == rig.None {
			continue
		}
		from, to := s.place(particles[particle.Parent].Position), s.place(particle.Position)
		d.segment(from, to, 2.8*weight, faded(outlineColor, 0.45))
		if d.segment(from, to, 1.5*weight, c); roots[i] == detailed {
			d.limit(s, from, &particle, faded(c, 0.5))
			d.sphere(to, particle.Settings.Radius*toUnits, faded(c, 0.8))
		}
	}
	for _, particle := range particles {
		if at := s.place(particle.Position); particle.Parent == rig.None {
			d.dot(at, 2*weight, textColor)
		} else if !particle.Tip {
			d.dot(at, 1.2*weight, c)
		}
	}
}

// limit draws the cone of a particle whose parent is at a place, if it has a limit.
func (d *diagram) limit(s *subject, parent rig.Vec3, particle *sim.Particle, c color.NRGBA) {
	if angle := particle.Settings.LimitAngle; angle > 0 && angle < 180 {
		d.cone(parent, s.place(particle.Posed).Sub(s.figure.Placement.Pos).Scale(0.4), mgl64.DegToRad(angle), c)
	}
}

// marks paints lines red, with a glow about a centimetre wide and a white edge that shows on red hair too.
func (d *diagram) marks() {
	for _, line := range d.options.Marks {
		d.segment(line[0], line[1], min(max(1.6*toUnits/d.lens.PixelSize(line[0])/d.scale, 9), 40), faded(markColor, 0.1))
	}
	for _, line := range d.options.Marks {
		d.segment(line[0], line[1], 5.5, textColor)
	}
	for _, line := range d.options.Marks {
		d.segment(line[0], line[1], 3.5, markColor)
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
