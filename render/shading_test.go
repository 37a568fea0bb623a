package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

var origin rig.Vec3

func TestColourHasNoLambertTermUnlessPlainlyLit(t *testing.T) {
	b := newModel(t)
	b.square(origin, 4, gray(51)).Diffuse = [4]float32{1, 0.5, 0, 1}
	frame := b.frame()
	frame.Light.Toward = rig.V(math.Sqrt(0.75), 0, -0.5)
	expect(t, frame, picture(t, frame, render.Options{}), origin, color.NRGBA{204, 128, 51, 255})
	frame.Figures[0].Toon = false
	expect(t, frame, picture(t, frame, render.Options{}), origin, color.NRGBA{128, 89, 51, 255})
}

func TestTextureStartsAtTopLeftAndAMissingOneIsWhite(t *testing.T) {
	b := newModel(t)
	b.square(origin, 4, white).Texture = 0
	frame := b.frame(tiles(2, red, green, blue, black))
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(-2, 2, 0), red)
	expect(t, frame, got, rig.V(2, 2, 0), green)
	expect(t, frame, got, rig.V(-2, -2, 0), blue)
	expect(t, frame, picture(t, b.frame(nil), render.Options{}), rig.V(-2, 2, 0), white)
}

func TestBothKindsOfAntiAliasingCoverTheSamePixels(t *testing.T) {
	b := newModel(t)
	b.ball(rig.V(0.33, 0.21, 0), 4, white)
	frame := b.frame()
	want := picture(t, frame, render.Options{Supersample: 4})
	for _, scenery := range []bool{false, true} { // a software renderer multisamples only scenery
		frame.Figures[0].Scenery = scenery
		if count := differing(picture(t, frame, render.Options{}), want, 80); count > 0 {
			t.Errorf("scenery %v: %d pixels are far from their true coverage", scenery, count)
		}
	}
	frame.Look.Samples = 0
	if count := differing(picture(t, frame, render.Options{}), want, 80); count < 30 {
		t.Errorf("only %d pixels are jagged with anti-aliasing off", count)
	}
}

func TestUVsRepeat(t *testing.T) {
	b := newModel(t)
	b.square(origin, 4, white).Texture = 0
	for i := range b.Vertices {
		b.Vertices[i].UV[0] -= 3
	}
	frame := b.frame(tiles(2, red, green))
	expect(t, frame, picture(t, frame, render.Options{}), rig.V(2, 0, 0), green)
}

func TestMipmapsAverageFineDetail(t *testing.T) {
	b := newModel(t)
	b.square(origin, 4, white).Texture = 0
	for i := range b.Vertices {
		b.Vertices[i].UV[0] *= 523
	}
	if _, count := region(picture(t, b.frame(tiles(2, black, white)), render.Options{}), gray(128), 2); count != 80*80 {
		t.Errorf("%d pixels are an even grey, want all %d", count, 80*80)
	}
}

func TestSphereMaps(t *testing.T) {
	for name, c := range map[string]struct {
		mode rig.SphereMode
		want color.NRGBA
	}{
		"off":      {rig.SphereOff, gray(100)},
		"multiply": {rig.SphereMultiply, color.NRGBA{0, 100, 0, 255}},
		"add":      {rig.SphereAdd, color.NRGBA{100, 255, 100, 255}},
		"extra UV": {rig.SphereExtraUV, color.NRGBA{0, 0, 100, 255}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newModel(t)
			m := b.ball(origin, 4, gray(100))
			m.Sphere, m.SphereMode = 0, c.mode
			for range b.Vertices {
				b.ExtraUV = append(b.ExtraUV, [4]float32{0.25, 0.75})
			}
			frame := b.frame(tiles(2, red, green, blue, black))
			expect(t, frame, picture(t, frame, render.Options{}), rig.V(2, 2, 0), c.want)
		})
	}
}

func TestToonRampIsLitAtItsTopAndSpecularFollowsTheHalfVector(t *testing.T) {
	b := newModel(t)
	m := b.ball(origin, 4, gray(100))
	m.Toon, m.Specular, m.Shininess = 0, [3]float32{1, 0, 0}, 30
	frame := b.frame(tiles(1, white, blue))
	frame.Light.Toward = rig.V(0, 1, 0)
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(3, 1.5, 0), gray(100))
	expect(t, frame, got, rig.V(0, -2, 0), color.NRGBA{0, 0, 100, 255})
	expect(t, frame, got, rig.V(0, 4*math.Sqrt(0.5), 0), color.NRGBA{253, 100, 100, 255})
	m.Shininess = 0
	expect(t, frame, picture(t, builder{cloned(b.Model)}.frame(), render.Options{}), origin, gray(100))
}

// cloned gives a changed model a new identity, as a model is read-only once drawn.
func cloned(m *rig.Model) *rig.Model {
	clone := *m
	return &clone
}

func TestBackFacesShowOnlyWhenTwoSided(t *testing.T) {
	b := newModel(t)
	b.square(rig.V(-2, 0, 0), 1, red)
	b.square(rig.V(2, 0, 0), 1, green).TwoSided = true
	frame := b.frame()
	frame.Figures[0].Placement.Rot = rig.AxisAngle(rig.V(0, 1, 0), math.Pi)
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(2, 0, 0), black)
	expect(t, frame, got, rig.V(-2, 0, 0), green)
}

