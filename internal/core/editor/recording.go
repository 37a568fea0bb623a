package editor

import (
	"errors"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

var errRecording = errors.New("this cannot be recorded; stop the recording first")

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
		s.addToTake(message.Cue{Step: s.sendStep(), Message: s.view.Message()}, true)
	}
}

// recordingTrial is a copy of the live scene with the edits that have been recorded for its next step.
type recordingTrial struct{ of, scene *run }

// record puts edits into the take: for the next step or, so that they show while paused, at the end of the present one.
func (s *Session) record(edits []*message.Edit) error {
	live := s.main.Live
	pending := s.trial.of == live && s.trial.scene.Now() == live.Now()
	if s.paused && s.Now() < message.MaxStep && (pending || s.endsWithEdit(s.Now())) { // either would come after these
		now := s.Now()
		s.play(1)
		if s.settle(); s.Now() > now {
			return s.record(edits)
		}
	}
	step, subject := live.Now(), live
	if !s.paused {
		if !pending {
			s.trial = recordingTrial{live, live.Copy()}
		}
		step, subject = live.Now()+1, s.trial.scene
	}
	if _, err := subject.Tune(edits...); err != nil {
		return err
	}
	for _, edit := range edits {
		s.addToTake(message.Cue{Step: step, Message: edit.Written()}, true)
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

func (s *playback) endsWithEdit(step int) bool {
	cues := s.main.doc.Cues
	at := timeline.From(cues, step+1) - 1
	return at >= 0 && cues[at].Step == step && cues[at].Last
}
