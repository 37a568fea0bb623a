package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

func TestDiffusionFollowsItsFormula(t *testing.T) {
	// out = mix(c, max(c, s + b - s·b), 2/3) with s = c², where the blur b of a flat area is s too.
	for level, want := range map[uint8]uint8{60: 60, 150: 150, 204: 216, 255: 255} {
		b := newModel(t)
		b.square(origin, 6, gray(level))
		frame := b.frame()
		frame.Look.Effects.Diffusion = 2.0 / 3
		expect(t, frame, picture(t, frame, render.Options{}), origin, gray(want))
	}
	// Beside a white half plane, black gets the share of the Gaussian that lies over the edge.
	b := newModel(t)
	b.square(rig.V(-6, 0, 0), 6, white)
	frame := b.frame()
	frame.Look.Effects.Diffusion = 1
	const height = 720
	got, deviation := picture(t, frame, render.Options{Width: 80, Height: height}), 0.0068*height
	for x := range 16 {
		want := 255 * max((math.Erf(math.Sqrt2)-math.Erf((float64(x)+0.5)/deviation/math.Sqrt2))/2/math.Erf(math.Sqrt2), 0)
		if level := float64(got.NRGBAAt(40+x, height/2).R); math.Abs(level-want) > 8 {
			t.Errorf("%d pixels from the edge it is %v, want %.0f", x, level, want)
		}
	}
}

func TestOnlyAutoLuminousMaterialsGlow(t *testing.T) {
	for name, c := range map[string]struct {
		power, specular float32
		morph           rig.Morph
		want            float64 // the light, by (diffuse + ambient/2) / 2 × (power - 100) / 7
	}{
		"a power of 107":     {power: 107, want: 0.05},
		"a power of 100":     {power: 100},
		"a specular colour":  {power: 107, specular: 0.02},
		"switched on":        {power: 100, morph: rig.Morph{Materials: []rig.MaterialOffset{{Add: true, Shading: rig.Shading{Shininess: 14}}}}, want: 0.1},
		"LightUp":            {power: 107, morph: rig.Morph{Name: "LightUp"}, want: 0.15},
		"LightOff":           {power: 107, morph: rig.Morph{Name: "LightOff"}},
		"between two pulses": {power: 107, morph: rig.Morph{Name: "LightBS"}},
	} {
		b := newModel(t)
		m := b.square(origin, 1, color.NRGBA{51, 0, 0, 255})
		m.Shininess, m.Specular[2], b.Morphs = c.power, c.specular, []rig.Morph{c.morph}
		frame := b.frame()
		frame.Figures[0].Morphs[0], frame.Look.Effects.Glow, frame.Seconds = 1, 1, 7
		got := picture(t, frame, render.Options{})
		// In the middle the light counts once itself, and one and a half times in its halos.
		if own, halo := float64(got.NRGBAAt(50, 50).R)/255-0.2, got.NRGBAAt(61, 50).R; math.Abs(own-2.5*c.want) > 0.012 || (halo > 0) != (c.want > 0) {
			t.Errorf("%s: it gains %.3f, want %.3f, and beside it is %d", name, own, 2.5*c.want, halo)
		}
	}
}

func TestAHiddenLampDoesNotGlow(t *testing.T) {
	b := newModel(t)
	b.square(origin, 1, red).Shininess = 150
	b.square(rig.V(0, 0, -1), 2, blue)
	frame := b.frame()
	plain := picture(t, frame, render.Options{})
	if frame.Look.Effects.Glow = 1; differing(picture(t, frame, render.Options{}), plain, 0) > 0 {
		t.Error("its light comes through what covers it")
	}
}

// person returns a model that has a head at some height.
func person(tb testing.TB, height float64) builder {
	tb.Helper()
	skeleton, err := rig.NewSkeleton([]rig.Bone{{Name: "頭", Parent: rig.None, Position: rig.V(0, height, 0)}})
	if err != nil {
		tb.Fatal(err)
	}
	return builder{&rig.Model{Skeleton: skeleton}}
}

// softness counts the pixels of a row that are neither black nor white.
func softness(got *image.NRGBA, y int) (count int) {
	for x := range got.Rect.Dx() {
		if level := got.NRGBAAt(x, y).G; level > 10 && level < 245 {
			count++
		}
	}
	return count
}

func TestFocusIsOnTheSubjectsFace(t *testing.T) {
	b := person(t, 0)
	b.square(origin, 1, white)
	frame := b.frame()
	far := b.figure()
	far.Alias, far.Placement.Pos, far.Scale = "far", rig.V(0, 10, 60), 4
	frame.Figures, frame.Camera.Orthographic = append(frame.Figures, far), false
	frame.Look.Effects.Focus = 1
	for subject, sharpRow := range map[string]int{"": 200, "far": 100} {
		frame.Look.Effects.Subject = subject
		got := picture(t, frame, render.Options{Width: 200, Height: 400})
		if sharp, soft := softness(got, sharpRow), softness(got, 300-sharpRow); sharp > 2 || soft < 5 {
			t.Errorf("with the subject %q, its edges take %d pixels and the other's %d", subject, sharp, soft)
		}
	}
}

// staged is a dark figure in front of a wall of the same colour, lit from the right.
func staged(t *testing.T) *display.Frame {
	b, wall := person(t, 16), newModel(t)
	b.square(origin, 2, gray(60))
	wall.square(rig.V(0, 0, 3), 4, gray(60))
	frame, scenery := b.frame(), wall.figure()
	scenery.Scenery = true
	frame.Figures, frame.Light.Toward = append(frame.Figures, scenery), rig.V(1, 0, -1).Unit()
	return frame
}

