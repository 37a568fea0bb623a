// Package checktest has a picture for tests of checking.
package checktest

import (
	"image"
	"image/color"
	"math"

	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/rig"
)

// Sketch is a head with one lock of hair, drawn without OpenGL so that each change is exactly known.
type Sketch struct {
	Samples   int     // along each side of a pixel; 1 is no anti-aliasing
	LockShift float64 // of its tip, in pixels
	Shade     uint8   // taken from the face's red
	Fade      uint8   // taken from the alpha of the face's middle
}

func (s Sketch) colorAt(x, y float64) color.NRGBA {
	along := (y - 70) / 60
	switch radius := math.Hypot(x-160, y-110); {
	case along > 0 && along < 1 && math.Abs(x-95-8*along-s.LockShift*along*along) < 4-2*along:
		return color.NRGBA{40, 150, 160, 255}
	case radius < 10:
		return color.NRGBA{250 - s.Shade, 215, 190, 255 - s.Fade}
	case radius < 48:
		return color.NRGBA{250 - s.Shade, 215, 190, 255}
	case radius < 50:
		return color.NRGBA{30, 20, 20, 255}
	case y > 200+x/90:
		return color.NRGBA{90, 110, 80, 255}
	}
	return color.NRGBA{215, 228, 245, 255}
}

// Draw returns the picture, 320×240.
func (s Sketch) Draw() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 320, 240))
	n := max(1, s.Samples)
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

// State returns what a baseline would record of it.
func (s Sketch) State() *state.State {
	return &state.State{
		Renderer: "pencil",
		Models:   []state.Model{{Alias: "hero", Bones: []state.Bone{{Name: "hair_L3", Parent: rig.None, Position: [3]float64{s.LockShift}, Rotation: [4]float64{3: 1}}}}},
		Values:   []state.Value{{Owner: "Hair", Name: "ConstantForce", Text: map[bool]string{true: "8", false: "9"}[s.LockShift == 0]}},
	}
}
