package life_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

const (
	centre = iota
	hips
	spine
	neck
	head
	bothEyes
	leftEye
	rightEye
	arm
	elbow
	wrist
	leg
	knee
	ankle
	legGoal
)

const (
	blink = iota
	smile
	happyFace
)

var forward = rig.V(0, 0, -1)

// actor is a figure of some size that is posed as the engine poses one.
type actor struct {
	life.Moment
	model  *rig.Model
	body   *life.Body
	state  life.State
	mixer  *motion.Mixer
	solver *ik.Solver
	solved *rig.Pose
}

func newActor(t *testing.T, size float64, settings life.Settings, skirt ...rig.Vec3) *actor {
	t.Helper()
	var bones []rig.Bone
	add := func(name string, parent int, x, y, z float64) {
		bones = append(bones, rig.Bone{Name: name, Parent: parent, Position: rig.V(x, y, z).Scale(size)})
	}
	add("センター", rig.None, 0, 8, 0)
	add("下半身", centre, 0, 13, 0)
	add("上半身", centre, 0, 13, 0)
	add("首", spine, 0, 16, 0)
	add("頭", neck, 0, 17, 0)
	add("両目", head, 0, 21, -1)
	add("左目", head, 0.4, 18, -0.6)
	add("右目", head, -0.4, 18, -0.6)
	add("左腕", spine, 1.2, 15.5, 0)
	add("左ひじ", arm, 3.2, 14, 0)
	add("左手首", elbow, 5.2, 12.5, 0)
	add("左足", hips, 1, 10.7, 0)
	add("左ひざ", leg, 1, 6, -0.2)
	add("左足首", knee, 1, 1.3, 0)
	add("左足ＩＫ", rig.None, 1, 1.3, 0)
	bones[leftEye].Inherit = rig.Inherit{Source: bothEyes, Ratio: 0.5, Rotation: true}
	bones[rightEye].Inherit = bones[leftEye].Inherit
	skeleton, err := rig.NewSkeleton(bones)
	if err != nil {
		t.Fatal(err)
	}
	model := &rig.Model{
		Skeleton: skeleton,
		IK:       []rig.IKChain{{Goal: legGoal, Tip: ankle, Links: []rig.Link{{Bone: knee, Knee: true}, {Bone: leg}}, Iterations: 200, StepAngle: 2}},
		Morphs:   []rig.Morph{{Name: "まばたき"}, {Name: "笑い"}, {Name: "happy", Members: []rig.Member{{Morph: smile, Weight: 0.6}}}},
	}
	for _, point := range skirt {
		model.Vertices = append(model.Vertices, rig.Vertex{Position: point.Narrow(), Bones: [4]int32{hips}, Weights: [4]float32{1}})
	}
	return &actor{
		Moment: life.Moment{Settings: settings, Advance: true}, model: model, body: life.NewBody(model),
		mixer: motion.NewMixer(model), solver: ik.NewSolver(model), solved: rig.NewPose(model),
	}
}

func (a *actor) step() {
	a.mixer.Step(0.5)
	a.state.Apply(a.body, a.mixer, a.Moment, make([]float64, len(a.model.Morphs)))
	a.solver.Solve(a.mixer.Pose(), a.solved, ik.Inputs{})
	a.state.Restore(a.body, a.mixer.Pose())
	a.Step++
}

func (a *actor) play(clip *motion.Clip, options motion.Options) {
	var names motion.Names
	for _, track := range clip.Bones {
		names.Bones = append(names.Bones, a.model.Skeleton.Find(track.Name))
	}
	for _, track := range clip.Morphs {
		names.Morphs = append(names.Morphs, a.model.FindMorph(track.Name))
	}
	a.mixer.Add("base", clip, names, options, a.state.Beneath(a.body, a.solved))
}

func (a *actor) facing(bone int) rig.Vec3 { return a.solved.World[bone].Rot.Rotate(forward) }

// blinks returns the blink's weight in each step of a minute.
func (a *actor) blinks() (weights []float64) {
	for range 3600 {
		a.step()
		weights = append(weights, a.solved.Morphs[blink])
	}
	return weights
}

func degrees(a, b rig.Vec3) float64 { return rig.Arc(a, b).Angle() * 180 / math.Pi }

func still(bone string, at rig.Transform) motion.BoneTrack {
	q := at.Rot
	key := motion.BoneKey{Pos: at.Pos.Narrow(), Rot: [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}}
	return motion.BoneTrack{Name: bone, Keys: []motion.BoneKey{key}}
}

func morphClip(name string, keys ...motion.MorphKey) *motion.Clip {
	return &motion.Clip{Morphs: []motion.MorphTrack{{Name: name, Keys: keys}}}
}

