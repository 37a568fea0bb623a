//go:build !headless

package windpanel

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

func TestPresetsAreOneClickAndOneUndo(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Click("Storm")
	want(t, "Storm", b.blowing("Skirt").ConstantForce, 15)
	b.Click("Calm")
	want(t, "Calm", isStill(b.blowing("Hair")), true)
	b.Context.Session.Undo()
	want(t, "undone", b.blowing("Hair").ConstantForce, 15)
}

func TestEveryParameterHasARowThatSetsAndResetsIt(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.wantShown("##SwayForce", false)
	b.Click("Advanced")
	for param := range sim.WindParamCount {
		if param != sim.WindEnabled && param != sim.WindDirection {
			b.Enter("##"+param.String(), "7")
			want(t, param.String(), b.blowing("Skirt").Get(param)[0], 7)
		}
	}
	b.Click("Reset to 0.00 cm/s")
	want(t, "reset", b.blowing("Skirt").ConstantForce, 0)
}

func TestBadValueIsRefusedByName(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Click("Strong")
	b.Enter("##ConstantForce", "-3")
	want(t, "named", len(b.Notices) == 1 && strings.Contains(b.Notices[0], "ConstantForce"), true)
	want(t, "kept", b.blowing("Skirt").ConstantForce, 8)
}

func TestTargetNarrowsToAGroupAndToOneOfItsWinds(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("##target", "Skirt", "Storm", "Where it blows", "Add a wind", "Breeze")
	second, _ := b.group("Skirt").Sim().WindParams(1)
	want(t, "the second wind", second.ConstantForce, 2)
	want(t, "the first wind", b.blowing("Skirt").ConstantForce, 15)
	want(t, "another group", b.blowing("Hair").ConstantForce, 0)
	b.Click("Delete wind 2")
	want(t, "winds", b.group("Skirt").Sim().WindCount(), 1)
	b.clicks("##target", "Everything")
	b.wantShown("winds differ", true)
}

func TestFollowerRedirectsToTheSharedWindUntilDetached(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("Breeze", "Shared wind", "Create a shared wind")
	want(t, "carried over", b.Context.Scene().SharedWinds()[0].WindParams().ConstantForce, 2)
	b.clicks("##target", "Skirt", "Storm")
	want(t, "another follower", b.blowing("Hair").ConstantForce, 15)
	b.Click("Give it a wind of its own")
	want(t, "detached", b.blowing("Skirt").ConstantForce, 15)
	b.Click("Strong")
	want(t, "its own", b.blowing("Skirt").ConstantForce, 8)
	want(t, "the follower", b.blowing("Hair").ConstantForce, 15)
}

func TestSharedOverridesEndAtReinitialisation(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("Shared wind", "Create a shared wind", "Strong", "##Model", alias)
	want(t, "owner", *b.Context.Scene().Document().SharedWinds[0].Model, alias)
	info := func() sim.PublisherInfo { b.Step(2); return b.Context.Scene().SharedWinds()[0].Info() }
	before := info()
	b.Click("Blows", 1)
	b.Click("Floor", 1)
	want(t, "overridden", !info().Enabled && info().Collision.Floor != before.Collision.Floor, true)
	b.wantShown(sim.WhySharedWindOff, true)
	b.Click("Re-initialise")
	want(t, "reverted", info().Enabled && info().Collision == before.Collision, true)
	want(t, "the edit stays", info().Wind.Params.ConstantForce, 8)
}

func TestDialIsSeenFromTheCamera(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	for _, orbit := range []float64{0, 70, 200} {
		camera := b.Context.Session.Camera()
		camera.Rotation = scene.Vector{20, orbit, 0}
		b.Context.Session.Look(camera)
		for words, side := range map[string]rig.Vec3{"Blows to the left": {X: -1}, "Blows away from you": {Z: 1}} {
			b.ClickAt(b.Center("dial").Add(imgui.Vec2{X: 30 * float32(side.X), Y: -6 - 30*float32(side.Z)}), imgui.MouseButtonLeft)
			b.wantShown(words, true)
			if seen := camera.View().Eye.Rot.Inverse().Rotate(b.blowing("Skirt").Direction); seen.Dot(side) < 0.9 {
				t.Errorf("orbit %v: %s is %v to the eye", orbit, words, seen)
			}
		}
	}
	b.Enter("##Heading", "0")
	b.Enter("##Elevation", "30")
	want(t, "direction", scene.VectorOf(b.blowing("Skirt").Direction), scene.Vector{0.866, 0.5, 0})
}

