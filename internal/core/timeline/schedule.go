// Package timeline is a scene's time: the cues that a document holds and those played live,
// snapshots, seeking and undo. It knows a scene only as a [Stepper].
package timeline

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/track"
)

// Cue is a message and its step.
type Cue = message.Cue

// Schedule is the two timed layers, each sorted. Its lists are replaced, never written into.
//
// A step handles the document's cues, then the take, then the tracks, and then the document's cues that are Last.
type Schedule struct {
	Cues, Take []Cue
	Tracks     []track.Track
}

// position orders a list of cues.
func position(c Cue) int {
	if c.Last {
		return 2*c.Step + 1
	}
	return 2 * c.Step
}

func search(cues []Cue, from int) int {
	at, _ := slices.BinarySearchFunc(cues, from, func(c Cue, from int) int { return cmp.Compare(position(c), from) })
	return at
}

// Sorted returns a sorted copy in which the cues of one step keep their order.
func Sorted(cues []Cue) []Cue {
	cues = slices.Clone(cues)
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(position(a), position(b)) })
	return cues
}

// From returns the index of the first sorted cue at or after a step.
func From(cues []Cue, step int) int { return search(cues, 2*step) }

// At returns the cue that a step handles in that turn, counted from 0, and whether it is of the take.
func (s Schedule) At(step, turn int) (cue Cue, live, found bool) {
	first, last, end := From(s.Cues, step), search(s.Cues, 2*step+1), From(s.Cues, step+1)
	for i, run := range [...][]Cue{s.Cues[first:last], s.Take[From(s.Take, step):From(s.Take, step+1)], s.Cues[last:end]} {
		if turn < len(run) {
			return run[turn], i == 1, true
		}
		turn -= len(run)
	}
	return Cue{}, false, false
}

// Insert returns a list with a cue after the others of its step.
func Insert(cues []Cue, cue Cue) []Cue {
	at := search(cues, position(cue)+1)
	return slices.Concat(cues[:at], []Cue{cue}, cues[at:])
}

// Find returns the index of the cue with that ID, or -1.
func Find(cues []Cue, id int) int {
	return slices.IndexFunc(cues, func(c Cue) bool { return c.ID == id })
}

// Without returns a list that lacks some cues. An empty one is nil.
func Without(cues []Cue, drop func(Cue) bool) []Cue {
	if !slices.ContainsFunc(cues, drop) {
		return cues
	}
	if cues = slices.DeleteFunc(slices.Clone(cues), drop); len(cues) == 0 {
		return nil
	}
	return cues
}

// Never is later than every step.
const Never = message.MaxStep + 2

// FirstDifference returns the earliest step in which two schedules differ, or Never.
func FirstDifference(a, b Schedule) int {
	step := min(firstDifference(a.Cues, b.Cues), firstDifference(a.Take, b.Take))
	if keyed, differ := track.FirstDifference(a.Tracks, b.Tracks); differ {
		return min(step, keyed)
	}
	return step
}

func firstDifference(a, b []Cue) int {
	same := 0
	if len(a) > 0 && len(b) > 0 && &a[0] == &b[0] {
		same = min(len(a), len(b))
	}
	for same < len(a) && same < len(b) && a[same].ID == b[same].ID && SameCue(a[same], b[same]) {
		same++
	}
	step := Never
	for _, rest := range [...][]Cue{a[same:], b[same:]} {
		if len(rest) > 0 {
			step = min(step, rest[0].Step)
		}
	}
	return step
}

// SameCue reports whether two cues are written alike.
func SameCue(a, b Cue) bool { return position(a) == position(b) && message.Equal(a.Message, b.Message) }
