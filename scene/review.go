package scene

// Earlier returns a scene of its own, for replaying the recent past from the last snapshot at or before
// a step. It returns nil while the snapshots up to there are being rebuilt.
func (s *Session) Earlier(step int) *Scene {
	if step = max(step, 0); !s.main.shelf.covers(step) {
		return nil
	}
	return s.main.live.Fork(s.main.shelf.latest(step))
}

// SetPhysics switches chains and wind on or off for the whole timeline, and replays to the present step.
func (s *Session) SetPhysics(on bool) {
	if s.main.options.NoPhysics != on {
		return
	}
	for _, p := range s.players() {
		p.options.NoPhysics = !on
	}
	s.Replay()
}
