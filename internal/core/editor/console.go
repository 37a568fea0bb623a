package editor

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Caused returns, in step order and read-only, the gusts, presets and motions that keys and scripts have been seen to start.
func (c *console) Caused() []message.Cue { return c.marks }

// isCue reports whether a message at a step is itself on the timeline or in the take.
func (s *playback) isCue(step int, m message.Message) bool {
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

func (s *playback) addNote(note engine.Note) {
	c := &s.console
	if note.Level >= engine.LevelWarning && slices.ContainsFunc(c.notes, func(n engine.Note) bool { return n.Step == note.Step && n.Text == note.Text }) {
		return // a replay met it again
	}
	c.notes = append(c.notes[max(0, len(c.notes)+1-maxNotes):], note)
	c.noteCount++
	if note.Level == engine.LevelCommand && message.KindOf(note.Message).Marked && !s.isCue(note.Step, note.Message) {
		c.marks = addMark(c.marks[max(0, len(c.marks)+1-maxMarks):], message.Cue{Step: note.Step, Message: note.Message})
	}
	if c.listener != nil {
		c.listener(note)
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

func (c *console) forgetMarks(from int) { c.marks = c.marks[:timeline.From(c.marks, from)] }

// Notes returns the most recent notes, oldest first and read-only, and how many there have been in all.
func (c *console) Notes() (recent []engine.Note, total int) { return c.notes, c.noteCount }

// Marks returns, in step order, the keys, gusts, presets and motions that are on the timeline or in the take, or have been played.
func (s *playback) Marks() []message.Cue {
	marks := slices.Clone(s.marks)
	for _, cue := range slices.Concat(s.main.doc.Cues, s.take) {
		if message.KindOf(cue.Message).Marked {
			marks = addMark(marks, cue)
		}
	}
	return marks
}
