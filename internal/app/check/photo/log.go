package photo

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// log keeps what a timeline's notes say so far.
type log struct {
	cues     []message.Cue
	warnings []string
	findings []Finding
	messages map[string]map[string]tally // by type and written form
}

// tally counts the times that a message was handled and did not fail.
type tally struct {
	message.Message
	times int
}

func (l *log) count(message message.Message, times int) {
	if l.messages[message.Type] == nil {
		l.messages[message.Type] = map[string]tally{}
	}
	alike, written := l.messages[message.Type], message.String()
	if alike[written] = (tally{message, alike[written].times + times}); alike[written].times <= 0 {
		delete(alike, written)
	}
}

func newLog(cues []message.Cue) *log {
	return &log{cues: cues, messages: map[string]map[string]tally{}}
}

func (l *log) note(note engine.Note) {
	const most = 20 // a script may fail in a loop
	if note.Level <= engine.LevelCommand {
		l.count(note.Message, 1)
	}
	if note.Level != engine.LevelWarning {
		return
	}
	if len(l.warnings) < most && !slices.Contains(l.warnings, note.Text) {
		l.warnings = append(l.warnings, note.Text)
	}
	if errors.Is(note.Err, engine.ErrMotionMisses) {
		l.findings = append(l.findings, Finding{suite.UnmatchedMotion, note.Text, true})
	}
	if note.Message.Type == "" {
		return
	}
	l.count(note.Message, -1)
	found, isFault := failureFinding(note, l.cues)
	if isFault && (len(l.findings) < most || !slices.ContainsFunc(l.findings, func(f Finding) bool { return f.Fault == found.Fault })) {
		l.findings = append(l.findings, found)
	}
}
