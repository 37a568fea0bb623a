package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// deck adds a level square at a height.
func (b builder) deck(height, half float64, c color.NRGBA) *rig.Material {
	return b.sheet(1, c, func(u, v float64) (rig.Vec3, rig.Vec3) {
		return rig.V((2*u-1)*half, height, (1-2*v)*half), rig.V(0, 1, 0)
	})
}

func TestGroundShadowDarkensOnce(t *testing.T) {
	b := newModel(t)
	b.ball(rig.V(-3, 3, 0), 1, red)
	b.ball(rig.V(-4, 4, 0), 1, red)
	b.ball(rig.V(-3, 3, -3), 1, red).GroundShadow = false
	b.ball(rig.V(3, -3, -3), 1, red) // under the floor
	room := newModel(t)
	room.deck(0, 20, white)
	scenery := room.figure()
	scenery.Scenery = true
	for name, dress := range map[string]func(*display.Frame){
		"background": func(f *display.Frame) { f.Stage.Background = [3]float32{1, 1, 1} },
		"image":      func(f *display.Frame) { f.Stage.Floor, f.Stage.Size = tiles(1, white), rig.V(20, 20, 20) },
		"model":      func(f *display.Frame) { f.Figures = []display.Figure{scenery, f.Figures[0]} },
	} {
		t.Run(name, func(t *testing.T) {
			frame := b.frame()
			lookDown(frame, 30)
			dress(frame)
			frame.Light.Toward, frame.Look.ShadowDensity = rig.V(-1, 1, 0).Unit(), 0.5
			got := picture(t, frame, render.Options{})
			for _, x := range []float64{-0.8, -0.4, 0, 0.4, 0.8} {
				expect(t, frame, got, rig.V(x, 0, 0), gray(128))
			}
			expect(t, frame, got, rig.V(0, 0, -3), white)
			expect(t, frame, got, rig.V(3, 0, 0), white)
			expect(t, frame, picture(t, frame, render.Options{NoGroundShadow: true}), origin, white)
			frame.Look.Effects.SoftShadow = 1
			got = picture(t, frame, render.Options{})
			expect(t, frame, got, origin, gray(128))
			expect(t, frame, got, rig.V(3, 0, 0), white)
		})
	}
}

func TestASheetCastsAShadowFromEitherSide(t *testing.T) {
	for _, side := range []float64{-1, 1} {
		b := newModel(t)
		b.sheet(40, red, func(u, v float64) (rig.Vec3, rig.Vec3) { return rig.V(-3, 4-2*v, side*(2*u-1)), rig.V(side, 0, 0) })
		frame := b.frame()
		lookDown(frame, 30)
		frame.Stage.Background, frame.Light.Toward, frame.Look.ShadowDensity = [3]float32{1, 1, 1}, rig.V(-1, 1, 0), 0.5
		expect(t, frame, picture(t, frame, render.Options{}), origin, gray(128))
	}
}

func TestSelfShadowFallsOnWhatIsBehindAndLeavesNoAcne(t *testing.T) {
	b := newModel(t)
	b.deck(0, 12, white).Toon = 0
	b.ball(rig.V(-3, 2, 0), 1, red)
	b.ball(rig.V(-3, 2, -3), 1, red).CastsShadow = false
	frame := b.frame(tiles(1, white, blue))
	lookDown(frame, 20)
	frame.Light.Toward = rig.V(-2, 1, 0).Unit()
	frame.Look.SelfShadow = true
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(1, 0, 0), blue)
	sunny := got.SubImage(image.Rect(30, 60, side, side)).(*image.NRGBA)
	if _, count := region(sunny, white, 0); count != sunny.Rect.Dx()*sunny.Rect.Dy() {
		t.Errorf("only %d pixels of %v are fully lit", count, sunny.Rect)
	}
	frame.Look.SelfShadow = false
	expect(t, frame, picture(t, frame, render.Options{}), rig.V(1, 0, 0), white)
}

