package overlay

import (
	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Inspection is what the overlays show of one moment besides its frame. It holds only what the shown overlays need.
type Inspection struct {
	Seconds        float64
	Models         []Model
	WorldColliders []sim.Collider
}

// Model is the inner state of one figure.
type Model struct {
	Figure      int // in the frame
	Attached    bool
	Groups      []*Group    // in the model's order, with nil for those that are not simulated
	Layers      []Layer     // from the lowest priority
	Controllers []ik.Status // in solve order
}

// Group is a group of chains as its solver left it, in the model's space and in centimetres.
type Group struct {
	Bones     []int
	Particles []sim.Particle
	Links     []sim.PlacedLink
	Colliders []sim.PlacedCollider
	Winds     []sim.WindState
}

// Layer is a motion, with the pose that it would give alone and what becomes of that for each bone.
type Layer struct {
	motion.Layer
	Joints []rig.Transform
	Uses   []motion.Use
}
