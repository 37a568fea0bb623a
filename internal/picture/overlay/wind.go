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
	streakCount = 70
	streakLife  = 0.9 // seconds
	// stormSpeed is the push, in cm/s, that fills half of what the dial and the streaks can show.
	stormSpeed = 14
)

// wind is what blows at a group, in world space.
type wind struct {
	velocity rig.Vec3 // the push at this moment, in cm/s
	// drift leaves out the quick swings of the push, which would throw streaks back and forth.
	drift rig.Vec3
}

// strongestWind returns the wind of the selected group, or else of the one that is blown at hardest.
func strongestWind(groups []*Group, selected int) (strongest wind, found bool) {
	for index, group := range groups {
		if group == nil || selected != rig.None && selected != index {
			continue
		}
		var sum wind
		for _, state := range group.Winds {
			terms := state.Terms(0)
			steady := 0.0
			if p := &state.Params; p.Enabled {
				steady = (p.ConstantForce + math.Copysign(math.Abs(p.SwayForce)+math.Abs(p.RippleForce)+math.Abs(p.RandomForce), p.ConstantForce)/4) * terms.Cycle
			}
			terms.Gust = 0
			gusts := state.Velocity.Sub(state.Direction.Scale(terms.Total()))
			sum.velocity, sum.drift = sum.velocity.Add(state.Velocity), sum.drift.Add(gusts).Add(state.Direction.Scale(steady))
		}
		if len(group.Winds) > 0 && (!found || sum.drift.Len() > strongest.drift.Len()) {
			strongest, found = sum, true
		}
	}
	return strongest, found
}

// force maps any speed into the range from 0 to 1.
func force(velocity rig.Vec3) float64 { return velocity.Len() / (velocity.Len() + stormSpeed) }

// streaks drifts short trails past a model. Each is a function of its number and the time, so nothing is remembered.
func (d *diagram) streaks(s *subject, air wind, seconds float64, seed uint64) {
	strength, direction, size := force(air.drift), air.drift.Unit(), s.height()
	if strength < 1e-3 {
		return
	}
	middle := s.crown().Sub(rig.V(0, 0.42*size, 0))
	travel := size * (0.1 + 1.5*strength)
	for i := range uint64(streakCount) {
		presence := min(streakCount*(0.3+strength)-float64(i), 1) * min(20*strength, 1)
		if presence <= 0 {
			break
		}
		lives, age := math.Modf(max(seconds, 0)/streakLife + float64(i)*math.Phi)
		random := rand.New(rand.NewPCG(seed<<32|i, uint64(lives)))
		spread := func() float64 { return random.Float64() - 0.5 }
		centre := middle.Add(rig.V(1.4*spread(), 1.05*spread(), 1.4*spread()).Scale(size))
		sway, phase := rig.V(spread(), spread(), spread()).Cross(direction).Scale(0.04*travel), 7*spread()
		at := func(progress float64) rig.Vec3 {
			return centre.Add(direction.Scale(travel * (progress - 0.5))).Add(sway.Scale(math.Sin(phase + 7*progress)))
		}
		const pieces, trail = 8, 0.28
		for piece := range pieces {
			from, to := float64(piece)/pieces, float64(piece+1)/pieces
			c := faded(windColor, presence*math.Sin(math.Pi*age)*(0.15+0.85*to))
			d.segment(at(age+trail*(from-1)), at(age+trail*(to-1)), 0.8+1.2*to, c)
		}
	}
}

// windDial draws an arrow in a ring beside a model. It is seen from a little above whatever the camera does,
// so that a wind along the line of sight shows too.
func (d *diagram) windDial(s *subject, air wind) {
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
	if speed := air.velocity.Len(); speed >= 0.05 {
		label = fmt.Sprintf("%.1f cm/s", speed)
		half := flat(d.heading().Rotate(air.velocity.Unit())).Mul(0.35 + 0.75*force(air.velocity))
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
