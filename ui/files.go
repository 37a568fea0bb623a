//go:build !headless

package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/browser"
	"github.com/kazami/kazami/ui/internal/kit"
)

// files opens, adds and saves, and asks what it needs to.
type files struct {
	*app

	folder string // that the browser last chose from
}

func (f *files) browseOne(request kit.FileRequest, done func(path string)) {
	f.browse(request, false, func(paths []string) { done(paths[0]) })
}

func (f *files) browse(request kit.FileRequest, several bool, done func(paths []string)) {
	b := browser.New(f.host.Files(), request, cmp.Or(f.folder, f.state.Folder), f.places(), several)
	f.dialogs.open(request.Title, 720, func(d *dialog) {
		paths, cancelled := b.Draw()
		d.closing = d.closing || cancelled
		if len(paths) == 0 {
			return
		}
		accept := func() {
			d.closing, f.folder = true, filepath.Dir(paths[0])
			done(paths)
		}
		if _, err := os.Lstat(paths[0]); !request.Save || request.Adds || err != nil {
			accept()
			return
		}
		f.dialogs.ask(kit.T("Replace the file?"), kit.Tf("%s exists already.", paths[0]), answer{kit.T("Replace"), accept}, cancel())
	})
}

// places are the folders of the open scene and of the recent ones.
func (f *files) places() (folders []string) {
	if f.state.Folder != "" {
		folders = append(folders, f.state.Folder)
	}
	for _, inputs := range f.settings.Recent {
		if !asset.IsDemo(inputs[0]) {
			folders = append(folders, filepath.Dir(inputs[0]))
		}
	}
	return folders
}

// leave asks about unsaved changes, and then goes on unless that is cancelled or the save fails.
func (f *files) leave(then func()) {
	switch title := kit.T("Save your changes?"); {
	case f.Session.Modified():
		f.dialogs.ask(title, kit.Tf("%s has changes that are not saved.", f.name()),
			answer{kit.T("Save"), func() { f.save(then) }}, answer{kit.T("Don't save"), then}, cancel())
	case f.hasUnsavedTake() && !f.presenting:
		f.dialogs.ask(title, kit.Tf("%s has a take, of keys and gusts that were played live, which is not saved.", f.name()),
			answer{kit.T("Don't save"), then}, answer{kit.T("Keep it and save"), func() { f.KeepTake(); f.save(then) }}, cancel())
	default:
		then()
	}
}

func (f *files) askToQuit() {
	if slices.ContainsFunc(f.dialogs.stack, func(d *dialog) bool {
		return d.title == kit.T("Save your changes?") || d.title == kit.T("Stop and quit?")
	}) {
		return
	}
	leave := func() { f.leave(func() { f.quit = true }) }
	for _, job := range f.state.Jobs {
		if job.Writing {
			f.dialogs.ask(kit.T("Stop and quit?"), phrase(job.Label), answer{kit.T("Quit"), leave}, cancel())
			return
		}
	}
	leave()
}

func (f *files) open(inputs ...string) { f.leave(func() { f.host.Open(inputs...) }) }

// inputOrder puts models before the motions that play on them.
func inputOrder(paths []string) []string {
	rank := func(path string) int { return int(number(host.IsMotion(path))) }
	return slices.SortedStableFunc(slices.Values(paths), func(a, b string) int { return rank(a) - rank(b) })
}

// withoutCompanions leaves out the textures and read-me files that are selected along with a model.
func withoutCompanions(paths []string) []string {
	inputs := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !host.HasExtension(path, host.InputExtensions()...) })
	if len(inputs) == 0 {
		return paths // for the host to say what is wrong with them
	}
	return inputs
}

// isScene reports whether a file can stand for a whole scene.
func isScene(path string) bool {
	return host.HasExtension(path, asset.SceneExtension, ".mdf", ".fst", ".cues")
}

