//go:build !headless

package rigpanel

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func savedKeys(b *kittest.Bench) string {
	var lines []string
	for _, key := range saved(b).Keys {
		lines = append(lines, fmt.Sprint(key.Key, " ", key.Label, " ", key.Messages))
	}
	return strings.Join(lines, "\n")
}

func TestBuildADemoOfThreeKeys(t *testing.T) {
	b := open(t, &Keys{}, mascot, walk)
	b.Click("New key")
	b.Choice = wave
	b.Click("Motion…")
	b.Enter("Label", "100% ##wave")
	b.Click("Try it")
	b.Step(1)
	equal(b, "PART", playing(b, "wave").Part, true)

	b.Click("New key")
	b.Click("Wind")
	choice(b, "Preset", "Storm")
	b.Click("Gust")
	b.Enter("Strength", "20")
	b.Click("Do it earlier", 1)

	b.Click("New key")
	b.Context.Session.Look(scene.Camera{Target: scene.Vector{0, 17, 0}, Distance: 15, FieldOfView: 27})
	b.Click("Camera")
	b.Click("Morph")
	morph := b.Context.Model().Rig().Morphs[2].Name
	choice(b, "Morph", morph)
	b.Click("Stop motion")
	b.Click("Done")
	equal(b, "the keys", savedKeys(b), `1 100% ##wave [MOTION_ADD|mascot|wave|demo:/wave.vmd|PART|ONCE]
2  [GUST_START|*|gust|20|1.8|0.25|1 WIND_PRESET|*|Storm]
3  [CAMERA|0,17,0|0,0,0|15|27|1 MODEL_BINDFACE|mascot|`+morph+`|1|0.2 MOTION_DELETE|mascot|wave]`)
	shows(b, "Gust of 20, Wind: Storm")

	b.Click("2")
	b.Click("3")
	b.Step(61)
	equal(b, "the camera's distance", b.Context.Scene().Camera().Distance, 15)
	equal(b, "the morph", b.Context.Model().Pose().Morphs[2], 1)
}

func TestALoopingFullMotionReplacesTheBase(t *testing.T) {
	b := open(t, &Keys{}, mascot, walk)
	b.Click("New key")
	b.Choice = wave
	b.Click("Motion…")
	b.Click("FULL")
	b.Click("Loop")
	equal(b, "the key", savedKeys(b), "1  [MOTION_ADD|mascot|base|demo:/wave.vmd|FULL|LOOP]")
}

func TestACameraMotionGoesToTheCamera(t *testing.T) {
	data, err := loaders.EncodeClip(&motion.Clip{Camera: []motion.CameraKey{{Distance: -20, FieldOfView: 30}}}, "")
	if err != nil {
		t.Fatal(err)
	}
	b := open(t, &Keys{}, mascot)
	b.Click("New key")
	b.Choice = write(t, "crane.vmd", data)
	b.Click("Motion…")
	b.Click("Try it")
	b.Step(2)
	equal(b, "the camera's distance", b.Context.Scene().Camera().Distance, 20)
}

func TestATypedActionIsCheckedFirst(t *testing.T) {
	b := open(t, &Keys{}, "demo:ik-depth")
	b.Click("New key")
	b.Click("Type a message…")
	b.Type("IK_DEPTH|*|Sub Arm End|x")
	shows(b, `"x" is not a whole number`)
	b.Press(imgui.KeyEnter)
	b.Frames(2)
	equal(b, "the number of messages", len(saved(b).Keys[2].Messages), 0)
	b.Enter("action", "ik_depth|*|Sub Arm End|5")
	b.Click("Edit as text")
	b.Enter("action", "MOTION_ADD|*|a|gone.vmd")
	shows(b, "Play gone.vmd", "no such file")
	b.Click("Remove the action")
	shows(b, "(does nothing yet)")
}

func TestChangeAndRemoveAKey(t *testing.T) {
	b := open(t, &Keys{}, "demo:layers")
	b.Click("Glance")
	b.Click("Character")
	b.Type("2")
	takeNotice(b, "bound already")
	b.Type("ｂ")
	equal(b, "the field keeps the keyboard", imgui.CurrentIO().WantTextInput(), true)
	shows(b, "This replaces the built-in shortcut “Bones”.")
	b.Click("Label")
	b.Type("!")
	b.Click("Wave")
	equal(b, "the other key's label", saved(b).Keys[1].Label, "Wave")
	b.Click("Remove the key", 1)
	equal(b, "the keys", savedKeys(b), "b Glance! [MOTION_ADD|kazami|look|demo:/glance.vmd|PART|ONCE]")
}

// sheet puts the key sheet over the bench's viewport.
type sheet struct{ Keys }

func (*sheet) Draw(*kit.Context) {}

func (*sheet) DrawOver(c *kit.Context, v kit.Viewport) bool {
	KeySheet(c, v)
	return false
}

func TestTheSheetListsEveryKey(t *testing.T) {
	b := open(t, &sheet{}, "demo:layers", write(t, "a.fst", []byte("0 0 KEY|x WIND_PRESET|*|Storm\n")))
	shows(b, "1 Glance", "2 Wave", "x Wind: Storm", "b Bones")
	b.Context.Edit(scene.Key{Key: "b", Label: awkward}.Message())
	b.Frames(1)
	shows(b, "b "+awkward)
	lacks(b, "Bones")
	for key := range rune(300) {
		b.Context.Edit(scene.Key{Key: string('一' + key)}.Message())
	}
	b.Frames(1)
	shows(b, "more")
}
