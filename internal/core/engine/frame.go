package engine

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/rig"
)

// Capture fills frame with the scene as it is now, reusing frame's memory.
func (s *Scene) Capture(frame *display.Frame) {
	frame.Camera, frame.Cut, frame.Figures = s.view(), s.camera.cut, frame.Figures[:0]
	captureShow(s, &frame.Show)
	captureStage(s, frame)
	s.air.CaptureParticles(&frame.Particles)
	for _, m := range s.models {
		figure := addFigure(frame, m.asset, m.solved.World, m.morphs)
		figure.Alias, figure.Placement, figure.Scale, figure.Toon, figure.Scenery = m.alias, m.world, m.Scale(), m.toon && s.surroundings.toon && !m.asset.Accessory, m.scenery
		if figure.Hidden = m.hidden; m.mixer.Visible() {
			figure.Opacity = m.opacity
		}
	}
}

func addFigure(f *display.Frame, model *asset.Model, bones []rig.Transform, morphs []float64) *display.Figure {
	f.Figures = slices.Grow(f.Figures, 1)[:len(f.Figures)+1]
	figure := &f.Figures[len(f.Figures)-1]
	*figure = display.Figure{
		Model: model.Rig, Textures: model.Textures,
		Bones: append(figure.Bones[:0], bones...), Morphs: append(figure.Morphs[:0], morphs...),
	}
	return figure
}
