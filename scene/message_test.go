package scene_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/scene"
)

func TestMessagesCollapseEmptyArguments(t *testing.T) {
	if diff := cmp.Diff(scene.NewMessage("A", "b", `"c"`, `d\e`), parsed(t, `A||b|"c"|||d\e|`)); diff != "" {
		t.Error(diff)
	}
}

func TestAnyTextSurvivesACueFile(t *testing.T) {
	text := rapid.OneOf(rapid.StringN(1, 8, -1), rapid.StringOfN(rapid.RuneFrom([]rune("|#q\" \n\\ソ")), 1, 8, -1))
	rapid.Check(t, func(t *rapid.T) {
		want := scene.NewMessage("OWN", rapid.SliceOfN(text, 1, 4).Draw(t, "args")...)
		got, err := message.ParseCues("a.cues", message.FormatCues("a.cues", []scene.Cue{{Step: 7, Message: want}}))
		must(t, err)
		if diff := cmp.Diff([]scene.Cue{{Step: 7, Message: want, Source: "a.cues:1"}}, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "90": 90, "1.5s": 90, "0.1s": 6, ".5s": 30, "2s": 120} {
		if got, err := message.ParseTime(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{"1.5": "1.5s", "-1": "between", "NaNs": "neither", "1e99s": "24 hours", "": "neither", "1,5s": "neither"} {
		_, err := message.ParseTime(text)
		wantError(t, err, cause)
	}
}

func TestCueFilesAsPeopleSaveThem(t *testing.T) {
	file := "\ufeff# intro\r\n\r\n  1s\tMOTION_ADD|a|b|moves\\take #2.vmd  # why\r\n2 KEY| \r\n3 KEY|#\r\n4 STAGE|f.png,w.png"
	got, err := message.ParseCues("show, final/a.cues", []byte(file))
	must(t, err)
	want := []scene.Cue{
		{Step: 60, Message: scene.NewMessage("MOTION_ADD", "a", "b", "show, final/moves/take #2.vmd"), Source: "show, final/a.cues:3"},
		{Step: 2, Message: scene.NewMessage("KEY", " "), Source: "show, final/a.cues:4"},
		{Step: 3, Message: scene.NewMessage("KEY", "#"), Source: "show, final/a.cues:5"},
		{Step: 4, Message: scene.NewMessage("STAGE", "show, final/f.png,show, final/w.png"), Source: "show, final/a.cues:6"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if written := string(message.FormatCues("show, final/b.cues", got[3:])); written != "4 STAGE|f.png,w.png\n" {
		t.Errorf("written as %q", written)
	}
}

func TestMalformedCuesNameTheLineAndTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"KEY|1":                                  "not a time followed by a message",
		"0 KEY 1":                                "separated by |",
		"0 MOTION_ADD|m|a":                       "the file is missing; the form is MOTION_ADD|model",
		"0 MOTION_ADD|m|a|f.vmd|part":            `"part" is not PART or FULL`,
		"0 MOTION_ACCELERATE|m|a|-1":             "the speed: -1 is negative",
		"0 WIND_SET|*|ConstantForse=1":           `the nearest is "ConstantForce"`,
		"0 WIND_SET|*|ConstantForce=NaN":         "ConstantForce: NaN is not a finite number",
		"0 WIND_SET|*|SwayForce=1e999":           "SwayForce: +Inf",
		"0 WIND_SET|*|SwayPeriod=0":              "SwayPeriod",
		"0 WIND_SET|*|WindDirection=1,0":         "WindDirection",
		"0 WIND_SET|*|Wind=0|SwayForce=1":        "count from 1",
		"0 WIND_SET|*|WindSource=Remote":         "not one of Local, Shared, Auto",
		"0 GUST_START|*|g|1|1|0":                 "the decay is missing",
		"0 IK_DEPTH|*|c|1.5":                     "not a whole number",
		"0 IK_DEPTH|*|c|1|2":                     "unexpected argument",
		"0 CAMERA|0,0,0|0,0,0|10|180":            "field of view",
		"0 KEY_BIND|ab|-|KEY|1":                  "not one character",
		"0 MULTIPLIER_START|*|m|1|0|0|Radius=-1": "Radius",
	} {
		_, err := message.ParseCues("a.cues", []byte("\n"+line))
		wantError(t, err, "a.cues:2: ", cause)
	}
}

func TestMisspelt(t *testing.T) {
	for kind, want := range map[string]string{
		"MOTON_ADD": "MOTION_ADD", "motion_add": "MOTION_ADD", "TIMER_EVENT_STOPP": "TIMER_EVENT_STOP",
		"MOTION_ADD": "", "MY_OWN_SIGNAL": "", "EXECUTE": "", "GO": "",
	} {
		if got := message.Misspelt(kind); got != want {
			t.Errorf("%s: got %q, want %q", kind, got, want)
		}
	}
}

// FuzzCues feeds a cue file to a running scene, which must neither panic nor lose its numbers.
func FuzzCues(f *testing.F) {
	for _, line := range busyCues {
		f.Add("0 " + line[strings.Index(line, " ")+1:])
	}
	for _, edit := range someEdits {
		f.Add("0 " + edit)
	}
	files := texts{}.cache()
	base := start(f, files, []string{mascot, walk}).to(0)
	opening := base.Snapshot()
	f.Fuzz(func(t *testing.T, file string) {
		parsed, err := message.ParseCues("a.cues", []byte(file))
		if err != nil {
			return
		}
		s := base.Fork(opening)
		for _, cue := range parsed {
			s.Post(cue.Message)
		}
		for range 3 {
			_ = s.Step()
		}
		for _, joint := range posesOf(s) {
			if !joint.Pos.Finite() {
				t.Fatal("a joint is not finite")
			}
		}
	})
}

func TestATrailingCommentNeedsNoSpaceAfterItsMark(t *testing.T) {
	if got := cues(t, "0 KEY|1 #wave\r", "0 KEY|#\t#"); got[0].String() != "0 KEY|1" || got[1].String() != "0 KEY|#" {
		t.Errorf("got %v", got)
	}
}
