// Package editor is a scene that someone is watching and changing: its base, timeline and take, what supplies each
// value, undo, seeking and A/B comparison. It knows nothing of the window.
package editor

import (
	"math"
	"time"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// Session is a scene that someone is watching and editing: a clock, a timeline that seeks
// exactly, a take of what was sent, and undo. Use it from one goroutine; replays run on others.
type Session struct {
	// OnStep, if set, is called after every step that is played.
	OnStep func(*engine.Scene)

	playback

	lastID    int
	givenCues int   // how many the take began with, which have the first IDs
	untried   []int // the take's cues that have not been played yet
	recording bool
	writing   bool
	trial     recordingTrial

	history    timeline.History[revision]
	saved      *document.Document
	timedEdits []int // the cues that the latest edit has added
}

// NewSession loads the document's files and runs step 0. The cues of options start the take.
func NewSession(cache *asset.Cache, doc *document.Document, options engine.Options) (*Session, error) {
	s := &Session{playback: playback{cache: cache, speed: 1, take: timeline.Sorted(options.Cues)}, givenCues: len(options.Cues), saved: doc.Sorted()}
	for i := range s.take {
		s.take[i].ID, s.take[i].Last = s.newID(), false
	}
	for i := range s.saved.Cues {
		s.saved.Cues[i].ID = s.newID()
	}
	options.NoPhysics, s.saved.NoPhysics = options.NoPhysics || doc.NoPhysics, false
	s.listener, s.setup.Options = options.OnNote, options
	s.main = &player{doc: s.saved} // for the notes of step 0
	live, err := s.source(s.saved).start(s.addNote)
	if err != nil {
		return nil, err
	}
	_ = live.Step()            // its failures are among the notes
	s.setup.OmitMissing = true // a file may be reloaded without something that is tuned
	s.main = s.newPlayer(timeline.NewPlayer[*run](s.source(s.saved), live), s.saved)
	return s, nil
}

func (s *Session) newID() int {
	s.lastID++
	return s.lastID
}

const (
	// longestHitch is the most time that one Advance makes up for; the rest is dropped.
	longestHitch = 250 * time.Millisecond
	// editRest is the quiet time after which snapshots are rebuilt, so that a drag does not restart that on every frame.
	editRest = 300 * time.Millisecond
)

// Advance lets real time pass. Call it once for each displayed frame, also while paused.
func (s *Session) Advance(elapsed time.Duration) {
	s.main.Collect(0)
	if !s.paused && !s.main.Seeking() {
		const slack = 1e-6 // a frame time is rounded to nanoseconds
		s.owed += min(max(elapsed, 0), longestHitch).Seconds() * s.speed * message.StepsPerSecond
		steps := math.Floor(s.owed + slack)
		s.owed -= steps
		s.play(int(steps))
	} else if s.main.Live.Loading() {
		s.play(1) // a step that was waiting for a file is finished even while paused
	}
	s.followMain()
	s.dropFailedCues()
	s.advancePreview()
	if s.paused && !s.main.Seeking() && !s.main.Live.Loading() && s.shareView() {
		s.showEdit(s.main)
	}
	s.sinceEdit += elapsed
	if s.sinceEdit >= editRest {
		s.main.Refill()
	}
}

func (s *Session) play(steps int) {
	for ; steps > 0 && !s.main.Seeking() && s.Now() < message.MaxStep; steps-- {
		if s.loopEnd > s.loopStart && s.Now() >= s.loopEnd && !s.paused {
			s.Seek(s.loopStart)
			continue
		}
		s.shareView()
		if !s.main.step(steps == 1) {
			return
		}
		if r := s.reference; r != nil && !r.Seeking() && r.Live.Now() == s.Now()-1 {
			r.step(steps == 1)
		}
		s.releaseView()
		s.replayAfterReturn()
		s.dropFailedCues()
		if s.OnStep != nil {
			s.OnStep(s.main.Live.Scene)
		}
	}
}

// StepOnce pauses and plays one step.
func (s *Session) StepOnce() {
	s.SetPaused(true)
	if s.main.Seeking() {
		s.Seek(s.Now() + 1)
		return
	}
	s.play(1)
}

// Wait blocks until any seek has arrived.
func (s *Session) Wait() {
	for _, p := range s.players() {
		for s.followMain(); p.Seeking(); {
			p.Collect(time.Second)
		}
	}
	if s.dropFailedCues() {
		s.Wait()
	}
}
