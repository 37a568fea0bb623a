package scene

import (
	"cmp"
	"slices"
)

// How much a session remembers for its console and its timeline.
const (
	maxNotes = 2000
	maxMarks = 4096
)

// journal keeps what has happened in a session.
type journal struct {
	listener  func(Note)
	notes     []Note
	noteCount int
	marks     []Cue
}

func (j *journal) addNote(note Note) {
	if note.Level >= LevelWarning && slices.ContainsFunc(j.notes, func(n Note) bool { return n.Step == note.Step && n.Text == note.Text }) {
		return // a replay met it again
	}
	j.notes = append(j.notes[max(0, len(j.notes)+1-maxNotes):], note)
	j.noteCount++
	if note.Level == LevelCommand && isMarked(note.Message) {
		j.marks = addMark(j.marks[max(0, len(j.marks)+1-maxMarks):], Cue{Step: note.Step, Message: note.Message})
	}
	if j.listener != nil {
		j.listener(note)
	}
}

func isMarked(m Message) bool {
	switch m.Type {
	case "KEY", "GUST_START", "SHARED_GUST_START", "MOTION_ADD", "MOTION_CHANGE", "WIND_PRESET":
		return true
	}
	return false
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

func (j *journal) forgetMarks(from int) { j.marks = j.marks[:firstCueFrom(j.marks, from)] }

// Notes returns the most recent notes, oldest first and read-only, and how many there have been in all.
func (s *Session) Notes() (recent []Note, total int) { return s.notes, s.noteCount }

// Marks returns, in step order, the keys, gusts, presets and motions that are logged or have been played.
func (s *Session) Marks() []Cue {
	marks := slices.Clone(s.marks)
	for _, cue := range s.log {
		if isMarked(cue.Message) {
			marks = addMark(marks, cue)
		}
	}
	return marks
}
