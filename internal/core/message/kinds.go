package message

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// Data is one of this package's structs, or nil for a type that Kazami does not perform.
type Data any

// Kind is one row of the table of messages.
type Kind struct {
	Type, Usage string
	Data        reflect.Type // what it reads into
	Edit        *Form        // nil unless it is an edit

	Marked bool // the timeline shows it
	Prose  bool // an argument is free text, in which a full-width bar is no separator

	read func(*arguments) Data
}

var kinds = map[string]*Kind{}

// define adds a row. The usage starts with the type.
func define[T any](usage string, read func(*arguments) T) *Kind {
	kind := &Kind{
		Type: usage[:strings.IndexAny(usage+"|", "|[")], Usage: usage, Data: reflect.TypeFor[T](),
		read: func(a *arguments) Data { return read(a) },
	}
	kinds[kind.Type] = kind
	return kind
}

// KindOf returns a message's row, which is zero for a type that Kazami does not perform.
func KindOf(m Message) Kind {
	if kind := kinds[m.Type]; kind != nil {
		return *kind
	}
	return Kind{}
}

// Kinds returns every row, sorted by type.
func Kinds() (rows []Kind) {
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		rows = append(rows, *kinds[name])
	}
	return rows
}

// Decode reads a message's arguments.
func Decode(m Message) (Data, error) { return decode(m, nil) }

// decode also rewrites the file names in m.Args, given rename.
func decode(m Message, rename func(string) string) (Data, error) {
	kind := kinds[m.Type]
	if kind == nil {
		return nil, nil
	}
	a := &arguments{list: m.Args, rename: rename}
	data := kind.read(a)
	if a.err == nil && a.more() {
		a.fail("unexpected argument %q; the form is %s", a.list[a.next], kind.Usage)
	}
	if errors.Is(a.err, ErrMissingArgument) {
		a.err = fmt.Errorf("%w; the form is %s", a.err, kind.Usage)
	}
	if a.err != nil {
		return nil, fmt.Errorf("%s: %w", m.Type, a.err)
	}
	return data, nil
}

// foreignFamilies are MMDAgent-EX's messages for speech, menus, text, the network and the system.
var foreignFamilies = []string{
	"AUDIO", "AVATAR", "BUTTON", "CAPTION", "EXECUTE", "HOME", "INFOTEXT", "KEY_POST", "LIPSYNC", "LOG", "MENU",
	"MOTIONCAPTURE", "NETWORK", "NOTIFY_SHOW", "OPEN_CONTENT", "PLUGIN", "PROMPT", "RECOG", "RECORD", "REMOTEKEY",
	"SPEAK", "TEXTAREA", "TEXTURE", "TRANSPARENT", "WINDOWFRAME", "WINDOWOVERLAY",
}

// IsForeign reports whether a type is one of MMDAgent-EX's that only reaches scripts.
func IsForeign(kind string) bool {
	return !strings.Contains(kind, "_EVENT") && slices.ContainsFunc(foreignFamilies, func(family string) bool {
		return kind == family || strings.HasPrefix(kind, family+"_")
	})
}

// events are what a scene reports, and what scripts commonly wait for besides.
var events = strings.Fields(`
	MODEL_EVENT_ADD MODEL_EVENT_CHANGE MODEL_EVENT_DELETE MODEL_EVENT_SELECT
	MODEL_EVENT_BINDFACE MODEL_EVENT_UNBINDFACE MODEL_EVENT_BINDBONE MODEL_EVENT_UNBINDBONE
	MOTION_EVENT_ADD MOTION_EVENT_CHANGE MOTION_EVENT_RESET MOTION_EVENT_DELETE MOTION_EVENT_CONFIGURE MOTION_EVENT_ACCELERATE
	MOVE_EVENT_START MOVE_EVENT_STOP TURN_EVENT_START TURN_EVENT_STOP ROTATE_EVENT_START ROTATE_EVENT_STOP
	TIMER_EVENT_START TIMER_EVENT_STOP TIMER_EVENT_CANCELLED VALUE_EVENT_SET VALUE_EVENT_UNSET VALUE_EVENT_GET VALUE_EVENT_EVAL
	SUBFST_EVENT_START SUBFST_EVENT_STOP SYNTH_EVENT_START SYNTH_EVENT_STOP SOUND_EVENT_START SOUND_EVENT_STOP
	RECOG_EVENT_START RECOG_EVENT_STOP SPEAK_EVENT_START SPEAK_EVENT_STOP`)

// Misspelt returns the known message type that kind is probably a slip for. It returns "" for a
// known type, and for one far from all of them, which may be a script's own.
func Misspelt(kind string) string {
	if _, known := kinds[kind]; known || IsForeign(kind) || slices.Contains(events, kind) {
		return ""
	}
	nearest, edits := rig.Nearest(kind, append(slices.Sorted(maps.Keys(kinds)), events...))
	if edits > min(2, len(nearest)/4) {
		return ""
	}
	return nearest
}
