package rig

// Transform is a rotation followed by a translation.
type Transform struct {
	Pos Vec3
	Rot Quat
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{Rot: Quat{W: 1}} }

// Apply moves a point.
func (t Transform) Apply(point Vec3) Vec3 { return t.Rot.Rotate(point).Add(t.Pos) }

// Mul returns the transform that applies u, then t.
func (t Transform) Mul(u Transform) Transform {
	return Transform{t.Rot.Rotate(u.Pos).Add(t.Pos), t.Rot.Mul(u.Rot)}
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	back := t.Rot.Inverse()
	return Transform{back.Rotate(t.Pos).Scale(-1), back}
}

// Lerp returns t at share 0 and u at share 1.
func (t Transform) Lerp(u Transform, share float64) Transform {
	return Transform{t.Pos.Lerp(u.Pos, share), t.Rot.Slerp(u.Rot, share)}
}
