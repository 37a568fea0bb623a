package ik_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

func arm(tb testing.TB, method ik.Method, points []rig.Vec3, joints ...ik.Joint) *puppet {
	tb.Helper()
	model := bones{}.line("Arm", "", points...).add("Goal", "", 0, 0, 0).model()
	return newPuppet(tb, model, with(ik.Default("Arm 1", "Arm End", "Goal"), method, joints...))
}

func (p *puppet) reachFor(goal rig.Vec3) {
	p.tb.Helper()
	p.place("Goal", goal)
	p.step()
	p.checkSound()
}

var (
	bentArm     = []rig.Vec3{xy(0, 0), xy(1, 3), xy(0, 6)}
	straightArm = []rig.Vec3{xy(0, 0), xy(0, 3), xy(0, 6)}
	straightRod = []rig.Vec3{xy(0, 0), xy(0, 1.5), xy(0, 3), xy(0, 4.5), xy(0, 6)}
	zigzagArm   = []rig.Vec3{xy(0, 0), xy(0.7, 1.5), xy(0, 3), xy(0.7, 4.5), xy(0, 6)}
)

func TestReachesWhateverIsInRange(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		worst := 0.0
		for seed := range 400 {
			r := seeded(seed)
			points := []rig.Vec3{{}}
			for range 2 + r.IntN(7) {
				points = append(points, points[len(points)-1].Add(scatter(r, 1).Add(xy(0, 1.2))))
			}
			p := arm(t, method, points)
			// Any pose of the arm is a goal that it can reach.
			posed := rig.NewPose(p.model)
			for i := range points {
				posed.Local[i].Rot = rig.EulerYXZ(scatter(r, 1.5))
			}
			posed.UpdateWorld(p.model.Skeleton)
			p.reachFor(posed.World[len(points)-1].Pos)
			worst = max(worst, p.gap("Arm End", "Goal"))
		}
		if worst > 1e-3 {
			t.Errorf("missed by as much as %v", worst)
		}
	})
}

func TestStretchesTowardAGoalOutOfRange(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for _, points := range [][]rig.Vec3{bentArm, straightRod, zigzagArm} {
			p, length := arm(t, method, points), 0.0
			for i := range points[1:] {
				length += points[i+1].Sub(points[i]).Len()
			}
			for _, goal := range []rig.Vec3{xy(7, 0), xy(0, 9), xy(0, -20), rig.V(3, 4, 50), xy(1e9, 1e9)} {
				p.reachFor(goal)
				near(t, fmt.Sprint("the tip, toward ", goal), p.at("Arm End"), goal.Unit().Scale(length), 2e-3)
			}
		}
	})
}

func TestDegenerateChains(t *testing.T) {
	cases := []struct {
		name       string
		points     []rig.Vec3
		goal, want rig.Vec3
	}{
		{"straight, goal on its line", straightArm, xy(0, 4), xy(0, 4)},
		{"straight, goal barely within", straightRod, xy(0, 5.99), xy(0, 5.99)},
		{"straight, goal behind", straightRod, xy(0, -3), xy(0, -3)},
		{"straight along Z", []rig.Vec3{{}, {Z: 2}, {Z: 4}}, rig.V(0, 0, 3), rig.V(0, 0, 3)},
		{"goal on the root", bentArm, xy(0, 0), xy(0, 0)},
		{"straight, goal on the root", straightRod, xy(0, 0), xy(0, 0)},
		{"goal on a joint", zigzagArm, xy(0, 3), xy(0, 3)},
		{"goal inside the least reach", []rig.Vec3{{}, xy(0, 4), xy(1, 4)}, xy(1, 0), xy(3, 0)},
		{"a bone of no length", []rig.Vec3{{}, xy(1, 2), xy(1, 2), xy(0, 4)}, xy(2, 2), xy(2, 2)},
		{"a first and last bone of no length", []rig.Vec3{{}, {}, xy(0, 2), xy(0, 4), xy(0, 4)}, xy(2, 2), xy(2, 2)},
		{"no length at all", []rig.Vec3{{}, {}, {}}, xy(2, 2), xy(0, 0)},
		{"folded onto the root", []rig.Vec3{{}, xy(0, 2), {}}, xy(2, 1), xy(2, 1)},
		{"one bone", []rig.Vec3{{}, xy(0, 2)}, xy(-1, 0), xy(-2, 0)},
	}
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for _, c := range cases {
			p := arm(t, method, c.points)
			p.reachFor(c.goal)
			near(t, c.name+": the tip", p.at("Arm End"), c.want, 5e-3)
			p.edit("Arm End", func(c *ik.Controller) { c.Kind = ik.LookAt })
			p.reachFor(c.goal)
			p.reachFor(c.points[len(c.points)-1])
		}
	})
}

