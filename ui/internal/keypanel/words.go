//go:build !headless

package keypanel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// phrase words a type of message, around one of its arguments.
type phrase struct {
	format   string
	argument int // or none
	file     bool
	rank     int // the lower, the more it tells of what a key is for
}

const none = -1

var phrases = map[string]phrase{
	"TITLE_SHOW":         {kit.N("Show “%s”"), 0, false, 0},
	"NOTIFY_SHOW":        {kit.N("Show “%s”"), 0, false, 0},
	"PROMPT_SHOW":        {kit.N("Ask “%s”"), 0, false, 0},
	"SYNTH_START":        {kit.N("Say “%s”"), 2, false, 0},
	"RECOG_EVENT_STOP":   {kit.N("Hear “%s”"), 0, false, 0},
	"INFOTEXT_FILE":      {kit.N("Show “%s”"), 1, false, 0},
	"INFOTEXT_STRING":    {kit.N("Show “%s”"), 1, false, 0},
	"CAPTION_START":      {kit.N("Show “%s”"), 2, true, 1},
	"TEXTAREA_SET":       {kit.N("Show “%s”"), 1, true, 1},
	"SPEAK_START":        {kit.N("Say “%s”"), 1, true, 1},
	"FST_LOAD":           {kit.N("Start %s"), 0, true, 1},
	"OPEN_CONTENT":       {kit.N("Start %s"), 0, true, 1},
	"SUBFST_START":       {kit.N("Start %s"), 1, true, 1},
	"MOTION_ADD":         {kit.N("Play %s"), 2, true, 2},
	"MOTION_CHANGE":      {kit.N("Play %s"), 2, true, 2},
	"SOUND_START":        {kit.N("Play %s"), 1, true, 2},
	"WIND_PRESET":        {kit.N("Wind: %s"), 1, false, 2},
	"GUST_START":         {kit.N("Gust of %s"), 2, false, 2},
	"MODEL_ADD":          {kit.N("Bring in %s"), 1, true, 2},
	"MODEL_CHANGE":       {kit.N("Change to %s"), 1, true, 3},
	"MODEL_CHANGE_ASYNC": {kit.N("Change to %s"), 1, true, 3},
	"WINDOWFRAME_ADD":    {kit.N("Show “%s”"), 1, true, 3},
	"WINDOWOVERLAY_ADD":  {kit.N("Show “%s”"), 1, true, 3},
	"CAMERA":             {kit.N("Move the camera"), none, false, 3},
	"CAMERA_RESET":       {kit.N("Return the camera"), none, false, 3},
	"STAGE":              {kit.N("Change the stage"), none, false, 3},
	"MOVE_START":         {kit.N("Move %s"), 0, false, 3},
	"TURN_START":         {kit.N("Turn %s"), 0, false, 3},
	"ROTATE_START":       {kit.N("Turn %s"), 0, false, 3},
	"CUE_NEXT":           {kit.N("Next cue"), none, false, 3},
	"CUE_PREVIOUS":       {kit.N("Previous cue"), none, false, 3},
	"LIGHTCOLOR":         {kit.N("Change the light"), none, false, 4},
	"LIGHTDIRECTION":     {kit.N("Change the light"), none, false, 4},
	"MODEL_DELETE":       {kit.N("Take away %s"), 0, false, 4},
	"TEXTAREA_DELETE":    {kit.N("Take away %s"), 0, false, 4},
	"CAPTION_STOP":       {kit.N("Take away %s"), 0, false, 4},
	"TITLE_HIDE":         {kit.N("Hide the title"), none, false, 4},
	"MOTION_DELETE":      {kit.N("Stop layer %s"), 1, false, 4},
	"SYNTH_STOP":         {kit.N("Stop speaking"), none, false, 4},
	"SOUND_STOP":         {kit.N("Stop the sound"), none, false, 4},
	"EXECUTE":            {kit.N("Run a program (refused)"), none, false, 4},
}

