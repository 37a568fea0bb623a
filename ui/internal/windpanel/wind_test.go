//go:build !headless

package windpanel

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// blowing plays a step, and returns what a group's first wind blew with.
func blowing(b *kittest.Bench, tag string) sim.WindParams {
	b.T.Helper()
	b.Step(1)
	state, _ := b.Group(tag).Sim().WindState(0)
	return state.Params
}

func TestEmptySceneSaysWhatToDo(t *testing.T) {
	kittest.New(t, kittest.Cache, New()).WantShown("Open a model", true)
}

func TestLookingChangesNothingAndFitsTheColumn(t *testing.T) {
	kittest.New(t, kittest.Cache, New(), "demo:wind").FitsTheColumn("Fans", "How much each part feels", "Gusts on the beat", "Custom gust",
		"Save and load presets", "Advanced", "Where it blows", "Shared wind", "KawaiiPhysics tools", "Unreal text", "Notifies", "Other forces", "Settings multiplier")
}

func BenchmarkFrame(b *testing.B) {
	window := kittest.Open(b, New(), "demo:wind")
	window.Step(600)
	for b.Loop() {
		window.Frames(1)
	}
}

func TestHoveredPresetGoesToTheScope(t *testing.T) {
	panel := New()
	b := kittest.New(t, kittest.Cache, panel, kittest.Mascot)
	b.Move(b.Center("Storm"))
	kittest.Want(t, "hovered", panel.Subject(b.Context).Preset.Tag, sim.Storm)
	b.Move(imgui.Vec2{})
	kittest.Want(t, "gone", panel.Subject(b.Context).Preset, nil)
}

func TestPresetsAreOneClickAndOneUndo(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Click("Storm")
	kittest.Want(t, "Storm", blowing(b, "Skirt").ConstantForce, 15)
	b.Click("Calm")
	kittest.Want(t, "Calm", isStill(blowing(b, "Hair")), true)
	b.Context.Session.Undo()
	kittest.Want(t, "undone", blowing(b, "Hair").ConstantForce, 15)
}

func TestEveryParameterHasARowThatSetsAndResetsIt(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.WantShown("##SwayForce", false)
	b.Click("Advanced")
	for param := range sim.WindParamCount {
		if param != sim.WindEnabled && param != sim.WindDirection {
			b.Enter("##"+param.String(), "7")
			kittest.Want(t, param.String(), blowing(b, "Skirt").Get(param)[0], 7)
		}
	}
	b.Click("Reset to 0.00 cm/s")
	kittest.Want(t, "reset", blowing(b, "Skirt").ConstantForce, 0)
}

func TestBadValueIsRefusedByName(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Strong", "Advanced")
	b.Enter("##ConstantForce", "-3")
	kittest.Want(t, "named", len(b.Notices) == 1 && strings.Contains(b.Notices[0], "ConstantForce"), true)
	kittest.Want(t, "kept", blowing(b, "Skirt").ConstantForce, 8)
}

func TestTargetNarrowsToAGroupAndToOneOfItsWinds(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("##target", "Skirt", "Storm", "Advanced", "Where it blows", "Add a wind", "Breeze")
	second, _ := b.Group("Skirt").Sim().WindParams(1)
	kittest.Want(t, "the second wind", second.ConstantForce, 2)
	kittest.Want(t, "the first wind", blowing(b, "Skirt").ConstantForce, 15)
	kittest.Want(t, "another group", blowing(b, "Hair").ConstantForce, 0)
	b.Click("Delete wind 2")
	kittest.Want(t, "winds", b.Group("Skirt").Sim().WindCount(), 1)
	b.Clicks("##target", "Everything")
	b.WantShown("With a wind of their own: Skirt", true)
}

func TestSharedOverridesEndAtReinitialisation(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Advanced", "Shared wind", "Strong", "##Model", "mascot")
	kittest.Want(t, "owner", *b.Context.Scene().Document().SharedWinds[0].Model, "mascot")
	info := func() sim.PublisherInfo { b.Step(2); return b.Context.Scene().SharedWinds()[0].Info() }
	before := info()
	b.Click("Blows", 1)
	b.Click("Floor", 1)
	kittest.Want(t, "overridden", !info().Enabled && info().Collision.Floor != before.Collision.Floor, true)
	b.WantShown(sim.WhySharedWindOff, true)
	b.Click("Re-initialise")
	kittest.Want(t, "reverted", info().Enabled && info().Collision == before.Collision, true)
	kittest.Want(t, "the edit stays", info().Wind.Params.ConstantForce, 8)
}