func TestStageImages(t *testing.T) {
	b := newModel(t)
	b.square(rig.V(3, 0, -2), 1, white) // half sunk into the floor
	b.square(rig.V(-2, 2, 6), 1, white) // behind the wall
	frame := b.frame()
	lookDown(frame, 30)
	frame.Stage = display.Backdrop{
		Background: [3]float32{1, 1, 1}, Size: rig.V(5, 6, 5),
		Floor: tiles(2, red, green, blue, black), Wall: tiles(1, green, red),
	}
	got := picture(t, frame, render.Options{})
	for point, want := range map[rig.Vec3]color.NRGBA{
		{X: -2, Z: 3}: red, {X: 2, Z: 3}: green, {X: -2, Z: -3}: blue, {X: 6.5}: white,
		{Y: 4, Z: 5}: green, {X: -2, Y: 2, Z: 5}: red, {X: -2, Z: 5}: red, // no background in the seam
		{X: 3, Y: 0.5, Z: -2}: white, {X: 3, Y: -0.5, Z: -2}: black,
	} {
		expect(t, frame, got, point, want)
	}
}

func TestBorderCoversTheModels(t *testing.T) {
	b := newModel(t)
	b.square(origin, 5, green)
	frame := b.frame()
	frame.Stage.Border = tiles(1, red, color.NRGBA{})
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(0, 3, 0), red)
	expect(t, frame, got, rig.V(0, -3, 0), green)
}

func TestGridShowsOnLightAndDark(t *testing.T) {
	for _, background := range []color.NRGBA{black, white} {
		frame := newModel(t).frame()
		lookDown(frame, 30)
		level := float32(background.R) / 255
		frame.Stage = display.Backdrop{Background: [3]float32{level, level, level}, Grid: true}
		got := picture(t, frame, render.Options{})
		expect(t, frame, got, rig.V(2.5, 0, 2.5), background)
		if line := got.NRGBAAt(side/2, 60); colorDistance(line, background) < 30 {
			t.Errorf("the axis is %v on %v", line, background)
		}
	}
}

func TestDepthSuitsAnySize(t *testing.T) {
	for _, size := range []float64{0.001, 1, 10000} {
		b := newModel(t)
		b.square(origin, size, green)
		b.square(rig.V(0, 0, size/200), size, red)
		b.ball(origin, 500*size, blue).TwoSided = true // a sky round the camera
		frame := b.frame()
		lookDown(frame, 10*size)
		got := picture(t, frame, render.Options{})
		expect(t, frame, got, origin, green)
		expect(t, frame, got, rig.V(2*size, 0, 0), blue)
	}
}

func TestDepthDoesNotDependOnTheCamerasDistance(t *testing.T) {
	b := newModel(t)
	b.square(origin, 10, green)
	b.square(rig.V(0, 0, 0.01), 10, red)
	b.ball(origin, 1000, blue).TwoSided = true
	frame := b.frame()
	lookDown(frame, 60)
	want := picture(t, frame, render.Options{})
	expect(t, frame, want, origin, green)
	for _, distance := range []float64{0.001, 0, -0.001, 1e5} {
		frame.Camera.Distance = distance
		if count := differing(picture(t, frame, render.Options{}), want, 0); count > 0 {
			t.Errorf("at a distance of %g, %d pixels differ", distance, count)
		}
	}
}

func TestModelSeen(t *testing.T) {
	model, wall := newModel(t), newModel(t)
	model.square(origin, 1, green)
	wall.square(rig.V(0, 0, -1), 3, red)
	scenery := wall.figure()
	scenery.Scenery = true
	for name, c := range map[string]struct {
		edit func(*display.Frame)
		want bool
	}{
		"in front":       {func(*display.Frame) {}, true},
		"out of frame":   {func(f *display.Frame) { f.Figures[0].Placement.Pos.X = 100 }, false},
		"faded out":      {func(f *display.Frame) { f.Figures[0].Opacity = 0 }, false},
		"behind scenery": {func(f *display.Frame) { f.Figures = append(f.Figures, scenery) }, false},
		"scenery alone":  {func(f *display.Frame) { f.Figures[0] = scenery }, true},
	} {
		frame, seen := model.frame(), !c.want
		c.edit(frame)
		if picture(t, frame, render.Options{ModelSeen: &seen}); seen != c.want {
			t.Errorf("%s: %v", name, seen)
		}
	}
}

