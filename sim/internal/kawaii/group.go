package kawaii

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Group is the particles of one group.
type Group struct {
	chains.State
	syncTargets [][]syncTarget // by sync bone; read-only

	x, previous []rig.Vec3
	// The offsets from the pose after the last two steps, and the blend of them that is shown.
	older, newer []rig.Vec3
	blend        float64

	roots     []rig.Transform // of each chain, as of the last evaluation
	colliders []rig.Transform
	// 32 bits, or steps would fall into other frames than they do in KawaiiPhysics.
	accumulator, lastStep float32
	felt                  rig.Transform // the placement up to which the particles have felt the model's movement

	work *workspace // nil until an evaluation needs it, which keeps snapshots small
}

// New returns a group that starts on the first pose evaluated.
func New(plan *chains.Plan) *Group {
	g := &Group{State: chains.NewState(plan), syncTargets: chooseSyncTargets(plan), roots: make([]rig.Transform, len(plan.Chains))}
	for _, points := range g.points() {
		*points = make([]rig.Vec3, len(plan.Nodes))
	}
	g.colliders = spec.Resized(g.colliders, len(plan.Def.Colliders), rig.Identity())
	return g
}

func (g *Group) points() [6]*[]rig.Vec3 {
	return [...]*[]rig.Vec3{&g.x, &g.previous, &g.Pose, &g.older, &g.newer, &g.Shown}
}

// Adopt implements [chains.Solver].
func (g *Group) Adopt(next *chains.Plan) {
	if !g.Plan.SameParticles(next) {
		*g = *New(next)
		return
	}
	if g.Plan.Def.TimeScale != next.Def.TimeScale || g.Plan.Def.Framerate != next.Def.Framerate {
		g.accumulator = 0 // a remainder would keep what is shown behind for good
	}
	if !g.Plan.SharesStructure(next) {
		g.work, g.syncTargets = nil, chooseSyncTargets(next)
	}
	g.colliders = spec.Resized(g.colliders, len(next.Def.Colliders), rig.Identity())
	g.Replan(next)
}

// Clone implements [chains.Solver].
func (g *Group) Clone() chains.Solver {
	c := *g
	c.State, c.work = g.Detach(), nil
	c.x, c.previous, c.older, c.newer = slices.Clone(g.x), slices.Clone(g.previous), slices.Clone(g.older), slices.Clone(g.newer)
	c.roots, c.colliders = slices.Clone(g.roots), slices.Clone(g.colliders)
	return &c
}

// ColliderAt implements [chains.Solver].
func (g *Group) ColliderAt(index int) rig.Transform { return g.colliders[index] }

// Layer implements [chains.Solver]. No group lies on another.
func (g *Group) Layer() int { return 0 }

// workspace is what an evaluation can work out again from the plan and the state.
type workspace struct {
	particles []particle // as the plan's free ones
	radii     []float64
	supports  []float64
	// This evaluation's pose, and the blend toward it that a substep aims at.
	pose, blended []rig.Vec3
	push          []rig.Vec3 // what the forces add in each step
	probes        chains.Probes
	lambdas       []float64
	world         []chains.Placed
	proxies       proxyWork

	// What particles and radii were tuned for.
	scale    spec.Settings
	exponent float64
}

// particle holds what a step reads of one, in the form that it uses.
type particle struct {
	self, parent       int32
	held               bool // keeps its posed direction
	keep, stiffness    float64
	travel, turn       float64 // the shares of the model's movement that it feels
	cosLimit, sinLimit float64
}

// noLimit is a cosine that no angle falls below.
const noLimit = -2

// prepare allocates all that later evaluations need.
func (g *Group) prepare() {
	n := len(g.Plan.Nodes)
	g.work = &workspace{
		particles: make([]particle, len(g.Plan.Free)), radii: make([]float64, n), supports: make([]float64, n),
		pose: make([]rig.Vec3, n), blended: make([]rig.Vec3, n), push: make([]rig.Vec3, n),
		probes:  chains.Probes{Particles: make([]int32, n), Air: make([]rig.Vec3, n)},
		lambdas: make([]float64, len(g.Plan.Ties)), proxies: newProxyWork(g.Plan),
	}
	for i := range n {
		g.work.probes.Particles[i] = int32(i)
	}
}

// tune brings the particles up to date with the multipliers, for steps of length h.
func (g *Group) tune(f *chains.Frame, h float64) {
	w, exponent := g.work, 1.0
	if !g.Plan.Def.Substepping {
		exponent = float64(g.Plan.Def.Framerate) * h
	}
	if g.Tuned && w.scale == f.Scale && w.exponent == exponent {
		return
	}
	g.Tuned, w.scale, w.exponent = true, f.Scale, exponent
	for k, i := range g.Plan.Free {
		n := &g.Plan.Nodes[i]
		s := g.Plan.SettingsAt(i).Multiplied(w.scale)
		p := particle{
			self: i, parent: n.Parent, held: f.IsPinned(g.Plan.Nodes[n.Parent].Bone),
			keep: 1 - s.Damping, stiffness: 1 - math.Pow(1-s.Stiffness, exponent),
			travel: 1 - s.WorldDampingLocation, turn: 1 - s.WorldDampingRotation, cosLimit: noLimit,
		}
		if s.LimitAngle > 0 && s.LimitAngle < 180 {
			p.sinLimit, p.cosLimit = math.Sincos(s.LimitAngle * spec.Degree)
		}
		if p.held {
			p.stiffness = 1
		}
		w.particles[k], w.radii[i], w.supports[i] = p, s.Radius, g.Plan.SupportAt(i)
	}
}
