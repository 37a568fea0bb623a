package rig_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
)

func scatter(r *rand.Rand, size float64) rig.Vec3 {
	return rig.V(2*r.Float64()-1, 2*r.Float64()-1, 2*r.Float64()-1).Scale(size)
}

func anyTurn(r *rand.Rand) rig.Quat {
	return rig.AxisAngle(scatter(r, 1).Unit(), 4*math.Pi*r.Float64())
}

func samePoint(tb testing.TB, what string, got, want rig.Vec3) {
	tb.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func sameTurn(tb testing.TB, what string, got, want rig.Quat) {
	tb.Helper()
	if !(got.Mul(want.Inverse()).Angle() < 1e-9 && math.Abs(got.Dot(got)-1) < 1e-9) {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestEulerAnglesAgreeWithMatrices(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		a, v := scatter(r, math.Pi), scatter(r, 5)
		x, y, z := mgl64.Rotate3DX(a.X), mgl64.Rotate3DY(a.Y), mgl64.Rotate3DZ(a.Z)
		for q, matrix := range map[rig.Quat]mgl64.Mat3{rig.EulerYXZ(a): y.Mul3(x).Mul3(z), rig.EulerZYX(a): z.Mul3(y).Mul3(x)} {
			want := matrix.Mul3x1(mgl64.Vec3{v.X, v.Y, v.Z})
			samePoint(t, "a turned point", q.Rotate(v), rig.V(want.Elem()))
		}
		for _, a.Y = range []float64{a.Y, math.Pi / 2, -math.Pi / 2} {
			sameTurn(t, "angles read back", rig.EulerZYX(rig.EulerZYX(a).AnglesZYX()), rig.EulerZYX(a))
		}
	}
}

func TestTransformsCompose(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for range 200 {
		a, b := rig.Transform{Pos: scatter(r, 5), Rot: anyTurn(r)}, rig.Transform{Pos: scatter(r, 5), Rot: anyTurn(r)}
		v := scatter(r, 5)
		samePoint(t, "a product", a.Mul(b).Apply(v), a.Apply(b.Apply(v)))
		samePoint(t, "an inverse", a.Inverse().Apply(a.Apply(v)), v)
		samePoint(t, "a whole blend", a.Lerp(b, 1).Apply(v), b.Apply(v))
		samePoint(t, "a mirrored turn", a.Rot.Mirror().Rotate(v.Mirror()), a.Rot.Rotate(v).Mirror())
	}
}

func TestSlerpIsEvenAndShort(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	for range 2000 {
		start, axis := anyTurn(r), scatter(r, 1).Unit()
		angle, share := 3*math.Pow(r.Float64(), 4), 3*r.Float64()-1
		turn, part := rig.AxisAngle(axis, angle), rig.AxisAngle(axis, angle*share)
		if r.IntN(2) == 0 {
			turn = rig.AxisAngle(axis, angle-2*math.Pi)
		}
		sameTurn(t, "Slerp", start.Slerp(start.Mul(turn), share), start.Mul(part))
		sameTurn(t, "Scale", turn.Scale(share), part)
		sameTurn(t, "Scale by a half", turn.Scale(-0.5), rig.AxisAngle(axis, -angle/2))
	}
}

func TestArc(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 1))
	for _, from := range []rig.Vec3{{X: 1}, {Y: -2}, {Z: 3}, scatter(r, 3), scatter(r, 3)} {
		for _, to := range []rig.Vec3{from, from.Scale(-2), scatter(r, 3)} {
			samePoint(t, "the turned direction", rig.Arc(from, to).Rotate(from).Unit(), to.Unit())
		}
		sameTurn(t, "an arc to nowhere", rig.Arc(from, rig.Vec3{}), rig.NoRotation())
	}
}

func TestDegenerateValues(t *testing.T) {
	for _, q := range []rig.Quat{{}, {X: math.NaN()}, {W: math.Inf(1)}} {
		sameTurn(t, "Unit", q.Unit(), rig.NoRotation())
	}
	samePoint(t, "Unit", rig.Vec3{}.Unit(), rig.Vec3{})
	if length := (rig.Vec3{}).Perpendicular().Len(); length != 1 {
		t.Errorf("the perpendicular of nothing is %v long", length)
	}
	if rig.V(0, math.Inf(-1), 0).Finite() || rig.V(0, 0, math.NaN()).Finite() || !rig.V(1e308, -1e308, 0).Finite() {
		t.Error("Finite is wrong")
	}
	if math.Signbit(rig.Vec3{}.Mirror().Z) {
		t.Error("mirroring makes a negative zero")
	}
}
