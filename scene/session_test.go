package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

const tick = time.Second / scene.StepsPerSecond

func open(t reporter, cache *scene.Cache, inputs ...string) *scene.Session {
	t.Helper()
	doc, err := scene.Open(cache, inputs...)
	must(t, err)
	session, err := scene.NewSession(cache, doc, scene.Options{NoTextures: true})
	must(t, err)
	return session
}

func play(session *scene.Session, steps int) {
	for range steps {
		for step := session.Now(); session.Now() == step; session.Wait() {
			session.Advance(tick + 1)
		}
	}
}

func seek(session *scene.Session, step int) []rig.Transform {
	session.Seek(step)
	session.Wait()
	return posesOf(session.Scene())
}

// replayed returns the poses that a fresh scene gives for a document and a log.
func replayed(t reporter, doc *scene.Document, log []scene.Cue, step int) []rig.Transform {
	t.Helper()
	s, err := scene.New(demos(), doc, scene.Options{NoTextures: true, Cues: log})
	must(t, err)
	for s.Now() < step {
		_ = s.Step() // a logged edit may no longer apply
	}
	return posesOf(s)
}

func busySession(t *testing.T) *scene.Session {
	doc, err := scene.Open(demos(), mascot, walk)
	must(t, err)
	session, err := scene.NewSession(demos(), doc, scene.Options{NoTextures: true, Cues: cues(t, busyCues...)})
	must(t, err)
	t.Cleanup(session.Close)
	return session
}

func TestSeekingEqualsPlaying(t *testing.T) {
	session, played := busySession(t), map[int][]rig.Transform{}
	session.OnStep = func(s *scene.Scene) { played[s.Now()] = posesOf(s) }
	play(session, 200)
	for _, step := range []int{61, 1, 200, 59, 60, 199, 120} {
		samePoses(t, fmt.Sprint("step ", step), seek(session, step), played[step])
	}
	samePoses(t, "beyond what was played", seek(session, 260), posesOf(walking(t, busyCues...).to(260).Scene))
}

func TestSeekingSurvivesTheThinningOfSnapshots(t *testing.T) {
	session := open(t, demos(), "demo:ik-depth")
	const end = 400 * scene.StepsPerSecond
	seek(session, end)
	for _, step := range []int{end - 1, 7001, 240} {
		samePoses(t, fmt.Sprint("step ", step), seek(session, step), replayed(t, session.Document(), nil, step))
	}
}

func TestDisplayRateNeverChangesTheResult(t *testing.T) {
	want := posesOf(walking(t, busyCues...).to(120).Scene)
	for _, rate := range []int{20, 60, 240} {
		session := busySession(t)
		var got []rig.Transform
		session.OnStep = func(s *scene.Scene) {
			if s.Now() == 120 {
				got = posesOf(s)
			}
		}
		for frame := 0; got == nil; frame++ {
			if session.Advance(time.Second / time.Duration(rate)); frame == rate/2 {
				session.Advance(time.Hour) // a hitch
			}
			session.Frame()
		}
		samePoses(t, fmt.Sprint(rate, " frames a second"), got, want)
	}
}

func TestTheClock(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	for range 20 {
		session.Advance(time.Second / 20)
	}
	session.SetSpeed(0.25)
	for range 240 {
		session.Advance(time.Second / 240)
	}
	session.StepOnce()
	if session.Advance(time.Second); session.Now() < 75 || session.Now() > 76 || !session.Paused() {
		t.Errorf("at step %d, paused %v", session.Now(), session.Paused())
	}
}

func TestFasterDisplaysGetPosesBetweenSteps(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	play(session, 50)
	ankle := session.Scene().Models()[0].Rig().Skeleton.Find("左足首")
	before := session.Scene().Models()[0].World(ankle).Pos
	session.Advance(tick + tick/4)
	after := session.Scene().Models()[0].World(ankle).Pos
	if got := session.Frame().Figures[0].Bones[ankle].Pos; got.Sub(before.Lerp(after, 0.25)).Len() > 1e-4 || before == after {
		t.Errorf("drawn at %v between %v and %v", got, before, after)
	}
}

func TestALoopReplaysWithAnEdit(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	play(session, 10)
	must(t, session.Send(parsed(t, "WIND_PRESET|*|Storm")))
	session.SetLoop(30, 50)
	play(session, 30)
	must(t, session.Edit(parsed(t, "WIND_SET|*|ConstantForce=40")))
	if play(session, 1); windOf(firstGroup(t, session.Scene(), "*")).ConstantForce != 40 {
		t.Error("the edit did not act on the next step")
	}
	play(session, 15)
	if wind := windOf(firstGroup(t, session.Scene(), "*")); session.Now() != 35 || wind.ConstantForce != 40 || wind.SwayForce != 10 {
		t.Errorf("step %d with %+v", session.Now(), wind)
	}
	samePoses(t, "the second time round", posesOf(session.Scene()), replayed(t, session.Document(), session.Log(), 35))
}

