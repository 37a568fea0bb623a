package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
)

// What a document's timeline holds beside its cues. docs/timeline.md describes them.
type (
	// Track is the keys of one value.
	Track = track.Track
	// TrackSubject is the value that a track keys.
	TrackSubject = track.Subject
	// TrackKey is a value at a step.
	TrackKey = track.Key
	// Marker names a moment.
	Marker = arrange.Marker
	// Music is the song that a scene is played to.
	Music = param.Music
	// Timeline is a session's cues, take, tracks and markers.
	Timeline = arrange.Timeline
)

// follow gives a scene the timed parts of a document, which are not among its state, and a take.
func (s *Scene) follow(doc *Document, take []Cue) {
	s.authored, s.schedule = doc, revision{doc, take}.schedule()
}

// withTimelineOf returns a document that shares its base with d, and all that has a time with another.
func (d *Document) withTimelineOf(other *Document) *Document {
	c := *d
	c.Cues, c.Tracks, c.Markers, c.Music, c.Length = other.Cues, other.Tracks, other.Markers, other.Music, other.Length
	return &c
}

// sameAnnotations compares what no step depends on.
func sameAnnotations(a, b *Document) bool {
	return a.Length == b.Length && param.Equal(&a.Music, &b.Music) && slices.Equal(a.Markers, b.Markers)
}

func checkTracks(tracks []Track) error {
	for i := range tracks {
		err := tracks[i].Check()
		if err == nil && track.Find(tracks, tracks[i].Subject) < i {
			err = fmt.Errorf("there is a track of %s with this target already", tracks[i].Name)
		}
		if err != nil {
			return param.AtItem(err, "track", i)
		}
	}
	return nil
}

func (s *Scene) checkKeyedPresets(tracks []Track) error {
	for i := range tracks {
		for j := 0; j < len(tracks[i].Keys) && tracks[i].OfPresets(); j++ {
			if _, err := tracks[i].Keys[j].Shape(s.shared.presets); err != nil {
				return param.AtItem(param.AtItem(err, "keys", j), "track", i)
			}
		}
	}
	return nil
}

// playTracks sets the values that change in this step. It comes after the step's cues and its take.
func (s *Scene) playTracks() {
	presetSet := false
	for i := range s.schedule.Tracks {
		if t := &s.schedule.Tracks[i]; t.Sets(s.next) || presetSet && t.Covers(s.next) {
			presetSet = presetSet || t.OfPresets()
			if err := s.playTrack(t, s.next); err != nil {
				s.reportTrack(t, err)
			}
		}
	}
}

// playTrack gives a track's subject its value at a step, if the track has started.
func (s *Scene) playTrack(t *Track, step int) error {
	edit, err := t.Edit(step, s.shared.presets)
	if edit == nil || err != nil {
		return err
	}
	s.gliding = true
	defer func() { s.gliding = false }()
	changes, err := s.adoptEdit(edit)
	if s.suppliers != nil {
		by := s.suppliers.Next(step)
		by.Track = &t.Subject
		recordChanges(s.suppliers, changes, by, false)
	}
	return cmp.Or(err, s.undoOverrides(changes))
}

// reportTrack says once why a track has failed, since it would in every step.
func (s *Scene) reportTrack(t *Track, err error) {
	level := LevelError
	if errors.As(err, new(message.Warning)) {
		level = LevelWarning
	}
	if err = fmt.Errorf("the track of %s: %w", t.Name, err); t.Source != "" {
		err = fmt.Errorf("%s: %w", t.Source, err)
	}
	if s.firstSighting("track", fmt.Sprint(t.Subject)) {
		s.noteFailure(level, Message{}, err)
	}
}