func TestAFigureIsScaledAboutItsOwnOrigin(t *testing.T) {
	b := newModel(t)
	b.square(rig.V(1, 0, 0), 0.5, green)
	frame := b.frame()
	frame.Figures[0].Placement.Pos = rig.V(-2, 1, 0)
	for scale, want := range map[float64]image.Rectangle{0: image.Rect(35, 35, 45, 45), 4: image.Rect(50, 20, 90, 60)} {
		frame.Figures[0].Scale = scale
		if got, _ := region(picture(t, frame, render.Options{}), green, 8); got != want {
			t.Errorf("at a scale of %g it covers %v, want %v", scale, got, want)
		}
	}
}

func TestSceneryBlendsBothInFrontOfAFigureAndBehindIt(t *testing.T) {
	hero, set := newModel(t), newModel(t)
	hero.square(rig.V(-2, 2, 0), 1, red)
	hero.square(rig.V(2, 2, 0), 1, color.NRGBA{255, 0, 0, 128})
	set.square(rig.V(0, 0, 2), 5, color.NRGBA{0, 0, 255, 254})
	set.square(rig.V(-3, 2, -2), 2.5, color.NRGBA{0, 255, 0, 51})
	scenery := set.figure()
	scenery.Scenery = true
	for _, order := range [][]display.Figure{{hero.figure(), scenery}, {scenery, hero.figure()}} {
		frame := hero.frame()
		frame.Figures = order
		got := picture(t, frame, render.Options{})
		expect(t, frame, got, rig.V(-2, 2, 0), color.NRGBA{204, 51, 0, 255})
		expect(t, frame, got, rig.V(-4, 2, 0), color.NRGBA{0, 51, 204, 255})
		expect(t, frame, got, rig.V(2, 2, 0), color.NRGBA{128, 0, 127, 255})
	}
}

func TestSceneryCastsSelfShadowByItsFlag(t *testing.T) {
	for name, c := range map[string]struct {
		height float64
		casts  bool
		want   color.NRGBA
	}{"a roof": {30, true, blue}, "one without the flag": {30, false, white}, "the sky": {500, true, white}} {
		t.Run(name, func(t *testing.T) {
			hero, set := newModel(t), newModel(t)
			hero.deck(1, 2, white).Toon = 0
			set.deck(0, 12, white).Toon = 0
			set.deck(c.height, 20, red).CastsShadow = c.casts
			frame, scenery := hero.frame(tiles(1, white, blue)), set.figure(tiles(1, white, blue))
			scenery.Scenery = true
			frame.Figures, frame.Light.Toward, frame.Look.SelfShadow = append(frame.Figures, scenery), rig.V(0, 1, 0), true
			lookDown(frame, 30)
			got := picture(t, frame, render.Options{})
			expect(t, frame, got, rig.V(0, 1, 0), c.want)
			expect(t, frame, got, rig.V(6, 0, 0), c.want) // the floor too, well away from the figure
		})
	}
}

func TestAnAccessoryIsLitAsInMMD(t *testing.T) {
	b := newModel(t)
	m := b.square(origin, 4, black)
	m.Diffuse, m.Ambient, m.Accessory = [4]float32{0.5, 0.5, 0.5, 1}, [3]float32{0.15, 0.15, 0.15}, true
	for _, c := range []struct{ light, facing float64 }{{0.6, 1}, {1, -1}, {0.1, -1}} {
		frame := b.frame()
		frame.Figures[0].Toon = false
		frame.Light = display.Light{Toward: rig.V(0, 0, -c.facing), Color: rig.V(1, 1, 1).Scale(c.light).Narrow()}
		want := max(0.5*(c.light-0.3)+0.5*max(c.facing, 0), 0)
		expect(t, frame, picture(t, frame, render.Options{}), origin, gray(uint8(255*want)))
	}
}
