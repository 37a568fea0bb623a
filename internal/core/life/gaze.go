package life

import (
	"math"

	"github.com/kazami/kazami/rig"
)

const (
	headShare  = 0.65 // of the turn toward the target; the eyes take the rest, if they can
	eyeComfort = 0.6  // the share of their reach that the eyes keep within while the head can help
	neckShare  = 0.4  // of the head's turn
	// A target further round than the first angle is followed less and less, and from the second not at all.
	fullInterest, noInterest = 100 * degree, 140 * degree

	headSeconds = 0.16 // the time constant of the head's critically damped spring
	eyeRate     = 0.3  // the share of their gap that the eyes close in a step
	fadeRate    = 0.12 // likewise, as they are taken from the motion and given back
	settled     = 1e-5 // radians
)

// neckReach is how far the head turns on the chest.
var neckReach = reach{sideways: 65 * degree, up: 25 * degree, down: 25 * degree}

// bearing is a direction in radians, from forward: yaw about Y, after pitch upward.
type bearing struct{ yaw, pitch float64 }

func bearingOf(v rig.Vec3) bearing {
	return bearing{math.Atan2(-v.X, -v.Z), math.Atan2(v.Y, math.Hypot(v.X, v.Z))}
}

func (b bearing) plus(c bearing, times float64) bearing {
	return bearing{b.yaw + c.yaw*times, b.pitch + c.pitch*times}
}

func (b bearing) size() float64      { return math.Hypot(b.yaw, b.pitch) }
func (b bearing) rotation() rig.Quat { return rig.EulerYXZ(rig.V(b.pitch, b.yaw, 0)) }

// reach is a range of bearings.
type reach struct{ sideways, up, down float64 }

// clamp brings b within reach, but no nearer to forward than the motion's own bearing is.
func (r reach) clamp(b, animated bearing) bearing {
	return bearing{
		min(max(b.yaw, min(-r.sideways, animated.yaw)), max(r.sideways, animated.yaw)),
		min(max(b.pitch, min(-r.down, animated.pitch)), max(r.up, animated.pitch)),
	}
}

// gaze is the eased part of looking. The head's turn is added to the motion's, so a nod still shows.
type gaze struct {
	head, headSpeed bearing
	eyes            bearing
	hold            float64 // how far the eyes are taken from the motion, from 0 to 1

	// As they were last asked for.
	target rig.Vec3
	weight float64
}

// look turns the neck, the head and the eyes toward the target.
func (s *State) look(body *Body, pose *rig.Pose, at Moment) {
	g, h := &s.gaze, body.humanoid
	if !body.CanLook() || at.Gaze == 0 && *g == (gaze{}) {
		return
	}
	// While time stands still, a change shows at once.
	snap := !s.started || !at.Advance && (at.Target != g.target || at.Gaze != g.weight)
	g.target, g.weight = at.Target, at.Gaze
	chest := body.world(pose, body.bones[body.neck].Parent).Rot
	head := body.world(pose, h.Head)
	animated := bearingOf(chest.Inverse().Mul(head.Rot).Rotate(forward))
	target := bearingOf(chest.Inverse().Rotate(at.Target.Sub(head.Apply(body.sight))))
	interest := at.Gaze * smoothstep((noInterest-math.Abs(target.yaw))/(noInterest-fullInterest))

	gap := target.plus(animated, -1)
	byEyes := body.eyeReach.clamp(bearing{}.plus(gap, (1-headShare)/eyeComfort), bearing{})
	wanted := neckReach.clamp(target.plus(byEyes, -eyeComfort), animated)
	if goal := (bearing{}).plus(wanted.plus(animated, -1), interest); snap {
		g.head = goal
	} else if at.Advance {
		g.followWithHead(goal)
	}
	turn := neckReach.clamp(animated.plus(g.head, 1), animated).rotation().Mul(animated.rotation().Inverse())
	s.turnHead(body, pose, chest.Mul(turn).Mul(chest.Inverse()), head.Rot)

	head = body.world(pose, h.Head)
	eyes := body.eyeReach.clamp(bearingOf(head.Inverse().Apply(at.Target).Sub(body.sight)), bearing{})
	if snap {
		g.eyes, g.hold = eyes, interest
	} else if at.Advance {
		if g.hold += (interest - g.hold) * fadeRate; interest > 0 {
			g.eyes = g.eyes.plus(eyes.plus(g.eyes, -1), eyeRate)
		}
	}
	for _, eye := range body.eyes {
		local := s.edit(pose, eye.bone)
		local.Rot = local.Rot.Slerp(bearing{}.plus(g.eyes, eye.gain).rotation(), g.hold)
	}
	if at.Gaze == 0 && g.hold+g.head.size()+g.headSpeed.size() < settled {
		*g = gaze{}
	}
}

// followWithHead is an exact step of the spring, which starts and stops gently and never overshoots.
func (g *gaze) followWithHead(goal bearing) {
	const rate = 1 / (headSeconds * stepsPerSecond)
	decay, offset := math.Exp(-rate), g.head.plus(goal, -1)
	push := g.headSpeed.plus(offset, rate)
	g.head = goal.plus(offset.plus(push, 1), decay)
	g.headSpeed = bearing{}.plus(g.headSpeed.plus(push, -rate), decay)
}

// turnHead shares a turn in model space between the neck and the head, whose rotation there was animated.
func (s *State) turnHead(body *Body, pose *rig.Pose, turn, animated rig.Quat) {
	within := func(bone int, turn rig.Quat) {
		parent := body.world(pose, body.bones[bone].Parent).Rot
		s.turn(pose, bone, parent.Inverse().Mul(turn).Mul(parent).Unit())
	}
	head := body.humanoid.Head
	if body.neck != head {
		within(body.neck, turn.Scale(neckShare))
	}
	within(head, turn.Mul(animated).Mul(body.world(pose, head).Rot.Inverse()))
}

// world returns a joint in model space, before IK. None is the model's origin.
func (b *Body) world(pose *rig.Pose, bone int) rig.Transform {
	joint, offsets := rig.Identity(), b.model.Skeleton.Offsets()
	for ; bone != rig.None; bone = b.bones[bone].Parent {
		local := rig.Transform{Pos: offsets[bone].Add(pose.Local[bone].Pos), Rot: pose.Local[bone].Rot}
		if inherit := &b.bones[bone].Inherit; inherit.Rotation {
			local.Rot = local.Rot.Mul(pose.Local[inherit.Source].Rot.Scale(inherit.Ratio))
		}
		joint = local.Mul(joint)
	}
	return joint
}