func TestBlinksComeAsAPersonsDo(t *testing.T) {
	var firsts []int
	for seed := range uint64(10) {
		a := newActor(t, 1, life.Settings{Blink: true})
		a.Seed = seed
		weights, count, open := a.blinks(), 0, 0
		for step, weight := range weights {
			if open++; weight == 1 && weights[step-1] < 1 {
				count, open = count+1, 0
			}
			if open > 7*60 {
				t.Fatalf("seed %d stares for 7 s at step %d", seed, step)
			}
		}
		if count < 8 || count > 21 {
			t.Errorf("seed %d blinks %d times a minute", seed, count)
		}
		firsts = append(firsts, slices.Index(weights, 1))
	}
	if slices.Sort(firsts); len(slices.Compact(firsts)) < 8 {
		t.Errorf("the seeds blink together: %v", firsts)
	}
}

func TestBlinksOnlyCloseWhatIsOpen(t *testing.T) {
	for morph, want := range map[string]float64{"笑い": 0, "happy": 0.4, "まばたき": 1} {
		a := newActor(t, 1, life.Settings{Blink: true})
		a.play(morphClip(morph, motion.MorphKey{Weight: 1}), motion.Options{Loop: true})
		if most := slices.Max(a.blinks()); math.Abs(most-want) > 1e-6 {
			t.Errorf("over %s the blink reaches %v, want %v", morph, most, want)
		}
	}
}

func TestBlinksGiveWayToAMotionThatBlinks(t *testing.T) {
	for frames, givesWay := range map[uint32]bool{300: true, 5400: false} {
		clip := morphClip("まばたき", motion.MorphKey{}, motion.MorphKey{Frame: 3, Weight: 1}, motion.MorphKey{Frame: 6}, motion.MorphKey{Frame: frames})
		with, without := newActor(t, 1, life.Settings{Blink: true}), newActor(t, 1, life.Settings{})
		with.play(clip, motion.Options{Loop: true})
		without.play(clip, motion.Options{Loop: true})
		if slices.Equal(with.blinks(), without.blinks()) != givesWay {
			t.Errorf("with one blink in %d frames, giving way should be %v", frames, givesWay)
		}
	}
}

func TestBreathIsSmallSlowAndLeavesNoTrace(t *testing.T) {
	a, breaths, leaned := newActor(t, 1, life.Settings{Breathe: true}), 0, false
	for range 3600 {
		a.step()
		lean := math.Asin(a.facing(spine).Y) * 180 / math.Pi
		if lean > 1 && !leaned {
			breaths++
		}
		if leaned = lean > 1; lean > 3 || degrees(a.facing(head), forward) > 1 || a.solved.World[ankle].Pos.Sub(rig.V(1, 1.3, 0)).Len() > 0.01 {
			t.Fatalf("step %d: the body leans by %.1f°, or the face or a foot moves", a.Step, lean)
		}
	}
	if breaths < 12 || breaths > 18 {
		t.Errorf("%d breaths in a minute", breaths)
	}
	a.Breathe = false
	for range 60 {
		a.step()
	}
	if a.solved.Local[spine] != rig.Identity() || a.solved.Local[arm] != rig.Identity() {
		t.Error("the pose is not at rest again")
	}
}

func TestArmsHangClearOfASkirt(t *testing.T) {
	hem := rig.V(4, 10.5, 0)
	for _, skirt := range [][]rig.Vec3{nil, {hem}} {
		a := newActor(t, 1, life.Settings{Breathe: true}, skirt...)
		a.step()
		shoulder, least := a.solved.World[arm].Pos, 5.0
		if skirt != nil {
			least = degrees(hem.Sub(shoulder), rig.V(0, -1, 0))
		}
		if out := degrees(a.solved.World[elbow].Pos.Sub(shoulder), rig.V(0, -1, 0)); out < least+2 || out > least+10 {
			t.Errorf("the arm hangs %.1f° out, and has to clear %.1f°", out, least)
		}
	}
}

func TestArmsReturnAfterAGestureButNotAfterADance(t *testing.T) {
	raise := still("左腕", rig.Transform{Rot: rig.AxisAngle(rig.V(0, 0, 1), 0.5)})
	raise.Keys = append(raise.Keys, raise.Keys[0])
	raise.Keys[1].Frame = 30
	for _, gesture := range []bool{true, false} {
		a := newActor(t, 1, life.Settings{Breathe: true})
		a.step()
		hanging := a.solved.World[wrist].Pos
		a.play(&motion.Clip{Bones: []motion.BoneTrack{raise}}, motion.Options{Part: gesture, Smooth: true})
		for range 200 {
			before := a.solved.World[wrist].Pos
			if a.step(); gesture && a.solved.World[wrist].Pos.Sub(before).Len() > 0.3 {
				t.Fatalf("step %d: the hand jumps", a.Step)
			}
		}
		if away := a.solved.World[wrist].Pos.Sub(hanging).Len(); (away < 0.3) != gesture {
			t.Errorf("gesture %v: the hand ends %.2f from where it hung", gesture, away)
		}
	}
}

