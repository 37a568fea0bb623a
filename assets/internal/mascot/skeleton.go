package mascot

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// The standard bones that are not paired.
const (
	boneRoot   = "全ての親"
	boneCentre = "センター"
	boneGroove = "グルーブ"
	boneHips   = "下半身"
	boneSpine  = "上半身"
	boneChest  = "上半身2"
	boneNeck   = "首"
	boneHead   = "頭"
	boneEyes   = "両目"
)

// Heights along her middle.
const (
	waistY = 10.6
	chestY = 11.6
	neckY  = 13.2
	chinY  = 13.75
	headY  = 14.1
)

// The arm, measured along it from the shoulder.
const (
	armDrop = 38 // degrees below level
	elbowAt = 2.25
	wristAt = 4.3
)

var (
	collarbone = rig.V(0.3, 12.8, 0.1)
	shoulder   = rig.V(1.25, 12.55, 0.1)
	hip        = rig.V(0.72, 9.2, 0)
	knee       = rig.V(0.72, 5.1, -0.12)
	ankle      = rig.V(0.72, 1.1, 0.12)
	toe        = rig.V(0.72, 0, -1.2)

	// armSpace has the shoulder at its origin, X along the arm and Y through the back of the hand.
	armSpace = rig.Transform{Pos: shoulder, Rot: rig.AxisAngle(rig.V(0, 0, 1), -armDrop*shape.Degree)}
)

func alongArm(distance float64) rig.Vec3 { return armSpace.Apply(rig.V(distance, 0, 0)) }

func (f figure) addSkeleton() {
	f.Limb("",
		model.Bone{Name: boneRoot, Kind: model.Moves},
		model.Bone{Name: boneCentre, At: rig.V(0, 7, 0), Kind: model.Moves},
		model.Bone{Name: boneGroove, At: rig.V(0, 7.2, 0), Kind: model.Moves},
		model.Bone{Name: boneSpine, At: rig.V(0, waistY, 0)},
		model.Bone{Name: boneChest, At: rig.V(0, chestY, 0)},
		model.Bone{Name: boneNeck, At: rig.V(0, neckY, 0.1)},
		model.Bone{Name: boneHead, At: rig.V(0, headY, 0.1)},
		model.Bone{Name: "頭先", At: rig.V(0, chinY+headHeight, 0.1), Kind: model.Tip})
	f.Limb(boneHead, model.Bone{Name: boneEyes, At: rig.V(0, chinY+headHeight+1, -0.6)})
	f.Limb(boneGroove,
		model.Bone{Name: boneHips, At: rig.V(0, waistY, 0)},
		model.Bone{Name: "下半身先", At: rig.V(0, hip.Y, 0), Kind: model.Tip})
	for _, s := range sides {
		f.addLimbBones(s)
	}
}

func (f figure) addLimbBones(s side) {
	bone := func(name string, at rig.Vec3, kind model.Kind) model.Bone {
		return model.Bone{Name: s.name(name), At: s.point(at), Kind: kind}
	}
	f.Limb(boneChest,
		bone("肩", collarbone, model.Turns),
		bone("腕", shoulder, model.Turns),
		bone("腕捩", alongArm(elbowAt/2), model.Twists),
		bone("ひじ", alongArm(elbowAt), model.Turns),
		bone("手捩", alongArm((elbowAt+wristAt)/2), model.Twists),
		bone("手首", alongArm(wristAt), model.Turns),
		bone("手先", alongArm(wristAt+palmLength), model.Tip))
	f.Limb(boneHips,
		bone("足", hip, model.Link), bone("ひざ", knee, model.Link),
		bone("足首", ankle, model.Link), bone("つま先", toe, model.Tip))
	f.Limb(boneRoot, bone("足ＩＫ", ankle, model.Goal), bone("つま先ＩＫ", toe, model.Goal))
	f.AddIK(model.IK{
		Goal: s.name("足ＩＫ"), Tip: s.name("足首"), Links: []string{s.name("ひざ"), s.name("足")}, Iterations: 40, Step: 0.5,
	})
	f.AddIK(model.IK{
		Goal: s.name("つま先ＩＫ"), Tip: s.name("つま先"), Links: []string{s.name("足首")}, Iterations: 3, Step: 1,
	})
}

// Collision groups. What hangs over the skirt rests on one ball that stands in for it.
const (
	groupHead model.Group = iota
	groupTrunk
	groupArms
	groupLegs
	groupSkirtBall
	groupHair
	groupCloth
	groupSkirt
)

func (f figure) addColliders() {
	ball := func(bone string, group model.Group, centre rig.Vec3, radius float64) {
		f.Collider(bone, group, centre, centre, radius)
	}
	ball(boneHead, groupHead, rig.V(0, 16.05, 0), 2.3)
	f.Collider("頭先", groupHead, rig.V(-0.7, 15.15, -0.55), rig.V(0.7, 15.15, -0.55), 1.7) // the cheeks
	f.Collider(boneChest, groupTrunk, rig.V(-0.45, 12.1, 0), rig.V(0.45, 12.1, 0), 0.9)
	ball(boneSpine, groupTrunk, rig.V(0, 11, 0), 1)
	ball(boneHips, groupLegs, rig.V(0, 9.3, 0), 1.25)
	ball("下半身先", groupSkirtBall, rig.V(0, 7.5, 0), 2.6)
	for _, s := range sides {
		limb := func(bone string, group model.Group, from, to rig.Vec3, radius float64) {
			f.Collider(s.name(bone), group, s.point(from), s.point(to), radius)
		}
		limb("腕", groupArms, shoulder, alongArm(elbowAt), 0.45)
		limb("ひじ", groupArms, alongArm(elbowAt), alongArm(wristAt), 0.5)
		limb("足", groupLegs, hip.Lerp(knee, 0.1), knee, 0.72)
		limb("ひざ", groupLegs, knee, ankle, 0.55)
	}
}
