package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// rotate turns a paired bone as q would turn the left one.
func (s side) rotate(p *anim.Pose, bone string, q rig.Quat) {
	p.Rotate(bone, rig.Quat{X: q.X, Y: s.sign * q.Y, Z: s.sign * q.Z, W: q.W})
}

// armPose is a left arm, relative to the chest. Angles are in degrees.
type armPose struct {
	upper, fore rig.Vec3 // directions
	shrug       float64
	roll        float64 // of the forearm, turning the thumb toward the palm
	lift, sweep float64 // of the hand: toward its back, and toward the little finger
	grip        float64 // 0 is a flat hand and 1 a fist
}

var relaxedArm = armPose{upper: rig.V(0.42, -1, 0.03), fore: rig.V(0.56, -1, -0.3), shrug: -3, roll: 15, lift: 20, grip: 0.24}

func (a armPose) toward(b armPose, share float64) armPose {
	mix := func(x, y float64) float64 { return shape.Mix(x, y, share) }
	return armPose{
		a.upper.Unit().Lerp(b.upper.Unit(), share), a.fore.Unit().Lerp(b.fore.Unit(), share),
		mix(a.shrug, b.shrug), mix(a.roll, b.roll), mix(a.lift, b.lift), mix(a.sweep, b.sweep), mix(a.grip, b.grip),
	}
}

func (s side) poseArm(p *anim.Pose, a armPose) {
	about := func(x, y, z, degrees float64) rig.Quat {
		return rig.AxisAngle(armSpace.Rot.Rotate(rig.V(x, y, z)), degrees*shape.Degree)
	}
	rest, shrug := armSpace.Rot.Rotate(shape.Left), about(0, 0, 1, a.shrug)
	upper := rig.Arc(rest, shrug.Inverse().Rotate(a.upper))
	s.rotate(p, s.name("肩"), shrug)
	s.rotate(p, s.name("腕"), upper)
	s.rotate(p, s.name("ひじ"), rig.Arc(rest, shrug.Mul(upper).Inverse().Rotate(a.fore)))
	s.rotate(p, s.name("手捩"), about(1, 0, 0, -a.roll))
	s.rotate(p, s.name("手首"), about(0, 1, 0, -a.sweep).Mul(about(0, 0, 1, a.lift)))
	const fist = 75
	for i, g := range fingers {
		for joint := range g.joints {
			curl := about(0, 0, 1, -fist*a.grip*(0.5+0.2*float64(i))) // the little finger closes first
			if i == 0 {
				curl = about(0.6, 0.8, 0, -fist*a.grip*0.6)
			}
			s.rotate(p, g.bone(s, joint), curl)
		}
	}
}

// placeFoot moves the left foot, or its mirror image. A positive pitch raises the heel and a
// negative one the toe, each about the end that stays on the ground.
func (s side) placeFoot(p *anim.Pose, by rig.Vec3, pitch, splay float64) {
	pivot := rig.V(ankle.X, 0, footLine(0).Z)
	if pitch > 0 {
		pivot.Z = footLine(0.92).Z
	}
	tilt := anim.Angles(pitch, 0, 0)
	p.Move(s.name("足ＩＫ"), s.point(tilt.Rotate(ankle.Sub(pivot)).Add(pivot).Sub(ankle).Add(by)))
	s.rotate(p, s.name("足ＩＫ"), anim.Angles(pitch, splay, 0))
}

// bendLegs keys the pose that leg IK should arrive at. MMD's solver stops short when a leg is
// nearly straight, and left to itself it lets the knees click.
func bendLegs(p *anim.Pose) {
	thigh, shin, waist := knee.Sub(hip), ankle.Sub(knee), rig.V(0, waistY, 0)
	restBend := math.Acos(thigh.Unit().Dot(shin.Unit()))
	toHips := rig.Transform{Pos: waist.Add(p.Bone(boneCentre).Pos), Rot: p.Bone(boneHips).Rot}.Inverse()
	for _, s := range sides {
		reach := toHips.Apply(s.point(ankle).Add(p.Bone(s.name("足ＩＫ")).Pos)).Sub(s.point(hip).Sub(waist))
		cos := (reach.Dot(reach) - thigh.Dot(thigh) - shin.Dot(shin)) / (2 * thigh.Len() * shin.Len())
		bend := rig.AxisAngle(shape.Left, min(restBend-math.Acos(min(cos, 1)), 0))
		p.Rotate(s.name("ひざ"), bend)
		p.Rotate(s.name("足"), rig.Arc(thigh.Add(bend.Rotate(shin)), reach))
	}
}

// stand plants her feet, one a little ahead of the other, with her weight toward the left (1) or the right (-1).
func stand(p *anim.Pose, weight float64) {
	left.placeFoot(p, rig.V(0.2, 0, -0.2), 0, 5)
	right.placeFoot(p, rig.V(0.14, 0, 0.15), 0, 3)
	p.Move(boneCentre, rig.V(0.3*weight, -0.006-0.028*weight*weight, 0))
	p.Turn(boneHips, 0, 2*weight, -2*weight)
}

// look turns her gaze, shared between the neck and the head.
func look(p *anim.Pose, nod, turn, lean float64) {
	p.Turn(boneNeck, 0.35*nod, 0.35*turn, 0.35*lean)
	p.Turn(boneHead, 0.65*nod, 0.65*turn, 0.65*lean)
}

// blinks shuts her eyes quickly at each time, and opens them more slowly.
func blinks(p *anim.Pose, t float64, times ...float64) {
	for _, at := range times {
		p.Morph("まばたき", anim.Hold(t, at, at+0.1, at+0.135, at+0.3))
	}
}
