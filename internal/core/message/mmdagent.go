package message

import (
	"slices"
	"strings"
)

// Handling is what Kazami does about one of MMDAgent-EX's messages.
type Handling uint8

// The handlings.
const (
	Performed Handling = iota
	Answered           // only its events are sent
	Refused            // likewise, because it would reach outside the scene
	Outside            // an event that the window, a cue or a pipe has to send
)

// Reference is a row of the table of MMDAgent-EX's messages.
type Reference struct {
	Start    string // the type, and for some the first argument
	Handling Handling
	// Events are those that it can cause, at once or later, with spaces between them.
	// $1 is its first argument, and ? is any text.
	Events string
}

// References has every message of MMDAgent-EX's reference, and those that only its source knows.
// The first row that fits a message counts.
var References = []Reference{
	{"MODEL_ADD", Performed, "MODEL_EVENT_ADD|$1"},
	{"MODEL_CHANGE", Performed, "MODEL_EVENT_CHANGE|$1"},
	{"MODEL_CHANGE_ASYNC", Performed, "MODEL_EVENT_CHANGE|$1"},
	{"MODEL_DELETE", Performed, "MODEL_EVENT_DELETE|$1"},
	{"MODEL_BINDBONE", Performed, "MODEL_EVENT_BINDBONE|$1|$2 MODEL_EVENT_BINDBONE|$4|$5"},
	{"MODEL_BINDFACE", Performed, "MODEL_EVENT_BINDFACE|$1|$2 MODEL_EVENT_BINDFACE|$1|$4|$5"},
	{"MODEL_UNBINDBONE", Performed, "MODEL_EVENT_UNBINDBONE|$1|$2"},
	{"MODEL_UNBINDFACE", Performed, "MODEL_EVENT_UNBINDFACE|$1|$2"},
	{"MOTION_ADD", Performed, "MOTION_EVENT_ADD|$1|$2 MOTION_EVENT_DELETE|$1|$2"},
	{"MOTION_CHANGE", Performed, "MOTION_EVENT_CHANGE|$1|$2"},
	{"MOTION_RESET", Performed, "MOTION_EVENT_RESET|$1|$2"},
	{"MOTION_DELETE", Performed, "MOTION_EVENT_DELETE|$1|$2"},
	{"MOTION_ACCELERATE", Performed, "MOTION_EVENT_ACCELERATE|$1|$2"},
	{"MOTION_CONFIGURE", Performed, "MOTION_EVENT_CONFIGURE|$1|$2"},
	{"MOVE_START", Performed, "MOVE_EVENT_START|$1 MOVE_EVENT_STOP|$1"},
	{"MOVE_STOP", Performed, "MOVE_EVENT_STOP|$1"},
	{"TURN_START", Performed, "TURN_EVENT_START|$1 TURN_EVENT_STOP|$1"},
	{"TURN_STOP", Performed, "TURN_EVENT_STOP|$1"},
	{"ROTATE_START", Performed, "ROTATE_EVENT_START|$1 ROTATE_EVENT_STOP|$1"},
	{"ROTATE_STOP", Performed, "ROTATE_EVENT_STOP|$1"},

	{"CAMERA", Performed, ""},
	{"STAGE", Performed, ""},
	{"LIGHTCOLOR", Performed, ""},
	{"LIGHTDIRECTION", Performed, ""},
	{"WINDOWFRAME", Performed, ""},
	{"WINDOWFRAME_ADD", Performed, "WINDOWFRAME_EVENT_ADD|$1"},
	{"WINDOWFRAME_DELETE", Performed, "WINDOWFRAME_EVENT_DELETE|$1"},
	{"WINDOWFRAME_DELETEALL", Performed, ""},
	{"WINDOWOVERLAY_ADD", Performed, "WINDOWOVERLAY_EVENT_ADD|$1"},
	{"WINDOWOVERLAY_DELETE", Performed, "WINDOWOVERLAY_EVENT_DELETE|$1"},
	{"WINDOWOVERLAY_DELETEALL", Performed, ""},
	{"WINDOWOVERLAY_HIDE", Performed, "WINDOWOVERLAY_EVENT_HIDE|$1"},
	{"WINDOWOVERLAY_SHOW", Performed, "WINDOWOVERLAY_EVENT_SHOW|$1"},
	{"TEXTAREA_ADD", Performed, "TEXTAREA_EVENT_ADD|$1"},
	{"TEXTAREA_SET", Performed, "TEXTAREA_EVENT_SET|$1"},
	{"TEXTAREA_DELETE", Performed, "TEXTAREA_EVENT_DELETE|$1"},
	{"CAPTION_SETSTYLE", Performed, "CAPTION_EVENT_SETSTYLE|$1"},
	{"CAPTION_START", Performed, "CAPTION_EVENT_START|$1 CAPTION_EVENT_STOP|$1"},
	{"CAPTION_STOP", Performed, "CAPTION_EVENT_STOP|$1"},
	{"NOTIFY_SHOW", Performed, ""},
	{"PROMPT_SHOW", Performed, "PROMPT_EVENT_SELECTED|?"},
	{"INFOTEXT_FILE", Performed, "INFOTEXT_EVENT_SHOW INFOTEXT_EVENT_CLOSE|?"},
	{"INFOTEXT_STRING", Performed, "INFOTEXT_EVENT_SHOW INFOTEXT_EVENT_CLOSE|?"},
	{"BUTTON_ADD", Performed, "BUTTON_EVENT_ADD|$1 BUTTON_EVENT_EXEC|$1 BUTTON_EVENT_DELETE|$1"},
	{"BUTTON_DELETE", Performed, "BUTTON_EVENT_DELETE|$1"},
	{"MENU|ADD", Performed, "MENU_EVENT|ADD|$2"},
	{"MENU|DELETE", Performed, "MENU_EVENT|DELETE|$2"},
	{"MENU|SETITEM", Performed, "MENU_EVENT|SETITEM|$2|$3"},
	{"MENU|DELETEITEM", Performed, "MENU_EVENT|DELETEITEM|$2|$3"},

	{"SOUND_START", Performed, "SOUND_EVENT_START|$1 SOUND_EVENT_STOP|$1"},
	{"SOUND_STOP", Performed, "SOUND_EVENT_STOP|$1"},
	{"SPEAK_START", Performed, "SPEAK_EVENT_START|$1 SPEAK_EVENT_STOP|$1"},
	{"SPEAK_STOP", Performed, "SPEAK_EVENT_STOP|$1"},
	{"SYNTH_START", Performed, "SYNTH_EVENT_START|$1 LIPSYNC_EVENT_START|$1 SYNTH_EVENT_STOP|$1 LIPSYNC_EVENT_STOP|$1"},
	{"SYNTH_STOP", Performed, "SYNTH_EVENT_STOP|$1"},
	{"LIPSYNC_START", Performed, "LIPSYNC_EVENT_START|$1 LIPSYNC_EVENT_STOP|$1"},
	{"LIPSYNC_STOP", Performed, "LIPSYNC_EVENT_STOP|$1"},

	{"VALUE_SET", Performed, "VALUE_EVENT_SET|$1"},
	{"VALUE_GET", Performed, "VALUE_EVENT_GET|$1|? VALUE_EVENT_GET|$1|?|?"},
	{"VALUE_UNSET", Performed, "VALUE_EVENT_UNSET|$1"},
	{"VALUE_EVAL", Performed, "VALUE_EVENT_EVAL|$1|$2|$3|TRUE VALUE_EVENT_EVAL|$1|$2|$3|FALSE"},
	{"KEYVALUE_SET", Performed, ""},
	{"TIMER_START", Performed, "TIMER_EVENT_START|$1 TIMER_EVENT_STOP|$1 TIMER_EVENT_CANCELLED|$1"},
	{"TIMER_STOP", Performed, "TIMER_EVENT_STOP|$1"},
	{"TIMER_CANCEL", Performed, "TIMER_EVENT_CANCELLED|$1"},
	{"OPEN_CONTENT", Performed, ""},
	{"FST_LOAD", Performed, ""},
	{"SUBFST_START", Performed, "SUBFST_EVENT_START|$1 SUBFST_EVENT_STOP|$1"},
	{"SUBFST_START_IF", Performed, "SUBFST_EVENT_START|$1 SUBFST_EVENT_STOP|$1"},
	{"SUBFST_STOP", Performed, "SUBFST_EVENT_STOP|$1"},
	{"REMOTEKEY_CHAR", Performed, "KEY|$1"},

	{"RECOG_MODIFY|CHANGE_CONF", Answered, "RECOG_EVENT_MODIFY|$1|$2"},
	{"RECOG_MODIFY", Answered, "RECOG_EVENT_MODIFY|$1"},
	{"AVATAR_CONTROL", Answered, "AVATAR_EVENT_CONTROL|$1D"},
	{"PLUGIN_ENABLE", Performed, "PLUGIN_EVENT_ENABLE|$1"},
	{"PLUGIN_DISABLE", Performed, "PLUGIN_EVENT_DISABLE|$1"},
	{"REMOTEKEY_DOWN", Answered, ""},
	{"REMOTEKEY_UP", Answered, ""},
	{"TEXTURE_SETANIMATIONRATE", Answered, ""},
	{"CONFIG_PARALLELSKINNING_THREADS", Answered, ""},
	{"TRANSPARENT_START", Answered, ""},
	{"TRANSPARENT_STOP", Answered, ""},
	{"HOME_SET", Answered, ""},
	{"HOME_CLEAR", Answered, ""},
	{"MOTIONCAPTURE_STOP", Answered, ""},
	{"RECOG_RECORD_STOP", Answered, ""},
	{"AVATAR_LOGSAVE_STOP", Answered, ""},
	{"LOG_FINISH", Answered, ""},

	{"EXECUTE", Refused, ""},
	{"KEY_POST", Refused, ""},
	{"NETWORK_GET", Refused, "NETWORK_EVENT_GET|$1"},
	{"RABBITMQ_SEND", Refused, ""},
	{"LOG_START", Refused, ""},
	{"LOG_UPLOAD", Refused, ""},
	{"MOTIONCAPTURE_START", Refused, ""},
	{"RECOG_RECORD_START", Refused, ""},
	{"AVATAR_LOGSAVE_START", Refused, ""},

	{"KEY", Outside, ""},
	{"TAPPED", Outside, ""},
	{"DRAGANDDROP", Outside, ""},
	{"MODEL_EVENT_SELECT", Outside, ""},
	{"SCREEN_EVENT_LONGPRESSED", Outside, ""},
	{"SCREEN_EVENT_LONGRELEASED", Outside, ""},
	{"CURRENT_TIME", Outside, ""},
	{"AVATAR", Outside, ""},
	{"RECOG_EVENT_START", Outside, ""},
	{"RECOG_EVENT_STOP", Outside, ""},
	{"RECOG_EVENT_OVERFLOW", Outside, ""},
	{"RECOG_EVENT_AWAY", Outside, ""},
	{"RECOG_EVENT_GMM", Outside, ""},
}

