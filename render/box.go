package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
)

// box is aligned with the axes.
type box struct{ low, high rig.Vec3 }

func emptyBox() box {
	far := rig.V(math.MaxFloat64, math.MaxFloat64, math.MaxFloat64)
	return box{far, far.Scale(-1)}
}

func (b box) empty() bool { return b.low.X > b.high.X }

func (b box) with(point rig.Vec3) box { return box{b.low.Min(point), b.high.Max(point)} }

func (b box) union(other box) box { return box{b.low.Min(other.low), b.high.Max(other.high)} }

func (b box) grown(margin float64) box {
	by := rig.V(margin, margin, margin)
	return box{b.low.Sub(by), b.high.Add(by)}
}

func (b box) diagonal() float64 { return b.high.Sub(b.low).Len() }

// hull is the corners of a box after some movement.
type hull [8]rig.Vec3

func (b box) moved(by rig.Transform) (h hull) {
	size := b.high.Sub(b.low)
	h[0] = by.Apply(b.low)
	for axis, side := range [...]rig.Vec3{{X: size.X}, {Y: size.Y}, {Z: size.Z}} {
		side = by.Rot.Rotate(side)
		for i := range 1 << axis {
			h[i+1<<axis] = h[i].Add(side)
		}
	}
	return h
}

func (h hull) scaled(factor float64) hull {
	for i := range h {
		h[i] = h[i].Scale(factor)
	}
	return h
}

// boxIn returns the box around the hull in another space.
func (h *hull) boxIn(space rig.Transform) box {
	b := emptyBox()
	for _, corner := range h {
		b = b.with(space.Apply(corner))
	}
	return b
}

// footprint gathers the part of clip space that some hulls can cover.
type footprint struct {
	low, high mgl64.Vec2
	started   bool
}

func (f *footprint) add(h *hull, toClip *mgl64.Mat4) {
	behind := 0
	var points [len(h)]mgl64.Vec2
	for i, corner := range h {
		clip := toClip.Mul4x1(homogeneous(corner, 1))
		if !(clip[3] > 0) {
			behind++
		}
		points[i] = mgl64.Vec2{clip[0] / clip[3], clip[1] / clip[3]}
	}
	switch behind {
	case len(h):
	case 0:
		for _, point := range points {
			f.include(point)
		}
	default: // it passes the eye, so it may be anywhere
		f.include(mgl64.Vec2{-1, -1})
		f.include(mgl64.Vec2{1, 1})
	}
}

func (f *footprint) include(point mgl64.Vec2) {
	if !f.started {
		f.low, f.high, f.started = point, point, true
	}
	for axis, value := range point {
		f.low[axis], f.high[axis] = min(f.low[axis], value), max(f.high[axis], value)
	}
}

// pixels returns the footprint in a viewport, counted from the bottom, with a margin in pixels.
func (f *footprint) pixels(size image.Point, margin float64) image.Rectangle {
	if !f.started {
		return image.Rectangle{}
	}
	at := func(clip, margin float64, length int) int {
		return int(mgl64.Clamp((clip+1)/2*float64(length)+margin, 0, float64(length)))
	}
	return image.Rect(
		at(f.low[0], -margin, size.X), at(f.low[1], -margin, size.Y),
		at(f.high[0], margin+1, size.X), at(f.high[1], margin+1, size.Y))
}
