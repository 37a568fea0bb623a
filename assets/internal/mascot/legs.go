package mascot

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const bootTop, strapY = 3.45, 1.7

// aroundLeg turns radius, height pairs about the left leg.
func aroundLeg(pairs ...float64) shape.Mesh {
	forward := shape.Through(ankle.Y, ankle.Z, 3.4, 0.06, knee.Y, knee.Z, hip.Y, hip.Z)
	return shape.Lathe(14, pairs...).Each(func(v *shape.Vertex) { v.Pos = v.Pos.Add(rig.V(hip.X, 0, forward(v.Pos.Y))) })
}

func (s side) legSkin(v shape.Vertex) shape.Skin {
	return shape.Blend(v.Pos.Y, s.name("足首"),
		shape.Handover{Bone: s.name("ひざ"), From: ankle.Y - 0.1, To: ankle.Y + 0.6},
		shape.Handover{Bone: s.name("足"), From: knee.Y - 0.5, To: knee.Y + 0.5},
		shape.Handover{Bone: boneHips, From: hip.Y - 0.7, To: hip.Y + 0.5})
}

func (f figure) addLegs() {
	leggings := f.cloth.Tinted(paint.Hex(0x4A4A78))
	f.Add(leggings, shape.Ball(1, 12).Stretch(1.25, 1.05, 0.9).Move(rig.V(0, hip.Y, 0)).Bind(boneHips))
	leg := aroundLeg(0.3, hip.Y+0.4, 0.6, hip.Y-0.1, 0.69, 8.4, 0.68, 7.5, 0.61, 6.5, 0.5, knee.Y+0.55, 0.46, knee.Y+0.2,
		0.45, knee.Y-0.15, 0.48, knee.Y-0.55, 0.53, 3.9, 0.5, bootTop-0.3)
	for _, s := range sides {
		wear := func(material model.Material, meshes ...shape.Mesh) {
			f.Add(material, s.mesh(shape.Join(meshes...).Weigh(s.legSkin)))
		}
		wear(leggings, leg)
		wear(f.cloth.Tinted(leather), aroundLeg(0.58, bootTop-0.3, 0.54, 2.5, 0.43, 1.8, 0.4, 1.4, 0.43, 1, 0.47, 0.5), foot())
		wear(f.cloth.Tinted(paint.Hex(0x5E3D38)), sole())
		wear(f.cloth.Tinted(cream), aroundLeg(0.48, bootTop, 0.62, bootTop+0.03, 0.67, bootTop-0.15, 0.71, bootTop-0.62, 0.67, bootTop-0.72, 0.5, bootTop-0.7), bootWing())
		wear(f.cloth.Tinted(paint.Hex(0x5E3D38)), aroundLeg(0.4, strapY+0.13, 0.47, strapY+0.11, 0.46, strapY-0.11, 0.38, strapY-0.13))
		wear(f.metal, shape.Star(4, 0.24, 0.1).Slab(0.1, 0.03).Move(rig.V(hip.X, strapY, -0.39)))
	}
}

// The foot, from the heel to the toe.
var (
	footLine      = shape.Line(rig.V(hip.X, soleHeight, 0.68), rig.V(hip.X, soleHeight, -1.35))
	footHalfWidth = shape.Through(0, 0, 0.03, 0.27, 0.15, 0.46, 0.45, 0.5, 0.7, 0.58, 0.88, 0.5, 0.97, 0.26, 1, 0)
	footHeight    = shape.Through(0, 0, 0.03, 0.45, 0.15, 1, 0.38, 1.3, 0.64, 0.82, 0.85, 0.7, 0.97, 0.38, 1, 0)
	footSpacing   = shape.Through(0, 0, 0.08, 0.03, 0.25, 0.18, 0.75, 0.85, 0.92, 0.97, 1, 1)
)

const soleHeight = 0.2

func foot() shape.Mesh {
	return shape.Sweep{
		Path: footLine, Facing: shape.Line(shape.Up, shape.Up), Width: footHalfWidth, Depth: footHeight,
		Sides: 12, Steps: 12, Spacing: footSpacing,
	}.Mesh().Without(func(v shape.Vertex) bool { return v.Pos.Y < soleHeight+1e-6 })
}

func sole() shape.Mesh {
	const steps, welt = 12, 1.07
	outline := make(shape.Outline, 2*steps)
	for i := range steps + 1 {
		t := footSpacing(float64(i) / steps)
		forward := shape.Mix(footLine(0.5).Z, footLine(t).Z, welt)
		outline[i] = rig.V(footHalfWidth(t)*welt, forward, 0)
		outline[(2*steps-i)%(2*steps)] = rig.V(-footHalfWidth(t)*welt, forward, 0)
	}
	return outline.Slab(soleHeight+0.04, 0.04).Turn(shape.Left, 90).Move(rig.V(hip.X, soleHeight/2+0.02, 0))
}

// bootWing is three feathers on the outside of the cuff.
func bootWing() shape.Mesh {
	root, outward := rig.V(hip.X+0.62, bootTop-0.55, 0.1), rig.V(0.8, 0, -0.6)
	var feathers []shape.Mesh
	for _, tip := range []rig.Vec3{rig.V(0.55, 1, 0.6), rig.V(0.62, 0.5, 0.72), rig.V(0.5, 0.05, 0.62)} {
		taper := shape.Through(0, 0.5, 0.6, 1, 0.88, 0.65, 1, 0)
		feathers = append(feathers, shape.Sweep{
			Path:   shape.Spline(root, root.Add(tip.Scale(0.55)).Sub(rig.V(0, 0.1, 0)), root.Add(tip)),
			Facing: shape.Line(outward, outward), Width: taper.Times(0.18), Depth: taper.Times(0.06), Sides: 6, Steps: 6,
		}.Mesh())
	}
	return shape.Join(feathers...)
}
