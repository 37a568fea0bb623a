package editor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
)

// supplier is the timed change that last set something. The zero supplier is the base.
type supplier struct {
	Step, Order int            // Order counts from 1, and tells the changes of one step apart
	Cue         int            // the ID of the document's cue, if that is itself the edit
	Track       *track.Subject // if a track set it
	Width       int            // how many entries that edit gave the field; 0 if it did more than that
	// Needed says that the take made the entry, so that an edit of it means nothing without the take.
	Needed bool
}

// Timed is false for the base.
func (s supplier) Timed() bool { return s.Order > 0 }

// After reports whether s is handled after other.
func (s supplier) After(other supplier) bool {
	return cmp.Or(cmp.Compare(s.Step, other.Step), cmp.Compare(s.Order, other.Order)) > 0
}

// later returns whichever is handled last.
func later(a, b supplier) supplier {
	if b.After(a) {
		return b
	}
	return a
}

// suppliers knows, for a running scene, which timed change last set each field and last made or removed
// each entry. It is the scene's journal.
type suppliers struct {
	by    map[param.Address]supplier
	order int

	// Restructured is the last change to what a selector or a preset's name reaches.
	Restructured supplier
	// NeededSteps are those in which the take made or replaced an entry.
	NeededSteps []int
	// Routed is the last change that depended on which winds are shared.
	Routed supplier
	// Failed says that a timed edit has failed, and might not after another edit.
	Failed bool
	used   map[param.Address]bool // the keys that have been pressed
}

// newSuppliers returns those of a scene in which nothing timed has happened.
func newSuppliers() *suppliers {
	return &suppliers{by: map[param.Address]supplier{}, used: map[param.Address]bool{}}
}

// Clone returns an independent copy.
func (s *suppliers) Clone() engine.Journal {
	c := *s
	c.by, c.NeededSteps = maps.Clone(s.by), slices.Clip(s.NeededSteps)
	c.used = maps.Clone(s.used)
	return &c
}

// Next returns a supplier that comes after all others of its step.
func (s *suppliers) Next(step int) supplier {
	s.order++
	return supplier{Step: step, Order: s.order}
}

// Any reports whether a timed change has been made or tried.
func (s *suppliers) Any() bool { return s.order > 0 }

// Set records a change of one field, unless a later one is known.
func (s *suppliers) Set(field param.Address, by supplier) {
	const most = 1 << 18 // stops a script that makes entries under ever new names
	if known, found := s.by[field]; !known.After(by) && (found || len(s.by) < most) {
		s.by[field] = by
	}
}

// Replace records that an entry or a list was made, removed or replaced whole.
func (s *suppliers) Replace(scope param.Address, by supplier) {
	maps.DeleteFunc(s.by, func(a param.Address, old supplier) bool { return scope.Holds(a) && !old.Needed && !old.After(by) })
	by.Width, by.Needed = 0, by.Needed || s.by[scope].Needed
	if s.Set(scope, by); by.Needed && !slices.Contains(s.NeededSteps, by.Step) {
		s.NeededSteps = append(s.NeededSteps, by.Step)
	}
}

// Of returns the last change to an address or to what holds it. That is Needed if any of them is.
func (s *suppliers) Of(a param.Address) supplier {
	latest := s.by[a]
	needed := latest.Needed
	for len(s.by) > 0 && a != (param.Address{}) {
		a = a.Parent()
		latest, needed = later(latest, s.by[a]), needed || s.by[a].Needed
	}
	latest.Needed = needed
	return latest
}

// Within is Of that also counts the changes inside a scope, apart from those that ignore picks.
func (s *suppliers) Within(scope param.Address, ignore func(param.Address) bool) supplier {
	latest := s.Of(scope)
	needed := latest.Needed
	for a, by := range s.by {
		if scope.Holds(a) && (ignore == nil || !ignore(a)) {
			latest = later(latest, by)
		}
	}
	return supplier{Step: latest.Step, Order: latest.Order, Needed: needed}
}

// Supplies reports whether a cue is still the last to have set anything.
func (s *suppliers) Supplies(cue int) bool {
	for _, by := range s.by {
		if by.Cue == cue {
			return true
		}
	}
	return false
}
