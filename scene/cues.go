package scene

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Cues returns the document's cues, in order and read-only. [Session.Log] returns those of the take.
func (s *Session) Cues() []Cue { return s.main.doc.Cues }

// AddCue puts a message on the timeline, and returns its ID. Like SetCue and RemoveCues, it joins
// the changes of cues before it for Undo, until EndEdit is called.
func (s *Session) AddCue(step int, m Message) (id int, err error) {
	if err := s.checkCue(step, m); err != nil {
		return 0, err
	}
	cue := Cue{Step: step, Message: m, ID: s.newID()}
	s.commit(m.Type, retiming, revision{s.main.doc.withCues(timeline.Insert(s.Cues(), cue)), s.take})
	return cue.ID, nil
}

func (s *Session) checkCue(step int, m Message) error {
	if step < 0 || step > MaxStep {
		return fmt.Errorf("step %d is not between 0 and 24 hours", step)
	}
	for _, name := range message.Files(m) {
		if _, err := asset.Find(s.cache, asset.Join("", name)); err != nil {
			return fmt.Errorf("%s: %w", m.Type, err)
		}
	}
	return m.Check()
}

// SetCue moves or rewrites a cue of the timeline or of the take.
func (s *Session) SetCue(id, step int, m Message) error {
	if err := s.checkCue(step, m); err != nil {
		return err
	}
	set := func(cues []Cue) []Cue {
		at := timeline.Find(cues, id)
		if at < 0 {
			return cues
		}
		cue := cues[at]
		if cue.Message = m; cue.Step == step {
			return slices.Concat(cues[:at], []Cue{cue}, cues[at+1:])
		}
		cue.Step = step
		return timeline.Insert(slices.Concat(cues[:at], cues[at+1:]), cue)
	}
	if timeline.Find(s.Cues(), id) < 0 && timeline.Find(s.take, id) < 0 {
		return fmt.Errorf("there is no cue %d", id)
	}
	s.commit(m.Type, retiming, revision{s.main.doc.withCues(set(s.Cues())), set(s.take)})
	return nil
}

func among(ids []int) func(Cue) bool {
	ids = slices.Sorted(slices.Values(ids))
	return func(cue Cue) bool {
		_, found := slices.BinarySearch(ids, cue.ID)
		return found
	}
}

// RemoveCues takes cues off the timeline, or out of the take.
func (s *Session) RemoveCues(ids ...int) {
	s.commit("Delete cues", retiming, revision{s.main.doc.withCues(timeline.Without(s.Cues(), among(ids))), timeline.Without(s.take, among(ids))})
}

// KeepTake moves cues of the take onto the timeline, where they are saved. With no IDs it moves all.
func (s *Session) KeepTake(ids ...int) {
	chosen := among(ids)
	s.commit("Keep the take", "", s.revision().kept(func(cue Cue) bool { return len(ids) == 0 || chosen(cue) }))
}

// kept returns r with some of its take on the timeline.
func (r revision) kept(chosen func(Cue) bool) revision {
	if !slices.ContainsFunc(r.take, chosen) {
		return r
	}
	moved := timeline.Without(r.take, func(cue Cue) bool { return !chosen(cue) })
	return revision{r.doc.withCues(timeline.Sorted(slices.Concat(r.doc.Cues, moved))), timeline.Without(r.take, chosen)}
}

// TimedEdits returns the cues that Edit last had to add, as far as they are still there.
func (s *Session) TimedEdits() (cues []Cue) {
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
	trial, err := start(s.cache, doc.withCues(nil), nil, Options{Env: s.options.Env, NoTextures: true, omitMissing: true})
	if err != nil {
		return err
	}
	_ = trial.Step() // the session has reported its failures
	for _, cue := range timeline.Without(doc.Cues, func(cue Cue) bool { return !chosen(cue) }) {
		applied, err := trial.tune([]Message{cue.Message})
		if err != nil {
			return err
		}
		doc = trial.changed(doc, applied[0].changes)
	}
	return s.Change("Make it the starting value", func(d *Document) { *d = *doc.withCues(timeline.Without(doc.Cues, chosen)).Clone() })
}