// Unperformed is a message of which only the events are sent.
type Unperformed struct {
	Type    string
	Refused bool
	Events  []Message
}

// OpenContent replaces what is on stage with the content of an .mdf.
type OpenContent struct{ File string }

// RemoteKey types a character.
type RemoteKey struct{ Key string }

func init() {
	define("OPEN_CONTENT|file", func(a *arguments) OpenContent { return OpenContent{a.file()} })
	define("REMOTEKEY_CHAR|character", func(a *arguments) RemoteKey { return RemoteKey{a.text("the character")} })
	for _, row := range References {
		if kind, _, _ := strings.Cut(row.Start, "|"); row.Handling == Answered || row.Handling == Refused {
			define(kind+"[|...]", func(a *arguments) Unperformed {
				return Unperformed{kind, row.Handling == Refused, EventsOf(Message{kind, a.rest()})}
			})
		}
	}
}

// ReferenceOf returns a message's row.
func ReferenceOf(m Message) (Reference, bool) {
	for _, row := range References {
		if kind, first, narrowed := strings.Cut(row.Start, "|"); kind == m.Type && (!narrowed || len(m.Args) > 0 && m.Args[0] == first) {
			return row, true
		}
	}
	return Reference{}, false
}

// AnyText stands for an argument of an event that cannot be known beforehand.
const AnyText = "?"

// EventsOf returns the events that a message can cause.
func EventsOf(m Message) (events []Message) {
	row, _ := ReferenceOf(m)
	for template := range strings.FieldsSeq(row.Events) {
		fields := strings.Split(template, "|")
		for i, field := range fields {
			if field[0] != '$' {
				continue
			}
			if fields[i] = ""; int(field[1]-'1') < len(m.Args) {
				fields[i] = m.Args[field[1]-'1'] + field[2:]
			}
		}
		if !slices.Contains(fields, "") {
			events = append(events, Message{fields[0], fields[1:]})
		}
	}
	return events
}

// referencedTypes returns the types of the table's messages and events.
func referencedTypes() (types []string) {
	for _, row := range References {
		for template := range strings.FieldsSeq(row.Start + " " + row.Events) {
			kind, _, _ := strings.Cut(template, "|")
			types = append(types, kind)
		}
	}
	return types
}
