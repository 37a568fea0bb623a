package render_test

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/internal/picture/inspect"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

const exampleMotion = "corpus/example/example_motion/example_motion.mdf"

// BenchmarkDraw plays a scene at 800×800 with four samples a pixel and waits for each frame.
func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name, input     string
		options         render.Options
		orbit, shadowed bool
	}{
		{name: "Gene", input: exampleMotion},
		{name: "GeneOrbit", input: exampleMotion, orbit: true},
		{name: "GeneSelfShadow", input: exampleMotion, shadowed: true},
		{name: "GeneOverlays", input: exampleMotion, options: render.Options{Overlay: overlay.Options{Shown: everyOverlay}}},
		{name: "WindDemo", input: "demo:wind"},
	} {
		b.Run(c.name, func(b *testing.B) {
			if c.input == exampleMotion {
				c.input = corpus.Path(b, c.input)
			}
			c.options.Width, c.options.Height = 800, 800
			playing := openScene(b, 180, []string{c.input})
			var frame scene.Frame
			var target *render.Target
			draw := func(r *render.Renderer) error {
				if err := playing.Step(); err != nil {
					return err
				}
				if playing.Capture(&frame); c.orbit {
					turn := rig.AxisAngle(rig.V(0, 1, 0), float64(playing.Now()%100)/500)
					frame.Camera.Eye = rig.Transform{Rot: turn}.Mul(frame.Camera.Eye)
				}
				frame.Look.SelfShadow = frame.Look.SelfShadow || c.shadowed
				c.options.Overlay.Inspection = inspect.Scene(playing, &frame, c.options.Overlay.Shown)
				defer gl.Finish()
				return r.Draw(target, &frame, c.options)
			}
			onThread(b, func(r *render.Renderer) error { target = r.NewTarget(); return draw(r) })
			for b.Loop() {
				onThread(b, draw)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			onThread(b, func(*render.Renderer) error { target.Close(); return nil })
		})
	}
}

// BenchmarkPicture is one shot of a suite, read back but not encoded.
func BenchmarkPicture(b *testing.B) {
	var frame scene.Frame
	openScene(b, 120, []string{corpus.Path(b, exampleMotion)}).Capture(&frame)
	options := render.Options{Width: 640, Height: 480}
	picture(b, &frame, options)
	for b.Loop() {
		picture(b, &frame, options)
	}
}

// BenchmarkLargeModel poses and draws half a million vertices on 2,000 bones.
func BenchmarkLargeModel(b *testing.B) {
	model := newModel(b, make([]rig.Vec3, 2000)...)
	model.sheet(707, white, func(u, v float64) (rig.Vec3, rig.Vec3) { return rig.V(8*u-4, 4-8*v, 0), rig.V(0, 0, -1) })
	for i := range model.Vertices {
		model.Vertices[i].Bones[0] = int32(i * 2000 / len(model.Vertices))
	}
	frame, options := model.frame(), render.Options{Width: 800, Height: 800}
	picture(b, frame, options)
	for b.Loop() {
		frame.Figures[0].Bones[0].Pos.Z += 0.001
		picture(b, frame, options)
	}
}
