package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/loaders"
)

// settleTime is how long files must have been left alone before they are read.
const settleTime = 200 * time.Millisecond

// watcher reports changed files. It watches their folders, because many editors save by renaming
// a new file over the old one. Where the system cannot watch, it reports nothing.
type watcher struct {
	system *fsnotify.Watcher

	mu    sync.Mutex
	names map[string][]string // as they were given, by watchKey
}

func newWatcher(changed func(names []string)) *watcher {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return &watcher{}
	}
	w := &watcher{system: system}
	go w.listen(changed)
	return w
}

// watchKey is the same for all spellings under which the loaders would find a file.
func watchKey(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// watch replaces the list of files.
func (w *watcher) watch(files []string) {
	if w.system == nil {
		return
	}
	names, folders := map[string][]string{}, map[string]bool{}
	for _, file := range files {
		path := absolute(filepath.FromSlash(loaders.DiskFile(file)))
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		names[watchKey(path)] = append(names[watchKey(path)], file)
		folders[filepath.Dir(path)] = true
	}
	w.mu.Lock()
	w.names = names
	w.mu.Unlock()
	for _, folder := range w.system.WatchList() {
		if !folders[folder] {
			_ = w.system.Remove(folder) // it may be gone already
		}
		delete(folders, folder)
	}
	for folder := range folders {
		_ = w.system.Add(folder) // one that is missing is tried again next time
	}
}

func (w *watcher) listen(changed func(names []string)) {
	touched := map[string]bool{}
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			if !event.Has(fsnotify.Create) && !event.Has(fsnotify.Write) {
				continue
			}
			w.mu.Lock()
			for _, name := range w.names[watchKey(event.Name)] {
				touched[name], settled = true, time.After(settleTime)
			}
			w.mu.Unlock()
		case _, open := <-w.system.Errors: // events were lost; Reload makes up for that
			if !open {
				return
			}
		case <-settled:
			changed(slices.Sorted(maps.Keys(touched)))
			clear(touched)
		}
	}
}

func (w *watcher) close() {
	if w.system != nil {
		_ = w.system.Close() // nothing was written
	}
}