func TestDialIsSeenFromTheCamera(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	for _, orbit := range []float64{0, 70, 200} {
		camera := b.Context.Session.Camera()
		camera.Rotation = param.Vector{20, orbit, 0}
		b.Context.Session.Look(camera)
		for words, side := range map[string]rig.Vec3{"Blows to the left": {X: -1}, "Blows away from you": {Z: 1}} {
			b.ClickAt(b.Center("dial").Add(imgui.Vec2{X: 30 * float32(side.X), Y: -6 - 30*float32(side.Z)}), imgui.MouseButtonLeft)
			b.WantShown(words, true)
			if seen := camera.View().Eye.Rot.Inverse().Rotate(blowing(b, "Skirt").Direction); seen.Dot(side) < 0.9 {
				t.Errorf("orbit %v: %s is %v to the eye", orbit, words, seen)
			}
		}
	}
	b.Enter("##Heading", "0")
	b.Enter("Elevation", "30")
	kittest.Want(t, "direction", param.VectorOf(blowing(b, "Skirt").Direction), param.Vector{0.866, 0.5, 0})
}

func TestGustsAreListedOnceAndStoppedOneByOne(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Key('l')
	b.Step(2)
	b.Click("Gust (k)")
	b.Step(2)
	kittest.Want(t, "listed", len(liveEffects(b.Context.Scene())), 2)
	b.Click("Stop")
	b.Step(1)
	effects := b.Effects("Skirt")
	kittest.Want(t, "only the first stops", effects[0].Stopping && !effects[1].Stopping, true)
	b.Key('x')
	b.Step(32)
	b.WantShown("s left", false)
	kittest.Want(t, "modified", b.Context.Session.Modified(), false)
}

func TestCustomGustHasADirectionOrGoesIntoTheSharedWind(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Custom gust", "In a direction of its own")
	b.Enter("##Strength", "3.6", 1)
	b.Key('g')
	b.Step(30)
	state, _ := b.Group("Skirt").Sim().WindState(0)
	kittest.Want(t, "upward", state.Velocity.Sub(rig.V(0, 10, 0)).Len() < 1e-6, true)

	b.Clicks("Inside the shared wind", "Start the gust")
	b.Step(2)
	b.WantShown("Shared gust", true)
	b.Click("Stop", 1)
	b.Step(35)
	b.WantShown("Shared gust", false)
}

func TestEachKindOfForceStartsAndStops(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Advanced", "KawaiiPhysics tools", "Other forces")
	for _, kind := range []string{"Basic", "Curve", "Gravity"} {
		b.Clicks(kind, "Start the force")
		b.Step(5)
		effects := b.Effects("Skirt")
		kittest.Want(t, kind, len(effects) == 1 && effects[0].Kind == sim.ForceEffect && effects[0].Value > 0, true)
		b.Click("Stop")
		b.Step(2)
		kittest.Want(t, kind+" stopped", len(b.Effects("Skirt")), 0)
	}
}

func TestMultiplierIsHeldOrPushed(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Advanced", "KawaiiPhysics tools", "Settings multiplier", "Hold until stopped")
	b.Enter("##Damping", "3")
	b.Click("Start the multiplier")
	b.Step(150)
	b.WantShown("100%  until stopped", true)
	kittest.Want(t, "scale", b.Effects("Skirt")[0].Scale.Damping, 3)
	b.Click("Stop")
	b.Step(35)
	b.Enter("##Push", "0.4")
	b.Step(10)
	effects := b.Effects("Skirt")
	kittest.Want(t, "pushed", len(effects) == 1 && math.Abs(effects[0].Value-0.4) < 1e-6, true)
	b.Enter("##Push", "0")
	b.Step(1)
	kittest.Want(t, "ended", len(b.Effects("Skirt")), 0)
}

func TestStillnessIsExplainedAndCuredInOneClick(t *testing.T) {
	for _, c := range []struct{ cause, why, remedy string }{
		{"WIND_SET|*|ConstantForce=0", sim.WhyStillAir, "Try Breeze"},
		{"GROUP_SET|*:Skirt|Suspended=true", "Skirt: " + sim.WhySuspended, "Resume it"},
		{"WIND_SET|*|Enabled=false", sim.WhyWindOff, "Switch the wind on"},
		{"WIND_SET|*|WindDirection=0,0,0", sim.WhyNoDirection, "Blow along +X"},
		{"WIND_SET|*|ApplyBoneFilter=センター", sim.WhyFilteredOut, "Clear the filters"},
		{"WIND_SET|*|WindSource=Shared|SharedWindTag=Other|ConstantForce=5", sim.WhyNoPublisher, "Use its own values"},
		{"GROUP_SET|*|Suspended=true", sim.WhySuspended, "Resume it"},
		{"GROUP_SET|*|Enabled=false", whyDisabled, "Switch it on"},
		{"GROUP_SET|*|Stiffness=1|StiffnessCurve=()", sim.WhyTooStiff, "Loosen it"},
		{"SHARED_WIND_SET|Default|ConstantForce=5|Enabled=false", sim.WhySharedWindOff, "Switch the shared wind on"},
		{"", whyNoPhysics, "Switch physics on"},
	} {
		t.Run(c.remedy, func(t *testing.T) {
			b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
			if b.Perform("WIND_SET|*|ConstantForce=5"); c.cause == "" {
				b.Context.Session.SetPhysics(false)
			} else {
				b.Perform(c.cause)
			}
			b.Step(2)
			b.WantShown(c.why, true)
			b.Click(c.remedy)
			b.Step(2)
			b.WantShown("Blowing at", true)
		})
	}
}