func TestWhateverIsDoneASeekEqualsTheDocumentAndTheLog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		session := open(t, demos(), mascot, walk)
		defer session.Close()
		actions := []func(){
			func() { play(session, rapid.IntRange(1, 70).Draw(t, "steps")) },
			func() { session.Seek(rapid.IntRange(0, 130).Draw(t, "to")) },
			func() { _ = session.Edit(drawEdit(t)); session.EndEdit() },
			func() { must(t, session.Send(drawEdit(t))) },
			func() { must(t, session.Send(parsed(t, "GUST_START|*|g|30|1|0|0"))) },
			func() { session.SetRecording(!session.Recording()) },
			func() { _ = session.SwapCompare() },
			session.Undo, session.Redo, session.Compare,
		}
		for range rapid.IntRange(1, 8).Draw(t, "actions") {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
		}
		step := rapid.IntRange(0, 130).Draw(t, "end")
		samePoses(t, "the last seek", seek(session, step), replayed(t, session.Document(), session.Log(), step))
	})
}

func TestUndoTakesBackOneDrag(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	damping := func() float64 { return *firstGroup(t, session.Scene(), "*:Skirt").Describe().Damping }
	original, derived := session.Document(), damping()
	for _, value := range []string{"0.5", "0.6", "0.7"} {
		must(t, session.Edit(parsed(t, "GROUP_SET|*:Skirt|Damping="+value)))
	}
	session.EndEdit()
	must(t, session.Change("Add", func(d *scene.Document) { must(t, d.Add(engine.Opening(demos(), ""), mascot)) }))
	wantError(t, session.Change("Break", func(d *scene.Document) { d.Models[0].File = "gone.pmd" }), "gone.pmd")
	wantError(t, session.Edit(parsed(t, "GROUP_SET|*|Damping=0.1"), parsed(t, "IK_DEPTH|*|none|1")), "none")
	if session.Wait(); len(session.Scene().Models()) != 2 || damping() != 0.7 {
		t.Errorf("%d models, damping %v", len(session.Scene().Models()), damping())
	}
	session.Undo()
	session.Wait()
	if undo, redo := session.UndoLabels(); undo != "GROUP_SET" || redo != "Add" || !session.Modified() {
		t.Errorf("labels %q and %q", undo, redo)
	}
	session.Undo()
	if diff := cmp.Diff(original, session.Document()); diff != "" || damping() != derived || session.Modified() {
		t.Errorf("damping %v, modified %v: %s", damping(), session.Modified(), diff)
	}
	if session.Redo(); damping() != 0.7 {
		t.Errorf("damping %v after redo", damping())
	}
}

func TestAnEditShowsWhilePaused(t *testing.T) {
	session := open(t, demos(), mascot)
	session.SetPaused(true)
	must(t, session.Edit(parsed(t, "MORPH_SET|*|"+blink+"|1")))
	if figure := session.Frame().Figures[0]; figure.Morphs[figure.Model.FindMorph(blink)] != 1 || session.Now() != 0 {
		t.Error("the morph is not shown")
	}
}

func TestARecordingReplaysIdentically(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	doc, camera := session.Document(), scene.Camera{Target: scene.Vector{1, 2, 3}, Rotation: scene.Vector{5, 370, 0}, Distance: 33, FieldOfView: 20}
	session.SetRecording(true)
	for i, edit := range []string{"WIND_SET|*|ConstantForce=3.3", "WIND_SET|*|ConstantForce=12.7", "IK_SET|*|" + legIK + "|offset=0,1,0"} {
		must(t, session.Edit(parsed(t, edit)))
		play(session, 7*i)
		must(t, session.Send(parsed(t, "GUST_START|*|g|30|1|0|0")))
		session.Look(camera)
	}
	play(session, 20)
	log, err := message.ParseCues("run.cues", message.FormatCues("run.cues", session.Log()))
	must(t, err)
	again, err := scene.New(demos(), doc, scene.Options{NoTextures: true, Cues: log})
	must(t, err)
	must(t, again.RunTo(session.Now()))
	samePoses(t, "the replay", posesOf(again), posesOf(session.Scene()))
	if again.Camera() != camera || session.Modified() {
		t.Errorf("camera %v, modified %v", again.Camera(), session.Modified())
	}
	if marks := session.Marks(); len(marks) != 3 || marks[2].Step != 22 {
		t.Errorf("marks %v", marks)
	}
	if session.ClearLog(0); len(session.Log())+len(session.Marks()) != 0 {
		t.Error("the log was not cleared")
	}
}

