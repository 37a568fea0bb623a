package scene_test

import (
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/scene"
)

func script(t *testing.T, files texts, lines ...string) *run {
	t.Helper()
	return start(t, files.cache(), []string{"x.fst"}, lines...)
}

func TestScriptsDriveWindAndIKFromTheirOwnFolder(t *testing.T) {
	files := texts{"show/x.mdf": "campus_color=1,0,0\nwindow_size=320,200\nwho=hero\ncamera_fovy=wide", "walk.vmd": demoFile(t, "walk.vmd"), "show/x.fst": `
0 1:
    <eps> MODEL_ADD|${%who}|` + mascot + `
    MODEL_EVENT_ADD|hero MOTION_ADD|hero|base|..\WALK.vmd|FULL|LOOP
    <eps> MODEL_ADD|hat|missing.pmd
    KEY|s WIND_PRESET|hero|Storm
    <eps> IK_DEPTH|hero|` + legIK + `|3`}
	r := start(t, files.cache(), []string{"show/x.mdf"}, "0 MOTION_CONFIGURE|hero|base|BLEND_RATE|0.5", "5 KEY|s").to(5)
	controller, err := r.hero().Solver().Controller(legIK)
	must(t, err)
	if wind := windOf(r.group("hero")); wind.ConstantForce != 15 || controller.Depth != 3 || r.hero().Mixer().Layer(0).Rate != 0.5 {
		t.Errorf("wind %v, depth %d, layer %+v", wind.ConstantForce, controller.Depth, r.hero().Mixer().Layer(0))
	}
	if width, _ := r.PictureSize(); width != 320 || r.frame().Stage.Background != [3]float32{1, 0, 0} || r.Camera().FieldOfView != 16 {
		t.Errorf("width %d, stage %v, camera %v", width, r.frame().Stage.Background, r.Camera())
	}
	if r.said(engine.LevelWarning, "show/x.fst:5: MODEL_ADD: show/missing.pmd") != 1 || r.said(engine.LevelWarning, "show/x.mdf:4") != 1 {
		t.Errorf("notes: %v", r.notes)
	}
	if keys := r.Keys(); len(keys) != 1 || keys[0].Key != "s" || keys[0].Messages[0] != "WIND_PRESET|hero|Storm" {
		t.Errorf("keys %+v", keys)
	}
}

func TestTimersRunOnSceneTime(t *testing.T) {
	r := start(t, demos(), nil,
		"0 TIMER_START|a|0.1", "0 TIMER_START|b|1", "30 TIMER_START|b|1", "0 TIMER_START|c|0", "0 TIMER_START|d|9", "8 TIMER_STOP|d",
		"9 TIMER_STOP|d", "9 TIMER_CANCEL|never").to(600)
	r.expect("TIMER_EVENT_STOP|a", 6)
	r.expect("TIMER_EVENT_CANCELLED|b", 30)
	r.expect("TIMER_EVENT_STOP|b", 90)
	r.expect("TIMER_EVENT_START|c")
	r.expect("TIMER_EVENT_STOP|d", 8)
	r.expect("TIMER_EVENT_CANCELLED|never", 9)
}

func TestValues(t *testing.T) {
	r := start(t, demos(), nil,
		"0 VALUE_SET|r|2.0|3", "1 VALUE_GET|r", "2 VALUE_EVAL|r|GT|2.0", "2 VALUE_EVAL|r|GE|3", "3 VALUE_UNSET|r", "4 VALUE_EVAL|r|GT|2.0").to(4)
	r.expect("VALUE_EVENT_SET|r", 0)
	r.expect("VALUE_EVENT_GET|r|2.0|3", 1)
	r.expect("VALUE_EVENT_EVAL|r|GT|2.0|TRUE", 2)
	r.expect("VALUE_EVENT_EVAL|r|GE|3|FALSE", 2)
	r.expect("VALUE_EVENT_UNSET|r", 3)
}

func TestStoppingOneSubScriptLeavesTheOthers(t *testing.T) {
	r := script(t, texts{
		"x.fst":       "0 0 LOAD FST_LOAD|y.fst|late",
		"x.fst.b.fst": "0 0 PING PONG|b\nAT_EXIT end <eps> BYE|b",
		"x.fst.a.fst": "0 0 PING PONG|a",
		"extra.fst":   "0 1 PING PONG|${%name}",
		"y.fst":       "0 0 PING PONG|early\nlate late PING PONG|late",
	}, "1 SUBFST_STOP|sub1", "1 SUBFST_START_IF|none|absent.fst", "1 SUBFST_START|more|extra.fst", "1 KEYVALUE_SET|name|c",
		"2 PING", "3 SUBFST_STOP|sub2", "4 PING", "5 LOAD", "6 PING").to(6)
	r.expect("SUBFST_EVENT_STOP|sub1", 1)
	r.expect("SUBFST_EVENT_START|more", 1)
	r.expect("PONG|a")
	r.expect("PONG|b", 2)
	r.expect("PONG|c", 2)
	r.expect("SUBFST_EVENT_STOP|more", 2)
	r.expect("BYE|b", 3)
	r.expect("SUBFST_EVENT_STOP|sub2", 3)
	r.expect("PONG|late", 6)
}

