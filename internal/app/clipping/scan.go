package clipping

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/kazami/kazami/internal/core/engine"
)

// Interval is the number of steps between the moments that a scan looks at.
const Interval = 6

// Scan says how a scene is searched.
type Scan struct {
	From, To int // steps, both included
	Every    int // steps between moments; 0 is Interval
	Workers  int // 0 is one for each core
	// OnStep, if set, is called after each step that is run, also before From.
	OnStep func(*engine.Scene)
}

// Sample is the pairs that clip at one step.
type Sample struct {
	Step      int
	Crossings []Crossing
}

// Scan plays a scene and measures it on other goroutines. The result does not depend on their number.
func (d *Detector) Scan(ctx context.Context, s *engine.Scene, scan Scan) ([]Sample, error) {
	every, workers := cmp.Or(scan.Every, Interval), cmp.Or(scan.Workers, runtime.GOMAXPROCS(0))
	samples := make([]Sample, max(scan.To-scan.From+every, 0)/every)
	spare := make(chan *Moment, workers)
	for range workers {
		spare <- &Moment{}
	}
	var measuring sync.WaitGroup
	defer measuring.Wait()
	for s.Now() < scan.To {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := s.Step(); err != nil {
			return nil, err
		}
		if scan.OnStep != nil {
			scan.OnStep(s)
		}
		if since := s.Now() - scan.From; since >= 0 && since%every == 0 {
			moment, sample := <-spare, &samples[since/every]
			moment.Take(s)
			sample.Step = s.Now()
			measuring.Go(func() {
				sample.Crossings = d.Measure(moment)
				spare <- moment
			})
		}
	}
	measuring.Wait()
	dropPassingShapes(samples)
	return samples, nil
}
