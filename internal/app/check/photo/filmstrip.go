package photo

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/message"
)

// filmstrip lays frames side by side, each with its time in a corner. The font is a bitmap, so that it is the same everywhere.
func filmstrip(shot suite.Shot, frames []*image.NRGBA) *image.NRGBA {
	strip := image.NewNRGBA(image.Rectangle{Max: image.Point(shot.PictureSize())})
	for i, place := range shot.Frames() {
		cell := strip.SubImage(place).(*image.NRGBA)
		for y := range place.Dy() { // row by row, which keeps the colour of faint pixels exact
			copy(cell.Pix[y*cell.Stride:][:4*place.Dx()], frames[i].Pix[y*frames[i].Stride:])
		}
		const margin = 3
		face, label := basicfont.Face7x13, fmt.Sprintf("%.2fs", float64(shot.Filmstrip[i])/message.StepsPerSecond)
		plate := image.Rect(0, 0, len(label)*face.Advance+2*margin, face.Height+margin).Add(place.Min)
		draw.Draw(cell, plate, image.NewUniform(color.Gray{40}), image.Point{}, draw.Src)
		pen := font.Drawer{Dst: cell, Src: image.White, Face: face, Dot: fixed.P(plate.Min.X+margin, plate.Min.Y+face.Ascent+1)}
		pen.DrawString(label)
	}
	return strip
}
