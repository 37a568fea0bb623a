package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// CueList returns the cue list, read-only, and how many of its entries have been fired.
func (s *Scene) CueList() (cues []message.ListedCue, fired int) {
	return s.doc.CueList, len(s.beforeCues)
}

func goToCue(s *Scene, move message.CueGo) error {
	if answer, asked := firstAnswer(s); asked && move.By > 0 {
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
		returnTo(s, s.beforeCues[max(to-1, 0)])
	}
	if to == 0 {
		return nil
	}
	fireNextCue(s)
	if len(s.beforeCues) < to { // the rest follow once this one's messages have been handled
		s.enqueueCaused(queued{message: message.New("CUE_GO", strconv.Itoa(to)), origin: fromUser, source: s.current.source})
	}
	return nil
}

func fireNextCue(s *Scene) {
	s.report(Report{Act: Used, Address: param.At("cue_list", "")})
	before := s.clone()
	s.beforeCues = append(slices.Clip(s.beforeCues), &before)
	s.show.Prompt, s.show.Document = nil, nil
	number := strconv.Itoa(len(s.beforeCues))
	for _, m := range s.doc.CueList[len(s.beforeCues)-1].Messages {
		s.enqueueCaused(queued{message: m, origin: fromUser, source: "cue " + number + " of the list", folder: s.doc.Folder})
	}
	s.emit("CUE_EVENT_START", number)
}

// returnTo puts an earlier state back, while time, the queue and the timeline's tracks go on. Sounds stop.
func returnTo(s *Scene, earlier *state) {
	now := s.state
	s.state = earlier.clone()
	s.next, s.messageQueue, s.seen, s.returned = now.next, now.messageQueue, now.seen, true
	s.scripts.Postpone(now.next - earlier.next)
	s.camera.cut, s.camera.taken, s.sounds = true, true, now.sounds
	for _, played := range now.sounds {
		if played.End > s.seconds() {
			stopSound(s, played.alias)
		}
	}
	for i := range s.schedule.Tracks {
		if t := &s.schedule.Tracks[i]; len(t.Keys) > 0 && t.Keys[len(t.Keys)-1].Step() >= earlier.next {
			if err := playTrack(s, t, s.next); err != nil {
				reportTrack(s, t, err)
			}
		}
	}
}