func TestTransparencyFollowsFileOrder(t *testing.T) {
	glass := color.NRGBA{255, 0, 0, 128}
	b := newModel(t)
	b.square(rig.V(-3, 0, 1), 1, green)
	b.square(rig.V(-3, 0, 0), 1, glass)
	b.square(rig.V(0, 0, 0), 1, glass)
	b.square(rig.V(0, 0, 1), 1, green) // too late: the glass has written its depth
	b.square(rig.V(3, 0, 0), 1, white).Texture = 0
	b.square(rig.V(3, 0, 1), 1, green) // a clear texel writes none
	frame := b.frame(tiles(1, color.NRGBA{255, 0, 0, 0}))
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(-3, 0, 0), color.NRGBA{128, 127, 0, 255})
	expect(t, frame, got, origin, color.NRGBA{128, 0, 0, 255})
	expect(t, frame, got, rig.V(3, 0, 0), green)
}

func TestTransparentPicturesHaveStraightAlphaAndNoFringe(t *testing.T) {
	b := newModel(t)
	b.ball(rig.V(-2, 0, 0), 2, red)
	b.square(rig.V(3, 3, 0), 1, color.NRGBA{255, 0, 0, 128})
	b.square(rig.V(3, -2, 0), 1.7, white).Texture = 0
	frame := b.frame(tiles(2, red, color.NRGBA{0, 255, 0, 0}))
	frame.Stage.Background, frame.Stage.Grid = [3]float32{0, 0, 1}, true
	got := picture(t, frame, render.Options{Transparent: true, Supersample: 2})
	expect(t, frame, got, rig.V(3, 3, 0), color.NRGBA{255, 0, 0, 128})
	expect(t, frame, got, rig.V(-4, 4, 0), color.NRGBA{})
	for i := 0; i < len(got.Pix); i += 4 {
		if p := got.Pix[i:][:4]; p[3] > 0 && (p[0] < 250 || p[1] > 0 || p[2] > 0) {
			t.Fatalf("pixel %d is %v, want red at any alpha", i/4, p)
		}
	}
}

func TestAFadingModelHidesItsInsides(t *testing.T) {
	b := newModel(t)
	b.ball(origin, 2, green)
	b.ball(origin, 4, red)
	frame := b.frame()
	frame.Figures[0].Opacity = 0.5
	expect(t, frame, picture(t, frame, render.Options{}), origin, color.NRGBA{128, 0, 0, 255})
	frame.Figures[0].Opacity = 0
	expect(t, frame, picture(t, frame, render.Options{}), origin, black)
}

func TestEdgesKeepTheirShareOfThePicture(t *testing.T) {
	b := newModel(t)
	m := b.ball(origin, 1, green)
	m.Edge, m.EdgeSize = true, 12.8 // 2% of the height
	for _, distance := range []float64{6, 20} {
		for _, options := range []render.Options{{Width: 200, Height: 200}, {Width: 200, Height: 200, Supersample: 3}, {Width: 300, Height: 400}} {
			frame := b.frame()
			lookDown(frame, distance)
			got := picture(t, frame, options)
			outer, _ := region(got, red, 127)
			inner, _ := region(got, green, 127)
			if width, want := float64(outer.Dx()-inner.Dx())/2, 0.02*float64(options.Height); math.Abs(width-want) > 1 {
				t.Errorf("from %g with %+v: the edge is %g pixels, want %g", distance, options, width, want)
			}
		}
	}
}

func TestZeroNormalsAreDrawn(t *testing.T) {
	b := newModel(t)
	m := b.square(origin, 4, green)
	m.Edge, m.Toon, m.Specular, m.Shininess = true, 0, [3]float32{1, 1, 1}, 5
	for i := range b.Vertices {
		b.Vertices[i].Normal = [3]float32{}
	}
	frame := b.frame(tiles(1, green))
	expect(t, frame, picture(t, frame, render.Options{}), origin, green)
}

func TestInspection(t *testing.T) {
	b := newModel(t)
	b.square(rig.V(0, 0, 1), 4, green)
	b.square(origin, 4, red)
	frame := b.frame()
	frame.Figures[0].Hidden = []bool{false, true}
	expect(t, frame, picture(t, frame, render.Options{}), origin, green)
	frame.Figures[0].Hidden = nil
	if _, dark := region(picture(t, frame, render.Options{Wireframe: true}), black, 0); dark < 8500 || dark > 9700 {
		t.Errorf("a wireframe leaves %d of 10000 pixels empty", dark)
	}
}

func TestVertexColoursLinesAndPoints(t *testing.T) {
	lit := func(primitive rig.Primitive) int {
		b := newModel(t)
		m := b.square(rig.V(0.05, 0.05, 0), 4, black)
		m.VertexColor, m.Primitive = true, primitive
		for range b.Vertices {
			b.ExtraUV = append(b.ExtraUV, [4]float32{0, 1, 0, 1})
		}
		got := picture(t, b.frame(), render.Options{})
		_, empty := region(got, black, 0)
		if _, pure := region(got, color.NRGBA{0, 153, 0, 255}, 2); primitive == rig.Triangles {
			return pure
		}
		return side*side - empty
	}
	if filled, lines, points := lit(rig.Triangles), lit(rig.Lines), lit(rig.Points); filled < 79*79 || lines < 300 || lines > 800 || points < 4 || points > 16 {
		t.Errorf("triangles cover %d pixels, lines %d and points %d", filled, lines, points)
	}
}
