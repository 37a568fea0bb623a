package motion_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

func expectEqual[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Error(diff)
	}
}

func ended(alias string) []motion.Event { return []motion.Event{{Kind: motion.Ended, Alias: alias}} }

func TestOnceEndsAndFreezes(t *testing.T) {
	p := newPlayer(t)
	p.play("a", clipOf(slide("arm", 0, 0, 20, 20), slide("link", 0, 3)), once)
	expectEqual(t, p.run(39), nil)
	expectEqual(t, p.run(1), ended("a"))
	expectEqual(t, p.Len(), 0)
	p.run(5)
	p.expect("the arm", arm, 19.5)
	p.expect("a cleared bone", link, 0)
}

func TestLoopSeam(t *testing.T) {
	for smooth, want := range map[bool]float64{false: 0, true: 30} {
		p := newPlayer(t)
		p.play("a", clipOf(slide("arm", 0, 0, 10, 10, 30, 30)), motion.Options{Loop: true, Smooth: smooth})
		expectEqual(t, p.run(60), nil)
		if layer := p.Layer(0); !layer.Wrapped || layer.Shown != 29.5 || layer.Clock != 0 {
			t.Errorf("at the seam the layer is %+v", layer)
		}
		p.run(1)
		p.expect("the first key of the second round", arm, want)
	}
}

func TestPriorityThenAge(t *testing.T) {
	p := newPlayer(t)
	p.play("high", still(1, 0), motion.Options{Priority: 2})
	p.play("old", still(2, 0), once)
	p.play("low", still(3, 0), motion.Options{Priority: -1})
	p.play("new", still(4, 0), once)
	expectEqual(t, p.aliases(), []string{"low", "old", "new", "high"})
	p.must(p.SetPriority("old", 2))
	expectEqual(t, p.aliases(), []string{"low", "new", "high", "old"})
	p.run(1)
	p.expect("the arm", arm, 2)
}

func TestPartNeedsAKeyAfterFrameZero(t *testing.T) {
	p := newPlayer(t)
	p.play("base", clipOf(slide("arm", 0, 1, 50, 1), slide("goal", 0, 1)), loop)
	p.play("part", clipOf(slide("arm", 0, 7), slide("goal", 5, 8)), part)
	p.run(1)
	p.expect("a bone keyed only at 0", arm, 1)
	p.expect("a bone keyed only at 5", goal, 8)
}

func TestFullRelaxesWhatItLacks(t *testing.T) {
	p := newPlayer(t)
	p.Pose().Local[goal].Pos.X, p.Pose().Morphs[smile] = 10, 1
	p.play("part", clipOf(slide("arm", 9, 1)), part)
	p.run(3)
	p.expectSmile("under PART, the smile", 1)
	p.play("full", clipOf(slide("arm", 9, 1)), loop)
	p.run(2)
	p.expectSmile("two steps into FULL, the smile", 0.95*0.9)
	p.run(18)
	p.expect("the goal", goal, 0)
}

func TestSmoothingInAndOut(t *testing.T) {
	p := newPlayer(t)
	p.play("base", still(2, 0.2), loop)
	from := rig.NewPose(p.model)
	from.Local[arm], from.Morphs[smile] = rig.Transform{Pos: rig.V(6, 0, 0), Rot: rig.EulerZYX(rig.V(0, 0, 6*turnPerUnit))}, 0.4
	clip := still(10, 1)
	p.Add("top", clip, namesIn(p.model, clip), motion.Options{Part: true, Smooth: true}, from)
	from.Morphs[smile] = 99
	p.run(1)
	p.expect("at the start, the arm", arm, 6)
	p.run(6)
	p.expect("after 3 frames, the arm", arm, 6+4*3.0/20)
	p.expectSmile("after 3 frames, the smile", 0.7)

	p.run(50)
	p.must(p.Delete("top"))
	expectEqual(t, p.run(1), ended("top"))
	p.expect("in its last step, the arm", arm, 10)
	p.run(7)
	p.expect("3 frames into the fade, the arm", arm, 10-8*3.0/20)
	p.expectSmile("3 frames into the fade, the smile", 0.6)
	if _, err := p.Reset("top", nil); !errors.Is(err, motion.ErrNotPlaying) {
		t.Errorf("resetting a fading layer gives %v", err)
	}
	p.must(p.Delete("top"))
	expectEqual(t, p.run(32), ended("top"))
	expectEqual(t, p.aliases(), []string{"base", "top"})
	p.run(1)
	expectEqual(t, p.aliases(), []string{"base"})
}

