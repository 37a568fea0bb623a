package display

import (
	"slices"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/rig"
)

// blendAreas keeps text areas with their bones between two steps.
func blendAreas(areas, previous []show.Area, share float64) {
	for i, is := range areas {
		at := slices.IndexFunc(previous, func(was show.Area) bool { return was.Alias == is.Alias })
		if is.Model != "" && at >= 0 {
			areas[i].Placement = previous[at].Placement.Lerp(is.Placement, share)
		}
	}
}

// BlendFrom moves f back toward the step before it, leaving it share of the way from there.
func (f *Frame) BlendFrom(previous *Frame, share float64) {
	mix := func(from, to float64) float64 { return from + (to-from)*share }
	if was := previous.Camera; !f.Cut && was != f.Camera {
		f.Camera.Eye = was.Eye.Lerp(f.Camera.Eye, share)
		f.Camera.Distance = mix(was.Distance, f.Camera.Distance)
		f.Camera.FieldOfView = mix(was.FieldOfView, f.Camera.FieldOfView)
	}
	f.Particles.BlendFrom(&previous.Particles, share)
	if f.Seconds = mix(previous.Seconds, f.Seconds); !f.Cut { // so that a fade is as even as a movement
		f.Look.Effects.Fade = mix(previous.Look.Effects.Fade, f.Look.Effects.Fade)
	}
	blendAreas(f.Show.Areas, previous.Show.Areas, share)
	for i := range min(len(f.Figures), len(previous.Figures)) {
		was, is := &previous.Figures[i], &f.Figures[i]
		if was.Model != is.Model || was.Alias != is.Alias {
			continue
		}
		if is.Opacity = mix(was.Opacity, is.Opacity); teleports(was, is) {
			continue
		}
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

// teleports reports a figure that goes farther in a step than a body can, so that it is never anywhere in between.
func teleports(was, is *Figure) bool {
	const farthest = 4 // units, which is 19 m/s
	hips := is.Model.Skeleton.Humanoid().Hips
	return hips != rig.None && is.Place(is.Bones[hips].Pos).Sub(was.Place(was.Bones[hips].Pos)).Len() > farthest*max(is.Scale, 1)
}
