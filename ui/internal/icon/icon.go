// Package icon draws the program's icon.
package icon

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"
)

// vane is outlines in a square from 0 to 32, each with its colour.
var vane = []struct {
	color   color.NRGBA
	outline []float32
}{
	{color.NRGBA{0x20, 0x24, 0x2c, 0xff}, []float32{4, 0, 28, 0, 32, 4, 32, 28, 28, 32, 4, 32, 0, 28, 0, 4}},
	{color.NRGBA{0xe4, 0xe8, 0xee, 0xff}, []float32{15, 4, 17, 4, 17, 26, 22, 26, 22, 28, 10, 28, 10, 26, 15, 26}},
	{color.NRGBA{0x5c, 0xc8, 0xd7, 0xff}, []float32{3, 8, 9, 8, 12, 12, 21, 12, 21, 7, 30, 13, 21, 19, 21, 14, 12, 14, 9, 18, 3, 18, 6, 13}},
}

// Draw returns the icon once for each length of a side, in pixels.
func Draw(sides ...int) (sizes []image.Image) {
	for _, side := range sides {
		icon, unit := image.NewNRGBA(image.Rect(0, 0, side, side)), float32(side)/32
		for _, shape := range vane {
			pen := vector.NewRasterizer(side, side)
			pen.MoveTo(shape.outline[0]*unit, shape.outline[1]*unit)
			for i := 2; i < len(shape.outline); i += 2 {
				pen.LineTo(shape.outline[i]*unit, shape.outline[i+1]*unit)
			}
			pen.ClosePath()
			pen.Draw(icon, icon.Rect, image.NewUniform(shape.color), image.Point{})
		}
		sizes = append(sizes, icon)
	}
	return sizes
}