func TestAGoalAtTheTipChangesNothing(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for _, points := range [][]rig.Vec3{bentArm, straightRod, zigzagArm} {
			p := arm(t, method, points)
			p.reachFor(xy(0, 6))
			for i, point := range points {
				near(t, "a joint", p.solved.World[i].Pos, point, 1e-9)
			}
		}
	})
}

func TestALongChainBowsEvenly(t *testing.T) {
	var points, middles []rig.Vec3
	for i := range 13 {
		points = append(points, xy(0, float64(i)/2))
	}
	for _, method := range methods {
		p := arm(t, method, points)
		p.reachFor(xy(0, 3))
		for joint := 1; joint < 12; joint++ {
			if bend := p.solved.Local[joint].Rot.AnglesZYX().Z; math.Abs(bend) > 0.6 {
				t.Errorf("%v bends joint %d by %v", method, joint, bend)
			}
		}
		middles = append(middles, p.at("Arm 7"))
	}
	if middles[0].Sub(middles[1]).Len() < 1e-3 {
		t.Error("the two methods give one pose")
	}
}

func TestPreferredBendChoosesTheSide(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for _, side := range []float64{-1, 1} {
			p := arm(t, method, straightArm, ik.Joint{Bone: "Arm 2", Bend: rig.V(0.2*side, 0, 0)})
			for _, height := range []float64{5.9, 4, 1} {
				p.reachFor(xy(0, height))
				near(t, "the elbow", p.at("Arm 2"), rig.V(0, height/2, -side*math.Sqrt(9-height*height/4)), 1e-3)
			}
		}
	})
}

func TestHingeFoldsItsOwnWay(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for _, side := range []float64{-1, 1} {
			p := arm(t, method, straightArm, hingeZ("Arm 2", min(0, 2.5*side), max(0, 2.5*side)))
			p.reachFor(rig.V(1, 3, 2))
			near(t, "the tip", p.at("Arm End"), p.at("Goal"), 1e-3)
			p.reachFor(xy(0, 0.5))
			sameTurn(t, "the elbow at its limit", p.solved.Local[1].Rot, aboutZ(2.5*side))
		}
	})
}

func TestLimitsAlwaysHold(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		for seed := range 200 {
			r := seeded(seed)
			var joints []ik.Joint
			for i := range 4 {
				// With X free to pass a right angle and Y not, the angles compose as rig.AnglesZYX reads them.
				low, high := scatter(r, 0.5).Sub(rig.V(0.5, 0.5, 0.5)), scatter(r, 0.5).Add(rig.V(2.2, 0.5, 0.5))
				if r.IntN(2) == 0 {
					low.Y, low.Z, high.Y, high.Z = 0, 0, 0, 0
				}
				joints = append(joints, ik.Joint{Bone: fmt.Sprint("Arm ", i+1), Limited: true, Min: low, Max: high})
			}
			p := arm(t, method, zigzagArm, joints...)
			p.reachFor(scatter(r, 8))
			checkLimits(p, joints)
			p.edit("Arm End", func(c *ik.Controller) { c.Weight, c.Kind = min(1, 2*r.Float64()), ik.Kind(r.IntN(2)) })
			p.reachFor(scatter(r, 8))
			checkLimits(p, joints)
		}
	})
}

