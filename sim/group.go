package sim

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/kawaii"
	"github.com/kazami/kazami/sim/internal/natural"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Group simulates a tagged set of chains. It is what KawaiiPhysics calls a node.
type Group struct {
	mu     sync.Mutex
	plan   *chains.Plan
	solver chains.Solver
	state
	work *workspace // nil until an evaluation needs it, which keeps snapshots small
}

// workspace is what an evaluation can work out again.
type workspace struct {
	frame   chains.Frame
	shares  []float64 // of one transient force, by particle
	ripples []rippleTable
}

// state is all of a group that changes.
type state struct {
	fronts        []air.Front // by wind, then one for gusts without a source
	field         air.Field
	winds         []liveWind
	forces        []forceClock
	multipliers   multipliers
	transients    transients
	subscriptions []subscription

	held      chains.Hold
	pinned    []bool // by bone; nil while none is
	suspended bool
	interval  int // evaluate once in this many calls
	skips     int // calls left until the next evaluation
}

// NewGroup checks a definition and copies it. The particles start on the first pose evaluated.
func NewGroup(skeleton *rig.Skeleton, def GroupDef) (*Group, error) {
	if err := def.Validate(skeleton); err != nil {
		return nil, err
	}
	g := &Group{state: state{interval: 1, multipliers: multipliers{scale: UnitScale()}}}
	g.adopt(chains.NewPlan(skeleton, def))
	return g, nil
}

// Retune changes the definition, wind parameters included, from the next evaluation on. Movement,
// clocks, gusts and multipliers carry on; only a different set of particles starts again from the pose.
func (g *Group) Retune(def GroupDef) error { return g.RetuneOn(nil, def) }

// RetuneOn is Retune that also moves the group to another skeleton, in which its own bones are as they were.
// With nil it stays on the one that it has.
func (g *Group) RetuneOn(skeleton *rig.Skeleton, def GroupDef) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	skeleton = cmp.Or(skeleton, g.plan.Skeleton)
	if err := def.Validate(skeleton); err != nil {
		return err
	}
	if skeleton == g.plan.Skeleton {
		g.adopt(g.plan.Retuned(def))
	} else {
		g.pinned, g.solver.Common().Tuned = nil, false
		g.adopt(chains.NewPlan(skeleton, def))
	}
	return nil
}

func newSolver(plan *chains.Plan) chains.Solver {
	if plan.Def.Solver == Natural {
		return natural.New(plan)
	}
	return kawaii.New(plan)
}

func (g *Group) adopt(next *chains.Plan) {
	if g.plan == nil || g.plan.Def.Solver != next.Def.Solver {
		g.solver = newSolver(next)
	} else {
		g.solver.Adopt(next)
	}
	if g.plan == nil || !g.plan.SharesStructure(next) {
		g.work = nil
	}
	g.plan = next
	g.forces = spec.Resized(g.forces, len(next.Def.Forces), forceClock{})
	known := len(g.winds)
	g.winds = spec.Resized(g.winds, len(next.Def.Winds), liveWind{})
	for i, wind := range next.Def.Winds {
		g.winds[i].params = wind.WindParams
		if i >= known {
			g.winds[i].sample()
		}
	}
}

// Def returns a copy of the definition, with the wind parameters as last requested.
func (g *Group) Def() GroupDef {
	g.mu.Lock()
	defer g.mu.Unlock()
	def := g.plan.Def.Clone()
	for i := range def.Winds {
		def.Winds[i].WindParams = g.winds[i].params
	}
	return def
}

// Tag returns the definition's tag.
func (g *Group) Tag() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.plan.Def.Tag
}

// Bones returns the bones that Evaluate writes, parents first. The slice is read-only.
func (g *Group) Bones() []int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.plan.Bones
}

// Clone returns a group that carries on exactly as g would, waiting requests included. It follows the
// same publishers until [Group.Subscribe] gives it their clones.
func (g *Group) Clone() *Group {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := &Group{plan: g.plan, solver: g.solver.Clone(), state: g.state}
	c.winds, c.forces, c.subscriptions = slices.Clone(c.winds), slices.Clone(c.forces), slices.Clone(c.subscriptions)
	c.pinned, c.fronts, c.field.Fans, c.field.Shelters = slices.Clone(c.pinned), slices.Clone(c.fronts), slices.Clone(c.field.Fans), slices.Clone(c.field.Shelters)
	c.multipliers, c.transients = c.multipliers.clone(), c.transients.clone()
	return c
}

// Reset puts the particles back on the pose at the next evaluation, and warms up again.
// Clocks, gusts and multipliers carry on.
func (g *Group) Reset() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.solver.Common().Started, g.skips = false, 0
}

// Teleport says that the model or its pose has been put somewhere else, however near. The next
// evaluation takes the chains there as they are, with the speed that they have.
func (g *Group) Teleport() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.solver.Common().Resumed = true
}

// Reinitialize is Reset, and also zeroes the clocks and drops all gusts, transient forces and
// multipliers, waiting or live. Wind parameters stay.
func (g *Group) Reinitialize() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.solver.Common().Started, g.skips, g.work, g.held = false, 0, nil, chains.Hold{}
	g.multipliers, g.transients = multipliers{scale: UnitScale()}, transients{}
	clear(g.forces)
	for i := range g.winds {
		g.winds[i] = liveWind{windClock: windClock{params: g.winds[i].params}}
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
	var c spec.Checker
	if c.Within("Interval", float64(n), 1, spec.Largest); c.Err != nil {
		return c.Err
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
	for _, bone := range g.plan.Bones {
		pin := bone < len(bones) && bones[bone]
		if pin == g.isPinned(int32(bone)) {
			continue
		}
		g.pinned = spec.Resized(g.pinned, g.plan.Skeleton.Len(), false)
		g.pinned[bone] = pin
		g.solver.Common().Tuned = false
	}
}

func (g *Group) isPinned(bone int32) bool { return g.pinned != nil && g.pinned[bone] }

// usableTime returns a step's length, or 0 for one that is negative, huge or not a number.
func usableTime(dt float64) float64 {
	if dt > 0 && dt <= spec.Largest {
		return dt
	}
	return 0
}
