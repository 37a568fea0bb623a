package photo

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/scene"
)

// log keeps what a timeline's notes say so far.
type log struct {
	cues     []scene.Cue
	warnings []string
	findings []Finding
	messages map[string]map[string]scene.Message // each that was handled, by type and written form
	latest   scene.Message
}

func newLog(cues []scene.Cue) *log {
	return &log{cues: cues, messages: map[string]map[string]scene.Message{}}
}

func (l *log) note(note scene.Note) {
	const most = 20 // a script may fail in a loop
	if note.Level <= scene.LevelCommand {
		if l.latest = note.Message; l.messages[note.Message.Type] == nil {
			l.messages[note.Message.Type] = map[string]scene.Message{}
		}
		l.messages[note.Message.Type][note.Message.String()] = note.Message
	}
	if note.Level != scene.LevelWarning {
		return
	}
	if len(l.warnings) < most && !slices.Contains(l.warnings, note.Text) {
		l.warnings = append(l.warnings, note.Text)
	}
	if l.latest.Type == "" || !strings.Contains(note.Text, l.latest.Type) {
		return
	}
	delete(l.messages[l.latest.Type], l.latest.String())
	found, isFault := failureFinding(l.latest, note, l.cues)
	if isFault && (len(l.findings) < most || !slices.ContainsFunc(l.findings, func(f Finding) bool { return f.Fault == found.Fault })) {
		l.findings = append(l.findings, found)
	}
}
