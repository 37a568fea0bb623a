//go:build !headless

package ui_test

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui"
	"github.com/kazami/kazami/ui/internal/kit"
)

func TestAGrabIsReplayedAndUndoneAsOne(t *testing.T) {
	d := sit(t, "mascot.pmd")
	session, view := d.shell.Session, d.shell.Viewport()
	play := func(steps int) {
		for range steps {
			session.StepOnce()
		}
		d.Frames(1)
	}
	camera := session.Camera()
	lens := lens.New(camera.View(), float64(view.Max.X-view.Min.X), float64(view.Max.Y-view.Min.Y))
	at, _ := kit.Viewport{Min: view.Min, Lens: lens}.Project(d.shell.Model().World(d.shell.Model().Rig().Skeleton.Find("左足")).Pos)
	d.shell.View.Grabbing = true
	d.Move(at.Add(imgui.Vec2{Y: 15}))
	d.Button(imgui.MouseButtonLeft, true)
	for i := range 3 {
		d.Move(at.Add(imgui.Vec2{X: float32(20 * (i + 1)), Y: 15}))
		play(10)
	}
	take := session.Log()
	if len(take) < 3 || take[0].Message.Type != "GRAB" || d.shell.Selection.Group != "Skirt" || session.Camera() != camera {
		t.Fatalf("the take is %v, on %q", take, d.shell.Selection.Group)
	}
	bone, now := d.shell.Model().Rig().Skeleton.Find(take[0].Message.Args[1]), session.Now()
	pulled := d.shell.Model().World(bone)
	d.Button(imgui.MouseButtonLeft, false)
	play(5)
	d.expect("letting go releases", session.Log()[len(session.Log())-1].Message.Type == "GRAB_RELEASE")
	again := func() rig.Transform {
		session.Seek(0)
		session.Seek(now)
		session.Wait()
		return d.shell.Model().World(bone)
	}
	d.expect("a seek repeats the pull", again() == pulled)
	session.Undo()
	d.expect("one undo takes it away", len(session.Log()) == 0 && again().Rot.Inverse().Mul(pulled.Rot).Angle() > 0.1)
}

func TestSoloStillsTheOtherGroupsInThePicture(t *testing.T) {
	d := sit(t, "mascot.pmd")
	d.shell.Edit(message.New("WIND_PRESET", "*", "Storm"))
	d.shell.Session.Seek(90)
	d.Frames(2)
	model, frame := d.shell.Model(), d.shell.Session.Frame()
	blown := slices.Clone(frame.Figures[0].Bones)
	skirt, _ := d.shell.Scene().Groups("*:Skirt")
	ui.Solo(frame, skirt[0])
	for bone, at := range frame.Figures[0].Bones {
		want := model.Rig().Skeleton.Bones()[bone].Position
		if model.GroupOf(bone) == skirt[0] {
			want = blown[bone].Pos
		}
		if model.GroupOf(bone) != nil && at.Pos.Sub(want).Len() > 1e-3 {
			t.Fatalf("%s is at %v, want %v", kit.BoneName(model, bone), at.Pos, want)
		}
	}
	d.expect("something was blown", !slices.Equal(blown, frame.Figures[0].Bones))
}