// editTracks writes a value into the track that supplies it, where that track sets it for the same entries as the edit does.
// It returns the other changes.
func (w *editStore) editTracks(edit appliedEdit, timed []timedChange) (rest []timedChange) {
	if len(w.doc.Tracks) == 0 {
		return timed
	}
	for len(timed) > 0 {
		first := timed[0]
		same := extract(&timed, func(c timedChange) bool { return c.after == first.after && c.key() == first.key() })
		at := -1
		if first.after.Track != nil && len(same) == first.after.Width && len(first.values) == 1 && first.values[0].Numbers() != nil {
			at = track.Find(w.doc.Tracks, *first.after.Track)
		}
		if at < 0 {
			rest = append(rest, same...)
			continue
		}
		t := w.doc.Tracks[at]
		key := t.SupplyingKey(w.live.Now(), w.live.shared.presets)
		if t.OfPresets() && key.Step() == w.live.Now() && !t.Sets(key.Step()) {
			w.replay = true // a new key sets the preset's other values too
		}
		if t.OfPresets() && edit.Preset != "" {
			key.Preset, key.With = edit.Preset, nil
		} else {
			key = key.Set(first.values[0])
		}
		w.doc = w.doc.withTrack(t.With(key))
		// A key at the playhead comes after whatever was the last to set the value.
		by := w.live.suppliers.Next(key.Step())
		by.Track, by.Width = first.after.Track, first.after.Width
		for _, c := range same {
			w.live.suppliers.Set(c.entry.Key(c.key()), by)
		}
	}
	return rest
}

func (d *Document) withTrack(t Track) *Document {
	c := *d
	c.Tracks = track.Put(d.Tracks, t)
	return &c
}

// Length returns how many steps the scene lasts: its document's length, or else as long as its longest
// motion, its music and its timeline.
func (s *Scene) Length() int {
	if s.authored.Length > 0 {
		return int(s.authored.Length)
	}
	const aftermath = 2 * StepsPerSecond // of the last cue or key
	steps := 0
	for _, cues := range [...][]Cue{s.schedule.Cues, s.schedule.Take} {
		if len(cues) > 0 {
			steps = max(steps, cues[len(cues)-1].Step+aftermath)
		}
	}
	for _, t := range s.schedule.Tracks {
		steps = max(steps, t.Keys[len(t.Keys)-1].Step()+aftermath)
	}
	for _, span := range s.MotionSpans() {
		steps = max(steps, span.Steps)
	}
	for _, m := range s.models {
		for i := range m.mixer.Len() {
			steps = max(steps, int(m.mixer.Layer(i).Length*message.StepsPerFrame))
		}
	}
	if song, found := s.Music(); found {
		steps = max(steps, int(song.End*StepsPerSecond))
	}
	return min(steps, MaxStep)
}

// MotionSpan is a motion that a document plays from step 0.
type MotionSpan struct {
	Model, Alias string // both empty for the camera's
	File         string
	Steps        int // of one pass
	Speed        float64
	Loop         bool
	Cuts         []int // the steps at which a camera jumps
}

// MotionSpans lists the document's camera motion and its models' motions, as far as their files have loaded.
func (s *Scene) MotionSpans() (spans []MotionSpan) {
	loader := s.loader()
	loader.NoWait, loader.OnFile = true, nil
	add := func(span MotionSpan) {
		clip, err := loader.Clip(span.File)
		if err != nil {
			return
		}
		if span.Speed > 0 {
			span.Steps = int(min(clip.Keys.Length()*message.StepsPerFrame/span.Speed, MaxStep))
		}
		for i, keys := 1, clip.Keys.Camera; i < len(keys) && span.Model == ""; i++ {
			if keys[i].Frame-keys[i-1].Frame <= 1 && (i+1 == len(keys) || keys[i+1].Frame-keys[i].Frame > 1) {
				span.Cuts = append(span.Cuts, int(keys[i].Frame)*message.StepsPerFrame)
			}
		}
		spans = append(spans, span)
	}
	if camera := s.authored.Camera; camera != nil && camera.Motion != "" {
		add(MotionSpan{File: camera.Motion, Speed: 1})
	}
	for _, m := range s.authored.Models {
		for _, layer := range m.Motions {
			add(MotionSpan{Model: m.Alias, Alias: layer.Alias, File: layer.File, Speed: param.Or(layer.Speed, 1), Loop: layer.Loop})
		}
	}
	return spans
}
