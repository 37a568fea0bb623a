package ik_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

// looker poses a bust by a LookAt that says nothing but its bones and its goal.
func looker(t *testing.T, head, tip string, goal rig.Vec3, joints ...ik.Joint) (face rig.Vec3, status ik.Status) {
	t.Helper()
	bust := bones{}.add("上半身", "", 0, 12, 0).add("首", "上半身", 0, 16, 0).add("頭", "首", 0, 17, 0).add("両目", "頭", 0, 21, -1).
		add("左目", "頭", 0.4, 18, -1).add("右目", "頭", -0.4, 18, -1)
	model := bust.model()
	solver, def := ik.NewSolver(model), ik.Default(head, tip, "")
	def.Kind, def.GoalOffset, def.Joints = ik.LookAt, goal, joints
	if err := solver.Add(def); err != nil {
		t.Fatal(err)
	}
	solved := rig.NewPose(model)
	solver.Solve(rig.NewPose(model), solved, ik.Inputs{})
	return solved.World[bust.index(tip)].Rot.Rotate(rig.V(0, 0, -1)), solver.Statuses(solved)[0]
}

func degreesBetween(a, b rig.Vec3) float64 { return rig.Arc(a, b).Angle() * 180 / math.Pi }

func TestLookAtTurnsTheFaceWithinANecksReach(t *testing.T) {
	for _, head := range []string{"頭", "首"} {
		for _, height := range []float64{-10, 0, 15} {
			var last rig.Vec3
			for around := range 361 {
				sin, cos := math.Sincos(float64(around) * math.Pi / 180)
				toGoal := rig.V(40*sin, height, -40*cos)
				face, _ := looker(t, head, "頭", toGoal.Add(rig.V(0, 17, 0)))
				if off := degreesBetween(face, toGoal); around <= 45 && off > 1 {
					t.Fatalf("from %s, %d° round: the face is %.1f° off its goal", head, around, off)
				}
				if turn := degreesBetween(face, rig.V(0, 0, -1)); turn > 90 {
					t.Fatalf("from %s, %d° round: the face turns %.1f°", head, around, turn)
				}
				if jump := degreesBetween(face, last); jump > 5 {
					t.Fatalf("from %s, %d° round: the face jumps %.1f°", head, around, jump)
				}
				last = face
			}
		}
	}
}

func TestLookAtOnTheEyes(t *testing.T) {
	if eyes, status := looker(t, "", "両目", rig.V(0, 18, -11)); degreesBetween(eyes, rig.V(0, 0, -1)) > 0.01 || status.Distance > 1e-3 {
		t.Errorf("at a goal level with them they look along %v, and miss by %v", eyes, status.Distance)
	}
	if eyes, status := looker(t, "", "両目", rig.V(10, 18, -1)); degreesBetween(eyes, rig.V(0, 0, -1)) > 25 || status.Distance < 9 {
		t.Errorf("at a goal beside them they look along %v, and miss by %v", eyes, status.Distance)
	}
}

func TestOwnLimitsReplaceTheHumanOnes(t *testing.T) {
	owl := ik.Joint{Bone: "頭", Limited: true, Min: xy(-1, -math.Pi), Max: xy(1, math.Pi)}
	if face, _ := looker(t, "", "頭", rig.V(10, 17, 10), owl); degreesBetween(face, rig.V(1, 0, 1)) > 0.1 {
		t.Errorf("the face looks along %v", face)
	}
}
