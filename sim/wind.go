package sim

import (
	"fmt"
	"math"

	"github.com/kazami/kazami/rig"
)

// Wind is a procedural wind on a group.
type Wind struct {
	WindParams
	Reach
	Source    WindSource
	SharedTag string // of the publisher that it follows, unless Source is Local
}

// WindSource is where a wind takes its shared parameters, its clock and its gusts from.
type WindSource uint8

// The sources. Without a publisher both Shared and Auto blow as Local does.
const (
	Local  WindSource = iota
	Shared            // a missing publisher is reported by Group.Diagnose
	Auto
)

var sourceNames = []string{"Local", "Shared", "Auto"}

// String returns the constant's name.
func (s WindSource) String() string { return enumName(sourceNames, s) }

// ParseWindSource is the inverse of String, in any case.
func ParseWindSource(name string) (WindSource, error) {
	return parseEnum[WindSource]("wind source", sourceNames, name)
}

// DefaultWind returns a local wind in world space, along +X, with no strength.
func DefaultWind() Wind { return Wind{WindParams: DefaultWindParams(), SharedTag: DefaultSharedTag} }

// Validate names the first value that is out of range or not a number.
func (w Wind) Validate(skeleton *rig.Skeleton) error {
	c := checker{w.WindParams.Validate()}
	c.reach(w.Reach, skeleton)
	c.within("WindSource", float64(w.Source), 0, float64(Auto))
	if w.Source != Local {
		c.tag("SharedWindTag", w.SharedTag)
	}
	return c.err
}

// WindTerms are the parts of a wind's strength at one moment and one place on a chain.
type WindTerms struct{ Constant, Sway, Ripple, Cycle, Random, Gust float64 }

// Total returns the strength in cm/s, which may be negative.
func (t WindTerms) Total() float64 { return (t.Constant+t.Sway+t.Ripple)*t.Cycle + t.Random + t.Gust }

// Sample returns the terms at wind time t and a length rate, without gusts and whether or not it is enabled.
func (p WindParams) Sample(t, rate float64) WindTerms {
	terms := p.sampleUniform(t)
	terms.Ripple = wave(p.RippleForce, t+p.Leads.Ripple, p.RipplePeriod, p.RipplePhaseOffset-rate*p.RippleTipPhaseDelay)
	return terms
}

// sampleUniform returns the terms that are the same all along a chain.
func (p *WindParams) sampleUniform(t float64) WindTerms {
	terms := WindTerms{Constant: p.ConstantForce, Sway: wave(p.SwayForce, t+p.Leads.Sway, p.SwayPeriod, p.SwayPhaseOffset)}
	swell := (p.StrengthCycleMax - p.StrengthCycleMin) / 2
	terms.Cycle = p.StrengthCycleMin + swell + wave(swell, t+p.Leads.Cycle, p.StrengthCyclePeriod, p.StrengthCyclePhaseOffset)
	if p.RandomForce != 0 {
		terms.Random = p.RandomForce * noise(p.Seed, (t+p.Leads.Random)/max(p.RandomForcePeriod, shortestPeriod), strengthChannel)
	}
	return terms
}

func wave(height, t, period, offset float64) float64 {
	if height == 0 {
		return 0
	}
	return height * math.Sin(waveAngle(t, period, offset))
}

func waveAngle(t, period, offset float64) float64 {
	return 2*math.Pi*t/max(period, shortestPeriod) + offset*degree
}

// DirectionAt returns the unit direction at wind time t, noise included, or zero if it has none.
func (p WindParams) DirectionAt(t float64) rig.Vec3 { return p.cone().at(t + p.Leads.Wander) }

func (p *WindParams) cone() cone {
	return cone{p.Direction, p.DirectionNoiseAngle, max(p.DirectionNoisePeriod, shortestPeriod), p.Seed}
}

// air is a wind's parameters, its clock and the gusts inside it: all that a publisher shares.
type air struct {
	params WindParams
	time   float64
	leads  PeriodLeads
	gusts  [MaxEffects]innerGust
	count  int
}

type innerGust struct {
	envelope
	windTime bool
}

func (a *air) startGust(gust Gust) {
	a.count = len(enqueue(a.gusts[:a.count], innerGust{gust.envelope(), gust.WindTime}))
}

