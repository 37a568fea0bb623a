package kawaii

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Evaluate implements [chains.Solver].
func (g *Group) Evaluate(f *chains.Frame, dt float64) {
	colliderTravel := g.readPose(f)
	if !g.Started {
		g.start(f)
		colliderTravel = 0
	}
	g.followBone(f, g.followCut(f, colliderTravel))
	moved := g.modelMovement(f.Placement)
	f.Weather.Advance(dt, true)
	felt, inStep := g.advance(f, dt, moved)
	if felt >= 1 {
		g.felt = f.Placement
	} else {
		g.felt = g.felt.Lerp(f.Placement, felt)
	}
	if inStep {
		copy(g.Shown, g.x)
	} else {
		g.showOffsets(f.Bones)
	}
	g.writePose(f.Bones)
	g.Pose, g.work.pose = g.work.pose, g.Pose
}

// Keep implements [chains.Solver].
func (g *Group) Keep(f *chains.Frame) {
	g.readPose(f)
	if g.Started {
		g.showOffsets(f.Bones)
		g.writePose(f.Bones)
	}
}

// readPose places the particles' targets and the colliders. It returns how far the collider that moved most has moved.
func (g *Group) readPose(f *chains.Frame) float64 {
	if g.work == nil {
		g.prepare()
	}
	g.work.world = f.World
	g.Plan.PlaceParticles(g.work.pose, f.Bones)
	g.adjustPose(f.Bones)
	return g.placeColliders(f.Bones)
}

// gatherForces sums what gravity, the support, the air and the forces add to each particle in a step of length h.
func (g *Group) gatherForces(f *chains.Frame, h float64, live bool) {
	def, w := &g.Plan.Def, g.work
	g.Plan.Push(f, w.push, h, live)
	if def.Support > 0 {
		weight := def.Gravity.Len() * h * h
		if def.LegacyGravity {
			weight /= 2
		}
		for i := range w.push {
			w.push[i] = w.push[i].Add(spec.UpOf(f.Bones[g.Plan.Nodes[i].Bone].Rot).Scale(weight * w.supports[i]))
		}
	}
	w.probes.At = g.x
	f.Weather.Blow(&w.probes, h, live)
	for i, velocity := range w.probes.Air {
		w.push[i] = w.push[i].Add(velocity.Scale(h / air.SpeedPerForce))
	}
}

// placeColliders returns how far the collider that moved most has moved.
func (g *Group) placeColliders(bones []rig.Transform) float64 {
	farthest := 0.0
	for i := range g.Plan.Def.Colliders {
		collider := &g.Plan.Def.Colliders[i]
		at := &g.colliders[i]
		if collider.Bone == rig.None {
			*at = collider.Offset
			continue
		}
		bone := &bones[collider.Bone]
		was := at.Pos
		at.Pos = bone.Rot.Rotate(collider.Offset.Pos).Add(bone.Pos.Scale(rig.CentimetresPerUnit))
		at.Rot = bone.Rot.Mul(collider.Offset.Rot)
		if moved := at.Pos.Sub(was); moved.Dot(moved) > farthest {
			farthest = moved.Dot(moved)
		}
	}
	return math.Sqrt(farthest)
}

// start puts the particles on the pose and lets them settle.
func (g *Group) start(f *chains.Frame) {
	def := &g.Plan.Def
	for _, points := range g.points() {
		copy(*points, g.work.pose)
	}
	clear(g.older)
	clear(g.newer)
	for i, chain := range g.Plan.Chains {
		g.roots[i] = spec.InCentimetres(f.Bones[g.Plan.Nodes[chain.From].Bone])
	}
	g.Restart(f.Placement)
	g.accumulator, g.lastStep, g.blend, g.felt = 0, def.Step(), 1, f.Placement
	h := float64(def.Step())
	for range def.WarmUp {
		f.Weather.Advance(h, false)
		g.tune(f, h)
		g.gatherForces(f, h, false)
		g.step(f, g.work.pose, def.Step(), chains.Stillness())
	}
}

// modelMovement returns the movement that the particles have yet to feel. A teleport discards it.
func (g *Group) modelMovement(placement rig.Transform) chains.Movement {
	def := &g.Plan.Def
	since := func(earlier rig.Transform) chains.Movement {
		if earlier == placement {
			return chains.Stillness()
		}
		t := placement.Inverse().Mul(earlier)
		return chains.Movement{Travel: rig.V(t.Pos.X*def.MoveScale.X, t.Pos.Y*def.MoveScale.Y, t.Pos.Z*def.MoveScale.Z), Turn: t.Rot}
	}
	if g.Resumed || g.Plan.Teleports(since(g.Placement)) {
		g.felt = placement
	}
	g.Placement, g.Resumed = placement, false
	return since(g.felt)
}

// advance takes the steps that fall into dt. It returns the share of the model's movement that they
// used, and whether they filled dt exactly.
func (g *Group) advance(f *chains.Frame, dt float64, moved chains.Movement) (felt float64, inStep bool) {
	def := &g.Plan.Def
	if dt <= 0 {
		return 0, false
	}
	h, raw, steps, dropped := max(float32(dt), spec.Epsilon), max(float32(dt), spec.Epsilon), 1, float32(0)
	inStep = true
	if def.Substepping {
		h, raw = def.Step(), max(g.accumulator+float32(dt), spec.Epsilon)
		usable := min(raw, float32(def.MaxSubsteps)*h)
		steps, dropped = int(usable/h), raw-usable
		left := usable - float32(float32(steps)*h) // converted so that it is never fused
		inStep = g.accumulator == 0 && left == 0
		g.accumulator, g.lastStep = left, h
	}
	g.blend = 1
	if !inStep {
		g.blend = float64(g.accumulator / h)
	}
	if steps > 0 {
		g.tune(f, float64(h))
		g.gatherForces(f, float64(h), true)
	}
	share := float64(h / raw)
	part := chains.Movement{Travel: moved.Travel.Scale(share), Turn: moved.Turn.Scale(share)}
	for k := 1; k <= steps; k++ {
		target := g.work.pose
		if k < steps {
			target = g.work.blended
			for i := range target {
				target[i] = g.Pose[i].Lerp(g.work.pose[i], float64(k)/float64(steps))
			}
		}
		g.step(f, target, h, part)
		if k == 1 && f.Weather.SpendOneShots() {
			g.gatherForces(f, float64(h), true)
		}
	}
	return float64((float32(float32(steps)*h) + dropped) / raw), inStep
}
