package display

import (
	"slices"

	"github.com/kazami/kazami/internal/core/show"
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
	blendAreas(f.Show.Areas, previous.Show.Areas, share)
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
