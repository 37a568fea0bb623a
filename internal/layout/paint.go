package layout

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"

	"github.com/kazami/kazami/internal/core/show"
)

// Card is a box with text on it. Equal cards paint alike, so one can be a cache's key.
// Its lengths are in any one unit.
type Card struct {
	Width, Height float64
	Fill          color.NRGBA
	Radius        float64

	Text        string
	Look        show.Look
	Size, Pitch float64 // of the letters, and from line to line
	Left, Top   float64 // margins; the right one is as the left
	Align       float64 // of each line: 0 is left and 1 right
}

// maxPixels and maxSide bound the time and the memory that a card takes.
const (
	maxPixels = 4 << 20
	maxSide   = 8192
)

// Paint draws a card with that many pixels to its unit, or fewer if it is very large.
func (l *Letters) Paint(c Card, density float64) *image.NRGBA {
	density = min(density, maxSide/max(c.Width, c.Height), math.Sqrt(maxPixels/(c.Width*c.Height)))
	pixels := func(length float64) int { return max(int(math.Round(length*density)), 1) }
	picture := image.NewNRGBA(image.Rect(0, 0, pixels(c.Width), pixels(c.Height)))
	paintBox(picture, c.Fill, c.Radius*density)
	if c.Text == "" {
		return picture
	}
	mask := l.coverage(c, picture.Rect, density)
	var distance []float32
	for _, edge := range [...]show.Edge{c.Look.Edges[1], c.Look.Edges[0]} {
		if edge.Color.A == 0 || edge.Width <= 0 {
			continue
		}
		if distance == nil {
			distance = distances(mask)
		}
		reach := float32(edge.Width*c.Size*density) + 0.5
		for i, d := range distance {
			blend(picture.Pix[4*i:], edge.Color, min(reach-d, 1))
		}
	}
	for i, covered := range mask.Pix {
		blend(picture.Pix[4*i:], c.Look.Ink, float32(covered)/255)
	}
	return picture
}

func paintBox(picture *image.NRGBA, fill color.NRGBA, radius float64) {
	if fill.A == 0 {
		return
	}
	width, height := float64(picture.Rect.Dx()), float64(picture.Rect.Dy())
	radius = min(radius, width/2, height/2)
	for y := range picture.Rect.Dy() {
		dy := radius - min(float64(y)+0.5, height-float64(y)-0.5)
		for x := range picture.Rect.Dx() {
			c := fill
			if dx := radius - min(float64(x)+0.5, width-float64(x)-0.5); dx > 0 && dy > 0 {
				c.A = uint8(float64(c.A) * min(max(radius+0.5-math.Hypot(dx, dy), 0), 1))
			}
			picture.SetNRGBA(x, y, c)
		}
	}
}

// blend lays a colour over a pixel with straight alpha.
func blend(pixel []byte, c color.NRGBA, coverage float32) {
	over := coverage * float32(c.A) / 255
	if over <= 0 {
		return
	}
	under := float32(pixel[3]) / 255 * (1 - over)
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		pixel[i] = uint8((float32(channel)*over+float32(pixel[i])*under)/(over+under) + 0.5)
	}
	pixel[3] = uint8(255*(over+under) + 0.5)
}

// coverage returns how much of each pixel the card's letters cover.
func (l *Letters) coverage(c Card, bounds image.Rectangle, density float64) *image.Alpha {
	mask, size := image.NewAlpha(bounds), c.Size*density
	baseline := (c.Top + ascent*c.Size) * density
	var outline vector.Rasterizer
	for line := range strings.SplitSeq(c.Text, "\n") {
		x := (c.Left + c.Align*(c.Width-2*c.Left-l.width(c.Look.Font, line)*c.Size)) * density
		for _, letter := range line {
			g := l.glyph(c.Look.Font, letter)
			cell := image.Rect(int(x-size/2), int(baseline-1.5*size), int(x+(g.advance+0.5)*size)+1, int(baseline+size/2)+1).Intersect(bounds)
			if g.font != nil && !cell.Empty() {
				outline.Reset(cell.Dx(), cell.Dy())
				l.trace(&outline, g, size, x-float64(cell.Min.X), math.Round(baseline)-float64(cell.Min.Y))
				outline.DrawOp = draw.Over
				outline.Draw(mask, cell, image.Opaque, image.Point{})
			}
			x += g.advance * size
		}
		baseline += c.Pitch * density
	}
	return mask
}

func (l *Letters) trace(outline *vector.Rasterizer, g glyph, size, x, y float64) {
	segments, _ := g.font.LoadGlyph(&l.buffer, g.index, glyphUnits, nil) // a damaged glyph is left blank
	for _, segment := range segments {
		var p [6]float32
		for i, point := range segment.Args {
			p[2*i], p[2*i+1] = float32(x+float64(point.X)*size/glyphUnits), float32(y+float64(point.Y)*size/glyphUnits)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			outline.MoveTo(p[0], p[1])
		case sfnt.SegmentOpLineTo:
			outline.LineTo(p[0], p[1])
		case sfnt.SegmentOpQuadTo:
			outline.QuadTo(p[0], p[1], p[2], p[3])
		case sfnt.SegmentOpCubeTo:
			outline.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	}
}

// distances returns how far each pixel is from the letters' outline. Two sweeps hand on the nearest covered
// pixel, and the outline is taken to lie as far inside that pixel as its coverage says.
func distances(mask *image.Alpha) []float32 {
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	distance, nearest := make([]float32, len(mask.Pix)), make([][2]int16, len(mask.Pix))
	far := float32(math.Inf(1))
	for i, covered := range mask.Pix {
		if distance[i] = far; covered > 0 {
			distance[i], nearest[i] = 0.5-float32(covered)/255, [2]int16{int16(i % width), int16(i / width)}
		}
	}
	for _, way := range [...]int{1, -1} {
		for n := range distance {
			i := n
			if way < 0 {
				i = len(distance) - 1 - n
			}
			x, y := i%width, i/width
			for _, offset := range [...][2]int{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
				nx, ny := x+way*offset[0], y+way*offset[1]
				if nx < 0 || nx >= width || ny < 0 || ny >= height || distance[ny*width+nx] == far {
					continue
				}
				seed := nearest[ny*width+nx]
				dx, dy := x-int(seed[0]), y-int(seed[1])
				d := float32(math.Sqrt(float64(dx*dx+dy*dy))) + 0.5 - float32(mask.Pix[int(seed[1])*width+int(seed[0])])/255
				if d < distance[i] {
					distance[i], nearest[i] = d, seed
				}
			}
		}
	}
	return distance
}
