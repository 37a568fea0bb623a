package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/core/message"
)

// ListedCue is an entry of the cue list, which waits for the presenter instead of a time.
type ListedCue = message.ListedCue

// maxListedCues bounds the states that are kept for going back.
const maxListedCues = 500

// CueList returns the cue list, read-only, and how many of its entries have been fired.
func (s *Scene) CueList() (cues []ListedCue, fired int) { return s.doc.CueList, len(s.beforeCues) }

// CueList returns a copy of the document's cue list.
func (s *Session) CueList() []ListedCue { return slices.Clone(s.main.doc.CueList) }

// SetCueList changes the document's cue list. It joins Edit's changes for Undo.
func (s *Session) SetCueList(cues []ListedCue) error {
	if s.recording {
		return errRecording
	}
	doc := *s.main.doc
	doc.CueList = append([]ListedCue(nil), cues...)
	err := doc.check()
	for _, cue := range cues {
		for _, m := range cue.Messages {
			err = cmp.Or(err, m.Check())
		}
	}
	if err == nil {
		s.commit("Change the cue list", editing, revision{&doc, s.take})
	}
	return err
}

func init() { handles((*Scene).goToCue) }

func (s *Scene) goToCue(move message.CueGo) error {
	if answer, asked := s.firstAnswer(); asked && move.By > 0 {
		s.enqueueCaused(queued{message: answer, origin: fromUser, source: s.current.source})
		return nil
	}
	cues, fired := s.CueList()
	to := move.To
	if move.By != 0 {
		if to = min(max(fired+move.By, 0), len(cues)); to == fired && len(cues) > 0 {
			return nil
		}
	}
	switch {
	case len(cues) == 0:
		return message.Warningf("the scene has no cue list")
	case to > len(cues):
		return fmt.Errorf("the cue list has %d entries", len(cues))
	case to <= fired && fired > 0:
		s.returnTo(s.beforeCues[max(to-1, 0)])
	}
	if to == 0 {
		return nil
	}
	s.fireNextCue()
	if len(s.beforeCues) < to { // the rest follow once this one's messages have been handled
		s.enqueueCaused(queued{message: NewMessage("CUE_GO", strconv.Itoa(to)), origin: fromUser, source: s.current.source})
	}
	return nil
}

func (s *Scene) fireNextCue() {
	s.recordOverride(pressed("cue list"), "") // so that a change to the list replays
	before := s.clone()
	s.beforeCues = append(slices.Clip(s.beforeCues), &before)
	s.show.Prompt, s.show.Document = nil, nil
	number := strconv.Itoa(len(s.beforeCues))
	for _, m := range s.doc.CueList[len(s.beforeCues)-1].Messages {
		s.enqueueCaused(queued{message: m, origin: fromUser, source: "cue " + number + " of the list"})
	}
	s.emit("CUE_EVENT_START", number)
}

// returnTo puts an earlier state back, while time, the queue and the timeline's tracks go on. Sounds stop.
func (s *Scene) returnTo(earlier *state) {
	now := s.state
	s.state = earlier.clone()
	s.next, s.messageQueue, s.seen, s.returned = now.next, now.messageQueue, now.seen, true
	s.scripts.Postpone(now.next - earlier.next)
	s.camera.cut, s.camera.taken, s.sounds = true, true, now.sounds
	for _, played := range now.sounds {
		if played.End > s.seconds() {
			s.stopSound(played.alias)
		}
	}
	for i := range s.schedule.Tracks {
		if t := &s.schedule.Tracks[i]; len(t.Keys) > 0 && t.Keys[len(t.Keys)-1].Step() >= earlier.next {
			if err := s.playTrack(t, s.next); err != nil {
				s.reportTrack(t, err)
			}
		}
	}
}

// StartOver forgets what has been played live, apart from the cues that the session was opened with, and plays from
// step 0. Undo brings the take back.
func (s *Session) StartOver() error {
	if s.recording {
		return errRecording
	}
	s.Seek(0)
	s.commit("Start over", "", revision{s.main.doc, slices.DeleteFunc(s.Log(), func(cue Cue) bool { return cue.ID > s.givenCues })})
	s.Seek(0)
	s.SetPaused(false)
	return nil
}

// replayAfterReturn brings in the edits that were made after the state to which the cue list has just returned.
func (s *Session) replayAfterReturn() {
	if live := s.main.Live; live.returned && !s.main.Exact {
		s.Seek(s.Now())
	}
}
