//go:build !headless

package keypanel

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func savedKeys(b *kittest.Bench) string {
	var lines []string
	for _, key := range kittest.Saved(b).Keys {
		lines = append(lines, fmt.Sprint(key.Key, " ", key.Label, " ", key.Messages))
	}
	return strings.Join(lines, "\n")
}

func TestBuildADemoOfThreeKeys(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot, kittest.Walk)
	b.Click("New key")
	b.Choice = kittest.Wave
	b.Click("Motion…")
	b.Enter("Label", "100% ##wave")
	b.Click("Try it")
	b.Step(1)
	kittest.Equal(b, "PART", kittest.Playing(b, "wave").Part, true)

	b.Click("New key")
	b.Click("Wind")
	kittest.Pick(b, "Preset", "Storm")
	b.Click("Gust")
	b.Enter("Strength", "7.2")
	b.Click("Do it earlier", 1)

	b.Click("New key")
	b.Context.Session.Look(engine.Camera{Target: param.Vector{0, 17, 0}, Distance: 15, FieldOfView: 27})
	b.Click("Camera")
	b.Click("Morph")
	morph := b.Context.Model().Rig().Morphs[2].Name
	kittest.Pick(b, "Morph", morph)
	b.Click("Stop motion")
	b.Click("Done")
	kittest.Equal(b, "the keys", savedKeys(b), `1 100% ##wave [MOTION_ADD|mascot|wave|demo:/wave.vmd|PART|ONCE]
2  [GUST_START|*|gust|20|1.8|0.25|1 WIND_PRESET|*|Storm]
3  [CAMERA|0,17,0|0,0,0|15|27|1 MODEL_BINDFACE|mascot|`+morph+`|1|0.2 MOTION_DELETE|mascot|wave]`)
	kittest.MustShow(b, "Gust of 20, Wind: Storm")

	b.Click("2")
	b.Click("3")
	b.Step(61)
	kittest.Equal(b, "the camera's distance", b.Context.Scene().Camera().Distance, 15)
	kittest.Equal(b, "the morph", b.Context.Model().Pose().Morphs[2], 1)
}

func TestALoopingFullMotionReplacesTheBase(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot, kittest.Walk)
	b.Click("New key")
	b.Choice = kittest.Wave
	b.Click("Motion…")
	b.Click("FULL")
	b.Click("Loop")
	kittest.Equal(b, "the key", savedKeys(b), "1  [MOTION_ADD|mascot|base|demo:/wave.vmd|FULL|LOOP]")
}

func TestACameraMotionGoesToTheCamera(t *testing.T) {
	data, err := loaders.EncodeClip(&motion.Clip{Camera: []motion.CameraKey{{Distance: -20, FieldOfView: 30}}}, "")
	if err != nil {
		t.Fatal(err)
	}
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Click("New key")
	b.Choice = kittest.Write(t, "crane.vmd", data)
	b.Click("Motion…")
	b.Click("Try it")
	b.Step(2)
	kittest.Equal(b, "the camera's distance", b.Context.Scene().Camera().Distance, 20)
}

func TestATypedActionIsCheckedFirst(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:ik-depth")
	b.Click("New key")
	b.Click("Type a message…")
	b.Type("IK_DEPTH|*|Sub Arm End|x")
	kittest.MustShow(b, `"x" is not a whole number`)
	b.Press(imgui.KeyEnter)
	b.Frames(2)
	kittest.Equal(b, "the number of messages", len(kittest.Saved(b).Keys[2].Messages), 0)
	b.Enter("action", "ik_depth|*|Sub Arm End|5")
	b.Click("Edit as text")
	b.Enter("action", "MOTION_ADD|*|a|gone.vmd")
	kittest.MustShow(b, "Play gone.vmd", "no such file")
	b.Click("Remove the action")
	kittest.MustShow(b, "(does nothing yet)")
}

func TestChangeAndRemoveAKey(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:layers")
	b.Click("Glance")
	b.Click("Press")
	b.Type("2")
	kittest.TakeNotice(b, "bound already")
	b.Type("ｂ")
	kittest.Equal(b, "the field keeps the keyboard", imgui.CurrentIO().WantTextInput(), true)
	kittest.MustShow(b, "This replaces the built-in shortcut “Bones”.")
	b.Click("Label")
	b.Type("!")
	b.Click("Wave")
	kittest.Equal(b, "the other key's label", kittest.Saved(b).Keys[1].Label, "Wave")
	b.Click("Remove the key", 1)
	kittest.Equal(b, "the keys", savedKeys(b), "b Glance! [MOTION_ADD|kazami|look|demo:/glance.vmd|PART|ONCE]")
}

