// Package bounds has the boxes that say where a model can be, in the world and in a picture.
package bounds

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
)

// Box is aligned with the axes.
type Box struct{ Low, High rig.Vec3 }

// Of returns the box between two corners.
func Of(low, high rig.Vec3) Box { return Box{low, high} }

// Empty returns a box that holds nothing.
func Empty() Box {
	far := rig.V(math.MaxFloat64, math.MaxFloat64, math.MaxFloat64)
	return Box{far, far.Scale(-1)}
}

// Empty reports whether the box holds nothing.
func (b Box) Empty() bool { return b.Low.X > b.High.X }

// With returns the box grown to hold a point.
func (b Box) With(point rig.Vec3) Box { return Box{b.Low.Min(point), b.High.Max(point)} }

// Union returns the box round both.
func (b Box) Union(other Box) Box { return Box{b.Low.Min(other.Low), b.High.Max(other.High)} }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	by := rig.V(margin, margin, margin)
	return Box{b.Low.Sub(by), b.High.Add(by)}
}

// Diagonal is the distance between its corners.
func (b Box) Diagonal() float64 { return b.High.Sub(b.Low).Len() }

// Hull is the corners of a box after some movement.
type Hull [8]rig.Vec3

// Moved returns the corners. Bits 0, 1 and 2 of an index say which end of X, Y and Z it is at.
func (b Box) Moved(by rig.Transform) (h Hull) {
	size := b.High.Sub(b.Low)
	h[0] = by.Apply(b.Low)
	for axis, side := range [...]rig.Vec3{{X: size.X}, {Y: size.Y}, {Z: size.Z}} {
		side = by.Rot.Rotate(side)
		for i := range 1 << axis {
			h[i+1<<axis] = h[i].Add(side)
		}
	}
	return h
}

// Scaled returns the hull scaled about the origin.
func (h Hull) Scaled(factor float64) Hull {
	for i := range h {
		h[i] = h[i].Scale(factor)
	}
	return h
}

// BoxIn returns the box around the hull in another space.
func (h *Hull) BoxIn(space rig.Transform) Box {
	b := Empty()
	for _, corner := range h {
		b = b.With(space.Apply(corner))
	}
	return b
}

// Footprint gathers the part of clip space that some hulls can cover.
type Footprint struct {
	low, high mgl64.Vec2
	started   bool
}

// Add takes in a hull.
func (f *Footprint) Add(h *Hull, toClip *mgl64.Mat4) {
	behind := 0
	var points [len(h)]mgl64.Vec2
	for i, corner := range h {
		clip := toClip.Mul4x1(mgl64.Vec4{corner.X, corner.Y, corner.Z, 1})
		if !(clip[3] > 0) {
			behind++
		}
		points[i] = mgl64.Vec2{clip[0] / clip[3], clip[1] / clip[3]}
	}
	switch behind {
	case len(h):
	case 0:
		for _, point := range points {
			f.Include(point)
		}
	default: // it passes the eye, so it may be anywhere
		f.Include(mgl64.Vec2{-1, -1})
		f.Include(mgl64.Vec2{1, 1})
	}
}

// Include takes in a point of clip space.
func (f *Footprint) Include(point mgl64.Vec2) {
	if !f.started {
		f.low, f.high, f.started = point, point, true
	}
	for axis, value := range point {
		f.low[axis], f.high[axis] = min(f.low[axis], value), max(f.high[axis], value)
	}
}

// Pixels returns the footprint in a viewport, counted from the bottom, with a margin in pixels.
func (f *Footprint) Pixels(size image.Point, margin float64) image.Rectangle {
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
