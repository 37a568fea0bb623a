// Package paint draws anti-aliased textures. Coordinates run from 0 to 1, from the top left.
package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// Color is red, green and blue from 0 to 1.
type Color = rig.Vec3

// White is the colour that leaves a texture as it is.
var White = Hex(0xFFFFFF)

// Hex returns the colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return rig.V(float64(rgb>>16), float64(rgb>>8&0xFF), float64(rgb&0xFF)).Scale(1.0 / 255)
}

// Brush gives the colour and the opacity to lay on a point.
type Brush func(x, y float64) (Color, float64)

// Solid is the brush of one colour.
func Solid(c Color) Brush { return func(_, _ float64) (Color, float64) { return c, 1 } }

// Faded scales a brush's opacity.
func (b Brush) Faded(opacity float64) Brush {
	return b.Masked(func(_, _ float64) float64 { return opacity })
}

// Masked scales a brush's opacity point by point.
func (b Brush) Masked(mask func(x, y float64) float64) Brush {
	return func(x, y float64) (Color, float64) {
		c, opacity := b(x, y)
		return c, opacity * mask(x, y)
	}
}

// Stop is a colour at some height of a gradient.
type Stop struct {
	Y     float64
	Color Color
}

// At returns a stop.
func At(y float64, c Color) Stop { return Stop{y, c} }

// Gradient blends smoothly between stops, given from the top down.
func Gradient(stops ...Stop) Brush {
	return func(_, y float64) (Color, float64) {
		c := stops[0].Color
		for i, stop := range stops[1:] {
			c = c.Lerp(stop.Color, shape.Step(stops[i].Y, stop.Y, y))
		}
		return c, 1
	}
}

// Canvas is an opaque picture.
type Canvas struct {
	width, height int
	pixels        []Color
}

// New returns a canvas covered with a ground.
func New(width, height int, ground Brush) *Canvas {
	c := &Canvas{width, height, make([]Color, width*height)}
	c.Wash(ground)
	return c
}

// Wash paints the whole canvas.
func (c *Canvas) Wash(brush Brush) {
	for i := range c.pixels {
		c.dab(i, brush, 1)
	}
}

func (c *Canvas) dab(pixel int, brush Brush, coverage float64) {
	x, y := float64(pixel%c.width)+0.5, float64(pixel/c.width)+0.5
	ink, opacity := brush(x/float64(c.width), y/float64(c.height))
	c.pixels[pixel] = c.pixels[pixel].Lerp(ink, opacity*coverage)
}

// Fill paints the inside of a polygon.
func (c *Canvas) Fill(brush Brush, outline shape.Outline) {
	raster := vector.NewRasterizer(c.width, c.height)
	draw := raster.MoveTo
	for _, p := range outline {
		draw(float32(p.X*float64(c.width)), float32(p.Y*float64(c.height)))
		draw = raster.LineTo
	}
	raster.ClosePath()
	mask := image.NewAlpha(raster.Bounds())
	raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for i, coverage := range mask.Pix {
		if coverage > 0 {
			c.dab(i, brush, float64(coverage)/255)
		}
	}
}

// Rect paints a rectangle.
func (c *Canvas) Rect(brush Brush, left, top, right, bottom float64) {
	c.Fill(brush, shape.Polygon(left, top, right, top, right, bottom, left, bottom))
}

// Band paints a stripe across the whole width.
func (c *Canvas) Band(ink Color, top, bottom float64) { c.Rect(Solid(ink), 0, top, 1, bottom) }

// Ellipse paints an ellipse with a crisp rim.
func (c *Canvas) Ellipse(brush Brush, x, y, radiusX, radiusY float64) {
	outline := shape.Star(48, 1)
	for i, p := range outline {
		outline[i] = rig.V(x+p.X*radiusX, y+p.Y*radiusY, 0)
	}
	c.Fill(brush, outline)
}

// Glow paints an ellipse that fades toward its rim.
func (c *Canvas) Glow(brush Brush, x, y, radiusX, radiusY float64) {
	c.Wash(brush.Masked(func(px, py float64) float64 {
		return shape.Step(1, 0.1, math.Hypot((px-x)/radiusX, (py-y)/radiusY))
	}))
}

// Stroke paints a smooth line through x, y pairs, with a half width that varies along it.
func (c *Canvas) Stroke(brush Brush, width shape.Profile, pairs ...float64) {
	const steps = 48
	path := shape.Spline(shape.Polygon(pairs...)...)
	var one, other shape.Outline
	for i := range steps + 1 {
		t := float64(i) / steps
		_, across := path.Frame(t, shape.Front)
		across = across.Scale(width(t))
		one, other = append(one, path(t).Add(across)), append(other, path(t).Sub(across))
	}
	slices.Reverse(other)
	c.Fill(brush, append(one, other...))
}

// Tapered is the width of a brush stroke that is pointed at both ends.
func Tapered(width float64) shape.Profile { return shape.Through(0, 0, 0.5, width, 1, 0) }

// Image returns the picture.
func (c *Canvas) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	level := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*255 + 0.499) }
	for i, p := range c.pixels {
		picture.SetNRGBA(i%c.width, i/c.width, color.NRGBA{level(p.X), level(p.Y), level(p.Z), 255})
	}
	return picture
}

// Toon returns a ramp that turns from full light to a shade between two heights; 0.5 is side-on to the light.
func Toon(shade Color, from, to float64) *Canvas {
	return New(4, 64, Gradient(At(from, White), At(to, shade)))
}
