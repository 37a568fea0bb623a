package ik_test

import (
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

func armModel() *rig.Model {
	return bones{}.line("arm", "", xy(0, 0), xy(3, 0.5), xy(6, 0)).add("finger", "arm End", 7, 0, 0).add("cup", "", 2, 3, 0).model()
}

func TestAGoalOutsideTheModel(t *testing.T) {
	def := ik.Default("arm 1", "arm End", "hand")
	def.GoalOwner, def.GoalOffset, def.Orient = "partner", xy(0, 1), true
	p := newPuppet(t, armModel(), def)
	for _, present := range []bool{true, false} {
		p.PlaceGoals(func(owner, goal string) (rig.Transform, bool) {
			return rig.Transform{Pos: xy(3, 2), Rot: aboutZ(1)}, present && owner == "partner" && goal == "hand"
		})
		p.step()
		want, turn, state := xy(3, 3), aboutZ(1), ik.On
		if !present {
			want, turn, state = xy(6, 0), rig.NoRotation(), ik.OffByGoal
		}
		near(t, "the tip", p.at("arm End"), want, 1e-3)
		sameTurn(t, "the tip", p.turn("arm End"), turn)
		if status := p.Statuses(p.solved)[0]; status.State != state || present && status.Distance > 1e-3 {
			t.Errorf("it is %v at a distance of %g, want %v", status.State, status.Distance, state)
		}
	}
}

func TestATipTakesItsGoalsOrientation(t *testing.T) {
	def := ik.Default("arm 1", "arm End", "cup")
	def.Orient = true
	p := newPuppet(t, armModel(), def)
	p.animated.Local[p.bone("cup")].Rot = aboutZ(-0.7)
	p.step()
	near(t, "the finger", p.at("finger"), xy(2, 3).Add(aboutZ(-0.7).Rotate(xy(1, 0))), 1e-3)
}

func TestAStockLegThatIsTooShortDoesNotMiss(t *testing.T) {
	p := newPuppet(t, legModel(pmxKnee, -0.1))
	p.place("leg IK", rig.V(1, -2, 3))
	p.step()
	if leg := p.Statuses(p.solved)[0]; leg.Distance < 3 || !leg.Stretched {
		t.Errorf("a leg %g short of its goal: stretched is %v", leg.Distance, leg.Stretched)
	}
	p.solved.World[p.bone("leg IK")].Pos = rig.V(1, 10, 12) // as if a later controller had moved it
	if p.Statuses(p.solved)[0].Stretched {
		t.Error("a leg that points away from its goal counts as stretched toward it")
	}
}