func TestSkippedBonesAreHeldAtTheStart(t *testing.T) {
	p := newPlayer(t)
	p.play("base", clipOf(slide("arm", 0, 0, 100, 100)), loop)
	p.run(21)
	p.play("part", clipOf(slide("arm", 0, 50), slide("goal", 99, 0)), motion.Options{Part: true, Smooth: true})
	p.run(21)
	p.expect("half way through smoothing, the arm", arm, (10+20.5)/2)
}

func TestModes(t *testing.T) {
	cases := map[motion.Mode]struct{ x, weight float64 }{
		motion.Replace: {5, 0.4}, motion.Add: {7, 0.9}, motion.Multiply: {5, 0.7}, motion.Mute: {2, 0.5},
	}
	for mode, want := range cases {
		p := newPlayer(t)
		p.play("base", still(2, 0.5), loop)
		p.play("top", still(10, 0.8), part)
		p.must(errors.Join(p.SetMode("top", mode), p.SetRate("top", 0.5)))
		p.run(30)
		p.expect(mode.String()+": the arm", arm, want.x)
		p.expectSmile(mode.String()+": the smile", want.weight)
	}
}

func TestMasks(t *testing.T) {
	p := newPlayer(t)
	p.play("base", still(2, 0.5), loop)
	top := still(10, 0.25)
	top.Bones = append(top.Bones, slide("goal", 9, 4))
	p.play("top", top, part)
	p.must(errors.Join(p.SetBoneMode("top", motion.Mute, []int{centre, arm}), p.SetMorphMode("top", motion.Add, []int{smile})))
	p.run(2)
	p.expect("the masked arm", arm, 2)
	p.expect("the goal", goal, 4)
	p.expectSmile("the smile", 0.75)
	if p.SetBoneMode("top", motion.Add, []int{centre, rig.None, 99}) == nil || p.SetMorphMode("top", motion.Add, nil) == nil {
		t.Error("a mask that matches nothing is accepted")
	}
}

func TestAddingNeverPilesUp(t *testing.T) {
	p := newPlayer(t)
	p.play("base", still(2, 0.1), motion.Options{Loop: true, Smooth: true})
	for _, alias := range []string{"one", "two"} {
		p.play(alias, still(3, 0.25), part)
		p.must(p.SetMode(alias, motion.Add))
	}
	p.run(50)
	p.must(p.Delete("base"))
	for range 41 {
		p.run(1)
		p.expect("while the base fades, the arm", arm, 8)
	}
	p.run(100)
	p.expect("with nothing under it, the arm", arm, 6)
	p.expectSmile("with nothing under it, the smile", 0.5)
	p.must(p.SetMode("one", motion.Multiply))
	p.run(100)
	p.expectSmile("multiplied with nothing under it, the smile", 0.5)
}

func TestAStillPoseArrives(t *testing.T) {
	for _, options := range []motion.Options{once, loop, {Smooth: true}, {Smooth: true, Loop: true}} {
		p := newPlayer(t)
		pose := face(0, 1)
		pose.Bones = []motion.BoneTrack{slide("arm", 0, 9)}
		p.play("pose", pose, options)
		events := p.run(100)
		p.expect("the arm", arm, 9)
		p.expectSmile("the smile", 1)
		if !options.Loop {
			expectEqual(t, events, ended("pose"))
		} else if len(events) > 0 || p.Layer(0).Clock != 0 {
			t.Errorf("a looping pose gives %v and is at %v", events, p.Layer(0).Clock)
		}
	}
}

