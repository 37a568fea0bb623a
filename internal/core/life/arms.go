package life

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// arm is the pose in which an arm hangs. It stands in for the base motion that a model lacks.
type arm struct {
	outward float64   // the sign of X on its side
	joints  [2]int    // the upper arm and the elbow
	relaxed []TouchUp // from the shoulder to the fingers; empty if the arm cannot be lowered
}

// armState is how far each bone of arm.relaxed has got there, from 0 to 1.
type armState struct {
	shares []float64 // nil until the model first breathes
	// gestured says that the arm's pose is what a PART layer has left, to be taken back. What a FULL one leaves is kept.
	gestured bool
}

// driving says which kinds of layer have a say in a bone.
type driving struct{ full, part, added bool }

func driversOf(mixer *motion.Mixer, bone int) (d driving) {
	for layer := range mixer.Len() {
		switch use, mode := mixer.BoneUse(layer, bone); {
		case use != motion.Driven && use != motion.Overridden:
		case mode == motion.Add:
			d.added = true
		case mixer.Layer(layer).Part:
			d.part = true
		default:
			d.full = true
		}
	}
	return d
}

// hasBase reports whether a FULL layer poses the arm.
func (a *arm) hasBase(mixer *motion.Mixer) bool {
	return len(a.relaxed) == 0 || driversOf(mixer, a.joints[0]).full || driversOf(mixer, a.joints[1]).full
}

// relaxArm gives way to a layer at once, since that blends in by itself.
func (s *State) relaxArm(a *arm, state *armState, mixer *motion.Mixer, at *Moment) {
	if state.shares == nil {
		if !at.Breathe {
			return
		}
		state.shares = make([]float64, len(a.relaxed))
	}
	if a.hasBase(mixer) {
		state.gestured = false
		clear(state.shares)
		return
	}
	for layer := range mixer.Len() {
		state.gestured = state.gestured || mixer.Layer(layer).Part
	}
	pose := mixer.Pose()
	leftTurned := func(bone int) bool {
		return !state.gestured && pose.Local[bone].Rot.Angle() > 1e-6 && !driversOf(mixer, bone).added
	}
	kept := leftTurned(a.joints[0]) || leftTurned(a.joints[1])
	for i, relaxed := range a.relaxed {
		share, drivers := &state.shares[i], driversOf(mixer, relaxed.Bone)
		if kept || drivers.full || drivers.part || leftTurned(relaxed.Bone) || slices.Contains(at.Bound, relaxed.Bone) {
			*share = 0
			continue
		}
		*share = s.approach(*share, at.Breathe, *at)
		if *share == 0 {
			continue
		}
		local := s.edit(pose, relaxed.Bone)
		if drivers.added {
			local.Rot = local.Rot.Mul(relaxed.Rot.Scale(smoothstep(*share)))
		} else {
			local.Rot = local.Rot.Slerp(relaxed.Rot, smoothstep(*share))
		}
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
	rest := math.Atan2(outward*along.X, -along.Y)
	lowering := rest - b.clearAngle(joint, along.Len(), outward, rest)
	if lowering <= 0 {
		return a
	}
	skeleton, turns := b.model.Skeleton, map[int]rig.Quat{
		limbs.Arm: rig.AxisAngle(axisZ, -outward*lowering), limbs.Elbow: rig.AxisAngle(along.Cross(forward).Unit(), elbowBend),
	}
	for _, finger := range limbs.Fingers {
		if finger != rig.None {
			for _, bone := range skeleton.Subtree(finger) {
				turns[bone] = rig.AxisAngle(axisZ, -outward*fingerCurl)
			}
		}
	}
	top := limbs.Arm
	if limbs.Shoulder != rig.None && skeleton.IsAncestor(limbs.Shoulder, top) {
		top = limbs.Shoulder
	}
	for _, bone := range skeleton.Subtree(top) {
		if skeleton.Place(bone).Bone == bone { // and no sleeve
			a.relaxed = append(a.relaxed, TouchUp{bone, rig.Transform{Rot: cmp.Or(turns[bone], rig.NoRotation())}})
		}
	}
	a.joints = [...]int{limbs.Arm, limbs.Elbow}
	return a
}

// clearAngle returns the least angle from straight down at which an arm of that length, with its hand, is clear of the trunk.
func (b *Body) clearAngle(joint rig.Vec3, length, outward, rest float64) float64 {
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
		angle, margin := math.Atan2(outward*from.X, -from.Y), math.Asin(radius/distance)
		// What the arm touches at rest is part of it, whatever its weights say.
		if (part == rig.Hips || part == rig.Torso || part.IsLeg()) && angle+margin < rest {
			angles = append(angles, angle+margin)
		}
	}
	if len(angles) == 0 {
		return least
	}
	slices.Sort(angles)
	return max(angles[len(angles)-1-len(angles)/strays], least)
}
