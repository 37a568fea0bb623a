package sim

import (
	"slices"
	"sync"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// Group simulates a tagged set of chains. It is what KawaiiPhysics calls a node.
type Group struct {
	mu   sync.Mutex
	plan *plan
	state
	work *workspace // nil until an evaluation needs it, which keeps snapshots small
}

// state is all of a group that changes.
type state struct {
	dynamics
	winds         []liveWind
	forces        []forceClock
	multipliers   multipliers
	transients    transients
	subscriptions []subscription

	held      hold
	pinned    []bool // by bone; nil while none is
	suspended bool
	interval  int // evaluate once in this many calls
	skips     int // calls left until the next evaluation
}

// dynamics is the part of the state that a reset forgets. Positions are in model space.
type dynamics struct {
	started     bool
	x, previous []rig.Vec3
	pose        []rig.Vec3 // as of the last evaluation
	// The offsets from the pose after the last two steps, and the blend of them that is shown.
	older, newer []rig.Vec3
	blend        float64
	shown        []rig.Vec3

	roots []rig.Transform // of each chain, as of the last evaluation
	// colliders are where they stand. With the Natural solver they are as placeObstacles leaves them.
	colliders []rig.Transform
	lastPace  pace
	midCut    bool // the last evaluation began a cut
	resumed   bool // the pose has moved on unseen

	// 32 bits, or steps would fall into other frames than they do in KawaiiPhysics.
	accumulator, lastStep float32
	// The model's last placement, and the one up to which the particles have felt its movement.
	placement, felt rig.Transform
	followed        rig.Transform // the followed bone, as of the last evaluation

	links linkage.State // of the Natural solver
	air   airHistory
}

// NewGroup checks a definition and copies it. The particles start on the first pose evaluated.
func NewGroup(skeleton *rig.Skeleton, def GroupDef) (*Group, error) {
	if err := def.Validate(skeleton); err != nil {
		return nil, err
	}
	g := &Group{state: state{interval: 1, multipliers: multipliers{scale: UnitScale()}}}
	g.adopt(newPlan(skeleton, def))
	return g, nil
}

// Retune changes the definition, wind parameters included, from the next evaluation on. Movement,
// clocks, gusts and multipliers carry on; only a different set of particles starts again from the pose.
func (g *Group) Retune(def GroupDef) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := def.Validate(g.plan.skeleton); err != nil {
		return err
	}
	g.adopt(g.plan.retuned(def))
	return nil
}

func (g *Group) adopt(next *plan) {
	switch {
	case g.plan == nil || !g.plan.sameParticles(next):
		g.dynamics = dynamics{roots: make([]rig.Transform, len(next.chains)), placement: rig.Identity()}
		for _, points := range g.points() {
			*points = make([]rig.Vec3, len(next.nodes))
		}
	case g.plan.def.TimeScale != next.def.TimeScale || g.plan.def.Framerate != next.def.Framerate:
		g.accumulator = 0 // a remainder would keep what is shown behind for good
	}
	if g.plan != nil && g.plan.followed != next.followed {
		g.followed = rig.Transform{}
	}
	if g.plan == nil || !g.plan.sharesStructure(next) {
		g.work = nil
		g.links.ForgetObstacles()
	} else if g.work != nil {
		g.work.tuned = false
	}
	g.plan = next
	colliders := len(next.def.Colliders)
	if next.natural != nil {
		colliders = len(next.natural.mounts)
	}
	g.colliders = resized(g.colliders, colliders, rig.Identity())
	g.forces = resized(g.forces, len(next.def.Forces), forceClock{})
	known := len(g.winds)
	g.winds = resized(g.winds, len(next.def.Winds), liveWind{})
	for i, wind := range next.def.Winds {
		g.winds[i].params = wind.WindParams
		if i >= known {
			g.winds[i].sample()
		}
	}
}

func resized[T any](list []T, length int, filler T) []T {
	for len(list) < length {
		list = append(list, filler)
	}
	return list[:length]
}

func (d *dynamics) points() [6]*[]rig.Vec3 {
	return [...]*[]rig.Vec3{&d.x, &d.previous, &d.pose, &d.older, &d.newer, &d.shown}
}

// Def returns a copy of the definition, with the wind parameters as last requested.
func (g *Group) Def() GroupDef {
	g.mu.Lock()
	defer g.mu.Unlock()
	def := g.plan.def.Clone()
	for i := range def.Winds {
		def.Winds[i].WindParams = g.winds[i].params
	}
	return def
}

// Tag returns the definition's tag.
func (g *Group) Tag() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.plan.def.Tag
}

// Bones returns the bones that Evaluate writes, parents first. The slice is read-only.
func (g *Group) Bones() []int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.plan.bones
}

// Clone returns a group that carries on exactly as g would, waiting requests included. It follows the
// same publishers until [Group.Subscribe] gives it their clones.
func (g *Group) Clone() *Group {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := &Group{plan: g.plan, state: g.state}
	for _, points := range c.points() {
		*points = slices.Clone(*points)
	}
	c.roots, c.colliders, c.pinned = slices.Clone(c.roots), slices.Clone(c.colliders), slices.Clone(c.pinned)
	c.winds, c.forces, c.subscriptions = slices.Clone(c.winds), slices.Clone(c.forces), slices.Clone(c.subscriptions)
	c.links, c.air.winds = c.links.Clone(), slices.Clone(c.air.winds)
	c.multipliers, c.transients = c.multipliers.clone(), c.transients.clone()
	return c
}

// Reset puts the particles back on the pose at the next evaluation, and warms up again.
// Clocks, gusts and multipliers carry on.
func (g *Group) Reset() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.started, g.skips = false, 0
}

// Teleport says that the model or its pose has been put somewhere else, however near. The next
// evaluation takes the chains there as they are, with the speed that they have.
func (g *Group) Teleport() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.resumed = true
}

// Reinitialize is Reset, and also zeroes the clocks and drops all gusts, transient forces and
// multipliers, waiting or live. Wind parameters stay.
func (g *Group) Reinitialize() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.started, g.skips, g.work, g.held = false, 0, nil, hold{}
	g.multipliers, g.transients = multipliers{scale: UnitScale()}, transients{}
	clear(g.forces)
	for i := range g.winds {
		g.winds[i] = liveWind{air: air{params: g.winds[i].params}}
		g.winds[i].sample()
	}
}

// Suspend stops or resumes evaluation. Meanwhile the bones keep their last offsets from the pose,
// the group's time stands still and requests wait.
func (g *Group) Suspend(suspended bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.suspended = suspended
}

// SetInterval makes only every nth call of Evaluate count; the others pass as if the group were suspended.
func (g *Group) SetInterval(n int) error {
	var c checker
	if c.within("Interval", float64(n), 1, largest); c.err != nil {
		return c.err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.interval, g.skips = n, min(g.skips, n-1)
	return nil
}

// Schedule returns what Suspend and SetInterval have set.
func (g *Group) Schedule() (suspended bool, interval int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.suspended, g.interval
}

// Pin makes the bones that are flagged, by index, keep their posed rotation, as when a motion keys
// them. The others are released; nil releases all.
func (g *Group) Pin(bones []bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, bone := range g.plan.bones {
		pin := bone < len(bones) && bones[bone]
		if pin == g.isPinned(int32(bone)) {
			continue
		}
		g.pinned = resized(g.pinned, g.plan.skeleton.Len(), false)
		g.pinned[bone] = pin
		if g.work != nil {
			g.work.tuned = false
		}
	}
}

func (g *Group) isPinned(bone int32) bool { return g.pinned != nil && g.pinned[bone] }
