//go:build !headless

package windpanel

import (
	"fmt"
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// metres returns the steady speed of a group's wind at a step.
func metres(b *kittest.Bench, tag string, step int) float64 {
	b.Context.Session.Seek(step - 1)
	b.Frames(2)
	return math.Round(blowing(b, tag).ConstantForce*0.36*100) / 100
}

func TestOneClickBlowsAtANewModel(t *testing.T) {
	b := kittest.Open(t, New(), kittest.Mascot)
	b.Click("Let the wind blow")
	kittest.Want(t, "still", isStill(blowing(b, "Hair")), false)
	b.Click("Calm")
	b.WantShown("Let the wind blow", false)
}

func TestASteadyGaleIsOneDrag(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Drag("##Strength", 1.2)
	wind := blowing(b, "Hair")
	kittest.Want(t, "the air", math.Abs(wind.Sample(3.3, 0.5).Total()*0.36-20) < 1e-3, true)
	kittest.MustShow(b, "Gale", "Blowing at 20.0 m/s")
	b.Context.Session.Undo()
	kittest.Want(t, "undone at once", isStill(blowing(b, "Hair")), true)
}

func TestADragThroughZeroKeepsTheGustiness(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Click("Storm")
	before, at := param.FeelOf(blowing(b, "Hair")), b.Center("##Strength")
	b.Move(at)
	b.Button(imgui.MouseButtonLeft, true)
	b.Move(at.Sub(imgui.Vec2{X: 150}))
	kittest.Want(t, "still at 0", isStill(blowing(b, "Hair")), true)
	b.Move(at.Add(imgui.Vec2{X: 20}))
	b.Button(imgui.MouseButtonLeft, false)
	if after := param.FeelOf(blowing(b, "Hair")); after.Strength <= before.Strength || math.Abs(after.Gustiness-before.Gustiness) > 0.1 {
		t.Errorf("%+v has become %+v", before, after)
	}
}

func TestAGroupsOwnPresetHoldsUnderAKeyedWind(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Context.Session.SetPaused(true)
	b.Click("Key Strength")
	metres(b, "Hair", 40)
	b.Enter("##Strength", "18")
	b.Clicks("##target", "Skirt")
	b.WantShown("This follows the scene's wind", true)
	b.Click("Breeze")
	kittest.Want(t, "hair half way", metres(b, "Hair", 20), 9)
	kittest.Want(t, "the skirt half way", metres(b, "Skirt", 20), 0.72)
	kittest.Want(t, "the skirt later", metres(b, "Skirt", 60), 0.72)
	b.Click("Follow the scene's wind")
	kittest.Want(t, "the skirt, following", metres(b, "Skirt", 20), 9)
}

func TestAWindStoredWithTheGroupsIsEditedAndUnited(t *testing.T) {
	const stored = "version = 2\n[[model]]\nalias = \"m\"\nfile = \"demo:/mascot.pmd\"\n[[model.group]]\ntag = \"*\"\n" +
		"[[model.group.wind]]\nConstantForce = 10\nWindDirection = [0, 0, 1]\n"
	b := kittest.New(t, kittest.Cache, New(), kittest.Write(t, "old.kazami.toml", []byte(stored)))
	b.WantShown("Moderate breeze", false)
	b.Enter("##Strength", "7.2")
	was := blowing(b, "Skirt")
	kittest.Want(t, "edited", was.ConstantForce, 20)
	b.Click("Make it the scene's wind")
	kittest.Want(t, "unchanged", blowing(b, "Skirt"), was)
	kittest.Want(t, "tables left", len(kittest.Saved(b).Models[0].Groups), 0)
}

func TestAnAmountReachesAFamilyOnEveryModel(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot, kittest.Mascot)
	b.Click("How much each part feels")
	b.Enter("##WindAmount", "30", 2)
	groups, _ := b.Context.Scene().Groups(everything)
	for _, g := range groups {
		kittest.Want(t, g.Selector(), g.WindAmount() == 0.3, g.Tag() == "Skirt")
	}
}

func TestGustsGoOnTheBarsOfASong(t *testing.T) {
	clicks := soundtest.WAV(8000, 9, func(time float64) float64 {
		beat, since := math.Modf(2*time + 3) // bars start at 0.5 s
		return math.Sin(3000*since) * math.Exp(-40*since) * []float64{0.9, 0.3, 0.3, 0.3}[int(beat)%4]
	})
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot, kittest.Write(t, "song.wav", clicks))
	session := b.Context.Session
	b.Clicks("Gusts on the beat", "Find the tempo in the song")
	kittest.Want(t, "the tempo", session.Music().Tempo, 120)
	b.Enter("##To", "7")
	b.Clicks("Put the gusts on the timeline", "Put the gusts on the timeline")
	var seconds []string
	for _, cue := range session.Cues() {
		seconds = append(seconds, fmt.Sprintf("%.1f", float64(cue.Step)/60))
	}
	kittest.Want(t, "the gusts", fmt.Sprint(seconds), "[0.5 2.5 4.5 6.5]")
	session.Seek(int(2.7 * 60))
	b.Frames(2)
	kittest.Want(t, "one blows", b.Effects("Skirt")[0].Kind, sim.GustEffect)
}

func TestParticlesAreOneClick(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Click("Snow")
	b.Enter("##amount", "77")
	kittest.Want(t, "saved", fmt.Sprint(param.Assignments(kittest.Saved(b).Particles)), "[kind=Snow amount=77]")
}

func TestAFanIsAddedMovedAimedAndCarried(t *testing.T) {
	b := kittest.Open(t, New(), kittest.Mascot)
	b.Clicks("Fans", "Jet")
	fan := func() param.Fan { return b.Context.Scene().Fans()[0].Fan }
	was := fan()
	ring := func(x, y float32) imgui.Vec2 {
		centre, _ := b.Viewport.Project(fan().Position.File())
		return centre.Add(imgui.Vec2{X: x, Y: y})
	}
	b.DragAt(ring(0, 0), ring(0, 40))
	b.DragAt(ring(108, 0), ring(0, -90))
	if is := fan(); is.Position[1] > was.Position[1]-1 || is.Direction[1] < 0.95 {
		t.Errorf("dragged down and aimed up, it is at %v and blows along %v", is.Position, is.Direction)
	}
	b.Clicks("##model", "mascot")
	kittest.Pick(b, "##bone", "左手首")
	kittest.Want(t, "on the wrist", fmt.Sprint(*fan().Bone, *fan().Position), "左手首0,0,0")
	b.Clicks("Key Speed", "Delete the fan")
	saved := kittest.Saved(b)
	kittest.Want(t, "what is left", len(saved.Fans)+len(saved.Tracks)+len(saved.Cues), 0)
}
