package mascot

import (
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const torsoTop, torsoBottom = 13.25, 10.2

var (
	torsoHalfWidth = shape.Through(torsoBottom, 1.08, waistY, 1, 11.2, 1.04, 12, 1.2, 12.6, 1.24, 12.95, 1.02, torsoTop, 0.35)
	torsoHalfDepth = shape.Through(torsoBottom, 0.88, waistY, 0.82, 11.2, 0.86, 11.9, 0.97, 12.6, 0.84, 12.95, 0.64, torsoTop, 0.35)
)

func onTorso(angle, y, lift float64) rig.Vec3 {
	out := shape.Radial(angle)
	return rig.V(out.X*(torsoHalfWidth(y)+lift), y, out.Z*(torsoHalfDepth(y)+lift)+0.1*shape.Step(12, 13, y))
}

func torsoSkin(v shape.Vertex) shape.Skin {
	return shape.Blend(v.Pos.Y, boneHips,
		shape.Handover{Bone: boneSpine, From: waistY - 0.2, To: waistY + 0.6},
		shape.Handover{Bone: boneChest, From: waistY + 0.6, To: chestY + 0.5})
}

func (f figure) addTorso() {
	f.Add(f.skin, shape.Lathe(12, 0.44, headY+0.4, 0.42, headY, 0.42, chinY-0.2, 0.46, neckY-0.2).Move(rig.V(0, 0, 0.1)).
		Weigh(func(v shape.Vertex) shape.Skin {
			return shape.Blend(v.Pos.Y, boneNeck, shape.Handover{Bone: boneHead, From: chinY - 0.2, To: headY + 0.3})
		}))
	f.Add(f.cloth.Textured(f.Picture("mascot_bodice", bodiceTexture())), shape.Grid(24, 12, func(u, v float64) rig.Vec3 {
		return onTorso(360*u-180, shape.Mix(torsoTop, torsoBottom, v), 0)
	}).Weigh(torsoSkin))
	for _, s := range sides {
		for _, y := range []float64{11.15, 11.55} {
			f.Add(f.metal, shape.Ball(0.095, 8).Move(s.point(onTorso(19, y, 0.02))).Weigh(torsoSkin).Edgeless())
		}
	}
	f.addSash()
}

func (f figure) addSash() {
	const top, bottom = waistY + 0.25, waistY - 0.25
	fullness := shape.Through(0, 0, 0.25, 0.1, 0.75, 0.13, 1, 0.04)
	sash := f.cloth.Textured(f.Picture("mascot_sash", sashTexture()))
	f.Add(sash, shape.Grid(24, 4, func(u, v float64) rig.Vec3 {
		return onTorso(360*u-180, shape.Mix(top, bottom, v), fullness(v))
	}).Weigh(torsoSkin))
	f.Add(f.metal, shape.Star(4, 0.36, 0.15).Slab(0.12, 0.04).Move(onTorso(0, waistY, 0.17)).Weigh(torsoSkin))

	knot := onTorso(180, waistY, 0.3)
	lengthwise := func(v *shape.Vertex) { v.V = shape.Mix(0.05, 0.95, v.U) }
	f.Add(sash, bow().Scale(1.3).Turn(shape.Up, 180).Turn(shape.Left, -20).Move(knot).Bind(boneHips).Each(lengthwise))
	end := ribbonEnd(shape.Spline(knot, rig.V(0.4, 9.9, 1.6), rig.V(0.85, 9, 1.98)), rig.V(0.3, 0.5, 1), 0.36)
	f.Add(sash, shape.Join(end, end.Mirror()).Bind(boneHips).Each(lengthwise))
}

// bodiceTexture is a white blouse under a laced bodice with shoulder straps. The front is in the middle.
func bodiceTexture() *paint.Canvas {
	canvas := paint.New(512, 256, paint.Solid(cream))
	for _, x := range []float64{0.47, 0.5, 0.53} {
		canvas.Rect(paint.Solid(paint.Hex(0xDDD8EC)), x-0.002, 0, x+0.002, 0.6)
	}
	neckline := shape.Through(0, 0.52, 0.05, 0.49, 0.085, 0.36, 0.1, 0, 0.15, 0, 0.17, 0.34, 0.25, 0.48, 0.33, 0.34, 0.35, 0, 0.4, 0, 0.42, 0.3, 0.5, 0.38)
	panel := func(ink paint.Color, inset float64) {
		outline := shape.Polygon(1, 1, 0, 1)
		for i := range 257 {
			x := float64(i) / 256
			fromFront := max(x-0.5, 0.5-x)
			outline = append(outline, rig.V(x, inset+max(neckline(fromFront-inset/5), neckline(fromFront+inset/5)), 0))
		}
		canvas.Fill(paint.Solid(ink), outline)
	}
	panel(gold, 0)
	panel(navy, 0.028)
	return canvas
}

func sashTexture() *paint.Canvas {
	canvas := paint.New(4, 64, paint.Solid(cream))
	canvas.Band(gold, 0.16, 0.26)
	canvas.Band(gold, 0.74, 0.84)
	return canvas
}
