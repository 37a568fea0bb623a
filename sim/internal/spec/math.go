package spec

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// InCentimetres converts a transform from model units.
func InCentimetres(t rig.Transform) rig.Transform {
	return rig.Transform{Pos: t.Pos.Scale(rig.CentimetresPerUnit), Rot: t.Rot}
}

// UpOf returns where a rotation takes +Y.
func UpOf(q rig.Quat) rig.Vec3 {
	return rig.Vec3{X: 2 * (q.X*q.Y - q.W*q.Z), Y: 1 - 2*(q.X*q.X+q.Z*q.Z), Z: 2 * (q.Y*q.Z + q.W*q.X)}
}

// AxisVectors holds the unit vector of each Axis.
var AxisVectors = [...]rig.Vec3{AxisX: {X: 1}, AxisY: {Y: 1}, AxisZ: {Z: 1}}

// Lerp goes from a at 0 to b at 1.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Clamp keeps a value within bounds.
func Clamp(value, low, high float64) float64 { return min(max(value, low), high) }

// Median is 0 without values.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Flags returns a flag for each index up to count, set for those given.
func Flags(count int, set []int) []bool {
	marked := make([]bool, count)
	for _, i := range set {
		marked[i] = true
	}
	return marked
}

// Resized cuts or fills a list to a length.
func Resized[T any](list []T, length int, filler T) []T {
	for len(list) < length {
		list = append(list, filler)
	}
	return list[:length]
}

const (
	// Epsilon is the length, time or angle below which KawaiiPhysics sees none.
	Epsilon = 1e-4
	// Degree is one in radians.
	Degree = math.Pi / 180
	// EarthGravity is in cm/s².
	EarthGravity = 980
)
