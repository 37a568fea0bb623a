package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// pace is the farthest that any root moved and turned, and that any collider moved, in one evaluation.
type pace struct{ distance, angle, collider float64 }

// limbLeeway is how much more suddenly than a root a collider may move: hands and feet do.
const limbLeeway = 2

// followCut takes the chains along with their roots when the pose has jumped, so that they do not whip.
func (g *Group) followCut(f frame, colliderTravel float64) {
	def, chains := &g.plan.def, g.plan.chains
	squared, alignment := 0.0, 1.0
	for i, chain := range chains {
		moved := g.work.pose[chain.from].Sub(g.roots[i].Pos)
		if s := moved.Dot(moved); s > squared {
			squared = s
		}
		if a := math.Abs(f.bones[g.plan.nodes[chain.from].bone].Rot.Dot(g.roots[i].Rot)); a < alignment {
			alignment = a
		}
	}
	now := pace{math.Sqrt(squared), 2 * math.Acos(alignment) / degree, colliderTravel}
	cut := def.CutDistance > 0 && now.distance > g.lastPace.distance+def.CutDistance ||
		def.CutDistance > 0 && now.collider > g.lastPace.collider+limbLeeway*def.CutDistance ||
		def.CutAngle > 0 && now.angle > g.lastPace.angle+def.CutAngle
	g.lastPace = now
	for i, chain := range chains {
		was := &g.roots[i]
		at, rotation := g.work.pose[chain.from], f.bones[g.plan.nodes[chain.from].bone].Rot
		if cut || g.resumed {
			turn := rotation.Mul(was.Rot.Inverse())
			if down := f.toModel.Rotate(def.Gravity).Unit(); !g.resumed && down != (rig.Vec3{}) {
				turn = twist(turn, down).Slerp(turn, def.Support) // what hangs does not tilt with its root
			}
			g.carry(chain, rig.Transform{Pos: at.Sub(turn.Rotate(was.Pos)), Rot: turn})
		}
		was.Pos, was.Rot = at, rotation
	}
	if cut {
		g.makeWay(f)
	}
}

// makeWay moves the particles out of colliders that have jumped onto them, without giving them speed.
func (g *Group) makeWay(f frame) {
	const rounds = 4
	velocities := g.work.blended
	for i := range g.x {
		velocities[i] = g.x[i].Sub(g.previous[i])
	}
	g.tune(float64(g.lastStep))
	for range rounds {
		g.collide()
		g.restore(f.bones, g.work.pose)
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

func (g *Group) carry(chain span, by rig.Transform) {
	for i := chain.from; i < chain.to; i++ {
		g.x[i], g.previous[i], g.pose[i] = by.Apply(g.x[i]), by.Apply(g.previous[i]), by.Apply(g.pose[i])
		g.older[i], g.newer[i] = by.Rot.Rotate(g.older[i]), by.Rot.Rotate(g.newer[i])
	}
}
