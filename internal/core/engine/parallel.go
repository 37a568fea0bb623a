package engine

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// parallelBones is the size of scene from which sharing its models between threads repays waking them.
const parallelBones = 1500

// batch is one step's models, handed out to threads. Each model only reads what it shares with
// others, so the result does not depend on which thread takes it.
type batch struct {
	scene   *Scene
	taken   atomic.Int64
	helping sync.WaitGroup
}

// idleWorkers reaches threads that every scene shares. They persist because starting one allocates.
var idleWorkers = sync.OnceValue(func() chan *batch {
	work := make(chan *batch)
	for range runtime.NumCPU() - 1 {
		go func() {
			for b := range work {
				b.run()
				b.helping.Done()
			}
		}()
	}
	return work
})

// run updates free-standing models, each followed by whatever rides on it.
func (b *batch) run() {
	models := b.scene.models
	for next := b.taken.Add(1) - 1; next < int64(len(models)); next = b.taken.Add(1) - 1 {
		if m := models[next]; m.parent == nil && !m.heldBack {
			updateWithRiders(b.scene, m)
		}
	}
}

func updateWithRiders(s *Scene, m *Model) {
	updateModel(s, m)
	for _, rider := range m.riders {
		updateWithRiders(s, rider)
	}
}

func stepModels(s *Scene) {
	b := &s.batch
	b.scene = s
	b.taken.Store(0)
	bones := 0
	for _, m := range s.models {
		bones += len(m.solved.World)
		m.heldBack = m.parent == nil && m.reachesForModels()
	}
	if bones >= parallelBones {
		for range min(runtime.GOMAXPROCS(0), len(s.models)) - 1 {
			b.helping.Add(1)
			select {
			case idleWorkers() <- b:
			default:
				b.helping.Done()
			}
		}
	}
	b.run()
	b.helping.Wait()
	for _, m := range s.models {
		updateAfterGoals(s, m)
	}
	for _, m := range s.models {
		reportEvents(s, m)
		s.timings.take(&m.timings)
	}
	removeFaded(s)
}
