package pixels_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/app/check/checktest"
	"github.com/kazami/kazami/internal/app/check/pixels"
)

func edited(edit func(*image.NRGBA)) *image.NRGBA {
	picture := checktest.Sketch{Samples: 2}.Draw()
	edit(picture)
	return picture
}

func painted(area image.Rectangle, c color.Color) *image.NRGBA {
	return edited(func(p *image.NRGBA) { draw.Draw(p, area, image.NewUniform(c), image.Point{}, draw.Src) })
}

func TestSmallChangesAreCaught(t *testing.T) {
	baseline := checktest.Sketch{Samples: 2}.Draw()
	for name, actual := range map[string]*image.NRGBA{
		"a lock's tip by two pixels":    checktest.Sketch{Samples: 2, LockShift: 2}.Draw(),
		"a face 3% darker":              checktest.Sketch{Samples: 2, Shade: 8}.Draw(),
		"alpha alone":                   checktest.Sketch{Samples: 2, Fade: 8}.Draw(),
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
		if d := pixels.Compare(baseline, actual, pixels.DefaultTolerance, nil, pixels.NoEvidence); d.Within(pixels.DefaultTolerance) || d.AlphaOnly != (name == "alpha alone") {
			t.Errorf("%s: %d pixels, %v%% of a tile, alpha only %v", name, d.Changed, d.TilePercent, d.AlphaOnly)
		}
	}
}

func TestAntialiasingAndNoisePass(t *testing.T) {
	baseline, random := checktest.Sketch{Samples: 2}.Draw(), rand.New(rand.NewPCG(1, 2))
	for name, actual := range map[string]*image.NRGBA{
		"no anti-aliasing":    checktest.Sketch{Samples: 1}.Draw(),
		"finer anti-aliasing": checktest.Sketch{Samples: 5}.Draw(),
		"rounding noise": edited(func(p *image.NRGBA) {
			for i := range p.Pix {
				if i%4 < 3 {
					p.Pix[i] += uint8(random.IntN(7) - 3)
				}
			}
		}),
	} {
		if d := pixels.Compare(baseline, actual, pixels.DefaultTolerance, nil, pixels.NoEvidence); !d.Within(pixels.DefaultTolerance) {
			t.Errorf("%s: %d pixels, %v%% of the tile %v", name, d.Changed, d.TilePercent, d.Tile)
		}
		if pixels.Compare(baseline, actual, pixels.Tolerance{}, nil, pixels.NoEvidence).Within(pixels.Tolerance{}) {
			t.Errorf("%s passes with no tolerance", name)
		}
	}
}

func TestInvisibleColourDoesNotCount(t *testing.T) {
	a, b := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	if b.Pix[0] = 255; pixels.Compare(a, b, pixels.Tolerance{}, nil, pixels.NoEvidence).Changed != 0 {
		t.Error("the colour of a clear pixel counted")
	}
	if b.Pix = []uint8{0, 0, 0, 255}; pixels.Compare(a, b, pixels.DefaultTolerance, nil, pixels.NoEvidence).Within(pixels.DefaultTolerance) {
		t.Error("clear and black passed as the same")
	}
}

func BenchmarkCompare(b *testing.B) {
	expected, actual := checktest.Sketch{Samples: 2}.Draw(), checktest.Sketch{Samples: 1, LockShift: 3}.Draw()
	for b.Loop() {
		pixels.Compare(expected, actual, pixels.DefaultTolerance, nil, pixels.NoEvidence)
	}
}

func TestMasksHideChangesAndLeaveTheShareOfTheRest(t *testing.T) {
	baseline, actual := checktest.Sketch{Samples: 2}.Draw(), painted(image.Rect(10, 10, 30, 20), color.Black)
	masks := []image.Rectangle{image.Rect(0, 0, 20, 240), image.Rect(10, 0, 20, 500)}
	d := pixels.Compare(baseline, actual, pixels.Tolerance{}, masks, pixels.NoEvidence)
	if d.Changed != 100 || d.Bounds != [4]int{20, 10, 30, 20} || d.ImagePercent != 100*100.0/(300*240) {
		t.Errorf("%+v", d.Figures())
	}
	if pixels.Same(baseline, actual, masks) || !pixels.Same(baseline, actual, append(masks, image.Rect(20, 10, 30, 20))) {
		t.Error("Same does not follow the masks")
	}
}

func TestCoversAgreesWithTryingEveryPixel(t *testing.T) {
	random, area := rand.New(rand.NewPCG(3, 4)), image.Rect(0, 0, 4, 3)
	for range 3000 {
		masks := make([]image.Rectangle, random.IntN(9))
		for i := range masks {
			masks[i] = image.Rect(random.IntN(2), random.IntN(2), 2+random.IntN(4), 2+random.IntN(3)).Add(image.Pt(random.IntN(2), 0))
		}
		want := true
		for at := range 12 {
			want = want && slices.ContainsFunc(masks, image.Pt(at%4, at/4).In)
		}
		if pixels.Covers(masks, area) != want {
			t.Fatalf("%v: want %v", masks, want)
		}
	}
}
