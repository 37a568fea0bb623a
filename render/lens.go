package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// Lens maps between the world and a picture exactly as the renderer does. It needs no OpenGL.
type Lens struct {
	view          scene.View
	toEye         rig.Transform
	width, height float64
	// spread is half the height of what is seen: at depth 1, or at any depth if the view is orthographic.
	spread float64
}

// NewLens returns the lens of a view in a picture of that size.
func NewLens(view scene.View, width, height float64) Lens {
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
	return l.projectEye(l.toEye.Apply(point))
}

func (l Lens) projectEye(p rig.Vec3) (x, y float64, ok bool) {
	size := l.pixelAt(p.Z)
	if !(size > 0) {
		return 0, 0, false
	}
	return l.width/2 + p.X/size, l.height/2 - p.Y/size, true
}

// Ray returns the line of sight through a pixel, with a direction of length 1.
func (l Lens) Ray(x, y float64) (origin, direction rig.Vec3) {
	offset := rig.V(x-l.width/2, l.height/2-y, 0).Scale(l.pixelAt(1))
	if l.view.Orthographic {
		return l.view.Eye.Apply(offset), l.forward()
	}
	return l.view.Eye.Pos, l.view.Eye.Rot.Rotate(rig.V(offset.X, offset.Y, 1).Unit())
}

// PixelSize returns the length that one pixel covers at a point. It is negative behind the eye.
func (l Lens) PixelSize(point rig.Vec3) float64 { return l.pixelAt(l.toEye.Apply(point).Z) }

func (l Lens) pixelAt(depth float64) float64 {
	if l.view.Orthographic {
		depth = 1
	}
	return 2 * l.spread * depth / l.height
}

func (l Lens) forward() rig.Vec3 { return l.view.Eye.Rot.Rotate(rig.Vec3{Z: 1}) }

// ViewMatrix takes file coordinates to OpenGL's eye space, which looks along -Z. It therefore mirrors.
func (l Lens) ViewMatrix() mgl32.Mat4 { return narrow(l.viewMatrix()) }

// ProjectionMatrix takes that eye space to clip space, with a depth range generous enough for gizmos.
func (l Lens) ProjectionMatrix() mgl32.Mat4 {
	reach := l.reach()
	return narrow(l.projection(reach/100, reach*100))
}

// reach is the scale of what the camera looks at. Camera motions may put the eye on their target.
func (l Lens) reach() float64 {
	if l.view.Distance < 1e-4 {
		return 10
	}
	return l.view.Distance
}

func (l Lens) viewMatrix() mgl64.Mat4 { return mgl64.Scale3D(1, 1, -1).Mul4(matrixOf(l.toEye)) }

func (l Lens) projection(near, far float64) mgl64.Mat4 {
	x, y := l.spread*l.width/l.height, l.spread
	if l.view.Orthographic {
		return mgl64.Ortho(-x, x, -y, y, near, far)
	}
	return mgl64.Frustum(-x*near, x*near, -y*near, y*near, near, far)
}

func matrixOf(t rig.Transform) mgl64.Mat4 {
	m := mgl64.Quat{W: t.Rot.W, V: mgl64.Vec3{t.Rot.X, t.Rot.Y, t.Rot.Z}}.Mat4()
	m[12], m[13], m[14] = t.Pos.X, t.Pos.Y, t.Pos.Z
	return m
}

func homogeneous(v rig.Vec3, w float64) mgl64.Vec4 { return mgl64.Vec4{v.X, v.Y, v.Z, w} }

func narrow(m mgl64.Mat4) (narrowed mgl32.Mat4) {
	for i, value := range m {
		narrowed[i] = float32(value)
	}
	return narrowed
}
