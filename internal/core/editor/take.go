package editor

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/rig"
)

// isIdle reports a key press that no binding and no script has a use for.
func (s *Session) isIdle(m message.Message) bool {
	return (m.Type == "KEY" || m.Type == "KEY_UP") && (len(m.Args) == 0 || !s.Scene().UsesKey(m.Args[0]))
}

// Played returns the take without the key presses that did nothing.
func (s *Session) Played() []message.Cue {
	return timeline.Without(s.take, func(cue message.Cue) bool { return s.isIdle(cue.Message) })
}

// UnsavedTake returns what of Played is stored nowhere: it came from no file, and no recording is running.
func (s *Session) UnsavedTake() []message.Cue {
	return timeline.Without(s.Played(), func(cue message.Cue) bool { return s.recording || cue.Source != "" })
}

// Send adds a message to the take, for the next step. Later cues of the take stay. The error is that of
// a malformed message. One that fails in the scene is reported in a note, and is not kept.
func (s *Session) Send(m message.Message) error {
	if err := m.Check(); err != nil {
		return err
	}
	if _, err := s.send(message.Cue{Message: m}); err != nil {
		s.addNote(engine.Note{Step: s.sendStep(), Level: engine.LevelError, Message: m, Text: rig.Printable(err.Error()), Err: err})
	}
	return nil
}

func (s *Session) send(cue message.Cue) (id int, err error) {
	if err := s.foreseeFailure(cue.Message); err != nil {
		return 0, err
	}
	if s.writing && !s.recording && !s.isIdle(cue.Message) {
		s.writeCue(cue.Message, sending)
		return 0, nil
	}
	cue.Step = s.sendStep()
	id = s.addToTake(cue, false)
	s.untried = append(s.untried, id)
	return id, nil
}

// SendFromProgram is Send for a stream of messages. They are undone as one, so that they cannot push edits out of the
// history. It returns any failure that it can foresee, and else the ID by which a note reports one.
func (s *Session) SendFromProgram(m message.Message, sentAs string) (id int, err error) {
	const label = "Piped messages"
	if err := m.Check(); err != nil {
		return 0, err
	}
	if last, _ := s.history.Labels(); last != label {
		s.history.Remember(label, "", s.revision())
	}
	s.history.Continue(sending)
	return s.send(message.Cue{Message: m, SentAs: sentAs})
}

// RestoreTake adds cues to the take as if they had been played live, for work that is recovered.
func (s *Session) RestoreTake(cues []message.Cue) {
	take := s.Log()
	for _, cue := range cues {
		take = append(take, message.Cue{Step: cue.Step, Message: cue.Message, ID: s.newID()})
	}
	s.install(revision{s.main.doc, timeline.Sorted(take)})
	s.Seek(s.Now())
}

// sendStep returns the first step that a message can still be sent for.
func (s *playback) sendStep() int {
	if s.main.Seeking() {
		return s.Now() + 1
	}
	return s.main.Live.OpenStep()
}

// foreseeFailure looks for a message's files and, while no step is coming to do that, tries it out.
func (s *Session) foreseeFailure(m message.Message) error {
	for _, name := range message.Files(m) {
		if _, err := asset.Find(s.cache, asset.Join("", name)); err != nil {
			return fmt.Errorf("%s: %w", m.Type, err)
		}
	}
	live := s.main.Live
	if !s.paused && !s.writing || s.main.Seeking() || live.Loading() {
		return nil
	}
	return live.Try(m)
}

// addToTake returns the new cue's ID. With replace it takes the place of the last one of its step, if that sets the same things.
func (s *Session) addToTake(cue message.Cue, replace bool) int {
	step, m, take := cue.Step, cue.Message, s.take
	cue.ID = s.newID()
	at := timeline.From(take, step+1)
	switch {
	case replace && at > 0 && take[at-1].Step == step && overrules(m, take[at-1].Message):
		take = slices.Concat(take[:at-1], []message.Cue{cue}, take[at:])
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
func overrules(later, earlier message.Message) bool {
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
		return revision{r.doc, timeline.Without(r.take, func(cue message.Cue) bool { return slices.Contains(failed, cue.ID) })}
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
func (s *playback) Log() []message.Cue { return slices.Clone(s.take) }

// ClearLog removes the take from a step on, and replays if that changes the present.
func (s *Session) ClearLog(from int) {
	s.commit("Clear the take", "", revision{s.main.doc, slices.Clone(s.take[:timeline.From(s.take, max(from, 0))])})
}
