//go:build !headless

package console

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit/kittest"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

func TestTypeCompleteAndRecall(t *testing.T) {
	p := &Panel{}
	b := kittest.Open(t, p, "demo:ik-depth")
	b.Click("message")
	b.Type("ik_de")
	kittest.MustShow(b, "IK_DELETE  IK_DEPTH")
	for _, typed := range []string{"p", "r", "S"} {
		b.Type(typed)
		b.Press(imgui.KeyTab)
	}
	kittest.MustShow(b, "IK_DEPTH|model|controller|depth")
	b.Press(imgui.KeyEnter)
	kittest.TakeNotice(b, "the depth is missing")
	b.Enter("message", p.input.Text+"-1")
	b.Step(1)
	kittest.Equal(b, "the depth", kittest.StatusOf(b, "Sub Arm End").Controller.Depth, -1)
	kittest.MustShow(b, "IK_DEPTH|robot|Sub Arm End|-1")

	b.Type("KEY")
	b.Press(imgui.KeyUpArrow)
	kittest.Equal(b, "the recalled line", p.input.Text, "IK_DEPTH|robot|Sub Arm End|-1")
	b.Press(imgui.KeyDownArrow)
	kittest.Equal(b, "the unsent line", p.input.Text, "KEY")
}

func TestCompletion(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:layers")
	for typed, want := range map[string]string{
		"": "", "zzz": "zzz", "mot": "MOTION_", "ＷＩＮＤ＿ＰＲＥＳＥＴ｜*｜sto": "WIND_PRESET|*|Storm",
		"MOTION_DELETE|kazami|": "MOTION_DELETE|kazami|base", "MOTION_ADD|*|a|b.vmd|p": "MOTION_ADD|*|a|b.vmd|PART",
		"IK_DEPTH|*|右足": "IK_DEPTH|*|右足ＩＫ|", "KEY|1|2|": "KEY|1|2|",
	} {
		kittest.Equal(b, "the completion of "+typed, messagefield.Complete(b.Context.Scene(), typed), want)
	}
}

func TestNoteFilters(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:layers")
	kittest.Post(b, "MOTION_DELETE", "*", kittest.Awkward)
	for label, text := range map[string]string{"Messages": "MOTION_DELETE|", "Events": "MODEL_EVENT_ADD", "Warnings": "is not playing"} {
		kittest.MustShow(b, text)
		b.Click(label)
		kittest.MustLack(b, text)
		b.Click(label)
	}
	b.Enter("##note filter", "model_event")
	kittest.MustShow(b, "MODEL_EVENT_ADD")
	kittest.MustLack(b, "MOTION_EVENT_ADD")
	b.Click("Clear")
	kittest.MustLack(b, "MODEL_EVENT_ADD")
}

func TestScriptStates(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Write(t, "a.fst", []byte("0 WAIT <eps> <eps> ${mood}=%s##\nWAIT DONE RECOG_EVENT_STOP|hello <eps>\n")))
	b.Click("Scripts (1)")
	kittest.MustShow(b, "main  a.fst", "WAIT", "mood = %s##")
	b.Click("RECOG_EVENT_STOP|hello")
	b.Step(1)
	kittest.MustShow(b, "DONE (finished)")
}
