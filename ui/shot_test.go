//go:build !headless

package ui_test

import (
	"os"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders/vmd"
)

func TestATakeIsNeverDroppedInSilence(t *testing.T) {
	d := sit(t, "wind.kazami.toml")
	d.Type("k")
	d.Press(imgui.ModCtrl, imgui.KeyZ)
	d.expect("undo takes a gust back", len(d.shell.Session.Played()) == 0)
	d.Type("k")
	d.menu("File", "Quit")
	d.expect("quitting asks", d.Shows("has a take") && !d.shell.Quitting())
	d.menu("Cancel", "File", "Save", "Keep it and save")
	saved, _ := os.ReadFile("wind.kazami.toml")
	d.expect("the gust is in the file", strings.Contains(string(saved), "GUST_START"))

	d.Click("Record onto the timeline")
	d.Type("j")
	d.expect("the red button writes cues", len(d.shell.Session.Cues()) == 2 && len(d.shell.Session.Played()) == 0)
}

func TestTheShotCameraAndTheFreeOne(t *testing.T) {
	d := sit(t, "mascot.pmd")
	data, err := vmd.Encode(&vmd.Motion{Camera: []vmd.CameraKey{{Distance: -0.001, Target: [3]float32{0, 12, -40}, Rotation: [3]float32{0, 0, 0.5}, FieldOfView: 30}}})
	if err != nil || os.WriteFile("camera.vmd", data, 0o600) != nil {
		t.Fatal(err)
	}
	d.shell.Drop("camera.vmd")
	d.finishJobs()
	session, view := d.shell.Session, d.shell.Viewport()
	aspect := (view.Max.X - view.Min.X) / (view.Max.Y - view.Min.Y)
	d.expect("the guide has the export's shape", d.Shows("Frame guide") && aspect > 1.77 && aspect < 1.79)

	d.Drag("viewport", 0.1)
	free := session.Camera()
	d.expect("an orbit is upright, round the model", session.Looking() && free.Rotation[2] == 0 && free.Distance > 30)
	d.menu("File", "Render a video…")
	d.expect("the dialog starts with the shot's camera", d.Shows("Shot camera") && !session.Looking())
	d.Click("Cancel")
	d.Type("c")
	d.expect("the key goes back to the free camera", session.Camera() == free)

	d.menu("Show the lanes", "Remove the camera motion")
	d.expect("the motion is gone", len(session.Scene().MotionSpans()) == 0)
}

func TestAVideosSizeAndRateBelongToItsScene(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.menu("File", "Screenshot…", "Size", "640 × 480", "Save…")
	d.choose("still.png")
	d.menu("File", "Render a video…", "GIF", "Frames a second", "29.97")
	d.Enter("Duration", "0.1")
	d.Click("Save…")
	d.choose("video.gif")
	stored := d.shell.Session.Document().Export
	d.expect("only what was chosen for the video is stored", stored == document.Export{FPS: 29.97, Duration: 6, Supersample: 2})
}

func TestAMomentIsChosenFromTheContactSheet(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.menu("File", "Choose a moment…")
	wanted := d.shell.Session.Now() + 5*15
	d.shell.Session.Wait()
	d.Frames(2)
	d.finishJobs()
	d.Click("The moment at " + message.Clock(wanted))
	d.expect("the scene is there, and offers a screenshot", d.shell.Session.Scene().Now() == wanted && d.Shows("Width and height"))
}
