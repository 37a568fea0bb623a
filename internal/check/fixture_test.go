package check

import (
	"context"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// sketch is a head with one lock of hair, drawn without OpenGL so that each change is exactly known.
type sketch struct {
	samples   int     // along each side of a pixel; 1 is no anti-aliasing
	lockShift float64 // of its tip, in pixels
	shade     uint8   // taken from the face's red
	fade      uint8   // taken from the alpha of the face's middle
}

func (s sketch) colorAt(x, y float64) color.NRGBA {
	along := (y - 70) / 60
	switch radius := math.Hypot(x-160, y-110); {
	case along > 0 && along < 1 && math.Abs(x-95-8*along-s.lockShift*along*along) < 4-2*along:
		return color.NRGBA{40, 150, 160, 255}
	case radius < 10:
		return color.NRGBA{250 - s.shade, 215, 190, 255 - s.fade}
	case radius < 48:
		return color.NRGBA{250 - s.shade, 215, 190, 255}
	case radius < 50:
		return color.NRGBA{30, 20, 20, 255}
	case y > 200+x/90:
		return color.NRGBA{90, 110, 80, 255}
	}
	return color.NRGBA{215, 228, 245, 255}
}

func (s sketch) draw() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 320, 240))
	n := max(1, s.samples)
	for at := range 320 * 240 {
		var sum [4]int
		for i := range n * n {
			c := s.colorAt(float64(at%320)+(float64(i%n)+0.5)/float64(n), float64(at/320)+(float64(i/n)+0.5)/float64(n))
			sum = [4]int{sum[0] + int(c.R), sum[1] + int(c.G), sum[2] + int(c.B), sum[3] + int(c.A)}
		}
		for c, total := range sum {
			picture.Pix[4*at+c] = uint8(total / (n * n))
		}
	}
	return picture
}

func (s sketch) state() *State {
	return &State{
		Renderer: "pencil",
		Models:   []Model{{Alias: "hero", Bones: []Bone{{Name: "hair_L3", Position: [3]float64{s.lockShift}, Rotation: [4]float64{3: 1}}}}},
		Values:   []Value{{Owner: "Hair", Name: "ConstantForce", Text: map[bool]string{true: "8", false: "9"}[s.lockShift == 0]}},
	}
}

func (s sketch) take(context.Context, Shot) (Picture, error) {
	return Picture{Image: s.draw(), State: s.state()}, nil
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// writeSuite puts a suite in a new folder and returns its path.
func writeSuite(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "suite.toml")
	must(t, os.WriteFile(path, []byte("version = 1\n"+body), 0o666))
	return path
}

func runSuite(t *testing.T, path string, options Options) *Report {
	t.Helper()
	suite, err := Load(path)
	must(t, err)
	report, err := suite.Run(t.Context(), options)
	must(t, err)
	return report
}
