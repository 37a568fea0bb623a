package export

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// tape keeps something of each frame that is drawn, and paints it in the background's colour.
type tape struct {
	measure func(*display.Frame) float64
	seen    []float64
}

func (p *tape) Frame(_ *engine.Scene, frame *display.Frame, _ render.Options) (*image.NRGBA, error) {
	p.seen = append(p.seen, p.measure(frame))
	return &image.NRGBA{Pix: []byte{uint8(255 * frame.Stage.Background[0]), 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, nil
}

func TestAnEvenMovementIsEvenAtEveryRate(t *testing.T) {
	for fps, exact := range map[float64]float64{24: 24, 25: 25, 50: 50, 29.97: 30000.0 / 1001, 23.976: 24000.0 / 1001, 12.5: 12.5, 60: 60} {
		subject := open(t, engine.Options{}, nil, "0 CAMERA|0,0,0|0,0,0|10|30|0", "1 CAMERA|0,0,0|0,0,0|130|30|2") // a unit a step
		p := &tape{measure: func(f *display.Frame) float64 { return f.Camera.Distance }}
		m := movie(filepath.Join(t.TempDir(), "a.png"))
		m.FPS, m.Duration = fps, 30
		must(t, Render(t.Context(), subject, p, m))
		if len(p.seen) != int(math.Ceil(exact/2)) {
			t.Errorf("half a second at %v has %d frames", fps, len(p.seen))
		}
		for i, got := range p.seen {
			if want := 20 + 60*float64(i)/exact; math.Abs(got-want) > 1e-6 {
				t.Fatalf("at %v a second, frame %d is at %v, want %v", fps, i, got, want)
			}
		}
	}
}

func TestALoopHasNoJumpAtItsSeam(t *testing.T) {
	subject := open(t, engine.Options{}, []string{"demo:/mascot.pmd", "demo:/walk.vmd"}, "0 WIND_PRESET|*|Storm", "40 STAGE_SET|background=0,0,0")
	skeleton := subject.Models()[0].Rig().Skeleton
	arm := skeleton.Humanoid().Sides[rig.Left]
	length := skeleton.Bones()[arm.Wrist].Position.Sub(skeleton.Bones()[arm.Elbow].Position).Len()
	p := &tape{measure: func(f *display.Frame) float64 {
		bones := f.Figures[0].Bones
		if got := bones[arm.Wrist].Pos.Sub(bones[arm.Elbow].Pos).Len(); math.Abs(got-length) > 0.01 {
			t.Errorf("the forearm is %v long, want %v", got, length)
		}
		return bones[arm.Wrist].Pos.Z
	}}
	f := &film{Movie: Movie{From: 30, Duration: 100, FPS: 30}, subject: subject, painter: p} // no whole number of the walk's cycles
	must(t, f.captureSequel(t.Context()))
	var wrists, reds []float64
	for i := range f.frames() {
		picture, err := f.picture(t.Context(), i)
		must(t, err)
		wrists, reds = append(wrists, p.seen[len(p.seen)-1]), append(reds, float64(picture.Pix[0]))
	}
	must(t, f.capture(t.Context(), f.frames(), &f.frame))
	if next := p.measure(&f.frame); math.Abs(wrists[0]-next) > 1e-9 || reds[0] != reds[len(reds)-1] {
		t.Errorf("it starts with the wrist at %v and a red of %v, but what follows the end has %v and 0", wrists[0], reds[0], next)
	}
	for i := 1; i < len(wrists); i++ {
		if math.Abs(wrists[i]-wrists[i-1]) > 0.5 {
			t.Errorf("the wrist jumps from %v to %v at frame %d", wrists[i-1], wrists[i], i)
		}
	}
}
