package chains

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Solver is a method of moving a group's chains, with the state that it needs.
type Solver interface {
	// Common returns the part of the state that every solver has.
	Common() *State
	// Adopt takes a new plan. The movement carries on unless the particles have changed.
	Adopt(plan *Plan)
	// Clone returns a solver that carries on exactly as this one would.
	Clone() Solver
	// Evaluate advances by dt seconds and writes the chains' bones into the frame.
	Evaluate(f *Frame, dt float64)
	// Keep writes the bones with the offsets from the pose that they last had.
	Keep(f *Frame)
	// ColliderAt returns where one of the definition's colliders last stood.
	ColliderAt(index int) rig.Transform
	// Layer orders the groups of a model, which are evaluated from the lowest.
	Layer() int
}

// State is the state that every solver has. Positions are in model space.
type State struct {
	Plan    *Plan
	Started bool
	Resumed bool // the pose has moved on unseen
	Tuned   bool // what the solver has worked out from the settings and the pins still holds

	Pose, Shown []rig.Vec3    // by particle, as of the last evaluation
	Placement   rig.Transform // the model's, likewise

	followed rig.Transform
	lastPace Pace
	midCut   bool // the last evaluation began a cut
}

// NewState returns a state that starts on the first pose evaluated.
func NewState(plan *Plan) State {
	n := len(plan.Nodes)
	return State{Plan: plan, Pose: make([]rig.Vec3, n), Shown: make([]rig.Vec3, n), Placement: rig.Identity()}
}

// Common returns c, and so gives a solver that embeds it that method.
func (c *State) Common() *State { return c }

// Detach returns a copy that shares nothing with c but the plan.
func (c *State) Detach() State {
	other := *c
	other.Pose, other.Shown, other.Tuned = slices.Clone(c.Pose), slices.Clone(c.Shown), false
	return other
}

// Replan takes a plan with the same particles.
func (c *State) Replan(next *Plan) {
	if c.Plan.followed != next.followed {
		c.followed = rig.Transform{}
	}
	c.Plan, c.Tuned = next, false
}

// Restart forgets how the pose has been moving.
func (c *State) Restart(placement rig.Transform) {
	c.Started, c.Resumed, c.lastPace, c.midCut = true, false, Pace{}, false
	c.Placement, c.followed = placement, rig.Transform{}
}

// FollowedMovement returns where the followed bone was at the last evaluation, and where it is. Without one,
// or across a cut, the two are the same.
func (c *State) FollowedMovement(f *Frame, cut bool) (was, now rig.Transform) {
	if c.Plan.followed == rig.None {
		return rig.Identity(), rig.Identity()
	}
	was, now = c.followed, spec.InCentimetres(f.Bones[c.Plan.followed])
	if c.followed = now; cut || was == (rig.Transform{}) {
		was = now
	}
	return was, now
}
