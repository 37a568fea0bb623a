package scene_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	msg "github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/scene"
)

func frameOf(s *scene.Scene) *scene.Frame {
	frame := &scene.Frame{}
	s.Capture(frame)
	return frame
}

func TestALookIsAPresetUnderItsOwnValues(t *testing.T) {
	files := texts{"a.kazami.toml": `version = 2
[look]
preset = "Soft"
glow = 0
[[track]]
name = "fade"
keys = [{ at = 0, value = 1 }, { at = 10, value = 0 }]`}
	r := start(t, files.cache(), []string{"a.kazami.toml"}, "20 LOOK_SET|preset=Plain|diffusion=0.25", "30 LOOK_SET|diffusion=")
	if e := frameOf(r.to(5).Scene).Look.Effects; e.Diffusion == 0 || e.Glow != 0 || e.Fade != 0.5 {
		t.Errorf("Soft, without glow and half faded, is %+v", e)
	}
	if e := frameOf(r.to(20).Scene).Look.Effects; e.Diffusion != 0.25 || e.Contrast != 0 {
		t.Errorf("Plain with some diffusion is %+v", e)
	}
	if e := frameOf(r.to(30).Scene).Look.Effects; e.Diffusion != 0 {
		t.Errorf("Plain is %+v", e)
	}
}

func TestCameraKeysGlideOrCut(t *testing.T) {
	files := texts{"a.kazami.toml": `version = 2
[[track]]
table = "camera"
name = "distance"
keys = [{ at = 0, value = 10 }, { at = 10, value = 20, ease = "hold" }, { at = 20, value = 50 }]`}
	r := start(t, files.cache(), []string{"a.kazami.toml"})
	for _, c := range []struct {
		step     int
		distance float64
		cut      bool
	}{{5, 15, false}, {10, 20, false}, {19, 20, false}, {20, 50, true}, {21, 50, false}} {
		if frame := frameOf(r.to(c.step).Scene); frame.Camera.Distance != c.distance || frame.Cut != c.cut {
			t.Errorf("at step %d it is at %v, and a cut is %v", c.step, frame.Camera.Distance, frame.Cut)
		}
	}
}

func TestTheCameraFollowsABoneByItsLag(t *testing.T) {
	files := texts{"a.kazami.toml": `version = 2
[camera]
target = [0, 10, 0]
follow = "mascot"
follow_lag = 0.25
[[track]]
table = "model"
name = "position"
keys = [{ at = 0, value = [0, 0, 0] }, { at = "4s", value = [40, 0, 0] }]`}
	r := start(t, files.cache(), []string{mascot, "a.kazami.toml"}, "130 CAMERA_SET|follow_bone=no such")
	if early := r.to(2).Camera().Target[0]; early > 0.02 {
		t.Errorf("it starts with a jerk, by %v", early)
	}
	if got := r.to(120).Camera().Target; math.Abs(got[0]-(20-10*0.25)) > 0.01 || math.Abs(got[1]-10) > 1e-6 {
		t.Errorf("at 10 units a second it looks at %v, want a quarter of a second behind 20", got)
	}
	if r.to(135).said(engine.LevelWarning, "follows nothing") != 1 {
		t.Error("a bone that is not there must be reported, once")
	}
}

func TestACameraMotionTakesOffsetsAndSwitchesSelfShadow(t *testing.T) {
	key := vmd.CameraKey{Distance: -40, Target: [3]float32{0, 16, 0}, FieldOfView: 30}
	data, err := vmd.Encode(&vmd.Motion{Camera: []vmd.CameraKey{key}, Shadow: []vmd.ShadowKey{{Frame: 10}, {Frame: 0, Mode: 1}, {Frame: 15, Mode: 2}}})
	must(t, err)
	r := start(t, texts{"camera.vmd": string(data)}.cache(), []string{mascot, "camera.vmd"},
		"5 CAMERA_SET|height_offset=2|distance_offset=5", "6 MODEL_SET|mascot|scale=2", "40 STAGE_SET|self_shadow=false", "50 CAMERA|0,1,0|0,0,0|9|30|0")
	if got := r.to(10).Camera(); got.Target[1] != 18 || got.Distance != 45 {
		t.Errorf("the camera is %+v", got)
	}
	// A model k times as tall is framed alike from k times as far, with the head where it was.
	k := r.hero().World(r.hero().Rig().Skeleton.Find("頭")).Pos.Y / 16.8
	if fit := engine.FitCameraMotion(r.Scene, r.hero()); math.Abs(*fit.HeightOffset-16.8*(k-1))+math.Abs(*fit.DistanceOffset-40*(k-1)) > 0.01 {
		t.Errorf("a model %v times as tall gets %v", k, param.Assignments(fit))
	}
	for _, step := range []int{19, 20, 30, 40} {
		if got, want := frameOf(r.to(step).Scene).Look.SelfShadow, step == 19 || step == 30; got != want {
			t.Errorf("at step %d self shadow is %v", step, got)
		}
	}
	if got := r.to(50).Camera(); got.Target[1] != 1 || got.Distance != 9 {
		t.Errorf("a camera that is no motion's is %+v", got)
	}
}

func TestACameraEditAfterACueIsWhatASeekGives(t *testing.T) {
	cache := texts{"a.kazami.toml": "version = 2\n[[cue]]\nat = 5\nmessage = \"CAMERA|0,1,0|0,0,0|9|30|0\""}.cache()
	doc, err := scene.Open(cache, "a.kazami.toml")
	must(t, err)
	session, err := scene.NewSession(cache, doc, scene.Options{NoTextures: true})
	must(t, err)
	defer session.Close()
	goTo(session, 20)
	edits, err := msg.ReadEdits(parsed(t, "CAMERA_SET|fov=50"))
	must(t, cmp.Or(err, session.Apply(edits...)))
	if live, again := session.Camera(), savedAndPlayed(t, session, 20).Camera(); live != again || live.FieldOfView != 50 {
		t.Errorf("it shows %+v, and when opened again %+v", live, again)
	}
}

func TestALooksSubjectThatNeverComesIsReported(t *testing.T) {
	for subject, want := range map[string]int{"mascot": 0, "mascto": 1} {
		if problems := walking(t, "0 LOOK_SET|subject="+subject).to(0).Lint(); len(problems) != want {
			t.Errorf("%s: %q", subject, problems)
		}
	}
}
