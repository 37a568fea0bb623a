package sim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Particle is one as it was last shown, in model space.
type Particle struct {
	Bone     int // for a tip, the bone that it extends
	Parent   int // among the group's particles; rig.None for a root
	Tip      bool
	Position rig.Vec3
	Posed    rig.Vec3 // from the parent as the pose has it: the axis of the limit's cone
	Rate     float64  // 0 at the root, 1 at the farthest tip
	Settings Settings // after curves and multipliers
}

// AppendParticles appends the particles, parents first. There are none before the first evaluation.
// Like the other Append methods, it allocates only if the slice is too small.
func (g *Group) AppendParticles(particles []Particle) []Particle {
	g.mu.Lock()
	defer g.mu.Unlock()
	last := g.solver.Common()
	if !last.Started {
		return particles
	}
	for i := range g.plan.Nodes {
		n := &g.plan.Nodes[i]
		p := Particle{
			Bone: int(n.Bone), Parent: int(n.Parent), Tip: n.IsTip, Position: last.Shown[i],
			Rate: n.Rate, Settings: g.plan.SettingsAt(int32(i)).Multiplied(g.multipliers.scale),
		}
		if n.Parent != rig.None {
			p.Posed = last.Pose[i].Sub(last.Pose[n.Parent])
		}
		particles = append(particles, p)
	}
	return particles
}

// PlacedLink is a link as it was last shown, in model space.
type PlacedLink struct {
	From, To      rig.Vec3
	Length, Slack float64
}

// AppendLinks appends the links, those between tips included.
func (g *Group) AppendLinks(links []PlacedLink) []PlacedLink {
	g.mu.Lock()
	defer g.mu.Unlock()
	last := g.solver.Common()
	if !last.Started {
		return links
	}
	for _, t := range g.plan.Ties {
		links = append(links, PlacedLink{last.Shown[t.A], last.Shown[t.B], t.Length, t.Slack})
	}
	return links
}

// PlacedCollider is a collider where it last stood. Its Only is read-only.
type PlacedCollider struct {
	Collider
	At rig.Transform // model space
}

// AppendColliders appends the group's own colliders, in the order of the definition.
func (g *Group) AppendColliders(colliders []PlacedCollider) []PlacedCollider {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.solver.Common().Started {
		return colliders
	}
	for i, collider := range g.plan.Def.Colliders {
		colliders = append(colliders, PlacedCollider{collider, g.solver.ColliderAt(i)})
	}
	return colliders
}

// EffectKind is what an Effect is.
type EffectKind uint8

// The kinds of effect.
const (
	GustEffect       EffectKind = iota // ended by StopTransient
	ForceEffect                        // ended by StopTransient
	MultiplierEffect                   // ended by StopMultiplier
	WindGustEffect                     // inside a wind; ended by StopWindGusts or Publisher.StopGusts
)

// String returns a word for a label.
func (k EffectKind) String() string {
	return spec.EnumName([]string{"Gust", "Force", "Multiplier", "Wind gust"}, k)
}

// Effect is a live gust, transient force or multiplier.
type Effect struct {
	Kind      EffectKind
	Handle    Handle
	Wind      int     // a gust's source, or rig.None
	Value     float64 // the present strength, or a multiplier's weight
	Progress  float64 // from 0 to 1; it starts again for the fade after a stop, and stays 0 while Remaining is infinite
	Remaining float64 // seconds on its own clock
	Stopping  bool
	Scale     Settings // of a multiplier
}

func (e *envelope) effect(kind EffectKind, handle Handle, wind int) Effect {
	effect := Effect{Kind: kind, Handle: handle, Wind: wind, Value: e.value(), Progress: 1, Stopping: e.stopped}
	if !e.finished() {
		effect.Progress, effect.Remaining = e.elapsed/e.duration(), e.duration()-e.elapsed
	}
	return effect
}

func (a *windClock) appendGusts(effects []Effect, wind int) []Effect {
	for i := range a.gusts[:a.count] {
		effects = append(effects, a.gusts[i].effect(WindGustEffect, 0, wind))
	}
	return effects
}

// AppendEffects appends the gusts and forces, then the multipliers, then the gusts inside local winds,
// each oldest first.
func (g *Group) AppendEffects(effects []Effect) []Effect {
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := range g.transients.live {
		t := &g.transients.live[i]
		effect := t.strength.effect(GustEffect, t.handle, t.source)
		if t.force != nil {
			effect = Effect{
				Kind: ForceEffect, Handle: t.handle, Wind: rig.None, Value: t.clock.value.Len(),
				Progress: t.age / (t.age + t.lifetime), Remaining: t.lifetime, Stopping: t.stopped,
			}
		}
		effects = append(effects, effect)
	}
	for i := range g.multipliers.live {
		m := &g.multipliers.live[i]
		effect := m.weight.effect(MultiplierEffect, m.handle, rig.None)
		effect.Scale = m.scale
		effects = append(effects, effect)
	}
	for i := range g.winds {
		if !g.winds[i].subscribed {
			effects = g.winds[i].appendGusts(effects, i)
		}
	}
	return effects
}

