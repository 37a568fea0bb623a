//go:build !headless

package ui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// play runs a few steps, whatever files they wait for.
func (d *desk) play() {
	until := d.shell.Session.Now() + 3
	eventually(d.T, "three steps", func() bool {
		d.shell.Session.StepOnce()
		d.Frames(1)
		return d.shell.Session.Now() >= until
	})
}

func (d *desk) lastLogged() string { return append([]string{""}, d.logged()...)[len(d.logged())] }

func TestAClickerDrivesTheShow(t *testing.T) {
	d := sit(t, "demo:show")
	d.Type("\t")
	reaches := func(cue int, keys ...imgui.Key) {
		t.Helper()
		for _, key := range keys {
			d.Press(key)
			d.play()
		}
		if _, fired := d.shell.Scene().CueList(); fired != cue {
			t.Fatalf("at cue %d, want %d, after %q", fired, cue, d.logged())
		}
	}
	reaches(3, imgui.KeyPageDown, imgui.KeyRightArrow, imgui.KeyPageDown)
	reaches(3, imgui.KeyDownArrow, imgui.KeyPageDown)
	d.expect("Next took the highlighted choice", d.lastLogged() == "PROMPT_EVENT_SELECTED|1")
	reaches(3, imgui.KeyPageDown, imgui.KeyPageUp)
	d.Click("PROMPT_EVENT_SELECTED|0")
	d.play()
	d.expect("a click answers the prompt, which came back", d.lastLogged() == "PROMPT_EVENT_SELECTED|0" && !d.Shows("PROMPT_EVENT"))
	reaches(3, imgui.KeyPageDown, imgui.KeyLeftArrow, imgui.KeyEscape)
	d.expect("Escape cancels it and stays on stage", d.lastLogged() == "PROMPT_EVENT_SELECTED|-1" && !d.Shows("Storm"))
	reaches(0, imgui.KeyHome)
	d.expect("Home forgets the rehearsal", len(d.logged()) == 0 && d.shell.Session.Now() < 10)
}

func TestNamedKeysHoldAndBeatShortcuts(t *testing.T) {
	d := sit(t, "demo:layers")
	opening := d.shell.Scene().Camera()
	d.shell.Edit(
		message.Key{Key: "F11", Mode: "hold", Messages: []message.Message{message.New("CAMERA", "0,0,0", "0,0,0", "5", "20", "0")}}.Message(),
		message.Key{Key: "ctrl+shift+k"}.Message())
	d.Press(imgui.KeyF11)
	d.Press(imgui.ModCtrl, imgui.ModShift, imgui.KeyK)
	d.Press(imgui.KeyF3)
	d.play()
	d.expect("only bound keys are sent", slices.Equal(d.logged(), []string{"KEY|F11", "KEY_UP|F11", "KEY|Ctrl+Shift+K"}) && !d.shell.FullScreen())
	d.expect("the key has moved the camera", d.shell.Session.Camera() != opening)
	d.Type("c")
	d.play()
	d.expect("c returns it", d.shell.Session.Camera() == opening)
}

func TestShortcutsUnderOtherLayouts(t *testing.T) {
	d := sit(t, "demo:layers")
	for _, key := range [][2]rune{{'и', 'b'}, {'é', '2'}, {'&', '1'}, {'P', 'p'}, {'o', 'i'}} { // Russian, French twice, Caps Lock, Dvorak
		d.shell.TypedAt(key[0], key[1])
		d.Type(string(key[0]))
	}
	d.expect("keys keep their places, but for Latin letters", strings.Join(d.logged(), " ") == "KEY|b KEY|2 KEY|1 KEY|p KEY|o")
	d.expect("the shortcuts act", d.shell.View.Overlays == overlay.Bones|overlay.Physics)
}

func TestScriptsHearTheMouse(t *testing.T) {
	d := sit(t, kittest.Write(t, "a.fst", []byte(`0 1:
 <eps> MENU|ADD|page
 <eps> MENU|SETITEM|page|0|Hello|CHOSEN
 CHOSEN BUTTON_ADD|b|1|0.5,0.5|demo:/goal_1.png|message,PRESSED|ON
 PRESSED <eps>
 @TAPPED.*@ <eps>
 @DRAGANDDROP.*@ DONE`)))
	for _, label := range []string{"MENU|SHOW", "MENU|SELECT|page|0", "BUTTON_EVENT_EXEC|b", "viewport", "viewport"} {
		d.Click(label)
		d.play()
	}
	d.shell.Drop("wave.vmd")
	d.play()
	d.expect("each was sent once, and the script has ended", len(d.logged()) == 5 && len(d.shell.Scene().Scripts()[0].Waiting) == 0)
}
