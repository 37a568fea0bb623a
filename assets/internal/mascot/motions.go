package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// Motions returns her motions by name. Idle and walk loop; glance and wave are meant to be played as PART.
func Motions() map[string]anim.Clip {
	return map[string]anim.Clip{
		"idle":   {Seconds: idleSeconds, Pose: idle},
		"walk":   {Seconds: strides * strideSeconds, Pose: walk},
		"glance": {Seconds: 2.8, Pose: glance},
		"wave":   {Seconds: 3, Pose: wave},
		"bow":    {Seconds: 3.4, Pose: bowDown},
	}
}

const idleSeconds = 10

// idle sways and breathes, each part a little after the one below it, and once looks up into the wind.
func idle(p *anim.Pose, t float64) {
	sway := func(delay float64) float64 { return anim.Wave(2*(t-delay)/idleSeconds + 0.1) }
	breath := func(delay float64) float64 { return anim.Wave(3 * (t - delay) / idleSeconds) }
	stand(p, sway(0))
	bendLegs(p)
	p.Turn(boneSpine, -1+0.7*breath(0), -1.5*sway(0.2), 1.2*sway(0.1))
	p.Turn(boneChest, -1.5-1.3*breath(0.2), -1.5*sway(0.4), -2.2*sway(0.3))
	for _, s := range sides {
		arm := relaxedArm
		arm.shrug += 1.5 * breath(0.3)
		arm.upper.X += 0.04 * s.sign * sway(0.4)
		arm.fore = arm.fore.Add(rig.V(0.05*s.sign*sway(0.7), 0, 0.05*breath(0.6)))
		arm.lift += 5 * s.sign * sway(1)
		s.poseArm(p, arm)
	}
	gaze, eyes := anim.Hold(t, 4.4, 5.3, 6.9, 7.9), anim.Hold(t, 4.3, 4.5, 6.75, 7)
	look(p, 2+0.8*breath(0.5)-9*gaze, 1.5*sway(0.6)-20*gaze, 5*sway(0.6))
	p.Turn(boneEyes, -5*eyes+3*gaze, -13*eyes+6*gaze, 0)
	blinks(p, t, 1.3, 4.2, 6.7)
	content := anim.Hold(t, 8.3, 8.5, 9.2, 9.4)
	p.Morph("笑い", content)
	p.Morph("にこり", 0.3+0.7*content)
	p.Morph("にやり", 0.25+0.6*content)
	p.Morph("お", 0.35*anim.Hold(t, 5, 5.4, 6.2, 6.7))
}

const (
	strideSeconds = 1.2
	strides       = 3
)

// walk stays on the spot: a foot on the ground moves back at an even speed, as if on a belt.
func walk(p *anim.Pose, t float64) {
	const stance, reach = 0.58, 2
	phase := t / strideSeconds // the left heel lands when it is whole
	beat := func(delay float64) float64 { return anim.Wave(phase - delay) }
	bounce := func(delay float64) float64 { return anim.Wave(2*(phase-delay) - 0.3) }
	lift := shape.Through(stance, 0, 0.73, 0.4, 0.88, 0.2, 1, 0)
	pitch := shape.Through(0, -17, 0.12, 0, 0.36, 0, stance, 26, 0.68, 36, 0.88, -2, 0.97, -17, 1, -17)
	for i, s := range sides {
		_, own := math.Modf(phase + float64(i)/2 + 1e-9)
		travel := 2 * reach / stance
		back := -reach + travel*(own-shape.Step(stance, 1, own))
		s.placeFoot(p, rig.V(0.03, lift(own), back-0.2), pitch(own), 3)

		swing := func(delay float64) float64 { return s.sign * beat(delay-0.25) }
		arm := relaxedArm
		arm.upper = rig.V(0.46, -1, 0.36*swing(0.02))
		arm.fore = rig.V(0.62+0.1*swing(0.1), -1, -0.42+0.6*swing(0.08))
		arm.sweep, arm.grip = 10*swing(0.18), 0.38
		s.poseArm(p, arm)
	}
	p.Move(boneCentre, rig.V(0.13*beat(0.03), -0.09+0.065*bounce(0.04), 0))
	p.Turn(boneHips, 0, -7*beat(-0.25), -2*beat(-0.02))
	bendLegs(p)
	p.Turn(boneSpine, 2+0.8*bounce(0.1), 2*beat(-0.25), 0.8*beat(0))
	p.Turn(boneChest, -2.5, 4*beat(-0.22), -1.5*beat(0.05))
	look(p, 0.5+1.3*bounce(0.16), -5*beat(-0.21), 2.5*beat(0.12))
	p.Turn(boneEyes, 0, 0, 0) // keyed so that they come back after a glance
	blinks(p, t, 2.6)
	p.Morph("にやり", 0.3)
}

