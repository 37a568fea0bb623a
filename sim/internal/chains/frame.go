package chains

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Frame is what an evaluation is given.
type Frame struct {
	Bones     []rig.Transform // model space, model units
	Placement rig.Transform   // from model space to world space
	ToModel   rig.Quat        // from world space
	World     []Placed        // the world's colliders that the group avoids
	Scale     spec.Settings   // the product of the multipliers
	Pinned    []bool          // by bone; nil while none is
	Held      Hold
	Weather   weather
}

// weather is the winds and forces of a group. During a warm-up live is false: gusts and transient forces wait.
type weather interface {
	// Advance moves the clocks of the winds and forces on.
	Advance(dt float64, live bool)
	// AddForces adds how far the forces move each particle in a step of length h.
	AddForces(push []rig.Vec3, h float64, live bool)
	// Blow sets the air at the probes, dt seconds after the last call.
	Blow(probes *Probes, dt float64, live bool)
	// SpendOneShots drops the forces that last one step, and reports whether there were any.
	SpendOneShots() bool
}

// Probes are the places at which a solver feels the air. All is in model space.
type Probes struct {
	Particles []int32 // whose share of each wind, and whose place along the chain, a probe has
	At        []rig.Vec3
	Air       []rig.Vec3 // cm/s
	// With travels, a change of the wind takes time to cross the model, and the air has eddies. KawaiiPhysics
	// knows neither.
	Travels bool
	Fresh   bool     // the winds have always blown as they do now
	Centre  rig.Vec3 // of the model
	Reach   float64  // from there to the farthest probe, seen from above
}

// IsPinned reports whether a bone keeps its posed rotation.
func (f *Frame) IsPinned(bone int32) bool { return f.Pinned != nil && f.Pinned[bone] }

// Placed is one of the caller's colliders with its place in model space, for one evaluation.
type Placed struct {
	*spec.Collider
	At rig.Transform
}

// Hold is a hand on one of a group's bones.
type Hold struct {
	Active bool
	Bone   int
	Target rig.Vec3 // world space
}

// HeldParticle returns the particle in the hand, or rig.None, and where the hand is in model space.
func (p *Plan) HeldParticle(f *Frame) (int32, rig.Vec3) {
	i := p.ParticleOf[f.Held.Bone]
	if i != rig.None && p.Nodes[i].Aim != rig.None {
		i = p.pastInsertions(p.Nodes[i].Aim)
	}
	return i, f.ToModel.Rotate(f.Held.Target.Sub(f.Placement.Pos))
}

// Movement takes a point from where the model's frame was to where it is.
type Movement struct {
	Travel rig.Vec3
	Turn   rig.Quat
}

// Stillness returns no movement.
func Stillness() Movement { return Movement{Turn: rig.NoRotation()} }

// Teleports reports whether a movement of the model takes its chains along.
func (p *Plan) Teleports(moved Movement) bool {
	d := &p.Def
	return d.TeleportDistance > 0 && moved.Travel.Len() > d.TeleportDistance || d.TeleportAngle > 0 && moved.Turn.Angle() > d.TeleportAngle*spec.Degree
}

// PlaceParticles writes where some bones have the particles.
func (p *Plan) PlaceParticles(pose []rig.Vec3, bones []rig.Transform) {
	pose = pose[:len(p.Nodes)]
	for i := range p.Nodes {
		n := &p.Nodes[i]
		bone := &bones[n.Bone]
		pose[i] = bone.Pos.Scale(rig.CentimetresPerUnit)
		if n.IsTip {
			pose[i] = pose[i].Add(bone.Rot.Rotate(n.Tip))
		}
	}
}

// Push sets how far gravity and the forces move each particle in a step of length h.
func (p *Plan) Push(f *Frame, push []rig.Vec3, h float64, live bool) {
	fall := h * h
	if p.Def.LegacyGravity {
		fall /= 2
	}
	uniform := f.ToModel.Rotate(p.Def.Gravity.Scale(fall).Add(p.Def.SimpleForce.Scale(h)))
	for i := range push {
		push[i] = uniform
	}
	f.Weather.AddForces(push, h, live)
}
