package air

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// FanKind is the way in which a fan moves the air.
type FanKind uint8

// The kinds of fan.
const (
	Jet    FanKind = iota // along its direction, widening
	Vortex                // round its direction: counter-clockwise, seen from where that points
	Burst                 // outward, for a moment
)

// Fan is a local source of wind.
type Fan struct {
	Kind      FanKind
	Position  rig.Vec3
	Direction rig.Vec3 // of length 1
	Speed     float64  // at its fastest
	Size      float64  // the diameter of a jet's mouth, or of the core of the others

	Age   float64 // of a burst: the time since it first went off
	Every float64 // the time from one burst to the next, or 0 for one only
}

const (
	// A round jet keeps its speed for jetCore diameters, and its half width is jetSpread of the distance
	// (Hussein, Capp and George, 1994).
	jetCore, jetSpread = 5.8, 0.094
	// The ranges, in diameters, at which each kind has faded to nothing. It starts to fade half way there.
	jetRange, vortexRange, vortexLength, burstRange = 40, 5, 10, 8
	// burstSpeed, in cm/s, is how fast the front of a burst travels.
	burstSpeed = 1500
	// A burst rises, holds and decays for these times.
	burstRise, burstHold, burstDecay = 0.08, 0.17, 0.55
)

// At returns the air that the fan moves at a point.
func (f *Fan) At(point rig.Vec3) rig.Vec3 {
	offset := point.Sub(f.Position)
	along, squared := offset.Dot(f.Direction), offset.Dot(offset)
	across, radius := max(squared-along*along, 0), f.Size/2 // across is squared too
	switch f.Kind {
	case Jet:
		if along <= -radius {
			return rig.Vec3{}
		}
		width := f.HalfWidth(along)
		profile := 1 + (math.Sqrt2-1)*across/(width*width)
		core := jetCore * f.Size
		return f.Direction.Scale(f.Speed * core / (max(along, core) * profile * profile) *
			smoothstep(1+along/radius) * fade(along, jetRange*f.Size))
	case Vortex:
		turn := 2 * f.Speed * radius / (radius*radius + across)
		return offset.Cross(f.Direction).Scale(turn * fade(math.Sqrt(across), vortexRange*f.Size) * fade(math.Abs(along), vortexLength*f.Size))
	default:
		distance := math.Sqrt(squared)
		falloff := radius / max(distance, radius)
		// It eases in over the inner tenth, where outward has no meaning.
		return offset.Scale(f.Speed * falloff * falloff * f.Pulse(distance) * fade(distance, burstRange*f.Size) / max(distance, radius/10))
	}
}

// HalfWidth returns how far from its axis a jet has half its speed, at a distance from its mouth.
func (f *Fan) HalfWidth(along float64) float64 { return max(f.Size/2, jetSpread*along) }

// Pulse returns the strength of a burst at a distance from it, from 0 to 1.
func (f *Fan) Pulse(distance float64) float64 {
	age := f.Age - distance/burstSpeed
	pulse := func(age float64) float64 {
		return max(min(age/burstRise, 1, (burstRise+burstHold+burstDecay-age)/burstDecay), 0)
	}
	if f.Every <= 0 || age < f.Every {
		return pulse(age)
	}
	age -= f.Every * math.Floor(age/f.Every)
	return max(pulse(age), pulse(age+f.Every)) // the last one may not be over
}

// Moved returns the fan as it is in another space.
func (f Fan) Moved(to rig.Transform) Fan {
	f.Position, f.Direction = to.Apply(f.Position), to.Rot.Rotate(f.Direction)
	return f
}

// fade is 1 for the first half of a range, and 0 beyond its end.
func fade(distance, end float64) float64 { return smoothstep(2 - 2*distance/end) }