func (a *air) stopGusts(fade float64) {
	for i := range a.gusts[:a.count] {
		a.gusts[i].fade(fade)
	}
}

func (a *air) advance(dt float64) {
	a.time += dt * a.params.TimeScale
	live := a.gusts[:0]
	for _, gust := range a.gusts[:a.count] {
		if gust.windTime {
			gust.elapsed += dt * a.params.TimeScale
		} else {
			gust.elapsed += dt
		}
		if !gust.finished() {
			live = append(live, gust)
		}
	}
	a.count = len(live)
}

func (a *air) gust() float64 {
	sum := 0.0
	for i := range a.gusts[:a.count] {
		sum += a.gusts[i].value()
	}
	return sum
}

// liveWind is an authored wind at work. Requests change air at once, and reach the particles when it is sampled.
type liveWind struct {
	air
	blowing    WindParams // as last sampled, with a publisher's values
	gustTerm   float64
	publisher  int // into the group's subscriptions, while subscribed
	subscribed bool
}

func (w *liveWind) sample() { w.blowing, w.gustTerm, w.subscribed = w.phased(), w.gust(), false }

// blow advances the clocks of winds and forces. Those of gusts and transient forces wait out a warm-up,
// which would otherwise swallow what starts with the first evaluation.
func (g *Group) blow(dt float64, transient bool) {
	for i := range g.winds {
		switch wind := &g.winds[i]; {
		case wind.subscribed:
		case transient:
			wind.advance(dt)
			wind.sample()
		default:
			wind.time += dt * wind.params.TimeScale
			wind.blowing, wind.gustTerm = wind.phased(), 0
		}
	}
	for i := range g.forces {
		g.forces[i].advance(&g.plan.def.Forces[i], dt)
	}
	if transient {
		g.transients.advance(dt)
	}
}

// The wind indices that name no single wind.
const (
	// FirstWind is the first enabled wind, as the source of a gust.
	FirstWind = -1
	// EveryWind is all of a group's winds; as the source of a gust, all that are enabled.
	EveryWind = -2
)

// editWinds calls edit under the lock for the wind at index, or for EveryWind.
func (g *Group) editWinds(index int, edit func(*liveWind)) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if index != EveryWind && (index < 0 || index >= len(g.winds)) {
		return fmt.Errorf("group %q has no wind %d", g.plan.def.Tag, index)
	}
	for i := range g.winds {
		if index == EveryWind || index == i {
			edit(&g.winds[i])
		}
	}
	return nil
}

// SetWind requests an update of the wind at an index, or of EveryWind. While a wind follows a
// publisher, the publisher's values hide its own shared ones.
func (g *Group) SetWind(wind int, update WindUpdate) error {
	if err := update.Validate(); err != nil {
		return err
	}
	return g.editWinds(wind, func(w *liveWind) { w.update(update) })
}

// WindParams returns a wind's own parameters, waiting requests included.
func (g *Group) WindParams(wind int) (params WindParams, ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if wind < 0 || wind >= len(g.winds) {
		return WindParams{}, false
	}
	return g.winds[wind].params, true
}

// WindCount returns the number of authored winds.
func (g *Group) WindCount() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.winds)
}

// StartWindGust adds a gust without a handle inside a wind, whose direction it takes. A wind that
// follows a publisher forwards it there.
func (g *Group) StartWindGust(wind int, gust Gust) error {
	if err := gust.validateInner(); err != nil {
		return err
	}
	return g.editAir(wind, func(a *air) { a.startGust(gust) })
}

// StopWindGusts fades all the gusts inside a wind, or inside the publisher that it follows.
func (g *Group) StopWindGusts(wind int, fade float64) error {
	if err := checkFade(fade); err != nil {
		return err
	}
	return g.editAir(wind, func(a *air) { a.stopGusts(fade) })
}

func (g *Group) editAir(wind int, edit func(*air)) error {
	return g.editWinds(wind, func(w *liveWind) {
		if !w.subscribed {
			edit(&w.air)
			return
		}
		publisher := g.subscriptions[w.publisher].publisher
		publisher.mu.Lock()
		defer publisher.mu.Unlock()
		edit(&publisher.next.air)
	})
}
