package kawaii

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
)

// followCut takes the chains along with their roots when the pose has jumped, so that they do not whip. It
// reports whether it has.
func (g *Group) followCut(f *chains.Frame, colliderTravel float64) bool {
	def, spans := &g.Plan.Def, g.Plan.Chains
	var meter chains.PaceMeter
	for i, chain := range spans {
		meter.Add(g.work.pose[chain.From].Sub(g.roots[i].Pos), g.roots[i].Rot, f.Bones[g.Plan.Nodes[chain.From].Bone].Rot)
	}
	cut := g.IsCut(meter.Pace(colliderTravel))
	for i, chain := range spans {
		was := &g.roots[i]
		at, rotation := g.work.pose[chain.From], f.Bones[g.Plan.Nodes[chain.From].Bone].Rot
		if cut || g.Resumed {
			turn := rotation.Mul(was.Rot.Inverse())
			if down := f.ToModel.Rotate(def.Gravity).Unit(); !g.Resumed && down != (rig.Vec3{}) {
				turn = twist(turn, down).Slerp(turn, def.Support) // what hangs does not tilt with its root
			}
			g.carry(chain, rig.Transform{Pos: at.Sub(turn.Rotate(was.Pos)), Rot: turn})
		}
		was.Pos, was.Rot = at, rotation
	}
	if cut {
		g.makeWay(f)
	}
	return cut || g.Resumed
}

// makeWay moves the particles out of colliders that have jumped onto them, without giving them speed.
func (g *Group) makeWay(f *chains.Frame) {
	const rounds = 4
	velocities := g.work.blended
	for i := range g.x {
		velocities[i] = g.x[i].Sub(g.previous[i])
	}
	g.tune(f, float64(g.lastStep))
	for range rounds {
		g.collide()
		g.restore(f.Bones, g.work.pose)
	}
	for i := range g.x {
		g.previous[i] = g.x[i].Sub(velocities[i])
	}
}

// twist returns the part of a rotation that is about a unit axis.
func twist(q rig.Quat, axis rig.Vec3) rig.Quat {
	along := axis.Scale(axis.Dot(rig.V(q.X, q.Y, q.Z)))
	return rig.Quat{X: along.X, Y: along.Y, Z: along.Z, W: q.W}.Unit()
}

func (g *Group) carry(chain chains.Span, by rig.Transform) {
	for i := chain.From; i < chain.To; i++ {
		g.x[i], g.previous[i], g.Pose[i] = by.Apply(g.x[i]), by.Apply(g.previous[i]), by.Apply(g.Pose[i])
		g.older[i], g.newer[i] = by.Rot.Rotate(g.older[i]), by.Rot.Rotate(g.newer[i])
	}
}

// followBone takes the Kawaii solver's particles along with the followed bone, by the shares that they ignore.
func (g *Group) followBone(f *chains.Frame, cut bool) {
	was, now := g.FollowedMovement(f, cut)
	if s := &g.Plan.Def.Settings; was == now || s.WorldDampingLocation == 0 && s.WorldDampingRotation == 0 {
		return
	}
	g.tune(f, float64(g.lastStep))
	travel, turn := now.Pos.Sub(was.Pos), now.Rot.Mul(was.Rot.Inverse())
	for k := range g.work.particles {
		p := &g.work.particles[k]
		for _, at := range [...]*rig.Vec3{&g.x[p.self], &g.previous[p.self]} {
			from := at.Sub(was.Pos)
			*at = at.Add(travel.Scale(1 - p.travel)).Add(turn.Rotate(from).Sub(from).Scale(1 - p.turn))
		}
	}
}
