package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/rig"
)

func about(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func (r *run) weight(morph string) float64 {
	return r.hero().Pose().Morphs[r.hero().Rig().FindMorph(morph)]
}

// widest plays to a step, and returns the greatest weight that a morph has on the way.
func (r *run) widest(morph string, step int) (weight float64) {
	for r.Now() < step {
		weight = max(weight, r.to(r.Now()+1).weight(morph))
	}
	return weight
}

func TestSynthIsSeenForAsLongAsItLasts(t *testing.T) {
	const say = `0 SYNTH_START|mascot|voice|"あああ<b>\n%s"`
	r := start(t, demos(), []string{mascot}, say, "30 STAGE_SET|subtitles=false", "31 STAGE_SET|subtitles=")
	if r.widest("あ", 29) < 0.4 || r.frame().Show.Subtitles[0].Text != "あああ<b>\n%s" || len(r.to(30).frame().Show.Subtitles) > 0 {
		t.Errorf("subtitles: %v", r.frame().Show.Subtitles)
	}
	for len(r.to(r.Now()+1).frame().Show.Subtitles) > 0 {
		continue
	}
	r.expect("SYNTH_EVENT_STOP|mascot", r.Now())
	if r.to(r.Now() + 13); r.widest("あ", r.Now()+30) != 0 {
		t.Error("the mouth stays open")
	}
}

func TestTheMouthUsesTheFilesBesideItsModel(t *testing.T) {
	for morph, beside := range map[string]texts{
		"あ": {"a.lip": "broken"}, "ワ": {"a.lip": "1 ワ 1 a 0.5"}, "∧": {"a.pmd.shapemap": "LIP_A ∧"},
	} {
		beside["a.pmd"] = demoFile(t, "mascot.pmd")
		r := start(t, beside.cache(), []string{"a.pmd"}, "0 LIPSYNC_START|a|sil,100,a,5000", "30 LIPSYNC_STOP|a")
		if widest := r.widest(morph, 29); !about(widest, 0.5) || r.to(45).weight(morph) != 0 {
			t.Errorf("%s opens by %v and ends at %v", morph, widest, r.weight(morph))
		}
		if warned := r.said(engine.LevelWarning, "a.lip:1") == 1; warned != (morph == "あ") {
			t.Error(r.notes)
		}
	}
}

func TestSpeakFollowsItsFile(t *testing.T) {
	files := texts{"a.wav": string(soundtest.WAV(8000, 1.5, soundtest.Tone(220, 0.5, 1))), "x.fst": "0 1 KEY|1 SPEAK_START|mascot|gone.wav"}
	r := start(t, files.cache(), []string{mascot, "x.fst"}, "0 SPEAK_START|mascot|a.wav", "100 KEY|1")
	if before, during, _, after := r.widest("あ", 24), r.widest("あ", 55), r.to(66), r.widest("あ", 99); before > 0 || during < 0.5 || after > 0 {
		t.Errorf("the mouth opens by %v before the tone, %v during it and %v after it", before, during, after)
	}
	r.to(101).expect("SPEAK_EVENT_STOP|mascot", 90, 101)
}

func TestQuestionsAreAnsweredByCue(t *testing.T) {
	files := texts{"a/hero.pmd": demoFile(t, "mascot.pmd"), "a/x.fst": `0 1:
 <eps> BUTTON_ADD|b|1|1,1|` + picture + `|message,MODEL_ADD|m|hero.pmd|ON
 BUTTON_EVENT_DELETE|b MENU|ADD|page
 <eps> MENU|SETITEM|page|2|Ask|PROMPT_SHOW|Why?|this|that
 PROMPT_EVENT_SELECTED|1 INFOTEXT_STRING|text|title|Yes,No
 INFOTEXT_EVENT_CLOSE|Yes DONE`}
	r := start(t, files.cache(), []string{"a/x.fst"},
		"1 BUTTON_EVENT_EXEC|b", "2 KEY|/", "3 MENU|SELECT|page|2", "4 PROMPT_EVENT_SELECTED|1", "5 KEY|PageDown")
	for step, want := range []string{"1 0  false false", "0 1  false false", "0 1 page false false", "0 1  true false", "0 1  false true", "0 1  false false"} {
		s := r.to(step).frame().Show
		if got := fmt.Sprintf("%d %d %s %v %v", len(s.Buttons), len(r.Models()), s.OpenPage, s.Prompt != nil, s.Document != nil); got != want {
			t.Errorf("step %d: got %q, want %q", step, got, want)
		}
	}
	r.expect("DONE", 5)
}

func TestTextAreaRidesItsBone(t *testing.T) {
	r := walking(t, "0 TEXTAREA_ADD|t|0,0|1,1,1|0,0,0,0|1,1,1,1|0,2,3|0,0,0|mascot|頭", "0 TEXTAREA_SET|t|a_b").to(25)
	area, head := r.frame().Show.Areas[0], r.hero().World(r.hero().Rig().Skeleton.Find("頭"))
	if area.Text != "a b" || !near(area.Placement.Pos, head.Apply(rig.V(0, 2, -3))) {
		t.Errorf("%q at %v", area.Text, area.Placement.Pos)
	}
}
