package scene

import (
	"errors"
	"slices"
	"strings"
)

var errRecording = errors.New("this cannot be recorded; stop the recording first")

// Send adds a message to the log, for the next step. Later entries of the log stay.
func (s *Session) Send(message Message) error {
	if err := message.Check(); err != nil {
		return err
	}
	s.append(message, false)
	return nil
}

// append logs a message. With coalesce, it replaces the last one of its step if that sets the same thing.
func (s *Session) append(message Message, coalesce bool) {
	step := s.main.live.openStep()
	if s.main.seeking() {
		step = s.Now() + 1
	}
	at := firstCueFrom(s.log, step+1)
	from := at
	if coalesce && at > 0 && s.log[at-1].Step == step && subject(s.log[at-1].Message) == subject(message) {
		from--
	}
	if cue := (Cue{Step: step, Message: message}); from == len(s.log) {
		s.log = append(s.log, cue)
	} else { // a new slice, because a replay may be reading the old entries
		s.log = slices.Concat(s.log[:from], []Cue{cue}, s.log[at:])
	}
	s.logChanged(step)
}

func (s *Session) logChanged(step int) {
	s.main.options.Cues = withPatches(s.log, s.patches)
	s.main.invalidate(step)
	if s.reference != nil {
		s.reference.options.Cues = withPatches(s.log, s.referencePatches)
		s.reference.invalidate(step)
	}
	s.forgetMarks(step)
	s.sinceEdit = 0
}

// subject names what a message sets, leaving out the values.
func subject(m Message) string {
	parts := []string{m.Type}
	for i, arg := range m.Args {
		if name, _, named := strings.Cut(arg, "="); named {
			parts = append(parts, name)
		} else if i < commands[m.Type].subjects {
			parts = append(parts, arg)
		}
	}
	return strings.Join(parts, "\n")
}

// Log returns the timed messages that, with Document, reproduce the session.
func (s *Session) Log() []Cue { return slices.Clone(s.main.options.Cues) }

// ClearLog removes the entries from a step on, and replays if that changes the present.
func (s *Session) ClearLog(from int) {
	from = max(from, 0)
	s.log = slices.Clone(s.log[:firstCueFrom(s.log, from)])
	s.patches = slices.DeleteFunc(slices.Clone(s.patches), func(c Cue) bool { return c.Step >= from })
	s.logChanged(from)
	if from <= s.Now() {
		s.Seek(s.Now())
	}
}

// Recording reports whether edits and camera moves go into the log instead of the document.
func (s *Session) Recording() bool { return s.recording }

// SetRecording starts or stops a recording. Starting first replays any edits, so that what is
// seen from here on is what the document and the log give.
func (s *Session) SetRecording(recording bool) {
	if s.recording = recording; recording {
		s.EndEdit()
		s.Seek(s.Now())
		if s.view != nil {
			s.append(s.view.Message(), true)
		}
	}
}

// Camera returns the camera that is shown.
func (s *Session) Camera() Camera {
	if s.view != nil {
		return *s.view
	}
	return s.main.live.Camera()
}

// Look moves the viewer's camera. It holds until the scene places its own camera anew, is
// saved with the document, and is neither an edit nor a change to the timeline unless recording.
func (s *Session) Look(camera Camera) {
	camera = Camera{camera.Target.rounded(), camera.Rotation.rounded(), rounded(camera.Distance), rounded(camera.FieldOfView)}
	if camera.Message().Check() != nil {
		return
	}
	s.view, s.yielding = &camera, false
	if s.recording {
		s.append(camera.Message(), true)
	}
}

// Looking reports whether the viewer's camera is shown instead of the scene's.
func (s *Session) Looking() bool { return s.view != nil }

// StopLooking returns to the scene's own camera.
func (s *Session) StopLooking() {
	s.view = nil
}

// releaseView hands the camera back when the scene places it. A transition starts from where the viewer is.
func (s *Session) releaseView() {
	d := &s.main.live.director
	if s.yielding = s.view != nil && (s.yielding || d.taken); !s.yielding {
		return
	}
	if d.now == d.goal || d.model != "" {
		s.view = nil
		return
	}
	share := cameraEase
	if d.seconds > 0 {
		share = stepSeconds / (d.seconds - d.elapsed + stepSeconds)
	}
	s.view = new(s.view.nearestTurn(d.goal).lerp(d.goal, share))
}
