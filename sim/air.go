package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

const (
	// The speed of eddies at a tip as a share of the wind's, in a steady wind and in one whose RandomForce is a
	// quarter of its ConstantForce or more. It is up to twice that in air that is slower than lightAir, in cm/s.
	leastTurbulence, mostTurbulence, lightAir = 0.2, 0.66, 100
	// eddySize, in centimetres, lets the two sides of a skirt meet different eddies.
	eddySize = 60.0
)

// frontSpeed, in cm/s, is how fast a change of the wind crosses the model. It does not depend on the wind's
// strength, so that a gust keeps its timing.
const frontSpeed = 450

// remembered is how many evaluations of each wind are kept.
const remembered = 32

// airHistory is what the winds were lately, which is what reaches the lee side now.
type airHistory struct {
	winds  []pastWind // by wind, then one for gusts without a source
	newest int
	eddies float64 // how far the eddies have drifted, in turns
}

type pastWind struct {
	levels  [remembered]rig.Vec3 // model space
	blowing int                  // evaluations until all of them are zero
}

// at returns a wind as it was some evaluations ago.
func (a *airHistory) at(wind int, age float64) rig.Vec3 {
	whole := int(age)
	past := &a.winds[wind].levels
	return past[uint(a.newest-whole)%remembered].Lerp(past[uint(a.newest-whole-1)%remembered], age-float64(whole))
}

// record notes a wind as it is now, and reports whether it has been calm for as long as is remembered.
func (a *airHistory) record(wind int, now rig.Vec3, fresh bool) (calm bool) {
	past := &a.winds[wind]
	past.levels[a.newest] = now
	if fresh {
		for i := range past.levels {
			past.levels[i] = now
		}
		past.blowing = 0
	}
	past.blowing = max(past.blowing-1, 0)
	if now != (rig.Vec3{}) {
		past.blowing = remembered
	}
	return past.blowing == 0
}

// Blow is the one function that gives the air: the winds and gusts as they arrive at each probe, and eddies.
func (g groupWeather) Blow(probes *chains.Probes, dt float64, live bool) {
	clear(probes.Air)
	past := &g.history
	if probes.Travels {
		past.winds = spec.Resized(past.winds, len(g.winds)+1, pastWind{})
		past.newest = (past.newest + 1) % remembered
	}
	speed, stir, blowing := 0.0, 0.0, false
	for wind := range len(g.winds) + 1 {
		flow := g.flowOf(wind, live)
		calm := flow.level == rig.Vec3{}
		if probes.Travels {
			calm = past.record(wind, flow.level, probes.Fresh)
		}
		if calm && flow.ripple == 0 && flow.inBones == (rig.Vec3{}) {
			continue
		}
		g.addFlow(probes, wind, &flow, dt)
		speed, stir, blowing = speed+(flow.level.Len()+flow.inBones.Len())*flow.timeScale, max(stir, flow.unsteady), true
	}
	if blowing && probes.Travels {
		past.eddies += dt * (0.5 + min(speed, 2000)/400)
		g.addEddies(probes, spec.Lerp(leastTurbulence, mostTurbulence, stir))
	}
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
			w.inBones = w.inBones.Add(strength.Scale(spec.AirSpeed))
		} else {
			w.level = w.level.Add(toModel(strength, space).Scale(spec.AirSpeed))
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
			w.ripple, w.rippleWay, w.rippleInBones = ripple*spec.AirSpeed, toModel(way, space), space == BoneSpace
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

func (g groupWeather) addFlow(probes *chains.Probes, wind int, w *flow, dt float64) {
	var way rig.Vec3
	var lags []phase
	var sin, cos float64
	if probes.Travels { // the front comes from where the wind blows, or has lately blown
		way = w.level.Add(g.history.at(wind, 6)).Add(w.rippleWay.Scale(1e-6)).Unit()
	} else if w.ripple != 0 {
		lags = g.work.ripples[wind].at(w.tipLag*360, g.plan.Nodes)
		sin, cos = math.Sincos(2 * math.Pi * w.turns)
	}
	upwind := probes.Centre.Dot(way) - probes.Reach
	perStep, perPeriod, inBones := 1/dt, 1/w.period, w.inBones != rig.Vec3{} || w.rippleInBones
	for i, particle := range probes.Particles {
		air, wave := w.level, 0.0
		if probes.Travels {
			delay := (probes.At[i].Dot(way) - upwind) * (1.0 / frontSpeed)
			age := delay * perStep
			if !(age > 0) {
				age = 0
			} else if age > remembered-2 {
				age = remembered - 2
			}
			air, wave = g.history.at(wind, age), sineOfTurns(w.turns-w.tipLag*g.plan.Nodes[particle].Rate-delay*perPeriod)
		} else if lags != nil {
			wave = sin*lags[particle].cos - cos*lags[particle].sin
		}
		ripple := w.rippleWay.Scale(w.ripple * wave)
		if inBones {
			posed := g.work.frame.Bones[g.plan.Nodes[particle].Bone].Rot
			air = air.Add(posed.Rotate(w.inBones))
			if w.rippleInBones {
				ripple = posed.Rotate(ripple)
			}
		}
		share := 1.0
		if wind < len(g.winds) {
			share = g.plan.WindShares[wind][particle]
		}
		probes.Air[i] = probes.Air[i].Add(air.Add(ripple).Scale(share))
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

// addEddies stirs the air by waves that run across the model in different directions, at rates that never repeat.
func (g groupWeather) addEddies(probes *chains.Probes, turbulence float64) {
	drift := g.history.eddies
	for i, particle := range probes.Particles {
		speed := probes.Air[i].Len()
		size := turbulence * speed * (1 + lightAir/(speed+lightAir)) * (0.4 + 0.6*g.plan.Nodes[particle].Rate)
		at := probes.At[i].Sub(probes.Centre).Scale(1 / eddySize)
		a := sineOfTurns(0.9*at.X + 0.5*at.Y + 0.7*at.Z + 1.13*drift)
		b := sineOfTurns(-0.6*at.X + 0.7*at.Y + 1.1*at.Z + 0.71*drift)
		c := sineOfTurns(1.3*at.X + 1.2*at.Y - 0.9*at.Z + 1.87*drift)
		probes.Air[i] = probes.Air[i].Add(rig.V(0.6*b+0.5*c, 0.3*(a-b), 0.7*a-0.4*c).Scale(size))
	}
}

// sineOfTurns is within 0.002 of sin(2π·turns), at a fraction of its cost.
func sineOfTurns(turns float64) float64 {
	const rounder = 3 << 51 // a sum of this size has no fraction, which is faster than math.Round
	x := turns - (float64(turns+rounder) - rounder)
	y := x * (8 - 16*math.Abs(x))
	return y * (0.775 + 0.225*math.Abs(y))
}