// WindState is a wind as it last blew.
type WindState struct {
	Params WindParams // with a publisher's values, if it follows one
	Time   float64    // on the wind's clock
	Gust   float64    // the gusts inside it, and those started with it as their source
	Shared bool       // it follows a publisher
	// In world space, a bone's space being taken for the model's. Direction is of unit length, with its
	// noise. Velocity is the whole push at a root, in cm/s, with each gust in its own direction.
	Direction, Velocity rig.Vec3
}

// Terms returns the terms at a length rate, before the rate curve. A disabled wind has only its gusts.
func (s WindState) Terms(rate float64) WindTerms {
	terms := WindTerms{Cycle: 1}
	if s.Params.Enabled {
		terms = s.Params.Sample(s.Time, rate)
	}
	terms.Gust = s.Gust
	return terms
}

// WindState returns a wind as of the last evaluation. Gusts without a source count toward the first.
func (g *Group) WindState(wind int) (state WindState, ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if wind < 0 || wind >= len(g.winds) {
		return WindState{}, false
	}
	toWorld := func(v rig.Vec3, space Space) rig.Vec3 {
		if space == WorldSpace {
			return v
		}
		return g.solver.Common().Placement.Rot.Rotate(v)
	}
	w := &g.winds[wind]
	state = WindState{Params: w.blowing, Time: w.time, Shared: w.subscribed}
	if w.blowing.Enabled {
		state.Gust = w.gustTerm
	}
	state.Direction = toWorld(w.blowing.DirectionAt(w.time), g.plan.Def.Winds[wind].Space)
	state.Velocity = state.Direction.Scale(state.Terms(0).Total())
	for i := range g.transients.live {
		if t := &g.transients.live[i]; t.force == nil && max(t.source, 0) == wind {
			state.Gust += t.strength.value()
			state.Velocity = state.Velocity.Add(toWorld(t.blast(), t.space))
		}
	}
	return state, true
}

// The sentences of [Group.Diagnose].
const (
	WhyNoChains      = "It has no chains: pick a root bone with children, or give it a tip."
	WhySuspended     = "It is suspended."
	WhyAllKeyed      = "A motion keys all of its bones."
	WhyTooStiff      = "Its stiffness is 1, which holds it to the pose."
	WhyNoAmount      = "Its wind amount is 0."
	WhyNoWind        = "It has no wind."
	WhyWindOff       = "Its wind is off."
	WhySharedWindOff = "The shared wind is off."
	WhyFilteredOut   = "Its wind's bone filters and rate curve leave no bone to blow at."
	WhyNoDirection   = "Its wind has no direction."
	WhyNoPublisher   = "No publisher has its wind's shared tag, so the wind uses its own values."
	WhyStillAir      = "The air is still."
)

// Diagnose returns a sentence on why the authored winds do not move the group as they might be
// expected to, or "" if nothing is in their way.
func (g *Group) Diagnose() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case len(g.plan.Free) == 0:
		return WhyNoChains
	case g.suspended:
		return WhySuspended
	case !slices.ContainsFunc(g.plan.Free, func(i int32) bool { return !g.isPinned(g.plan.Nodes[g.plan.Nodes[i].Parent].Bone) }):
		return WhyAllKeyed
	case !slices.ContainsFunc(g.plan.Free, func(i int32) bool { return g.plan.SettingsAt(i).Stiffness*g.multipliers.scale.Stiffness < 1 }):
		return WhyTooStiff
	case g.plan.Def.WindAmount == 0:
		return WhyNoAmount
	case len(g.field.Fans) > 0:
		return ""
	}
	reason := WhyNoWind
	for i := len(g.winds) - 1; i >= 0 && reason != ""; i-- {
		reason = g.diagnoseWind(i)
	}
	return reason
}

func (g *Group) diagnoseWind(index int) string {
	w := &g.winds[index]
	p := &w.params
	if w.subscribed {
		p = &w.blowing
	}
	waves := (p.ConstantForce + p.SwayForce + p.RippleForce) * math.Max(p.StrengthCycleMin, p.StrengthCycleMax)
	switch {
	case !w.params.Enabled:
		return WhyWindOff
	case !p.Enabled:
		return WhySharedWindOff
	case !slices.ContainsFunc(g.plan.WindShares[index], func(share float64) bool { return share != 0 }):
		return WhyFilteredOut
	case p.Direction.Len() < spec.Epsilon:
		return WhyNoDirection
	case g.plan.Def.Winds[index].Source == Shared && !w.subscribed && g.solver.Common().Started:
		return WhyNoPublisher
	case waves+p.RandomForce == 0 && w.count == 0:
		return WhyStillAir
	}
	return ""
}
