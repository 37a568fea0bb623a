package scene

import (
	"math"
	"time"
)

// Session is a scene that someone is watching and editing: a clock, a timeline that seeks
// exactly, a log of what was sent, and undo. Use it from one goroutine; replays run on others.
type Session struct {
	// OnStep, if set, is called after every step that is played.
	OnStep func(*Scene)

	main      *player
	reference *player // the other side of an A/B comparison

	paused             bool
	speed              float64
	owed               float64 // steps that the clock is ahead of the scene
	loopStart, loopEnd int
	sinceEdit          time.Duration

	log       []Cue
	recording bool
	view      *Camera
	yielding  bool // the view is on its way to the scene's camera

	history
	journal
}

// NewSession loads the document's files and runs step 0. The cues of options start the log.
func NewSession(cache *Cache, doc *Document, options Options) (*Session, error) {
	doc = doc.Clone()
	s := &Session{speed: 1, log: inStepOrder(options.Cues), history: history{saved: doc}}
	s.listener = options.OnNote
	options.Cues, options.OnNote = s.log, s.addNote
	live, err := New(cache, doc, options)
	if err != nil {
		return nil, err
	}
	options.refit = true
	_ = live.Step() // its failures are among the notes
	s.main = &player{cache: cache, options: options, doc: doc, live: live, exact: true, shelf: newShelf()}
	s.main.shelf.offer(live)
	return s, nil
}

// Close stops the work in the background.
func (s *Session) Close() {
	for _, p := range s.players() {
		p.stopReplay()
	}
}

func (s *Session) players() []*player {
	if s.reference == nil {
		return []*player{s.main}
	}
	return []*player{s.main, s.reference}
}

// Scene returns the scene as it is now, for reading. A seek replaces it, so ask again for each frame.
func (s *Session) Scene() *Scene { return s.main.live }

// Cache returns the files that the session reads from.
func (s *Session) Cache() *Cache { return s.main.cache }

// Now returns the step that is shown, or that a seek is on its way to.
func (s *Session) Now() int { return s.main.position() }

// Reached returns the latest step that has been shown.
func (s *Session) Reached() int { return s.main.reached }

const (
	// longestHitch is the most time that one Advance makes up for; the rest is dropped.
	longestHitch = 250 * time.Millisecond
	// editRest is the quiet time after which snapshots are rebuilt, so that a drag does not restart that on every frame.
	editRest = 300 * time.Millisecond
)

// Advance lets real time pass. Call it once for each displayed frame, also while paused.
func (s *Session) Advance(elapsed time.Duration) {
	s.main.collect(0)
	if !s.paused && !s.main.seeking() {
		const slack = 1e-6 // a frame time is rounded to nanoseconds
		s.owed += min(max(elapsed, 0), longestHitch).Seconds() * s.speed * StepsPerSecond
		steps := math.Floor(s.owed + slack)
		s.owed -= steps
		s.play(int(steps))
	} else if s.main.live.begun {
		s.play(1) // a step that was waiting for a file is finished even while paused
	}
	s.followMain()
	if s.sinceEdit += elapsed; s.sinceEdit >= editRest {
		s.main.refill()
	}
}

func (s *Session) play(steps int) {
	for ; steps > 0 && !s.main.seeking() && s.Now() < MaxStep; steps-- {
		if s.loopEnd > s.loopStart && s.Now() >= s.loopEnd && !s.paused {
			s.Seek(s.loopStart)
			continue
		}
		if !s.main.step(steps == 1) {
			return
		}
		if r := s.reference; r != nil && !r.seeking() && r.live.Now() == s.Now()-1 {
			r.step(steps == 1)
		}
		s.releaseView()
		if s.OnStep != nil {
			s.OnStep(s.main.live)
		}
	}
}

// Frame returns what to draw, between two steps if the clock is. It is valid until the next call.
func (s *Session) Frame() *Frame { return s.picture(s.main) }

func (s *Session) picture(p *player) *Frame {
	share := max(s.owed, 0)
	if s.paused {
		share = 1
	}
	frame := p.picture(share)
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
	if s.main.seeking() {
		s.Seek(s.Now() + 1)
		return
	}
	s.play(1)
}

// Loop returns the range that repeats; there is none unless end is after start.
func (s *Session) Loop() (start, end int) { return s.loopStart, s.loopEnd }

// SetLoop repeats the steps from start to end. Equal values end the loop.
func (s *Session) SetLoop(start, end int) { s.loopStart, s.loopEnd = max(start, 0), max(end, 0) }

// Seek goes to a step and gives, bit for bit, what playing the document and the log to it gives.
// A long replay goes on in the background: see Seeking.
func (s *Session) Seek(step int) {
	s.main.seek(min(max(step, 0), MaxStep), seekPatience)
	s.followMain()
}

// Seeking reports whether a seek is under way, and its progress from 0 to 1.
func (s *Session) Seeking() (progress float64, seeking bool) {
	if !s.main.seeking() {
		return 1, false
	}
	job := s.main.job
	return float64(int(job.at.Load())-job.from) / float64(max(job.to-job.from, 1)), true
}

// Busy reports whether a seek or a load is under way, so that Advance has work even while paused.
func (s *Session) Busy() bool {
	return s.main.seeking() || s.main.live.begun || s.reference != nil && s.reference.seeking()
}

// Wait blocks until any seek has arrived.
func (s *Session) Wait() {
	for _, p := range s.players() {
		for s.followMain(); p.seeking(); {
			p.collect(time.Second)
		}
	}
}

// Reload reads a changed file again and replays to the present step with it. If the file is
// damaged or half written, the last good one stays in place and the error says why.
func (s *Session) Reload(name string) error {
	changed, err := s.main.cache.Reload(name)
	if changed {
		s.Replay()
	}
	return err
}

// Replay drops every snapshot and replays to the present step. Call it after [Cache.Reload].
func (s *Session) Replay() {
	for _, p := range s.players() {
		p.invalidate(0)
		p.seek(p.position(), 0)
	}
}
