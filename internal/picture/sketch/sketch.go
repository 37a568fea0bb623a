// Package sketch gathers flat shapes and outlined text into one batch of triangles. It needs no OpenGL.
// Lengths are in pixels, from the picture's top left.
package sketch

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a place in the picture.
type Point = mgl64.Vec2

// Vertex is a corner of a shape. Every shape is a rounded box, anti-aliased from its distance field, or a glyph.
type Vertex struct {
	Position [2]float32
	Local    [2]float32 // from the box's centre along its axes, or a place in the atlas
	Shape    [4]float32 // half the box's sides without the rounding, its radius (-1 for a glyph), and half a hollow box's stroke
	Color    color.NRGBA
}

// Sketch is a list of triangles, in drawing order.
type Sketch struct {
	Vertices []Vertex
	Atlas    Atlas
	size     Point
}

// Begin empties the sketch for a picture of that size.
func (s *Sketch) Begin(size Point) {
	s.Vertices, s.size = s.Vertices[:0], size
	s.Atlas.trim()
}

// Line draws a line with round ends. It may reach far outside the picture.
func (s *Sketch) Line(from, to Point, width float64, c color.NRGBA) {
	from, to, visible := s.clip(from, to, width+2)
	if !visible {
		return
	}
	along, length := Point{1, 0}, to.Sub(from).Len()
	if length > 1e-6 {
		along = to.Sub(from).Mul(1 / length)
	}
	s.box(from.Add(to).Mul(0.5), along, Point{length / 2, 0}, width/2, 0, c)
}

// Disc draws a filled circle.
func (s *Sketch) Disc(centre Point, radius float64, c color.NRGBA) { s.Ring(centre, radius, 0, c) }

// Ring draws a circle with a stroke of that width, or filled if the width is 0.
func (s *Sketch) Ring(centre Point, radius, width float64, c color.NRGBA) {
	if _, _, visible := s.clip(centre, centre, radius+width+2); visible {
		s.box(centre, Point{1, 0}, Point{}, radius, width/2, c)
	}
}

// Box fills the rectangle between two corners, rounded by a radius.
func (s *Sketch) Box(low, high Point, radius float64, c color.NRGBA) {
	half := high.Sub(low).Mul(0.5)
	radius = min(radius, half[0], half[1])
	if _, _, visible := s.clip(low, low, 2*half.Len()+2); visible && radius >= 0 {
		s.box(low.Add(half), Point{1, 0}, half.Sub(Point{radius, radius}), radius, 0, c)
	}
}

// Triangle blends three colours over a triangle. Its edges are hard, so that neighbours join without a seam.
func (s *Sketch) Triangle(corners [3]Point, colors [3]color.NRGBA) {
	const farthest = 1e6 // for 32 bits
	if !(corners[0].Len()+corners[1].Len()+corners[2].Len() < farthest) {
		return
	}
	for i, corner := range corners {
		s.Vertices = append(s.Vertices, Vertex{Position: narrow(corner), Shape: [4]float32{2: 1}, Color: colors[i]})
	}
}

func (s *Sketch) box(centre, along, half Point, radius, stroke float64, c color.NRGBA) {
	reach := radius + stroke + 1
	shape := [4]float32{float32(half[0]), float32(half[1]), float32(radius), float32(stroke)}
	for _, corner := range corners {
		x, y := (2*corner[0]-1)*(half[0]+reach), (2*corner[1]-1)*(half[1]+reach)
		at := centre.Add(Point{along[0]*x - along[1]*y, along[1]*x + along[0]*y})
		s.Vertices = append(s.Vertices, Vertex{narrow(at), narrow(Point{x, y}), shape, c})
	}
}

var corners = [...]Point{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}

func narrow(p Point) [2]float32 { return [2]float32{float32(p[0]), float32(p[1])} }

// clip cuts a line to the picture and a margin, which keeps coordinates small enough for 32 bits.
func (s *Sketch) clip(from, to Point, margin float64) (_, _ Point, visible bool) {
	delta, enter, leave := to.Sub(from), 0.0, 1.0
	for axis := range 2 {
		low, high := -margin-from[axis], s.size[axis]+margin-from[axis]
		switch {
		case math.IsNaN(delta[axis]) || math.IsInf(delta[axis], 0):
			return from, to, false
		case delta[axis] != 0:
			a, b := low/delta[axis], high/delta[axis]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		case low > 0 || high < 0:
			return from, to, false
		}
	}
	return from.Add(delta.Mul(enter)), from.Add(delta.Mul(leave)), enter <= leave
}
