package editor

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Cues returns the document's cues, in order and read-only. [Session.Log] returns those of the take.
func (s *playback) Cues() []message.Cue { return s.main.doc.Cues }

// AddCue puts a message on the timeline, and returns its ID. It joins
// the changes of cues before it for Undo, until EndEdit is called.
func (s *Session) AddCue(step int, m message.Message) (id int, err error) {
	if err := s.checkCue(step, m); err != nil {
		return 0, err
	}
	cue := message.Cue{Step: step, Message: m, ID: s.newID()}
	s.commit(m.Type, retiming, revision{s.main.doc.WithCues(timeline.Insert(s.Cues(), cue)), s.take})
	return cue.ID, nil
}

func (s *Session) checkCue(step int, m message.Message) error {
	if step < 0 || step > message.MaxStep {
		return fmt.Errorf("step %d is not between 0 and 24 hours", step)
	}
	for _, name := range message.Files(m) {
		if _, err := asset.Find(s.cache, asset.Join("", name)); err != nil {
			return fmt.Errorf("%s: %w", m.Type, err)
		}
	}
	return m.Check()
}

func among(ids []int) func(message.Cue) bool {
	ids = slices.Sorted(slices.Values(ids))
	return func(cue message.Cue) bool {
		_, found := slices.BinarySearch(ids, cue.ID)
		return found
	}
}

// KeepTake moves cues of the take onto the timeline, where they are saved. With no IDs it moves all.
func (s *Session) KeepTake(ids ...int) {
	chosen := among(ids)
	s.commit("Keep the take", "", s.revision().kept(func(cue message.Cue) bool { return len(ids) == 0 || chosen(cue) }))
}

// kept returns r with some of its take on the timeline.
func (r revision) kept(chosen func(message.Cue) bool) revision {
	if !slices.ContainsFunc(r.take, chosen) {
		return r
	}
	moved := timeline.Without(r.take, func(cue message.Cue) bool { return !chosen(cue) })
	return revision{r.doc.WithCues(timeline.Sorted(slices.Concat(r.doc.Cues, moved))), timeline.Without(r.take, chosen)}
}

// TimedEdits returns the cues that Edit last had to add, as far as they are still there.
func (s *Session) TimedEdits() (cues []message.Cue) {
	for _, id := range s.timedEdits {
		if at := timeline.Find(s.Cues(), id); at >= 0 {
			cues = append(cues, s.Cues()[at])
		}
	}
	return cues
}

// MakeStart takes cues that are edits off the timeline, and gives their values to the base instead.
func (s *Session) MakeStart(ids ...int) error {
	doc, chosen := s.main.doc, among(ids)
	// They are resolved against the scene's opening, in which a script has added its models.
	trial, err := engine.Start(s.cache, doc.WithCues(nil), engine.Setup{Options: engine.Options{Env: s.setup.Env, NoTextures: true}, OmitMissing: true})
	if err != nil {
		return err
	}
	_ = trial.Step() // the session has reported its failures
	for _, cue := range timeline.Without(doc.Cues, func(cue message.Cue) bool { return !chosen(cue) }) {
		edits, err := message.ReadEdits(cue.Message)
		if err != nil {
			return err
		}
		applied, err := engine.ControlOf(trial).Tune(edits...)
		if err != nil {
			return err
		}
		doc = doc.Changed(asset.Loader{Cache: s.cache}, applied[0].Changes)
	}
	return s.Change("Make it the starting value", func(d *document.Document) { *d = *doc.WithCues(timeline.Without(doc.Cues, chosen)).Clone() })
}
