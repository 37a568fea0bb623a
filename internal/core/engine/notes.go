package engine

import (
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Level says what a note is about. Later levels are more serious.
type Level uint8

// The levels of a note.
const (
	LevelEvent   Level = iota // the scene reports something to scripts
	LevelCommand              // a message from a cue, a key or a script
	LevelInfo
	LevelWarning
	LevelError
)

// Note is a line of a scene's console.
type Note struct {
	Step    int
	Level   Level
	Message message.Message // of an event or a command, or one that has failed
	Text    string          // of the other levels, on one printable line
	Err     error           // why a message or a script has failed
	Cue     int             // the ID of the cue that has failed
}

// String returns the note's message or text.
func (n Note) String() string {
	if n.Level <= LevelCommand {
		return n.Message.String()
	}
	return n.Text
}

func (s *Scene) note(level Level, text string) {
	if s.options.OnNote != nil {
		s.options.OnNote(Note{Step: s.next, Level: level, Text: rig.Printable(text)})
	}
}

// noteOnce is note for what need not be said each time that it happens.
func (s *Scene) noteOnce(level Level, text string) {
	if s.firstSighting("note", text) {
		s.note(level, text)
	}
}

func warnOnce(s *Scene, warnings []string) {
	for _, problem := range warnings {
		s.noteOnce(LevelWarning, problem)
	}
}

// noteFailure says why a message, or with none a script, has failed. At LevelError the step returns that too.
func (s *Scene) noteFailure(failure Note) {
	if s.options.OnNote != nil {
		failure.Step, failure.Text = s.next, rig.Printable(failure.Err.Error())
		s.options.OnNote(failure)
	}
	if failure.Level == LevelError && !s.options.Lenient {
		s.failures = append(s.failures, failure.Err)
	}
}

// noteIgnored says once that a kind of message is not performed.
func noteIgnored(s *Scene, kind string) {
	s.noteOnce(LevelInfo, kind+" reaches scripts, but Kazami does not perform it")
}
