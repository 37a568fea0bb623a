package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

const alive = "0 MODEL_SET|*|blink=true|breathe=true|gaze=@camera"

// gazeMiss returns by how many degrees a model's left eye looks past a point.
func gazeMiss(m *scene.Model, point rig.Vec3) float64 {
	eye := m.World(m.Rig().Skeleton.Find("左目"))
	return rig.Arc(eye.Rot.Rotate(rig.V(0, 0, -1)), point.Sub(eye.Pos)).Angle() * 180 / math.Pi
}

func lookingSession(t *testing.T, lines ...string) *scene.Session {
	t.Helper()
	doc, err := scene.Open(demos(), mascot, walk)
	must(t, err)
	session, err := scene.NewSession(demos(), doc, scene.Options{Cues: cues(t, lines...), NoTextures: true, NoPhysics: true})
	must(t, err)
	t.Cleanup(session.Close)
	return session
}

func TestLifeIsExactAfterASeek(t *testing.T) {
	session := lookingSession(t, alive, "40 CAMERA|0,15,0|0,50,0|30|27|0", "60 MOTION_ADD|mascot|wave|"+wave+"|PART")
	blinks, poses := 0, map[int]*rig.Pose{}
	for session.Now() < 400 {
		session.StepOnce()
		model := session.Scene().Models()[0]
		if poses[session.Now()] = model.Pose().Clone(); model.Pose().Morphs[model.Rig().FindMorph(blink)] == 1 {
			blinks++
		}
	}
	if blinks == 0 {
		t.Error("she has not blinked")
	}
	for _, step := range []int{45, 333, 61, 2} {
		session.Seek(step)
		session.Wait()
		if got := session.Scene().Models()[0].Pose(); !slices.Equal(got.World, poses[step].World) || !slices.Equal(got.Morphs, poses[step].Morphs) {
			t.Errorf("step %d differs after a seek", step)
		}
	}
}

func TestGazeFollowsTheCameraThatIsShown(t *testing.T) {
	session := lookingSession(t, alive)
	miss := func() float64 { return gazeMiss(session.Scene().Models()[0], session.Frame().Camera.Eye.Pos) }
	for _, orbit := range []float64{-45, 40} {
		session.SetPaused(orbit > 0)
		session.Look(scene.Camera{Target: scene.Vector{0, 15, 0}, Rotation: scene.Vector{0, orbit, 0}, Distance: 40, FieldOfView: 27})
		for range 10 {
			session.Advance(100e6)
		}
		if miss() > 4 {
			t.Errorf("she looks %.1f° past the free camera at %v°", miss(), orbit)
		}
	}
	session.StopLooking()
	session.Seek(30)
	session.Wait()
	if want := walking(t, alive).to(30).Models()[0]; session.Scene().Models()[0].World(8) != want.World(8) {
		t.Error("the free camera has left a trace in the scene")
	}
}

func TestGazeAtAnotherModelAndByPlugin(t *testing.T) {
	r := start(t, demos(), []string{mascot}, "0 MODEL_ADD|other|"+mascot+"|12,0,14", "0 MODEL_SET|mascot|gaze=other",
		"0 CAMERA|12,15,14|0,-40,0|40|27|0", "100 PLUGIN_ENABLE|LookAt", "200 PLUGIN_DISABLE|LookAt", "300 MODEL_SET|other|gaze=nobody")
	hero, other, camera := r.to(99).Model("mascot"), r.Model("other"), r.Camera().View().Eye.Pos
	for _, c := range []struct {
		step   int
		follow bool
	}{{99, false}, {199, true}, {299, false}} {
		r.to(c.step)
		if miss := gazeMiss(hero, other.World(other.Rig().Skeleton.Find("左目")).Pos); miss > 4 {
			t.Errorf("step %d: she looks %.1f° past the other", c.step, miss)
		}
		if miss := gazeMiss(other, camera); (miss < 2) != c.follow {
			t.Errorf("step %d: the other looks %.1f° past the camera", c.step, miss)
		}
	}
	if r.to(320).said(engine.LevelWarning, `"nobody"`) != 1 {
		t.Error("a gaze at nobody is not reported once")
	}
}

