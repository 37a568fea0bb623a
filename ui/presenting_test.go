//go:build !headless

package ui_test

import (
	"os"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
)

func TestStrayKeysDoNothingOnStage(t *testing.T) {
	d := sit(t, "demo:show")
	d.Type("\t,h []wf?")
	session := d.shell.Session
	start, end := session.Loop()
	d.expect("the show runs on", !session.Paused() && !session.Looking() && !d.shell.View.Wireframe && start == end)
	d.expect("the sheet lists what acts", d.Shows(". Blank the screen") && d.Shows("b Bone overlay") && !d.Shows("Wireframe") && !d.Shows("Undo"))
	d.Type("?b.")
	d.expect("the full stop blanks", d.Shows("blank screen") && !session.Paused() && d.shell.View.Overlays == overlay.Bones)
	d.Press(imgui.KeyPageDown)
	d.play()
	_, fired := d.shell.Scene().CueList()
	d.expect("the next key only brings the picture back", !d.Shows("blank screen") && fired == 0)
}

func TestNoticesAndThePointerStayOffTheStage(t *testing.T) {
	d := sit(t, "demo:show")
	d.Type("\t")
	d.shell.Notify(engine.LevelError, "something broke")
	d.Frames(2)
	d.expect("the audience sees neither", !d.Shows("something broke") && imgui.CurrentMouseCursor() == imgui.MouseCursorNone)
	d.Move(imgui.Vec2{X: 100, Y: 100})
	d.Move(imgui.Vec2{X: 200, Y: 100})
	d.expect("a pointer that moves shows", imgui.CurrentMouseCursor() != imgui.MouseCursorNone)
	d.Type("\t")
	d.expect("the notice has waited", d.Shows("something broke"))
}

func TestARehearsalIsNotSavedByDefault(t *testing.T) {
	d := sit(t, "show.kazami.toml")
	d.Press(imgui.KeyPageDown)
	d.play()
	d.menu("File", "Save")
	d.Press(imgui.KeyEnter)
	saved, _ := os.ReadFile("show.kazami.toml")
	d.expect("it is saved, without the press", d.Shows("Saved") && !strings.Contains(string(saved), "[[cue]]"))
	d.expect("which can still be kept", len(d.shell.Session.UnsavedTake()) > 0)
}

func TestOverlaysGoIntoARecordingAndComeFromCues(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.Type("p")
	d.expect("looking is not recorded", len(d.shell.Session.Played()) == 0)
	if err := d.host.Record("take.cues"); err != nil {
		t.Fatal(err)
	}
	d.Type("b")
	d.play()
	d.expect("the scene has both", d.shell.Scene().Diagrams() == overlay.Bones|overlay.Physics && len(d.shell.Session.Played()) == 2)
	d.shell.Send(message.New("OVERLAY", "physics", "OFF"))
	d.play()
	d.expect("a message hides one", d.shell.View.Overlays == overlay.Bones && len(d.shell.Session.Played()) == 3)
}
