package workspace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/host"
)

// viewerCamera is nil while the scene's own camera is shown.
func (w *Workspace) viewerCamera() *engine.Camera {
	if w.session.Looking() {
		return new(w.session.Camera())
	}
	return nil
}

// replay returns a function, for any goroutine, that opens the session as it is now at its start.
func (w *Workspace) replay() func() (*engine.Scene, error) {
	cache, doc := w.session.Cache(), w.session.Document()
	options := engine.Options{Cues: w.session.Log(), NoPhysics: !w.session.Scene().Physics(), Env: w.session.Env(), Lenient: true}
	options.OnNote = func(note engine.Note) { // the export goes on as the preview did
		if note.Level == engine.LevelError {
			w.mailbox.post(func() { w.say(engine.LevelWarning, "%s", note.Text) })
		}
	}
	return func() (*engine.Scene, error) { return engine.New(cache, doc, options) }
}

// Screenshot is that of host.Host.
func (w *Workspace) Screenshot(path string, options render.Options) {
	live := w.session.Scene()
	subject, camera := live.Fork(live.Snapshot()), w.viewerCamera()
	w.export(host.N("Drawing %s"), path, func(ctx context.Context, _ *job) error {
		if err := export.Guard(subject).Check(path); err != nil {
			return err
		}
		studio := capture.NewStudio()
		defer studio.Close()
		picture, err := studio.Picture(subject, camera, options)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		return export.SavePNG(path, picture)
	}, func() {})
}

// Render is that of host.Host.
func (w *Workspace) Render(m host.Movie) {
	open := w.replay()
	movie := export.Movie{Output: m.Path, From: m.From, Duration: m.Duration, FPS: m.FPS, Loop: m.Loop, Picture: m.Picture, Camera: w.viewerCamera()}
	movie.Warn = func(warning string) { w.mailbox.post(func() { w.say(engine.LevelWarning, "%s", warning) }) }
	w.export(host.N("Rendering %s"), m.Path, func(ctx context.Context, j *job) error {
		studio := capture.NewStudio()
		defer studio.Close()
		subject, err := open()
		if err != nil {
			return err
		}
		movie.Progress = j.report
		return export.Render(ctx, subject, studio, movie)
	}, func() {})
}

// Bake is that of host.Host.
func (w *Workspace) Bake(b host.Baking) {
	open := w.replay()
	var warnings []string
	w.export(host.N("Baking %s"), b.Path, func(ctx context.Context, j *job) error {
		subject, err := open()
		if err != nil {
			return err
		}
		baking := export.Baking{
			Output: b.Path, From: b.From, Duration: b.Duration, Model: b.Model,
			SwayingOnly: b.SwayingOnly, Loop: b.Loop, KeepFrames: b.KeepFrames, ShortNames: b.ShortNames, Progress: j.report,
		}
		if b.Tolerance != 0 {
			baking.Tolerance = &b.Tolerance
		}
		warnings, err = export.Bake(ctx, subject, baking)
		return err
	}, func() {
		for _, warning := range warnings {
			w.say(engine.LevelWarning, "%s", warning)
		}
	})
}

// SaveTest is that of host.Host. A document that is edited, or that the suite's version would open
// with other defaults, is stored beside the suite, under the shot's name.
func (w *Workspace) SaveTest(path, name string, overlays overlay.Set) error {
	if !host.HasExtension(path, ".toml") || host.HasExtension(path, host.InputExtensions()...) {
		return fmt.Errorf("%s: a suite is a .toml file, and neither a scene nor presets", path)
	}
	if name == "" || strings.ContainsAny(name, `/\:`) {
		return fmt.Errorf(`%q cannot name a shot: it must not be empty or hold a slash, a backslash or a colon`, name)
	}
	keep := w.reproducible
	if !w.opensAlike(suite.Shot{Inputs: w.origin.inputs, StartSolver: suite.StartSolverAt(path)}.Source()) {
		keep = w.storeScene
	}
	inputs, stored, err := keep(filepath.Join(filepath.Dir(path), name))
	if err != nil {
		return err
	}
	session := w.session
	session.Seek(session.Now()) // edits have acted only since they were made; show what the test will
	shot := suite.Shot{
		Name: name, Inputs: inputs, Cues: session.Log(), Step: session.Now(), Overlays: overlays,
		Seed: new(session.Document().Seed), NoPhysics: !session.Scene().Physics(),
	}
	var frame display.Frame
	// A camera that rides a bone cannot be written down, and is left to the scene.
	if session.Scene().Capture(&frame); session.Looking() || frame.Camera == session.Camera().View() {
		shot.Camera = suite.CameraOf(session.Camera())
	}
	if err := suite.AddShot(path, shot); err != nil {
		_ = os.Remove(stored) // there may be none
		return err
	}
	w.settings.now.Suite = absolute(path)
	w.say(engine.LevelInfo, host.N("Added. Make its baseline with: kazami check %s --update"), path)
	return nil
}

// opensAlike reports whether a source gives the session's document, seed aside.
func (w *Workspace) opensAlike(source capture.Source) bool {
	shown := w.session.Document()
	source.Seed = &shown.Seed
	opened, _, err := source.Prepare(w.session.Cache(), engine.Options{Lenient: true})
	if err != nil {
		return false
	}
	const name = "any" + asset.SceneExtension
	first, firstErr := shown.Encode(name)
	second, secondErr := opened.Encode(name)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
