package life

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// StandardLeg is from hip to ankle on MMD's standard Miku, whom most dances are made for, in units.
const StandardLeg = 9.4

// Body is what the package has measured on one model. It is read-only.
type Body struct {
	model    *rig.Model
	bones    []rig.Bone
	humanoid *rig.Humanoid

	face        rig.Face
	lidIsMember []bool // as face.Lids: another lid drives it, and so counts for it

	neck     int      // the head, if there is none
	sight    rig.Vec3 // from the head's joint to between the eyes
	eyes     []eye
	eyeReach reach

	arms       [2]arm
	travelling []int // the bones whose movement is in proportion to the legs
	leg        float64
}

// eye is a bone that the gaze takes over, and how far it turns for each radian that the eyes should.
type eye struct {
	bone int
	gain float64
}

type arm struct {
	outward float64   // the sign of X on its side
	relaxed []TouchUp // the upper arm, the elbow, and then the fingers; empty if it lacks either of the two
}

// NewBody measures a model.
func NewBody(model *rig.Model) *Body {
	skeleton := model.Skeleton
	h := skeleton.Humanoid()
	b := &Body{model: model, bones: skeleton.Bones(), humanoid: h, face: model.Face(), neck: h.Head}
	b.lidIsMember = make([]bool, len(b.face.Lids))
	for _, lid := range b.face.Lids {
		for _, member := range model.Morphs[lid].Members {
			if at, found := slices.BinarySearch(b.face.Lids, member.Morph); found {
				b.lidIsMember[at] = true
			}
		}
	}
	if h.Head != rig.None {
		if h.Neck != rig.None && skeleton.IsAncestor(h.Neck, h.Head) {
			b.neck = h.Neck
		}
		b.sight = skeleton.BetweenEyes().Sub(b.bones[h.Head].Position)
		b.findEyes()
	}
	b.travelling = []int{h.Root, h.Centre, h.Groove}
	for side, limbs := range &h.Sides {
		b.arms[side] = b.measureArm(limbs, 1-2*float64(side))
		b.travelling = append(b.travelling, limbs.LegGoalParent, limbs.LegGoal, limbs.ToeGoal)
		if limbs.Leg != rig.None && limbs.Ankle != rig.None {
			b.leg = max(b.leg, b.bones[limbs.Leg].Position.Sub(b.bones[limbs.Ankle].Position).Len())
		}
	}
	b.travelling = slices.DeleteFunc(b.travelling, func(bone int) bool { return bone == rig.None })
	return b
}

// Leg returns the length from hip to ankle, or 0 for a model without legs.
func (b *Body) Leg() float64 { return b.leg }

// CanLook reports whether the model has a head.
func (b *Body) CanLook() bool { return b.humanoid.Head != rig.None }

// findEyes turns the eyes through the bone of both, where they follow it, since highlights and lids may do so too.
func (b *Body) findEyes() {
	const leastRatio = 0.1
	h, both := b.humanoid, 0.0
	for _, limbs := range &h.Sides {
		if limbs.Eye == rig.None {
			continue
		}
		own := eye{limbs.Eye, 1}
		if inherit := b.bones[own.bone].Inherit; inherit.Rotation && inherit.Source == h.Eyes && inherit.Ratio > leastRatio {
			own.gain, both = 0, 1/inherit.Ratio
		}
		b.eyes = append(b.eyes, own)
	}
	if h.Eyes != rig.None {
		if len(b.eyes) == 0 {
			both = 1
		}
		b.eyes = append(b.eyes, eye{h.Eyes, both})
	}
	if len(b.eyes) > 0 {
		sideways := b.model.EyeReach()
		b.eyeReach = reach{sideways, sideways * rig.EyeReachUp, sideways * rig.EyeReachUp}
	}
}

// measureArm finds the pose of an arm that hangs, clear of the body and of a skirt.
func (b *Body) measureArm(limbs rig.Limbs, outward float64) arm {
	const elbowBend, fingerCurl = 14 * degree, 13 * degree
	a := arm{outward: outward}
	if limbs.Arm == rig.None || limbs.Elbow == rig.None || limbs.Wrist == rig.None {
		return a
	}
	joint, wrist := b.bones[limbs.Arm].Position, b.bones[limbs.Wrist].Position
	along := wrist.Sub(joint)
	lowering := math.Atan2(outward*along.X, -along.Y) - b.clearAngle(joint, along.Len(), outward)
	if lowering <= 0 {
		return a
	}
	add := func(bone int, axis rig.Vec3, angle float64) {
		a.relaxed = append(a.relaxed, TouchUp{bone, rig.Transform{Rot: rig.AxisAngle(axis, angle)}})
	}
	add(limbs.Arm, axisZ, -outward*lowering)
	add(limbs.Elbow, along.Cross(forward).Unit(), elbowBend)
	for _, finger := range limbs.Fingers {
		if finger != rig.None {
			for _, bone := range b.model.Skeleton.Subtree(finger) {
				add(bone, axisZ, -outward*fingerCurl)
			}
		}
	}
	return a
}

// clearAngle returns the least angle from straight down at which an arm of that length, with its hand, is clear of the trunk.
func (b *Body) clearAngle(joint rig.Vec3, length, outward float64) float64 {
	const (
		least = 12 * degree
		// As shares of the length: where the forearm starts and the fingers end, the arm's radius, and the depth that it sweeps.
		// What ends above the forearm, such as a cape, lies over the arm.
		nearest, furthest, radius, behind, ahead = 0.55, 1.35, 0.09, 0.08, 0.3
		strays                                   = 50 // one vertex in so many may be touched, such as a ribbon's
	)
	var angles []float64
	for i := range b.model.Vertices {
		vertex := &b.model.Vertices[i]
		from := rig.Widen(vertex.Position).Sub(joint).Scale(1 / length)
		distance := math.Hypot(from.X, from.Y)
		if -from.Y < nearest || outward*from.X < -radius || from.Z > behind || from.Z < -ahead || distance > furthest {
			continue
		}
		part := b.model.Skeleton.Place(vertex.MainBone()).Part
		if part == rig.Hips || part == rig.Torso || part.IsLeg() {
			angles = append(angles, math.Atan2(outward*from.X, -from.Y)+math.Asin(radius/distance))
		}
	}
	if len(angles) == 0 {
		return least
	}
	slices.Sort(angles)
	return max(angles[len(angles)-1-len(angles)/strays], least)
}
