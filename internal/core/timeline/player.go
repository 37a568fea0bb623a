package timeline

import (
	"sync/atomic"
	"time"
)

// Stepper is a running scene, or a snapshot of one.
type Stepper[S any] interface {
	Now() int      // the last step that has run
	OpenStep() int // the first step whose cues can still be added to
	Step() error
	TryStep() (done bool, err error) // does not wait for a file
	Copy() S
	Bones() int
}

// Source makes the scenes of one document and schedule. It never changes, since replays call it on other goroutines.
type Source[S any] interface {
	Start() (S, error)
	Resume(snapshot S) S
}

// Player keeps a source playable at any step.
type Player[S Stepper[S]] struct {
	Live S
	// Exact says that Live is what a replay gives. An edit acts on Live at once, which makes it inexact.
	Exact   bool
	Reached int // the latest step that has been shown
	// OnArrival is called when a seek has replaced Live, or could not.
	OnArrival func(error)

	source    Source[S]
	store     *snapshotStore[S]
	job       *replay[S]
	changedAt int // the step that was shown at the last change
}

// replay runs a scene of its own in the background, storing snapshots on the way.
type replay[S Stepper[S]] struct {
	from, to  int
	shown     bool // it replaces the live scene when it is done
	optional  bool // nothing waits for it
	at        atomic.Int64
	cancelled atomic.Bool
	done      chan struct{}

	// Valid once done is closed.
	scene S
	err   error
}

// NewPlayer takes over a scene of the source that has run step 0.
func NewPlayer[S Stepper[S]](source Source[S], live S) *Player[S] {
	p := &Player[S]{Live: live, Exact: true, source: source, store: new(snapshotStore[S]).before(0)}
	p.store.offer(live)
	return p
}

// Fork returns a second player, at the same step and with the same snapshots.
func (p *Player[S]) Fork() *Player[S] {
	return &Player[S]{Live: p.source.Resume(p.Live), Exact: p.Exact, source: p.source, store: p.store.before(Never)}
}

func (p *Player[S]) startReplay(to int, shown bool) {
	p.Stop()
	start, found := p.store.latest(to)
	if now := p.Live.Now(); p.Exact && now <= to && (!found || start.Now() < now) && p.store.covers(now) {
		start, found = p.Live.Copy(), true
	}
	job := &replay[S]{to: to, shown: shown, done: make(chan struct{})}
	if found {
		job.from = start.Now()
	}
	job.at.Store(int64(job.from))
	p.job = job
	go job.run(p.source, start, found, p.store)
}

func (r *replay[S]) run(source Source[S], start S, resume bool, store *snapshotStore[S]) {
	defer close(r.done)
	if resume {
		r.scene = source.Resume(start)
	} else if r.scene, r.err = source.Start(); r.err != nil {
		return
	}
	for r.scene.Now() < r.to && !r.cancelled.Load() {
		_ = r.scene.Step() // its failures are among its notes
		store.offer(r.scene)
		r.at.Store(int64(r.scene.Now()))
	}
}

// Stop ends the work in the background.
func (p *Player[S]) Stop() {
	if p.job != nil {
		p.job.cancelled.Store(true)
		p.job = nil
	}
}

// Seeking reports whether a seek is under way.
func (p *Player[S]) Seeking() bool { return p.job != nil && p.job.shown && !p.job.optional }

// Progress returns how far a seek has come, from 0 to 1.
func (p *Player[S]) Progress() float64 {
	if !p.Seeking() {
		return 1
	}
	return float64(int(p.job.at.Load())-p.job.from) / float64(max(p.job.to-p.job.from, 1))
}

// Position is the step that is shown, or about to be.
func (p *Player[S]) Position() int {
	if p.Seeking() {
		return p.job.to
	}
	return p.Live.Now()
}

// Seek replays to a step. After patience it returns, and the replay goes on in the background.
func (p *Player[S]) Seek(step int, patience time.Duration) {
	if p.Exact && !p.Seeking() && step == p.Live.Now() {
		return
	}
	if !p.Seeking() || p.job.to != step {
		p.startReplay(step, true)
	}
	p.Collect(patience)
}

// Collect takes the result of a replay that ends within patience.
func (p *Player[S]) Collect(patience time.Duration) {
	job := p.job
	if job == nil || !job.endsWithin(patience) {
		return
	}
	if p.job = nil; !job.shown {
		return
	}
	if job.err == nil {
		p.Live, p.Exact, p.Reached = job.scene, true, max(p.Reached, job.to)
	}
	p.OnArrival(job.err)
}

func (r *replay[S]) endsWithin(patience time.Duration) bool {
	select {
	case <-r.done:
		return true
	default:
	}
	if patience <= 0 {
		return false
	}
	select {
	case <-r.done:
		return true
	case <-time.After(patience):
		return false
	}
}

// Refill rebuilds, in the background, the snapshots up to where the last change was made. Those after
// it are left to a seek, or every step that is played after an edit would be simulated twice.
func (p *Player[S]) Refill() {
	if to := min(p.changedAt, p.Position()); p.job == nil && !p.store.covers(to) {
		p.startReplay(to, false)
	}
}

// Replaying reports that a replay which is to replace the live scene has not ended yet.
func (p *Player[S]) Replaying() bool { return p.job != nil && p.job.shown && !p.job.endsWithin(0) }

// Earlier returns a scene of its own from the last snapshot at or before a step, unless one up to there is missing.
func (p *Player[S]) Earlier(step int) (scene S, found bool) {
	if !p.store.covers(step) {
		return scene, false
	}
	snapshot, _ := p.store.latest(step)
	return p.source.Resume(snapshot), true
}

// Change takes a new source, which differs from the old one from a step on.
func (p *Player[S]) Change(source Source[S], from int) {
	p.source, p.store, p.changedAt = source, p.store.before(from), p.Position()
	p.Exact = p.Exact && from >= p.Live.OpenStep()
	if p.Seeking() {
		p.startReplay(p.job.to, true)
	} else {
		p.Stop()
	}
}

// Step runs the live scene once, unless it has to wait for a file.
func (p *Player[S]) Step() bool {
	if p.job != nil && p.job.optional {
		p.Stop()
	}
	if done, _ := p.Live.TryStep(); !done { // its failures are among its notes
		return false
	}
	if p.Exact {
		p.store.offer(p.Live)
	}
	p.Reached = max(p.Reached, p.Live.Now())
	return true
}
