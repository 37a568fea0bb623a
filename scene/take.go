package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/rig"
)

var errRecording = errors.New("this cannot be recorded; stop the recording first")

// Send adds a message to the take, for the next step. Later cues of the take stay. The error is that of
// a malformed message. One that fails in the scene is reported in a note, and is not kept.
func (s *Session) Send(m Message) error {
	if err := m.Check(); err != nil {
		return err
	}
	step := s.sendStep()
	if err := s.foreseeFailure(m); err != nil {
		s.addNote(Note{Step: step, Level: LevelError, Message: m, Text: rig.Printable(err.Error()), Err: err})
		return nil
	}
	if s.writing && !s.recording && !s.isIdle(m) {
		s.writeCue(m, sending)
	} else {
		s.untried = append(s.untried, s.addToTake(step, m, false))
	}
	return nil
}

// SendFromProgram is Send for a stream of messages. They are undone as one, so that they cannot push edits out of the history.
func (s *Session) SendFromProgram(m Message) error {
	const label = "Piped messages"
	if last, _ := s.history.Labels(); last != label {
		s.history.Remember(label, "", s.revision())
	}
	s.history.Continue(sending)
	return s.Send(m)
}

// sendStep returns the first step that a message can still be sent for.
func (s *Session) sendStep() int {
	if s.main.Seeking() {
		return s.Now() + 1
	}
	return s.main.Live.OpenStep()
}

// foreseeFailure looks for a message's files and, while no step is coming to do that, tries it out.
func (s *Session) foreseeFailure(m Message) (failure error) {
	for _, name := range message.Files(m) {
		if _, err := asset.Find(s.cache, asset.Join("", name)); err != nil {
			return fmt.Errorf("%s: %w", m.Type, err)
		}
	}
	live := s.main.Live
	if !s.paused && !s.writing || s.main.Seeking() || live.begun {
		return nil
	}
	const trialID = -1
	trial := live.forkFrom(&live.state)
	due := s.take[timeline.From(s.take, trial.next):timeline.From(s.take, trial.next+1)]
	trial.schedule.Take = timeline.Insert(due, Cue{Step: trial.next, Message: m, ID: trialID})
	trial.blocking, trial.options.OnNote = false, func(note Note) {
		if failure == nil && slices.Contains(trial.failedCues, trialID) {
			failure = note.Err
		}
	}
	trial.deliver()
	return failure
}

// addToTake returns the new cue's ID. With replace it takes the place of the last one of its step, if that sets the same things.
func (s *Session) addToTake(step int, m Message, replace bool) int {
	cue, take := Cue{Step: step, Message: m, ID: s.newID()}, s.take
	at := timeline.From(take, step+1)
	switch {
	case replace && at > 0 && take[at-1].Step == step && overrules(m, take[at-1].Message):
		take = slices.Concat(take[:at-1], []Cue{cue}, take[at:])
	case at == len(take):
		take = append(take, cue) // no revision or replay reads beyond the present take's end
	default:
		take = timeline.Insert(take, cue)
	}
	if !s.isIdle(m) {
		s.history.Remember(m.Type, sending, s.revision())
	}
	s.install(revision{s.main.doc, take})
	s.forgetMarks(step)
	return cue.ID
}

// overrules reports that a message leaves nothing of the one before it.
func overrules(later, earlier Message) bool {
	a, _ := message.Decode(earlier)
	b, _ := message.Decode(later)
	switch b := b.(type) {
	case message.Camera:
		_, isCamera := a.(message.Camera)
		return isCamera
	case *message.Edit:
		a, _ := a.(*message.Edit)
		return sameTarget(a, b) && slices.EqualFunc(a.Values, b.Values, func(x, y param.Value) bool { return x.Field == y.Field })
	}
	return false
}

// dropFailedCues takes out of the take, and out of its history, what has failed when it was first played.
func (s *Session) dropFailedCues() (dropped bool) {
	live := s.main.Live
	failed := slices.DeleteFunc(live.failedCues, func(id int) bool { return !slices.Contains(s.untried, id) })
	live.failedCues = nil
	if len(s.untried) > 0 && !s.main.Seeking() {
		waiting := s.take[timeline.From(s.take, live.Now()+1):]
		s.untried = slices.DeleteFunc(s.untried, func(id int) bool { return timeline.Find(waiting, id) < 0 })
	}
	if len(failed) == 0 {
		return false
	}
	without := func(r revision) revision {
		return revision{r.doc, timeline.Without(r.take, func(cue Cue) bool { return slices.Contains(failed, cue.ID) })}
	}
	next := without(s.revision())
	s.history.Rewrite(next, without, func(a, b revision) bool { return firstDifference(a, b) == timeline.Never })
	exact := s.main.Exact
	if s.install(next); exact {
		s.Seek(s.Now()) // scripts have heard it
	}
	return true
}

// Log returns the take: the messages that have been played live and that, with Document, reproduce the session.
func (s *Session) Log() []Cue { return slices.Clone(s.take) }

// ClearLog removes the take from a step on, and replays if that changes the present.
func (s *Session) ClearLog(from int) {
	s.commit("Clear the take", "", revision{s.main.doc, slices.Clone(s.take[:timeline.From(s.take, max(from, 0))])})
}

// Recording reports whether edits and camera moves go into the take instead of the document.
func (s *Session) Recording() bool { return s.recording }

// SetRecording starts or stops a recording. Starting first replays any edits, so that what is
// seen from here on is what the document and the take give.
func (s *Session) SetRecording(recording bool) {
	s.recording, s.trial = recording, recordingTrial{}
	if !recording {
		return
	}
	s.EndEdit()
	s.Seek(s.Now())
	if s.view != nil {
		s.addToTake(s.sendStep(), s.view.Message(), true)
	}
}

// recordingTrial is a copy of the live scene with the edits that have been recorded for its next step.
type recordingTrial struct{ of, scene *Scene }

// record puts edits into the take: for the next step or, so that they show while paused, at the end of the present one.
func (s *Session) record(messages []Message) error {
	live := s.main.Live.Scene
	pending := s.trial.of == live && s.trial.scene.next == live.next
	if s.paused && s.Now() < MaxStep && (pending || s.endsWithEdit(s.Now())) { // either would come after these
		now := s.Now()
		s.play(1)
		if s.settle(); s.Now() > now {
			return s.record(messages)
		}
	}
	step, subject := live.Now(), live
	if !s.paused {
		if !pending {
			s.trial = recordingTrial{live, live.forkFrom(&live.state)}
		}
		step, subject = live.next, s.trial.scene
	}
	if _, err := subject.tune(messages); err != nil {
		return err
	}
	for _, m := range messages {
		s.addToTake(step, m, true)
	}
	if s.paused {
		s.showEdit(s.main)
		s.Seek(step)
		if r := s.reference; r != nil {
			r.Seek(step, 0)
		}
	}
	return nil
}

func (s *Session) endsWithEdit(step int) bool {
	cues := s.main.doc.Cues
	at := timeline.From(cues, step+1) - 1
	return at >= 0 && cues[at].Step == step && cues[at].Last
}