func TestGustsAreListedOnceAndStoppedOneByOne(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Key('l')
	b.Step(2)
	b.Click("Gust (k)")
	b.Step(2)
	want(t, "listed", len(liveEffects(b.Context.Scene())), 2)
	b.Click("Stop")
	b.Step(1)
	effects := b.effects()
	want(t, "only the first stops", effects[0].Stopping && !effects[1].Stopping, true)
	b.Key('x')
	b.Step(32)
	b.wantShown("s left", false)
	want(t, "modified", b.Context.Session.Modified(), false)
}

func TestCustomGustHasADirectionOrGoesIntoTheSharedWind(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("Custom gust", "In a direction of its own")
	b.Enter("##Strength", "11")
	b.Key('g')
	b.Step(30)
	state, _ := b.group("Skirt").Sim().WindState(0)
	want(t, "upward", state.Velocity.Sub(rig.V(0, 11, 0)).Len() < 1e-6, true)

	b.edit("SHARED_WIND_SET|Default")
	b.clicks("Inside the shared wind", "Start the gust")
	b.Step(2)
	b.wantShown("Shared gust", true)
	b.Click("Stop", 1)
	b.Step(35)
	b.wantShown("Shared gust", false)
}

func TestEachKindOfForceStartsAndStops(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Click("Other forces")
	for _, kind := range []string{"Basic", "Curve", "Gravity"} {
		b.clicks(kind, "Start the force")
		b.Step(5)
		effects := b.effects()
		want(t, kind, len(effects) == 1 && effects[0].Kind == sim.ForceEffect && effects[0].Value > 0, true)
		b.Click("Stop")
		b.Step(2)
		want(t, kind+" stopped", len(b.effects()), 0)
	}
}

func TestMultiplierIsHeldOrPushed(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("Settings multiplier", "Hold until stopped")
	b.Enter("##Damping", "3")
	b.Click("Start the multiplier")
	b.Step(150)
	b.wantShown("100%  until stopped", true)
	want(t, "scale", b.effects()[0].Scale.Damping, 3)
	b.Click("Stop")
	b.Step(35)
	b.Enter("##Push", "0.4")
	b.Step(10)
	effects := b.effects()
	want(t, "pushed", len(effects) == 1 && math.Abs(effects[0].Value-0.4) < 1e-6, true)
	b.Enter("##Push", "0")
	b.Step(1)
	want(t, "ended", len(b.effects()), 0)
}

func TestStillnessIsExplainedAndCuredInOneClick(t *testing.T) {
	for _, c := range []struct{ cause, why, remedy string }{
		{"WIND_SET|*|ConstantForce=0", sim.WhyStillAir, "Try Breeze"},
		{"WIND_SET|*:Skirt|ConstantForce=0", "Skirt: " + sim.WhyStillAir, "Try Breeze"},
		{"WIND_SET|*|Enabled=false", sim.WhyWindOff, "Switch the wind on"},
		{"WIND_SET|*|WindDirection=0,0,0", sim.WhyNoDirection, "Blow along +X"},
		{"WIND_SET|*|ApplyBoneFilter=センター", sim.WhyFilteredOut, "Clear the filters"},
		{"WIND_SET|*|WindSource=Shared", sim.WhyNoPublisher, "Use its own values"},
		{"GROUP_SET|*|Suspended=true", sim.WhySuspended, "Resume it"},
		{"GROUP_SET|*|Enabled=false", whyDisabled, "Switch it on"},
		{"GROUP_SET|*|Stiffness=1|StiffnessCurve=()", sim.WhyTooStiff, "Loosen it"},
		{"SHARED_WIND_SET|Default|ConstantForce=5|Enabled=false", sim.WhySharedWindOff, "Switch the shared wind on"},
		{"", whyNoPhysics, "Switch physics on"},
	} {
		t.Run(c.remedy, func(t *testing.T) {
			b := open(t, newWindPanel(), mascot)
			if b.edit("WIND_SET|*|ConstantForce=5"); c.cause == "" {
				b.Context.Session.SetPhysics(false)
			} else {
				b.edit(c.cause)
			}
			b.Step(2)
			b.wantShown(c.why, true)
			b.Click(c.remedy)
			b.Step(2)
			b.wantShown("Blowing at", true)
		})
	}
}

func TestBoneFilterIsAddedToAndTakenFrom(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	bone := bonesOf(b.group("Skirt"))()[1]
	b.clicks("##target", "Skirt", "Where it blows", "##IgnoreBoneFilter", bone)
	want(t, "added", len(b.group("Skirt").Sim().Def().Winds[0].Ignore), 1)
	b.Click(bone + " ×")
	want(t, "taken out", len(b.group("Skirt").Sim().Def().Winds[0].Ignore), 0)
}

