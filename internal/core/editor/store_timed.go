package editor

import (
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// editCues writes a value into the cue that supplies it, where that cue sets it for the same entries as the edit does.
// It returns the other changes.
func (w *editStore) editCues(edit engine.Applied, timed []timedChange) []timedChange {
	for i := 0; i < len(timed); i++ {
		first, count := timed[i], 0
		if first.after.Cue == 0 || first.Op != message.Set || edit.Op == message.FixOrder && first.after.Width > 1 {
			continue
		}
		alike := func(c timedChange) bool { return c.after == first.after && keyOf(c.Change) == keyOf(first.Change) }
		for _, c := range timed {
			if alike(c) {
				count++
			}
		}
		at := timeline.Find(w.doc.Cues, first.after.Cue)
		if at >= 0 && edit.Preset != "" && w.doc.Cues[at].Last {
			continue // a cue that names the preset will take its place
		}
		if count == first.after.Width && w.setInCue(at, first.Values) {
			timed, i = slices.DeleteFunc(timed, alike), i-1
		}
	}
	return timed
}

// setInCue reports whether the cue at an index can hold the values, and then gives them to it.
func (w *editStore) setInCue(at int, values param.Values) bool {
	if at < 0 {
		return false
	}
	edit := message.DecodeEdit(w.doc.Cues[at].Message)
	for _, v := range values {
		if edit == nil || !edit.Holds(v) {
			return false
		}
		edit.Values = edit.Values.With(v)
	}
	w.doc = w.doc.WithCues(slices.Clone(w.doc.Cues))
	w.doc.Cues[at].Message = edit.Message()
	return true
}

// reachesTheSame reports that the changes all follow one step, in which their edit's target meant what it does now.
func (w *editStore) reachesTheSame(changes []timedChange) bool {
	step := changes[0].after.Step
	return w.live.suppliers().Restructured.Step <= step && !slices.ContainsFunc(changes, func(c timedChange) bool { return c.after.Step != step })
}

// addWideCues stores, under the edit's own target, each field that is timed alike in every entry. It returns the other changes.
func (w *editStore) addWideCues(edit engine.Applied, timed []timedChange) (rest []timedChange) {
	if edit.Op != message.Set || !edit.Separable() || slices.ContainsFunc(edit.Values, document.IsRouting) {
		return timed
	}
	for len(timed) > 0 {
		key, width := keyOf(timed[0].Change), 0
		same := extract(&timed, func(c timedChange) bool { return keyOf(c.Change) == key })
		for _, c := range edit.Changes {
			if c.Values.Has(key) {
				width++
			}
		}
		if len(same) == width && w.reachesTheSame(same) {
			w.addCueAfter(same, edit.Only(same[0].Values))
		} else {
			rest = append(rest, same...)
		}
	}
	return rest
}

// addCueAfter stores changes that follow one step. An earlier such cue that is left with nothing to set goes.
func (w *editStore) addCueAfter(timed []timedChange, m message.Message) {
	changes := make([]document.Change, len(timed))
	for i, c := range timed {
		changes[i] = c.Change
	}
	w.addCue(timed[0].after.Step, m, changes)
	w.doc = w.doc.WithCues(timeline.Without(w.doc.Cues, func(cue message.Cue) bool {
		return cue.Last && slices.ContainsFunc(timed, func(c timedChange) bool { return c.after.Cue == cue.ID && c.after.Width > 0 }) &&
			!w.live.suppliers().Supplies(cue.ID)
	}))
}

// addCue puts an edit at the end of a step, into the cue that is there if that has the same target.
func (w *editStore) addCue(step int, m message.Message, changes []document.Change) {
	by, at, edit := w.live.suppliers().Next(step), timeline.From(w.doc.Cues, step+1)-1, message.DecodeEdit(m)
	if at >= 0 && w.doc.Cues[at].Step == step && w.doc.Cues[at].Last && canJoin(message.DecodeEdit(w.doc.Cues[at].Message), edit) && w.setInCue(at, edit.Values) {
		by.Cue = w.doc.Cues[at].ID
	} else {
		by.Cue = w.newID()
		w.doc = w.doc.WithCues(timeline.Insert(w.doc.Cues, message.Cue{Step: step, Message: m, ID: by.Cue, Last: true}))
	}
	w.added = append(w.added, by.Cue)
	w.live.suppliers().recordChanges(changes, by, false)
}

func canJoin(earlier, later *message.Edit) bool {
	return sameTarget(earlier, later) && later.Named && len(later.Values) > 0 && !slices.ContainsFunc(slices.Concat(earlier.Values, later.Values), document.IsRouting)
}

// sameTarget reports that two edits of one type set values of the same entries.
func sameTarget(a, b *message.Edit) bool {
	return a != nil && b != nil && a.Form == b.Form && a.Op == message.Set && b.Op == message.Set &&
		a.Target == b.Target && a.Wind == b.Wind && slices.Equal(a.Names, b.Names)
}

// editTracks writes a value into the track that supplies it, where that track sets it for the same entries as the edit does.
// It returns the other changes.
func (w *editStore) editTracks(edit engine.Applied, timed []timedChange) (rest []timedChange) {
	if len(w.doc.Tracks) == 0 {
		return timed
	}
	for len(timed) > 0 {
		first := timed[0]
		same := extract(&timed, func(c timedChange) bool { return c.after == first.after && keyOf(c.Change) == keyOf(first.Change) })
		at := -1
		if first.after.Track != nil && len(same) == first.after.Width && len(first.Values) == 1 && first.Values[0].Numbers() != nil {
			at = track.Find(w.doc.Tracks, *first.after.Track)
		}
		if at < 0 {
			rest = append(rest, same...)
			continue
		}
		t := w.doc.Tracks[at]
		key := t.SupplyingKey(w.live.Now(), w.live.Presets())
		if t.OfPresets() && key.Step() == w.live.Now() && !t.Sets(key.Step()) {
			w.replay = true // a new key sets the preset's other values too
		}
		if t.OfPresets() && edit.Preset != "" {
			key.Preset, key.With = edit.Preset, nil
		} else {
			key = key.Set(first.Values[0])
		}
		w.doc = w.doc.WithTrack(t.With(key))
		// A key at the playhead comes after whatever was the last to set the value.
		by := w.live.suppliers().Next(key.Step())
		by.Track, by.Width = first.after.Track, first.after.Width
		for _, c := range same {
			w.live.suppliers().Set(c.Entry.Key(keyOf(c.Change)), by)
		}
	}
	return rest
}
