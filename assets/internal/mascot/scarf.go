package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

func (f figure) addScarf() {
	wool := f.cloth.Textured(f.Picture("mascot_wool", woolTexture()))
	// Two turns, which dip at the front to clear her chin.
	turn := func(radius, tube, y, dip, lean float64) shape.Mesh {
		return shape.Ring(radius, tube, 24, 10).Each(func(v *shape.Vertex) {
			v.Pos.Y *= 1 + 0.15*math.Cos(2*math.Pi*v.U+3)
		}).Smooth().Turn(shape.Left, -dip).Turn(shape.Front, lean).Move(rig.V(0, y, 0))
	}
	f.Add(wool, shape.Join(turn(0.74, 0.36, 13.48, 11, 4), turn(0.86, 0.38, 13.08, 16, -3)).Bind(boneChest))

	striped := f.cloth.Textured(f.Picture("mascot_scarf", scarfTexture()))
	for _, end := range []struct {
		name   string
		links  int
		facing rig.Vec3
		path   shape.Path
	}{
		{"マフラーA", 9, rig.V(0.2, 0.2, 1), shape.Spline(
			rig.V(0.3, 13.4, 0.8), rig.V(0.75, 13, 1.55), rig.V(1.5, 11.4, 2.1), rig.V(2.3, 9, 2.7), rig.V(2.9, 5.9, 3.1))},
		{"マフラーB", 8, rig.V(-0.2, 0.2, 1), shape.Spline(
			rig.V(-0.1, 13.4, 0.8), rig.V(-0.55, 13, 1.5), rig.V(-1.1, 11.6, 2.1), rig.V(-1.7, 9.6, 2.7), rig.V(-2.2, 7.1, 3.1))},
	} {
		chain := f.Hang(model.Chain{
			Name: end.name, Parent: boneChest, Path: end.path, Start: 0.08, Links: end.links,
			Radius: 0.25, Swing: 50, Group: groupCloth, Hits: []model.Group{groupHead, groupTrunk, groupArms, groupSkirtBall},
		})
		width := shape.Through(0, 0.28, 0.2, 0.48, 1, 0.66)
		f.Add(striped, chain.Carry(shape.Ribbon(end.path, shape.Line(end.facing, end.facing), width, 0.3, 3*end.links)))
	}
	f.Add(f.cloth.Tinted(mint), shape.Ball(0.42, 10).Stretch(1.15, 0.95, 0.85).Move(rig.V(0.1, 13.35, 1.2)).Bind(boneChest))
}

// woolTexture is one turn of the scarf, darker toward its folds.
func woolTexture() *paint.Canvas {
	fold := paint.Hex(0x2FA5A4)
	canvas := paint.New(256, 128, paint.Gradient(paint.At(0.15, fold), paint.At(0.36, paint.Hex(0x72E0CC)), paint.At(0.55, mint), paint.At(0.78, fold)))
	for _, x := range []float64{0.1, 0.36, 0.62} {
		canvas.Stroke(paint.Solid(fold).Faded(0.8), paint.Tapered(0.012), x, 0.42, x+0.12, 0.5, x+0.26, 0.52)
	}
	return canvas
}

func scarfTexture() *paint.Canvas {
	canvas := paint.New(64, 256, paint.Gradient(paint.At(0.1, mint), paint.At(0.9, paint.Hex(0x8BE6CF))))
	for _, y := range []float64{0.79, 0.86} {
		canvas.Fill(paint.Solid(cream), shape.Polygon(0, y+0.035, 0.5, y, 1, y+0.035, 1, y+0.07, 0.5, y+0.035, 0, y+0.07))
	}
	return canvas
}