func TestTouchUpsLieOverTheMotionAndAreKeyed(t *testing.T) {
	file := `version = 2
[[model]]
alias = "mascot"
file = "` + mascot + `"
blink = true
[[model.motion]]
alias = "base"
file = "` + walk + `"
loop = true
[[model.touch_up]]
name = "右ひじ"
rotation = [0, 30, 0]
[[track]]
table = "touch_up"
entry = "左ひじ"
name = "rotation"
keys = [{ at = 0, value = [0, 0, 0] }, { at = 20, value = [0, 0, 40] }]`
	touched, plain := start(t, texts{"a.kazami.toml": file}.cache(), []string{"a.kazami.toml"}).to(50).Models()[0], walking(t).to(50).Models()[0]
	for bone, want := range map[string]float64{"右ひじ": 30, "左ひじ": 40, "左腕": 0} {
		at := plain.Rig().Skeleton.Find(bone)
		if got := plain.World(at).Rot.Inverse().Mul(touched.World(at).Rot).Angle() * 180 / math.Pi; math.Abs(got-want) > 1e-3 {
			t.Errorf("%s is turned by %v°, want %v°", bone, got, want)
		}
	}
	wantError(t, walking(t, "1 BONE_SET|mascot|左ひぢ|rotation=0,0,1").RunTo(1), `unknown bone "左ひぢ"`)
}

func TestRepositionKeepsAFittedModelInPlace(t *testing.T) {
	r := walking(t, "0 MODEL_SET|*|fit_travel=true|motion_leg=2", "31 MOTION_ADD|mascot|again|"+walk+"|FULL|LOOP|ON|ON")
	hero := r.Models()[0]
	centre := hero.Rig().Skeleton.Humanoid().Centre
	before := r.to(30).Models()[0].World(centre).Pos
	if jump := r.to(31).Models()[0].World(centre).Pos.Sub(before).Len(); jump > 1e-6 || hero.Placement().Pos == (rig.Vec3{}) {
		t.Errorf("the centre jumps by %v, and the model stands at %v", jump, hero.Placement().Pos)
	}
}

func TestOverlaysAndSubtitlesByMessage(t *testing.T) {
	files := texts{"a.wav": string(soundtest.WAV(8000, 1, soundtest.Tone(220, 0, 1)))}
	r := start(t, files.cache(), []string{mascot}, "0 OVERLAY|bones|ON", "0 OVERLAY|ik|ON", "0 SPEAK_START|mascot|a.wav|One|two", "60 OVERLAY|bones|OFF")
	var frame scene.Frame
	r.to(59).Capture(&frame)
	if shown := frame.Show; shown.Diagrams != show.BonesDiagram|show.IKDiagram || len(shown.Subtitles) != 1 || shown.Subtitles[0].Text != "One|two" {
		t.Errorf("while the sound lasts: %v, %v", shown.Diagrams, shown.Subtitles)
	}
	r.to(60).Capture(&frame)
	if shown := frame.Show; shown.Diagrams != show.IKDiagram || len(shown.Subtitles) != 0 {
		t.Errorf("after it: %v, %v", shown.Diagrams, shown.Subtitles)
	}
}

func TestTypingACueThatIsAheadReplaysNothing(t *testing.T) {
	session := lookingSession(t, "0 KEY|b")
	titled := func(texts ...string) (list []message.ListedCue) {
		for _, text := range texts {
			list = append(list, message.ListedCue{Messages: []scene.Message{scene.NewMessage("TITLE_SHOW", text)}})
		}
		return list
	}
	next := func(want string) {
		t.Helper()
		must(t, session.Send(scene.NewMessage("CUE_NEXT")))
		if session.StepOnce(); session.Frame().Show.Title.Text != want {
			t.Errorf("the title is %q, want %q", session.Frame().Show.Title.Text, want)
		}
	}
	live := session.Scene()
	must(t, session.SetCueList(titled("one", "t")))
	next("one")
	must(t, session.SetCueList(titled("one", "two")))
	if next("two"); session.Scene() != live {
		t.Error("the scene was replayed")
	}
	must(t, session.SetCueList(titled("one", "too")))
	if session.Wait(); session.Frame().Show.Title.Text != "too" {
		t.Error("an entry that has been fired keeps its old title")
	}
}

func TestLifeAllocatesNothing(t *testing.T) {
	r := start(t, demos(), []string{mascot}, alive, "0 BONE_SET|mascot|頭|rotation=0,0,9").to(300)
	if allocations := testing.AllocsPerRun(300, func() { must(t, r.Step()) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func BenchmarkLife(b *testing.B) {
	for name, cue := range map[string]string{"off": "0 KEY|x", "on": alive} {
		b.Run(name, func(b *testing.B) {
			r := start(b, demos(), []string{mascot}, cue, "0 GROUP_SET|*|Enabled=false")
			for b.Loop() {
				must(b, r.Step())
			}
		})
	}
}
