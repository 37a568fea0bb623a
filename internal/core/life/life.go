// Package life lays over a model's motions what they leave out: blinks, breath, relaxed arms and a gaze, as well as
// the user's touch-ups and a fit of the travel to the legs. All of it follows from a seed and the step, or lies in a
// [State] that can be copied. Space is that of package rig.
package life

import (
	"math"
	"slices"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

const (
	stepsPerSecond = 60
	degree         = math.Pi / 180
)

var (
	axisX, axisZ = rig.V(1, 0, 0), rig.V(0, 0, 1)
	forward      = rig.V(0, 0, -1)
)

// Settings say what is laid over the motions. The zero value changes nothing.
type Settings struct {
	Blink, Breathe bool
	Gaze           float64 // from 0 to 1
	Travel         float64 // multiplies how far the body and the feet move; 0 is 1
	TouchUps       []TouchUp
}

// TouchUp turns a bone about its own axes, and moves it along its parent's, from where the motions put it.
type TouchUp struct {
	Bone int
	rig.Transform
}

// Moment is what one step is made from.
type Moment struct {
	Settings
	Seed   uint64
	Step   int
	Target rig.Vec3 // of the gaze, in model space
	Bound  []int    // the bones that something other than a layer has posed
	// Advance is false when a step is only posed again, after an edit.
	Advance bool
}

// State is what eases from step to step. In the first step of a zero State everything is in place at once.
type State struct {
	started bool
	breath  float64 // from 0 to 1
	arms    [2]armState
	gaze    gaze

	// What Apply has written over. The first of the bones, up to resting, are the relaxed arms'.
	bones   []savedBone
	resting int
	blink   savedMorph
}

type savedBone struct {
	bone  int
	value rig.Transform
}

type savedMorph struct {
	saved  bool
	weight float64
}

// Clone returns a copy that shares nothing with s.
func (s State) Clone() State {
	s.bones = slices.Clone(s.bones)
	for side := range s.arms {
		s.arms[side].shares = slices.Clone(s.arms[side].shares)
	}
	return s
}

// Apply writes into the mixer's pose, until Restore. scratch has room for a weight for each morph.
func (s *State) Apply(body *Body, mixer *motion.Mixer, at Moment, scratch []float64) {
	pose := mixer.Pose()
	s.bones, s.blink = s.bones[:0], savedMorph{}
	s.breath = s.approach(s.breath, at.Breathe, at)
	for side := range s.arms {
		s.relaxArm(&body.arms[side], &s.arms[side], mixer, &at)
	}
	s.resting = len(s.bones)
	if at.Travel != 0 && at.Travel != 1 {
		for _, bone := range body.travelling {
			local := s.edit(pose, bone)
			local.Pos = local.Pos.Scale(at.Travel)
		}
	}
	s.breathe(body, pose, at)
	for _, touch := range at.TouchUps {
		local := s.edit(pose, touch.Bone)
		local.Pos, local.Rot = local.Pos.Add(touch.Pos), local.Rot.Mul(touch.Rot)
	}
	s.look(body, pose, at)
	if at.Blink {
		s.closeEyes(body, mixer, at, scratch)
	}
	s.started = s.started || at.Advance
}

// Restore gives the mixer's pose back what Apply wrote over, so that nothing piles up in it.
func (s *State) Restore(body *Body, pose *rig.Pose) { s.restore(body, pose, 0) }

func (s *State) restore(body *Body, pose *rig.Pose, from int) {
	for _, saved := range slices.Backward(s.bones[from:]) {
		pose.Local[saved.bone] = saved.value
	}
	if s.blink.saved {
		pose.Morphs[body.face.Blink] = s.blink.weight
	}
}

// Beneath returns the solved pose without what will be laid over the next motion too, for that to blend in from.
// It keeps the relaxed arms, which give way to a motion.
func (s *State) Beneath(body *Body, solved *rig.Pose) *rig.Pose {
	if len(s.bones) == s.resting && !s.blink.saved {
		return solved
	}
	pose := solved.Clone()
	pose.World = nil
	s.restore(body, pose, s.resting)
	return pose
}

func (s *State) edit(pose *rig.Pose, bone int) *rig.Transform {
	s.bones = append(s.bones, savedBone{bone, pose.Local[bone]})
	return &pose.Local[bone]
}

// turn rotates a bone, if the model has it, about its parent's axes.
func (s *State) turn(pose *rig.Pose, bone int, by rig.Quat) {
	if bone != rig.None {
		local := s.edit(pose, bone)
		local.Rot = by.Mul(local.Rot)
	}
}

// approach moves a share evenly toward 1 or 0.
func (s *State) approach(share float64, on bool, at Moment) float64 {
	const fadeSteps = 40
	change := 1.0 / fadeSteps
	if !s.started || !at.Advance {
		change = 1
	}
	if !on {
		change = -change
	}
	return min(max(share+change, 0), 1)
}

func smoothstep(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}