func TestBoneFilterIsAddedToAndTakenFrom(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	bone := kit.BonesOf(b.Group("Skirt"))()[1]
	b.Clicks("##target", "Skirt", "Advanced", "Where it blows", "##IgnoreBoneFilter", bone)
	kittest.Want(t, "added", len(b.Group("Skirt").Sim().Def().Winds[0].Ignore), 1)
	b.Click(bone + " ×")
	kittest.Want(t, "taken out", len(b.Group("Skirt").Sim().Def().Winds[0].Ignore), 0)
}

func TestPresetGoesThroughTheSceneAndAFile(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Choice = filepath.Join(t.TempDir(), "mine"+asset.PresetExtension)
	b.Clicks("Advanced", "Save and load presets")
	for i, name := range []string{"海辺 の風|1", "Second"} {
		b.Enter("##ConstantForce", strconv.Itoa(3+i))
		b.Enter("Preset name", name)
		b.Clicks("Save to a file…", "Delete the preset")
	}
	b.Clicks("Import from a file…", "海辺 の風|1")
	kittest.Want(t, "imported", blowing(b, "Skirt").ConstantForce, 3)
	b.WantShown("Storm", true)
	b.Clicks("Delete the preset", "Delete the preset", "Link to a file…", "Second")
	kittest.Want(t, "linked", blowing(b, "Skirt").ConstantForce, 4)
	b.WantShown("Storm", false)
	b.Click("Unlink the file")
	b.WantShown("Storm", true)
}

func TestSavingLeavesADamagedPresetFileAlone(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Choice = filepath.Join(t.TempDir(), "broken"+asset.PresetExtension)
	if err := os.WriteFile(b.Choice, []byte("[[preset"), 0o644); err != nil {
		t.Fatal(err)
	}
	b.Clicks("Save and load presets", "Save to a file…")
	data, _ := os.ReadFile(b.Choice)
	kittest.Want(t, "content", string(data), "[[preset")
	kittest.Want(t, "named", len(b.Notices) == 1 && strings.Contains(b.Notices[0], "broken"), true)
}

func TestComparisonKeepsSwapsAndEnds(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	b.Clicks("Breeze", "A/B: keep this as the reference", "Storm", "Swap A/B")
	kittest.Want(t, "swapped", blowing(b, "Skirt").ConstantForce, 2)
	b.Click("End A/B")
	reference, _ := b.Context.Session.Reference()
	kittest.Want(t, "ended", reference, nil)
}

func TestWindSurvivesTheClipboard(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), "demo:wind")
	b.Clicks("Advanced", "KawaiiPhysics tools", "Unreal text", "Storm")
	copied := blowing(b, "Skirt")
	b.Clicks("Copy", "Calm", "Paste")
	kittest.Want(t, "marker", strings.HasPrefix(imgui.ClipboardText(), sim.WindMarker), true)
	kittest.Want(t, "pasted", blowing(b, "Skirt"), copied)
	kittest.Want(t, "still follows", b.Group("Skirt").Follows(0) != nil, true)

	b.Click("Copy", 1)
	b.Click("Calm")
	b.Click("Paste", 1)
	kittest.Want(t, "pasted as a preset", blowing(b, "Skirt"), copied)

	imgui.SetClipboardText("a shopping list")
	b.Notices = nil
	b.Click("Paste")
	kittest.Want(t, "refused", len(b.Notices), 1)
	kittest.Want(t, "kept", blowing(b, "Skirt"), copied)
}

func TestADiamondKeysASliderAndAPreset(t *testing.T) {
	b := kittest.New(t, kittest.Cache, New(), kittest.Mascot)
	session := b.Context.Session
	session.SetPaused(true)
	at := func(step int) sim.WindParams {
		session.Seek(step - 1) // blowing plays one
		b.Frames(2)
		return blowing(b, "Skirt")
	}
	b.Click("Key Preset")
	at(20)
	b.Clicks("Storm", "Advanced")
	b.Enter("##RippleForce", "4")
	b.Click("Key Heading")
	kittest.Want(t, "half way to the storm", at(10).ConstantForce, 7.5)
	kittest.Want(t, "half way to its changed ripple", at(10).RippleForce, 2)
	kittest.Want(t, "the tracks", len(session.Timeline().Tracks), 2)
	at(20)
	b.Click("Key Heading")
	kittest.Want(t, "the tracks after a second click", len(session.Timeline().Tracks), 1)
	b.Key('k')
	kittest.Want(t, "a gust while paused is on the timeline", len(session.Cues()) == 1 && session.Cues()[0].Step == 20, true)
}
