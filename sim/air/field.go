// Package air gives the velocity of the air at a point:
//
//	(winds and gusts + fans), less shelter, plus eddies
//
// A [Front] carries one wind across a model, and [Field.At] adds the rest. Lengths are centimetres, speeds cm/s
// and times seconds, in the files' axes.
package air

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// SpeedPerForce is the speed of the air, in cm/s, for each unit of a KawaiiPhysics force. With it both solvers
// lean long hair about equally far.
const SpeedPerForce = 36.0

const (
	// The speed of eddies at a tip as a share of the air's, in a steady wind and in the most unsteady one.
	// It is up to twice that in air that is slower than lightAir, in cm/s.
	leastTurbulence, mostTurbulence, lightAir = 0.2, 0.66, 100
	// eddySize, in centimetres, lets the two sides of a skirt meet different eddies.
	eddySize = 60.0
)

// Eddies is the state of the turbulence.
type Eddies struct {
	turbulence float64
	drift      float64 // in turns
	passed     float64 // the length of air that has gone by
}

// Advance lets air of that speed pass for dt. It is from 0 (steady) to 1 (gusty) unsteady.
func (e *Eddies) Advance(dt, speed, unsteady float64) {
	e.turbulence = leastTurbulence + (mostTurbulence-leastTurbulence)*unsteady
	e.drift += dt * (0.5 + min(speed, 2000)/400)
	e.passed += dt * speed
}

// at returns three waves that run in different directions, at rates that never repeat.
func (e *Eddies) at(offset rig.Vec3) rig.Vec3 {
	at := offset.Scale(1 / eddySize)
	a := Sine(0.9*at.X + 0.5*at.Y + 0.7*at.Z + 1.13*e.drift)
	b := Sine(-0.6*at.X + 0.7*at.Y + 1.1*at.Z + 0.71*e.drift)
	c := Sine(1.3*at.X + 1.2*at.Y - 0.9*at.Z + 1.87*e.drift)
	return rig.V(0.6*b+0.5*c, 0.3*(a-b), 0.7*a-0.4*c)
}

// Field is what changes the wind from place to place at one moment. The zero value changes nothing.
type Field struct {
	Fans     []Fan
	Shelters []Shelter
	Eddies   Eddies
	Origin   rig.Vec3 // that the eddies are laid out from
}

// At returns the air at a point where the winds and gusts add up to wind. Eddies are stronger toward the tip of a
// chain, where rate is 1; elsewhere it is 0.
func (f *Field) At(point, wind rig.Vec3, rate float64) rig.Vec3 {
	open := wind.Add(f.Blown(point))
	speed := open.Len()
	if speed == 0 {
		return open
	}
	way, left := open.Scale(1/speed), 1.0
	var shed rig.Vec3
	for i := range f.Shelters {
		if share, swing := f.Shelters[i].lee(point, way, f.Eddies.passed); share > 0 {
			left, shed = left*(1-share), shed.Add(swing.Scale(share*left))
		}
	}
	// Eddies keep the size that they have in the open, so that hair in the lee still flies.
	stir := f.Eddies.turbulence * (1 + lightAir/(speed+lightAir)) * (0.4 + 0.6*rate)
	return open.Scale(left).Add(f.Eddies.at(point.Sub(f.Origin)).Scale(stir).Add(shed).Scale(speed))
}

// Blown returns the fans' part of the air at a point.
func (f *Field) Blown(point rig.Vec3) (sum rig.Vec3) {
	for i := range f.Fans {
		sum = sum.Add(f.Fans[i].At(point))
	}
	return sum
}

// Sine is within 0.002 of sin(2π·turns), at a fraction of its cost.
func Sine(turns float64) float64 {
	const rounder = 3 << 51 // a sum of this size has no fraction, which is faster than math.Round
	x := turns - (float64(turns+rounder) - rounder)
	y := x * (8 - 16*math.Abs(x))
	return y * (0.775 + 0.225*math.Abs(y))
}

// smoothstep rises from 0 to 1 as x does.
func smoothstep(x float64) float64 {
	if x <= 0 {
		return 0
	}
	if x >= 1 {
		return 1
	}
	return x * x * (3 - 2*x)
}
