//go:build !headless

package motionpanel

import (
	"math"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestOneSwitchBringsAModelAlive(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	saved := func() string { return strings.Join(param.ValuesOf(kittest.Saved(b).Models[0].Life).Assignments(), " ") }
	b.Click("Alive")
	kittest.Equal(b, "what is saved", saved(), "blink=true breathe=true gaze=@camera")
	b.Clicks("Blink, breath and gaze", "Breathe", "Fit travel to the legs")
	kittest.Equal(b, "what is saved", saved(), "blink=true breathe=false gaze=@camera fit_travel=true")
	kittest.MustShow(b, "scaled by 0.86")
	b.Click("Alive")
	kittest.Equal(b, "what is saved", saved(), "fit_travel=true")
}

func TestARingTurnsTheSelectedBone(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot, kittest.Walk)
	b.Context.Session.SetPaused(true)
	b.Click("Pose")
	kittest.Pick(b, "Bone", "左ひじ")
	before := b.Context.Model().World(b.Context.Bone())
	centre, _ := b.Viewport.Project(before.Pos)
	for around := 0.0; len(b.Context.Model().Tuning().Bones) == 0 && around < 6; around++ {
		sin, cos := math.Sincos(around)
		spoke := imgui.Vec2{X: float32(cos), Y: float32(sin)}
		from := centre.Add(spoke.Mul(64))
		b.DragAt(from, from.Add(imgui.Vec2{X: -spoke.Y, Y: spoke.X}.Mul(32)))
	}
	turn := before.Rot.Inverse().Mul(b.Context.Model().World(b.Context.Bone()).Rot).Angle()
	if saved := kittest.Saved(b).Models[0].Bones; len(saved) != 1 || turn < 0.2 || math.Abs(turn-param.Turn(*saved[0].Rotation).Angle()) > 1e-6 {
		t.Fatalf("half a radian of drag turns it by %v, and saves %v", turn, saved)
	}
	b.Click("Give the bone back to the motions")
	kittest.Equal(b, "the bone", b.Context.Model().World(b.Context.Bone()), before)
}
