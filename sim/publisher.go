package sim

import (
	"sync"

	"github.com/kazami/kazami/sim/internal/spec"
)

// WorldCollision says which world colliders a publisher's subscribers avoid.
type WorldCollision struct {
	Floor     bool // the planes
	Colliders bool // all other shapes
}

// PublisherDef describes a publisher. Start from [DefaultPublisherDef].
type PublisherDef struct {
	Tag       string
	Enabled   bool
	Wind      WindParams
	Collision WorldCollision
	// The preset of this tag, if any, is applied at each initialisation, with the wind enabled at TimeScale 1.
	Preset  string
	Presets Presets
}

// DefaultPublisherDef returns an enabled publisher of still air under the default tag.
func DefaultPublisherDef() PublisherDef {
	return PublisherDef{Tag: DefaultSharedTag, Enabled: true, Wind: DefaultWindParams(), Collision: WorldCollision{true, true}}
}

// Publisher gives one wind, with its clock and gusts, to the groups that subscribe to it. Update it
// once per step before them; they may then be evaluated in any order, or at once.
type Publisher struct {
	mu sync.Mutex
	publisherSetup
	next, published broadcast // with and without the requests that wait
}

// publisherSetup is what initialisation goes back to.
type publisherSetup struct {
	tag       string
	enabled   bool
	collision WorldCollision
	preset    WindUpdate
}

type broadcast struct {
	windClock
	enabled   bool
	collision WorldCollision
	updates   uint64
}

// NewPublisher checks a definition.
func NewPublisher(def PublisherDef) (*Publisher, error) {
	c := spec.Checker{Err: def.Wind.Validate()}
	if c.Tag("SharedGroupTag", def.Tag); c.Err != nil {
		return nil, c.Err
	}
	p := &Publisher{publisherSetup: publisherSetup{tag: def.Tag, enabled: def.Enabled, collision: def.Collision}}
	if def.Preset != "" {
		preset, err := def.Presets.Find(def.Preset)
		if err != nil {
			return nil, err
		}
		p.preset = preset.Update()
		p.preset.Override[WindEnabled], p.preset.Values.Enabled = true, true
		p.preset.Override[WindTimeScale], p.preset.Values.TimeScale = true, 1
	}
	p.next.params = def.Wind
	p.Reinitialize()
	p.published = p.next
	return p, nil
}

// Tag returns the tag that subscribers name.
func (p *Publisher) Tag() string { return p.tag }

// Clone returns a publisher that carries on exactly as p would. It has no subscribers yet.
func (p *Publisher) Clone() *Publisher {
	p.mu.Lock()
	defer p.mu.Unlock()
	return &Publisher{publisherSetup: p.publisherSetup, next: p.next, published: p.published}
}

// Update takes the waiting requests, advances the clock by dt seconds and publishes the result.
func (p *Publisher) Update(dt float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next.run(usableTime(dt))
	p.next.updates++
	p.published = p.next
}

func (b *broadcast) run(dt float64) {
	if b.enabled {
		b.advance(dt)
	}
}

// Reinitialize drops the gusts and reverts SetEnabled and SetCollision. Wind updates stay, except for
// what the definition's preset sets again.
func (p *Publisher) Reinitialize() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next.enabled, p.next.collision, p.next.count = p.enabled, p.collision, 0
	p.next.params = p.next.params.With(p.preset)
}

// SetEnabled requests an override. While disabled, subscribers have no wind and the clock stands still.
func (p *Publisher) SetEnabled(enabled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next.enabled = enabled
}

// SetCollision requests an override of the world colliders that subscribers avoid.
func (p *Publisher) SetCollision(collision WorldCollision) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next.collision = collision
}

// SetWind requests an update of the shared wind.
func (p *Publisher) SetWind(update WindUpdate) error {
	return p.request(update.Validate(), func(a *windClock) { a.update(update) })
}

// StartGust requests a gust inside the shared wind, whose direction it takes. It has no handle.
func (p *Publisher) StartGust(gust Gust) error {
	return p.request(gust.validateInner(), func(a *windClock) { a.startGust(gust) })
}