func TestRimAndSpotlightPartTheFigureFromTheStage(t *testing.T) {
	frame := staged(t)
	frame.Look.Effects = display.Effects{Rim: 1, RimColor: [3]float32{1, 1, 1}}
	got := picture(t, frame, render.Options{Width: 400, Height: 400})
	if lit := got.NRGBAAt(279, 200); lit.R < 160 {
		t.Errorf("the side toward the lamp is %v", lit)
	}
	for _, x := range []float64{-1.8, 0, 2.1, 3.95} { // the figure's other side and middle, and the wall with its edge
		expect(t, frame, got, rig.V(x, 0, 0), gray(60))
	}
	frame.Look.Effects = display.Effects{Spotlight: 1}
	got = picture(t, frame, render.Options{})
	expect(t, frame, got, origin, gray(60))
	expect(t, frame, got, rig.V(3, 0, 0), gray(12))
}

func TestSoftShadowsSpareTheFace(t *testing.T) {
	b := person(t, 16)
	b.sheet(40, white, func(u, v float64) (rig.Vec3, rig.Vec3) { return rig.V(10*u-5, 19-10*v, -0.6), rig.V(0, 0, -1) })
	b.square(rig.V(5, 14, -10.6), 5, red) // its shadow covers the other
	frame := b.frame()
	frame.Camera.Eye.Pos.Y, frame.Light.Toward, frame.Look.Effects.SoftShadow = 14, rig.V(0.5, 0, -1).Unit(), 1
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(-0.4, 16.6, 0), white)
	if body := got.NRGBAAt(46, 70); body.R > 225 || body.R < 150 {
		t.Errorf("the body in the shadow is %v", body)
	}
}

func TestColourAndFade(t *testing.T) {
	b := newModel(t)
	b.square(origin, 5, color.NRGBA{200, 100, 0, 255})
	for effects, want := range map[display.Effects]color.NRGBA{
		{Brightness: -1}: {100, 50, 0, 255},
		{Saturation: -1}: gray(119),
		{Fade: 1}:        black,
		{Fade: 0.5, FadeColor: [3]float32{1, 1, 1}}: {228, 178, 128, 255},
	} {
		frame := b.frame()
		frame.Look.Effects = effects
		expect(t, frame, picture(t, frame, render.Options{}), origin, want)
	}
}

var everyEffect = display.Effects{
	Diffusion: 1, Glow: 1, Focus: 1, Rim: 1, Haze: 1, RimColor: [3]float32{1, 0.7, 0.4}, Spotlight: 0.5,
	Contrast: 0.3, Warmth: 0.5, Vignette: 0.5, Fade: 0.1,
}

func lookedAt(t *testing.T) *display.Frame {
	frame := dressedFrame(t)
	frame.Figures[0].Model.Materials[0].Shininess, frame.Look.Effects = 104, everyEffect
	return frame
}

func TestALookKeepsAlphaAndNoHistory(t *testing.T) {
	frame, options := lookedAt(t), render.Options{Transparent: true, NoGroundShadow: true}
	got := picture(t, frame, options)
	frame.Look.Effects = display.Effects{}
	plain := picture(t, frame, options)
	for i := 3; i < len(got.Pix); i += 4 {
		if got.Pix[i] != plain.Pix[i] || got.Pix[i] == 0 && [3]byte(got.Pix[i-3:i]) != [3]byte{} {
			t.Fatalf("pixel %d is %v, and without the look %v", i/4, got.Pix[i-3:i+1], plain.Pix[i-3:i+1])
		}
	}
	other := staged(t)
	other.Look.Effects = everyEffect
	picture(t, other, render.Options{})
	if frame.Look.Effects = everyEffect; !bytes.Equal(picture(t, frame, options).Pix, got.Pix) {
		t.Error("it depends on what was drawn before")
	}
}

func TestALookIsTheSameInTilesAndAtAnySize(t *testing.T) {
	frame := lookedAt(t)
	for _, size := range []image.Point{{520, 180}, {90, 520}} {
		whole := picture(t, frame, render.Options{Width: size.X, Height: size.Y, Supersample: 2})
		tiled := picture(t, frame, render.Options{Width: size.X, Height: size.Y, Supersample: 4})
		if count := differing(whole, tiled, 16); count > size.X*size.Y/200 {
			t.Errorf("%v: %d pixels differ", size, count)
		}
	}
}

func TestALookLeavesTextAndOverlaysAlone(t *testing.T) {
	frame := newModel(t).frame()
	frame.Look.Effects = display.Effects{Diffusion: 1, Fade: 1}
	frame.Show.Overlays = show.List[show.Overlay]{{Picture: tiles(1, green), Aspect: 1, Width: 0.2, Height: 0.2}}
	frame.Show.Areas = show.List[show.Area]{{Picture: tiles(1, blue), Width: 2, Height: 2, Placement: rig.Identity()}}
	got := picture(t, frame, render.Options{Overlay: overlay.Options{Marks: [][2]rig.Vec3{{rig.V(-2, 3, 0), rig.V(2, 3, 0)}}}})
	expect(t, frame, got, origin, blue)
	expect(t, frame, got, rig.V(0, 3, 0), color.NRGBA{255, 20, 20, 255})
	if _, count := region(got, green, 0); count != 20*20 {
		t.Errorf("%d pixels of the overlay keep its colour", count)
	}
}
