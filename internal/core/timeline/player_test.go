package timeline

import (
	"sync/atomic"
	"testing"
	"time"
)

// counter is a scene that only counts the steps that all of its copies have run.
type counter struct {
	now int
	ran *atomic.Int64
}

func (c *counter) Now() int       { return c.now }
func (c *counter) OpenStep() int  { return c.now + 1 }
func (c *counter) Bones() int     { return 300 }
func (c *counter) Copy() *counter { return new(*c) }

func (c *counter) Step() error {
	c.now++
	c.ran.Add(1)
	return nil
}

func (c *counter) TryStep() (bool, error)      { return true, c.Step() }
func (c *counter) Start() (*counter, error)    { return &counter{-1, c.ran}, nil }
func (*counter) Resume(from *counter) *counter { return from.Copy() }

func TestNoStepIsSimulatedTwice(t *testing.T) {
	const minute = 3600
	source := &counter{ran: new(atomic.Int64)}
	p := NewPlayer[*counter](source, source.Copy())
	p.OnArrival = func(error) {}
	settle := func() {
		for p.Refill(); p.job != nil; p.Refill() {
			p.Collect(time.Minute)
		}
	}
	costs := func(what string, most int, do func()) {
		t.Helper()
		before := source.ran.Load()
		do()
		if settle(); source.ran.Load()-before > int64(most) {
			t.Errorf("%s ran %d steps, want at most %d", what, source.ran.Load()-before, most)
		}
	}
	costs("a first seek", minute, func() { p.Seek(minute, 0) })
	costs("a seek ahead", 9*minute, func() { p.Seek(10*minute, 0) })
	costs("a seek back", 120, func() { p.Seek(5*minute+119, 0) })
	costs("an edit while paused", 5*minute+120, func() {
		p.Change(source, 0)
		p.Refine()
	})
	costs("an edit and a minute of play", 6*minute+120, func() {
		p.Change(source, 0)
		for range minute {
			settle()
			p.Step()
		}
	})
}
