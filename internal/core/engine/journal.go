package engine

import (
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
)

// Journal is told whenever a message, a track or a motion has set something. It is part of a scene's state.
type Journal interface {
	Record(Report)
	Clone() Journal
}

// Act is what has happened to an address.
type Act uint8

// The acts.
const (
	Set      Act = iota // the report's changes were made
	Moved               // the value goes its own way from here, as a model's place does after MOVE_START
	Replaced            // something else is there now, such as another model under the same alias
	Left                // models have left the scene
	Failed              // an edit has failed
	Used                // the key, or the cue list, has sent its messages
)

// Report is one act.
type Report struct {
	Act     Act
	Address param.Address
	Changes []document.Change

	Step  int            // the first whose cues come after it
	Cue   int            // the ID of the cue whose own message did it
	Live  bool           // it comes from the take
	Track *track.Subject // the track that did it
}

// report completes a report with the step and the message that is being handled.
func (s *Scene) report(r Report) {
	if s.journal == nil {
		return
	}
	if r.Track == nil {
		r.Step, r.Cue, r.Live = s.next, s.current.cue, s.inTake && s.begun
		if !s.begun {
			r.Step = min(s.next+1, message.MaxStep)
		}
	}
	s.journal.Record(r)
}

func (s *Scene) reportMoved(entry param.Address, keys ...string) {
	for _, key := range keys {
		s.report(Report{Act: Moved, Address: entry.Key(key)})
	}
}
