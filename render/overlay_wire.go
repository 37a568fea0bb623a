package render

import (
	"image/color"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// This file is the physics overlay of Options.WirePhysics, which baselines of release 1 hold pixel for pixel.

func (d *diagram) wirePhysics(s *subject, selected int) {
	d.wireColliders(s, s.groups, selected)
	for index, group := range s.groups {
		if group == nil || index == selected {
			continue
		}
		c := palette[index%len(palette)]
		if selected != rig.None {
			c = faded(c, dimmed)
		}
		d.wireGroup(s, group, 1, c)
	}
	if selected != rig.None {
		d.wireGroup(s, s.groups[selected], 1.5, selectionColor)
	}
}

func (d *diagram) wireGroup(s *subject, group *sim.Group, weight float64, c color.NRGBA) {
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
		d.limit(s, from, &particle, faded(c, 0.35*weight))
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

// wireColliders draws those of the selected group or else of all, each once however many groups share it.
func (d *diagram) wireColliders(s *subject, groups []*sim.Group, selected int) {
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
				d.outline(&c.Collider, s.placed(c.At), colliderColor)
			}
		}
	}
}
