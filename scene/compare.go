package scene

// Compare starts an A/B comparison. The present tuning is kept as the reference, which plays on
// with the same motions, log, seed and clock while the session's own tuning is edited.
func (s *Session) Compare() {
	s.EndCompare()
	live := s.main.live.Fork(s.main.live.Snapshot())
	s.reference = &player{
		cache: s.main.cache, options: live.options, doc: s.main.doc,
		live: live, exact: s.main.exact, shelf: s.main.shelf.before(MaxStep),
	}
	s.referencePatches = s.patches
}

// EndCompare drops the reference.
func (s *Session) EndCompare() {
	if s.reference != nil {
		s.reference.stopReplay()
		s.reference = nil
	}
}

// Reference returns the other side of the comparison, or nils if there is none.
func (s *Session) Reference() (*Scene, *Frame) {
	if s.reference == nil {
		return nil, nil
	}
	return s.reference.live, s.picture(s.reference)
}

// SwapCompare exchanges the two sides, as an edit that can be undone.
func (s *Session) SwapCompare() error {
	if s.recording {
		return errRecording
	}
	if s.reference == nil {
		return nil
	}
	s.EndEdit()
	s.remember(swapLabel)
	s.EndEdit()
	s.swapSides()
	return nil
}

const swapLabel = "Swap A and B"

func (s *Session) swapSides() {
	a, b := s.main, s.reference
	a.options.OnNote, b.options.OnNote = nil, s.addNote
	a.live.options, b.live.options = a.options, b.options
	b.reached = max(a.reached, b.reached)
	s.main, s.reference = b, a
	s.patches, s.referencePatches = s.referencePatches, s.patches
}

// followMain keeps the reference at the session's step.
func (s *Session) followMain() {
	r := s.reference
	if r == nil {
		return
	}
	if r.collect(0); r.seeking() && !s.main.seeking() && r.job.to <= s.Now() {
		return // it catches up when it has arrived
	}
	const catchUp = StepsPerSecond
	if behind := s.Now() - r.position(); behind < 0 || behind > catchUp {
		r.seek(s.Now(), seekPatience)
	}
	for !r.seeking() && r.live.Now() < s.Now() {
		if !r.step(false) {
			return
		}
	}
}
