package overlay

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// FanOutline returns the lines that show a fan, in model units: the mouth of a jet or the core of the others,
// with arrows along the flow.
func FanOutline(fan air.Fan) (lines [][2]rig.Vec3) {
	line := func(from, to rig.Vec3) {
		lines = append(lines, [2]rig.Vec3{fan.Position.Add(from).Scale(toUnits), fan.Position.Add(to).Scale(toUnits)})
	}
	axis, radius, sign := fan.Direction, fan.Size/2, math.Copysign(1, fan.Speed)
	spoke := func(axis rig.Vec3, turns float64) rig.Vec3 {
		return rig.AxisAngle(axis, 2*math.Pi*turns).Rotate(axis.Perpendicular().Unit())
	}
	ring := func(centre, axis rig.Vec3, radius float64) {
		const sides = 32.0
		for i := 0.0; i < sides; i++ {
			line(centre.Add(spoke(axis, i/sides).Scale(radius)), centre.Add(spoke(axis, (i+1)/sides).Scale(radius)))
		}
	}
	head := func(tip, way, side rig.Vec3) {
		back := tip.Sub(way.Scale(radius / 4))
		line(back.Add(side.Scale(radius/8)), tip)
		line(back.Sub(side.Scale(radius/8)), tip)
	}
	for quarter := 0.0; quarter < 1; quarter += 0.25 {
		out := spoke(axis, quarter)
		switch fan.Kind {
		case air.Jet:
			end := axis.Scale(fan.Size).Add(out.Scale(fan.HalfWidth(fan.Size)))
			line(out.Scale(radius), end)
			head(end, axis.Scale(sign), out)
			head(end, axis.Scale(sign), out.Cross(axis))
		case air.Vortex:
			level := axis.Scale(2 * quarter * fan.Size)
			ring(level, axis, radius)
			for _, out := range []rig.Vec3{out, out.Scale(-1)} {
				head(level.Add(out.Scale(radius)), out.Cross(axis).Scale(sign), axis)
			}
		case air.Burst:
			for _, out := range []rig.Vec3{out.Add(axis).Unit(), out.Sub(axis).Unit()} {
				line(out.Scale(radius), out.Scale(1.5*radius))
				head(out.Scale((1.25+sign/4)*radius), out.Scale(sign), out.Perpendicular().Unit())
			}
		}
	}
	switch fan.Kind {
	case air.Jet:
		ring(rig.Vec3{}, axis, radius)
		line(rig.Vec3{}, axis.Scale(2*fan.Size))
	case air.Vortex:
		line(rig.Vec3{}, axis.Scale(1.5*fan.Size))
	case air.Burst:
		for _, axis := range []rig.Vec3{axis, spoke(axis, 0), spoke(axis, 0.25)} {
			ring(rig.Vec3{}, axis, radius)
		}
	}
	return lines
}

func (d *diagram) fans() {
	for _, fan := range d.options.Inspection.Fans {
		for _, line := range FanOutline(fan) {
			d.segment(line[0], line[1], 1.6, windColor)
		}
	}
}
