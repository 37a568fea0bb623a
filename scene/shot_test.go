package scene_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

func TestTimesAsTheClockShowsThem(t *testing.T) {
	for text, want := range map[string]int{"0:24.60": 1476, "24.6s": 1476, "738f": 1476, "738.5f": 1477, "1476": 1476, "1:00:01": 216060, "61:00.02": 219601, "０：０１": 60} {
		if got, err := message.ParseTime(text); got != want || err != nil {
			t.Errorf("%s is step %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"0:61", "1:2:3:4", "f", "-3f", "25:00:00", "inf"} {
		if _, err := message.ParseTime(text); err == nil {
			t.Errorf("%s was taken for a time", text)
		}
	}
}

var song = string(soundtest.WAV(8000, 2.5, soundtest.Tone(440, 0, 3)))

func TestMusicIsSavedAndDrivesNothing(t *testing.T) {
	cache := texts{"song.wav": song, "bad.mp3": "ID3"}.cache()
	_, err := scene.Open(cache, "bad.mp3")
	wantError(t, err, "bad.mp3: not a sound file")
	doc, err := scene.Open(cache, mascot, "song.wav")
	must(t, err)
	session, err := scene.NewSession(cache, doc, scene.Options{NoTextures: true})
	must(t, err)
	defer session.Close()
	goTo(session, 20)
	live := session.Scene()
	wantError(t, session.SetMusic(param.Music{File: "bad.mp3"}), "bad.mp3")
	must(t, session.SetMusic(param.Music{File: "song.wav", Offset: 1.5, Volume: new(0.5), Tempo: 120}))
	if goTo(session, 20); session.Scene() != live || !session.Modified() {
		t.Error("a change of music must be an edit that needs no replay")
	}
	again := savedAndPlayed(t, session, 0)
	if heard := again.Sounds(); len(heard) != 1 || heard[0].Start != 1.5 || heard[0].Volume != 0.5 || again.Length() != 240 {
		t.Errorf("it lasts %d steps and plays %+v", again.Length(), heard)
	}
	if session.Undo(); session.Scene().Sounds()[0].Start != 0 {
		t.Error("undo left the offset")
	}
}

func TestASoundLastsAsLongAsItsFile(t *testing.T) {
	files := texts{"song.wav": song, "old.kazami.toml": "version = 1"}
	lines := []string{"30 SOUND_START|a|song.wav", "30 SOUND_START|b|song.wav", "60 SOUND_STOP|b", "60 SOUND_START|c|none.wav"}
	r := start(t, files.cache(), nil, lines...).to(200)
	r.expect("SOUND_EVENT_STOP|a", 180)
	r.expect("SOUND_EVENT_STOP|b", 60)
	r.expect("SOUND_EVENT_STOP|c", 120)
	if heard := r.Sounds(); len(heard) != 2 || heard[0].Start != 0.5 || heard[0].End != 3 || heard[1].End != 1 || r.said(engine.LevelWarning, "none.wav") != 1 {
		t.Errorf("heard %+v, with the notes %v", heard, r.notes)
	}
	start(t, files.cache(), []string{"old.kazami.toml"}, lines...).to(200).expect("SOUND_EVENT_STOP|a", 180)
}

func TestARecordingOpensByItself(t *testing.T) {
	const heading = "# Recorded by Kazami, version 2. Replay it with --cues, over:\n"
	cache := texts{
		"a b.kazami.toml": shotHead,
		"takes/one.cues":  heading + "#   ../a b.kazami.toml\n#   --seed 7\n#   --no-physics\n5 WIND_SET|*|ConstantForce=4\n# Length in steps: 400\n",
		"old.cues":        "# Recorded by Kazami. Replay it with --cues, over:\n#   demo:wind\n5 KEY|1\n",
		"loop.cues":       heading + "#   loop.cues\n",
		"lost.cues":       heading + "#   gone.kazami.toml\n",
	}.cache()
	r := start(t, cache, []string{"takes/one.cues"}).to(5)
	if doc := r.Document(); len(doc.Cues) != 1 || doc.Seed != 7 || r.Physics() || r.Length() != 400 {
		t.Errorf("it lasts %d steps, with the cues %v, the seed %d and physics %v", r.Length(), doc.Cues, doc.Seed, r.Physics())
	}
	if old := start(t, cache, []string{"old.cues"}); old.Document().SolverOf("") != sim.Kawaii || old.Length() != 125 {
		t.Errorf("a recording of release 1 has the solver %v and %d steps", old.Document().SolverOf(""), old.Length())
	}
	_, err := scene.Open(cache, "loop.cues")
	wantError(t, err, "over itself")
	_, err = scene.Open(cache, "lost.cues")
	wantError(t, err, "lost.cues", "gone.kazami.toml")
}

func TestAFirstMotionIsPosedAtStepZero(t *testing.T) {
	const motion = "[[model.motion]]\nalias = \"base\"\nfile = \"" + walk + "\"\nloop = true\n"
	samePoses(t, "version 2", posesOf(shot(t, motion).to(0).Scene), posesOf(shot(t, motion+"smooth = false\n").to(0).Scene))
	old := start(t, texts{"a.kazami.toml": "version = 1" + shotHead[len("version = 2"):] + motion}.cache(), []string{"a.kazami.toml"}).to(0)
	samePoses(t, "version 1", old.hero().Mixer().Pose().Local, shot(t, motion).to(0).hero().Mixer().Pose().Local)
}

func TestGoalsOnAnotherModelAndOnTheCamera(t *testing.T) {
	const wrist, head = "左手首", "頭"
	r := shot(t, `[[model.ik]]
tip = "`+wrist+`"
head = "左腕"
goal_on = "other"
goal = "右手首"
orient = true
[[model.ik]]
tip = "`+head+`"
type = "LookAt"
aim = [0, 0, 1]
goal_on = "@camera"
[[model]]
alias = "other"
file = "`+mascot+`"
position = [3.8, 0, 0]
rotation = [0, 10, 0]
[[model.motion]]
alias = "base"
file = "`+walk+`"
loop = true`, "10 CAMERA|0,15,0|-10,40,0|30|30|0")
	joint := func(alias, bone string) rig.Transform {
		return r.Model(alias).World(r.hero().Rig().Skeleton.Find(bone))
	}
	for step := 10; step < 30; step++ {
		r.to(step)
		held, holding := joint("other", "右手首"), joint("hero", wrist)
		for _, status := range r.hero().Solver().Statuses(r.hero().Pose()) {
			if status.Controller.Name == wrist {
				holding.Pos = status.Goal // the arm is not always long enough
			}
		}
		if gap, turn := held.Pos.Sub(holding.Pos).Len(), held.Rot.Inverse().Mul(holding.Rot).Angle(); gap > 1e-9 || turn > 1e-4 {
			t.Fatalf("step %d: the goal is off by %g and %g radians", step, gap, turn)
		}
		face := joint("hero", head)
		if along := face.Rot.Rotate(rig.V(0, 0, -1)).Dot(r.Camera().View().Eye.Pos.Sub(face.Pos).Unit()); math.Abs(along-1) > 1e-6 {
			t.Fatalf("step %d: the face misses the camera by %g radians", step, math.Acos(along))
		}
	}
}
