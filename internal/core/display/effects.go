package display

// Effects are what a look adds to MMD's shading. The zero value adds nothing, and 1 is each at its full strength.
type Effects struct {
	Diffusion float64
	Glow      float64 // multiplies what materials ask for
	Focus     float64 // blurs what is nearer or farther than the subject's head
	Subject   string  // a figure's alias; empty is the first that has a head

	Rim, Haze  float64
	RimColor   [3]float32 // of the haze too
	SoftShadow float64
	Spotlight  float64 // dims the surroundings, but for the floor round the subject

	Brightness, Contrast, Saturation, Warmth float64 // from -1 to 1
	Vignette, Fade                           float64
	FadeColor                                [3]float32
}
