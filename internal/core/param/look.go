package param

// LookDef is a preset, and the values that differ from it.
type LookDef struct {
	Preset     *string  `toml:"preset,omitempty" choices:"Plain,Soft,Daylight,Sunset,Stage" label:"Look" help:"Gives every value that is not set."`
	Diffusion  *float64 `toml:"diffusion,omitempty" range:"0,1" label:"Diffusion" help:"Bright colours bleed softly into their surroundings."`
	Glow       *float64 `toml:"glow,omitempty" range:"0,100" slider:"0,3" unit:"×" label:"Glow" help:"Of the materials that are made for AutoLuminous."`
	Focus      *float64 `toml:"focus,omitempty" range:"0,1" label:"Depth of field" help:"Blurs what is nearer or farther than the subject's face."`
	Subject    string   `toml:"subject,omitempty" label:"Subject" help:"The model that focus and spotlight follow. By default the first with a head."`
	Rim        *float64 `toml:"rim,omitempty" range:"0,1" label:"Rim light" help:"Lights the characters' outline on the lamp's side."`
	Haze       *float64 `toml:"haze,omitempty" range:"0,1" label:"Haze" help:"Light that washes in from the lamp's side."`
	RimColor   *Vector  `toml:"rim_color,omitempty" range:"0,1" color:"yes" label:"Rim and haze colour"`
	SoftShadow *float64 `toml:"soft_shadow,omitempty" range:"0,1" label:"Soft shadows" help:"Characters shade themselves and the floor softly. Faces stay clear."`
	Spotlight  *float64 `toml:"spotlight,omitempty" range:"0,1" label:"Spotlight" help:"Dims the surroundings, but for the floor round the subject."`
	Brightness *float64 `toml:"brightness,omitempty" range:"-1,1" label:"Brightness" help:"1 doubles it, and -1 halves it."`
	Contrast   *float64 `toml:"contrast,omitempty" range:"-1,1" label:"Contrast"`
	Saturation *float64 `toml:"saturation,omitempty" range:"-1,1" label:"Saturation" help:"-1 is black and white."`
	Warmth     *float64 `toml:"warmth,omitempty" range:"-1,1" label:"Warmth" help:"From blue to orange."`
	Vignette   *float64 `toml:"vignette,omitempty" range:"0,1" label:"Vignette" help:"Darkens the corners."`
	Fade       *float64 `toml:"fade,omitempty" range:"0,1" label:"Fade" help:"Key it to fade in and out."`
	FadeColor  *Vector  `toml:"fade_color,omitempty" range:"0,1" color:"yes" label:"Fade colour"`
}
