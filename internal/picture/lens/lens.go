// Package lens maps between the world and a picture, for the renderer, the overlays and the window alike.
package lens

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/rig"
)

// Lens is a view in a picture of some size. Its fields are read-only.
type Lens struct {
	View          display.View
	ToEye         rig.Transform
	Width, Height float64
	// Spread is half the height of what is seen: at depth 1, or at any depth if the view is orthographic.
	Spread float64
}

// New returns the lens of a view in a picture of that size.
func New(view display.View, width, height float64) Lens {
	view.Eye.Rot = view.Eye.Rot.Unit()
	view.Distance = math.Abs(view.Distance)
	spread := math.Tan(mgl64.DegToRad(mgl64.Clamp(view.FieldOfView, 0.01, 179)) / 2)
	if view.Orthographic {
		spread *= max(view.Distance, 1e-6)
	}
	return Lens{view, view.Eye.Inverse(), max(width, 1), max(height, 1), spread}
}

// Project returns the pixel at which a point appears, which may be outside the picture,
// and false if the point is behind the eye.
func (l Lens) Project(point rig.Vec3) (x, y float64, ok bool) {
	return l.ProjectEye(l.ToEye.Apply(point))
}

// ProjectEye is Project for a point in the eye's space.
func (l Lens) ProjectEye(p rig.Vec3) (x, y float64, ok bool) {
	size := l.pixelAt(p.Z)
	if !(size > 0) {
		return 0, 0, false
	}
	return l.Width/2 + p.X/size, l.Height/2 - p.Y/size, true
}

// Ray returns the line of sight through a pixel, with a direction of length 1.
func (l Lens) Ray(x, y float64) (origin, direction rig.Vec3) {
	offset := rig.V(x-l.Width/2, l.Height/2-y, 0).Scale(l.pixelAt(1))
	if l.View.Orthographic {
		return l.View.Eye.Apply(offset), l.Forward()
	}
	return l.View.Eye.Pos, l.View.Eye.Rot.Rotate(rig.V(offset.X, offset.Y, 1).Unit())
}

// PixelSize returns the length that one pixel covers at a point. It is negative behind the eye.
func (l Lens) PixelSize(point rig.Vec3) float64 { return l.pixelAt(l.ToEye.Apply(point).Z) }

func (l Lens) pixelAt(depth float64) float64 {
	if l.View.Orthographic {
		depth = 1
	}
	return 2 * l.Spread * depth / l.Height
}

// Forward is the direction in which the eye looks.
func (l Lens) Forward() rig.Vec3 { return l.View.Eye.Rot.Rotate(rig.Vec3{Z: 1}) }

// Reach is the scale of what the camera looks at. Camera motions may put the eye on their target.
func (l Lens) Reach() float64 {
	if l.View.Distance < 1e-4 {
		return 10
	}
	return l.View.Distance
}

// ViewMatrix takes file coordinates to OpenGL's eye space, which looks along -Z. It therefore mirrors.
func (l Lens) ViewMatrix() mgl64.Mat4 { return mgl64.Scale3D(1, 1, -1).Mul4(Matrix(l.ToEye)) }

// Projection takes that eye space to clip space.
func (l Lens) Projection(near, far float64) mgl64.Mat4 {
	x, y := l.Spread*l.Width/l.Height, l.Spread
	if l.View.Orthographic {
		return mgl64.Ortho(-x, x, -y, y, near, far)
	}
	return mgl64.Frustum(-x*near, x*near, -y*near, y*near, near, far)
}

// Matrix returns a transform as a matrix.
func Matrix(t rig.Transform) mgl64.Mat4 {
	m := mgl64.Quat{W: t.Rot.W, V: mgl64.Vec3{t.Rot.X, t.Rot.Y, t.Rot.Z}}.Mat4()
	m[12], m[13], m[14] = t.Pos.X, t.Pos.Y, t.Pos.Z
	return m
}

// Homogeneous returns a point if w is 1, and a direction if it is 0.
func Homogeneous(v rig.Vec3, w float64) mgl64.Vec4 { return mgl64.Vec4{v.X, v.Y, v.Z, w} }
