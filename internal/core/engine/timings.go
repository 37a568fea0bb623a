package engine

import "time"

// Timings is the time that steps have spent in each stage, summed over all models.
type Timings struct {
	Steps    int
	Messages time.Duration // cues and scripts
	Sampling time.Duration // motion layers and morph weights
	Bones    time.Duration // bones and IK, before and after physics
	Physics  time.Duration // chains and wind
}

// Timings returns the totals since the last call. Only Steps is counted without Options.Profile.
func (s *Scene) Timings() Timings {
	timings := s.timings
	s.timings = Timings{}
	return timings
}

func (t *Timings) take(other *Timings) {
	t.Sampling += other.Sampling
	t.Bones += other.Bones
	t.Physics += other.Physics
	*other = Timings{}
}

// stopwatch reads the clock only when profiling, and never for a result.
type stopwatch struct {
	running bool
	last    time.Duration
}

// epoch lets a lap read only the monotonic clock.
var epoch = time.Now()

func (s *Scene) startStopwatch() stopwatch {
	if !s.options.Profile {
		return stopwatch{}
	}
	return stopwatch{true, time.Since(epoch)}
}

func (w *stopwatch) lap(total *time.Duration) {
	if w.running {
		now := time.Since(epoch)
		*total += now - w.last
		w.last = now
	}
}
