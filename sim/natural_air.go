package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

const (
	// airSpeed, in cm/s, is the speed of the air for each unit of a wind's strength. It leans long hair about as
	// far as the same strength does in the Kawaii solver.
	airSpeed = 36.0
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
	filled bool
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
func (a *airHistory) record(wind int, now rig.Vec3) (calm bool) {
	past := &a.winds[wind]
	if past.levels[a.newest] = now; !a.filled {
		for i := range past.levels {
			past.levels[i] = now
		}
		past.blowing = 0
	}
	if past.blowing = max(past.blowing-1, 0); now != (rig.Vec3{}) {
		past.blowing = remembered
	}
	return past.blowing == 0
}

// blowAtLinks works out the air at each link: the winds and gusts as they arrive there, and eddies.
func (g *Group) blowAtLinks(f frame, dt float64, transient bool) {
	inputs := g.work.solver.Inputs
	for i := range inputs {
		inputs[i].Air = rig.Vec3{}
	}
	if len(g.air.winds) != len(g.winds)+1 {
		g.air.winds = resized(g.air.winds, len(g.winds)+1, pastWind{})
	}
	g.air.newest = (g.air.newest + 1) % remembered
	var origin rig.Vec3
	if centre := g.plan.natural.anatomy.centre; centre != rig.None {
		origin = inCentimetres(f.bones[centre]).Pos
	}
	speed, stir, blowing := 0.0, 0.0, false
	for wind := range g.air.winds {
		flow := g.flowOf(f, wind, transient)
		if g.air.record(wind, flow.level) && flow.ripple == 0 && flow.inBones == (rig.Vec3{}) {
			continue
		}
		g.addFlow(wind, &flow, origin, dt)
		speed, stir, blowing = speed+(flow.level.Len()+flow.inBones.Len())*flow.timeScale, max(stir, flow.unsteady), true
	}
	if g.air.filled = true; blowing {
		g.air.eddies += dt * (0.5 + min(speed, 2000)/400)
		g.addEddies(origin, lerp(leastTurbulence, mostTurbulence, stir))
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

func (g *Group) flowOf(f frame, wind int, transient bool) (w flow) {
	toModel := func(v rig.Vec3, space Space) rig.Vec3 {
		if space == WorldSpace {
			return f.toModel.Rotate(v)
		}
		return v
	}
	add := func(strength rig.Vec3, space Space) {
		if space == BoneSpace {
			w.inBones = w.inBones.Add(strength.Scale(airSpeed))
		} else {
			w.level = w.level.Add(toModel(strength, space).Scale(airSpeed))
		}
	}
	w.timeScale, w.period = 1, 1
	if wind < len(g.winds) && g.winds[wind].blowing.Enabled {
		live, space := &g.winds[wind], g.plan.def.Winds[wind].Space
		p := &live.blowing
		terms := p.sampleUniform(live.time)
		terms.Gust = live.gustTerm
		if level, ripple := terms.Total(), p.RippleForce*terms.Cycle; level != 0 || ripple != 0 {
			way := p.cone().at(live.time)
			add(way.Scale(level), space)
			w.ripple, w.rippleWay, w.rippleInBones = ripple*airSpeed, toModel(way, space), space == BoneSpace
			w.turns, w.tipLag = waveAngle(live.time+p.Leads.Ripple, p.RipplePeriod, p.RipplePhaseOffset)/(2*math.Pi), p.RippleTipPhaseDelay/360
			w.unsteady = min(4*p.RandomForce/(math.Abs(p.ConstantForce)+epsilon*epsilon), 1)
			w.timeScale, w.period = p.TimeScale, max(p.RipplePeriod, shortestPeriod)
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

func (g *Group) addFlow(wind int, w *flow, origin rig.Vec3, dt float64) {
	plan, inputs := g.plan.natural, g.work.solver.Inputs
	// The front comes from where the wind blows, or has lately blown.
	way := w.level.Add(g.air.at(wind, 6)).Add(w.rippleWay.Scale(1e-6)).Unit()
	upwind := origin.Dot(way) - plan.anatomy.reach
	perStep, perPeriod, inBones := 1/dt, 1/w.period, w.inBones != rig.Vec3{} || w.rippleInBones
	for i := range plan.sources {
		particle, share := plan.sources[i].particle, 1.0
		if wind < len(g.winds) {
			share = g.plan.windShares[wind][particle]
		}
		delay := (g.links.Bodies[i].Centre.Dot(way) - upwind) * (1.0 / frontSpeed)
		age := delay * perStep
		if !(age > 0) {
			age = 0
		} else if age > remembered-2 {
			age = remembered - 2
		}
		air, ripple := g.air.at(wind, age), w.rippleWay.Scale(w.ripple*sineOfTurns(w.turns-w.tipLag*g.plan.nodes[particle].rate-delay*perPeriod))
		if inBones {
			if air = air.Add(inputs[i].Posed.Rotate(w.inBones)); w.rippleInBones {
				ripple = inputs[i].Posed.Rotate(ripple)
			}
		}
		inputs[i].Air = inputs[i].Air.Add(air.Add(ripple).Scale(share))
	}
}

// addEddies stirs the air by waves that run across the model in different directions, at rates that never repeat.
func (g *Group) addEddies(origin rig.Vec3, turbulence float64) {
	inputs, drift := g.work.solver.Inputs, g.air.eddies
	for i, source := range g.plan.natural.sources {
		in := &inputs[i]
		speed := in.Air.Len()
		size := turbulence * speed * (1 + lightAir/(speed+lightAir)) * (0.4 + 0.6*g.plan.nodes[source.particle].rate)
		at := g.links.Bodies[i].Centre.Sub(origin).Scale(1 / eddySize)
		a := sineOfTurns(0.9*at.X + 0.5*at.Y + 0.7*at.Z + 1.13*drift)
		b := sineOfTurns(-0.6*at.X + 0.7*at.Y + 1.1*at.Z + 0.71*drift)
		c := sineOfTurns(1.3*at.X + 1.2*at.Y - 0.9*at.Z + 1.87*drift)
		in.Air = in.Air.Add(rig.V(0.6*b+0.5*c, 0.3*(a-b), 0.7*a-0.4*c).Scale(size))
	}
}

// sineOfTurns is within 0.002 of sin(2π·turns), at a fraction of its cost.
func sineOfTurns(turns float64) float64 {
	const rounder = 3 << 51 // a sum of this size has no fraction, which is faster than math.Round
	x := turns - (float64(turns+rounder) - rounder)
	y := x * (8 - 16*math.Abs(x))
	return y * (0.775 + 0.225*math.Abs(y))
}
