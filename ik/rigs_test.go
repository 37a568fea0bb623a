package ik_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

// seriesRig is a robot that hangs from one arm and carries a load with another.
func seriesRig(tb testing.TB, method ik.Method) *puppet {
	model := bones{}.line("Parent Arm", "", xy(0, 12), xy(2, 10), xy(0, 8)).add("Body", "Parent Arm End", 0, 7, 0).
		line("Child Arm", "Body", xy(0, 6), xy(1.5, 4.5), xy(0, 3)).
		add("Target 1", "", 2, 8.5, 0).add("Target 2", "", 3, 6.5, 0).model()
	return newPuppet(tb, model,
		with(ik.Default("Child Arm 1", "Child Arm End", "Target 2"), method),
		with(ik.Default("Parent Arm 1", "Parent Arm End", "Target 1"), method))
}

// clawRig has two controllers in one chain; Arm 3 is the socket.
func clawRig(tb testing.TB, method ik.Method) *puppet {
	model := bones{}.line("Arm", "", xy(0, 0), xy(1, 2), xy(0, 4), xy(1, 6), xy(0, 8)).
		add("Target 1", "", -3, 3, 0).add("Target 2", "", 3, 5, 0).model()
	return newPuppet(tb, model,
		with(ik.Default("Arm 1", "Arm End", "Target 2"), method), with(ik.Default("Arm 1", "Arm 3", "Target 1"), method))
}

// twoArmRig has a goal that rides on another chain.
func twoArmRig(tb testing.TB, method ik.Method, subDepth int) *puppet {
	model := bones{}.add("Root", "", 0, 0, 0).line("Main Arm", "Root", xy(-2, 0), xy(-3, 2), xy(-2, 4), xy(-3, 6)).
		add("Sub Target", "Main Arm 3", -1.5, 4, 0).line("Sub Arm", "Root", xy(2, 0), xy(3, 3), xy(1, 5)).
		add("Gem", "", 1, 4, 0).model()
	sub := with(ik.Default("Sub Arm 1", "Sub Arm End", "Sub Target"), method)
	sub.Depth = subDepth
	return newPuppet(tb, model, sub, with(ik.Default("Main Arm 1", "Main Arm End", "Gem"), method))
}

func orbit(centre rig.Vec3, radius float64, step int) rig.Vec3 {
	sin, cos := math.Sincos(float64(step) / 20)
	return centre.Add(rig.V(sin, 1-cos, sin*cos).Scale(radius))
}

func TestChainsInSeriesNeedNoDepth(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		p := seriesRig(t, method)
		for step := range 130 {
			p.place("Target 1", orbit(xy(2, 8.5), 0.3, step))
			p.place("Target 2", orbit(xy(3, 6.5), 0.4, -2*step))
			p.step()
			p.checkSound()
			near(t, "the upper tip", p.at("Parent Arm End"), p.at("Target 1"), 1e-4)
			near(t, "the hand", p.at("Child Arm End"), p.at("Target 2"), 1e-4)
		}
		if problems := p.Diagnose(); len(problems) > 0 {
			t.Errorf("false alarm: %v", problems)
		}
	})
}

func TestMiddleGoalShapesTheChain(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		p := clawRig(t, method)
		if problems := p.Diagnose(); len(problems) > 0 {
			t.Errorf("false alarm: %v", problems)
		}
		var last float64
		for percent := range 101 {
			p.edit("Arm 3", func(c *ik.Controller) { c.Weight = float64(percent) / 100 })
			p.step()
			p.checkSound()
			near(t, "the claw", p.at("Arm End"), p.at("Target 2"), 1e-3)
			gap := p.gap("Arm 3", "Target 1")
			if percent > 0 && (gap > last+1e-6 || gap < last-0.3) {
				t.Errorf("at weight %d%% the socket's gap goes from %v to %v", percent, last, gap)
			}
			last = gap
		}
		// The two goals are √40 apart, and the arm beyond the socket is √20 long.
		if least := math.Sqrt(40) - math.Sqrt(20); math.Abs(last-least) > 0.02 {
			t.Errorf("the socket stops %v from its goal, and could come within %v", last, least)
		}
		p.place("Target 1", xy(-0.5, 3))
		p.step()
		near(t, "a socket that can arrive", p.at("Arm 3"), p.at("Target 1"), 1e-3)
		near(t, "the claw", p.at("Arm End"), p.at("Target 2"), 1e-3)
	})
}

func TestGoalOnAnotherChainNeedsDepth(t *testing.T) {
	eachMethod(t, func(t *testing.T, method ik.Method) {
		p := twoArmRig(t, method, 1)
		for step := range 127 {
			p.place("Gem", orbit(xy(1, 4), 0.4, 126-step))
			p.step()
			near(t, "the blue tip", p.at("Main Arm End"), p.at("Gem"), 1e-4)
			near(t, "the green tip", p.at("Sub Arm End"), p.at("Sub Target"), 1e-4)
		}
		sub, _ := p.Controller("Sub Arm End")
		sub.Depth = -1
		if err := p.Update(sub.Name, sub); err != nil {
			t.Fatal(err)
		}
		for range 5 {
			p.step()
			near(t, "the green tip, solved first,", p.at("Sub Arm End"), xy(-1.5, 4), 1e-4)
			if first := p.Statuses(p.solved)[0]; first.Controller.Name != "Sub Arm End" || first.Distance < 0.5 {
				t.Errorf("%s is first, with a gap of %v", first.Controller.Name, first.Distance)
			}
		}
	})
}
