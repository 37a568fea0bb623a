//go:build !headless

package rigpanel

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
)

func TestTypeCompleteAndRecall(t *testing.T) {
	p := &Console{}
	b := open(t, p, "demo:ik-depth")
	b.Click("message")
	b.Type("ik_de")
	shows(b, "IK_DELETE  IK_DEPTH")
	for _, typed := range []string{"p", "r", "S"} {
		b.Type(typed)
		b.Press(imgui.KeyTab)
	}
	shows(b, "IK_DEPTH|model|controller|depth")
	b.Press(imgui.KeyEnter)
	takeNotice(b, "the depth is missing")
	b.Enter("message", p.input.text+"-1")
	b.Step(1)
	equal(b, "the depth", statusOf(b, subArm).Controller.Depth, -1)
	shows(b, "IK_DEPTH|robot|Sub Arm End|-1")

	b.Type("KEY")
	b.Press(imgui.KeyUpArrow)
	equal(b, "the recalled line", p.input.text, "IK_DEPTH|robot|Sub Arm End|-1")
	b.Press(imgui.KeyDownArrow)
	equal(b, "the unsent line", p.input.text, "KEY")
}

func TestCompletion(t *testing.T) {
	b := open(t, &Console{}, "demo:layers")
	for typed, want := range map[string]string{
		"": "", "zzz": "zzz", "mot": "MOTION_", "ＷＩＮＤ＿ＰＲＥＳＥＴ｜*｜sto": "WIND_PRESET|*|Storm",
		"MOTION_DELETE|kazami|": "MOTION_DELETE|kazami|base", "MOTION_ADD|*|a|b.vmd|p": "MOTION_ADD|*|a|b.vmd|PART",
		"IK_DEPTH|*|右足": "IK_DEPTH|*|右足ＩＫ|", "KEY|1|2|": "KEY|1|2|",
	} {
		equal(b, "the completion of "+typed, complete(b.Context.Scene(), typed), want)
	}
}

func TestNoteFilters(t *testing.T) {
	b := open(t, &Console{}, "demo:layers")
	post(b, "MOTION_DELETE", "*", awkward)
	for label, text := range map[string]string{"Messages": "MOTION_DELETE|", "Events": "MODEL_EVENT_ADD", "Warnings": "is not playing"} {
		shows(b, text)
		b.Click(label)
		lacks(b, text)
		b.Click(label)
	}
	b.Enter("##note filter", "model_event")
	shows(b, "MODEL_EVENT_ADD")
	lacks(b, "MOTION_EVENT_ADD")
	b.Click("Clear")
	lacks(b, "MODEL_EVENT_ADD")
}

func TestScriptStates(t *testing.T) {
	b := open(t, &Console{}, write(t, "a.fst", []byte("0 WAIT <eps> <eps> ${mood}=%s##\nWAIT DONE RECOG_EVENT_STOP|hello <eps>\n")))
	b.Click("Scripts (1)")
	shows(b, "main  a.fst", "WAIT", "mood = %s##")
	b.Click("RECOG_EVENT_STOP|hello")
	b.Press(imgui.KeyEnter)
	b.Step(1)
	shows(b, "DONE (finished)")
}
