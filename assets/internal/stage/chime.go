package stage

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

var crookFoot = rig.V(-11.1, 0, 3)

// addChime hangs a glass bell with a paper sail from a wooden crook.
func (s island) addChime() {
	const cord, bell, sailTop, drop = 1, 1.3, 3.1, 5.4 // lengths below the hook
	at := func(x, y float64) rig.Vec3 { return crookFoot.Add(rig.V(x, y, -0.2*x)) }
	hook := at(2.1, 12.3)
	crook := shape.Spline(at(0, -0.1), at(-0.1, 4), at(-0.25, 8), at(-0.3, 10.5), at(-0.1, 12.3), at(0.6, 13.3), at(1.6, 13.2), hook)
	s.fix(s.soft.Tinted(timber), shape.Sweep{
		Path: crook, Width: shape.Through(0, 0.26, 0.7, 0.17, 1, 0.11), Sides: 8, Steps: 20, Spacing: shape.Through(0, 0, 0.35, 0.7, 1, 1),
	}.Mesh(), shape.Ball(0.19, 8).Move(hook))
	s.fix(s.soft.Tinted(leaf), blade(rig.V(-0.9, 0.9, 0), 0.26).Move(crook(0.76)), blade(rig.V(0.8, 0.8, 0), 0.22).Move(crook(0.4)))

	below := func(length float64) rig.Vec3 { return hook.Sub(shape.Up.Scale(length)) }
	heights := shape.Through(0, 0, 0.25, cord, 0.5, cord+bell, 0.75, sailTop+0.4, 1, drop)
	chain := s.Hang(model.Chain{
		Name: "風鈴飾り", Parent: boneRoot, Path: func(t float64) rig.Vec3 { return below(heights(t)) },
		Links: 4, Radius: 0.2, Swing: 45, Group: groupMoving,
	})
	for link, end := range []float64{cord, cord + bell, sailTop + 0.05} {
		s.Add(model.Unlit(paint.Hex(0xE0606E)), shape.Rod(chain.Path(chain.Place(link)), below(end), 0.035, 4).Bind(chain.Bone(link)))
	}
	glass := s.soft.Textured(s.Picture("island_bell", bellTexture()))
	glass.Gloss = 0.5
	s.Add(glass, shape.Lathe(16, 0, 0, 0.35, -0.06, 0.66, -0.28, 0.84, -0.62, 0.84, -0.96, 0.68, -bell, 0.6, -bell, 0, -0.8).
		Each(func(v *shape.Vertex) { v.U, v.V = 4*v.U, 0.02-v.Pos.Y/bell*0.96 }).Move(below(cord)).Bind(chain.Bone(1)))
	s.Add(s.soft.Tinted(gold), shape.Ball(0.14, 8).Move(below(cord+bell+0.1)).Bind(chain.Bone(2)))
	sail := shape.Ribbon(shape.Line(below(sailTop), below(drop)), nil, shape.Constant(0.36), 0, 6)
	s.Add(s.soft.Textured(s.Picture("island_sail", sailTexture())), sail.Weigh(func(v shape.Vertex) shape.Skin {
		return shape.Blend(v.V, chain.Bone(2), shape.Handover{Bone: chain.Bone(3), From: 0, To: 0.35})
	}))
}

func bellTexture() *paint.Canvas {
	canvas := paint.New(64, 64, paint.Gradient(paint.At(0.1, paint.Hex(0xF2FCFF)), paint.At(0.9, paint.Hex(0x9ADCF5))))
	canvas.Band(paint.Hex(0x5C9BE8), 0.88, 1)
	canvas.Ellipse(paint.Solid(pink), 0.25, 0.48, 0.12, 0.12)
	canvas.Ellipse(paint.Solid(paint.White), 0.75, 0.66, 0.08, 0.08)
	return canvas
}

func sailTexture() *paint.Canvas {
	canvas := paint.New(32, 128, paint.Gradient(paint.At(0.2, cream), paint.At(0.9, pink)))
	canvas.Stroke(paint.Solid(paint.Hex(0xE0606E)), paint.Tapered(0.05), 0.5, 0.15, 0.36, 0.35, 0.62, 0.55, 0.48, 0.8)
	return canvas
}