// sheet puts the key sheet over the bench's viewport.
type sheet struct{ Panel }

func (*sheet) Draw(*kit.Context) {}

func (*sheet) DrawOver(c *kit.Context, v kit.Viewport) bool {
	KeySheet(c, v)
	return false
}

func TestTheSheetListsEveryKey(t *testing.T) {
	b := kittest.Open(t, &sheet{}, "demo:layers", kittest.Write(t, "a.fst", []byte("0 0 KEY|x WIND_PRESET|*|Storm\n")))
	kittest.MustShow(b, "1 Glance", "2 Wave", "x Wind: Storm", "b Bones")
	b.Context.Edit(message.Key{Key: "b", Label: kittest.Awkward}.Message())
	b.Frames(1)
	kittest.MustShow(b, "b "+kittest.Awkward)
	kittest.MustLack(b, "Bones")
	for key := range rune(300) {
		b.Context.Edit(message.Key{Key: string('一' + key)}.Message())
	}
	b.Frames(1)
	kittest.MustShow(b, "more")
}

func TestTheSheetWordsEachKeyOfAScriptOnce(t *testing.T) {
	const script = "0 1:\n KEY|b TIMER_START|t|9\n <eps> MODEL_DELETE|panel\n <eps> SYNTH_START|a|v|Hello\n\n" +
		"1 0 KEY|b MOTION_ADD|a|b|Motion\\bye.vmd\n2 0 KEY|b SYNTH_STOP|a\n0 0 KEY|z VALUE_SET|v|1\n"
	b := kittest.Open(t, &sheet{}, kittest.Write(t, "a.fst", []byte(script)))
	kittest.MustShow(b, "b Say “Hello”", "z Moves the script on")
	for _, hidden := range []string{"bye.vmd", "Bones", "TIMER"} {
		kittest.MustLack(b, hidden)
	}
	kittest.Post(b, "KEY", "b")
	kittest.MustShow(b, "b Play bye.vmd")
}

func TestBuildAToggleOnANamedKey(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Click("New key")
	b.Click("Press")
	b.Press(imgui.ModShift, imgui.KeyF5)
	b.Click("Toggle")
	b.Click("Title")
	b.Enter("Words", "A | storm")
	b.Click("When off")
	b.Click("Calm")
	key := kittest.Saved(b).Keys[0]
	kittest.Equal(b, "the key", fmt.Sprint(key.Key, " ", key.Mode, key.Messages, key.Off), `Shift+F5 toggle[TITLE_SHOW|q"A | storm"|3] [WIND_PRESET|*|Calm]`)
}

func TestBuildAndPlayACueList(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	for _, label := range []string{"New cue", "Say", "New cue", "Title", "Done"} {
		b.Click(label)
	}
	b.Click("Move the cue up", 1)
	kittest.Equal(b, "the list", fmt.Sprint(kittest.Saved(b).CueList), "[{ [TITLE_SHOW|Title|3]} { [SYNTH_START|mascot|voice|Hello!]}]")
	for _, label := range []string{"Next", "Next", "Previous"} {
		b.Click(label)
		b.Step(1)
	}
	shown := b.Context.Session.Frame().Show
	kittest.Equal(b, "what is shown", fmt.Sprint(shown.Title.Text, len(shown.Subtitles)), "Title0")
	b.Click("Remove the cue", 0)
	b.Context.Session.Undo()
	kittest.Equal(b, "the number of cues after Undo", len(kittest.Saved(b).CueList), 2)
}

func TestANewTitleTakesTheKeyboardAndAMotionItsPriority(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Click("New key")
	b.Click("Title")
	b.Frames(3)
	b.Type("Wind")
	b.Press(imgui.KeyEnter)
	b.Choice = kittest.Wave
	b.Click("Motion…")
	b.Enter("Priority", "4")
	kittest.Equal(b, "the keys", savedKeys(b), "1  [TITLE_SHOW|Wind|3 MOTION_ADD|mascot|wave|demo:/wave.vmd|PART|ONCE|ON|OFF|4]")
}
