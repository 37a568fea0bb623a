package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kazami/kazami/scene"
)

var talk = texts{"talk.kazami.toml": `version = 2
[[model]]
alias = "m"
file = "demo:/mascot.pmd"

[[key]]
key = "shift+ctrl+f5"
mode = "toggle"
messages = ["ON"]
off = ["OFF"]

[[key]]
key = "a"
mode = "hold"
messages = ["DOWN", "CAMERA|0,0,0|0,90,0|5|20|0"]
off = ["UP"]

[[cue_list]]
messages = ["TITLE_SHOW|One", "WIND_PRESET|*|Strong", "TIMER_START|t|1"]

[[cue_list]]
messages = ["MOTION_ADD|m|base|demo:/walk.vmd|FULL|LOOP"]

[[cue_list]]
messages = ["TITLE_SHOW|Three", "WIND_PRESET|*|Calm", "MODEL_ADD|n|demo:/mascot.pmd", "MOTION_DELETE|m|base", "CAMERA|0,0,0|0,0,0|7|20|0"]
`}

func talking(tb testing.TB, lines ...string) *run {
	tb.Helper()
	return start(tb, talk.cache(), []string{"talk.kazami.toml"}, lines...)
}

func (r *run) onStage() string {
	_, fired := r.CueList()
	return fmt.Sprintf("cue %d, %q, wind %v, %d models, %d layers, %v", fired, r.frame().Show.Title.Text,
		windOf(r.group("m")).ConstantForce, len(r.Models()), r.hero().Mixer().Len(), r.Camera())
}

func TestGoingBackGivesTheStateOfGoingForward(t *testing.T) {
	r := talking(t, "10 KEY|PageDown", "20 KEY|Right", "30 CUE_NEXT", "90 CUE_NEXT", "100 KEY|PageUp", "200 KEY|left", "210 CUE_PREVIOUS", "220 CUE_GO|3")
	forward := []string{r.to(9).onStage(), r.to(19).onStage(), r.to(29).onStage()}
	walked := posesOf(r.Scene)
	forward = append(forward, r.to(99).onStage())
	if windOf(r.group("m")).ConstantForce != 0 || len(slices.Compact(slices.Clone(forward))) != 4 {
		t.Fatal(forward)
	}
	samePoses(t, "cue 2 again", posesOf(r.to(109).Scene), walked)
	for _, back := range [][2]int{{199, 2}, {209, 1}, {219, 0}, {299, 3}} {
		if got := r.to(back[0]).onStage(); got != forward[back[1]] {
			t.Errorf("step %d:\n got %s\nwant %s", back[0], got, forward[back[1]])
		}
	}
	r.expect("TIMER_EVENT_STOP|t", 70, 150, 280) // it had 50 steps left at cue 2
}

func TestKeysToggleAndHold(t *testing.T) {
	r := talking(t, "1 KEY|Ctrl+Shift+F5", "2 KEY|Ctrl+Shift+F5", "3 KEY|F5", "4 KEY|Ctrl+Shift+F5", "4 KEY_UP|Ctrl+Shift+F5",
		"5 KEY_UP|a", "6 KEY|a", "7 KEY|a", "8 KEY_UP|a", "9 KEY|A", "10 CAMERA_RESET|0")
	opening := r.to(0).Camera()
	if r.to(9).Camera() == opening || !r.CameraMoved() || r.to(10).Camera() != opening {
		t.Errorf("the camera is at %v, and was at %v", r.Camera(), opening)
	}
	r.expect("ON", 1, 4)
	r.expect("OFF", 2)
	r.expect("DOWN", 6)
	r.expect("UP", 8)
	for binding, want := range map[string]string{
		"key = 'PageDwn'": "PageDown", "key = 'a'\nmode = 'sticky'": "neither toggle nor hold", "key = 'a'\noff = ['X']": "off needs",
		"key = 'pgdn'\n[[key]]\nkey = 'PageDown'": "bound twice",
	} {
		_, err := scene.Open(texts{"a.kazami.toml": "version = 2\n[[key]]\n" + binding}.cache(), "a.kazami.toml")
		wantError(t, err, "a.kazami.toml:", want)
	}
}

func TestStartingOverForgetsTheRehearsal(t *testing.T) {
	fresh := talking(t, "5 CUE_NEXT").to(40)
	cache := talk.cache()
	doc, err := scene.Open(cache, "talk.kazami.toml")
	must(t, err)
	session, err := scene.NewSession(cache, doc, scene.Options{Cues: cues(t, "5 CUE_NEXT")})
	must(t, err)
	defer session.Close()
	playTo := func(step int) {
		for session.Wait(); session.Now() < step; session.Wait() {
			session.StepOnce()
		}
	}
	playTo(10)
	must(t, session.Send(parsed(t, "KEY|PageDown")))
	playTo(20)
	must(t, session.StartOver())
	playTo(40)
	samePoses(t, "after starting over", posesOf(session.Scene()), posesOf(fresh.Scene))
	if session.Undo(); len(session.Log()) != 2 {
		t.Errorf("undo left the take as %v", session.Log())
	}

	// An edit outlasts going back to a state from before it.
	session.Wait()
	must(t, session.Edit(parsed(t, "MORPH_SET|m|あ|0.5")))
	must(t, session.Send(parsed(t, "CUE_PREVIOUS")))
	playTo(45)
	if r := (&run{Scene: session.Scene(), t: t}); r.weight("あ") != 0.5 {
		t.Errorf("the edit was lost: %s", r.onStage())
	}
}
