package scene

import (
	"sync/atomic"
	"time"
)

// seekPatience is how long a seek may hold up its caller before it goes on in the background.
const seekPatience = 40 * time.Millisecond

// player keeps one document and log playable at any step.
type player struct {
	cache   *Cache
	options Options // its Cues are the log
	doc     *Document

	live *Scene
	// exact says that live is what a replay gives. An edit acts on live at once, which makes it inexact.
	exact   bool
	shelf   *shelf
	reached int // the latest step that has been shown
	job     *replay

	previous, frame Frame
	continuous      bool // previous is the step before live's
}

// replay runs a scene of its own in the background, shelving snapshots on the way.
type replay struct {
	from, to  int
	shown     bool // it replaces the live scene when it is done
	at        atomic.Int64
	cancelled atomic.Bool
	done      chan struct{}

	// Valid once done is closed.
	scene *Scene
	notes []Note
	err   error
}

func (p *player) startReplay(to int, shown bool) {
	p.stopReplay()
	start := p.shelf.latest(to)
	if now := p.live.Now(); p.exact && now <= to && (start == nil || start.Step() < now) && p.shelf.covers(now) {
		start = p.live.Snapshot()
	}
	job := &replay{to: to, shown: shown, done: make(chan struct{})}
	if start != nil {
		job.from = start.Step()
	}
	job.at.Store(int64(job.from))
	p.job = job
	go job.run(p.cache, p.doc, p.options, start, p.shelf)
}

func (r *replay) run(cache *Cache, doc *Document, options Options, start *Snapshot, shelf *shelf) {
	defer close(r.done)
	const mostNotes = 100
	options.OnNote = func(note Note) {
		if note.Level >= LevelWarning && len(r.notes) < mostNotes {
			r.notes = append(r.notes, note)
		}
	}
	if start != nil {
		r.scene = blank(cache, options)
		r.scene.Restore(start)
	} else if r.scene, r.err = New(cache, doc, options); r.err != nil {
		return
	}
	for r.scene.Now() < r.to && !r.cancelled.Load() {
		_ = r.scene.Step() // its failures are among the notes
		shelf.offer(r.scene)
		r.at.Store(int64(r.scene.Now()))
	}
}

func (p *player) stopReplay() {
	if p.job != nil {
		p.job.cancelled.Store(true)
		p.job = nil
	}
}

func (p *player) seeking() bool { return p.job != nil && p.job.shown }

// position is the step that is shown, or about to be.
func (p *player) position() int {
	if p.seeking() {
		return p.job.to
	}
	return p.live.Now()
}

func (p *player) seek(step int, patience time.Duration) {
	if p.exact && !p.seeking() && step == p.live.Now() {
		return
	}
	if !p.seeking() || p.job.to != step {
		p.startReplay(step, true)
	}
	p.collect(patience)
}

// collect takes the result of a replay that ends within patience.
func (p *player) collect(patience time.Duration) {
	job := p.job
	if job == nil || !job.endsWithin(patience) {
		return
	}
	p.job = nil
	if !job.shown {
		return
	}
	for _, note := range job.notes {
		p.note(note)
	}
	if job.err != nil {
		p.note(Note{Step: p.live.Now(), Level: LevelError, Text: job.err.Error()})
		return
	}
	job.scene.options = p.options
	p.live, p.exact, p.continuous = job.scene, true, false
	p.reached = max(p.reached, job.to)
}

func (r *replay) endsWithin(patience time.Duration) bool {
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

func (p *player) note(note Note) {
	if p.options.OnNote != nil {
		p.options.OnNote(note)
	}
}

// refill rebuilds missing snapshots in the background.
func (p *player) refill() {
	if p.job == nil && !p.shelf.covers(p.reached) {
		p.startReplay(p.reached, false)
	}
}

// invalidate forgets whatever a change at step makes wrong.
func (p *player) invalidate(step int) {
	if p.shelf = p.shelf.before(step); step == 0 {
		p.shelf = newShelf()
	}
	p.live.options.Cues = p.options.Cues
	p.exact = p.exact && step >= p.live.openStep()
	if p.seeking() {
		p.startReplay(p.job.to, true)
	} else {
		p.stopReplay()
	}
}

// step runs the live scene once, unless it has to wait for a file.
func (p *player) step(keepPrevious bool) bool {
	if p.continuous = keepPrevious; keepPrevious {
		p.live.Capture(&p.previous)
	}
	if done, _ := p.live.TryStep(); !done { // its failures are among the notes
		p.continuous = false
		return false
	}
	if p.exact {
		p.shelf.offer(p.live)
	}
	p.reached = max(p.reached, p.live.Now())
	return true
}

// picture returns the frame that lies share of the way from the previous step to this one.
func (p *player) picture(share float64) *Frame {
	p.live.Capture(&p.frame)
	if p.continuous && share < 1 {
		p.frame.blendFrom(&p.previous, share, !p.live.director.cut)
	}
	return &p.frame
}