func (f *files) browseToOpen() {
	f.browse(kit.FileRequest{Title: kit.T("Open"), Extensions: host.InputExtensions()}, true, f.unpacking(func(paths []string) {
		switch paths = inputOrder(paths); {
		case slices.ContainsFunc(paths, isScene) || slices.ContainsFunc(paths, host.IsModel):
			f.open(paths...)
		case len(paths) == 1 && host.IsMotion(paths[0]):
			f.host.Play(f.modelAlias(), paths[0])
		default:
			f.host.Add(f.modelAlias(), paths...)
		}
	}))
}

func (f *files) browseToAdd() {
	f.browse(kit.FileRequest{Title: kit.T("Add to the scene"), Extensions: host.InputExtensions()}, true, f.unpacking(func(paths []string) {
		f.host.Add(f.modelAlias(), inputOrder(paths)...)
	}))
}

func (f *files) browseForTuning() {
	f.Browse(kit.FileRequest{Title: kit.Tf("Apply a tuning to %s", f.modelAlias()), Extensions: []string{asset.SceneExtension}},
		func(path string) {
			f.host.ApplyTuning(f.modelAlias(), path)
		})
}

// drop opens scenes and adds motions. Of a model it asks, unless there is nothing of the user's to keep.
func (f *files) drop(paths []string) {
	if len(paths) == 0 || len(f.dialogs.stack) > 0 || f.tell("DRAGANDDROP", paths[0], "0", "0") {
		return
	}
	if info, err := os.Stat(paths[0]); len(paths) == 1 && err == nil && info.IsDir() {
		f.folder = paths[0]
		f.browseToOpen()
		return
	}
	f.unpacking(f.takeDropped)(withoutCompanions(paths))
}

func (f *files) takeDropped(paths []string) {
	paths = inputOrder(paths)
	open, add := func() { f.open(paths...) }, func() { f.host.Add(f.modelAlias(), paths...) }
	switch {
	case slices.ContainsFunc(paths, isScene):
		open()
	case !slices.ContainsFunc(paths, host.IsModel):
		add()
	case f.Model() == nil || asset.IsDemo(f.state.Name) && !f.Session.Modified():
		open()
	default:
		f.dialogs.ask(filepath.Base(paths[0]), kit.T("Open it by itself, or add it to this scene?"),
			answer{kit.T("Open"), open}, answer{kit.T("Add to the scene"), add}, cancel())
	}
}

// save writes the scene file, asking for what it needs, and then calls then, if any.
func (f *files) save(then func()) {
	switch path := f.state.Path; {
	case path == "":
		f.saveAs(then)
	case f.host.ChangedElsewhere():
		f.dialogs.ask(kit.T("Replace the file?"), kit.Tf("Another program has changed %s since it was opened.", path),
			answer{kit.T("Replace"), func() { f.write(path, then) }}, answer{kit.T("Save as…"), func() { f.saveAs(then) }}, cancel())
	default:
		f.write(path, then)
	}
}

func (f *files) saveAs(then func()) {
	request := kit.FileRequest{
		Title: kit.T("Save the scene"), Save: true, Extensions: []string{asset.SceneExtension},
		Name: cmp.Or(f.state.Path, f.stem()+asset.SceneExtension),
	}
	f.Browse(request, func(path string) { f.write(path, then) })
}

func (f *files) write(path string, then func()) {
	store := func() {
		if f.Check(f.host.Save(path)) && then != nil {
			then()
		}
	}
	if !f.hasUnsavedTake() {
		store()
		return
	}
	f.dialogs.ask(kit.T("Keep the take?"), kit.T("Keys, cues, gusts and tugs were played live. If you keep them, the scene plays them by itself from now on."),
		answer{kit.T("Save without it"), store}, answer{kit.T("Keep it and save"), func() { f.KeepTake(); store() }}, cancel())
}

func (f *files) hasUnsavedTake() bool { return len(f.Session.UnsavedTake()) > 0 }