func TestSpeechIsAnsweredAndNothingIsRun(t *testing.T) {
	r := script(t, texts{"x.fst": "0 1 <eps> SYNTH_START|a|v|Hello\n1 2 SYNTH_EVENT_STOP|a SOUND_START|s|a.mp3\n" +
		"2 3 SOUND_EVENT_STOP|s EXECUTE|one\n3 4 EXECUTE|one EXECUTE|two"}).to(600)
	r.expect("SYNTH_EVENT_START|a", 0)
	if len(r.stepsOf("EXECUTE|two")) != 1 || r.said(engine.LevelWarning, "EXECUTE is not performed") != 1 {
		t.Errorf("notes: %v", r.notes)
	}
}

func TestRunawaysAreStopped(t *testing.T) {
	r := script(t, texts{"x.fst": "0 1 ECHO ECHO\n1 0 <eps> ECHO"}, "3 ECHO")
	wantError(t, r.RunTo(3), "x.fst:", "more than 10000 messages")
	r.to(5)

	r = start(t, demos(), nil, `0 KEY_BIND|1|-|q"KEY|1"`, "1 KEY|1")
	wantError(t, r.RunTo(1), `key "1"`, "more than 10000 messages")

	wantError(t, script(t, texts{"x.fst": "0 1 <eps> A\n1 0 <eps> B"}).Step(), "<eps>")
	for text, cause := range map[string]string{"%INCLUDE(x.fst)": "x.fst:1", "0 1 A": "x.fst:1"} {
		_, err := scene.New(texts{"x.fst": text}.cache(), &scene.Document{Script: "x.fst"}, scene.Options{})
		wantError(t, err, cause)
	}
}

func TestABrokenScriptLeavesTheRunningOnes(t *testing.T) {
	r := script(t, texts{"x.fst": "0 0 PING PONG", "bad.fst": "\n0 1"}, "1 FST_LOAD|bad.fst", "2 PING")
	wantError(t, r.RunTo(1), "bad.fst:2")
	r.to(2).expect("PONG", 2)
}

func TestLint(t *testing.T) {
	r := script(t, texts{"x.fst": "0 1 KEY|1 MOTON_ADD|a|b|c.vmd\n1 0 TIMER_EVNT_STOP|t MOTION_ADD|a|b|gone.vmd|PART\n" +
		"9 0 MY_SIGNAL MOTION_ADD|a|b|${f}|part ${f}=x\n0 0 KEY|2 TIMER_START|t"})
	got := strings.Join(r.Lint(), "\n")
	for _, want := range []string{`x.fst:3: state "9" is unreachable`, "x.fst:1: MOTON_ADD looks misspelt", "x.fst:2: TIMER_EVNT_STOP", "x.fst:2: gone.vmd", "x.fst:4: TIMER_START", "x.fst:3: it waits for MY_SIGNAL"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	if count := len(r.Lint()); count != 6 {
		t.Errorf("%d problems:\n%s", count, got)
	}
}

func TestSpeechAndSoundStopEarly(t *testing.T) {
	r := start(t, demos(), nil, "0 SYNTH_START|m|voice|hello", "0 SOUND_START|bell|bell.wav", "3 SYNTH_STOP|m", "4 SOUND_STOP|bell", "5 SOUND_STOP|bell").to(120)
	r.expect("SYNTH_EVENT_STOP|m", 3)
	r.expect("SOUND_EVENT_STOP|bell", 4)
}

func TestAModelThatChangesWithoutEndIsStoppedEarly(t *testing.T) {
	const change = "MODEL_CHANGE|mascot|demo:/ik-depth.pmd"
	r := start(t, texts{"a.fst": "0 1 <eps> " + change + "\n1 1 MODEL_EVENT_CHANGE|mascot " + change}.cache(), []string{mascot, "a.fst"}).to(1)
	if changes := len(r.stepsOf("MODEL_EVENT_CHANGE|mascot")); changes != 256 || r.said(engine.LevelWarning, "a.fst:2") != 1 {
		t.Errorf("%d changes", changes)
	}
}

func TestAMisspeltSettingIsNamed(t *testing.T) {
	files := texts{"x.mdf": "camera_distanse=50\nmy_own_variable=1\nstage_size=9,9,9\nwindow_title=a", "x.fst": "0 1 <eps> A"}
	r := start(t, files.cache(), []string{"x.mdf"})
	if r.said(engine.LevelWarning, "") != 1 || r.said(engine.LevelWarning, "x.mdf:1: camera_distanse looks misspelt; the nearest key is camera_distance") != 1 {
		t.Errorf("notes: %v", r.notes)
	}
}
