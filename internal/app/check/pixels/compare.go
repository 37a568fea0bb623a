// Package pixels compares two pictures as a reviewer would: a small change counts, and anti-aliasing does not.
package pixels

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

// Tolerance is how far a picture may be from its baseline.
type Tolerance struct {
	Color        int     // a pixel has changed when a channel, alpha included, differs by more than this, of 255
	TilePercent  float64 // of the pixels in any one tile, how many may change
	ImagePercent float64 // of all pixels, how many may change
	Antialiasing bool    // differences that only smooth an edge differently are not changes
}

// DefaultTolerance catches one lock of hair, and passes another renderer's smoothing.
var DefaultTolerance = Tolerance{Color: 4, TilePercent: 3, ImagePercent: 0.05, Antialiasing: true}

// A tile is two cells by two. Tiles overlap, so a small change cannot hide on the border between them.
const (
	cellSize = 8
	tileSize = 2 * cellSize
)

// Difference is the outcome of comparing two pictures of one size.
type Difference struct {
	Changed      int       `json:"changed_pixels"`
	Antialiased  int       `json:"antialiased_pixels"`
	ImagePercent float64   `json:"image_percent"`
	TilePercent  float64   `json:"tile_percent"` // in the worst tile
	AlphaOnly    bool      `json:"alpha_only"`   // every changed pixel kept its colour
	Tile         [2]int    `json:"tile"`         // the top left of the worst one
	Bounds       [4]int    `json:"bounds"`       // left, top, right and bottom of all that changed
	verdicts     []verdict // by pixel
}

type verdict uint8

const (
	same verdict = iota
	antialiased
	changed
	masked
)

// Within reports whether the difference is small enough to pass.
func (d Difference) Within(t Tolerance) bool {
	return d.TilePercent <= t.TilePercent && d.ImagePercent <= t.ImagePercent
}

// pixel is red, green and blue multiplied by alpha, then alpha: the colour of what cannot be seen does not count.
type pixel [4]int

func pixelAt(picture *image.NRGBA, x, y int) pixel {
	c := picture.Pix[y*picture.Stride+4*x:][:4]
	a := int(c[3])
	return pixel{(int(c[0])*a + 127) / 255, (int(c[1])*a + 127) / 255, (int(c[2])*a + 127) / 255, a}
}

func (p pixel) distance(q pixel) int {
	return max(abs(p[0]-q[0]), abs(p[1]-q[1]), abs(p[2]-q[2]), abs(p[3]-q[3]))
}

func abs(n int) int {
	return max(n, -n)
}

// Compare measures how two pictures of one size differ outside the masks.
func Compare(expected, actual *image.NRGBA, t Tolerance, masks []image.Rectangle, known Evidence) Difference {
	width, height := expected.Rect.Dx(), expected.Rect.Dy()
	d := Difference{verdicts: make([]verdict, width*height)}
	columns := width/cellSize + 2
	cells := make([]int, columns*(height/cellSize+2))
	recoloured, compared, bounds := false, width*height-d.mask(masks, expected.Rect), image.Rectangle{}
	for y := range height {
		if bytes.Equal(expected.Pix[y*expected.Stride:][:4*width], actual.Pix[y*actual.Stride:][:4*width]) {
			continue
		}
		for x := range width {
			was, is := [4]byte(expected.Pix[y*expected.Stride+4*x:]), [4]byte(actual.Pix[y*actual.Stride+4*x:])
			switch {
			case was == is || d.verdicts[y*width+x] == masked || pixelAt(expected, x, y).distance(pixelAt(actual, x, y)) <= t.Color:
			case t.Antialiasing && onlySmoothed(expected, actual, x, y, t.Color, known):
				d.verdicts[y*width+x] = antialiased
				d.Antialiased++
			default:
				d.verdicts[y*width+x] = changed
				d.Changed++
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
				cells[y/cellSize*columns+x/cellSize]++
				recoloured = recoloured || straight(was).distance(straight(is)) > t.Color
			}
		}
	}
	d.AlphaOnly = d.Changed > 0 && !recoloured
	d.ImagePercent = 100 * float64(d.Changed) / float64(max(compared, 1))
	d.Bounds = [4]int{bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y}
	worst := 0
	for at := range len(cells) - columns - 1 {
		if count := cells[at] + cells[at+1] + cells[at+columns] + cells[at+columns+1]; count > worst && at%columns < columns-1 {
			worst, d.Tile = count, [2]int{at % columns * cellSize, at / columns * cellSize}
		}
	}
	d.TilePercent = 100 * float64(worst) / (tileSize * tileSize)
	return d
}

// Same reports whether two pictures show the same outside the masks.
func Same(a, b *image.NRGBA, masks []image.Rectangle) bool {
	return a.Rect == b.Rect && (bytes.Equal(a.Pix, b.Pix) || Compare(a, b, Tolerance{}, masks, NoEvidence).Changed == 0)
}

// mask marks the pixels that are not compared, and counts them.
func (d Difference) mask(masks []image.Rectangle, whole image.Rectangle) (count int) {
	for _, mask := range masks {
		mask = mask.Intersect(whole)
		for y := mask.Min.Y; y < mask.Max.Y; y++ {
			for at := y*whole.Dx() + mask.Min.X; at < y*whole.Dx()+mask.Max.X; at++ {
				if d.verdicts[at] != masked {
					d.verdicts[at], count = masked, count+1
				}
			}
		}
	}
	return count
}

// Covers reports whether masks leave nothing of an area. What they leave has a corner where their sides meet.
func Covers(masks []image.Rectangle, area image.Rectangle) bool {
	sides := append([]image.Rectangle{{Max: area.Min}}, masks...)
	for _, left := range sides {
		for _, above := range sides {
			corner := image.Pt(left.Max.X, above.Max.Y)
			if corner.In(area) && !slices.ContainsFunc(masks, corner.In) {
				return false
			}
		}
	}
	return true
}

// Figures returns the difference without what it holds for each pixel, to keep.
func (d Difference) Figures() *Difference {
	d.verdicts = nil
	return &d
}

func straight(c [4]byte) pixel {
	return pixel{int(c[0]), int(c[1]), int(c[2])}
}

// Picture draws the changes in red, the tolerated edges in amber and the masks in blue, over a pale copy of expected.
func (d Difference) Picture(expected *image.NRGBA) image.Image {
	const greys = 32
	palette := color.Palette{antialiased: color.NRGBA{245, 190, 70, 255}, changed: color.NRGBA{225, 20, 70, 255}, masked: color.NRGBA{165, 190, 230, 255}, same: color.White}
	firstGrey := len(palette)
	for i := range greys {
		palette = append(palette, color.Gray{uint8(186 + 2*i)})
	}
	width := expected.Rect.Dx()
	out := image.NewPaletted(image.Rect(0, 0, width, expected.Rect.Dy()), palette)
	for at, v := range d.verdicts {
		if out.Pix[at] = uint8(v); v == same {
			p := pixelAt(expected, at%width, at/width)
			overWhite := (2*p[0]+5*p[1]+p[2])/8 + 255 - p[3]
			out.Pix[at] = uint8(firstGrey + overWhite*greys/256)
		}
	}
	return out
}
