package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Staging is a hidden folder for unfinished files. It is locked while its program runs, so a later
// program can tell what a kill left behind, and remove it.
type Staging struct {
	folder string
	lock   *flock.Flock
}

const lockName = ".lock"

var (
	swept  sync.Map     // folders
	open   sync.Map     // of *Staging
	moving sync.RWMutex // read-locked while finished files go into place
)

// NewStaging makes one within a folder, which is "" or ends in a separator.
func NewStaging(folder string) (*Staging, error) {
	if _, before := swept.LoadOrStore(folder, true); !before {
		sweep(folder)
	}
	s := &Staging{folder: folder + ".kazami-" + rand.Text()[:10]}
	if err := os.Mkdir(s.folder, 0o777); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its folder is missing: %w", fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	s.lock = flock.New(s.Path(lockName))
	_, _ = s.lock.TryLock() // where there are no locks, sweep goes by age
	open.Store(s, true)
	return s, nil
}

// Path returns where a file of that name is made.
func (s *Staging) Path(name string) string { return s.folder + string(filepath.Separator) + name }

// Move puts finished files in place; targets has the path of each name. One that cannot replace its
// target, as on Windows while a player has that open, is kept beside it under another name, which the error gives.
func (s *Staging) Move(names, targets []string) (first error) {
	moving.RLock()
	defer moving.RUnlock()
	failed := 0
	for i, name := range names {
		if err := rename(s.Path(name), targets[i]); err != nil {
			if failed, err = failed+1, s.keep(name, targets[i], err); first == nil {
				first = err
			}
		}
	}
	if failed > 1 {
		return fmt.Errorf("%w, and so for %d more", first, failed-1)
	}
	return first
}

func (s *Staging) keep(name, target string, cause error) error {
	kept, err := freeName(target)
	if err == nil {
		err = rename(s.Path(name), kept)
	}
	if err != nil {
		open.Delete(s) // which Remove then leaves
		return fmt.Errorf("%w; take the new file from %s before anything else is written there", describe(target, cause), s.Path(name))
	}
	return fmt.Errorf("%w; the new file is kept as %s", describe(target, cause), kept)
}

// Remove deletes the folder with what is still in it.
func (s *Staging) Remove() {
	_ = s.lock.Close() // nothing was written to it
	if _, found := open.LoadAndDelete(s); found {
		_ = os.RemoveAll(s.folder) // what stays is swept by a later program
	}
}

// Abandon removes every unfinished file, for a program that exits without waiting for its jobs. Nothing can be finished afterwards.
func Abandon() {
	moving.Lock()
	for s := range open.Range {
		s.(*Staging).Remove()
	}
}

var stagingName = regexp.MustCompile(`^\.kazami-(?:[A-Z2-7]{10}(?:\.tmp.*)?|\d+)$`)

func sweep(folder string) {
	entries, _ := os.ReadDir(folder + ".") // then writing there will say what is wrong
	for _, entry := range entries {
		if stagingName.MatchString(entry.Name()) && isAbandoned(folder+entry.Name()) {
			_ = os.RemoveAll(folder + entry.Name()) // it may be another user's
		}
	}
}

func isAbandoned(path string) bool {
	if held, _ := os.ReadDir(path); len(held) > 1 { // with the lock alone, its program may be about to take that
		lock := flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))
		if free, err := lock.TryLock(); err == nil {
			return lock.Close() == nil && free
		}
	}
	info, err := os.Lstat(path)
	return err == nil && time.Since(info.ModTime()) > 24*time.Hour
}

// rename tries for about a second on Windows, where a virus scanner or an indexer briefly holds new files open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for wait := time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = os.Rename(from, to)
	}
	return err
}

// freeName returns the first name such as take-1.cues that no file has.
func freeName(path string) (string, error) {
	extension := extensionOf(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			return name, nil
		} else if err != nil {
			return "", err
		}
	}
}
