package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// gatherForces sums what gravity, winds and forces add to each particle in a step of length h. For the Natural
// solver it leaves out winds and gusts, which are air there, and the support.
func (g *Group) gatherForces(f frame, h float64, transient bool) {
	def, push := &g.plan.def, g.work.push
	fall := h * h
	if def.LegacyGravity {
		fall /= 2
	}
	uniform := f.toModel.Rotate(def.Gravity.Scale(fall).Add(def.SimpleForce.Scale(h)))
	for i := range push {
		push[i] = uniform
	}
	kawaii := def.Solver == Kawaii
	if kawaii && def.Support > 0 {
		weight := def.Gravity.Len() * fall
		for i := range push {
			n := &g.plan.nodes[i]
			push[i] = push[i].Add(upOf(f.bones[n.bone].Rot).Scale(weight * g.work.supports[i]))
		}
	}
	for i := range g.winds {
		if kawaii {
			g.addWind(f, i, h)
		}
	}
	for i := range g.forces {
		g.addShift(f, g.forces[i].shift(&def.Forces[i], h), def.Forces[i].Space, g.plan.forceShares[i])
	}
	if transient {
		for i := range g.transients.live {
			if t := &g.transients.live[i]; kawaii || t.force != nil {
				g.addTransient(f, t, h)
			}
		}
	}
}

// addShift adds a share of one shift to each particle.
func (g *Group) addShift(f frame, shift rig.Vec3, space Space, shares []float64) {
	if shift == (rig.Vec3{}) {
		return
	}
	push := g.work.push[:len(shares)]
	switch space {
	case BoneSpace:
		for i, share := range shares {
			push[i] = push[i].Add(f.bones[g.plan.nodes[i].bone].Rot.Rotate(shift.Scale(share)))
		}
		return
	case WorldSpace:
		shift = f.toModel.Rotate(shift)
	}
	for i, share := range shares {
		push[i] = push[i].Add(shift.Scale(share))
	}
}

// rippleTable holds each particle's lag behind the root, so that a ripple costs no sine per particle.
type rippleTable struct {
	delay  float64
	phases []phase
}

type phase struct{ sin, cos float64 }

func (t *rippleTable) at(delay float64, nodes []node) []phase {
	if t.delay != delay {
		t.delay = delay
		for i := range t.phases {
			t.phases[i].sin, t.phases[i].cos = math.Sincos(nodes[i].rate * delay * degree)
		}
	}
	return t.phases
}

func (g *Group) addWind(f frame, index int, h float64) {
	wind, shares := &g.winds[index], g.plan.windShares[index]
	p := &wind.blowing
	if !p.Enabled {
		return
	}
	terms := p.sampleUniform(wind.time)
	terms.Gust = wind.gustTerm
	level, ripple := terms.Total(), p.RippleForce*terms.Cycle
	if level == 0 && ripple == 0 {
		return
	}
	sin, cos := math.Sincos(waveAngle(wind.time+p.Leads.Ripple, p.RipplePeriod, p.RipplePhaseOffset))
	sin, cos = sin*ripple, cos*ripple
	strengths := g.work.shares[:len(shares)]
	for i, lag := range g.work.ripples[index].at(p.RippleTipPhaseDelay, g.plan.nodes)[:len(shares)] {
		strengths[i] = shares[i] * (level + sin*lag.cos - cos*lag.sin)
	}
	g.addShift(f, p.cone().at(wind.time+p.Leads.Wander).Scale(h), g.plan.def.Winds[index].Space, strengths)
}

func (g *Group) addTransient(f frame, t *transient, h float64) {
	if t.force != nil {
		g.plan.fillShares(g.work.shares, &t.force.Reach)
		g.addShift(f, t.clock.shift(t.force, h), t.force.Space, g.work.shares)
		return
	}
	shares := g.work.shares
	if t.source >= 0 && t.source < len(g.winds) {
		shares = g.plan.windShares[t.source]
	} else {
		g.plan.fillShares(shares, &Reach{})
	}
	g.addShift(f, t.blast().Scale(h), t.space, shares)
}
