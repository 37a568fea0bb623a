package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
)

// follow gives a scene the timed parts of a document, which are not among its state, and a take.
func (s *Scene) follow(doc *document.Document, take []message.Cue) {
	s.authored, s.schedule = doc, doc.Schedule(take)
}

func checkKeyedPresets(s *Scene, tracks []track.Track) error {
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
func playTracks(s *Scene) {
	presetSet := false
	for i := range s.schedule.Tracks {
		if t := &s.schedule.Tracks[i]; t.Sets(s.next) || presetSet && t.Covers(s.next) {
			presetSet = presetSet || t.OfPresets()
			if err := playTrack(s, t, s.next); err != nil {
				reportTrack(s, t, err)
			}
		}
	}
}

// playTrack gives a track's subject its value at a step, if the track has started.
func playTrack(s *Scene, t *track.Track, step int) error {
	edit, err := t.Edit(step, s.shared.presets)
	if edit == nil || err != nil {
		return err
	}
	s.camera.cut = s.camera.cut || edit.Is(param.Camera) && t.Jumps(step)
	s.gliding = true
	defer func() { s.gliding = false }()
	changes, err := adoptEdit(s, edit)
	return cmp.Or(err, conclude(s, Report{Changes: changes, Step: step, Track: &t.Subject}))
}

// reportTrack says once why a track has failed, since it would in every step.
func reportTrack(s *Scene, t *track.Track, err error) {
	level := LevelError
	if errors.As(err, new(message.Warning)) {
		level = LevelWarning
	}
	if err = fmt.Errorf("the track of %s: %w", t.Name, err); t.Source != "" {
		err = fmt.Errorf("%s: %w", t.Source, err)
	}
	if s.firstSighting("track", fmt.Sprint(t.Subject)) {
		s.noteFailure(Note{Level: level, Err: err})
	}
}
