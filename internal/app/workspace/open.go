package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/host"
)

// origin is where the open scene came from.
type origin struct {
	name   string
	inputs []string          // that give the document, while that is not modified
	source capture.Source    // its seed and solvers
	path   string            // the scene file that Save writes
	known  map[string]string // the scene files among the inputs, as last read or written
}

func originOf(source capture.Source) origin {
	o := origin{inputs: source.Inputs, known: map[string]string{}}
	o.source = capture.Source{Inputs: source.Inputs, Seed: source.Seed, Solver: source.Solver, StartSolver: source.StartSolver}
	for _, input := range o.inputs {
		if isSceneFile(input) {
			o.known[input] = contentOf(input)
		}
	}
	if len(o.inputs) > 0 {
		o.name = baseName(o.inputs[0])
	}
	if len(o.inputs) == 1 && isSceneFile(o.inputs[0]) {
		o.path = o.inputs[0]
	}
	return o
}

func (o origin) folder() string {
	for _, file := range append([]string{o.path}, o.inputs...) {
		if file != "" && !asset.IsDemo(file) {
			return filepath.Dir(absolute(file))
		}
	}
	return ""
}

func isSceneFile(name string) bool {
	return !asset.IsDemo(name) && strings.HasSuffix(strings.ToLower(name), asset.SceneExtension)
}

// contentOf is empty for a file that cannot be read.
func contentOf(name string) string {
	data, _ := capture.Files().ReadFile(filepath.ToSlash(name))
	return string(data)
}

func baseName(name string) string {
	if asset.IsDemo(name) {
		return name
	}
	return filepath.Base(name)
}

func absolute(name string) string {
	if asset.IsDemo(name) {
		return name
	}
	return filepath.FromSlash(asset.Absolute(name))
}

// Open is that of host.Host.
func (w *Workspace) Open(inputs ...string) {
	w.open(capture.Source{Inputs: inputs, NoPhysics: !w.session.Scene().Physics()}, w.fail)
}

// open loads a scene into a cache of its own, so that the old one's files are let go with it.
func (w *Workspace) open(source capture.Source, finish func(error)) {
	var session *editor.Session
	var from origin
	source.Env, source.FindTempo = w.env, true
	j := newJob(host.N("Loading %s"), "")
	j.loading = capture.NewCache()
	abandon := func() {
		w.unlist(w.opening)
		w.opening, w.starting = nil, false
	}
	if w.opening != nil {
		abandon()
	}
	w.opening, j.stop = j, abandon
	before := w.session.Document()
	w.start(j, func() (err error) {
		from = originOf(source)
		session, err = source.OpenSession(j.loading, engine.Options{Profile: true, Lenient: slices.ContainsFunc(source.Inputs, isSceneFile), OnNote: w.onNote})
		return err
	}, func(err error) {
		if w.opening != j {
			return
		}
		if w.opening = nil; err == nil {
			w.keepEditsSince(before)
			w.replace(session, from)
		}
		finish(err)
	})
}

func (w *Workspace) replace(session *editor.Session, from origin) {
	w.fail(w.stopRecording())
	w.session.Close()
	w.session, w.origin = session, from
	w.remember(from.inputs)
	w.watch()
	// The old scene and the decoders' buffers are garbage once the new scene has been drawn.
	time.AfterFunc(2*time.Second, debug.FreeOSMemory)
}

// Add is that of host.Host.
func (w *Workspace) Add(model string, inputs ...string) {
	w.load("Add files", inputs, func(doc *document.Document, cache *asset.Cache) error {
		opening := engine.Opening(cache, model)
		opening.FindTempo = true
		return doc.Add(opening, inputs...)
	})
}

// Play is that of host.Host.
func (w *Workspace) Play(model, motion string) {
	w.load("Change the motion", []string{motion}, func(doc *document.Document, cache *asset.Cache) error {
		var replaced []param.MotionDef
		if def := doc.Model(model); def != nil {
			replaced, def.Motions = def.Motions, nil
		}
		err := doc.Add(engine.Opening(cache, model), motion)
		if def := doc.Model(model); def != nil && len(def.Motions) == 0 {
			def.Motions = replaced // it moved only the camera
		}
		return err
	})
}

// load makes an edit that reads files: first on a copy in the background, which fills the cache, and then for real.
func (w *Workspace) load(label string, inputs []string, edit func(*document.Document, *asset.Cache) error) {
	trial, cache := w.session.Document(), w.session.Cache()
	w.prepare(newJob(host.N("Loading %s"), baseName(inputs[0])), func() error {
		if err := edit(trial, cache); err != nil {
			return err
		}
		_, err := engine.New(cache, trial, engine.Options{Env: w.env.Get, Lenient: true}) // the session says what it refuses
		return err
	}, func() (failure error) {
		err := w.session.Change(label, func(doc *document.Document) {
			edited := doc.Clone()
			if failure = edit(edited, cache); failure == nil {
				*doc = *edited
			}
		})
		if err != nil || failure != nil {
			return cmp.Or(err, failure)
		}
		if slices.ContainsFunc(inputs, host.IsMotion) {
			w.session.Seek(0) // a motion starts with the scene, and may be over by now
		}
		return nil
	})
}

// ApplyTuning is that of host.Host.
func (w *Workspace) ApplyTuning(model, path string) {
	var tuning document.Tuning
	w.prepare(newJob(host.N("Loading %s"), baseName(path)), func() (err error) {
		tuning, err = readTuning(path, model)
		return err
	}, func() error {
		target := w.session.Scene().Model(model)
		if target == nil {
			return fmt.Errorf("%s: there is no model to apply it to", path)
		}
		fitted, leftOut := engine.FitTuning(tuning, target)
		err := w.session.Change("Apply a tuning", func(doc *document.Document) {
			if doc.Model(model) == nil { // a script added it
				doc.Models = append(doc.Models, document.ModelDef{Alias: model})
			}
			doc.Model(model).Tuning = fitted
		})
		if err != nil {
			return err
		}
		if w.say(engine.LevelInfo, host.N("Applied the tuning of %s"), baseName(path)); len(leftOut) > 0 {
			w.say(engine.LevelWarning, host.N("Left out: %s"), strings.Join(leftOut, "; "))
		}
		return nil
	})
}

// readTuning returns the tuning of the model with that alias in a scene file, or else the first that has one.
// The file's models are not opened, so they need not be at hand.
func readTuning(path, alias string) (document.Tuning, error) {
	data, err := capture.Files().ReadFile(filepath.ToSlash(path))
	if err != nil {
		return document.Tuning{}, err
	}
	doc, err := document.Decode(path, data, nil)
	if err != nil {
		return document.Tuning{}, err
	}
	doc.Models = slices.DeleteFunc(doc.Models, func(m document.ModelDef) bool {
		return param.Equal(&m.Tuning, &document.Tuning{})
	})
	if len(doc.Models) == 0 {
		return document.Tuning{}, fmt.Errorf("%s: no model in it has been tuned", path)
	}
	return cmp.Or(doc.Model(alias), &doc.Models[0]).Tuning, nil
}
