package rig

import "math"

// Quat is a rotation, of length 1. The zero value is not one: start from [NoRotation].
type Quat struct{ X, Y, Z, W float64 }

// NoRotation returns the identity.
func NoRotation() Quat { return Quat{W: 1} }

// AxisAngle returns the rotation about a unit axis.
func AxisAngle(axis Vec3, radians float64) Quat {
	sin, cos := math.Sincos(radians / 2)
	return Quat{axis.X * sin, axis.Y * sin, axis.Z * sin, cos}
}

// EulerYXZ returns Ry·Rx·Rz for angles in radians, the order of rigid bodies and joints.
func EulerYXZ(radians Vec3) Quat {
	x, y, z := axisTurns(radians)
	return y.Mul(x).Mul(z)
}

// EulerZYX returns Rz·Ry·Rx for angles in radians, the order of messages.
func EulerZYX(radians Vec3) Quat {
	x, y, z := axisTurns(radians)
	return z.Mul(y).Mul(x)
}

func axisTurns(radians Vec3) (x, y, z Quat) {
	return AxisAngle(Vec3{X: 1}, radians.X), AxisAngle(Vec3{Y: 1}, radians.Y), AxisAngle(Vec3{Z: 1}, radians.Z)
}

// AnglesZYX is the inverse of [EulerZYX].
func (q Quat) AnglesZYX() Vec3 {
	sinY := 2 * (q.W*q.Y - q.Z*q.X)
	if math.Abs(sinY) > 1-1e-12 { // X and Z turn about the same line: give all of it to X
		return Vec3{2 * math.Atan2(q.X, q.W), math.Copysign(math.Pi/2, sinY), 0}
	}
	return Vec3{
		math.Atan2(2*(q.W*q.X+q.Y*q.Z), 1-2*(q.X*q.X+q.Y*q.Y)),
		math.Asin(sinY),
		math.Atan2(2*(q.W*q.Z+q.X*q.Y), 1-2*(q.Y*q.Y+q.Z*q.Z)),
	}
}

// Arc returns the shortest rotation that turns the direction of from into that of to.
// If either has no direction, it is no rotation.
func Arc(from, to Vec3) Quat {
	lengths := math.Sqrt(from.Dot(from) * to.Dot(to))
	if lengths < 1e-24 {
		return Quat{W: 1}
	}
	w := lengths + from.Dot(to)
	if w < 1e-12*lengths {
		axis := from.Perpendicular()
		return Quat{axis.X, axis.Y, axis.Z, 0}
	}
	axis := from.Cross(to)
	scale := 1 / math.Sqrt(axis.Dot(axis)+w*w)
	return Quat{axis.X * scale, axis.Y * scale, axis.Z * scale, w * scale}
}

// Mul returns the rotation that applies r, then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

// Inverse returns the opposite rotation.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate turns v.
func (q Quat) Rotate(v Vec3) Vec3 {
	x := 2 * (q.Y*v.Z - q.Z*v.Y)
	y := 2 * (q.Z*v.X - q.X*v.Z)
	z := 2 * (q.X*v.Y - q.Y*v.X)
	return Vec3{v.X + q.W*x + q.Y*z - q.Z*y, v.Y + q.W*y + q.Z*x - q.X*z, v.Z + q.W*z + q.X*y - q.Y*x}
}

// Dot returns the cosine of half the angle between q and r, up to its sign.
func (q Quat) Dot(r Quat) float64 { return q.X*r.X + q.Y*r.Y + q.Z*r.Z + q.W*r.W }

// Unit returns q at length 1; a zero or non-finite q becomes no rotation.
func (q Quat) Unit() Quat {
	squared := q.Dot(q)
	if squared > 1e-24 && squared <= math.MaxFloat64 {
		scale := 1 / math.Sqrt(squared)
		return Quat{q.X * scale, q.Y * scale, q.Z * scale, q.W * scale}
	}
	return Quat{W: 1}
}

// Angle returns how far q turns, from 0 to π radians.
func (q Quat) Angle() float64 {
	return 2 * math.Atan2(Vec3{q.X, q.Y, q.Z}.Len(), math.Abs(q.W))
}

// Slerp returns q at t = 0 and r at t = 1, along the short arc. It extrapolates beyond them.
func (q Quat) Slerp(r Quat, t float64) Quat {
	cos, sign := q.Dot(r), 1.0
	if cos < 0 {
		cos, sign = -cos, -1
	}
	if cos > 1-1e-8 { // the chord is the arc, and sin is too small to divide by
		return q.blend(1-t, r, t*sign).Unit()
	}
	sin := math.Sqrt(1 - cos*cos)
	sinPart, cosPart := math.Sincos(t * math.Atan2(sin, cos))
	toward := sinPart / sin
	return q.blend(cosPart-cos*toward, r, toward*sign)
}

func (q Quat) blend(a float64, r Quat, b float64) Quat {
	return Quat{q.X*a + r.X*b, q.Y*a + r.Y*b, q.Z*a + r.Z*b, q.W*a + r.W*b}
}

// Scale returns the share t of q. A negative share turns the other way.
func (q Quat) Scale(t float64) Quat {
	switch t {
	case 1:
		return q
	case -1:
		return q.Inverse()
	}
	return Quat{W: 1}.Slerp(q, t)
}

// OntoAxis returns the rotation by q's angle about a unit axis, in the sense that is nearer to q's.
func (q Quat) OntoAxis(axis Vec3) Quat {
	own := Vec3{q.X, q.Y, q.Z}
	turned := axis.Scale(own.Len())
	if own.Dot(axis) < 0 {
		turned = turned.Scale(-1)
	}
	return Quat{turned.X, turned.Y, turned.Z, q.W}
}

// Mirror converts between file coordinates and the right-handed ones that users read and write.
func (q Quat) Mirror() Quat { return Quat{0 - q.X, 0 - q.Y, q.Z, q.W} }
