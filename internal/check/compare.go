package check

import (
	"image"
	"image/color"
)

// Tolerance is how far a picture may be from its baseline.
type Tolerance struct {
	Color        int     // a pixel has changed when a channel, alpha included, differs by more than this, of 255
	TilePercent  float64 // of the pixels in any one tile, how many may change
	ImagePercent float64 // of all pixels, how many may change
	Antialiasing bool    // differences that only smooth an edge differently are not changes
}

var defaultTolerance = Tolerance{Color: 4, TilePercent: 3, ImagePercent: 0.05, Antialiasing: true}

// A tile is two cells by two. Tiles overlap, so a small change cannot hide on the border between them.
const (
	cellSize = 8
	tileSize = 2 * cellSize
)

// Difference is the outcome of comparing two pictures of one size.
type Difference struct {
	Changed      int             `json:"changed_pixels"`
	Antialiased  int             `json:"antialiased_pixels"`
	ImagePercent float64         `json:"image_percent"`
	TilePercent  float64         `json:"tile_percent"` // in the worst tile
	AlphaOnly    bool            `json:"alpha_only"`   // every changed pixel kept its colour
	Tile         image.Rectangle `json:"-"`            // the worst one
	verdicts     []verdict       // by pixel
}

type verdict uint8

const (
	same verdict = iota
	antialiased
	changed
)

func (d Difference) within(t Tolerance) bool {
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

func compare(expected, actual *image.NRGBA, t Tolerance, known evidence) Difference {
	width, height := expected.Rect.Dx(), expected.Rect.Dy()
	d := Difference{verdicts: make([]verdict, width*height)}
	columns := width/cellSize + 2
	cells := make([]int, columns*(height/cellSize+2))
	recoloured := false
	for y := range height {
		for x := range width {
			was, is := [4]byte(expected.Pix[y*expected.Stride+4*x:]), [4]byte(actual.Pix[y*actual.Stride+4*x:])
			switch {
			case was == is || pixelAt(expected, x, y).distance(pixelAt(actual, x, y)) <= t.Color:
			case t.Antialiasing && onlySmoothed(expected, actual, x, y, t.Color, known):
				d.verdicts[y*width+x] = antialiased
				d.Antialiased++
			default:
				d.verdicts[y*width+x] = changed
				d.Changed++
				cells[y/cellSize*columns+x/cellSize]++
				recoloured = recoloured || straight(was).distance(straight(is)) > t.Color
			}
		}
	}
	d.AlphaOnly = d.Changed > 0 && !recoloured
	d.ImagePercent = 100 * float64(d.Changed) / float64(width*height)
	worst := 0
	for at := range len(cells) - columns - 1 {
		if count := cells[at] + cells[at+1] + cells[at+columns] + cells[at+columns+1]; count > worst && at%columns < columns-1 {
			worst, d.Tile = count, image.Rect(0, 0, tileSize, tileSize).Add(image.Pt(at%columns, at/columns).Mul(cellSize))
		}
	}
	d.TilePercent = 100 * float64(worst) / (tileSize * tileSize)
	return d
}

func straight(c [4]byte) pixel {
	return pixel{int(c[0]), int(c[1]), int(c[2])}
}

// picture draws the changes in red and the tolerated edges in amber, over a pale copy of expected.
func (d Difference) picture(expected *image.NRGBA) image.Image {
	const greys = 32
	palette := color.Palette{antialiased: color.NRGBA{245, 190, 70, 255}, changed: color.NRGBA{225, 20, 70, 255}, same: color.White}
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
