package editor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// Timeline returns all that has a time, read-only.
func (s *Session) Timeline() arrange.Timeline {
	doc := s.main.doc
	return arrange.Timeline{Cues: doc.Cues, Take: s.take, Tracks: doc.Tracks, Markers: doc.Markers}
}

// Numbered returns copies of items, as new ones of the timeline that Arrange can be given.
func (s *Session) Numbered(items arrange.Timeline) arrange.Timeline {
	items = items.Copied(s.lastID)
	s.lastID += len(items.Cues)
	return items
}

// Arrange replaces the timeline with one made from it, whose lists are sorted and never change.
// It joins the changes before it for Undo, until EndEdit is called.
func (s *Session) Arrange(label string, t arrange.Timeline) error {
	if s.recording {
		return errRecording
	}
	was, known := s.Timeline(), map[int]message.Message{}
	for _, cue := range slices.Concat(was.Cues, was.Take) {
		known[cue.ID] = cue.Message
	}
	for _, cue := range slices.Concat(t.Cues, t.Take) {
		if cue.Step < 0 || cue.Step > message.MaxStep || !message.Equal(known[cue.ID], cue.Message) {
			if err := s.checkCue(cue.Step, cue.Message); err != nil {
				return err
			}
		}
	}
	changed := slices.DeleteFunc(slices.Clone(t.Tracks), func(each track.Track) bool {
		return slices.ContainsFunc(was.Tracks, func(old track.Track) bool { return param.Equal(&old, &each) })
	})
	if err := cmp.Or(document.CheckTracks(changed), s.main.Live.CheckPresets(changed)); err != nil {
		return err
	}
	doc := *s.main.doc
	doc.Cues, doc.Tracks, doc.Markers = t.Cues, t.Tracks, t.Markers
	s.commit(label, retiming, revision{&doc, slices.Clip(t.Take)})
	return nil
}

// keyedValue is one value of an edit, with the track that takes it, which may have no keys yet.
type keyedValue struct {
	track  track.Track
	value  param.Value
	preset string
}

// keyedValues returns where each value of an edit is keyed: in a track of its own, or else in one of presets that sets it.
func keyedValues(tracks []track.Track, edit *message.Edit) (keyed []keyedValue, err error) {
	trackOf := func(key string) (track.Track, bool) {
		subject, keyable := track.SubjectOf(edit, key)
		if at := track.Find(tracks, subject); at >= 0 {
			return tracks[at], true
		}
		return track.Track{Subject: subject}, keyable
	}
	presets, hasPresets := trackOf(track.PresetName)
	if edit.Preset != "" && hasPresets {
		return []keyedValue{{track: presets, preset: edit.Preset}}, nil
	}
	for _, v := range edit.Values {
		own, keyable := trackOf(v.Field.Key)
		if !keyable || v.Numbers() == nil {
			return nil, fmt.Errorf("%s cannot be keyed", v.Field.Key)
		}
		if len(own.Keys) == 0 && len(presets.Keys) > 0 && param.SchemaOf[param.WindShape]().Field(v.Field.Key) != nil {
			own = presets
		}
		keyed = append(keyed, keyedValue{track: own, value: v})
	}
	if len(keyed) == 0 {
		return nil, fmt.Errorf("%s sets nothing that can be keyed", edit.Type())
	}
	return keyed, nil
}

// KeyState says whether the values that an edit sets have keys.
type KeyState uint8

// The states, in rising order.
const (
	Unkeyable KeyState = iota
	Unkeyed
	Animated // they have keys, but not at the playhead
	KeyedHere
)

// KeyState returns the lowest state among an edit's values.
func (s *Session) KeyState(edit *message.Edit) KeyState {
	keyed, err := keyedValues(s.main.doc.Tracks, edit)
	if err != nil {
		return Unkeyable
	}
	state := KeyedHere
	for _, k := range keyed {
		if _, here := k.track.Search(s.Now()); len(k.track.Keys) == 0 {
			state = Unkeyed
		} else if !here {
			state = min(state, Animated)
		}
	}
	return state
}

// SetKeys keys the values of some edits, or their preset, at the playhead. It joins Edit's changes for Undo.
func (s *Session) SetKeys(edits ...*message.Edit) error {
	if s.recording {
		return errRecording
	}
	s.settle()
	return s.setKeys(edits, false)
}

