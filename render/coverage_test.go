package render_test

import (
	"image"
	"image/draw"
	"testing"

	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

func TestLeavingOutClearTrianglesChangesNoPixel(t *testing.T) {
	patches := image.NewNRGBA(image.Rect(0, 0, 500, 512))
	for _, patch := range []image.Rectangle{image.Rect(64, 64, 96, 128), image.Rect(300, 383, 304, 384)} {
		draw.Draw(patches, patch, image.NewUniform(green), image.Point{}, draw.Src)
	}
	drawn := func(whole bool, side int) *image.NRGBA {
		b := newModel(t)
		b.sheet(40, white, func(u, v float64) (rig.Vec3, rig.Vec3) { return rig.V(8*u-4, 4-8*v, 0), rig.V(0, 0, -1) }).Texture = 0
		b.square(rig.V(0, 0, 1), 2, red)
		if whole { // a material whose UVs may move is never trimmed
			b.Morphs = []rig.Morph{{UVs: []rig.UVOffset{{}}}}
		}
		return picture(t, b.frame(texture.NewPicture(patches)), render.Options{Width: side, Height: side})
	}
	for _, side := range []int{40, 400} {
		got := drawn(false, side)
		if _, shown := region(got, green, 30); shown == 0 || differing(got, drawn(true, side), 0) > 0 {
			t.Errorf("at %d: %d pixels of the patches, and %d that differ", side, shown, differing(got, drawn(true, side), 0))
		}
	}
}
