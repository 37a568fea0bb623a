//go:build !headless

package lookpanel

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestStageAndLight(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Click("Camera")
	b.Click("Surroundings")
	b.Click("Light and shadows")
	b.Enter("##background", "FF0000")
	b.Click("Floor grid")
	b.Enter("##Light from", "90")
	b.Enter("Light height", "30")
	b.Enter("##shadow_density", "0.8")
	b.Click("Self shadow")
	b.Choice = "demo:/island_lawn.png"
	b.Click("Choose…", 2)
	frame := b.Context.Session.Frame()
	kittest.Equal(b, "the background", frame.Stage.Background, [3]float32{1, 0, 0})
	kittest.Equal(b, "the look", frame.Look, display.Look{EdgeWidth: 1, ShadowDensity: 0.8, SelfShadow: true, Samples: 4, Effects: frame.Look.Effects})
	if toward := frame.Light.Toward; math.Abs(toward.Y-0.5)+math.Abs(toward.Z) > 1e-3 || toward.X < 0 || frame.Stage.Floor == nil || frame.Stage.Grid {
		t.Errorf("the light is toward %v; floor %v, grid %v", toward, frame.Stage.Floor != nil, frame.Stage.Grid)
	}
	b.Click("Clear")
	kittest.Equal(b, "the saved floor", kittest.Saved(b).Stage.Floor, "")
}

func TestAPresetIsOneClickAndTakesBackChanges(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Clicks("Camera", "Sunset", "Effects", "Colour and fade")
	b.Enter("##rim", "0.1")
	b.Enter("##fade", "0.5")
	if effects := b.Context.Session.Frame().Look.Effects; effects.Rim != 0.1 || effects.Warmth <= 0 {
		t.Errorf("a changed Sunset gives %+v", effects)
	}
	b.Click("Soft")
	if look := kittest.Saved(b).Look; !param.Equal(&look, &param.LookDef{Preset: new("Soft"), Fade: new(0.5)}) {
		t.Errorf("the scene stores %v", param.Assignments(look))
	}
	b.Context.Session.Undo()
	kittest.Equal(b, "the rim after Undo", b.Context.Session.Frame().Look.Effects.Rim, 0.1)
}

func TestAShotIsDirectedWithTheDiamond(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	session := b.Context.Session
	session.SetPaused(true)
	at := func(step int) engine.Camera {
		session.Seek(step)
		session.Wait()
		b.Frames(1)
		return session.Camera()
	}
	for i, yaw := range []float64{170, -170} {
		at(100 * i)
		session.Look(engine.Camera{Rotation: param.Vector{0, yaw, 0}, Distance: 40 + 20*float64(i), FieldOfView: 30})
		b.Enter("Roll", "5")
		b.Click("Key This view")
		session.Wait()
	}
	if halfway := at(50); session.Looking() || halfway.Rotation != (param.Vector{0, 180, 5}) || halfway.Distance != 50 {
		t.Errorf("halfway it is %+v, want it to go the short way round", halfway)
	}
	if early := at(10).Distance; early > 41 {
		t.Errorf("a tenth of the way it is at %v, want a gentle start", early)
	}
	b.Click("Jump")
	kittest.Equal(b, "the distance before the cut", at(99).Distance, 40)
	kittest.Equal(b, "the distance at the cut", at(100).Distance, 60)
	b.Enter("##fov", "50")
	at(0)
	kittest.Equal(b, "the key's lens", at(100).FieldOfView, 50)
	b.Click("Key This view")
	kittest.Equal(b, "the keys left", len(track.CameraKeys(session.Timeline().Tracks)[0].Keys), 1)
}

func TestThePanelFits(t *testing.T) {
	kittest.Open(t, &Panel{}, kittest.Mascot).FitsTheColumn("Effects", "Colour and fade", "Light and shadows", "Surroundings")
}
