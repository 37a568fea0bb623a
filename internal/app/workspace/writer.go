package workspace

import (
	"maps"
	"slices"
	"sync"
)

// backgroundWriter keeps files up to date in the background, so that a slow disk does not hold up a frame.
type backgroundWriter struct {
	report func(error)

	mu      sync.Mutex
	waiting map[string]func() error // by file; a later write replaces one that has not begun
	busy    bool
	idle    *sync.Cond
	failed  map[string]func() error // to be tried again; a failure is reported only the first time
}

func newBackgroundWriter(report func(error)) *backgroundWriter {
	s := &backgroundWriter{report: report, waiting: map[string]func() error{}, failed: map[string]func() error{}}
	s.idle = sync.NewCond(&s.mu)
	return s
}

func (s *backgroundWriter) put(file string, write func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[file] = write
	if !s.busy {
		s.busy = true
		go s.work()
	}
}

func (s *backgroundWriter) work() {
	for batch := s.next(); len(batch) > 0; batch = s.next() {
		for _, file := range slices.Sorted(maps.Keys(batch)) {
			if err := batch[file](); s.noteResult(file, batch[file], err) {
				s.report(err)
			}
		}
	}
}

// noteResult reports whether a write is a file's first to fail.
func (s *backgroundWriter) noteResult(file string, write func() error, err error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := s.failed[file]
	delete(s.failed, file)
	if err != nil {
		s.failed[file] = write
	}
	return err != nil && !known
}

// retry repeats the writes that have failed, as a full disk may have room again.
func (s *backgroundWriter) retry() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.busy && len(s.failed) > 0 {
		s.waiting, s.busy = maps.Clone(s.failed), true
		go s.work()
	}
}

// forget gives up a file's failed write. Call it after flush.
func (s *backgroundWriter) forget(file string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.failed, file)
}

func (s *backgroundWriter) next() map[string]func() error {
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
func (s *backgroundWriter) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.busy {
		s.idle.Wait()
	}
}
