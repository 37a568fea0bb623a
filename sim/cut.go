package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// pace is the farthest that any root moved and turned, and that any collider moved, in one evaluation.
type pace struct{ distance, angle, collider float64 }

// limbLeeway is how much more suddenly than a root a collider may move: hands and feet do.
const limbLeeway = 2

// isCut reports whether the pose has jumped, given how far the roots and colliders have just moved.
//
// A motion has two steps to a frame, so a jump between adjacent keys comes in two halves. The second is
// therefore measured against the pace before the first. A third would be a new speed, and no cut.
func (g *Group) isCut(now pace) bool {
	def, last := &g.plan.def, g.lastPace
	cut := def.CutDistance > 0 && now.distance > last.distance+def.CutDistance ||
		def.CutDistance > 0 && now.collider > last.collider+limbLeeway*def.CutDistance ||
		def.CutAngle > 0 && now.angle > last.angle+def.CutAngle
	if g.midCut = cut && !g.midCut && !def.SingleStepCuts; !g.midCut {
		g.lastPace = now
	}
	return cut
}

// paceMeter finds the pace of the fastest of some bones.
type paceMeter struct{ squared, misalignment float64 }

func (m *paceMeter) add(moved rig.Vec3, was, now rig.Quat) {
	if s := moved.Dot(moved); s > m.squared {
		m.squared = s
	}
	if a := 1 - math.Abs(was.Dot(now)); a > m.misalignment {
		m.misalignment = a
	}
}

func (m *paceMeter) pace(colliderTravel float64) pace {
	return pace{math.Sqrt(m.squared), 2 * math.Acos(1-m.misalignment) / degree, colliderTravel}
}

// followCut takes the chains along with their roots when the pose has jumped, so that they do not whip. It
// reports whether it has.
func (g *Group) followCut(f frame, colliderTravel float64) bool {
	def, chains := &g.plan.def, g.plan.chains
	var meter paceMeter
	for i, chain := range chains {
		meter.add(g.work.pose[chain.from].Sub(g.roots[i].Pos), g.roots[i].Rot, f.bones[g.plan.nodes[chain.from].bone].Rot)
	}
	cut := g.isCut(meter.pace(colliderTravel))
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
	return cut || g.resumed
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
