package scene

import (
	"maps"
	"slices"
	"sync"
)

// Snapshot is all of a scene's changing state at one moment. It can be restored any number of times.
type Snapshot struct{ state state }

// Step returns the last step that had run when the snapshot was taken.
func (s *Snapshot) Step() int { return s.state.next - 1 }

// Snapshot saves the scene as it is between two steps.
func (s *Scene) Snapshot() *Snapshot { return &Snapshot{s.clone()} }

// Restore returns the scene to a snapshot. Models obtained before are no longer the scene's.
func (s *Scene) Restore(snapshot *Snapshot) { s.state = snapshot.state.clone() }

// Fork returns a second scene, with the same cues, that goes on from a snapshot and sends no notes.
func (s *Scene) Fork(snapshot *Snapshot) *Scene {
	fork := blank(s.cache, s.options)
	fork.options.OnNote = nil
	fork.Restore(snapshot)
	return fork
}

func (s *state) clone() state {
	c := *s
	c.queue = slices.Clone(s.queue[s.handled:])
	c.handled = 0
	c.posted = slices.Clone(s.posted)
	c.alarms = slices.Clone(s.alarms)
	c.values = maps.Clone(s.values)
	c.globals = maps.Clone(s.globals)
	c.seen = maps.Clone(s.seen)
	c.retuned = maps.Clone(s.retuned)
	c.scripts = slices.Clone(s.scripts)
	for i := range c.scripts {
		c.scripts[i].machine = c.scripts[i].machine.Clone()
	}
	c.models = slices.Clone(s.models)
	for i, m := range s.models {
		c.models[i] = m.clone()
	}
	c.air = s.air.clone()
	c.linkModels()
	return c
}

// The budget of a shelf. A snapshot's size follows its number of bones, at under 1 KB for each.
const (
	firstSnapshotGap = StepsPerSecond
	mostSnapshots    = 160
	fewestSnapshots  = 8
	shelvedBones     = 120_000
)

// shelf keeps evenly spaced snapshots of one run in bounded memory: when it is full, it drops
// every second one. It is safe for concurrent use.
type shelf struct {
	mu        sync.Mutex
	gap       int
	snapshots []*Snapshot // number i is of step i·gap
}

func newShelf() *shelf { return &shelf{gap: firstSnapshotGap} }

// offer stores a snapshot of s if that is the next one wanted.
func (h *shelf) offer(s *Scene) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.Now() != len(h.snapshots)*h.gap {
		return
	}
	h.snapshots = append(h.snapshots, s.Snapshot())
	bones := 1
	for _, m := range s.models {
		bones += m.Rig().Skeleton.Len()
	}
	if len(h.snapshots) > min(max(shelvedBones/bones, fewestSnapshots), mostSnapshots) {
		var kept []*Snapshot
		for i := 0; i < len(h.snapshots); i += 2 {
			kept = append(kept, h.snapshots[i])
		}
		h.snapshots, h.gap = kept, 2*h.gap
	}
}

// latest returns the last snapshot at or before step, or nil.
func (h *shelf) latest(step int) *Snapshot {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.snapshots) == 0 {
		return nil
	}
	return h.snapshots[min(step/h.gap, len(h.snapshots)-1)]
}

// covers reports whether no snapshot up to step is missing.
func (h *shelf) covers(step int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return step < len(h.snapshots)*h.gap
}

// before returns a new shelf with the snapshots that a change at step leaves valid.
func (h *shelf) before(step int) *shelf {
	h.mu.Lock()
	defer h.mu.Unlock()
	valid := min((step+h.gap-1)/h.gap, len(h.snapshots))
	return &shelf{gap: h.gap, snapshots: slices.Clone(h.snapshots[:valid])}
}
