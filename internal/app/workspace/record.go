package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/ui/host"
)

type recording struct {
	path    string
	heading string // a comment that says what the cues are played over
	written []message.Cue
	cache   *asset.Cache
}

// write stores the cues, with a last line if there is one.
func (r *recording) write(log []message.Cue, ending string) error {
	cues, err := pipe.Recording(r.cache, r.path, log)
	if err != nil {
		return err
	}
	return atomicfile.Write(r.path, slices.Concat([]byte(r.heading), cues, []byte(ending)))
}

// recordKeepingEarlier is Record for a name that nobody has been asked about.
func (w *Workspace) recordKeepingEarlier(path string) error {
	if err := w.checkOutput(atomicfile.Cues, path); err != nil {
		return err
	}
	kept, err := atomicfile.KeepEarlier(path)
	if err != nil {
		return err
	}
	if kept != "" {
		w.say(engine.LevelInfo, host.N("The earlier recording is kept as %s"), kept)
	}
	return w.Record(path)
}

// Record is that of host.Host.
func (w *Workspace) Record(path string) error {
	if err := w.stopRecording(); err != nil || path == "" {
		return err
	}
	inputs, stored, err := w.reproducible(strings.TrimSuffix(path, filepath.Ext(path)))
	if err != nil {
		return err
	}
	started := &recording{path: path, heading: w.recordingHeading(filepath.Dir(path), inputs), written: w.session.Log(), cache: w.session.Cache()}
	if err = w.checkOutput(atomicfile.Cues, path); err == nil {
		err = started.write(started.written, "")
	}
	if err != nil {
		_ = os.Remove(stored) // there may be none
		return err
	}
	if stored != "" {
		w.say(engine.LevelInfo, host.N("The recording starts from your edits, which are saved as %s"), stored)
	}
	w.session.SetRecording(true)
	w.recording = started
	return nil
}

func (w *Workspace) recordingHeading(folder string, inputs []string) string {
	source := w.origin.source
	source.Inputs, source.NoPhysics = inputs, !w.session.Scene().Physics()
	return source.RecordingHeading(folder)
}

func (w *Workspace) writeRecording() {
	r := w.recording
	if r == nil {
		return
	}
	if log := w.session.Log(); !slices.EqualFunc(log, r.written, timeline.SameCue) {
		r.written = log
		w.writer.put(r.path, func() error { return r.write(log, "") })
	}
}

func (w *Workspace) stopRecording() error {
	r := w.recording
	if r == nil {
		return nil
	}
	w.recording = nil
	w.session.SetRecording(false)
	w.writer.flush()
	w.writer.forget(r.path)
	log, ending := w.session.Log(), message.RecordingLength(w.session.Reached()+1)
	write := func() error { return r.write(log, ending) }
	if err := write(); err != nil {
		w.writer.noteResult(r.path, write, err) // it is tried again while the window is open
		return err
	}
	w.say(engine.LevelInfo, host.N("Saved %s"), r.path)
	return nil
}
