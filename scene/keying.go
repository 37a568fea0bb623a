package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// Timeline returns all that has a time, read-only.
func (s *Session) Timeline() Timeline {
	doc := s.main.doc
	return Timeline{Cues: doc.Cues, Take: s.take, Tracks: doc.Tracks, Markers: doc.Markers}
}

// Numbered returns copies of items, as new ones of the timeline that Arrange can be given.
func (s *Session) Numbered(items Timeline) Timeline {
	items = items.Copied(s.lastID)
	s.lastID += len(items.Cues)
	return items
}

// Arrange replaces the timeline with one made from it, whose lists are sorted and never change.
// It joins the changes before it for Undo, until EndEdit is called.
func (s *Session) Arrange(label string, t Timeline) error {
	if s.recording {
		return errRecording
	}
	was, known := s.Timeline(), map[int]Message{}
	for _, cue := range slices.Concat(was.Cues, was.Take) {
		known[cue.ID] = cue.Message
	}
	for _, cue := range slices.Concat(t.Cues, t.Take) {
		if cue.Step < 0 || cue.Step > MaxStep || !message.Equal(known[cue.ID], cue.Message) {
			if err := s.checkCue(cue.Step, cue.Message); err != nil {
				return err
			}
		}
	}
	changed := slices.DeleteFunc(slices.Clone(t.Tracks), func(each Track) bool {
		return slices.ContainsFunc(was.Tracks, func(old Track) bool { return param.Equal(&old, &each) })
	})
	if err := cmp.Or(checkTracks(changed), s.main.Live.checkKeyedPresets(changed)); err != nil {
		return err
	}
	doc := *s.main.doc
	doc.Cues, doc.Tracks, doc.Markers = t.Cues, t.Tracks, t.Markers
	s.commit(label, retiming, revision{&doc, slices.Clip(t.Take)})
	return nil
}

// keyedValue is one value of an edit, with the track that takes it, which may have no keys yet.
type keyedValue struct {
	track  Track
	value  param.Value
	preset string
}