// StopGusts fades all the shared gusts, each from its present value.
func (p *Publisher) StopGusts(fade float64) error {
	return p.request(checkFade(fade), func(a *windClock) { a.stopGusts(fade) })
}

func (p *Publisher) request(refusal error, edit func(*windClock)) error {
	if refusal == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		edit(&p.next.windClock)
	}
	return refusal
}

// WindParams returns the shared wind's parameters, waiting requests included.
func (p *Publisher) WindParams() WindParams {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.next.params
}

// PublisherInfo is what a publisher last published.
type PublisherInfo struct {
	Tag       string
	Enabled   bool
	Collision WorldCollision
	Wind      WindState
	Gusts     int
	Updates   uint64
}

// Info returns what was last published.
func (p *Publisher) Info() PublisherInfo {
	b := p.read()
	b.params.Enabled = b.params.Enabled && b.enabled
	wind := WindState{Params: b.phased(), Time: b.time, Gust: b.gust(), Direction: b.phased().DirectionAt(b.time), Shared: true}
	wind.Velocity = wind.Direction.Scale(wind.Terms(0).Total())
	return PublisherInfo{p.tag, b.enabled, b.collision, wind, b.count, b.updates}
}

// AppendEffects appends the published gusts.
func (p *Publisher) AppendEffects(effects []Effect) []Effect {
	b := p.read()
	return b.appendGusts(effects, 0)
}

func (p *Publisher) read() broadcast {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.published
}

// subscription is a publisher as one group has seen it.
type subscription struct {
	publisher *Publisher
	updates   uint64
	collision WorldCollision
	// The evaluations and the seconds since its last update.
	silence    int
	silentTime float64
}

// longestSilence is how many evaluations without an update a publisher outlasts.
const longestSilence = 60

// Subscribe sets the publishers that the group's Shared and Auto winds may follow; each takes the first
// that has its tag and is still updated. To restore a snapshot, give a cloned group the cloned
// publishers in the same order. With none, the winds go back to their own parameters.
func (g *Group) Subscribe(publishers ...*Publisher) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.subscriptions = spec.Resized(g.subscriptions, len(publishers), subscription{updates: ^uint64(0)})
	for i, publisher := range publishers {
		g.subscriptions[i].publisher = publisher
	}
	for i := range g.winds {
		wind := &g.winds[i]
		wind.subscribed = wind.subscribed && wind.publisher < len(publishers)
	}
}

// listen gives each subscribing wind its publisher's parameters, clock and gusts.
func (g *Group) listen(dt float64) {
	for i := range g.winds {
		g.winds[i].subscribed = false
	}
	for index := range g.subscriptions {
		s := &g.subscriptions[index]
		b := s.publisher.read()
		if b.updates == s.updates {
			s.silence, s.silentTime = s.silence+1, s.silentTime+dt
			b.run(s.silentTime)
		} else {
			*s = subscription{publisher: s.publisher, updates: b.updates, collision: b.collision}
		}
		if s.silence > longestSilence {
			continue
		}
		b.params.Enabled = b.params.Enabled && b.enabled
		for i := range g.winds {
			wind, def := &g.winds[i], &g.plan.Def.Winds[i]
			if !wind.subscribed && def.Source != Local && def.SharedTag == s.publisher.tag {
				if def.Own[WindTimeScale] {
					wind.time += dt * wind.params.TimeScale
				} else {
					wind.time = b.time
				}
				own := wind.phased()
				wind.gusts, wind.count = b.gusts, b.count
				wind.blowing, wind.gustTerm = own.Sharing(b.phased(), &def.Own), b.gust()
				wind.subscribed, wind.publisher = true, index
			}
		}
	}
}

// worldCollision returns the choice of the first publisher that the group follows.
func (g *Group) worldCollision() WorldCollision {
	for i := range g.winds {
		if g.winds[i].subscribed {
			return g.subscriptions[g.winds[i].publisher].collision
		}
	}
	return WorldCollision{true, true}
}
