package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// bow is a ribbon's knot and two loops, a little over two units wide, facing the front.
func bow() shape.Mesh {
	loop := shape.Sweep{
		Path:  shape.Spline(rig.V(0, 0, 0), rig.V(0.55, 0.1, 0), rig.V(1.1, 0.14, 0.08)),
		Width: shape.Through(0, 0.1, 0.2, 0.22, 0.7, 0.5, 0.88, 0.5, 0.97, 0.34, 1, 0),
		Depth: shape.Through(0, 0.08, 0.6, 0.22, 0.9, 0.17, 1, 0),
		Sides: 12, Steps: 10, Spacing: shape.Through(0, 0, 0.5, 0.7, 1, 1),
	}.Mesh().Each(func(v *shape.Vertex) { v.V *= 0.5 })
	knot := shape.Ball(0.22, 9).Stretch(0.9, 1.1, 1).Each(func(v *shape.Vertex) { v.U, v.V = 0.5, 0.75 })
	return shape.Join(loop, loop.Mirror(), knot)
}

// ribbonEnd is the loose end of a bow.
func ribbonEnd(path shape.Path, facing rig.Vec3, halfWidth float64) shape.Mesh {
	return shape.Ribbon(path, shape.Line(facing, facing), shape.Through(0, 0.4, 0.6, 0.9, 1, 1).Times(halfWidth), 0.9*halfWidth, 10)
}

// plainRibbon moves a vertex to the half of the ribbon's texture that has no crease.
func plainRibbon(v *shape.Vertex) { v.V = 0.75 }

func ribbonTexture() *paint.Canvas {
	canvas := paint.New(128, 128, paint.Solid(paint.Hex(0x4663BD)))
	for _, x := range []float64{0.1, 0.83} {
		canvas.Rect(paint.Solid(cream), x, 0, x+0.07, 1)
	}
	canvas.Stroke(paint.Solid(navy), shape.Through(0, 0.14, 0.5, 0.09, 1, 0), 0.5, 0.02, 0.5, 0.33)
	return canvas
}

// addPinwheel pins her emblem to her fringe.
func (f figure) addPinwheel() {
	const angle, level, size = 41, 72, 0.5
	at := onHair(angle, level, 0.32)
	sin, cos := math.Sincos(level * shape.Degree)
	facing := rig.EulerYXZ(rig.V(math.Atan2(cos, sin), -angle*shape.Degree, 0.3))
	pin := func(m shape.Mesh) shape.Mesh { return m.Scale(size).Rotate(facing).Move(at).Bind(boneHead) }
	blade := shape.Polygon(0, 0, -0.04, 1.15, 0.36, 0.98, 0.64, 0.7, 0.7, 0.38, 0.5, 0.06).Slab(0.12, 0.03)
	f.Add(f.cloth.Tinted(mint), pin(blade.Around(shape.Front, 2)))
	f.Add(f.cloth.Tinted(sky), pin(blade.Turn(shape.Front, 90).Around(shape.Front, 2)))
	f.Add(f.metal, pin(shape.Ball(0.2, 8).Move(shape.Front.Scale(0.06))))
}
