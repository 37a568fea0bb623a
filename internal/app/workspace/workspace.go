// Package workspace is the window's host. It opens, saves and watches files, keeps drafts of
// unsaved work, records, exports and remembers settings.
package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui/host"
)

// Options say how a workspace starts.
type Options struct {
	Source capture.Source
	Record string            // a cue file to write from step 0
	OnNote func(engine.Note) // told of the notes of every scene; may be nil
	Link   *pipe.Link        // to standard input and output; may be nil
	Pipe   bool              // use the link even if the scene does not ask for it
	// Folder holds the settings and the drafts. With none, neither is kept.
	Folder string
}

// DefaultFolder returns the user's own Options.Folder.
func DefaultFolder() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "kazami")
}

// Workspace is a host.Host. Use it from one goroutine.
type Workspace struct {
	session  *editor.Session
	origin   origin
	env      capture.Env
	onNote   func(engine.Note)
	link     *pipe.Link
	opening  *job
	starting bool
	failure  error
	choice   *host.Choice

	settings  settingsFile
	drafts    drafts
	recording *recording
	watcher   *watcher
	reloading sync.Mutex
	lastChore time.Time

	jobs    []*job
	notices []host.Phrase
	mailbox mailbox
	writer  *backgroundWriter
	exports sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelFunc
}

var _ host.Host = (*Workspace)(nil)

// New starts to load the first scene: see host.State.Starting.
func New(options Options) (*Workspace, error) {
	empty, err := capture.Source{}.OpenSession(capture.NewCache(), engine.Options{})
	if err != nil {
		return nil, err
	}
	w := &Workspace{session: empty, env: options.Source.Env, onNote: options.OnNote, link: options.Link, starting: true}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	w.writer = newBackgroundWriter(func(err error) { w.mailbox.post(func() { w.fail(err) }) })
	w.watcher = newWatcher(func(names []string) { w.mailbox.post(func() { w.reload(names) }) })
	if options.Folder != "" {
		w.settings.path, w.drafts.folder = filepath.Join(options.Folder, "settings.toml"), filepath.Join(options.Folder, "drafts")
	}
	w.settings.load()
	w.drafts.claimOrphans()
	w.openFirst(options)
	return w, nil
}

func (w *Workspace) openFirst(options Options) {
	w.open(options.Source, func(err error) {
		if choice, isChoice := errors.AsType[*asset.ChoiceError](err); isChoice {
			w.starting, w.choice = false, &host.Choice{Archive: choice.Archive, Files: choice.Choices, Open: func(file string) {
				options.Source.Inputs = choice.Inputs(file)
				w.openFirst(options)
			}}
			return
		}
		if err == nil && options.Record != "" {
			err = w.recordKeepingEarlier(options.Record)
		}
		w.startPipe(options.Pipe)
		if w.starting {
			w.starting, w.failure = false, err
		} else { // the window is up, and stays
			w.fail(err)
		}
	})
}

// Close stops exports, and finishes the recording and the settings. Unsaved changes stay as a
// draft if keepDraft is set. The error is that of a recording that could not be completed.
func (w *Workspace) Close(keepDraft bool) error {
	w.SetWake(nil)
	w.cancel()
	w.watcher.close()
	w.settings.store(w.writer)
	if keepDraft {
		w.autosave()
	} else {
		w.drafts.clear(w.writer)
	}
	err := w.stopRecording()
	w.writer.flush()
	w.drafts.release()
	w.exports.Wait() // they remove their unfinished files
	w.session.Close()
	return err
}

// SetWake is that of host.Host.
func (w *Workspace) SetWake(wake func()) { w.mailbox.setWake(wake) }

// Settings is that of host.Host.
func (w *Workspace) Settings() *host.Settings { return &w.settings.now }

// choreInterval is the most work that a kill can lose.
const choreInterval = 500 * time.Millisecond

// Poll is that of host.Host.
func (w *Workspace) Poll(now time.Time) host.State {
	letters := w.mailbox.take()
	for _, deliver := range letters {
		deliver()
	}
	w.drivePipe()
	if now.Sub(w.lastChore) >= choreInterval {
		w.lastChore = now
		w.watch()
		w.writer.retry()
		w.autosave()
		w.writeRecording()
		w.settings.store(w.writer)
	}
	state := host.State{
		Session: w.session, Name: w.origin.name, Path: w.origin.path, Folder: w.origin.folder(),
		Demos: demos(), Drafts: w.drafts.offered(), Starting: w.starting, Failure: w.failure, Choice: w.choice,
		Changed: len(letters)+len(w.notices) > 0, Notices: w.notices,
	}
	w.notices, w.choice = nil, nil
	if w.recording != nil {
		state.Recording = w.recording.path
	}
	for _, job := range w.jobs {
		state.Jobs = append(state.Jobs, job.state())
	}
	return state
}

var demos = sync.OnceValue(assets.Names)

func (w *Workspace) say(level engine.Level, format, subject string) {
	w.notices = append(w.notices, host.Phrase{Level: level, Format: format, Subject: subject})
}

// fail reports an error, if there is one.
func (w *Workspace) fail(err error) {
	if err != nil {
		w.say(engine.LevelError, "%s", err.Error())
	}
}
