package check

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
)

func edited(edit func(*image.NRGBA)) *image.NRGBA {
	picture := sketch{samples: 2}.draw()
	edit(picture)
	return picture
}

func painted(area image.Rectangle, c color.Color) *image.NRGBA {
	return edited(func(p *image.NRGBA) { draw.Draw(p, area, image.NewUniform(c), image.Point{}, draw.Src) })
}

func TestSmallChangesAreCaught(t *testing.T) {
	baseline := sketch{samples: 2}.draw()
	for name, actual := range map[string]*image.NRGBA{
		"a lock's tip by two pixels":    sketch{samples: 2, lockShift: 2}.draw(),
		"a face 3% darker":              sketch{samples: 2, shade: 8}.draw(),
		"alpha alone":                   sketch{samples: 2, fade: 8}.draw(),
		"a speck where four cells meet": painted(image.Rect(15, 15, 18, 18), color.Black),
		"a speck in the last corner":    painted(image.Rect(317, 237, 320, 240), color.White),
		"a hairline":                    painted(image.Rect(250, 20, 251, 32), color.Gray{200}),
		"a lock by one pixel":           edited(func(p *image.NRGBA) { draw.Draw(p, image.Rect(81, 60, 108, 135), baseline, image.Pt(80, 60), draw.Src) }),
		"specks too few for any one tile": edited(func(p *image.NRGBA) {
			for i := range 60 {
				p.Set(5+20*(i%15), 5+12*(i/15), color.Black)
			}
		}),
	} {
		if d := compare(baseline, actual, defaultTolerance, noEvidence); d.within(defaultTolerance) || d.AlphaOnly != (name == "alpha alone") {
			t.Errorf("%s: %d pixels, %v%% of a tile, alpha only %v", name, d.Changed, d.TilePercent, d.AlphaOnly)
		}
	}
}

func TestAntialiasingAndNoisePass(t *testing.T) {
	baseline, random := sketch{samples: 2}.draw(), rand.New(rand.NewPCG(1, 2))
	for name, actual := range map[string]*image.NRGBA{
		"no anti-aliasing":    sketch{samples: 1}.draw(),
		"finer anti-aliasing": sketch{samples: 5}.draw(),
		"rounding noise": edited(func(p *image.NRGBA) {
			for i := range p.Pix {
				if i%4 < 3 {
					p.Pix[i] += uint8(random.IntN(7) - 3)
				}
			}
		}),
	} {
		if d := compare(baseline, actual, defaultTolerance, noEvidence); !d.within(defaultTolerance) {
			t.Errorf("%s: %d pixels, %v%% of the tile %v", name, d.Changed, d.TilePercent, d.Tile)
		}
		if compare(baseline, actual, Tolerance{}, noEvidence).within(Tolerance{}) {
			t.Errorf("%s passes with no tolerance", name)
		}
	}
}

func TestInvisibleColourDoesNotCount(t *testing.T) {
	a, b := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	if b.Pix[0] = 255; compare(a, b, Tolerance{}, noEvidence).Changed != 0 {
		t.Error("the colour of a clear pixel counted")
	}
	if b.Pix = []uint8{0, 0, 0, 255}; compare(a, b, defaultTolerance, noEvidence).within(defaultTolerance) {
		t.Error("clear and black passed as the same")
	}
}

func BenchmarkCompare(b *testing.B) {
	expected, actual := sketch{samples: 2}.draw(), sketch{samples: 1, lockShift: 3}.draw()
	for b.Loop() {
		compare(expected, actual, defaultTolerance, noEvidence)
	}
}
