package sim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// workspace is what an evaluation can work out again from the plan and the state.
type workspace struct {
	particles []particle // as plan.free
	radii     []float64
	supports  []float64
	// This evaluation's pose, and the blend toward it that a substep aims at.
	pose, blended []rig.Vec3
	push          []rig.Vec3 // what the forces add in each step
	lambdas       []float64
	shares        []float64 // of one transient force
	ripples       []rippleTable
	world         []placed
	proxies       proxyWork
	posedBones    []rig.Transform
	solver        *linkage.Solver // of the Natural solver, which uses none of particles, radii and lambdas

	// What particles and radii were tuned for.
	tuned    bool
	scale    Settings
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

// placed is one of the caller's colliders with its place in model space, for one evaluation.
type placed struct {
	*Collider
	at rig.Transform
}

// prepare allocates all that later evaluations need.
func (g *Group) prepare() {
	n := len(g.plan.nodes)
	g.work = &workspace{
		particles: make([]particle, len(g.plan.free)), radii: make([]float64, n), shares: make([]float64, n),
		pose: make([]rig.Vec3, n), blended: make([]rig.Vec3, n), push: make([]rig.Vec3, n),
		lambdas: make([]float64, len(g.plan.ties)), ripples: make([]rippleTable, len(g.winds)),
		supports: make([]float64, n),
	}
	if g.plan.natural != nil {
		g.work.solver, g.work.posedBones = linkage.NewSolver(g.plan.natural.system), make([]rig.Transform, len(g.plan.bones))
	}
	for i := range g.work.ripples {
		g.work.ripples[i] = rippleTable{delay: math.NaN(), phases: make([]phase, n)}
	}
	g.work.proxies = newProxyWork(g.plan)
	g.multipliers.reserve()
	g.transients.reserve(len(g.winds))
}

func reserve[T any](list *[]T, capacity int) { *list = slices.Grow(*list, max(capacity-len(*list), 0)) }

// tune brings the particles up to date with the multipliers, for steps of length h.
func (g *Group) tune(h float64) {
	w, exponent := g.work, 1.0
	if !g.plan.def.Substepping {
		exponent = float64(g.plan.def.Framerate) * h
	}
	if w.tuned && w.scale == g.multipliers.scale && w.exponent == exponent {
		return
	}
	w.tuned, w.scale, w.exponent = true, g.multipliers.scale, exponent
	for k, i := range g.plan.free {
		n := &g.plan.nodes[i]
		s := g.plan.settingsAt(i).multiplied(w.scale)
		p := particle{
			self: i, parent: n.parent, held: g.isPinned(g.plan.nodes[n.parent].bone),
			keep: 1 - s.Damping, stiffness: 1 - math.Pow(1-s.Stiffness, exponent),
			travel: 1 - s.WorldDampingLocation, turn: 1 - s.WorldDampingRotation, cosLimit: noLimit,
		}
		if s.LimitAngle > 0 && s.LimitAngle < 180 {
			p.sinLimit, p.cosLimit = math.Sincos(s.LimitAngle * degree)
		}
		if p.held {
			p.stiffness = 1
		}
		w.particles[k], w.radii[i], w.supports[i] = p, s.Radius, g.plan.supportAt(i)
	}
}
