package rig

import "math"

// Vec3 is a position or a direction.
type Vec3 struct{ X, Y, Z float64 }

// V is short for a Vec3 literal.
func V(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// Widen converts the 32-bit vector of a mesh or a file.
func Widen(v [3]float32) Vec3 { return Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts to the 32-bit vector of a mesh or a file.
func (a Vec3) Narrow() [3]float32 { return [3]float32{float32(a.X), float32(a.Y), float32(a.Z)} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec3) Scale(s float64) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.X*a.X + a.Y*a.Y + a.Z*a.Z) }

// Unit returns a at length 1, or zero when a is too short to have a direction.
func (a Vec3) Unit() Vec3 {
	squared := a.Dot(a)
	if squared < 1e-24 {
		return Vec3{}
	}
	return a.Scale(1 / math.Sqrt(squared))
}

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 {
	return Vec3{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t, a.Z + (b.Z-a.Z)*t}
}

// Min returns the smaller of each component.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the larger of each component.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Finite reports that no component is NaN or infinite.
func (a Vec3) Finite() bool { return a.X*0+a.Y*0+a.Z*0 == 0 }

// Perpendicular returns some unit vector at a right angle to a.
func (a Vec3) Perpendicular() Vec3 {
	if math.Abs(a.X) > math.Abs(a.Y) {
		return Vec3{-a.Z, 0, a.X}.Unit()
	}
	if across := (Vec3{0, a.Z, -a.Y}).Unit(); across != (Vec3{}) {
		return across
	}
	return Vec3{X: 1}
}

// Mirror converts between file coordinates and the right-handed ones that users read and write.
func (a Vec3) Mirror() Vec3 { return Vec3{a.X, a.Y, 0 - a.Z} }