// glance looks to her left. The eyes lead, and settle back as the head catches up.
func glance(p *anim.Pose, t float64) {
	head := shape.Through(0, 0, 0.1, 0, 0.6, 1.06, 0.85, 1, 2, 1, 2.7, 0, 2.8, 0)(t)
	eyes := anim.Hold(t, 0.03, 0.2, 1.85, 2.1)
	tilt := anim.Hold(t, 0.5, 1.2, 1.8, 2.5)
	look(p, -3*head+5*anim.Hold(t, 0.1, 0.3, 0.3, 0.65), 36*head, 7*tilt)
	p.Turn(boneEyes, 0, 14*eyes-7*head, 0)
	p.Morph("上", 0.6*anim.Hold(t, 0.3, 0.6, 1.6, 2.2))
}

// wave raises her right hand through the front, waves from the elbow with the hand trailing, and beams.
func wave(p *anim.Pose, t float64) {
	const wavesPerSecond = 2
	raised := shape.Through(0, 0, 0.08, 0.02, 0.5, 1.03, 0.7, 1, 2.2, 1, 2.85, 0.02, 3, 0)(t)
	swing := func(delay float64) float64 {
		return anim.Hold(t, 0.35, 0.7, 1.9, 2.4) * anim.Wave(wavesPerSecond*(t-delay))
	}
	arm := relaxedArm.toward(armPose{
		upper: rig.V(1, -0.12-0.06*swing(-0.03), -0.55), fore: rig.V(0.42+0.34*swing(0), 1, -0.42),
		shrug: 8, roll: -72, lift: 14, sweep: 16 * swing(0.08),
	}, raised)
	arm.fore.Z -= 2.4 * raised * (1 - raised)
	right.poseArm(p, arm)
	beam := anim.Hold(t, 0.4, 0.57, 2, 2.2)
	p.Morph("まばたき", 0) // a blink from the layer below would close the lids twice over
	p.Morph("笑い", beam)
	p.Morph("にこり", raised)
	p.Morph("ワ", 0.9*anim.Hold(t, 0.3, 0.55, 2.2, 2.7))
	p.Morph("お", 0)
}

// bowDown draws up a little, bows with her hands before her skirt, and comes up smiling.
func bowDown(p *anim.Pose, t float64) {
	depth := func(delay float64) float64 {
		return shape.Through(0, 0, 0.35, -0.07, 1.05, 1.03, 1.3, 1, 1.75, 1, 2.55, -0.05, 3.1, 0)(t - delay)
	}
	stand(p, 0)
	p.Move(boneCentre, rig.V(0, -0.06*max(depth(0), 0), 0.25*depth(0)))
	p.Turn(boneHips, 12*depth(0), 0, 0)
	bendLegs(p)
	p.Turn(boneSpine, 22*depth(0), 0, 0)
	p.Turn(boneChest, 10*depth(0.07), 0, 0)
	smile := anim.Hold(t, 2.2, 2.4, 3, 3.2)
	look(p, 8*depth(0.16), 0, 7*anim.Hold(t, 2.2, 2.7, 2.9, 3.4))
	folded := armPose{upper: rig.V(0.12, -1, -0.5-0.35*depth(0)), fore: rig.V(-0.62, -0.62, -0.9), roll: 45, lift: 5, grip: 0.15}
	for _, s := range sides {
		share := anim.Hold(t, 0, 0.65, 2.6, 3.4)
		arm := relaxedArm.toward(folded, share)
		arm.fore.Z -= 1.2 * share * (1 - share)
		s.poseArm(p, arm)
	}
	p.Morph("まばたき", anim.Hold(t, 0.5, 0.75, 2.2, 2.4))
	p.Morph("笑い", smile)
	p.Morph("にこり", anim.Hold(t, 0.2, 0.8, 3, 3.4))
	p.Morph("ワ", 0.5*smile)
}
