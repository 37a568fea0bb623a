package editor

import (
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Compare starts an A/B comparison. The present tuning is kept as the reference, which plays on
// with the same motions, take, seed and clock while the session's own tuning is edited.
func (s *playback) Compare() {
	s.EndCompare()
	s.reference = s.newPlayer(s.main.Fork(), s.main.doc)
	s.connect(s.reference)
}

// EndCompare drops the reference.
func (s *playback) EndCompare() {
	if s.reference != nil {
		s.reference.Stop()
		s.reference = nil
	}
}

// Reference returns the other side of the comparison, or nils if there is none.
func (s *playback) Reference() (*engine.Scene, *display.Frame) {
	if s.reference == nil {
		return nil, nil
	}
	return s.reference.Live.Scene, s.picture(s.reference)
}

// SwapCompare exchanges the two sides, as an edit that can be undone.
func (s *Session) SwapCompare() error {
	if s.recording {
		return errRecording
	}
	if s.reference == nil {
		return nil
	}
	s.history.Remember(swapLabel, "", s.revision())
	s.swapSides()
	return nil
}

const swapLabel = "Swap A and B"

func (s *Session) swapSides() {
	s.main, s.reference, s.timedEdits = s.reference, s.main, nil
	s.changes++
	s.main.Reached = max(s.main.Reached, s.reference.Reached)
	s.connect(s.main)
	s.connect(s.reference)
}

// isTuning reports whether a cue belongs to one side of a comparison.
func isTuning(cue message.Cue) bool {
	form := message.KindOf(cue.Message).Edit
	return form != nil && !form.Staging
}

// updateReference gives the other side all of a change but its tuning, and returns the first step that differs there.
func (s *playback) updateReference(was, is revision) (from int) {
	r := s.reference
	doc := r.doc
	if !document.SameStructure(was.doc, is.doc) {
		doc = is.doc.WithTuningOf(r.doc).WithCues(r.doc.Cues)
	}
	if timeline.FirstDifference(timeline.Schedule{Cues: was.doc.Cues}, timeline.Schedule{Cues: is.doc.Cues}) != timeline.Never {
		// A cue that moves between the take and the timeline does so on both sides.
		cues := slices.Concat(
			timeline.Without(is.doc.Cues, func(cue message.Cue) bool { return isTuning(cue) && timeline.Find(was.take, cue.ID) < 0 }),
			timeline.Without(r.doc.Cues, func(cue message.Cue) bool { return !isTuning(cue) || timeline.Find(is.take, cue.ID) >= 0 }),
		)
		slices.SortFunc(cues, func(a, b message.Cue) int { return a.ID - b.ID })
		doc = doc.WithCues(timeline.Sorted(cues))
	}
	doc = new(*doc)
	doc.Markers, doc.Music, doc.Length, doc.Export = is.doc.Markers, is.doc.Music, is.doc.Length, is.doc.Export
	doc.Tracks = r.doc.Tracks // they are tuning
	from = firstDifference(revision{r.doc, was.take}, revision{doc, is.take})
	if from != timeline.Never {
		s.use(r, doc, from)
	}
	return from
}

// followMain keeps the reference at the session's step.
func (s *playback) followMain() {
	r := s.reference
	if r == nil {
		return
	}
	if r.Collect(0); r.Seeking() && !s.main.Seeking() && r.Position() <= s.Now() {
		return // it catches up when it has arrived
	}
	const catchUp = message.StepsPerSecond
	if behind := s.Now() - r.Position(); behind < 0 || behind > catchUp {
		r.Seek(s.Now(), seekPatience)
	}
	for !r.Seeking() && r.Live.Now() < s.Now() {
		if !r.step(false) {
			return
		}
	}
}

// stageReference shows, on the other side of a comparison, where models stand and how their layers mix.
func (s *playback) stageReference(applied []engine.Applied) {
	for _, edit := range applied {
		if s.reference != nil && edit.Staging {
			_, _ = s.reference.Live.Tune(edit.Edit) // its document has the change, for the next seek
			s.showEdit(s.reference)
		}
	}
}
