package editor

import (
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// What runs at a step is the base, then the timeline, then the take, each field by field over the one before.
// A session's scene records which timed change last set each field. An edit is stored right after that one, or
// in the base if there is none. No later change up to the playhead touches the field, so the edit
// gives the same values there as it did on the running scene.

// Record takes a report of the scene.
func (s *suppliers) Record(r engine.Report) {
	by := s.Next(r.Step)
	switch r.Act {
	case engine.Set:
		if by.Track = r.Track; !r.Live {
			by.Cue = r.Cue
		}
		s.recordChanges(r.Changes, by, r.Live)
	case engine.Moved:
		s.Set(r.Address, by)
	case engine.Replaced:
		by.Needed = r.Live
		s.Replace(r.Address, by)
		s.Restructured = by
	case engine.Left:
		s.Restructured = by
	case engine.Failed:
		s.Failed = true
	case engine.Used:
		const mostKeys = 4096 // a script may send any text as a key
		if len(s.used) < mostKeys {
			s.used[r.Address] = true
		}
	}
}

func (s *suppliers) recordChanges(changes []document.Change, by supplier, inTake bool) {
	widths := map[string]int{}
	for _, c := range changes {
		for _, v := range c.Values {
			widths[v.Field.Key]++
		}
	}
	for _, c := range changes {
		if c.Op != message.Set || c.Creates {
			made := by
			made.Needed = inTake && (c.Op == message.Add || c.Entry.Last().List == param.Winds)
			s.Replace(scopeOf(c), made)
		}
		if restructures(c) {
			s.Restructured = later(s.Restructured, by)
		}
		if c.Routed {
			s.Routed = later(s.Routed, by)
		}
		for i := 0; i < len(c.Values) && c.Op == message.Set; i++ {
			field, set := c.Values[i].Field, by
			set.Width = widths[field.Key]
			s.Set(c.Entry.Key(field.Key), set)
			for _, partner := range field.Partners {
				s.Set(c.Entry.Key(partner), set)
			}
		}
	}
}

// scopeOf is what a change makes or removes. Winds go by position, so removing one changes them all.
func scopeOf(c document.Change) param.Address {
	if c.Op == message.Delete && c.Entry.Last().List == param.Winds {
		return c.Entry.Parent()
	}
	return c.Entry
}

// restructures reports whether other messages may reach other things, or mean other values, after this change.
func restructures(c document.Change) bool {
	switch c.Entry.Last().List {
	case param.Groups, param.Winds, param.Controllers, param.SharedWinds:
		return c.Op != message.Set || c.Creates || c.Values.Has("Roots") || slices.ContainsFunc(c.Values, document.IsRouting)
	case param.Presets, param.Cloths, "":
		return true
	}
	return false
}

// before returns the last timed change that c has to come after.
func (s *suppliers) before(c document.Change) (by supplier) {
	list := c.Entry.Last().List
	switch {
	case c.Op == message.Set && len(c.Values) > 0:
		by = s.Of(c.Entry.Key(c.Values[0].Field.Key))
		for _, v := range c.Values[1:] {
			if other := s.Of(c.Entry.Key(v.Field.Key)); other != by {
				by = later(by, other)
				by.Width = 0
			}
		}
	case list == param.Winds:
		by = s.Within(c.Entry.Parent(), nil)
	case list == param.Groups: // its cued winds do not depend on its tuning
		by = s.Within(c.Entry, func(a param.Address) bool { return a.Path[2].List == param.Winds })
	default:
		by = s.Within(c.Entry, nil)
	}
	needed := by.Needed
	if (list == param.Winds || list == param.SharedWinds) && restructures(c) {
		by = later(by, s.Routed)
	}
	if c.Op == message.Add && by.Timed() { // the name or number that it gets depends on what is there
		by = later(by, s.Restructured)
	}
	by.Needed = needed
	return by
}
