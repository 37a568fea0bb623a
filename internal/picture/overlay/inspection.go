package overlay

import (
	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// Inspection is what the overlays show of one moment besides its frame. It holds only what the shown overlays need.
type Inspection struct {
	Air            *sim.OpenAir
	Fans           []air.Fan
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
	Wind      rig.Vec3 // its share of its winds and gusts, in world space and cm/s
}

// Layer is a motion, with the pose that it would give alone and what becomes of that for each bone.
type Layer struct {
	motion.Layer
	Joints []rig.Transform
	Uses   []motion.Use
}
