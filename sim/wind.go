package sim

import (
	"fmt"

	"github.com/kazami/kazami/sim/internal/spec"
)

// windClock is a wind's parameters, its clock and the gusts inside it: all that a publisher shares.
type windClock struct {
	params WindParams
	time   float64
	leads  spec.PeriodLeads
	gusts  [MaxEffects]innerGust
	count  int
}

type innerGust struct {
	envelope
	windTime bool
}

func (a *windClock) startGust(gust Gust) {
	a.count = len(enqueue(a.gusts[:a.count], innerGust{gust.envelope(), gust.WindTime}))
}

func (a *windClock) stopGusts(fade float64) {
	for i := range a.gusts[:a.count] {
		a.gusts[i].fade(fade)
	}
}

func (a *windClock) advance(dt float64) {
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

func (a *windClock) gust() float64 {
	sum := 0.0
	for i := range a.gusts[:a.count] {
		sum += a.gusts[i].value()
	}
	return sum
}

// liveWind is an authored wind at work. Requests change its clock at once, and reach the particles when it is sampled.
type liveWind struct {
	windClock
	blowing    WindParams // as last sampled, with a publisher's values
	gustTerm   float64
	publisher  int // into the group's subscriptions, while subscribed
	subscribed bool
	// During a follower's warm-up, the clock and the gusts that it returns to.
	warming         bool
	resume, waiting float64
}

// follow lets a follower's warm-up of some steps feel the wind that led up to the publisher's time, without its gusts.
func (w *liveWind) follow(dt float64, live bool, steps int) {
	if live {
		if w.warming {
			w.time, w.gustTerm, w.warming = w.resume, w.waiting, false
		}
		return
	}
	if !w.warming {
		w.resume, w.waiting, w.gustTerm, w.warming = w.time, w.gustTerm, 0, true
		w.time -= float64(steps+1) * dt * w.blowing.TimeScale
	}
	w.time += dt * w.blowing.TimeScale
}

func (w *liveWind) sample() { w.blowing, w.gustTerm, w.subscribed = w.phased(), w.gust(), false }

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
		return fmt.Errorf("group %q has no wind %d", g.plan.Def.Tag, index)
	}
	for i := range g.winds {
		if index == EveryWind || index == i {
			edit(&g.winds[i])
		}
	}
	return nil
}

// SetWind requests an update of the wind at an index, or of EveryWind. While a wind follows a
// publisher, the publisher's values hide its shared ones, except those marked in Wind.Own.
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
	return g.editAir(wind, func(a *windClock) { a.startGust(gust) })
}

// StopWindGusts fades all the gusts inside a wind, or inside the publisher that it follows.
func (g *Group) StopWindGusts(wind int, fade float64) error {
	if err := checkFade(fade); err != nil {
		return err
	}
	return g.editAir(wind, func(a *windClock) { a.stopGusts(fade) })
}

func (g *Group) editAir(wind int, edit func(*windClock)) error {
	return g.editWinds(wind, func(w *liveWind) {
		if !w.subscribed {
			edit(&w.windClock)
			return
		}
		publisher := g.subscriptions[w.publisher].publisher
		publisher.mu.Lock()
		defer publisher.mu.Unlock()
		edit(&publisher.next.windClock)
	})
}

// update changes the parameters.
func (a *windClock) update(u WindUpdate) {
	was, is := a.params, a.params.With(u)
	if a.params = is; !u.KeepPhase {
		return
	}
	keep := func(lead *float64, from, to float64) {
		if from != to {
			*lead = (a.time+*lead)*max(to, spec.ShortestPeriod)/max(from, spec.ShortestPeriod) - a.time
		}
	}
	keep(&a.leads.Sway, was.SwayPeriod, is.SwayPeriod)
	keep(&a.leads.Ripple, was.RipplePeriod, is.RipplePeriod)
	keep(&a.leads.Cycle, was.StrengthCyclePeriod, is.StrengthCyclePeriod)
	keep(&a.leads.Random, was.RandomForcePeriod, is.RandomForcePeriod)
	keep(&a.leads.Wander, was.DirectionNoisePeriod, is.DirectionNoisePeriod)
}

// phased returns the parameters as they are sampled.
func (a *windClock) phased() WindParams {
	params := a.params
	params.Leads = a.leads
	return params
}
