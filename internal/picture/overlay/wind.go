package overlay

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/rig"
)

var windColor = color.NRGBA{70, 165, 255, 255}

const (
	tuftCount = 110
	// halfSpeed, in cm/s, fills half of what the dial and the tufts can show.
	halfSpeed = 500
)

// strongestWind returns the air at the selected group, or else at the one that is blown at hardest, in cm/s.
func strongestWind(groups []*Group, selected int) (strongest rig.Vec3, found bool) {
	for index, group := range groups {
		if group != nil && (selected == rig.None || selected == index) && (!found || group.Wind.Len() > strongest.Len()) {
			strongest, found = group.Wind, true
		}
	}
	return strongest, found
}

// force maps any speed into the range from 0 to 1.
func force(velocity rig.Vec3) float64 { return velocity.Len() / (velocity.Len() + halfSpeed) }

// tufts draws threads that are held at fixed places round a model and lie along the air, as in a wind tunnel.
func (d *diagram) tufts(s *subject) {
	size, random := s.height(), rand.New(rand.NewPCG(1, 1))
	middle := s.crown().Sub(rig.V(0, 0.45*size, 0))
	for range tuftCount {
		const pieces = 4
		at := middle.Add(rig.V(1.3*(random.Float64()-0.5), 1.1*(random.Float64()-0.5), 1.3*(random.Float64()-0.5)).Scale(size))
		for piece := range pieces {
			velocity := d.options.Inspection.Air.At(at.Scale(rig.CentimetresPerUnit))
			strength := force(velocity)
			if strength < 0.01 {
				break
			}
			next := at.Add(velocity.Unit().Scale(0.3 * size * strength / pieces))
			d.segment(at, next, 0.8+0.35*float64(piece), faded(windColor, min(8*strength, 1)*(0.3+0.2*float64(piece))))
			at = next
		}
	}
}

// windDial draws an arrow in a ring beside a model. It is seen from a little above whatever the camera does,
// so that a wind along the line of sight shows too.
func (d *diagram) windDial(s *subject, velocity rig.Vec3) {
	radius := 38 * d.scale
	extent := sketch.Point{2.4 * radius, 1.7*radius + 20*d.scale}
	corner, ok := d.layout.Place(d.beside(s.crown(), -0.2*s.height()).Sub(sketch.Point{extent[0], radius / 2}), extent, math.Inf(1))
	if !ok {
		return
	}
	centre := corner.Add(sketch.Point{extent[0] / 2, 0.85 * radius})
	flat := func(v rig.Vec3) sketch.Point { return sketch.Point{v.X, -0.8*v.Y - 0.6*v.Z}.Mul(radius) }
	const steps = 40
	rim := func(step int) sketch.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / steps)
		return centre.Add(flat(rig.V(cos, 0, sin)))
	}
	for step := range steps {
		d.Line(rim(step), rim(step+1), 1.3*d.scale, offColor)
	}
	label := "still air"
	if len(d.options.Inspection.Fans) > 0 {
		label = "fans only"
	}
	if speed := velocity.Len() / 100; speed >= 0.05 {
		label = fmt.Sprintf("%.1f m/s", speed)
		half := flat(d.heading().Rotate(velocity.Unit())).Mul(0.35 + 0.75*force(velocity))
		d.arrow(centre.Sub(half), centre.Add(half), 5.5, outlineColor)
		d.arrow(centre.Sub(half), centre.Add(half), 3.5, windColor)
	}
	speed := d.plate(label)
	d.drawPlate(speed, sketch.Point{centre[0] - speed.extent[0]/2, corner[1] + extent[1] - speed.extent[1]}, textColor, plateColor)
}

func (d *diagram) arrow(from, to sketch.Point, width float64, c color.NRGBA) {
	back := from.Sub(to)
	back = back.Mul(9 * d.scale / max(back.Len(), 1e-9))
	for _, end := range [...]sketch.Point{
		from, to.Add(back).Add(sketch.Point{back[1], -back[0]}.Mul(0.7)), to.Add(back).Add(sketch.Point{-back[1], back[0]}.Mul(0.7)),
	} {
		d.Line(end, to, width*d.scale, c)
	}
}
