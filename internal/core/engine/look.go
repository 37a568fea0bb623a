package engine

import (
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/param"
)

// plainLook is the preset that adds nothing.
const plainLook = "Plain"

// looks are the presets of [param.LookDef]. Soft keeps to the effects that cost a software renderer little.
var looks = map[string]display.Effects{
	plainLook: {RimColor: [3]float32{1, 1, 1}},
	"Soft":    {Diffusion: 0.65, Glow: 1, RimColor: [3]float32{1, 1, 1}, Contrast: 0.2, Saturation: 0.05, Brightness: -0.03},
	"Daylight": {
		Diffusion: 0.45, Glow: 0.7, Focus: 0.7, Rim: 0.5, Haze: 0.45, RimColor: [3]float32{1, 0.98, 0.88}, SoftShadow: 0.9, Spotlight: 0.1,
		Contrast: 0.2, Saturation: 0.1, Warmth: -0.1,
	},
	"Sunset": {
		Diffusion: 0.65, Glow: 1, Focus: 0.7, Rim: 0.8, Haze: 0.9, RimColor: [3]float32{1, 0.66, 0.32}, SoftShadow: 1, Spotlight: 0.4,
		Contrast: 0.25, Warmth: 0.8, Vignette: 0.25,
	},
	"Stage": {
		Diffusion: 0.6, Glow: 1.5, Focus: 0.8, Rim: 0.75, Haze: 0.2, RimColor: [3]float32{0.7, 0.85, 1}, SoftShadow: 0.8, Spotlight: 0.85,
		Contrast: 0.2, Saturation: 0.05, Warmth: -0.1, Vignette: 0.4,
	},
}

func effectsOf(def *param.LookDef) display.Effects {
	e := looks[param.Or(def.Preset, plainLook)]
	number := func(value, own *float64) { *value = param.Or(own, *value) }
	color := func(value *[3]float32, own *param.Vector) {
		if own != nil {
			*value = param.Plain(*own).Narrow()
		}
	}
	e.Subject = def.Subject
	number(&e.Diffusion, def.Diffusion)
	number(&e.Glow, def.Glow)
	number(&e.Focus, def.Focus)
	number(&e.Rim, def.Rim)
	number(&e.Haze, def.Haze)
	number(&e.SoftShadow, def.SoftShadow)
	number(&e.Spotlight, def.Spotlight)
	number(&e.Brightness, def.Brightness)
	number(&e.Contrast, def.Contrast)
	number(&e.Saturation, def.Saturation)
	number(&e.Warmth, def.Warmth)
	number(&e.Vignette, def.Vignette)
	number(&e.Fade, def.Fade)
	color(&e.RimColor, def.RimColor)
	color(&e.FadeColor, def.FadeColor)
	return e
}

// LookOf returns a scene's look with every value that is in force, and the values that its document sets itself.
func LookOf(s *Scene) (inForce, own param.LookDef) {
	e := effectsOf(&s.doc.Look)
	color := func(c [3]float32) *param.Vector {
		return new(param.Rounded(param.Vector{float64(c[0]), float64(c[1]), float64(c[2])}))
	}
	return param.LookDef{
		Preset: new(param.Or(s.doc.Look.Preset, plainLook)), Subject: e.Subject,
		Diffusion: &e.Diffusion, Glow: &e.Glow, Focus: &e.Focus, Rim: &e.Rim, Haze: &e.Haze, RimColor: color(e.RimColor),
		SoftShadow: &e.SoftShadow, Spotlight: &e.Spotlight, Brightness: &e.Brightness, Contrast: &e.Contrast,
		Saturation: &e.Saturation, Warmth: &e.Warmth, Vignette: &e.Vignette, Fade: &e.Fade, FadeColor: color(e.FadeColor),
	}, s.doc.Look
}
