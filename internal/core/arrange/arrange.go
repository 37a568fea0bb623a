// Package arrange edits what lies on a timeline: it moves, copies and deletes cues, keys and markers.
// Every function returns new lists and leaves the old ones as they were, so a drag can start afresh
// from where it began and harm nothing that it passes over.
package arrange

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// Marker names a moment. It does nothing in a scene.
type Marker struct {
	At   message.Time `toml:"at,required"`
	Name string       `toml:"name,omitempty" help:"Shown on the timeline."`
}

// Timeline is everything that has a time. Each list is sorted. A new cue has the ID 0.
type Timeline struct {
	Cues, Take []message.Cue
	Tracks     []track.Track
	Markers    []Marker
}

// Item is the identity of a cue, a key or a marker.
type Item struct {
	Cue   int           // a cue's ID
	Track track.Subject // of a key
	Step  int           // of a key or a marker
}

// CueItem returns the identity of a cue.
func CueItem(c message.Cue) Item { return Item{Cue: c.ID} }

// KeyItem returns the identity of a key.
func KeyItem(t *track.Track, k track.Key) Item { return Item{Track: t.Subject, Step: k.Step()} }

// MarkerItem returns the identity of a marker.
func MarkerItem(m Marker) Item { return Item{Step: int(m.At)} }

// Selection is a set of items.
type Selection map[Item]bool

// Items yields each item with its step.
func (t Timeline) Items() iter.Seq2[Item, int] {
	return func(yield func(Item, int) bool) {
		going := true
		for _, cues := range [...][]message.Cue{t.Cues, t.Take} {
			for _, c := range cues {
				going = going && yield(CueItem(c), c.Step)
			}
		}
		for i := range t.Tracks {
			for _, k := range t.Tracks[i].Keys {
				going = going && yield(KeyItem(&t.Tracks[i], k), k.Step())
			}
		}
		for _, m := range t.Markers {
			going = going && yield(MarkerItem(m), int(m.At))
		}
	}
}

// All selects every item.
func (t Timeline) All() Selection {
	all := Selection{}
	for item := range t.Items() {
		all[item] = true
	}
	return all
}

// Extent returns the steps of the first and the last item. The first is greater if there is none.
func (t Timeline) Extent() (first, last int) {
	first, last = message.MaxStep, -1
	for _, step := range t.Items() {
		first, last = min(first, step), max(last, step)
	}
	return first, last
}

// filter shares the list if all of it is kept.
func filter[T any](list []T, keep func(T) bool) []T {
	drop := func(item T) bool { return !keep(item) }
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func (t Timeline) where(keep func(Item) bool) Timeline {
	cue := func(c message.Cue) bool { return keep(CueItem(c)) }
	some := Timeline{Cues: filter(t.Cues, cue), Take: filter(t.Take, cue), Markers: filter(t.Markers, func(m Marker) bool { return keep(MarkerItem(m)) })}
	for _, each := range t.Tracks {
		if each.Keys = filter(each.Keys, func(k track.Key) bool { return keep(KeyItem(&each, k)) }); len(each.Keys) > 0 {
			some.Tracks = append(some.Tracks, each)
		}
	}
	return some
}

// Only returns the selected items.
func (t Timeline) Only(s Selection) Timeline { return t.where(func(item Item) bool { return s[item] }) }

// Without returns all but the selected items. A track goes with its last key.
func (t Timeline) Without(s Selection) Timeline {
	return t.where(func(item Item) bool { return !s[item] })
}

func mapped[T any](list []T, change func(*T)) []T {
	list = slices.Clone(list)
	for i := range list {
		change(&list[i])
	}
	return list
}

// Shifted returns everything later by some steps, or by as many as keep it within the timeline.
func (t Timeline) Shifted(steps int) Timeline {
	first, last := t.Extent()
	steps = min(max(steps, -first), message.MaxStep-last)
	cue := func(c *message.Cue) { c.Step += steps }
	return Timeline{
		Cues: mapped(t.Cues, cue), Take: mapped(t.Take, cue), Markers: mapped(t.Markers, func(m *Marker) { m.At += message.Time(steps) }),
		Tracks: mapped(t.Tracks, func(t *track.Track) { t.Keys = mapped(t.Keys, func(k *track.Key) { k.At += message.Time(steps) }) }),
	}
}

// Kept returns the timeline with the take among its cues, handled in the same order as before.
func (t Timeline) Kept() Timeline {
	t.Cues, t.Take = joinCues(t.Cues, t.Take), nil
	return t
}

func joinCues(a, b []message.Cue) []message.Cue {
	if len(b) == 0 {
		return a
	}
	return timeline.Sorted(slices.Concat(a, b))
}

// joinByStep lets an added item take the place of an old one at its step.
func joinByStep[T any](old, added []T, step func(T) message.Time) []T {
	if len(added) == 0 {
		return old
	}
	all := slices.Concat(added, old)
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(step(a), step(b)) })
	return slices.CompactFunc(all, func(a, b T) bool { return step(a) == step(b) })
}

// Replaced returns the timeline with others in place of the selected items. Tracks keep their order.
func (t Timeline) Replaced(s Selection, others Timeline) Timeline {
	rest := t.Without(s)
	next := Timeline{
		Cues: joinCues(rest.Cues, others.Cues), Take: joinCues(rest.Take, others.Take), Tracks: t.Tracks,
		Markers: joinByStep(rest.Markers, others.Markers, func(m Marker) message.Time { return m.At }),
	}
	keysIn := func(tracks []track.Track, subject track.Subject) []track.Key {
		if at := track.Find(tracks, subject); at >= 0 {
			return tracks[at].Keys
		}
		return nil
	}
	for _, each := range slices.Concat(others.Tracks, t.Tracks) {
		each.Keys = joinByStep(keysIn(rest.Tracks, each.Subject), keysIn(others.Tracks, each.Subject), func(k track.Key) message.Time { return k.At })
		next.Tracks = track.Put(next.Tracks, each)
	}
	return next
}

// Copied returns the items as new cues of the timeline, numbered after an ID.
func (t Timeline) Copied(lastID int) Timeline {
	t = t.Kept()
	t.Cues = mapped(t.Cues, func(c *message.Cue) {
		lastID++
		c.ID, c.Source = lastID, ""
	})
	return t
}

// WithCues returns the timeline with a change made to each cue's message.
func (t Timeline) WithCues(change func(message.Message) message.Message) Timeline {
	cue := func(c *message.Cue) { c.Message = change(c.Message) }
	t.Cues, t.Take = mapped(t.Cues, cue), mapped(t.Take, cue)
	return t
}

// WithKeys returns the timeline with a change made to each key.
func (t Timeline) WithKeys(change func(*track.Track, *track.Key)) Timeline {
	t.Tracks = mapped(t.Tracks, func(t *track.Track) { t.Keys = mapped(t.Keys, func(k *track.Key) { change(t, k) }) })
	return t
}
