package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
)

// Evaluate advances the group by dt seconds. It reads the animated pose from pose.World and writes
// there the bones of [Group.Bones]; refreshing what hangs from them is the caller's job.
//
// placement takes model space to world space, in model units. The offsets of world colliders are in
// world space, in centimetres. At a dt of 1/Framerate each call takes exactly one step and shows its
// result; at other rates what is shown is blended between the last two steps.
func (g *Group) Evaluate(dt float64, pose *rig.Pose, placement rig.Transform, world []Collider) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.work == nil {
		g.prepare()
	}
	f := &g.work.frame
	f.Placement = rig.Transform{Pos: placement.Pos.Scale(rig.CentimetresPerUnit), Rot: placement.Rot.Unit()}
	f.Bones, f.ToModel, f.Pinned, f.Held = pose.World, f.Placement.Rot.Inverse(), g.pinned, g.held
	if g.suspended || g.skips > 0 {
		if g.suspended {
			g.solver.Common().Resumed = true
		}
		g.skips = max(g.skips-1, 0)
		g.solver.Keep(f)
		return
	}
	g.skips = g.interval - 1
	dt = usableTime(dt)
	g.listen(dt)
	dt *= g.plan.Def.TimeScale
	g.multipliers.update(dt)
	g.updateTransients(dt)
	g.placeWorld(world, f.Placement)
	f.Scale = g.multipliers.scale
	g.solver.Evaluate(f, dt)
}

// prepare allocates all that later evaluations need.
func (g *Group) prepare() {
	n := len(g.plan.Nodes)
	g.work = &workspace{frame: chains.Frame{Weather: groupWeather{g}}, shares: make([]float64, n), ripples: make([]rippleTable, len(g.winds))}
	for i := range g.work.ripples {
		g.work.ripples[i] = rippleTable{delay: math.NaN(), phases: make([]phase, n)}
	}
	g.multipliers.reserve()
	g.transients.reserve(len(g.winds))
}

// placeWorld keeps the world colliders that the group avoids, in model space.
func (g *Group) placeWorld(world []Collider, placement rig.Transform) {
	g.work.frame.World = g.work.frame.World[:0]
	if !g.plan.Def.WorldCollision || len(world) == 0 {
		return
	}
	allowed, toModel := g.worldCollision(), placement.Inverse()
	for i := range world {
		collider := &world[i]
		if floor := collider.Shape == Plane; floor && allowed.Floor || !floor && allowed.Colliders {
			at := rig.Transform{Pos: toModel.Apply(collider.Offset.Pos), Rot: toModel.Rot.Mul(collider.Offset.Rot.Unit())}
			g.work.frame.World = append(g.work.frame.World, chains.Placed{Collider: collider, At: at})
		}
	}
}
