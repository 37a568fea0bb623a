package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Gust is a burst of wind.
type Gust struct {
	Strength float64 // at its peak, in cm/s
	// Duration includes the rise and the decay, which are compressed if they do not fit.
	// At 0 or less nothing blows.
	Duration    float64
	Rise, Decay float64
	// Direction is in world space. Zero takes the direction, space and noise of the source wind.
	Direction rig.Vec3
	WindTime  bool // it runs at the source wind's TimeScale instead of in real time
}

// Validate names the first value that is out of range or not a number.
func (g Gust) Validate() error {
	var c spec.Checker
	c.Number("Strength", g.Strength)
	c.Number("Duration", g.Duration)
	c.Size("RiseTime", g.Rise)
	c.Size("DecayTime", g.Decay)
	c.Vector("GustDirection", g.Direction)
	return c.Err
}

// validateInner checks a gust inside a wind, which has no handle to show for an empty one.
func (g Gust) validateInner() error {
	if g.Duration <= 0 {
		return errors.New("a shared gust needs a Duration above 0")
	}
	return g.Validate()
}

func (g Gust) envelope() envelope { return newEnvelope(g.Strength, g.Duration, g.Rise, g.Decay) }

// StartGust requests a gust beside the authored winds. It takes its filters and rate curve from the
// source: a wind's index, FirstWind, or EveryWind for one gust per enabled wind. An index that names no
// wind is FirstWind, and with no source at all it blows along +X unless it has a direction.
func (g *Group) StartGust(handle Handle, gust Gust, source int) error {
	if err := gust.Validate(); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.transients.waiting = enqueue(g.transients.waiting, transientRequest{handle: handle, gust: gust, source: source})
	return nil
}

// AddForce requests a force that acts for lifetime seconds.
func (g *Group) AddForce(handle Handle, force Force, lifetime float64) error {
	if err := g.checkForce(force, lifetime); err != nil {
		return err
	}
	own := force.Clone()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.transients.waiting = enqueue(g.transients.waiting, transientRequest{handle: handle, force: &own, lifetime: lifetime})
	return nil
}

func (g *Group) checkForce(force Force, lifetime float64) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := spec.Checker{Err: force.Validate(g.plan.Skeleton)}
	c.Size("LifetimeSeconds", lifetime)
	return c.Err
}

// StopTransient ends the gusts and forces of a handle. A gust fades from its present value over fade
// seconds of its own time; another force lasts that long at most. A handle that has gone is ignored.
func (g *Group) StopTransient(handle Handle, fade float64) error {
	return g.requestStop(&g.transients.stops, stop{handle, fade})
}

type transientRequest struct {
	handle   Handle
	force    *Force // read-only; nil for a gust
	lifetime float64
	gust     Gust
	source   int
}

// transient is a live gust or force.
type transient struct {
	handle   Handle
	lifetime float64 // left
	age      float64
	stopped  bool

	force *Force
	clock forceClock

	strength  envelope
	timeScale float64
	cone      spec.Cone
	space     Space
	source    int
}

// gustMargin is how long a gust stays after its envelope has ended.
const gustMargin = 0.2

func (t *transient) fitLifetime() {
	t.lifetime = t.strength.duration()/max(t.timeScale, spec.Epsilon) + gustMargin
}

// blast returns a gust's push in its own space.
func (t *transient) blast() rig.Vec3 { return t.cone.At(t.age * t.timeScale).Scale(t.strength.value()) }

func (t *transient) stop(fade float64) {
	t.stopped = true
	switch {
	case fade <= spec.Epsilon:
		t.lifetime = 0
	case t.force != nil:
		t.lifetime = min(t.lifetime, fade)
	default:
		t.strength.fade(fade)
		t.fitLifetime()
	}
}

type transients struct {
	live    []transient
	waiting []transientRequest
	stops   []stop
}

func (t transients) clone() transients {
	return transients{detached(t.live), detached(t.waiting), detached(t.stops)}
}

func (t *transients) reserve(winds int) {
	reserve(&t.live, MaxEffects*(1+max(winds, 1)))
	reserve(&t.waiting, MaxEffects)
	reserve(&t.stops, MaxEffects)
}

func (t *transients) dropExpired() {
	t.live = slices.DeleteFunc(t.live, func(item transient) bool { return item.lifetime <= 0 })
}

func (t *transients) advance(dt float64) {
	for i := range t.live {
		item := &t.live[i]
		item.age += dt
		item.strength.elapsed += dt * item.timeScale
		if item.force != nil {
			item.clock.advance(item.force, dt)
		}
	}
}

// spendOneShots drops the forces that last one step, and reports whether there were any.
func (t *transients) spendOneShots() bool {
	before := len(t.live)
	t.live = slices.DeleteFunc(t.live, func(item transient) bool { return item.force != nil && item.force.OneShot })
	return len(t.live) < before
}

func (g *Group) updateTransients(dt float64) {
	t := &g.transients
	for i := range t.live {
		t.live[i].lifetime -= dt
	}
	t.dropExpired()
	for _, request := range t.waiting {
		if request.force != nil {
			if request.force.OneShot {
				request.lifetime = max(request.lifetime, 1) // long enough for a step to come
			}
			t.live = append(t.live, transient{handle: request.handle, force: request.force, lifetime: request.lifetime})
		}
	}
	for i := range t.waiting {
		if t.waiting[i].force == nil {
			g.raiseGusts(&t.waiting[i])
		}
	}
	for _, s := range t.stops {
		for i := range t.live {
			if t.live[i].handle == s.handle {
				t.live[i].stop(s.fade)
			}
		}
	}
	t.dropExpired()
	t.live, t.waiting, t.stops = newest(t.live, MaxEffects), t.waiting[:0], t.stops[:0]
}

func (g *Group) raiseGusts(request *transientRequest) {
	if request.source >= 0 && request.source < len(g.winds) {
		g.raiseGust(request, request.source)
		return
	}
	raised := false
	for i := range g.winds {
		if g.winds[i].params.Enabled && (!raised || request.source == EveryWind) {
			g.raiseGust(request, i)
			raised = true
		}
	}
	if !raised {
		g.raiseGust(request, rig.None)
	}
}

func (g *Group) raiseGust(request *transientRequest, source int) {
	gust := &request.gust
	t := transient{handle: request.handle, strength: gust.envelope(), timeScale: 1, cone: spec.Cone{Axis: rig.Vec3{X: 1}}, source: source}
	if source != rig.None {
		params := &g.winds[source].params
		if g.winds[source].subscribed {
			params = &g.winds[source].blowing
		}
		t.cone, t.space = params.Cone(), g.plan.Def.Winds[source].Space
		if gust.WindTime {
			t.timeScale = params.TimeScale
		}
	}
	if d := gust.Direction; max(math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z)) > spec.Epsilon {
		t.cone, t.space = spec.Cone{Axis: d}, WorldSpace
	}
	t.fitLifetime()
	g.transients.live = append(g.transients.live, t)
}

func reserve[T any](list *[]T, capacity int) { *list = slices.Grow(*list, max(capacity-len(*list), 0)) }
