package editor

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Caused returns, in step order and read-only, the gusts, presets and motions that keys and scripts have been seen to start.
func (s *Session) Caused() []message.Cue { return s.marks }

// isCue reports whether a message at a step is itself on the timeline or in the take.
func (s *Session) isCue(step int, m message.Message) bool {
	if s.main == nil { // step 0 is being run
		return slices.ContainsFunc(slices.Concat(s.saved.Cues, s.take), func(cue message.Cue) bool { return cue.Step == step && message.Equal(cue.Message, m) })
	}
	for _, cues := range [...][]message.Cue{s.Cues(), s.take} {
		if slices.ContainsFunc(cues[timeline.From(cues, step):timeline.From(cues, step+1)], func(cue message.Cue) bool { return message.Equal(cue.Message, m) }) {
			return true
		}
	}
	return false
}

// How much a session remembers for its console and its timeline.
const (
	maxNotes = 2000
	maxMarks = 4096
)

// console keeps what has happened in a session.
type console struct {
	listener  func(engine.Note)
	notes     []engine.Note
	noteCount int
	marks     []message.Cue
}

func (s *Session) addNote(note engine.Note) {
	j := &s.console
	if note.Level >= engine.LevelWarning && slices.ContainsFunc(j.notes, func(n engine.Note) bool { return n.Step == note.Step && n.Text == note.Text }) {
		return // a replay met it again
	}
	j.notes = append(j.notes[max(0, len(j.notes)+1-maxNotes):], note)
	j.noteCount++
	if note.Level == engine.LevelCommand && message.KindOf(note.Message).Marked && !s.isCue(note.Step, note.Message) {
		j.marks = addMark(j.marks[max(0, len(j.marks)+1-maxMarks):], message.Cue{Step: note.Step, Message: note.Message})
	}
	if j.listener != nil {
		j.listener(note)
	}
}

func addMark(marks []message.Cue, mark message.Cue) []message.Cue {
	at, found := slices.BinarySearchFunc(marks, mark, func(a, b message.Cue) int {
		return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Message.Type, b.Message.Type), slices.Compare(a.Message.Args, b.Message.Args))
	})
	if found {
		return marks
	}
	return slices.Insert(marks, at, mark)
}

func (j *console) forgetMarks(from int) { j.marks = j.marks[:timeline.From(j.marks, from)] }

// Notes returns the most recent notes, oldest first and read-only, and how many there have been in all.
func (s *Session) Notes() (recent []engine.Note, total int) { return s.notes, s.noteCount }

// Marks returns, in step order, the keys, gusts, presets and motions that are on the timeline or in the take, or have been played.
func (s *Session) Marks() []message.Cue {
	marks := slices.Clone(s.marks)
	for _, cue := range slices.Concat(s.main.doc.Cues, s.take) {
		if message.KindOf(cue.Message).Marked {
			marks = addMark(marks, cue)
		}
	}
	return marks
}
