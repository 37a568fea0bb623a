package workspace

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui/host"
)

// sources returns the files whose changes matter.
func (w *Workspace) sources() []string {
	return append(w.session.Cache().Sources(), slices.Sorted(maps.Keys(w.origin.known))...)
}

func (w *Workspace) watch() { w.watcher.watch(w.sources()) }

// changedScenes returns the scene files among the inputs that another program has written.
func (w *Workspace) changedScenes() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(w.origin.known)) {
		if contentOf(name) != w.origin.known[name] {
			names = append(names, name)
		}
	}
	return names
}

// Reload is that of host.Host.
func (w *Workspace) Reload() {
	// A file that was missing and still is would only be reported again.
	w.reload(slices.DeleteFunc(w.sources(), func(name string) bool { return !exists(name) }))
}

func (w *Workspace) reload(names []string) {
	if slices.ContainsFunc(names, isSceneFile) {
		w.reloadScene()
	}
	if names = slices.DeleteFunc(names, isSceneFile); len(names) > 0 {
		w.reloadAssets(names)
	}
}

func (w *Workspace) reloadAssets(names []string) {
	var replaced []string
	var problems error
	cache := w.session.Cache()
	w.prepare(newJob(host.N("Loading %s"), baseName(names[0])), func() error {
		w.reloading.Lock() // or an older reading could replace a newer one
		defer w.reloading.Unlock()
		for _, name := range names {
			changed, err := cache.Reload(name)
			if problems = errors.Join(problems, err); changed {
				replaced = append(replaced, baseName(name))
			}
		}
		return nil
	}, func() error {
		if problems != nil {
			w.say(engine.LevelWarning, host.N("The last good version stays. %s"), problems.Error())
		}
		if len(replaced) > 0 {
			w.session.Replay()
			w.say(engine.LevelInfo, host.N("Reloaded %s"), listed(replaced))
		}
		return nil
	})
}

func listed(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return strings.Join(names, ", ")
}

func (w *Workspace) reloadScene() {
	changed := w.changedScenes()
	if len(changed) == 0 {
		return // it was our own save
	}
	name := baseName(changed[0])
	editsWin := func() bool {
		if w.session.Modified() {
			w.say(engine.LevelWarning, host.N("%s has changed on the disk. Your unsaved edits are kept instead."), name)
		}
		return w.session.Modified()
	}
	if editsWin() {
		return
	}
	var doc *document.Document
	var from origin
	var problem error
	source, cache := w.origin.source, w.session.Cache()
	// A file that has never been whole is not held to that now.
	options := engine.Options{Env: w.session.Env(), Lenient: len(w.session.Scene().Missing()) > 0}
	w.prepare(newJob(host.N("Loading %s"), name), func() error {
		from = originOf(source)
		if doc, _, problem = source.Prepare(cache, options); problem == nil {
			_, problem = engine.New(cache, doc, options)
		}
		return nil
	}, func() error {
		if editsWin() || !slices.Equal(w.origin.inputs, source.Inputs) {
			return nil
		}
		if problem == nil {
			problem = w.session.Change("Reload", func(d *document.Document) { *d = *doc })
		}
		if problem != nil {
			w.say(engine.LevelWarning, host.N("The last good version stays. %s"), problem.Error())
			return nil
		}
		w.session.SetModified(false)
		w.origin = from
		w.say(engine.LevelInfo, host.N("Reloaded %s"), name)
		return nil
	})
}