func TestTheViewersCameraIsNeverSaved(t *testing.T) {
	files := texts{"framed.kazami.toml": "version = 2\n[camera]\ndistance = 70\n"}.cache()
	for input, want := range map[string]param.CameraDef{mascot: {}, "framed.kazami.toml": {Distance: new(70.0)}} {
		session := open(t, files, input)
		session.Look(scene.Camera{Distance: 33, FieldOfView: 20})
		play(session, 2)
		if saved := reopened(t, session).Camera; session.Frame().Camera.Distance != 33 || !cmp.Equal(saved, want) || session.Modified() {
			t.Errorf("%s shows %v and saves %v", input, session.Frame().Camera, saved)
		}
		must(t, session.Send(parsed(t, "CAMERA|0,0,0|0,0,0|44|20|0")))
		if play(session, 1); session.Frame().Camera.Distance != 44 {
			t.Errorf("the viewer kept the camera: %v", session.Frame().Camera)
		}
	}
}

func TestCompareKeepsTheOldTuningOnTheSameClock(t *testing.T) {
	session := open(t, demos(), mascot, walk)
	defer session.Close()
	must(t, session.Edit(parsed(t, "WIND_PRESET|*|Breeze")))
	before := session.Document()
	session.Compare()
	must(t, session.Edit(parsed(t, "WIND_PRESET|*|Storm")))
	must(t, session.Send(parsed(t, "GUST_START|*|g|30|1|0|0")))
	play(session, 40)
	edited := seek(session, 30)
	reference, _ := session.Reference()
	kept := replayed(t, before, session.Log(), 30)
	samePoses(t, "the reference", posesOf(reference), kept)
	must(t, session.SwapCompare())
	if samePoses(t, "swapped", posesOf(session.Scene()), kept); slices.Equal(edited, kept) {
		t.Error("both sides are alike")
	}
}

func TestReloadKeepsTuningAndTimeAndTheLastGoodFile(t *testing.T) {
	folder := texts{"a.vmd": demoFile(t, "walk.vmd")}.folder()
	cache := scene.NewCache(asset.WithDemos(folder, assets.Demos()))
	session := open(t, cache, mascot, "a.vmd")
	must(t, session.Edit(parsed(t, "WIND_PRESET|*|Storm")))
	walked := seek(session, 40)
	if sources := cache.Sources(); !slices.Equal(sources, []string{"a.vmd"}) {
		t.Errorf("sources %v", sources)
	}
	for _, length := range []int{0, 200} {
		folder["a.vmd"].Data = []byte(demoFile(t, "wave.vmd")[:length])
		wantError(t, session.Reload("a.vmd"), "a.vmd")
		seek(session, 0)
		samePoses(t, "with a half-written file", seek(session, 40), walked)
	}
	folder["a.vmd"].Data = []byte(demoFile(t, "wave.vmd"))
	must(t, session.Reload("a.vmd"))
	session.Wait()
	doc := session.Document()
	doc.Models[0].Motions[0].File = wave
	samePoses(t, "reloaded", posesOf(session.Scene()), replayed(t, doc, nil, 40))
}

// BenchmarkSeek jumps about in ten minutes that have been simulated once, and reports the slowest jump too.
func BenchmarkSeek(b *testing.B) {
	const end = 10 * 60 * scene.StepsPerSecond
	session := open(b, demos(), "demo:wind")
	seek(session, end)
	step, slowest := 0, time.Duration(0)
	for b.Loop() {
		step = (step + 7919) % end
		started := time.Now()
		seek(session, step)
		slowest = max(slowest, time.Since(started))
	}
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
}

// BenchmarkLongSeek gives the time of a first seek over a minute, and of the exact replay after an edit there, as multiples of a plain run.
func BenchmarkLongSeek(b *testing.B) {
	const minute = 60 * scene.StepsPerSecond
	var plain, seeking, editing time.Duration
	timed := func(total *time.Duration, do func()) {
		started := time.Now()
		do()
		*total += time.Since(started)
	}
	for b.Loop() {
		r, session := start(b, demos(), []string{"demo:wind"}), open(b, demos(), "demo:wind")
		session.SetPaused(true)
		timed(&plain, func() { r.to(minute) })
		timed(&seeking, func() { seek(session, minute) })
		timed(&editing, func() {
			for must(b, session.Edit(setForce(3))); session.Busy(); time.Sleep(time.Millisecond) {
				session.Advance(time.Millisecond)
			}
		})
	}
	b.ReportMetric(seeking.Seconds()/plain.Seconds(), "seek/run")
	b.ReportMetric(editing.Seconds()/plain.Seconds(), "edit/run")
}

func TestACameraTransitionStartsFromTheViewer(t *testing.T) {
	session := open(t, demos(), mascot)
	session.Look(scene.Camera{Distance: 300, FieldOfView: 20})
	must(t, session.Send(parsed(t, "CAMERA|0,0,0|0,0,0|100|20|1")))
	if play(session, 30); math.Abs(session.Camera().Distance-200) > 1e-6 {
		t.Errorf("half way at %v", session.Camera())
	}
	if play(session, 31); session.Looking() || session.Camera().Distance != 100 {
		t.Errorf("arrived at %v", session.Camera())
	}
}
