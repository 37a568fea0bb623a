package editor

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// CueList returns a copy of the document's cue list.
func (s *Session) CueList() []message.ListedCue { return slices.Clone(s.main.doc.CueList) }

// SetCueList changes the document's cue list. It joins Edit's changes for Undo.
func (s *Session) SetCueList(cues []message.ListedCue) error {
	if s.recording {
		return errRecording
	}
	doc := *s.main.doc
	doc.CueList = append([]message.ListedCue(nil), cues...)
	err := doc.Check()
	for _, cue := range cues {
		for _, m := range cue.Messages {
			err = cmp.Or(err, m.Check())
		}
	}
	const label = "Change the cue list"
	if err != nil || param.Equal(&doc.CueList, &s.main.doc.CueList) {
		return err
	}
	next := revision{&doc, s.take}
	if !s.onlyAhead(doc.CueList) {
		s.commit(label, editing, next)
		return nil
	}
	s.history.Remember(label, editing, s.revision())
	s.install(next)
	running := *s.main.Live.Tuned()
	running.CueList = doc.CueList
	return s.main.Live.Adopt(&running)
}

// onlyAhead reports that a cue list differs from the running one only in entries that are yet to be fired. Then a letter
// that is typed into it needs no replay.
func (s *Session) onlyAhead(cues []message.ListedCue) bool {
	was, fired := s.main.Live.CueList()
	if s.main.Seeking() || s.reference != nil || fired > len(cues) || fired > 0 && len(cues) != len(was) {
		return false // a Next past the end would have acted on a longer list
	}
	before, after := was[:fired], cues[:fired]
	return param.Equal(&before, &after)
}

// StartOver forgets what has been played live, apart from the cues that the session was opened with, and plays from
// step 0. Undo brings the take back.
func (s *Session) StartOver() error {
	if s.recording {
		return errRecording
	}
	s.Seek(0)
	s.commit("Start over", "", revision{s.main.doc, slices.DeleteFunc(s.Log(), func(cue message.Cue) bool { return cue.ID > s.givenCues })})
	s.Seek(0)
	s.SetPaused(false)
	return nil
}

// replayAfterReturn brings in the edits that were made after the state to which the cue list has just returned.
func (s *playback) replayAfterReturn() {
	if live := s.main.Live; live.Returned() && !s.main.Exact {
		s.Seek(s.Now())
	}
}
