package timeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
)

// Supplier is the timed change that last set something. The zero Supplier is the base.
type Supplier struct {
	Step, Order int            // Order counts from 1, and tells the changes of one step apart
	Cue         int            // the ID of the document's cue, if that is itself the edit
	Track       *track.Subject // if a track set it
	Width       int            // how many entries that edit gave the field; 0 if it did more than that
	// Needed says that the take made the entry, so that an edit of it means nothing without the take.
	Needed bool
}

// Timed is false for the base.
func (s Supplier) Timed() bool { return s.Order > 0 }

// After reports whether s is handled after other.
func (s Supplier) After(other Supplier) bool {
	return cmp.Or(cmp.Compare(s.Step, other.Step), cmp.Compare(s.Order, other.Order)) > 0
}

// Later returns whichever is handled last.
func Later(a, b Supplier) Supplier {
	if b.After(a) {
		return b
	}
	return a
}

// Suppliers knows, for a running scene, which timed change last set each field and last made or removed
// each entry. A scene that nobody edits has a nil one, which records nothing.
type Suppliers struct {
	by    map[param.Address]Supplier
	order int

	// Restructured is the last change to what a selector or a preset's name reaches.
	Restructured Supplier
	// NeededSteps are those in which the take made or replaced an entry.
	NeededSteps []int
}

// NewSuppliers returns those of a scene in which nothing timed has happened.
func NewSuppliers() *Suppliers { return &Suppliers{by: map[param.Address]Supplier{}} }

// Clone returns an independent copy.
func (s *Suppliers) Clone() *Suppliers {
	if s == nil {
		return nil
	}
	c := *s
	c.by, c.NeededSteps = maps.Clone(s.by), slices.Clip(s.NeededSteps)
	return &c
}

// Next returns a supplier that comes after all others of its step.
func (s *Suppliers) Next(step int) Supplier {
	s.order++
	return Supplier{Step: step, Order: s.order}
}

// Any reports whether a timed change has been made or tried.
func (s *Suppliers) Any() bool { return s.order > 0 }

// Set records a change of one field, unless a later one is known.
func (s *Suppliers) Set(field param.Address, by Supplier) {
	const most = 1 << 18 // stops a script that makes entries under ever new names
	if known, found := s.by[field]; !known.After(by) && (found || len(s.by) < most) {
		s.by[field] = by
	}
}

// Replace records that an entry or a list was made, removed or replaced whole.
func (s *Suppliers) Replace(scope param.Address, by Supplier) {
	maps.DeleteFunc(s.by, func(a param.Address, old Supplier) bool { return scope.Holds(a) && !old.Needed && !old.After(by) })
	by.Width, by.Needed = 0, by.Needed || s.by[scope].Needed
	if s.Set(scope, by); by.Needed && !slices.Contains(s.NeededSteps, by.Step) {
		s.NeededSteps = append(s.NeededSteps, by.Step)
	}
}

// Exactly returns what was recorded for that address itself.
func (s *Suppliers) Exactly(a param.Address) Supplier { return s.by[a] }

// Of returns the last change to an address or to what holds it. That is Needed if any of them is.
func (s *Suppliers) Of(a param.Address) Supplier {
	latest := s.by[a]
	needed := latest.Needed
	for len(s.by) > 0 && a != (param.Address{}) {
		a = a.Parent()
		latest, needed = Later(latest, s.by[a]), needed || s.by[a].Needed
	}
	latest.Needed = needed
	return latest
}

// Within is Of that also counts the changes inside a scope, apart from those that ignore picks.
func (s *Suppliers) Within(scope param.Address, ignore func(param.Address) bool) Supplier {
	latest := s.Of(scope)
	needed := latest.Needed
	for a, by := range s.by {
		if scope.Holds(a) && (ignore == nil || !ignore(a)) {
			latest = Later(latest, by)
		}
	}
	return Supplier{Step: latest.Step, Order: latest.Order, Needed: needed}
}

// Supplies reports whether a cue is still the last to have set anything.
func (s *Suppliers) Supplies(cue int) bool {
	for _, by := range s.by {
		if by.Cue == cue {
			return true
		}
	}
	return false
}