func TestReachesWhatOneWayHingesAllow(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		joints := []ik.Joint{hingeZ("Arm 1", -1, 1), hingeZ("Arm 2", 0, 0.8), hingeZ("Arm 3", 0, 1.2), hingeZ("Arm 4", 0, 0.8)}
		p := arm(t, method, straightRod, joints...)
		posed := rig.NewPose(p.model)
		for seed := range 300 {
			r := seeded(seed)
			for i, joint := range joints {
				posed.Local[i].Rot = rig.EulerZYX(joint.Min.Lerp(joint.Max, r.Float64()))
			}
			posed.UpdateWorld(p.model.Skeleton)
			p.reachFor(posed.World[4].Pos)
			near(t, "the tip", p.at("Arm End"), p.at("Goal"), 2e-3)
			checkLimits(p, joints)
		}
	})
}

func checkLimits(p *puppet, joints []ik.Joint) {
	p.tb.Helper()
	for _, joint := range joints {
		angles := p.solved.Local[p.bone(joint.Bone)].Rot.AnglesZYX()
		if angles.X < joint.Min.X-1e-3 {
			angles.X += 2 * math.Pi
		}
		near(p.tb, "the angles of "+joint.Bone, angles, angles.Max(joint.Min).Min(joint.Max), 1e-8)
	}
}

func TestMovingGoalsGiveContinuousMotion(t *testing.T) {
	const steps = 1500
	paths := map[string]func(turn float64) rig.Vec3{
		"round the root":  func(a float64) rig.Vec3 { return xy(4*math.Sin(a), 4*math.Cos(a)) },
		"along the limb":  func(a float64) rig.Vec3 { return xy(0, 4.5+3.5*math.Cos(a)) },
		"across the limb": func(a float64) rig.Vec3 { return xy(7*math.Sin(a), 3) },
		"through space":   func(a float64) rig.Vec3 { return rig.V(5*math.Sin(a), 3+2*math.Cos(3*a), 4*math.Sin(2*a)) },
	}
	eachMethod(t, func(t *testing.T, method ik.Method) {
		box := func(bone string) ik.Joint {
			return ik.Joint{Bone: bone, Limited: true, Min: rig.V(-1, -0.3, -1.2), Max: rig.V(1, 0.3, 1.2)}
		}
		rigs := map[string]*puppet{
			"bent": arm(t, method, bentArm), "straight": arm(t, method, straightArm),
			"rod": arm(t, method, straightRod), "zigzag": arm(t, method, zigzagArm),
			"hinge":   arm(t, method, straightArm, hingeZ("Arm 2", 0, 2.6)),
			"limited": arm(t, method, straightRod, box("Arm 2"), box("Arm 3"), box("Arm 4")),
		}
		for rigName, p := range rigs {
			for pathName, path := range paths {
				var last []rig.Transform
				worst := 0.0
				for step := range steps + 1 {
					p.reachFor(path(2 * math.Pi * float64(step) / steps))
					for i := range last {
						worst = max(worst, last[i].Pos.Sub(p.solved.World[i].Pos).Len())
					}
					last = slices.Clone(p.solved.World)
				}
				// The goal moves up to 0.04 a step. An elbow that straightens moves by its square root.
				if worst > 0.35 {
					t.Errorf("%s, %s: a joint jumps by %v", rigName, pathName, worst)
				}
			}
		}
	})
}

func TestWeightBlendsWithTheAnimatedPose(t *testing.T) {
	p := arm(t, ik.FABRIK, []rig.Vec3{{}, xy(0, 2)})
	p.model.Morphs, p.animated.Morphs, p.solved.Morphs = []rig.Morph{{Name: "grip"}}, []float64{0.5}, []float64{0}
	p.edit("Arm End", func(c *ik.Controller) { c.Weight = 0.5 })
	p.reachFor(xy(-2, 0))
	sameTurn(t, "the arm at half weight", p.turn("Arm 1"), aboutZ(math.Pi/4))
	p.edit("Arm End", func(c *ik.Controller) { c.WeightMorph = "grip" })
	p.step()
	sameTurn(t, "the arm at half of that", p.turn("Arm 1"), aboutZ(math.Pi/8))
	p.inputs.Morphs = []float64{-1}
	p.step()
	if state := p.Statuses(p.solved)[0].State; state != ik.OffByWeight || p.turn("Arm 1") != rig.NoRotation() {
		t.Errorf("with its morph off, the controller is %q and turns by %v", state, p.turn("Arm 1"))
	}
}