func (s *Session) setKeys(edits []*message.Edit, held bool) error {
	live, doc, now := s.main.Live, s.main.doc, s.Now()
	var subjects []track.Subject
	for _, edit := range edits {
		keyed, err := keyedValues(doc.Tracks, edit)
		if err != nil {
			return err
		}
		doc = doc.WithCues(timeline.Without(doc.Cues, func(cue message.Cue) bool {
			return cue.Last && cue.Step == now && overrules(edit.Written(), cue.Message)
		}))
		for _, k := range keyed {
			key := track.Key{At: message.Time(now)}
			if at := track.Find(doc.Tracks, k.track.Subject); at >= 0 {
				k.track = doc.Tracks[at]
				key = k.track.KeyAt(now, live.Presets())
			}
			switch {
			case k.preset != "":
				key.Preset, key.With = k.preset, nil
			case k.track.OfPresets():
				key = key.Set(k.value)
			default:
				key.Value = k.value.Numbers()
			}
			if held {
				key.Ease = track.Hold
			}
			if err := (&track.Track{Subject: k.track.Subject, Keys: []track.Key{key}}).Check(); err != nil {
				return err
			}
			doc, subjects = doc.WithTrack(k.track.With(key)), append(subjects, k.track.Subject)
		}
	}
	next := revision{doc, s.take}
	if firstDifference(s.revision(), next) == timeline.Never {
		return nil
	}
	before, presetSet := live.Tuned(), false
	for i := range doc.Tracks {
		if t := &doc.Tracks[i]; slices.Contains(subjects, t.Subject) || presetSet && t.Covers(now) {
			presetSet = presetSet || t.OfPresets()
			if err := live.PlayTrack(t); err != nil {
				_ = live.Adopt(before) // it was running a moment ago
				return err
			}
		}
	}
	s.history.Remember("Set a keyframe", editing, s.revision())
	s.main.Exact = false
	s.install(next)
	if s.showEdit(s.main); s.endsWithEdit(now) { // that cue comes after the key
		s.Seek(now)
	}
	s.requestPreview(live.Tuned(), true)
	return nil
}

// RemoveKeys deletes the keys that an edit's values, or its preset, have at the playhead.
func (s *Session) RemoveKeys(edit *message.Edit) error {
	t := s.Timeline()
	keyed, err := keyedValues(t.Tracks, edit)
	if err != nil {
		return err
	}
	here := map[arrange.Item]bool{}
	for _, k := range keyed {
		here[arrange.Item{Track: k.track.Subject, Step: s.Now()}] = true
	}
	return s.Arrange("Delete a keyframe", t.Without(here))
}

// Writing reports whether what happens goes straight onto the timeline.
func (s *Session) Writing() bool { return s.writing }

// SetWriting makes Send and Look add cues to the timeline, and Edit keys or cues, where they would otherwise
// go to the take or to the base. Unlike a recording, all of it can be undone.
func (s *Session) SetWriting(writing bool) {
	s.EndEdit()
	s.writing = writing
}

// write is Edit while writing. Its keys hold, so that a replay shows what was seen.
func (s *Session) write(edits []*message.Edit) error {
	if !slices.ContainsFunc(edits, func(edit *message.Edit) bool { return s.KeyState(edit) == Unkeyable || edit.Preset != "" }) {
		return s.setKeys(edits, true)
	}
	live := s.main.Live
	if _, err := live.Copy().Tune(edits...); err != nil {
		return err
	}
	for _, edit := range edits {
		s.writeCue(edit.Written(), editing)
	}
	return nil
}

// writeCue adds a cue for the next step, or while paused for the one that is shown.
func (s *Session) writeCue(m message.Message, gesture string) {
	step := s.sendStep()
	if s.paused {
		step = s.Now()
	}
	cues := s.Cues()
	if at := timeline.From(cues, step+1) - 1; at >= 0 && cues[at].Step == step && overrules(m, cues[at].Message) {
		cues = slices.Concat(cues[:at], cues[at+1:])
	}
	s.commit(m.Type, gesture, revision{s.main.doc.WithCues(timeline.Insert(cues, message.Cue{Step: step, Message: m, ID: s.newID()})), s.take})
}
