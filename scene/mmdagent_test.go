package scene_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	messages "github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/scene"
)

const picture = "demo:/goal_1.png"

// conversation has every command of MMDAgent-EX's reference, each with the events that the original sends for it.
// A line that starts with ! must say that it is not performed.
const conversation = `
MODEL_ADD|m|demo:/mascot.pmd => MODEL_EVENT_ADD|m
MODEL_CHANGE|m|demo:/mascot.pmd => MODEL_EVENT_CHANGE|m
MODEL_CHANGE_ASYNC|m|demo:/mascot.pmd => MODEL_EVENT_CHANGE|m
MODEL_BINDBONE|m|頭|0,0,0|0,9,0 => MODEL_EVENT_BINDBONE|m|頭
MODEL_BINDBONE|k|0|1|m|頭|0,0,0|0,0,0|0,1,0|0,9,0 => MODEL_EVENT_BINDBONE|m|頭
MODEL_UNBINDBONE|m|頭 => MODEL_EVENT_UNBINDBONE|m|頭
MODEL_BINDFACE|m|あ|1 => MODEL_EVENT_BINDFACE|m|あ
MODEL_BINDFACE|k|0|1|m|あ|0|1 => MODEL_EVENT_BINDFACE|k|m|あ
MODEL_UNBINDFACE|m|あ => MODEL_EVENT_UNBINDFACE|m|あ
MOTION_ADD|m|a|demo:/walk.vmd|FULL|LOOP => MOTION_EVENT_ADD|m|a
MOTION_CHANGE|m|a|demo:/idle.vmd => MOTION_EVENT_CHANGE|m|a
MOTION_RESET|m|a => MOTION_EVENT_RESET|m|a
MOTION_ACCELERATE|m|a|2|0.1 => MOTION_EVENT_ACCELERATE|m|a
MOTION_CONFIGURE|m|a|MODE_ADD => MOTION_EVENT_CONFIGURE|m|a
MOTION_DELETE|m|a => MOTION_EVENT_DELETE|m|a
MOVE_START|m|99,0,0|GLOBAL|1 => MOVE_EVENT_START|m
MOVE_STOP|m => MOVE_EVENT_STOP|m
TURN_START|m|99,0,0|GLOBAL|1 => TURN_EVENT_START|m
TURN_STOP|m => TURN_EVENT_STOP|m
ROTATE_START|m|0,99,0|GLOBAL|1 => ROTATE_EVENT_START|m
ROTATE_STOP|m => ROTATE_EVENT_STOP|m
CAMERA|0,9,0|0,0,0|50|20
STAGE|demo:/goal_1.png,demo:/goal_2.png
LIGHTCOLOR|1,1,1
LIGHTDIRECTION|0,1,0
WINDOWFRAME|demo:/goal_1.png
WINDOWFRAME_ADD|f|demo:/goal_1.png => WINDOWFRAME_EVENT_ADD|f
WINDOWFRAME_DELETE|f => WINDOWFRAME_EVENT_DELETE|f
WINDOWFRAME_DELETEALL
WINDOWOVERLAY_ADD|o|demo:/goal_1.png|0|0|CENTER|0 => WINDOWOVERLAY_EVENT_ADD|o
WINDOWOVERLAY_HIDE|o => WINDOWOVERLAY_EVENT_HIDE|o
WINDOWOVERLAY_SHOW|o => WINDOWOVERLAY_EVENT_SHOW|o
WINDOWOVERLAY_DELETE|o => WINDOWOVERLAY_EVENT_DELETE|o
WINDOWOVERLAY_DELETEALL
TEXTAREA_ADD|t|0,3|1,1,1|0,0,0,0.6|1,1,1,1|0,13,3|0,0,0|m => TEXTAREA_EVENT_ADD|t
TEXTAREA_SET|t|words => TEXTAREA_EVENT_SET|t
TEXTAREA_DELETE|t => TEXTAREA_EVENT_DELETE|t
CAPTION_SETSTYLE|s|default|1,0.5,0,1|1,1,1,1,4|0,0,0,0.6,6|0,0,0,0 => CAPTION_EVENT_SETSTYLE|s
CAPTION_START|c|s|words|3.0|CENTER|0.5|10 => CAPTION_EVENT_START|c CAPTION_EVENT_STOP|c
CAPTION_START|c|_default|song.lrc|3.0|LEFT|0.5|999 => CAPTION_EVENT_START|c CAPTION_EVENT_STOP|c
CAPTION_STOP|c => CAPTION_EVENT_STOP|c
NOTIFY_SHOW|words|3
PROMPT_SHOW|"main text"|one|two
INFOTEXT_FILE|song.lrc|title|OK,Cancel => INFOTEXT_EVENT_SHOW
INFOTEXT_STRING|words|title|OK|1.5|FFFFFFFF|000000FF => INFOTEXT_EVENT_SHOW
BUTTON_ADD|b|1|0.2,-1|demo:/goal_1.png|setkeyvalue,a=1|OFF => BUTTON_EVENT_ADD|b
BUTTON_DELETE|b => BUTTON_EVENT_DELETE|b
MENU|ADD|p => MENU_EVENT|ADD|p
MENU|SETITEM|p|3|label|KEY|1 => MENU_EVENT|SETITEM|p|3
MENU|DELETEITEM|p|3 => MENU_EVENT|DELETEITEM|p|3
MENU|DELETE|p => MENU_EVENT|DELETE|p
SOUND_START|s|long.wav => SOUND_EVENT_START|s
SOUND_STOP|s => SOUND_EVENT_STOP|s
SPEAK_START|m|long.wav => SPEAK_EVENT_START|m
SPEAK_STOP|m => SPEAK_EVENT_STOP|m
SPEAK_STOP|m => SPEAK_EVENT_STOP|m
SYNTH_START|m|voice|a long sentence => SYNTH_EVENT_START|m LIPSYNC_EVENT_START|m
SYNTH_STOP|m => SYNTH_EVENT_STOP|m LIPSYNC_EVENT_STOP|m
LIPSYNC_START|m|a,9000 => LIPSYNC_EVENT_START|m
LIPSYNC_STOP|m => LIPSYNC_EVENT_STOP|m
LIPSYNC_START|m|a,100,sil,100 => LIPSYNC_EVENT_START|m LIPSYNC_EVENT_STOP|m
VALUE_SET|v|2 => VALUE_EVENT_SET|v
VALUE_GET|v => VALUE_EVENT_GET|v|2
VALUE_EVAL|v|LE|3 => VALUE_EVENT_EVAL|v|LE|3|TRUE
VALUE_UNSET|v => VALUE_EVENT_UNSET|v
KEYVALUE_SET|k|1
TIMER_START|t|9 => TIMER_EVENT_START|t
TIMER_STOP|t => TIMER_EVENT_STOP|t
TIMER_CANCEL|t => TIMER_EVENT_CANCELLED|t
FST_LOAD|idle.fst
SUBFST_START|u|idle.fst => SUBFST_EVENT_START|u
SUBFST_STOP|u => SUBFST_EVENT_STOP|u
SUBFST_START_IF|u|idle.fst => SUBFST_EVENT_START|u
REMOTEKEY_CHAR|x => KEY|x
MODEL_DELETE|m => MODEL_EVENT_DELETE|m
OPEN_CONTENT|idle.mdf
!RECOG_MODIFY|GAIN|2 => RECOG_EVENT_MODIFY|GAIN
RECOG_MODIFY|CHANGE_CONF|other => RECOG_EVENT_MODIFY|CHANGE_CONF|other
!AVATAR_CONTROL|DISABLE => AVATAR_EVENT_CONTROL|DISABLED
PLUGIN_ENABLE|LookAt => PLUGIN_EVENT_ENABLE|LookAt
PLUGIN_DISABLE|LookAt => PLUGIN_EVENT_DISABLE|LookAt
!REMOTEKEY_DOWN|left
!REMOTEKEY_UP|left
!TEXTURE_SETANIMATIONRATE|m|a.png|2
!CONFIG_PARALLELSKINNING_THREADS|2
!TRANSPARENT_START
!TRANSPARENT_STOP
!HOME_SET
!HOME_CLEAR
!MOTIONCAPTURE_START|m|a.vmd
!MOTIONCAPTURE_STOP|m
!RECOG_RECORD_START|folder
!RECOG_RECORD_STOP
!AVATAR_LOGSAVE_START|a.txt
!AVATAR_LOGSAVE_STOP
!LOG_START
!LOG_FINISH
!LOG_UPLOAD
!EXECUTE|program
!KEY_POST|window|a|ON|OFF|OFF
!NETWORK_GET|n|https://example.invalid/a|a.txt => NETWORK_EVENT_GET|n
!RABBITMQ_SEND|a|b
`