func TestAMotionBlendsInFromWhatIsSeen(t *testing.T) {
	bow := life.TouchUp{Bone: spine, Transform: rig.Transform{Rot: rig.AxisAngle(rig.V(1, 0, 0), -0.4)}}
	a := newActor(t, 1, life.Settings{Breathe: true, Gaze: 1, TouchUps: []life.TouchUp{bow}})
	a.Target = rig.V(20, 18, -20)
	a.step()
	raised := rig.AxisAngle(rig.V(0, 0, 1), 0.5)
	clip := &motion.Clip{Bones: []motion.BoneTrack{still("左腕", rig.Transform{Rot: raised}), still("頭", rig.Identity()), still("上半身", rig.Identity())}}
	a.play(clip, motion.Options{Loop: true, Smooth: true})
	for range 60 {
		before := a.solved.Clone()
		a.step()
		for _, bone := range []int{arm, head, spine} {
			if jump := before.World[bone].Rot.Inverse().Mul(a.solved.World[bone].Rot).Angle(); jump > 0.05 {
				t.Fatalf("step %d: bone %d jumps by %.2f radians", a.Step, bone, jump)
			}
		}
	}
	if off := a.solved.Local[arm].Rot.Inverse().Mul(raised).Angle(); off > 1e-3 {
		t.Errorf("the arm is %v radians from the motion's", off)
	}
}

func TestGazeMeetsItsTargetWithinReach(t *testing.T) {
	a := newActor(t, 1, life.Settings{Gaze: 1})
	twisted := rig.Transform{Rot: rig.EulerYXZ(rig.V(0.1, 0.2, 0.1))}
	a.play(&motion.Clip{Bones: []motion.BoneTrack{still("上半身", twisted), still("両目", twisted)}}, motion.Options{Loop: true})
	a.Target = rig.V(0, 20, -40)
	a.step()
	for around := 0; around <= 720; around += 45 { // each is a cut
		sin, cos := math.Sincos(float64(around) * math.Pi / 180)
		a.Target = rig.V(40*sin, 20, -40*cos)
		for range 90 {
			before := a.facing(head)
			a.step()
			jump, turn, eye := degrees(before, a.facing(head)), degrees(a.facing(head), a.facing(spine)), degrees(a.facing(leftEye), a.facing(head))
			if jump > 4 || turn > 70 || eye > 18 {
				t.Fatalf("%d° round: the head jumps %.1f° and is turned %.1f°, and the eyes %.1f°", around, jump, turn, eye)
			}
		}
		between := a.solved.World[leftEye].Pos.Lerp(a.solved.World[rightEye].Pos, 0.5)
		if miss := degrees(a.facing(leftEye), a.Target.Sub(between)); cos > 0.5 && miss > 1 {
			t.Errorf("%d° round: the eyes miss by %.1f°", around, miss)
		}
		if turn := degrees(a.facing(head), a.facing(spine)); around%360 == 180 && turn > 1 {
			t.Errorf("the head is turned %.1f° for a target behind it", turn)
		}
	}
}

func TestFittedTravelBendsTheKneeAlike(t *testing.T) {
	lunge := &motion.Clip{Bones: []motion.BoneTrack{
		still("センター", rig.Transform{Pos: rig.V(1, -2, 0), Rot: rig.NoRotation()}), still("左足ＩＫ", rig.Transform{Pos: rig.V(3, 0, -2), Rot: rig.NoRotation()}),
	}}
	bend := func(size float64, fitted bool) float64 {
		a := newActor(t, size, life.Settings{})
		if fitted {
			a.Travel = a.body.Leg() / life.StandardLeg
		}
		a.play(lunge, motion.Options{Loop: true})
		a.step()
		return a.solved.Local[knee].Rot.Angle()
	}
	if standard, fitted, unfitted := bend(1, false), bend(0.6, true), bend(0.6, false); math.Abs(fitted-standard) > 0.01 || math.Abs(unfitted-standard) < 0.05 {
		t.Errorf("the knee bends by %v; on a short model by %v, and unfitted by %v", standard, fitted, unfitted)
	}
}
