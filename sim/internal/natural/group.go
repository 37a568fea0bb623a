package natural

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Group is the bodies of one group.
type Group struct {
	chains.State
	rigging *rigging

	links     linkage.State
	colliders []rig.Transform // as placeObstacles leaves them
	blown     bool            // the air has been felt since the start

	work *workspace // nil until an evaluation needs it, which keeps snapshots small
}

// workspace is what an evaluation can work out again from the plan and the state.
type workspace struct {
	solver     *linkage.Solver
	push       []rig.Vec3 // by particle
	probes     chains.Probes
	posedBones []rig.Transform
	scale      spec.Settings // of the multipliers, when the solver was last tuned
}

// New returns a group that starts on the first pose evaluated.
func New(plan *chains.Plan) *Group { return newRigged(plan, newRigging(plan)) }

func newRigged(plan *chains.Plan, rigging *rigging) *Group {
	return &Group{State: chains.NewState(plan), rigging: rigging, colliders: spec.Resized(nil, len(rigging.mounts)+len(rigging.sheet), rig.Identity())}
}

// Adopt implements [chains.Solver].
func (g *Group) Adopt(next *chains.Plan) {
	if !g.Plan.SharesStructure(next) {
		rigging := newRigging(next)
		if !g.Plan.SameParticles(next) || !g.rigging.sameLinks(rigging) {
			*g = *newRigged(next, rigging)
			return
		}
		g.rigging, g.work, g.colliders = rigging, nil, spec.Resized(g.colliders, len(rigging.mounts)+len(rigging.sheet), rig.Identity())
		g.links.ForgetObstacles()
	}
	g.Replan(next)
}

// Clone implements [chains.Solver].
func (g *Group) Clone() chains.Solver {
	return &Group{State: g.Detach(), rigging: g.rigging, links: g.links.Clone(), colliders: slices.Clone(g.colliders), blown: g.blown}
}

// ColliderAt implements [chains.Solver].
func (g *Group) ColliderAt(index int) rig.Transform {
	at := g.colliders[index]
	at.Rot = at.Rot.Mul(g.Plan.Def.Colliders[index].Offset.Rot)
	return at
}

// Layer implements [chains.Solver].
func (g *Group) Layer() int { return g.rigging.anatomy.Layer }

// prepare allocates all that later evaluations need.
func (g *Group) prepare() {
	n := len(g.rigging.probed)
	g.work = &workspace{
		solver: linkage.NewSolver(g.rigging.system), push: make([]rig.Vec3, len(g.Plan.Nodes)), posedBones: make([]rig.Transform, len(g.Plan.Bones)),
		probes: chains.Probes{Particles: make([]int32, n), At: make([]rig.Vec3, n), Air: make([]rig.Vec3, n), Travels: true, Reach: g.rigging.anatomy.Reach},
	}
	for i, link := range g.rigging.probed {
		g.work.probes.Particles[i] = g.rigging.sources[link].particle
	}
}
