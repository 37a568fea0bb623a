package timeline

import (
	"slices"
	"sync"

	"github.com/kazami/kazami/internal/core/message"
)

// The budget of a store. A snapshot's size follows its number of bones, at about 0.6 KB for each.
const (
	firstSnapshotGap = message.StepsPerSecond
	mostSnapshots    = 320
	fewestSnapshots  = 8
	storedBones      = 160_000
)

// snapshotStore keeps evenly spaced snapshots of one run in bounded memory: when it is full, it drops
// every second one. It is safe for concurrent use.
type snapshotStore[S Stepper[S]] struct {
	mu        sync.Mutex
	gap       int
	snapshots []S // number i is of step i·gap
}

// offer stores a snapshot of s if that is the next one wanted.
func (h *snapshotStore[S]) offer(s S) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.Now() != len(h.snapshots)*h.gap {
		return
	}
	h.snapshots = append(h.snapshots, s.Copy())
	if len(h.snapshots) > min(max(storedBones/(s.Bones()+1), fewestSnapshots), mostSnapshots) {
		var kept []S
		for i := 0; i < len(h.snapshots); i += 2 {
			kept = append(kept, h.snapshots[i])
		}
		h.snapshots, h.gap = kept, 2*h.gap
	}
}

// latest returns the last snapshot at or before step.
func (h *snapshotStore[S]) latest(step int) (snapshot S, found bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.snapshots) == 0 {
		return snapshot, false
	}
	return h.snapshots[min(step/h.gap, len(h.snapshots)-1)], true
}

// covers reports whether no snapshot up to step is missing.
func (h *snapshotStore[S]) covers(step int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return step < len(h.snapshots)*h.gap
}

// before returns a new store with the snapshots that a change at step leaves valid.
func (h *snapshotStore[S]) before(step int) *snapshotStore[S] {
	if step == 0 {
		return &snapshotStore[S]{gap: firstSnapshotGap}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	valid := min((step+h.gap-1)/h.gap, len(h.snapshots))
	return &snapshotStore[S]{gap: h.gap, snapshots: slices.Clone(h.snapshots[:valid])}
}
