package assets_test

import (
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

const (
	rigSteps = 9 * second // a whole loop and its seam
	holding  = 0.02       // the farthest that a tip may be from a goal that it holds
)

// gap is the distance between two bones of the first model.
func gap(t *testing.T, s *engine.Scene, tip, goal string) float64 {
	t.Helper()
	return place(t, s.Models()[0], tip).Pos.Sub(place(t, s.Models()[0], goal).Pos).Len()
}

func TestTipsHoldTheirGoalsAndJointsNeverJump(t *testing.T) {
	const fastest = 0.15 // units a step
	for name, goals := range map[string]map[string]string{
		"ik-series": {"Parent Arm End": "Target 1", "Child Arm End": "Target 2"},
		"ik-claw":   {"Arm End": "Target 2"},
		"ik-depth":  {"Main Arm End": "Gem", "Sub Arm End": "Sub Target"},
	} {
		s := open(t, name)
		robot := s.Models()[0]
		before := robot.Pose().Clone()
		for step := range rigSteps {
			runTo(t, s, step)
			for tip, goal := range goals {
				if miss := gap(t, s, tip, goal); miss > holding {
					t.Fatalf("demo:%s, step %d: %s is %.3f from %s", name, step, tip, miss, goal)
				}
			}
			for bone, now := range robot.Pose().World {
				if moved := now.Pos.Sub(before.World[bone].Pos).Len(); moved > fastest {
					t.Fatalf("demo:%s, step %d: bone %d jumps by %.3f", name, step, bone, moved)
				}
			}
			before = robot.Pose().Clone()
		}
	}
}

func TestSocketLeansTowardItsGoal(t *testing.T) {
	pulled, free := open(t, "ik-claw"), open(t, "ik-claw", "0 IK_WEIGHT|*|Arm 3|0")
	for step := range rigSteps {
		runTo(t, pulled, step)
		runTo(t, free, step)
		if with, without := gap(t, pulled, "Arm 3", "Target 1"), gap(t, free, "Arm 3", "Target 1"); with < 0.3 || with > without-0.3 {
			t.Fatalf("step %d: the socket is %.3f from its goal, and %.3f with no controller", step, with, without)
		}
	}
}

func TestWrongDepthReachesForWhereTheGoalWas(t *testing.T) {
	s := open(t, "ik-depth", "0 IK_DEPTH|*|Sub Arm End|-1")
	robot := s.Models()[0]
	unsolved := rig.NewPose(robot.Rig()).World[robot.Rig().Skeleton.Find("Sub Target")].Pos
	for step := range rigSteps {
		runTo(t, s, step)
		if miss := gap(t, s, "Sub Arm End", "Sub Target"); miss <= 0.3 {
			t.Fatalf("step %d: the gap is only %.3f", step, miss)
		}
		if at := place(t, robot, "Sub Arm End").Pos; at.Sub(unsolved).Len() > holding {
			t.Fatalf("step %d: the tip is at %v, and the goal was at %v", step, at, unsolved)
		}
	}
}
