package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const (
	palmLength = 0.62
	handScale  = 1.2
)

// aroundArm turns radius, distance pairs about the arm, in armSpace.
func aroundArm(pairs ...float64) shape.Mesh {
	const sides = 14
	return shape.Lattice(sides, len(pairs)/2-1, func(column, row int) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / float64(sides))
		return rig.V(pairs[2*row+1], pairs[2*row]*cos, pairs[2*row]*sin)
	})
}

// onArm takes a mesh from armSpace to one of her arms.
func (s side) onArm(m shape.Mesh) shape.Mesh {
	return s.mesh(m.Rotate(armSpace.Rot).Move(armSpace.Pos))
}

func (s side) armSkin(v shape.Vertex) shape.Skin {
	return shape.Blend(v.Pos.X, s.name("肩"),
		shape.Handover{Bone: s.name("腕"), From: -0.55, To: 0.35},
		shape.Handover{Bone: s.name("腕捩"), From: 0.6, To: elbowAt - 0.5},
		shape.Handover{Bone: s.name("ひじ"), From: elbowAt - 0.4, To: elbowAt + 0.4},
		shape.Handover{Bone: s.name("手捩"), From: elbowAt + 0.5, To: wristAt - 0.4},
		shape.Handover{Bone: s.name("手首"), From: wristAt - 0.15, To: wristAt + 0.15})
}

func (f figure) addArms() {
	const band, cuff = 1.05, wristAt - 0.5
	puff := aroundArm(0, -0.5, 0.3, -0.42, 0.52, -0.2, 0.63, 0.1, 0.66, 0.42, 0.6, 0.72, 0.48, 0.92, 0.36, band)
	sleeve := aroundArm(0.37, band, 0.38, 1.5, 0.39, elbowAt-0.35, 0.41, elbowAt-0.12, 0.43, elbowAt+0.12, 0.47, elbowAt+0.4,
		0.56, cuff-0.7, 0.6, cuff-0.4, 0.55, cuff-0.17, 0.42, cuff-0.03, 0.28, cuff)
	ring := func(radius, from, to float64) shape.Mesh {
		return aroundArm(radius-0.1, from, radius, from+0.02, radius+0.01, to-0.02, radius-0.1, to)
	}
	frill := aroundArm(0.28, cuff+0.3, 0.42, cuff+0.55, 0.39, cuff+0.56, 0.15, cuff+0.35)
	for _, s := range sides {
		wear := func(material model.Material, meshes ...shape.Mesh) {
			f.Add(material, s.onArm(shape.Join(meshes...).Weigh(s.armSkin)))
		}
		wear(f.cloth.Tinted(cream), puff, sleeve, frill)
		wear(f.cloth.Tinted(navy), ring(0.43, band-0.08, band+0.12), ring(0.34, cuff-0.03, cuff+0.33))
		wear(f.metal, shape.Ball(0.075, 6).Move(rig.V(cuff+0.15, 0.35, 0)).Edgeless())
	}
}

// finger is laid out from the wrist, in armSpace and before handScale.
type finger struct {
	name       string
	joints     int
	root, span rig.Vec3
	radius     float64
}

var fingers = []finger{
	{"親指", 2, rig.V(0.2, -0.04, -0.16), rig.V(0.4, -0.14, -0.42), 0.112},
	{"人指", 3, rig.V(0.56, 0, -0.23), rig.V(0.6, 0, -0.1), 0.094},
	{"中指", 3, rig.V(0.58, 0.01, -0.07), rig.V(0.66, 0, -0.02), 0.096},
	{"薬指", 3, rig.V(0.56, 0, 0.09), rig.V(0.61, 0, 0.06), 0.092},
	{"小指", 3, rig.V(0.52, -0.01, 0.23), rig.V(0.5, 0, 0.14), 0.084},
}

func (g finger) bone(s side, joint int) string { return s.name(g.name) + string('１'+rune(joint)) }

func (f figure) addHands() {
	wrist := rig.V(wristAt, 0, 0)
	palm := shape.Sweep{
		Path:   shape.Line(rig.V(-0.3, 0, 0), rig.V(palmLength+0.08, 0, 0)),
		Facing: shape.Line(shape.Up, shape.Up),
		Width:  shape.Through(0, 0.22, 0.3, 0.23, 0.6, 0.33, 0.88, 0.34, 1, 0.2),
		Depth:  shape.Through(0, 0.19, 0.3, 0.17, 0.6, 0.16, 0.88, 0.115, 1, 0),
		Sides:  10, Steps: 8,
	}.Mesh().Scale(handScale).Move(wrist)
	for _, s := range sides {
		f.Add(f.skin, s.onArm(palm.Weigh(s.armSkin)))
		for _, g := range fingers {
			f.addFinger(s, g, shape.Line(wrist.Add(g.root.Scale(handScale)), wrist.Add(g.root.Add(g.span).Scale(handScale))))
		}
	}
}

func (f figure) addFinger(s side, g finger, path shape.Path) {
	var bones []model.Bone
	var handovers []shape.Handover
	for joint := range g.joints {
		t := float64(joint) / float64(g.joints)
		bones = append(bones, model.Bone{Name: g.bone(s, joint), At: s.point(armSpace.Apply(path(t)))})
		handovers = append(handovers, shape.Handover{Bone: g.bone(s, joint), From: t - 0.15, To: t + 0.15})
	}
	f.Limb(s.name("手首"), append(bones, model.Bone{Name: s.name(g.name + "先"), At: s.point(armSpace.Apply(path(1))), Kind: model.Tip})...)
	const buried = -0.15
	f.Add(f.skin, s.onArm(shape.Sweep{
		Path: path.Part(buried, 1), Facing: shape.Line(shape.Up, shape.Up), Sides: 6, Steps: 7,
		Width:   shape.Through(0, 1, 0.85, 0.86, 0.96, 0.6, 1, 0).Times(g.radius * handScale),
		Spacing: shape.Through(0, 0, 5.0/7, 0.85, 6.0/7, 0.96, 1, 1),
	}.Mesh().Weigh(func(v shape.Vertex) shape.Skin {
		return shape.Blend(shape.Mix(buried, 1, v.V), s.name("手首"), handovers...)
	})))
}
