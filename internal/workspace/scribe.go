package workspace

import (
	"maps"
	"slices"
	"sync"
)

// scribe keeps files up to date in the background, so that a slow disk does not hold up a frame.
type scribe struct {
	report func(error)

	mu      sync.Mutex
	waiting map[string]func() error // by file; a later write replaces one that has not begun
	busy    bool
	idle    *sync.Cond

	failing map[string]bool // a file's failure is reported once, until it has been written again
}

func newScribe(report func(error)) *scribe {
	s := &scribe{report: report, waiting: map[string]func() error{}, failing: map[string]bool{}}
	s.idle = sync.NewCond(&s.mu)
	return s
}

func (s *scribe) put(file string, write func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting[file] = write; !s.busy {
		s.busy = true
		go s.work()
	}
}

func (s *scribe) work() {
	for batch := s.next(); len(batch) > 0; batch = s.next() {
		for _, file := range slices.Sorted(maps.Keys(batch)) {
			err := batch[file]()
			if err != nil && !s.failing[file] {
				s.report(err)
			}
			s.failing[file] = err != nil
		}
	}
}

func (s *scribe) next() map[string]func() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := s.waiting
	if s.waiting = map[string]func() error{}; len(batch) == 0 {
		s.busy = false
		s.idle.Broadcast()
	}
	return batch
}

// flush waits until everything has been written.
func (s *scribe) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.busy {
		s.idle.Wait()
	}
}
