package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

const (
	// Cloth flaps once for each flapLength of air that passes it, in centimetres, as a flag of 75 cm does. Faster than
	// fastestFlap, in Hz, it would look like noise at 30 frames a second.
	flapLength, fastestFlap = 140.0, 6.5
	// It starts to flap in air of flapOnset, and flaps fully in twice that, in cm/s.
	flapOnset = 200.0
	// Flaps run along the cloth with the wavelength flapWave, in centimetres. Down a chain that is longer than
	// that, flapsPerChain are under way at once.
	flapWave, flapsPerChain = 70.0, 0.75
)

// flapWaves are three waves that push along X, Y and Z. Each has its own rate and its own way across the cloth,
// so that their sum never repeats.
var flapWaves = [3]struct {
	rate   float64
	across rig.Vec3
}{{1, rig.Vec3{X: 0.5, Z: 0.85}}, {0.63, rig.Vec3{X: -0.7, Z: 0.7}}, {0.83, rig.Vec3{X: 0.85, Z: -0.5}}}

// flap is a link's part in the waves: how far it flaps for a Flutter of 1, times the sine and cosine of its lag.
type flap struct{ sin, cos rig.Vec3 }

// flapOf takes a link's centre at rest, and how far down its chain that is, of what length.
func flapOf(centre rig.Vec3, depth, length float64) flap {
	var sin, cos [3]float64
	for k, wave := range flapWaves {
		sin[k], cos[k] = math.Sincos(2 * math.Pi * (flapsPerChain*depth/max(length, flapWave) + centre.Dot(wave.across)/flapWave))
	}
	size := depth * depth / max(length, 1)
	return flap{rig.V(sin[0], sin[1], sin[2]).Scale(size), rig.V(cos[0], cos[1], cos[2]).Scale(size)}
}

// addFlutter adds the push of the eddies that cloth sheds itself. They are too small for the links to resolve, so they
// are given as waves that run to the hem, at a rate that follows the air's speed past the anchors.
func (s *Solver) addFlutter(state *State, dt float64) {
	var mean rig.Vec3
	for i := range s.Links {
		mean = mean.Add(s.Inputs[i].Air.Sub(s.anchors[s.Links[i].Anchor].velocity))
	}
	speed := mean.Len() / float64(len(s.Links))
	if !(speed > flapOnset/2) {
		return
	}
	rate := 2 * math.Pi * min(speed/flapLength, fastestFlap)
	state.flapped += rate * dt
	var sin, cos [3]float64
	for k, wave := range flapWaves {
		sin[k], cos[k] = math.Sincos(wave.rate * state.flapped)
	}
	for i := range s.Links {
		l, w := &s.Links[i], &s.work[i]
		strength := unitRange(s.Inputs[i].Air.Sub(s.anchors[l.Anchor].velocity).Len()/flapOnset - 1)
		if strength == 0 {
			continue
		}
		f := &l.flap
		push := rig.V(sin[0]*f.cos.X-cos[0]*f.sin.X, sin[1]*f.cos.Y-cos[1]*f.sin.Y, sin[2]*f.cos.Z-cos[2]*f.sin.Z)
		normal := w.axes.apply(l.Normal)
		w.acceleration = w.acceleration.Add(normal.Scale(push.Dot(normal) * strength * s.Flutter * rate * rate))
	}
}
