package spec

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// The noise channels. The first three are those of KawaiiPhysics.
const (
	strengthChannel = iota
	coneUpChannel
	coneSideChannel
	ForceScaleChannel
)

func noiseHash(seed, index, channel int32) uint32 {
	h := uint32(0x811C9DC5)
	for _, word := range [...]int32{seed, index, channel} {
		h = (h ^ uint32(word)) * 0x01000193
	}
	h = (h ^ h>>16) * 0x7FEB352D
	h = (h ^ h>>15) * 0x846CA68B
	return h ^ h>>16
}

// Draw returns a number from -1 to 1: the first of Unreal's random stream seeded with the hash.
func Draw(seed, index, channel int32) float64 {
	return float64((noiseHash(seed, index, channel)*196314165+907633515)>>9)/(1<<22) - 1
}

// noise passes smoothly through one draw at each whole u.
func noise(seed int32, u float64, channel int32) float64 {
	whole := math.Floor(u)
	index, f := int32(int64(whole)), u-whole
	return Lerp(Draw(seed, index, channel), Draw(seed, index+1, channel), f*f*(3-2*f))
}

// Cone is a direction that wanders.
type Cone struct {
	Axis          rig.Vec3
	angle, period float64
	seed          int32
}

// At returns the unit direction at time t, or zero if the axis is.
func (c Cone) At(t float64) rig.Vec3 {
	if c.Axis.Len() < Epsilon {
		return rig.Vec3{}
	}
	axis := c.Axis.Unit()
	if c.angle*Degree <= Epsilon {
		return axis
	}
	a, b := noise(c.seed, t/c.period, coneUpChannel), noise(c.seed, t/c.period, coneSideChannel)
	size := math.Sqrt(a*a + b*b)
	if size <= Epsilon {
		return axis
	}
	// Unreal builds its frame from its up axis, unless the wind blows mostly along that.
	up := rig.Vec3{Y: 1}
	if math.Abs(axis.Y) > max(math.Abs(axis.X), math.Abs(axis.Z)) {
		up = rig.Vec3{X: 1}
	}
	up = up.Sub(axis.Scale(up.Dot(axis))).Unit()
	sin, cos := math.Sincos(c.angle * Degree * min(size, 1))
	return axis.Scale(cos).Add(up.Scale(a).Add(up.Cross(axis).Scale(b)).Scale(sin / size))
}