func TestGoalOffset(t *testing.T) {
	p := arm(t, ik.FABRIK, bentArm)
	p.edit("Arm End", func(c *ik.Controller) { c.GoalOffset = xy(1, 2) })
	p.reachFor(xy(2, 1))
	near(t, "the tip, beside the goal bone,", p.at("Arm End"), xy(3, 3), 1e-4)
	p.edit("Arm End", func(c *ik.Controller) { c.Goal = "" })
	p.step()
	near(t, "the tip, with no goal bone,", p.at("Arm End"), xy(1, 2), 1e-4)
}

func TestTwistBonesDoNotBreakAnArm(t *testing.T) {
	b := bones{}.line("Arm", "", xy(0, 0), xy(0.5, 1.5), xy(1, 3), xy(0.5, 4.5), xy(0, 6)).add("Goal", "", 0, 0, 0)
	b[1].Role, b[3].Role = rig.Twist, rig.Twist
	p := newPuppet(t, b.model(), ik.Default("Arm 1", "Arm End", "Goal"))
	twist := rig.AxisAngle(xy(1, 3).Unit(), 0.7)
	p.animated.Local[1].Rot = twist
	p.reachFor(rig.V(2, 2, 1))
	near(t, "the tip", p.at("Arm End"), p.at("Goal"), 1e-4)
	sameTurn(t, "the upper twist bone", p.solved.Local[1].Rot, twist)
	sameTurn(t, "the lower twist bone", p.solved.Local[3].Rot, rig.NoRotation())
}

func TestLookAt(t *testing.T) {
	look := func(head string, joints ...ik.Joint) *puppet {
		p := arm(t, ik.FABRIK, straightArm)
		p.edit("Arm End", func(c *ik.Controller) { c.Kind, c.Head, c.Aim, c.Joints = ik.LookAt, head, rig.V(0, 0, -1), joints })
		p.reachFor(rig.V(-5, 6, 0))
		return p
	}
	yaw := func(radians float64) rig.Quat { return rig.AxisAngle(xy(0, 1), radians) }
	sameTurn(t, "a head on its own", look("").solved.Local[2].Rot, yaw(math.Pi/2))
	shared := look("Arm 1")
	for bone := range 3 {
		sameTurn(t, "each of three bones", shared.solved.Local[bone].Rot, yaw(math.Pi/6))
	}
	stiff := ik.Joint{Bone: "Arm End", Limited: true, Min: xy(0, -0.2), Max: xy(0, 0.2)}
	helped := look("Arm 2", stiff)
	sameTurn(t, "a stiff head", helped.solved.Local[2].Rot, yaw(0.2))
	if miss := helped.Statuses(helped.solved)[0].Distance; miss > 1e-3 {
		t.Errorf("the neck leaves the line of sight %v from the goal", miss)
	}
	alone := look("", stiff)
	if miss, want := alone.Statuses(alone.solved)[0].Distance, 5*math.Cos(0.2); math.Abs(miss-want) > 1e-9 {
		t.Errorf("a stiff head alone misses by %v, want %v", miss, want)
	}

	shared.edit("Arm End", func(c *ik.Controller) { c.Aim = rig.Vec3{} })
	shared.reachFor(rig.V(6, 3, 7))
	near(t, "the way that the bone points", shared.turn("Arm End").Rotate(xy(0, 1)), shared.at("Goal").Sub(shared.at("Arm End")).Unit(), 1e-6)
}