func TestAddingAnAliasAgain(t *testing.T) {
	p := newPlayer(t)
	p.play("a", still(1, 0), motion.Options{Loop: true, Smooth: true, Priority: 3})
	p.must(errors.Join(p.Accelerate("a", 2, 0, -1), p.SetMode("a", motion.Add), p.SetRate("a", 0.5)))
	p.run(4)
	p.must(errors.Join(p.Delete("a"), p.Accelerate("a", 9, 0, -1)))
	next := still(2, 0)
	p.play("a", next, once)
	expectEqual(t, p.run(1), nil)
	expectEqual(t, p.Layer(0), motion.Layer{
		Alias: "a", Clip: next, Options: motion.Options{Loop: true, Smooth: true, Priority: 3},
		Rate: 1, Speed: 2, Length: 100, Clock: 1, Strength: 1,
	})
	p.must(p.Delete("a"))
	p.run(2)
	p.play("a", next, once)
	if layer := p.Layer(0); p.Len() != 1 || layer.Fading || layer.Options != once || layer.Speed != 1 {
		t.Errorf("over a fading layer, the new one is %+v", layer)
	}
}

func TestAccelerate(t *testing.T) {
	done := []motion.Event{{Kind: motion.Accelerated, Alias: "a"}}
	p := newPlayer(t)
	p.play("a", still(0, 0), loop)
	p.run(40)
	p.must(p.Accelerate("a", 3, 10, 5)) // frame 5 has passed, so it waits for the next round
	expectEqual(t, p.run(169), nil)
	near(t, "before the ramp, the speed", p.Layer(0).Speed, 1)
	p.run(1)
	near(t, "one step into it, the speed", p.Layer(0).Speed, 1+2*0.5/10.5)
	expectEqual(t, p.run(20), done)
	near(t, "after it, the speed", p.Layer(0).Speed, 3)

	p.must(p.Accelerate("a", 0, 15, -1))
	expectEqual(t, p.run(600), done)
	near(t, "after braking, the speed", p.Layer(0).Speed, 0)
	p.must(p.Accelerate("a", 1, 15, -1))
	expectEqual(t, p.run(600), done)

	for _, err := range []error{p.Accelerate("a", -1, 0, 0), p.Accelerate("a", 1, -1, 0), p.SetRate("a", math.NaN()), p.Delete("b")} {
		if err == nil {
			t.Error("a bad command is accepted")
		}
	}
}

func TestReposition(t *testing.T) {
	options := motion.Options{Smooth: true, Reposition: true}
	walk := clipOf(slide("センター", 0, 0, 50, 0))
	p := newPlayer(t)
	p.Pose().Local[centre].Pos = rig.V(4, 2, -3)
	expectEqual(t, p.play("one key", clipOf(slide("センター", 0, 0)), options), rig.Vec3{})
	expectEqual(t, p.play("rough", walk, motion.Options{Reposition: true}), rig.Vec3{})
	expectEqual(t, p.play("walk", walk, options), rig.V(4, 0, -3))
	p.run(1)
	expectEqual(t, p.Pose().Local[centre].Pos, rig.V(0, 2, 0))
}

