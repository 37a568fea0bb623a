package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// SetAir gives the fans and the shelters of the next evaluations, in model space. They are not copied.
// Only the Natural solver feels shelter, since KawaiiPhysics has none.
func (g *Group) SetAir(fans []air.Fan, shelters []air.Shelter) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.field.Fans, g.field.Shelters = fans, shelters
}

// Blow gives both solvers the air at their probes.
func (g groupWeather) Blow(probes *chains.Probes, dt float64, live bool) {
	clear(probes.Air)
	blowing := g.advanceAir(probes, dt, live)
	field, amount := g.field, g.plan.Def.WindAmount
	switch {
	case probes.Travels && blowing:
		for i, particle := range probes.Particles {
			probes.Air[i] = field.At(probes.At[i], probes.Air[i], g.plan.Nodes[particle].Rate)
		}
	case len(field.Fans) > 0: // the winds stay exactly as KawaiiPhysics has them
		field.Shelters = nil
		for i, particle := range probes.Particles {
			probes.Air[i] = probes.Air[i].Add(field.At(probes.At[i], rig.Vec3{}, g.plan.Nodes[particle].Rate))
		}
	}
	if amount != 1 {
		for i := range probes.Air {
			probes.Air[i] = probes.Air[i].Scale(amount)
		}
	}
}

// advanceAir moves the fronts and the eddies on, adds the winds and gusts to the probes, and reports whether any air may move.
func (g groupWeather) advanceAir(probes *chains.Probes, dt float64, live bool) (blowing bool) {
	if probes.Fresh {
		g.fronts = g.fronts[:0]
	}
	if probes.Travels {
		g.fronts = spec.Resized(g.fronts, len(g.winds)+1, air.Front{})
	}
	speed, unsteady := 0.0, 0.0
	for wind := range len(g.winds) + 1 {
		w := g.flowOf(wind, live)
		calm := w.level == rig.Vec3{}
		if probes.Travels {
			ripple := air.Ripple{Phase: w.turns, TipLag: w.tipLag, Frequency: 1 / w.period}
			if !w.rippleInBones {
				ripple.Peak = w.rippleWay.Scale(w.ripple)
			}
			g.fronts[wind].Advance(dt, w.level, ripple, probes.Centre, probes.Reach)
			calm = g.fronts[wind].Calm()
		}
		if calm && w.ripple == 0 && w.inBones == (rig.Vec3{}) {
			continue
		}
		g.addFlow(probes, wind, &w)
		speed, unsteady, blowing = speed+(w.level.Len()+w.inBones.Len())*w.timeScale, max(unsteady, w.unsteady), true
	}
	if last := len(probes.At) - 1; last >= 0 && len(g.field.Fans) > 0 {
		speed += max(g.field.Blown(probes.At[0]).Len(), g.field.Blown(probes.At[last/2]).Len(), g.field.Blown(probes.At[last]).Len())
	}
	blowing, g.field.Origin = blowing || len(g.field.Fans) > 0, probes.Centre
	if blowing {
		g.field.Eddies.Advance(dt, speed, unsteady)
	}
	return blowing
}

// flow is one wind and its gusts at this moment, in cm/s.
type flow struct {
	level     rig.Vec3 // model space
	inBones   rig.Vec3 // what blows in each bone's own frame
	timeScale float64
	unsteady  float64 // from 0 to 1

	ripple                float64
	rippleWay             rig.Vec3
	rippleInBones         bool
	turns, tipLag, period float64 // the ripple's phase and its lag at a tip are in turns
}

func (g groupWeather) flowOf(wind int, transient bool) (w flow) {
	toModel := func(v rig.Vec3, space Space) rig.Vec3 {
		if space == WorldSpace {
			return g.work.frame.ToModel.Rotate(v)
		}
		return v
	}
	add := func(strength rig.Vec3, space Space) {
		if space == BoneSpace {
			w.inBones = w.inBones.Add(strength.Scale(air.SpeedPerForce))
		} else {
			w.level = w.level.Add(toModel(strength, space).Scale(air.SpeedPerForce))
		}
	}
	w.timeScale, w.period = 1, 1
	if wind < len(g.winds) && g.winds[wind].blowing.Enabled {
		live, space := &g.winds[wind], g.plan.Def.Winds[wind].Space
		p := &live.blowing
		terms := p.SampleUniform(live.time)
		terms.Gust = live.gustTerm
		if level, ripple := terms.Total(), p.RippleForce*terms.Cycle; level != 0 || ripple != 0 {
			way := p.Cone().At(live.time + p.Leads.Wander)
			add(way.Scale(level), space)
			w.ripple, w.rippleWay, w.rippleInBones = ripple*air.SpeedPerForce, toModel(way, space), space == BoneSpace
			w.turns, w.tipLag = spec.WaveAngle(live.time+p.Leads.Ripple, p.RipplePeriod, p.RipplePhaseOffset)/(2*math.Pi), p.RippleTipPhaseDelay/360
			w.unsteady = min(4*p.RandomForce/(math.Abs(p.ConstantForce)+spec.Epsilon*spec.Epsilon), 1)
			w.timeScale, w.period = p.TimeScale, max(p.RipplePeriod, spec.ShortestPeriod)
		}
	}
	for i := range g.transients.live {
		t := &g.transients.live[i]
		sourceless := t.source < 0 || t.source >= len(g.winds)
		if transient && t.force == nil && (t.source == wind && !sourceless || sourceless && wind == len(g.winds)) {
			add(t.blast(), t.space)
		}
	}
	return w
}

func (g groupWeather) addFlow(probes *chains.Probes, wind int, w *flow) {
	var lags []phase
	var sin, cos float64
	if !probes.Travels && w.ripple != 0 {
		lags = g.work.ripples[wind].at(w.tipLag*360, g.plan.Nodes)
		sin, cos = math.Sincos(2 * math.Pi * w.turns)
	}
	inBones := w.inBones != rig.Vec3{} || w.rippleInBones
	for i, particle := range probes.Particles {
		node, velocity, wave := &g.plan.Nodes[particle], w.level, 0.0
		if lags != nil {
			wave = sin*lags[particle].cos - cos*lags[particle].sin
		}
		switch {
		case probes.Travels:
			velocity = g.fronts[wind].At(probes.At[i], node.Rate)
		case !w.rippleInBones:
			velocity = velocity.Add(w.rippleWay.Scale(w.ripple * wave))
		}
		if inBones {
			own := w.inBones
			if w.rippleInBones && probes.Travels {
				wave = g.fronts[wind].Wave(probes.At[i], node.Rate)
			}
			if w.rippleInBones {
				own = own.Add(w.rippleWay.Scale(w.ripple * wave))
			}
			velocity = velocity.Add(g.work.frame.Bones[node.Bone].Rot.Rotate(own))
		}
		if wind < len(g.winds) {
			velocity = velocity.Scale(g.plan.WindShares[wind][particle])
		}
		probes.Air[i] = probes.Air[i].Add(velocity)
	}
}

// rippleTable holds each particle's lag behind the root, so that a ripple costs no sine per particle.
type rippleTable struct {
	delay  float64
	phases []phase
}

type phase struct{ sin, cos float64 }

func (t *rippleTable) at(delay float64, nodes []chains.Node) []phase {
	if t.delay != delay {
		t.delay = delay
		for i := range t.phases {
			t.phases[i].sin, t.phases[i].cos = math.Sincos(nodes[i].Rate * delay * spec.Degree)
		}
	}
	return t.phases
}