// keyedValues returns where each value of an edit is keyed: in a track of its own, or else in one of presets that sets it.
func keyedValues(tracks []Track, m Message) (keyed []keyedValue, err error) {
	edit := message.DecodeEdit(m)
	if edit == nil {
		return nil, cmp.Or(m.Check(), fmt.Errorf("%s is not an edit", m.Type))
	}
	trackOf := func(key string) (Track, bool) {
		subject, keyable := track.SubjectOf(edit, key)
		if at := track.Find(tracks, subject); at >= 0 {
			return tracks[at], true
		}
		return Track{Subject: subject}, keyable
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
		if len(own.Keys) == 0 && len(presets.Keys) > 0 && param.SchemaOf[WindShape]().Field(v.Field.Key) != nil {
			own = presets
		}
		keyed = append(keyed, keyedValue{track: own, value: v})
	}
	if len(keyed) == 0 {
		return nil, fmt.Errorf("%s sets nothing that can be keyed", m.Type)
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
func (s *Session) KeyState(m Message) KeyState {
	keyed, err := keyedValues(s.main.doc.Tracks, m)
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
func (s *Session) SetKeys(messages ...Message) error {
	if s.recording {
		return errRecording
	}
	s.settle()
	return s.setKeys(messages, false)
}

func (s *Session) setKeys(messages []Message, held bool) error {
	live, doc, now := s.main.Live.Scene, s.main.doc, s.Now()
	var subjects []TrackSubject
	for _, m := range messages {
		keyed, err := keyedValues(doc.Tracks, m)
		if err != nil {
			return err
		}
		doc = doc.withCues(timeline.Without(doc.Cues, func(cue Cue) bool { return cue.Last && cue.Step == now && overrules(m, cue.Message) }))
		for _, k := range keyed {
			key := TrackKey{At: message.Time(now)}
			if at := track.Find(doc.Tracks, k.track.Subject); at >= 0 {
				k.track = doc.Tracks[at]
				key = k.track.KeyAt(now, live.shared.presets)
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
			if err := (&Track{Subject: k.track.Subject, Keys: []TrackKey{key}}).Check(); err != nil {
				return err
			}
			doc, subjects = doc.withTrack(k.track.With(key)), append(subjects, k.track.Subject)
		}
	}
	next := revision{doc, s.take}
	if firstDifference(s.revision(), next) == timeline.Never {
		return nil
	}
	before, presetSet := live.doc, false
	for i := range doc.Tracks {
		if t := &doc.Tracks[i]; slices.Contains(subjects, t.Subject) || presetSet && t.Covers(now) {
			presetSet = presetSet || t.OfPresets()
			if err := live.playTrack(t, now); err != nil {
				_ = live.adopt(before) // it was running a moment ago
				return err
			}
		}
	}
	s.history.Remember("Set a key", editing, s.revision())
	s.main.Exact = false
	s.install(next)
	if s.showEdit(s.main); s.endsWithEdit(now) { // that cue comes after the key
		s.Seek(now)
	}
	s.requestPreview(live.doc, true)
	return nil
}

// RemoveKeys deletes the keys that an edit's values, or its preset, have at the playhead.
func (s *Session) RemoveKeys(m Message) error {
	t := s.Timeline()
	keyed, err := keyedValues(t.Tracks, m)
	if err != nil {
		return err
	}
	here := map[arrange.Item]bool{}
	for _, k := range keyed {
		here[arrange.Item{Track: k.track.Subject, Step: s.Now()}] = true
	}
	return s.Arrange("Delete a key", t.Without(here))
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
func (s *Session) write(messages []Message) error {
	if !slices.ContainsFunc(messages, func(m Message) bool { return s.KeyState(m) == Unkeyable || message.DecodeEdit(m).Preset != "" }) {
		return s.setKeys(messages, true)
	}
	live := s.main.Live
	if _, err := live.forkFrom(&live.state).tune(messages); err != nil {
		return err
	}
	for _, m := range messages {
		s.writeCue(m, editing)
	}
	return nil
}

// writeCue adds a cue for the next step, or while paused for the one that is shown.
func (s *Session) writeCue(m Message, gesture string) {
	step := s.sendStep()
	if s.paused {
		step = s.Now()
	}
	cues := s.Cues()
	if at := timeline.From(cues, step+1) - 1; at >= 0 && cues[at].Step == step && overrules(m, cues[at].Message) {
		cues = slices.Concat(cues[:at], cues[at+1:])
	}
	s.commit(m.Type, gesture, revision{s.main.doc.withCues(timeline.Insert(cues, Cue{Step: step, Message: m, ID: s.newID()})), s.take})
}

// isIdle reports a key press that no binding and no script has a use for.
func (s *Session) isIdle(m Message) bool {
	return (m.Type == "KEY" || m.Type == "KEY_UP") && (len(m.Args) == 0 || !s.Scene().UsesKey(m.Args[0]))
}

// Played returns the take without the key presses that did nothing.
func (s *Session) Played() []Cue {
	return timeline.Without(s.take, func(cue Cue) bool { return s.isIdle(cue.Message) })
}

// UnsavedTake returns what of Played is stored nowhere: it came from no file, and no recording is running.
func (s *Session) UnsavedTake() []Cue {
	return timeline.Without(s.Played(), func(cue Cue) bool { return s.recording || cue.Source != "" })
}

// Caused returns, in step order and read-only, the gusts, presets and motions that keys and scripts have been seen to start.
func (s *Session) Caused() []Cue { return s.marks }

// isCue reports whether a message at a step is itself on the timeline or in the take.
func (s *Session) isCue(step int, m Message) bool {
	if s.main == nil { // step 0 is being run
		return slices.ContainsFunc(slices.Concat(s.saved.Cues, s.take), func(cue Cue) bool { return cue.Step == step && message.Equal(cue.Message, m) })
	}
	for _, cues := range [...][]Cue{s.Cues(), s.take} {
		if slices.ContainsFunc(cues[timeline.From(cues, step):timeline.From(cues, step+1)], func(cue Cue) bool { return message.Equal(cue.Message, m) }) {
			return true
		}
	}
	return false
}
