package scene

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// Capture fills frame with the scene as it is now, reusing frame's memory.
func (s *Scene) Capture(frame *Frame) {
	u := &s.surroundings
	frame.Camera, frame.Light, frame.Stage, frame.Look = s.view(), u.light, u.backdrop, u.look
	frame.Figures = frame.Figures[:0]
	if set := u.set; set != nil {
		figure := frame.add(set, set.rest.World, set.rest.Morphs)
		figure.Placement, figure.Opacity, figure.Toon, figure.Scenery = rig.Identity(), 1, u.toon, true
	}
	for _, m := range s.models {
		figure := frame.add(m.asset, m.solved.World, m.morphs)
		figure.Alias, figure.Placement, figure.Toon, figure.Scenery = m.alias, m.world, m.toon && u.toon, m.scenery
		if m.mixer.Visible() {
			figure.Opacity = m.opacity
		}
	}
}

func (f *Frame) add(asset *modelAsset, bones []rig.Transform, morphs []float64) *Figure {
	f.Figures = slices.Grow(f.Figures, 1)[:len(f.Figures)+1]
	figure := &f.Figures[len(f.Figures)-1]
	*figure = Figure{
		Model: asset.model, Textures: asset.textures,
		Bones: append(figure.Bones[:0], bones...), Morphs: append(figure.Morphs[:0], morphs...),
	}
	return figure
}

// blendFrom moves f back toward the step before it, leaving it share of the way from there.
func (f *Frame) blendFrom(previous *Frame, share float64, camera bool) {
	mix := func(from, to float64) float64 { return from + (to-from)*share }
	if was := previous.Camera; camera && was != f.Camera {
		f.Camera.Eye = was.Eye.Lerp(f.Camera.Eye, share)
		f.Camera.Distance = mix(was.Distance, f.Camera.Distance)
		f.Camera.FieldOfView = mix(was.FieldOfView, f.Camera.FieldOfView)
	}
	for i := range min(len(f.Figures), len(previous.Figures)) {
		was, is := &previous.Figures[i], &f.Figures[i]
		if was.Model != is.Model || was.Alias != is.Alias {
			continue
		}
		is.Opacity = mix(was.Opacity, is.Opacity)
		if was.Placement != is.Placement {
			is.Placement = was.Placement.Lerp(is.Placement, share)
		}
		for bone := range is.Bones {
			if was.Bones[bone] != is.Bones[bone] {
				is.Bones[bone] = was.Bones[bone].Lerp(is.Bones[bone], share)
			}
		}
		for morph := range is.Morphs {
			is.Morphs[morph] = mix(was.Morphs[morph], is.Morphs[morph])
		}
	}
}