// inWords says what a message does, if there are words for it.
func inWords(m message.Message) (words string, rank int, known bool) {
	p, known := phrases[m.Type]
	switch {
	case m.Type == "MODEL_BINDFACE" && len(m.Args) > 2 && len(m.Args) < 5:
		return kit.Tf("Morph %s to %s", m.Args[1], m.Args[2]), 3, true
	case m.Type == "OVERLAY" && len(m.Args) > 0:
		return kit.Tf(kit.Word(argument(m, 1, "ON") == "OFF", kit.N("Hide the overlay: %s"), kit.N("Show the overlay: %s")), m.Args[0]), 3, true
	case m.Type == "CAMERA" && len(m.Args) == 1:
		p = phrase{kit.N("Play %s"), 0, true, 2}
	case !known || p.argument >= len(m.Args):
		return "", 0, false
	case p.argument == none:
		return kit.T(p.format), p.rank, true
	}
	subject := m.Args[p.argument]
	if p.file {
		return kit.Tf(p.format, brief(kit.BaseName(subject), 36)), p.rank, true
	}
	return kit.Tf(p.format, brief(subject, 32)), p.rank, true
}

// brief keeps the start of a text, in which a wide letter counts twice.
func brief(text string, room int) string {
	for at, letter := range text {
		room--
		if letter >= 0x2E80 {
			room--
		}
		if room < 0 {
			return strings.TrimSpace(text[:at]) + "…"
		}
	}
	return text
}

// describe says in words what a message does, or else gives it as written.
func describe(m message.Message) string {
	if words, _, known := inWords(m); known {
		return words
	}
	return m.String()
}

func describeAll(messages []message.Message) string {
	if len(messages) == 0 {
		return kit.T("(does nothing yet)")
	}
	parts := make([]string, len(messages))
	for i, m := range messages {
		parts[i] = describe(m)
	}
	return strings.Join(parts, kit.T(", "))
}

func labelOf(label string, messages []message.Message) string {
	if label != "" {
		return label
	}
	return describeAll(messages)
}

// gist returns the most telling thing that a script does for a key, leaving out its timers and other bookkeeping.
func gist(outputs []string) (best string) {
	lowest := 0
	for _, text := range outputs {
		m, _ := message.ParseExact(text) // what is malformed has no words
		if words, rank, known := inWords(m); known && (best == "" || rank < lowest) {
			best, lowest = words, rank
		}
	}
	return best
}

// scriptKeys describes each key that scripts wait for, once. A key that does different things in
// different states is described by what it would do now, or else by the first of them.
func scriptKeys(live *engine.Scene) (uses []kit.KeyUse) {
	waiting := map[string]bool{}
	for _, script := range live.Scripts() {
		for _, arc := range script.Waiting {
			waiting[arc.String()] = true
		}
	}
	chosen, current := map[string]int{}, map[string]bool{}
	for _, help := range live.Keys() {
		if help.Script == "" {
			continue
		}
		at, listed := chosen[help.Key]
		if !listed {
			at, chosen[help.Key] = len(uses), len(uses)
			uses = append(uses, kit.KeyUse{Keys: help.Key})
		}
		if words := gist(help.Messages); words != "" && (uses[at].Label == "" || waiting[help.Script] && !current[help.Key]) {
			uses[at].Label, current[help.Key] = words, waiting[help.Script]
		}
	}
	for i := range uses {
		uses[i].Label = cmp.Or(uses[i].Label, kit.T("Moves the script on"))
	}
	slices.SortFunc(uses, func(a, b kit.KeyUse) int {
		return cmp.Or(cmp.Compare(len(a.Keys), len(b.Keys)), cmp.Compare(strings.ToLower(a.Keys), strings.ToLower(b.Keys)),
			cmp.Compare(b.Keys, a.Keys))
	})
	return uses
}
