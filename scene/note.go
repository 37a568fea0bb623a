package scene

import (
	"fmt"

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
	Message Message // of an event or a command
	Text    string  // of the other levels, on one printable line
}

// String returns the note's message or text.
func (n Note) String() string {
	if n.Level <= LevelCommand {
		return n.Message.String()
	}
	return n.Text
}

// warning marks a failure that is never an error, such as a message for an alias that has ended.
type warning struct{ error }

func (w warning) Unwrap() error { return w.error }

func warningf(format string, values ...any) error { return warning{fmt.Errorf(format, values...)} }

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

// fail makes the running step return an error.
func (s *Scene) fail(err error) {
	s.note(LevelError, err.Error())
	s.failures = append(s.failures, err)
}

// ignore says once that a kind of message is not performed.
func (s *Scene) ignore(kind string) {
	s.noteOnce(LevelInfo, kind+" reaches scripts, but Kazami does not perform it")
}
