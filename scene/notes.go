package scene

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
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
	Message Message // of an event or a command, or one that has failed
	Text    string  // of the other levels, on one printable line
	Err     error   // why a message or a script has failed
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

func (s *Scene) warnOnce(warnings []string) {
	for _, problem := range warnings {
		s.noteOnce(LevelWarning, problem)
	}
}

// noteFailure says why a message, or with none a script, has failed. At LevelError the step returns that too.
func (s *Scene) noteFailure(level Level, m Message, err error) {
	if s.options.OnNote != nil {
		s.options.OnNote(Note{Step: s.next, Level: level, Message: m, Text: rig.Printable(err.Error()), Err: err})
	}
	if level == LevelError && !s.options.Lenient {
		s.failures = append(s.failures, err)
	}
}

// ignore says once that a kind of message is not performed.
func (s *Scene) ignore(kind string) {
	s.noteOnce(LevelInfo, kind+" reaches scripts, but Kazami does not perform it")
}

// How much a session remembers for its console and its timeline.
const (
	maxNotes = 2000
	maxMarks = 4096
)

// noteBuffer keeps what has happened in a session.
type noteBuffer struct {
	listener  func(Note)
	notes     []Note
	noteCount int
	marks     []Cue
}

func (s *Session) addNote(note Note) {
	j := &s.noteBuffer
	if note.Level >= LevelWarning && slices.ContainsFunc(j.notes, func(n Note) bool { return n.Step == note.Step && n.Text == note.Text }) {
		return // a replay met it again
	}
	j.notes = append(j.notes[max(0, len(j.notes)+1-maxNotes):], note)
	j.noteCount++
	if note.Level == LevelCommand && message.KindOf(note.Message).Marked && !s.isCue(note.Step, note.Message) {
		j.marks = addMark(j.marks[max(0, len(j.marks)+1-maxMarks):], Cue{Step: note.Step, Message: note.Message})
	}
	if j.listener != nil {
		j.listener(note)
	}
}

func addMark(marks []Cue, mark Cue) []Cue {
	at, found := slices.BinarySearchFunc(marks, mark, func(a, b Cue) int {
		return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Message.Type, b.Message.Type), slices.Compare(a.Message.Args, b.Message.Args))
	})
	if found {
		return marks
	}
	return slices.Insert(marks, at, mark)
}

func (j *noteBuffer) forgetMarks(from int) { j.marks = j.marks[:timeline.From(j.marks, from)] }

// Notes returns the most recent notes, oldest first and read-only, and how many there have been in all.
func (s *Session) Notes() (recent []Note, total int) { return s.notes, s.noteCount }

// Marks returns, in step order, the keys, gusts, presets and motions that are on the timeline or in the take, or have been played.
func (s *Session) Marks() []Cue {
	marks := slices.Clone(s.marks)
	for _, cue := range slices.Concat(s.main.doc.Cues, s.take) {
		if message.KindOf(cue.Message).Marked {
			marks = addMark(marks, cue)
		}
	}
	return marks
}
