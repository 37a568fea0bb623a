package editor

import (
	"time"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// playback is the half of a session that plays: its clock, the scenes of both sides and their pictures. It is
// given each revision to show, and changes none.
type playback struct {
	cache     *asset.Cache
	setup     engine.Setup
	take      []message.Cue
	main      *player
	reference *player // the other side of an A/B comparison
	changes   int     // see Revision
	sinceEdit time.Duration

	paused             bool
	speed              float64
	owed               float64 // steps that the clock is ahead of the scene
	loopStart, loopEnd int

	preview  preview
	view     *engine.Camera
	yielding bool // the view is on its way to the scene's camera
	console
}

// Close stops the work in the background.
func (s *playback) Close() {
	s.preview.drop()
	for _, p := range s.players() {
		p.Stop()
	}
}

func (s *playback) players() []*player {
	if s.reference == nil {
		return []*player{s.main}
	}
	return []*player{s.main, s.reference}
}

// Scene returns the scene as it is now, for reading. A seek replaces it, so ask again for each frame.
func (s *playback) Scene() *engine.Scene { return s.main.Live.Scene }

// Cache returns the files that the session reads from.
func (s *playback) Cache() *asset.Cache { return s.cache }

// Env returns the Env of the session's options.
func (s *playback) Env() func(name string) string { return s.setup.Env }

// Revision returns a number that changes whenever what is played may have: with an edit, a cue, an undo or a reload.
func (s *playback) Revision() int { return s.changes }

// Now returns the step that is shown, or that a seek is on its way to.
func (s *playback) Now() int { return s.main.Position() }

// Reached returns the latest step that has been shown.
func (s *playback) Reached() int { return s.main.Reached }

// Frame returns what to draw, between two steps if the clock is. It is valid until the next call.
func (s *playback) Frame() *display.Frame { return s.picture(s.main) }

func (s *playback) picture(p *player) *display.Frame {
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
func (s *playback) Paused() bool { return s.paused }

// SetPaused stops or starts the clock.
func (s *playback) SetPaused(paused bool) {
	if s.paused != paused {
		s.paused, s.owed, s.main.continuous = paused, 0, false
	}
}

// Speed returns how fast scene time runs against real time.
func (s *playback) Speed() float64 { return s.speed }

// SetSpeed sets slow motion or fast forward, from 0.01 to 16. Steps keep their length, so results do not change.
func (s *playback) SetSpeed(speed float64) {
	if speed > 0 {
		s.speed = min(max(speed, 0.01), 16)
	}
}

// Loop returns the range that repeats; there is none unless end is after start.
func (s *playback) Loop() (start, end int) { return s.loopStart, s.loopEnd }

// SetLoop repeats the steps from start to end. Equal values end the loop.
func (s *playback) SetLoop(start, end int) { s.loopStart, s.loopEnd = max(start, 0), max(end, 0) }

// Seek goes to a step and gives, bit for bit, what playing the document and the take to it gives.
// A long replay goes on in the background: see Seeking.
func (s *playback) Seek(step int) {
	s.main.Seek(min(max(step, 0), message.MaxStep), seekPatience)
	s.followMain()
}

// Seeking reports whether a seek is under way, and its progress from 0 to 1.
func (s *playback) Seeking() (progress float64, seeking bool) {
	return s.main.Progress(), s.main.Seeking()
}

// Busy reports whether a seek or a load is under way, so that Advance has work even while paused.
func (s *playback) Busy() bool {
	return s.main.Seeking() || s.main.Live.Loading() || s.paused && s.preview.stale || s.reference != nil && s.reference.Seeking()
}

// Replaying reports that the picture stays as it is until a replay in the background has ended.
func (s *playback) Replaying() bool {
	return s.main.Replaying() && (s.main.Seeking() || s.paused && s.preview.job == nil && s.preview.pending == nil)
}

// Reload reads a changed file again and replays to the present step with it. If the file is
// damaged or half written, the last good one stays in place and the error says why.
func (s *playback) Reload(name string) error {
	changed, err := s.cache.Reload(name)
	if changed {
		s.Replay()
	}
	return err
}

// Replay drops every snapshot and replays to the present step. Call it after Cache.Reload.
func (s *playback) Replay() {
	s.preview.drop()
	s.preview = preview{}
	for _, p := range s.players() {
		s.use(p, p.doc, 0)
		p.Seek(p.Position(), 0)
	}
}

// Earlier returns a scene of its own, for replaying the recent past from the last snapshot at or before
// a step. It returns nil while the snapshots up to there are being rebuilt.
func (s *playback) Earlier(step int) *engine.Scene {
	if earlier, found := s.main.Earlier(max(step, 0)); found {
		return earlier.Scene
	}
	return nil
}

// SetPhysics switches chains and wind on or off for the whole timeline, and replays to the present step.
func (s *playback) SetPhysics(on bool) {
	if s.setup.NoPhysics == on {
		s.setup.NoPhysics = !on
		s.Replay()
	}
}

// Seconds returns the time of the picture that Frame gives.
func (s *playback) Seconds() float64 {
	if s.paused || s.main.Seeking() {
		return float64(s.Now()) / message.StepsPerSecond
	}
	return (float64(s.Now()) - 1 + s.owed) / message.StepsPerSecond
}
