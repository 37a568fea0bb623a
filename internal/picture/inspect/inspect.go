// Package inspect copies from a running scene what the overlays show of it.
package inspect

import (
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// Scene returns what some overlays need to draw over a frame that was captured from s.
func Scene(s *engine.Scene, frame *display.Frame, shown overlay.Set) overlay.Inspection {
	if shown == 0 {
		return overlay.Inspection{}
	}
	seen := overlay.Inspection{Air: s.Air().Copy(), Fans: slices.Clone(s.Air().Blowing()), WorldColliders: slices.Clone(s.WorldColliders())}
	for i := range frame.Figures {
		figure := &frame.Figures[i]
		m := s.Model(figure.Alias)
		if m == nil || m.Rig() != figure.Model {
			continue
		}
		model := overlay.Model{Figure: i, Attached: m.Parent() != nil, Groups: make([]*overlay.Group, len(m.Groups()))}
		for index, chains := range m.Groups() {
			if chains.Enabled() && s.Physics() {
				model.Groups[index] = group(chains.Sim(), chains.WindAmount(), shown&overlay.Physics != 0)
			}
		}
		if shown&overlay.Bones != 0 {
			model.Layers = append(layers(m.Mixer(), figure.Model), lifeLayers(m, figure.Bones)...)
		}
		if shown&overlay.IK != 0 {
			model.Controllers = m.Solver().Statuses(&rig.Pose{World: figure.Bones})
		}
		seen.Models = append(seen.Models, model)
	}
	return seen
}

func group(g *sim.Group, amount float64, physics bool) *overlay.Group {
	seen := &overlay.Group{Bones: g.Bones()}
	if !physics {
		return seen
	}
	seen.Particles, seen.Links, seen.Colliders = g.AppendParticles(nil), g.AppendLinks(nil), g.AppendColliders(nil)
	for i := range g.WindCount() {
		state, _ := g.WindState(i)
		seen.Wind = seen.Wind.Add(state.Velocity.Scale(amount * air.SpeedPerForce))
	}
	return seen
}

func layers(mixer *motion.Mixer, model *rig.Model) []overlay.Layer {
	all, pose := make([]overlay.Layer, mixer.Len()), rig.NewPose(model)
	for i := range all {
		mixer.Sample(i, pose)
		pose.UpdateWorld(model.Skeleton)
		all[i] = overlay.Layer{Layer: mixer.Layer(i), Joints: slices.Clone(pose.World), Uses: make([]motion.Use, len(pose.World))}
		for bone := range all[i].Uses {
			all[i].Uses[bone], _ = mixer.BoneUse(i, bone)
		}
	}
	return all
}

// lifeLayers shows what lies over the motions on the pose as it is.
func lifeLayers(m *engine.Model, joints []rig.Transform) (all []overlay.Layer) {
	settings, body := m.Life()
	for _, layer := range body.Layers(settings, m.Mixer()) {
		uses := make([]motion.Use, len(joints))
		for _, bone := range layer.Bones {
			uses[bone] = motion.Driven
		}
		all = append(all, overlay.Layer{Layer: motion.Layer{Alias: "+ " + layer.Name, Strength: layer.Strength}, Joints: joints, Uses: uses})
	}
	return all
}
