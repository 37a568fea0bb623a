package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/internal/app/check/suite"
)

// Folder is a suite's baselines, which may lie among those of the suites beside it. It is safe for concurrent use.
type Folder struct {
	suite      *suite.Suite
	neighbours func() []neighbour
}

// neighbour is another suite in the same folder.
type neighbour struct {
	name  string
	shots map[string]suite.Shot // by folded baseline; nil if the suite cannot be read
}

// FolderOf returns a suite's folder. The other suites are read only once that matters.
func FolderOf(s *suite.Suite) *Folder {
	return &Folder{s, sync.OnceValue(func() []neighbour { return findNeighbours(s.Path) })}
}

func findNeighbours(own string) (neighbours []neighbour) {
	entries, _ := os.ReadDir(filepath.Dir(own)) // then there are none to know of
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(own), entry.Name())
		if !strings.EqualFold(filepath.Ext(path), ".toml") || sameFile(path, own) || !suite.Is(path) {
			continue
		}
		other := neighbour{name: entry.Name()}
		if loaded, err := suite.Load(path); err == nil {
			other.shots = byBaseline(loaded)
		}
		neighbours = append(neighbours, other)
	}
	return neighbours
}

func byBaseline(s *suite.Suite) map[string]suite.Shot {
	shots := map[string]suite.Shot{}
	for _, shot := range s.Shots {
		shots[suite.Fold(shot.Baseline)] = shot
	}
	return shots
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// authorOf returns the name of the suite that wrote a baseline, or "" if it does not say.
func authorOf(data []byte) string {
	if recorded := StateOf(data); recorded != nil {
		return recorded.Suite
	}
	return ""
}

// Read is the package's Read, which follows a link only to a baseline that Kazami wrote: a report would publish any other picture.
func (f *Folder) Read(path string) ([]byte, error) {
	data, err := Read(path)
	if linked := f.suite.LinkGuard().CheckLinks(path); linked != nil && data != nil && StateOf(data) == nil {
		return nil, linked
	}
	return data, err
}

// CheckOverwrite refuses to write through a link, or to replace a baseline, given as its bytes, that another suite uses for another picture.
func (f *Folder) CheckOverwrite(shot suite.Shot, existing []byte) error {
	if err := f.suite.LinkGuard().CheckLinks(shot.Baseline); err != nil || existing == nil {
		return err
	}
	author := authorOf(existing)
	if author == filepath.Base(f.suite.Path) {
		return nil
	}
	for _, other := range f.neighbours() {
		theirs, used := other.shots[suite.Fold(shot.Baseline)]
		if used && theirs.PictureKey() != shot.PictureKey() || other.shots == nil && author == other.name {
			return fmt.Errorf("%s is a baseline of %s too, so it is not written over: rename the shot, or set baseline_folder in a suite of version 2",
				shot.Baseline, other.name)
		}
	}
	return nil
}

// Orphans returns the suite's baselines that no shot uses. One that may be another suite's is not among them.
func (f *Folder) Orphans() (orphans []string) {
	own, shared := byBaseline(f.suite), filepath.Join(filepath.Dir(f.suite.Path), suite.BaselineFolder)
	for _, folder := range slices.Compact([]string{f.suite.Baselines, shared}) {
		entries, _ := os.ReadDir(folder) // there may be no baselines yet
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if entry.IsDir() || !strings.EqualFold(filepath.Ext(path), ".png") || strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			shot, named := own[suite.Fold(path)]
			if used := named && (shot.Baseline == path || sameFile(shot.Baseline, path)); !used && f.answersFor(path) {
				orphans = append(orphans, path)
			}
		}
	}
	return orphans
}

// answersFor reports that a picture is this suite's to remove.
func (f *Folder) answersFor(path string) bool {
	data, err := Read(path)
	author := authorOf(data)
	ours := author == filepath.Base(f.suite.Path)
	if err != nil || !ours && filepath.Dir(path) != f.suite.Baselines {
		return false
	}
	if _, gone := os.Stat(filepath.Join(filepath.Dir(f.suite.Path), filepath.Base(author))); author != "" && !ours && gone == nil {
		return false
	}
	return !slices.ContainsFunc(f.neighbours(), func(other neighbour) bool {
		_, used := other.shots[suite.Fold(path)]
		return used || other.shots == nil && !ours
	})
}

// Lost returns those of some orphans that were a shot's: Kazami wrote them, or they are named after an entry.
func (f *Folder) Lost(orphans []string) []string {
	guard, entries := sync.OnceValue(f.suite.Guard), map[string]bool{}
	for _, shot := range f.suite.Shots {
		entries[suite.Fold(shot.Entry)] = true
	}
	return slices.DeleteFunc(slices.Clone(orphans), func(path string) bool {
		data, _ := Read(path) // it was read to find it an orphan
		entry, _, _ := strings.Cut(suite.Stem(path), "@")
		return StateOf(data) == nil && !entries[suite.Fold(entry)] || guard().Protects(path)
	})
}

// Prune removes the orphans, and returns those that it removed.
func (f *Folder) Prune() (removed []string, err error) {
	guard := f.suite.Guard()
	for _, path := range f.Orphans() {
		if guard.Protects(path) { // a shot reads it, or a baseline is a link to it
			continue
		}
		if err := guard.CheckLinks(filepath.Dir(path)); err != nil {
			return removed, err
		}
		if err := os.Remove(path); err != nil {
			return removed, err
		}
		removed = append(removed, path)
	}
	return removed, nil
}
