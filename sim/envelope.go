package sim

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/kazami/kazami/sim/internal/spec"
)

// Handle identifies a gust, a transient force or a multiplier. The caller chooses it, for example from
// [Handles]. Zero is unset: what starts under it cannot be stopped, and pushing it does nothing.
type Handle uint64

// IsSet reports whether the handle was ever given a value, not whether what it names is still there.
func (h Handle) IsSet() bool { return h != 0 }

// Handles counts from 1. A copy carries on from where the original stood.
type Handles struct{ last uint64 }

// Next returns a new handle.
func (h *Handles) Next() Handle { return Handle(atomic.AddUint64(&h.last, 1)) }

// envelope is a value that rises to a peak, holds and falls to zero.
type envelope struct {
	peak, rise, hold, decay float64
	elapsed                 float64
	stopped                 bool
}

// newEnvelope fits the ramps into the duration, compressing both if they are too long.
func newEnvelope(peak, duration, rise, decay float64) envelope {
	if duration <= 0 {
		return envelope{peak: peak}
	}
	rise, decay = max(rise, 0), max(decay, 0)
	if ramps := rise + decay; ramps > duration {
		return envelope{peak: peak, rise: rise * duration / ramps, decay: decay * duration / ramps}
	}
	return envelope{peak: peak, rise: rise, hold: duration - rise - decay, decay: decay}
}

// endless returns an envelope that holds until it is stopped.
func endless(peak, rise float64) envelope {
	return envelope{peak: peak, rise: max(rise, 0), hold: math.Inf(1)}
}

func (e *envelope) value() float64 {
	rise, hold := max(e.rise, 0), max(e.hold, 0)
	switch {
	case rise > spec.Epsilon && e.elapsed < rise:
		return e.peak * e.elapsed / rise
	case e.elapsed < rise+hold:
		return e.peak
	case e.decay <= spec.Epsilon:
		return 0
	}
	return e.peak * max(0, 1-(e.elapsed-rise-hold)/e.decay)
}

func (e *envelope) duration() float64 { return e.rise + e.hold + e.decay }

func (e *envelope) finished() bool { return e.elapsed >= e.duration() }

// fade starts a straight fall from the present value.
func (e *envelope) fade(seconds float64) {
	if seconds <= spec.Epsilon {
		seconds = 0
	}
	*e = envelope{peak: e.value(), decay: seconds, stopped: true}
}

// stop is a waiting request to end what has that handle.
type stop struct {
	handle Handle
	fade   float64
}

func checkFade(fade float64) error {
	var c spec.Checker
	c.Size("BlendOutTime", fade)
	return c.Err
}

// requestStop queues a stop, or overwrites the fade of one that waits for the same handle.
func (g *Group) requestStop(queue *[]stop, s stop) error {
	if err := checkFade(s.fade); err != nil || !s.handle.IsSet() {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.IndexFunc(*queue, func(other stop) bool { return other.handle == s.handle }); i >= 0 {
		(*queue)[i] = s
	} else {
		*queue = enqueue(*queue, s)
	}
	return nil
}

// enqueue appends to a queue that loses its oldest when it is full.
func enqueue[T any](queue []T, item T) []T { return append(newest(queue, MaxEffects-1), item) }

func newest[T any](list []T, count int) []T { return slices.Delete(list, 0, max(len(list)-count, 0)) }

// detached copies a list without sharing even its spare capacity.
func detached[T any](list []T) []T { return append([]T(nil), list...) }
