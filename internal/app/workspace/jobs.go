package workspace

import (
	"context"
	"math"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui/host"
)

// mailbox carries functions from any goroutine to the one that polls.
type mailbox struct {
	mu      sync.Mutex
	letters []func()
	wake    func()
}

func (m *mailbox) post(letter func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.letters = append(m.letters, letter); m.wake != nil {
		m.wake()
	}
}

func (m *mailbox) take() []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	letters := m.letters
	m.letters = nil
	return letters
}

func (m *mailbox) setWake(wake func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wake = wake
}

type job struct {
	label    host.Phrase
	loading  *asset.Cache // if set, its files give the progress
	stop     func()
	writing  bool
	progress atomic.Pointer[float64]
}

func newJob(format, subject string) *job {
	return &job{label: host.Phrase{Format: format, Subject: subject}}
}

func (j *job) report(done, total int) {
	j.progress.Store(new(float64(done) / math.Max(float64(total), 1)))
}

func (j *job) state() host.Job {
	state := host.Job{Label: j.label, Progress: -1, Stop: j.stop, Writing: j.writing}
	if progress := j.progress.Load(); progress != nil {
		state.Progress = *progress
	}
	if j.loading != nil {
		if names, _ := j.loading.Loading(); len(names) > 0 {
			state.Label.Subject = path.Base(names[0])
		}
	}
	return state
}

// start runs work on a goroutine of its own, and then finish within Poll.
func (w *Workspace) start(j *job, work func() error, finish func(error)) {
	w.jobs = append(w.jobs, j)
	go func() {
		err := work()
		w.mailbox.post(func() {
			w.unlist(j)
			finish(err)
		})
	}()
}

func (w *Workspace) unlist(j *job) {
	w.jobs = slices.DeleteFunc(w.jobs, func(other *job) bool { return other == j })
}

// prepare is start for work on the open scene: its result is dropped if another has been opened since.
func (w *Workspace) prepare(j *job, work func() error, apply func() error) {
	session := w.session
	j.loading = session.Cache()
	w.start(j, work, func(err error) {
		if err == nil && w.session == session {
			err = apply()
		}
		w.fail(err)
	})
}

// Background is that of host.Host.
func (w *Workspace) Background(label string, work func() error, done func()) {
	j := newJob("%s", label)
	w.prepare(j, work, func() error {
		if done != nil {
			done()
		}
		return nil
	})
	j.loading = nil
}

// export is start for work that writes a file and can be stopped.
func (w *Workspace) export(format, output string, work func(context.Context, *job) error, saved func()) {
	ctx, stop := context.WithCancel(w.ctx)
	j := newJob(format, baseName(output))
	j.stop, j.writing = stop, true
	w.exports.Add(1)
	w.start(j, func() error {
		defer w.exports.Done()
		return work(ctx, j)
	}, func(err error) {
		defer stop()
		switch {
		case err == nil:
			w.say(engine.LevelInfo, host.N("Saved %s"), output)
			saved()
		case ctx.Err() != nil:
			w.say(engine.LevelInfo, host.N("Stopped; %s was not written"), output)
		default:
			w.fail(err)
		}
	})
}
