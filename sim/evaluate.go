package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// frame is what an evaluation is given.
type frame struct {
	bones   []rig.Transform // model space, model units
	toModel rig.Quat        // from world space
	origin  rig.Vec3        // of the model, in world space
}

// movement takes a point from where the model's frame was to where it is.
type movement struct {
	travel rig.Vec3
	turn   rig.Quat
}

func stillness() movement { return movement{turn: rig.NoRotation()} }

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
	placement = rig.Transform{Pos: placement.Pos.Scale(rig.CentimetresPerUnit), Rot: placement.Rot.Unit()}
	f := frame{pose.World, placement.Rot.Inverse(), placement.Pos}
	g.plan.placeParticles(g.work.pose, f.bones)
	g.adjustPose(f.bones)
	natural, colliderTravel := g.plan.natural != nil, 0.0
	if natural {
		colliderTravel = g.placeObstacles(f.bones)
		g.readLinks(f.bones)
	} else {
		colliderTravel = g.placeColliders(f.bones)
	}
	if g.suspended || g.skips > 0 {
		g.resumed, g.skips = g.resumed || g.suspended, max(g.skips-1, 0)
		if g.started && natural {
			g.writeLinks(f.bones)
		} else if g.started {
			g.showOffsets(f.bones)
			g.writePose(f.bones)
		}
		return
	}
	g.skips = g.interval - 1
	dt = usableTime(dt)
	g.listen(dt)
	dt *= g.plan.def.TimeScale
	g.multipliers.update(dt)
	g.updateTransients(dt)
	g.placeWorld(world, placement)
	if natural {
		g.evaluateLinks(f, dt, placement, colliderTravel)
	} else {
		g.evaluateParticles(f, dt, placement, colliderTravel)
	}
	g.pose, g.work.pose = g.work.pose, g.pose
}

// evaluateParticles is the Kawaii solver's part of an evaluation.
func (g *Group) evaluateParticles(f frame, dt float64, placement rig.Transform, colliderTravel float64) {
	if !g.started {
		g.start(f, placement)
		colliderTravel = 0
	}
	g.followBone(f, g.followCut(f, colliderTravel))
	moved := g.modelMovement(placement)
	g.blow(dt, true)
	felt, inStep := g.advance(f, dt, moved)
	if felt >= 1 {
		g.felt = placement
	} else {
		g.felt = g.felt.Lerp(placement, felt)
	}
	if inStep {
		copy(g.shown, g.x)
	} else {
		g.showOffsets(f.bones)
	}
	g.writePose(f.bones)
}

// placeParticles writes where some bones have the particles.
func (p *plan) placeParticles(pose []rig.Vec3, bones []rig.Transform) {
	pose = pose[:len(p.nodes)]
	for i := range p.nodes {
		n := &p.nodes[i]
		bone := &bones[n.bone]
		pose[i] = bone.Pos.Scale(rig.CentimetresPerUnit)
		if n.isTip {
			pose[i] = pose[i].Add(bone.Rot.Rotate(n.tip))
		}
	}
}

// placeColliders returns how far the collider that moved most has moved.
func (g *Group) placeColliders(bones []rig.Transform) float64 {
	farthest := 0.0
	for i := range g.plan.def.Colliders {
		collider := &g.plan.def.Colliders[i]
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

func inCentimetres(t rig.Transform) rig.Transform {
	return rig.Transform{Pos: t.Pos.Scale(rig.CentimetresPerUnit), Rot: t.Rot}
}

// placeWorld keeps the world colliders that the group avoids, in model space.
func (g *Group) placeWorld(world []Collider, placement rig.Transform) {
	g.work.world = g.work.world[:0]
	if !g.plan.def.WorldCollision || len(world) == 0 {
		return
	}
	allowed, toModel := g.worldCollision(), placement.Inverse()
	for i := range world {
		collider := &world[i]
		if floor := collider.Shape == Plane; floor && allowed.Floor || !floor && allowed.Colliders {
			at := rig.Transform{Pos: toModel.Apply(collider.Offset.Pos), Rot: toModel.Rot.Mul(collider.Offset.Rot.Unit())}
			g.work.world = append(g.work.world, placed{collider, at})
		}
	}
}

// start puts the particles on the pose and lets them settle.
func (g *Group) start(f frame, placement rig.Transform) {
	def := &g.plan.def
	for _, points := range g.points() {
		copy(*points, g.work.pose)
	}
	clear(g.older)
	clear(g.newer)
	for i, chain := range g.plan.chains {
		g.roots[i] = inCentimetres(f.bones[g.plan.nodes[chain.from].bone])
	}
	g.started, g.resumed, g.lastPace, g.midCut, g.blend = true, false, pace{}, false, 1
	g.accumulator, g.lastStep = 0, def.step()
	g.placement, g.felt, g.followed = placement, placement, rig.Transform{}
	h := float64(def.step())
	for range def.WarmUp {
		g.blow(h, false)
		g.tune(h)
		g.gatherForces(f, h, false)
		g.step(f, g.work.pose, def.step(), stillness())
	}
}

func (d *GroupDef) step() float32 { return 1 / float32(d.Framerate) }

// modelMovement returns the movement that the particles have yet to feel. A teleport discards it.
func (g *Group) modelMovement(placement rig.Transform) movement {
	def := &g.plan.def
	since := func(earlier rig.Transform) movement {
		if earlier == placement {
			return stillness()
		}
		t := placement.Inverse().Mul(earlier)
		return movement{rig.V(t.Pos.X*def.MoveScale.X, t.Pos.Y*def.MoveScale.Y, t.Pos.Z*def.MoveScale.Z), t.Rot}
	}
	if g.resumed || def.teleports(since(g.placement)) {
		g.felt = placement
	}
	g.placement, g.resumed = placement, false
	return since(g.felt)
}

func (d *GroupDef) teleports(moved movement) bool {
	return d.TeleportDistance > 0 && moved.travel.Len() > d.TeleportDistance || d.TeleportAngle > 0 && moved.turn.Angle() > d.TeleportAngle*degree
}

// advance takes the steps that fall into dt. It returns the share of the model's movement that they
// used, and whether they filled dt exactly.
func (g *Group) advance(f frame, dt float64, moved movement) (felt float64, inStep bool) {
	def := &g.plan.def
	if dt <= 0 {
		return 0, false
	}
	h, raw, steps, dropped := max(float32(dt), epsilon), max(float32(dt), epsilon), 1, float32(0)
	inStep = true
	if def.Substepping {
		h, raw = def.step(), max(g.accumulator+float32(dt), epsilon)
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
		g.tune(float64(h))
		g.gatherForces(f, float64(h), true)
	}
	share := float64(h / raw)
	part := movement{moved.travel.Scale(share), moved.turn.Scale(share)}
	for k := 1; k <= steps; k++ {
		target := g.work.pose
		if k < steps {
			target = g.work.blended
			for i := range target {
				target[i] = g.pose[i].Lerp(g.work.pose[i], float64(k)/float64(steps))
			}
		}
		g.step(f, target, h, part)
		if k == 1 && g.transients.spendOneShots() {
			g.gatherForces(f, float64(h), true)
		}
	}
	return float64((float32(float32(steps)*h) + dropped) / raw), inStep
}
