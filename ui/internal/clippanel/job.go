//go:build !headless

package clippanel

import (
	"context"
	"math"
	"sync/atomic"
)

// job is work on another goroutine that the panel looks at in each frame.
type job[T any] struct {
	stop     context.CancelFunc
	share    atomic.Uint64
	finished chan struct{}
	result   T
	err      error
}

func startJob[T any](work func(ctx context.Context, progress func(share float64)) (T, error)) *job[T] {
	ctx, stop := context.WithCancel(context.Background())
	j := &job[T]{stop: stop, finished: make(chan struct{})}
	go func() {
		defer close(j.finished)
		defer stop()
		j.result, j.err = work(ctx, func(share float64) { j.share.Store(math.Float64bits(share)) })
	}()
	return j
}

func (j *job[T]) progress() float64 { return math.Float64frombits(j.share.Load()) }

// done is false for a nil job.
func (j *job[T]) done() bool {
	if j == nil {
		return false
	}
	select {
	case <-j.finished:
		return true
	default:
		return false
	}
}

// cancel stops a job, if there is one, and forgets it.
func cancel[T any](j **job[T]) {
	if *j != nil {
		(*j).stop()
		*j = nil
	}
}
