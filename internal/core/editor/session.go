// Package editor is a scene that someone is watching and changing: its base, timeline and take, what supplies each
// value, undo, seeking and A/B comparison. It knows nothing of the window.
package editor

import (
	"math"
	"time"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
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

	cache     *asset.Cache
	setup     engine.Setup
	main      *player
	reference *player // the other side of an A/B comparison

	paused             bool
	speed              float64
	owed               float64 // steps that the clock is ahead of the scene
	loopStart, loopEnd int
	sinceEdit          time.Duration

	take      []message.Cue
	lastID    int
	changes   int   // see Revision
	givenCues int   // how many the take began with, which have the first IDs
	untried   []int // the take's cues that have not been played yet
	recording bool
	writing   bool
	preview   preview
	trial     recordingTrial
	view      *engine.Camera
	yielding  bool // the view is on its way to the scene's camera

	history    timeline.History[revision]
	saved      *document.Document
	timedEdits []int // the cues that the latest edit has added
	console
}

// NewSession loads the document's files and runs step 0. The cues of options start the take.
func NewSession(cache *asset.Cache, doc *document.Document, options engine.Options) (*Session, error) {
	s := &Session{cache: cache, speed: 1, givenCues: len(options.Cues), take: timeline.Sorted(options.Cues), saved: doc.Sorted()}
	for i := range s.take {
		s.take[i].ID, s.take[i].Last = s.newID(), false
	}
	for i := range s.saved.Cues {
		s.saved.Cues[i].ID = s.newID()
	}
	options.NoPhysics, s.saved.NoPhysics = options.NoPhysics || doc.NoPhysics, false
	s.listener, s.setup.Options = options.OnNote, options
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

// Close stops the work in the background.
func (s *Session) Close() {
	s.preview.drop()
	for _, p := range s.players() {
		p.Stop()
	}
}

func (s *Session) players() []*player {
	if s.reference == nil {
		return []*player{s.main}
	}
	return []*player{s.main, s.reference}
}

// Scene returns the scene as it is now, for reading. A seek replaces it, so ask again for each frame.
func (s *Session) Scene() *engine.Scene { return s.main.Live.Scene }

// Cache returns the files that the session reads from.
func (s *Session) Cache() *asset.Cache { return s.cache }

// Env returns the Env of the session's options.
func (s *Session) Env() func(name string) string { return s.setup.Env }

// Revision returns a number that changes whenever what is played may have: with an edit, a cue, an undo or a reload.
func (s *Session) Revision() int { return s.changes }

// Now returns the step that is shown, or that a seek is on its way to.
func (s *Session) Now() int { return s.main.Position() }

// Reached returns the latest step that has been shown.
func (s *Session) Reached() int { return s.main.Reached }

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

// Frame returns what to draw, between two steps if the clock is. It is valid until the next call.
func (s *Session) Frame() *display.Frame { return s.picture(s.main) }

func (s *Session) picture(p *player) *display.Frame {
	share := max(s.owed, 0)
	if s.paused {
		share = 1
	}
	frame := p.picture(share)
	if p == s.main && s.paused && s.preview.at == s.Now() && (!p.Exact || p.Seeking()) {
		s.preview.lendBones(frame)
	}
	if s.view != nil {
		frame.Camera = s.view.View()
	}
	return frame
}

// Paused reports whether the clock is stopped.
func (s *Session) Paused() bool { return s.paused }

// SetPaused stops or starts the clock.
func (s *Session) SetPaused(paused bool) {
	if s.paused != paused {
		s.paused, s.owed, s.main.continuous = paused, 0, false
	}
}

// Speed returns how fast scene time runs against real time.
func (s *Session) Speed() float64 { return s.speed }

// SetSpeed sets slow motion or fast forward, from 0.01 to 16. Steps keep their length, so results do not change.
func (s *Session) SetSpeed(speed float64) {
	if speed > 0 {
		s.speed = min(max(speed, 0.01), 16)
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

// Loop returns the range that repeats; there is none unless end is after start.
func (s *Session) Loop() (start, end int) { return s.loopStart, s.loopEnd }

// SetLoop repeats the steps from start to end. Equal values end the loop.
func (s *Session) SetLoop(start, end int) { s.loopStart, s.loopEnd = max(start, 0), max(end, 0) }

// Seek goes to a step and gives, bit for bit, what playing the document and the take to it gives.
// A long replay goes on in the background: see Seeking.
func (s *Session) Seek(step int) {
	s.main.Seek(min(max(step, 0), message.MaxStep), seekPatience)
	s.followMain()
}

// Seeking reports whether a seek is under way, and its progress from 0 to 1.
func (s *Session) Seeking() (progress float64, seeking bool) {
	return s.main.Progress(), s.main.Seeking()
}

// Busy reports whether a seek or a load is under way, so that Advance has work even while paused.
func (s *Session) Busy() bool {
	return s.main.Seeking() || s.main.Live.Loading() || s.paused && s.preview.stale || s.reference != nil && s.reference.Seeking()
}

// Replaying reports that the picture stays as it is until a replay in the background has ended.
func (s *Session) Replaying() bool {
	return s.main.Replaying() && (s.main.Seeking() || s.paused && s.preview.job == nil && s.preview.pending == nil)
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

// Reload reads a changed file again and replays to the present step with it. If the file is
// damaged or half written, the last good one stays in place and the error says why.
func (s *Session) Reload(name string) error {
	changed, err := s.cache.Reload(name)
	if changed {
		s.Replay()
	}
	return err
}

// Replay drops every snapshot and replays to the present step. Call it after Cache.Reload.
func (s *Session) Replay() {
	s.preview.drop()
	s.preview = preview{}
	for _, p := range s.players() {
		s.use(p, p.doc, 0)
		p.Seek(p.Position(), 0)
	}
}

// Earlier returns a scene of its own, for replaying the recent past from the last snapshot at or before
// a step. It returns nil while the snapshots up to there are being rebuilt.
func (s *Session) Earlier(step int) *engine.Scene {
	if earlier, found := s.main.Earlier(max(step, 0)); found {
		return earlier.Scene
	}
	return nil
}

// SetPhysics switches chains and wind on or off for the whole timeline, and replays to the present step.
func (s *Session) SetPhysics(on bool) {
	if s.setup.NoPhysics == on {
		s.setup.NoPhysics = !on
		s.Replay()
	}
}

// Seconds returns the time of the picture that Frame gives.
func (s *Session) Seconds() float64 {
	if s.paused || s.main.Seeking() {
		return float64(s.Now()) / message.StepsPerSecond
	}
	return (float64(s.Now()) - 1 + s.owed) / message.StepsPerSecond
}