func TestSwitches(t *testing.T) {
	clip := clipOf(slide("arm", 0, 0, 2, 0, 4, 0))
	clip.Bones[0].Keys[1].Keyed = true
	clip.IK = []motion.SwitchTrack{{Name: "goal", Keys: []motion.SwitchKey{{Frame: 0, On: true}, {Frame: 2}}}}
	clip.Visible = []motion.SwitchKey{{Frame: 2}}
	p := newPlayer(t)
	state := func() [3]bool { return [3]bool{p.IKOff()[goal], p.Visible(), p.Keyed()[arm]} }
	p.play("dance", clip, once)
	p.run(4)
	expectEqual(t, state(), [3]bool{false, true, false})
	p.run(1)
	expectEqual(t, state(), [3]bool{true, false, true})
	on := &motion.Clip{IK: []motion.SwitchTrack{{Name: "goal", Keys: []motion.SwitchKey{{On: true}}}}}
	p.play("part", on, part)
	p.run(20)
	expectEqual(t, state(), [3]bool{true, false, false})
	expectEqual(t, p.IKSwitchedBy(goal), "dance")
	p.play("full", on, loop)
	p.run(1)
	expectEqual(t, p.IKOff()[goal], false)
}

func TestRebindKeepsTheClocks(t *testing.T) {
	p := newPlayer(t)
	p.play("a", clipOf(slide("arm", 0, 0, 100, 100), slide("tail", 0, 7)), motion.Options{Loop: true, Smooth: true})
	p.run(10)
	other := newModel(rig.Bone{Name: "tail", Parent: rig.None}, rig.Bone{Name: "head", Parent: 0}, rig.Bone{Name: "arm", Parent: 0})
	p.Rebind(other, func(clip *motion.Clip) motion.Names { return namesIn(other, clip) })
	p.run(1)
	p.expect("the other model's arm", 2, 5)
	p.expect("its tail", 0, 7)
}

func TestViews(t *testing.T) {
	p := newPlayer(t)
	p.play("walk", clipOf(slide("arm", 0, 0, 10, 10), slide("tail", 0, 0)), loop)
	p.play("wave", still(4, 1), part)
	p.play("shiver", still(1, 0), part)
	p.play("look", clipOf(slide("arm", 0, 9)), part)
	p.must(p.SetMode("shiver", motion.Add))
	p.run(5)
	expectEqual(t, p.Drivers(arm), []motion.Driver{
		{Alias: "look", Use: motion.Skipped}, {Alias: "shiver", Use: motion.Driven, Mode: motion.Add},
		{Alias: "wave", Use: motion.Driven}, {Alias: "walk", Use: motion.Overridden},
	})
	use, _ := p.MorphUse(0, smile)
	expectEqual(t, use, motion.Absent)
	bones, _, _ := p.Unmatched(0)
	expectEqual(t, bones, []string{"tail"})
	alone := rig.NewPose(p.model)
	p.Sample(0, alone)
	near(t, "in the walk alone, the arm", alone.World[arm].Pos.X, 1+2)
}

func busyPlayer(tb testing.TB) *player {
	p := newPlayer(tb)
	p.play("base", clipOf(slide("goal", 0, 0, 3, 9, 7, 1)), motion.Options{Loop: true, Smooth: true})
	p.play("add", still(3, 0.5), motion.Options{Part: true, Smooth: true})
	p.must(errors.Join(p.SetMode("add", motion.Add), p.Accelerate("add", 2, 30, 10)))
	return p
}

func TestACloneGoesItsOwnWay(t *testing.T) {
	p, twin := busyPlayer(t), busyPlayer(t)
	p.run(9)
	twin.run(9)
	clone := p.Clone()
	p.must(errors.Join(p.SetBoneMode("add", motion.Mute, []int{arm}), p.Delete("base")))
	for range 200 {
		p.run(2)
		expectEqual(t, clone.Step(0.5), append([]motion.Event{}, twin.Step(0.5)...))
		expectEqual(t, clone.Pose(), twin.Pose())
	}
}

func TestStepsAllocateNothing(t *testing.T) {
	// AllocsPerRun warms up with one call, so each call plays a fresh mixer from start to end.
	mixers := []*motion.Mixer{busyPlayer(t).Mixer, busyPlayer(t).Mixer, busyPlayer(t).Clone()}
	allocations := testing.AllocsPerRun(2, func() {
		for range 300 {
			mixers[0].Step(0.5)
		}
		mixers = mixers[1:]
	})
	expectEqual(t, allocations, 0)
}
