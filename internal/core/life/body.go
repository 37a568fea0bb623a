package life

import (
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
