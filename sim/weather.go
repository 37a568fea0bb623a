package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// groupWeather gives a group's winds and forces to its solver. Its methods are called under the group's lock.
type groupWeather struct{ *Group }

// Advance moves on the clocks of winds and forces. Those of gusts and transient forces wait out a warm-up,
// which would otherwise swallow what starts with the first evaluation.
func (g groupWeather) Advance(dt float64, live bool) {
	for i := range g.winds {
		switch wind := &g.winds[i]; {
		case wind.subscribed:
			wind.follow(dt, live, g.plan.Def.WarmUp)
		case live:
			wind.advance(dt)
			wind.sample()
		default:
			wind.time += dt * wind.params.TimeScale
			wind.blowing, wind.gustTerm = wind.phased(), 0
		}
	}
	for i := range g.forces {
		g.forces[i].advance(&g.plan.Def.Forces[i], dt)
	}
	if live {
		g.transients.advance(dt)
	}
}

// SpendOneShots implements [chains.Weather].
func (g groupWeather) SpendOneShots() bool { return g.transients.spendOneShots() }

// AddForces implements [chains.Weather].
func (g groupWeather) AddForces(push []rig.Vec3, h float64, live bool) {
	def := &g.plan.Def
	for i := range g.forces {
		g.addShift(push, g.forces[i].shift(&def.Forces[i], h), def.Forces[i].Space, g.plan.ForceShares[i])
	}
	for i := range g.transients.live {
		if t := &g.transients.live[i]; live && t.force != nil {
			g.plan.FillShares(g.work.shares, &t.force.Reach)
			g.addShift(push, t.clock.shift(t.force, h), t.force.Space, g.work.shares)
		}
	}
}

// addShift adds a share of one shift to each particle.
func (g groupWeather) addShift(push []rig.Vec3, shift rig.Vec3, space Space, shares []float64) {
	if shift == (rig.Vec3{}) {
		return
	}
	push, f := push[:len(shares)], &g.work.frame
	switch space {
	case BoneSpace:
		for i, share := range shares {
			push[i] = push[i].Add(f.Bones[g.plan.Nodes[i].Bone].Rot.Rotate(shift.Scale(share)))
		}
		return
	case WorldSpace:
		shift = f.ToModel.Rotate(shift)
	}
	for i, share := range shares {
		push[i] = push[i].Add(shift.Scale(share))
	}
}

// forceClock is a force at work.
type forceClock struct {
	time  float64
	draws int32
	value rig.Vec3 // in the force's space
}

func (c *forceClock) advance(f *Force, dt float64) {
	if dt <= 0 {
		return
	}
	c.draws++
	c.value = f.Vector
	switch {
	case f.Kind == GravityForce:
		c.value = f.Vector.Unit()
	case f.Kind == CurveForce:
		c.value = f.Across(c.time, dt*f.TimeScale)
		c.time += dt * f.TimeScale
	case f.Interval > 0:
		if c.time += dt; c.time > f.Interval {
			c.time = math.Mod(c.time, f.Interval)
		} else {
			c.value = rig.Vec3{}
		}
	}
	c.value = c.value.Scale(spec.Lerp(f.ScaleMin, f.ScaleMax, (1+spec.Draw(f.Seed, c.draws, spec.ForceScaleChannel))/2))
}

// shift returns how far the force moves a particle in a step of length h.
func (c *forceClock) shift(f *Force, h float64) rig.Vec3 {
	switch {
	case !f.Enabled:
		return rig.Vec3{}
	case f.Kind == GravityForce:
		return c.value.Scale(h * h)
	}
	return c.value.Scale(h)
}
