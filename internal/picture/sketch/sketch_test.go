package sketch

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/typeface"
)

var ink = color.NRGBA{A: 255}

func TestLinesAreCutToThePicture(t *testing.T) {
	var s Sketch
	s.Begin(Point{100, 100})
	s.Line(Point{-50, 10}, Point{10, -50}, 1, ink)
	s.Line(Point{math.NaN(), 0}, Point{10, 10}, 1, ink)
	s.Disc(Point{math.Inf(1), 0}, 3, ink)
	if len(s.Vertices) != 0 {
		t.Fatalf("%d vertices for shapes that cannot be seen", len(s.Vertices))
	}
	s.Line(Point{-1e12, 50}, Point{1e12, 50}, 1, ink)
	if len(s.Vertices) == 0 {
		t.Fatal("a line across the picture is missing")
	}
	for _, v := range s.Vertices {
		if math.Abs(float64(v.Position[0])-50) > 60 {
			t.Errorf("a vertex at %v", v.Position)
		}
	}
}

func TestFitCutsBetweenCharacters(t *testing.T) {
	var s Sketch
	if got := s.Fit("左足ＩＫ", 10, 40); got != "左足ＩＫ" {
		t.Errorf("got %q for text that fits", got)
	}
	if got := s.Fit(strings.Repeat("髪", 100000), 10, 40); got != "髪髪髪…" {
		t.Errorf("got %q", got)
	}
}

func TestJapaneseHasGlyphsOfItsOwn(t *testing.T) {
	for _, r := range "センター左髪ＩＫ…" {
		if index, err := typeface.BuiltIn().GlyphIndex(nil, r); index == 0 || err != nil {
			t.Errorf("no glyph for %q (%v)", r, err)
		}
	}
}

func TestTheAtlasStaysBounded(t *testing.T) {
	var s Sketch
	for r := '一'; r < '一'+1500; r++ {
		s.Begin(Point{100, 100})
		if s.Text(Point{10, 50}, string(r), 30, ink, ink); len(s.Vertices) != 12 {
			t.Fatalf("%q has %d vertices", r, len(s.Vertices))
		}
		if rows := len(s.Atlas.Pix) / AtlasWidth; rows > tallestAtlas/4+100 {
			t.Fatalf("%d rows", rows)
		}
	}
}

func TestLayoutKeepsRectanglesInsideAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	layout := Layout{Size: Point{400, 300}, Gap: 2}
	var placed []image.Rectangle
	for range 25 {
		wanted, extent := Point{float64(random.IntN(2000) - 800), 100}, image.Pt(20+random.IntN(50), 10+random.IntN(30))
		corner, ok := layout.Place(wanted, Point{float64(extent.X), float64(extent.Y)}, math.Inf(1))
		area := image.Rectangle{Max: extent}.Add(image.Pt(int(corner[0]), int(corner[1])))
		if !ok || !area.In(image.Rect(0, 0, 400, 300)) {
			t.Fatalf("placed %v at %v", ok, area)
		}
		for _, other := range placed {
			if area.Overlaps(other) {
				t.Fatalf("%v overlaps %v", area, other)
			}
		}
		placed = append(placed, area)
	}
	if _, ok := layout.Place(Point{}, Point{390, 290}, math.Inf(1)); ok {
		t.Error("room was found where there is none")
	}
}
