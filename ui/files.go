//go:build !headless

package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/browser"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Browse is that of kit.Shell.
func (s *shell) Browse(request kit.FileRequest, done func(path string)) {
	s.browse(request, false, func(paths []string) { done(paths[0]) })
}

func (s *shell) browse(request kit.FileRequest, several bool, done func(paths []string)) {
	b := browser.New(s.host.Files(), request, cmp.Or(s.folder, s.state.Folder), s.places(), several)
	s.openDialog(request.Title, 720, func(d *dialog) {
		paths, cancelled := b.Draw()
		if d.closing = d.closing || cancelled; len(paths) == 0 {
			return
		}
		accept := func() {
			d.closing, s.folder = true, filepath.Dir(paths[0])
			done(paths)
		}
		if _, err := os.Lstat(paths[0]); !request.Save || request.Adds || err != nil {
			accept()
			return
		}
		s.ask(kit.T("Replace the file?"), kit.Tf("%s exists already.", paths[0]), answer{kit.T("Replace"), accept}, cancel())
	})
}

// places are the folders of the open scene and of the recent ones.
func (s *shell) places() (folders []string) {
	if s.state.Folder != "" {
		folders = append(folders, s.state.Folder)
	}
	for _, inputs := range s.settings.Recent {
		if !scene.IsDemo(inputs[0]) {
			folders = append(folders, filepath.Dir(inputs[0]))
		}
	}
	return folders
}

// leave asks about unsaved changes, and then goes on unless that is cancelled or the save fails.
func (s *shell) leave(then func()) {
	if !s.Session.Modified() {
		then()
		return
	}
	s.ask(kit.T("Save your changes?"), kit.Tf("%s has changes that are not saved.", s.name()),
		answer{kit.T("Save"), func() { s.save(then) }}, answer{kit.T("Don't save"), then}, cancel())
}

func (s *shell) askToQuit() {
	if slices.ContainsFunc(s.dialogs, func(d *dialog) bool {
		return d.title == kit.T("Save your changes?") || d.title == kit.T("Stop and quit?")
	}) {
		return
	}
	leave := func() { s.leave(func() { s.quit = true }) }
	for _, job := range s.state.Jobs {
		if job.Writing {
			s.ask(kit.T("Stop and quit?"), phrase(job.Label), answer{kit.T("Quit"), leave}, cancel())
			return
		}
	}
	leave()
}

func (s *shell) open(inputs ...string) { s.leave(func() { s.host.Open(inputs...) }) }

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
func isScene(path string) bool { return host.HasExtension(path, scene.SceneExtension, ".mdf", ".fst") }

func (s *shell) browseToOpen() {
	s.browse(kit.FileRequest{Title: kit.T("Open"), Extensions: host.InputExtensions()}, true, func(paths []string) {
		switch paths = inputOrder(paths); {
		case slices.ContainsFunc(paths, isScene) || slices.ContainsFunc(paths, host.IsModel):
			s.open(paths...)
		case len(paths) == 1 && host.IsMotion(paths[0]):
			s.host.Play(s.modelAlias(), paths[0])
		default:
			s.host.Add(s.modelAlias(), paths...)
		}
	})
}

func (s *shell) browseToAdd() {
	s.browse(kit.FileRequest{Title: kit.T("Add to the scene"), Extensions: host.InputExtensions()}, true, func(paths []string) {
		s.host.Add(s.modelAlias(), inputOrder(paths)...)
	})
}

func (s *shell) browseForTuning() {
	s.Browse(kit.FileRequest{Title: kit.Tf("Apply a tuning to %s", s.modelAlias()), Extensions: []string{scene.SceneExtension}}, func(path string) {
		s.host.ApplyTuning(s.modelAlias(), path)
	})
}

// drop opens scenes and adds motions. Of a model it asks, unless there is nothing of the user's to keep.
func (s *shell) drop(paths []string) {
	if len(paths) == 0 || len(s.dialogs) > 0 {
		return
	}
	if info, err := os.Stat(paths[0]); len(paths) == 1 && err == nil && info.IsDir() {
		s.folder = paths[0]
		s.browseToOpen()
		return
	}
	paths = inputOrder(withoutCompanions(paths))
	open, add := func() { s.open(paths...) }, func() { s.host.Add(s.modelAlias(), paths...) }
	switch {
	case slices.ContainsFunc(paths, isScene):
		open()
	case !slices.ContainsFunc(paths, host.IsModel):
		add()
	case s.Model() == nil || scene.IsDemo(s.state.Name) && !s.Session.Modified():
		open()
	default:
		s.ask(filepath.Base(paths[0]), kit.T("Open it by itself, or add it to this scene?"),
			answer{kit.T("Open"), open}, answer{kit.T("Add to the scene"), add}, cancel())
	}
}

// save writes the scene file, asking for what it needs, and then calls then, if any.
func (s *shell) save(then func()) {
	switch path := s.state.Path; {
	case path == "":
		s.saveAs(then)
	case s.host.ChangedElsewhere():
		s.ask(kit.T("Replace the file?"), kit.Tf("Another program has changed %s since it was opened.", path),
			answer{kit.T("Replace"), func() { s.write(path, then) }}, answer{kit.T("Save as…"), func() { s.saveAs(then) }}, cancel())
	default:
		s.write(path, then)
	}
}

func (s *shell) saveAs(then func()) {
	request := kit.FileRequest{
		Title: kit.T("Save the scene"), Save: true, Extensions: []string{scene.SceneExtension},
		Name: cmp.Or(s.state.Path, s.stem()+scene.SceneExtension),
	}
	s.Browse(request, func(path string) { s.write(path, then) })
}

func (s *shell) write(path string, then func()) {
	if s.Check(s.host.Save(path)) && then != nil {
		then()
	}
}

// stem is the scene's name without its extension, to name new files after.
func (s *shell) stem() string {
	name := strings.TrimSuffix(strings.TrimPrefix(s.state.Name, "demo:"), scene.SceneExtension)
	if host.HasExtension(name, host.InputExtensions()...) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return cmp.Or(strings.TrimPrefix(name, "/"), "scene")
}
