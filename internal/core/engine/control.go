package engine

import (
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// Control is what may be done to a scene between its steps, beside posting messages. Only an editor holds one, so
// that whoever is given the Scene can only read it.
type Control struct{ s *Scene }

// ControlOf returns a scene's control.
func ControlOf(s *Scene) Control { return Control{s} }

// Tuned returns the running document, read-only. Its timeline is not kept up to date.
func (c Control) Tuned() *document.Document { return c.s.doc }

// Journal returns the one that the scene reports to now.
func (c Control) Journal() Journal { return c.s.journal }

// Omitted returns what of its document the scene has left out, read-only.
func (c Control) Omitted() []Missing { return c.s.missing }

// Loading reports that a step has begun and waits for a file.
func (c Control) Loading() bool { return c.s.begun }

// OpenStep returns the first step whose cues can still be added to.
func (c Control) OpenStep() int {
	if c.s.begun {
		return c.s.next + 1
	}
	return c.s.next
}

// Returned reports that the cue list has put an earlier state back in the last step.
func (c Control) Returned() bool { return c.s.returned }

// Clone returns an independent scene that sends no notes.
func (c Control) Clone() *Scene { return c.s.forkFrom(&c.s.state) }

// Listen replaces Options.OnNote.
func (c Control) Listen(onNote func(Note)) { c.s.options.OnNote = onNote }

// Follow gives the scene the timed parts of a document, and a take.
func (c Control) Follow(doc *document.Document, take []message.Cue) { c.s.follow(doc, take) }

// Adopt makes the scene follow a document that differs from its own only in tuning. If that is faulty, nothing changes.
func (c Control) Adopt(doc *document.Document) error { return c.s.adopt(doc) }

// Glide is Adopt in which waves keep their phase, and it then gives the tracks their say. What does not fit is left out.
func (c Control) Glide(doc *document.Document) {
	c.s.gliding = true
	_ = c.s.adopt(doc)
	for i := range c.s.schedule.Tracks {
		_ = c.PlayTrack(&c.s.schedule.Tracks[i])
	}
	c.s.gliding = false
}

// PlayTrack gives a track's subject its value at the last step.
func (c Control) PlayTrack(t *track.Track) error { return playTrack(c.s, t, c.s.Now()) }

// CheckPresets refuses tracks that name a preset which the scene lacks.
func (c Control) CheckPresets(tracks []track.Track) error { return checkKeyedPresets(c.s, tracks) }

// Repose shows a change without letting time pass.
func (c Control) Repose() { repose(c.s) }

// Compiles reports whether a document's shared tables, and its tuning of one model, would work in this scene.
func (c Control) Compiles(doc *document.Document, alias string) bool {
	_, err := compileShared(c.s, doc)
	if m := c.s.Model(alias); m != nil {
		_, err = m.compileFresh(doc.ModelOrNone(alias).Tuning)
	}
	return err == nil
}

// Applied is an edit, and what it came to in a running scene.
type Applied struct {
	*message.Edit
	Changes []document.Change
}

// Tune makes edits at once, and tells the journal nothing. If one fails, none has any effect.
func (c Control) Tune(edits ...*message.Edit) ([]Applied, error) {
	s, applied := c.s, make([]Applied, len(edits))
	before, journal := s.doc, s.journal
	s.journal = nil
	defer func() { s.journal = journal }()
	for i, edit := range edits {
		changes, err := adoptEdit(s, edit)
		if err != nil {
			_ = s.adopt(before) // it was running a moment ago
			return nil, err
		}
		applied[i] = Applied{edit, changes}
	}
	for _, edit := range applied {
		_ = conclude(s, Report{Changes: edit.Changes}) // the schema has checked the values
	}
	return applied, nil
}

// Try returns the error that a message would meet as the last of the next step's take. It waits for no file.
func (c Control) Try(m message.Message) (failure error) {
	const trialID = -1
	trial, take := c.Clone(), c.s.schedule.Take
	due := take[timeline.From(take, trial.next):timeline.From(take, trial.next+1)]
	trial.schedule.Take = timeline.Insert(due, message.Cue{Step: trial.next, Message: m, ID: trialID})
	trial.blocking, trial.options.OnNote = false, func(note Note) {
		if note.Cue == trialID && note.Level == LevelError {
			failure = note.Err
		}
	}
	deliver(trial)
	return failure
}

// CameraTaken reports that the scene has placed its camera in the last step.
func (c Control) CameraTaken() bool { return c.s.camera.taken }

// Approach takes another camera a step of the way that the scene's is going, and reports whether that has arrived.
func (c Control) Approach(from Camera) (next Camera, arrived bool) {
	d := &c.s.camera
	if d.now == d.goal || d.model != "" {
		return from, true
	}
	share := cameraEase
	if d.seconds > 0 {
		share = stepSeconds / (d.seconds - d.elapsed + stepSeconds)
	}
	return from.nearestTurn(d.goal).lerp(d.goal, share), false
}
