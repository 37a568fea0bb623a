//go:build unix

package render_test

import (
	"cmp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/internal/picture/inspect"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

const exampleMotion = "corpus/example/example_motion/example_motion.mdf"

// cpuTime is that of all the process's threads, which on a software renderer is the cost of drawing.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkDraw plays a scene at 800×800 with four samples a pixel and waits for each frame.
func BenchmarkDraw(b *testing.B) {
	room := []string{"corpus/example/gene/Gene.pmx", "corpus/example/stage/tatami_room/tatami_room.pmd"}
	gene, demo := []string{exampleMotion}, []string{"demo:wind"}
	for _, c := range []struct {
		name, look      string
		inputs          []string
		options         render.Options
		orbit, shadowed bool
	}{
		{name: "Gene", inputs: gene},
		{name: "GeneOrbit", inputs: gene, orbit: true},
		{name: "GeneSelfShadow", inputs: gene, shadowed: true},
		{name: "GeneOverlays", inputs: gene, options: render.Options{Overlay: overlay.Options{Shown: everyOverlay}}},
		{name: "GeneSoft", inputs: gene, look: "Soft"},
		{name: "GeneStage", inputs: gene, look: "Stage"},
		{name: "Room", inputs: room},
		{name: "RoomSoft", inputs: room, look: "Soft"},
		{name: "WindDemo", inputs: demo},
		{name: "WindDemoSoft", inputs: demo, look: "Soft"},
	} {
		b.Run(c.name, func(b *testing.B) {
			inputs := slices.Clone(c.inputs)
			for i, input := range inputs {
				if !strings.HasPrefix(input, "demo:") {
					inputs[i] = corpus.Path(b, input)
				}
			}
			c.options.Width, c.options.Height = 800, 800
			playing := openScene(b, 180, inputs, "0 LOOK_SET|preset="+cmp.Or(c.look, "Plain"))
			var frame display.Frame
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
			onThread(b, draw)
			before := cpuTime(b)
			for b.Loop() {
				onThread(b, draw)
			}
			b.ReportMetric(1000*(cpuTime(b)-before).Seconds()/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			onThread(b, func(*render.Renderer) error { target.Close(); return nil })
		})
	}
}

// BenchmarkPicture is one shot of a suite, read back but not encoded.
func BenchmarkPicture(b *testing.B) {
	var frame display.Frame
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
