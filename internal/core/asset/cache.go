// Package asset finds and reads a scene's files, and keeps them as values that never change.
package asset

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/kazami/kazami/loaders"
)

// ErrLoading says that a file is not ready and that the scene must not wait for it.
var ErrLoading = errors.New("a file is still loading")

// Cache holds files that have been read, as assets that never change, so that scenes can share
// them. A failure is kept too, so that a replay meets it again. It is safe for concurrent use.
type Cache struct {
	files *receivedFiles

	mu    sync.Mutex
	loads map[loadKey]*load
}

// NewCache returns a cache of files, such as loaders.Disk{}.
func NewCache(files loaders.Files) *Cache {
	return &Cache{files: &receivedFiles{Files: files, copies: map[string][]byte{}}, loads: map[loadKey]*load{}}
}

type loadKey struct{ kind, name string }

// asset is a loaded file of any kind.
type asset interface {
	// regressed reports how it is worse than the asset that it would replace, as a half-written file is.
	regressed(from asset) error
}

// plain is an asset that is good whenever it loads.
type plain[T any] struct{ value T }

func (plain[T]) regressed(asset) error { return nil }

type load struct {
	read func(*trackedFiles) (asset, error)
	done chan struct{}

	// Valid once done is closed.
	asset   asset
	err     error
	sources []string
}

func (l *load) run(files loaders.Files) {
	defer close(l.done)
	tracked := &trackedFiles{Files: files}
	l.asset, l.err = l.read(tracked)
	l.sources = tracked.names
}

func (l *load) finished() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// trackedFiles notes which files an asset is made from.
type trackedFiles struct {
	loaders.Files
	names []string
}

func (t *trackedFiles) ReadFile(name string) ([]byte, error) {
	t.names = append(t.names, name)
	return t.Files.ReadFile(name)
}

func (t *trackedFiles) Stat(name string) (fs.FileInfo, error) { return statFile(t.Files, name) }

// resolve finds a file whatever the case of its name, and notes the name even if it is missing.
func (t *trackedFiles) resolve(name string) (string, error) {
	t.names = append(t.names, name)
	return loaders.Resolve(t, ".", name)
}

// Loader reads from a cache on behalf of one scene.
type Loader struct {
	Cache  *Cache
	NoWait bool              // a file that is not ready gives ErrLoading
	OnFile func(name string) // told of each file that an asset is made from, cached or not; may be nil
}

// Files returns where a cache's files come from.
func Files(c *Cache) loaders.Files { return c.files }

// Find returns the name under which a file exists, whatever its letter case.
func Find(c *Cache, name string) (string, error) { return loaders.Resolve(c.files, ".", name) }

// fetch returns an asset, starting to load it if nobody has.
func fetch[A asset](loader Loader, kind, name string, read func(files *trackedFiles, found string) (A, error)) (A, error) {
	c, key := loader.Cache, loadKey{kind, name}
	c.mu.Lock()
	l := c.loads[key]
	if l == nil {
		l = &load{done: make(chan struct{}), read: func(files *trackedFiles) (asset, error) {
			found, err := files.resolve(name)
			if err != nil {
				return nil, err
			}
			return read(files, found)
		}}
		c.loads[key] = l
		go l.run(c.files)
	}
	c.mu.Unlock()
	var none A
	if loader.NoWait && !l.finished() {
		return none, ErrLoading
	}
	if <-l.done; loader.OnFile != nil {
		for _, source := range l.sources {
			loader.OnFile(source)
		}
	}
	if l.err != nil {
		return none, l.err
	}
	return l.asset.(A), nil
}

// Load returns what read makes of a file, which is kept under the name of its kind. It is the way to add a kind of asset.
func Load[T any](loader Loader, kind, name string, read func(files loaders.Files, found string) (T, error)) (T, error) {
	a, err := fetch(loader, kind, name, func(files *trackedFiles, found string) (plain[T], error) {
		value, err := read(files, found)
		return plain[T]{value}, err
	})
	return a.value, err
}

func (c *Cache) has(kind, name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.loads[loadKey{kind, name}] != nil
}

// Loading returns the files that are being read now, and how many have been read before them.
func (c *Cache) Loading() (names []string, done int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, l := range c.loads {
		if l.finished() {
			done++
		} else {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	return names, done
}

// Sources returns every file on the disk that has been read or looked for, sorted: those to watch for changes.
func (c *Cache) Sources() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var names []string
	for _, l := range c.loads {
		if l.finished() {
			names = append(names, l.sources...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), inMemory)
}

// Reload reads again whatever was made from one of Sources, and reports whether anything was
// replaced. What fails now keeps its last good version. It blocks while it reads, and scenes
// that are running keep the old assets until their session replays.
func (c *Cache) Reload(name string) (changed bool, err error) {
	c.mu.Lock()
	loads := maps.Clone(c.loads)
	c.mu.Unlock()
	for key, old := range loads {
		if !old.finished() || !slices.Contains(old.sources, name) {
			continue
		}
		if data, readErr := c.files.ReadFile(name); readErr == nil && len(data) == 0 {
			return false, fmt.Errorf("%s: the file is empty", name)
		}
		fresh := &load{read: old.read, done: make(chan struct{})}
		fresh.run(c.files)
		problem := fresh.err
		if problem == nil && old.err == nil {
			problem = fresh.asset.regressed(old.asset)
		}
		if problem != nil {
			err = problem
			continue
		}
		c.mu.Lock()
		c.loads[key], changed = fresh, true
		c.mu.Unlock()
	}
	return changed, err
}

// ForgetFailures makes the files that could not be read be tried again.
func ForgetFailures(c *Cache) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.loads, func(_ loadKey, l *load) bool { return l.finished() && l.err != nil })
}
