package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// galleryFrame shows a row of squares, each with a finely patterned texture of its own. Every other one has alpha.
func galleryFrame(tb testing.TB, count, texels int) *display.Frame {
	b := newModel(tb)
	textures := make([]*texture.Picture, count)
	for i := range textures {
		pixels := image.NewNRGBA(image.Rect(0, 0, texels, texels))
		for y := range texels {
			for x := range texels {
				pixels.SetNRGBA(x, y, color.NRGBA{uint8(x * y), uint8(y / 8), uint8(40 * i), 255 - uint8(i&1*x/16)})
			}
		}
		textures[i] = texture.NewPicture(pixels)
		half := 5 / float64(count)
		b.square(rig.V(float64(2*i+1)*half-5, 0, 0), half, white).Texture = i
	}
	return b.frame(textures...)
}

// drawProgressively draws until the target is finished or most draws are made.
func drawProgressively(t *testing.T, frame *display.Frame, most int) (got *image.NRGBA, draws int) {
	onThread(t, func(r *render.Renderer) error {
		target := r.NewTarget()
		defer target.Close()
		for ; draws == 0 || target.Unfinished() && draws < most; draws++ {
			if err := r.Draw(target, frame, render.Options{Width: side, Height: side, Progressive: true}); err != nil {
				return err
			}
		}
		got = target.Image()
		return nil
	})
	return got, draws
}

func TestProgressiveDrawsEndInTheWholePicture(t *testing.T) {
	frame := galleryFrame(t, 3, 1101)
	want := picture(t, frame, render.Options{})
	useOwnRenderer(t, func(r *render.Renderer) { r.SetUploadBudget(0) })
	if got, draws := drawProgressively(t, frame, 1e5); draws < 2 || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("after %d draws, %d pixels differ", draws, differing(got, want, 0))
	}
}

func TestAnUnfinishedUploadSpoilsNoPictureAndLeavesNothing(t *testing.T) {
	frame, empty := galleryFrame(t, 3, 1101), newModel(t).frame()
	useOwnRenderer(t, func(r *render.Renderer) { r.SetUploadBudget(0) })
	settle := func() (objects int) {
		for range 12 {
			picture(t, empty, render.Options{})
		}
		onThread(t, func(r *render.Renderer) error { objects = r.Objects(); return nil })
		return objects
	}
	want := picture(t, frame, render.Options{})
	idle := settle()
	drawProgressively(t, frame, 2)
	if !bytes.Equal(picture(t, frame, render.Options{Progressive: true}).Pix, want.Pix) {
		t.Error("the picture differs")
	}
	settle()
	drawProgressively(t, frame, 2)
	if left := settle(); left != idle {
		t.Errorf("%d objects remain, want %d", left, idle)
	}
}

// BenchmarkFirstDraws brings in eight textures of 4096×4096, and reports the longest that a window would stand still.
func BenchmarkFirstDraws(b *testing.B) {
	for _, mode := range []string{"AtOnce", "Progressive"} {
		b.Run(mode, func(b *testing.B) {
			options := render.Options{Width: 800, Height: 800, Progressive: mode == "Progressive"}
			picture(b, galleryFrame(b, 2, 32), options) // builds the programs
			var longest time.Duration
			for b.Loop() {
				b.StopTimer()
				frame := galleryFrame(b, 8, 4096)
				b.StartTimer()
				onThread(b, func(r *render.Renderer) (err error) {
					target := r.NewTarget()
					defer target.Close()
					for due := true; due && err == nil; due = target.Unfinished() {
						began := time.Now()
						err = r.Draw(target, frame, options)
						gl.Finish()
						longest = max(longest, time.Since(began))
					}
					return err
				})
			}
			b.ReportMetric(longest.Seconds()*1000, "ms/longest-draw")
		})
	}
}

func TestAHiddenMaterialHoldsNoPixelsAndStillComesBack(t *testing.T) {
	plain := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range plain.Pix {
		plain.Pix[i] = [4]byte{200, 40, 90, 255}[i%4]
	}
	var file bytes.Buffer
	if err := png.Encode(&file, plain); err != nil {
		t.Fatal(err)
	}
	source, err := texture.DecodePicture(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	b := newModel(t)
	b.square(rig.Vec3{}, 3, white).Texture = 0
	frame := b.frame(source)

	frame.Figures[0].Hidden = []bool{true}
	picture(t, frame, render.Options{})
	frame.Figures[0].Hidden = nil
	if held := source.Release(); held != 0 {
		t.Errorf("%d bytes of pixels are still held", held)
	}
	got, want := picture(t, frame, render.Options{}), picture(t, b.frame(texture.NewPicture(plain)), render.Options{})
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("once it is shown, %d pixels differ", differing(got, want, 0))
	}
}