func TestPresetGoesThroughTheSceneAndAFile(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Choice = filepath.Join(t.TempDir(), "mine"+scene.PresetExtension)
	b.Click("Save and load presets")
	for i, name := range []string{"海辺 の風|1", "Second"} {
		b.Enter("##ConstantForce", strconv.Itoa(3+i))
		b.Enter("Preset name", name)
		b.clicks("Save to a file…", "Delete the preset")
	}
	b.clicks("Import from a file…", "海辺 の風|1")
	want(t, "imported", b.blowing("Skirt").ConstantForce, 3)
	b.wantShown("Storm", true)
	b.clicks("Delete the preset", "Delete the preset", "Link to a file…", "Second")
	want(t, "linked", b.blowing("Skirt").ConstantForce, 4)
	b.wantShown("Storm", false)
	b.Click("Unlink the file")
	b.wantShown("Storm", true)
}

func TestSavingLeavesADamagedPresetFileAlone(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.Choice = filepath.Join(t.TempDir(), "broken"+scene.PresetExtension)
	if err := os.WriteFile(b.Choice, []byte("[[preset"), 0o644); err != nil {
		t.Fatal(err)
	}
	b.clicks("Save and load presets", "Save to a file…")
	data, _ := os.ReadFile(b.Choice)
	want(t, "content", string(data), "[[preset")
	want(t, "named", len(b.Notices) == 1 && strings.Contains(b.Notices[0], "broken"), true)
}

func TestNotifyFiresWhereItWasAdded(t *testing.T) {
	b := open(t, newWindPanel(), mascot, walk)
	b.clicks("Notifies", "Add one at this frame")
	b.Enter("##Frame", "5")
	b.Step(5)
	want(t, "before", len(b.effects()), 0)
	b.Step(10)
	want(t, "after", len(b.effects()), 1)
	b.clicks("##Kind", "Multiplier range")
	b.Enter("##Damping", "2")
	b.Step(3)
	want(t, "range", slices.ContainsFunc(b.effects(), func(e sim.Effect) bool { return e.Scale.Damping == 2 }), true)
	b.Click("Delete the notify")
	want(t, "deleted", len(b.Context.Model().Tuning().Notifies), 0)
	want(t, "notices", len(b.Notices), 0)
}

func TestComparisonKeepsSwapsAndEnds(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	b.clicks("Breeze", "A/B: keep this as the reference", "Storm", "Swap A/B")
	want(t, "swapped", b.blowing("Skirt").ConstantForce, 2)
	b.Click("End A/B")
	reference, _ := b.Context.Session.Reference()
	want(t, "ended", reference, nil)
}

func TestWindSurvivesTheClipboard(t *testing.T) {
	b := open(t, newWindPanel(), "demo:wind")
	b.clicks("Unreal text", "Storm")
	copied := b.blowing("Skirt")
	b.clicks("Copy", "Calm", "Paste")
	want(t, "marker", strings.HasPrefix(imgui.ClipboardText(), sim.WindMarker), true)
	want(t, "pasted", b.blowing("Skirt"), copied)
	want(t, "still follows", b.Context.Scene().Follows(b.group("Skirt"), 0) != nil, true)

	imgui.SetClipboardText("a shopping list")
	b.Notices = nil
	b.Click("Paste")
	want(t, "refused", len(b.Notices), 1)
	want(t, "kept", b.blowing("Skirt"), copied)
}

func TestADiamondKeysASliderAndAPreset(t *testing.T) {
	b := open(t, newWindPanel(), mascot)
	session := b.Context.Session
	session.SetPaused(true)
	at := func(step int) sim.WindParams {
		session.Seek(step - 1) // blowing plays one
		b.Frames(2)
		return b.blowing("Skirt")
	}
	b.Click("Key Preset")
	at(20)
	b.Click("Storm")
	b.Enter("##RippleForce", "4")
	b.Click("Key Heading")
	want(t, "half way to the storm", at(10).ConstantForce, 7.5)
	want(t, "half way to its changed ripple", at(10).RippleForce, 2)
	want(t, "the tracks", len(session.Timeline().Tracks), 2)
	at(20)
	b.Click("Key Heading")
	want(t, "the tracks after a second click", len(session.Timeline().Tracks), 1)
	b.Key('k')
	want(t, "a gust while paused is on the timeline", len(session.Cues()) == 1 && session.Cues()[0].Step == 20, true)
}
