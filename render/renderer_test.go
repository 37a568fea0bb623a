package render_test

import (
	"bytes"
	"image"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// dressedFrame has a little of everything.
func dressedFrame(tb testing.TB) *display.Frame {
	b := newModel(tb, origin)
	m := b.ball(rig.V(0, 2, 0), 2, white)
	m.Texture, m.Edge = 0, true
	frame := b.frame(tiles(2, red, green, blue, white))
	lookDown(frame, 20)
	frame.Light.Toward, frame.Look.ShadowDensity = rig.V(1, 2, -1).Unit(), 0.5
	frame.Stage = display.Backdrop{Floor: tiles(2, gray(200), white), Wall: tiles(1, blue), Size: rig.V(30, 4, 4)}
	return frame
}

func TestTilesJoinUp(t *testing.T) {
	frame := dressedFrame(t)
	for _, size := range []image.Point{{1031, 61}, {61, 1031}} {
		whole := picture(t, frame, render.Options{Width: size.X, Height: size.Y})
		tiled := picture(t, frame, render.Options{Width: size.X, Height: size.Y, Supersample: 4})
		if count := differing(whole, tiled, 64); count > 10 {
			t.Errorf("%v: %d pixels are out of place", size, count)
		}
	}
}

func TestTargetsMatchPicturesAndAreIndependent(t *testing.T) {
	frames := []*display.Frame{dressedFrame(t), dressedFrame(t)}
	frames[1].Figures = []display.Figure{frames[0].Figures[0]}
	frames[1].Figures[0].Placement.Pos.X, frames[1].Look.Samples = 2, 0
	options := render.Options{Width: 120, Height: 80}
	var got []*image.NRGBA
	onThread(t, func(r *render.Renderer) error {
		targets := []*render.Target{r.NewTarget(), r.NewTarget()}
		for i, target := range targets {
			defer target.Close()
			gl.Enable(gl.SCISSOR_TEST) // state that other code may leave
			gl.ColorMask(false, true, true, true)
			if err := r.Draw(target, frames[i], options); err != nil {
				return err
			}
		}
		got = []*image.NRGBA{targets[0].Image(), targets[1].Image()}
		return nil
	})
	for i, frame := range frames {
		if !bytes.Equal(got[i].Pix, picture(t, frame, options).Pix) {
			t.Errorf("target %d differs from its picture", i)
		}
	}
}

func TestObjectsAreReleased(t *testing.T) {
	count := func() (objects int) {
		onThread(t, func(r *render.Renderer) error { objects = r.Objects(); return nil })
		return objects
	}
	settle := func(frame func(testing.TB) *display.Frame) int {
		for range 12 {
			picture(t, frame(t), render.Options{})
		}
		return count()
	}
	empty := func(testing.TB) *display.Frame { return newModel(t).frame() }
	settle(dressedFrame) // builds the programs
	idle, busy := settle(empty), settle(dressedFrame)
	if again := settle(dressedFrame); again != busy || busy <= idle {
		t.Errorf("%d objects idle, %d with models coming and going, and then %d", idle, busy, again)
	}
	if after := settle(empty); after != idle {
		t.Errorf("%d objects remain, want %d", after, idle)
	}
	settle(dressedFrame)
	if onThread(t, func(r *render.Renderer) error { r.Unload(); return nil }); count() != idle {
		t.Errorf("%d objects remain after Unload, want %d", count(), idle)
	}
}

func TestOffscreenServesManyGoroutines(t *testing.T) {
	frame := dressedFrame(t)
	want := picture(t, frame, render.Options{})
	o := offscreen(t)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got, err := o.Picture(frame, render.Options{Width: side, Height: side}); err != nil || !bytes.Equal(got.Pix, want.Pix) {
				t.Errorf("a different picture (%v)", err)
			}
		})
	}
	group.Wait()
}

func TestAClosedOffscreenSaysSo(t *testing.T) {
	offscreen(t)
	o, err := render.NewOffscreen()
	if err != nil || o.Name() == "" {
		t.Fatalf("no named renderer: %v", err)
	}
	o.Close()
	o.Close()
	if _, err := o.Picture(dressedFrame(t), render.Options{Width: 1, Height: 1}); err == nil || !strings.Contains(err.Error(), "closed") {
		t.Errorf("got %v", err)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	unposed := dressedFrame(t)
	unposed.Figures[0].Bones = nil
	for want, c := range map[string]struct {
		frame   *display.Frame
		options render.Options
	}{
		"size 0x10":       {dressedFrame(t), render.Options{Height: 10}},
		"size 10x99999":   {dressedFrame(t), render.Options{Width: 10, Height: 99999}},
		"supersampling 9": {dressedFrame(t), render.Options{Width: 10, Height: 10, Supersample: 9}},
		"0 bones of 1":    {unposed, render.Options{Width: 10, Height: 10}},
	} {
		if _, err := offscreen(t).Picture(c.frame, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseOverlays(t *testing.T) {
	if set, err := show.ParseDiagrams("bones, IK"); err != nil || set != overlay.Bones|overlay.IK {
		t.Errorf("got %v, %v", set, err)
	}
	if _, err := show.ParseDiagrams("physic"); err == nil || !strings.Contains(err.Error(), `"physics"`) {
		t.Errorf("got %v, want the nearest name", err)
	}
}

func TestLensAgreesWithItself(t *testing.T) {
	for _, orthographic := range []bool{false, true} {
		frame := dressedFrame(t)
		frame.Camera.Orthographic = orthographic
		lens, point := lens.New(frame.Camera, 640, 480), rig.V(1, 2, 3)
		x, y, ok := lens.Project(point)
		from, direction := lens.Ray(x, y)
		if miss := point.Sub(from).Cross(direction).Len(); !ok || miss > 1e-9 {
			t.Errorf("the ray misses by %g", miss)
		}
		clip := mgl64.TransformCoordinate(mgl64.Vec3{point.X, point.Y, point.Z}, lens.Projection(1, 100).Mul4(lens.ViewMatrix()))
		if math.Hypot((clip[0]+1)*320-x, (1-clip[1])*240-y) > 0.01 {
			t.Errorf("the matrices give %v for pixel (%g, %g)", clip, x, y)
		}
		if _, _, ok := lens.Project(from.Sub(direction)); ok != orthographic {
			t.Errorf("a point behind the eye: ok is %v", ok)
		}
	}
}

func TestSupersamplingIsTheMeanOfALargerPicture(t *testing.T) {
	frame := dressedFrame(t)
	frame.Look.EdgeWidth = 0 // a thin edge is widened by the final size
	for factor := 2; factor <= render.MaxSupersample; factor++ {
		got := picture(t, frame, render.Options{Width: 30, Height: 20, Supersample: factor})
		large := picture(t, frame, render.Options{Width: 30 * factor, Height: 20 * factor})
		for i, value := range got.Pix {
			sum := 0
			for j := range factor * factor {
				sum += int(large.Pix[large.PixOffset(i/4%30*factor+j%factor, i/120*factor+j/factor)+i%4])
			}
			if want := math.Round(float64(sum) / float64(factor*factor)); float64(value) != want {
				t.Fatalf("at %d×, byte %d is %d, want %v", factor, i, value, want)
			}
		}
	}
}