func TestEveryMessageOfMMDAgentIsAnswered(t *testing.T) {
	files := texts{
		"song.lrc": "[00:00.00]la\n[00:00.30]", "idle.fst": "0 0 KEY|never <eps>", "idle.mdf": "",
		"long.wav": string(soundtest.WAV(8000, 9, soundtest.Tone(220, 0, 9))),
	}
	r, tried := start(t, files.cache(), nil), map[messages.Reference]bool{}
	for line := range strings.Lines(strings.TrimSpace(conversation)) {
		line, unperformed := strings.CutPrefix(strings.TrimSpace(line), "!")
		command, want, _ := strings.Cut(line, " => ")
		r.notes = nil
		r.Post(parsed(t, command))
		r.to(r.Now() + 40)
		var got []string
		for _, note := range r.notes {
			if note.Level > engine.LevelCommand || note.String() == command || note.Message.Type == "CURRENT_TIME" {
				continue
			}
			got = append(got, note.String())
			if !slices.ContainsFunc(messages.EventsOf(parsed(t, command)), func(listed scene.Message) bool {
				return strings.HasPrefix(note.String(), strings.TrimSuffix(listed.String(), messages.AnyText))
			}) && command != "SYNTH_STOP|m" {
				t.Errorf("%s: the table lacks %s", command, note)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
		if said := r.said(engine.LevelInfo, "not perform") + r.said(engine.LevelWarning, ""); (said > 0) != unperformed {
			t.Errorf("%s: %v", command, r.notes)
		}
		row, _ := messages.ReferenceOf(parsed(t, command))
		tried[row] = true
	}
	for _, row := range messages.References {
		if !tried[row] && row.Handling != messages.Outside {
			t.Errorf("%s is not tried", row.Start)
		}
	}
}

func TestRangeBindingsFollowTheirGlobal(t *testing.T) {
	r := start(t, demos(), []string{mascot},
		"0 MODEL_BINDFACE|k|10|20|mascot|あ|0.2|0.6", "0 MODEL_BINDBONE|k|10|20|mascot|センター|0,0,0|0,0,0|4,0,0|0,0,0",
		"1 KEYVALUE_SET|k|12.5", "2 KEYVALUE_SET|k|99", "3 KEYVALUE_SET|k|words")
	for step, share := range []float64{0, 0.25, 1, 0} {
		m := r.to(step).hero()
		weight, x := r.weight("あ"), m.World(m.Rig().Skeleton.Find("センター")).Pos.X
		if !about(weight, 0.2+0.4*share) || !about(x, 4*share) {
			t.Errorf("step %d: weight %v at x = %v", step, weight, x)
		}
	}
}

func TestOpenContentClearsTheStageUnlessItFails(t *testing.T) {
	files := texts{
		"a/a.fst": "0 1 <eps> MODEL_ADD|old|" + mascot + "\n1 1 KEY|1 OPEN_CONTENT|../b/b.mdf\n1 1 KEY|2 OPEN_CONTENT|bad.fst", "a/bad.fst": "0 1",
		"b/b.mdf": "camera_distance=7\nPlugin_AnyScript_Command=python x.py\nPlugin_Remote_EnableServer=true\nhttp_server=false",
		"b/b.fst": "0 1 <eps> MODEL_ADD|new|" + mascot + "\n1 2 CURRENT_TIME|12|00 LATER",
	}
	r := start(t, files.cache(), []string{"a/a.fst"}, "1 KEY|2", "2 KEY|1")
	if r.to(1).hero().Alias() != "old" || r.to(2).hero().Alias() != "new" || len(r.Models()) != 1 || r.Camera().Distance != 7 {
		t.Error(r.notes)
	}
	if r.said(engine.LevelWarning, "bad.fst:1") != 1 || r.said(engine.LevelWarning, "may not start programs or open ports") != 2 {
		t.Error(r.notes)
	}
	r.to(1800).expect("LATER", 1800)
}

func TestABadScriptStopsAlone(t *testing.T) {
	files := texts{
		"x.fst": "0 0 KEY|1 MAIN\n0 1 KEY|2 <eps>\n1 1 <eps> SPIN", "x.fst.a.fst": "0 1\n\n2 3", "x.fst.b.fst": "0 0 <eps> SPIN", "x.fst.c.fst": "0 0 KEY|1 SUB",
	}
	r := start(t, files.cache(), []string{"x.fst"}, "1 KEY|1", "2 KEY|2", "3 KEY|1").to(3)
	r.expect("MAIN", 1)
	r.expect("SUB", 1, 3)
	if r.said(engine.LevelWarning, "x.fst.a.fst:") != 2 || r.said(engine.LevelWarning, "the script has stopped") != 2 {
		t.Error(r.notes)
	}
}

func TestLintFindsWhatWaitsInVain(t *testing.T) {
	files := texts{
		"x.kazami.toml": "version = 2\nscript = 'x.fst'\n[[key]]\nkey = 'F2'\nmessages = ['MODEL_BINDFACE|m|まばだき|1', 'FROM_KEY']",
		"sub.fst":       "0 1 FROM_KEY FROM_SUB",
		"x.fst": strings.Join([]string{
			"0 0 KEY|1 MODEL_ADD|m|" + mascot, "0 0 MODEL_EVENT_ADD|m MOTION_ADD|m|base|" + walk + "|FULL|LOOP",
			"0 0 RECOG_EVENT_STOP|hello VALUE_EVAL|v|LE|2", "0 0 VALUE_EVENT_EVAL|v|LE|2|FALSE SUBFST_START|s|sub.fst",
			"0 0 FROM_SUB TIMER_START|${%name}|1", "0 0 TIMER_EVENT_STOP|any PROMPT_SHOW|a|b", "0 0 PROMPT_EVENT_SELECTED|0 <eps>",
			"0 0 MODEL_EVENT_ADD|other <eps>", "0 0 MOTION_EVENT_DELETE|m|base <eps>", "0 0 VALUE_EVENT_EVAL|v|LE|3|TRUE <eps>",
			"0 0 TIMER_EVENT_CANCELLED|any <eps>", "0 0 SYNTH_EVENT_STOP|m <eps>", "0 0 MODEL_EVENT_ADD <eps>",
		}, "\n"),
	}
	var places []string
	problems := start(t, files.cache(), []string{"x.kazami.toml"}).Lint()
	for _, problem := range problems {
		place, _, _ := strings.Cut(problem, ": ")
		places = append(places, place)
	}
	if want := `x.fst:8 x.fst:9 x.fst:10 x.fst:12 x.fst:13 key "F2"`; strings.Join(places, " ") != want || !strings.Contains(problems[5], blink) {
		t.Errorf("got %s", strings.Join(problems, "\n"))
	}
}

func TestGenePlaysHerExpressions(t *testing.T) {
	r := start(t, demos(), []string{filepath.ToSlash(corpus.Path(t, "corpus/example/gene/motion/test.mdf"))})
	r.to(200).expect("MOTION_EVENT_ADD|0|action", 180)
	if areas := r.frame().Show.Areas; len(areas) != 1 || areas[0].Text != "01 happy" {
		t.Error(areas)
	}
}
