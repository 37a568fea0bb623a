// Package inputs notes what a scene asks of the disk and the environment, so that a later run can
// name the file that changed, or tell that nothing has.
package inputs

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders"
)

// Kind is a way of asking.
type Kind string

const (
	content  Kind = "content"
	presence Kind = "presence"
	listing  Kind = "listing"
	variable Kind = "variable"
)

// Fact is a question and the digest of its answer, which is empty for a failure.
type Fact struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"` // a file's is from the suite's folder
	Answer string `json:"answer"`
}

type question struct {
	kind Kind
	name string
}

type answer struct {
	Fact
	portable string // of content: the same whichever line ends a checkout gives a text
}

// Tracker is loaders.Files that remembers what it was asked. It is safe for concurrent use.
type Tracker struct {
	files  loaders.Files
	folder string
	env    capture.Env

	mu      sync.Mutex
	answers map[question]answer
	used    map[string]bool // the files that the present scene is made from
}

// NewTracker tracks files for the suite in folder.
func NewTracker(files loaders.Files, folder string, env capture.Env) *Tracker {
	return &Tracker{files: files, folder: folder, env: env, answers: map[question]answer{}, used: map[string]bool{}}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}

func (t *Tracker) note(kind Kind, name, exact, portable string) {
	relative := name
	if kind != variable {
		relative = asset.Relative(t.folder, name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.answers[question{kind, name}] = answer{Fact{kind, relative, exact}, portable}
}

var textKinds = []string{".toml", ".cues", ".fst", ".mdf", ".vpd", ".csv", ".x", ".loadmessage", ".deletemessage"}

// ReadFile is that of loaders.Files.
func (t *Tracker) ReadFile(name string) ([]byte, error) {
	data, err := t.files.ReadFile(name)
	exact, portable := "", ""
	if err == nil {
		exact = digest(data)
		if portable = exact; slices.Contains(textKinds, strings.ToLower(path.Ext(name))) {
			portable = digest(bytes.ReplaceAll(data, []byte("\r"), nil))
		}
	}
	t.note(content, name, exact, portable)
	t.Use(name)
	return data, err
}

// ReadDir is that of loaders.Files.
func (t *Tracker) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := t.files.ReadDir(name)
	exact := ""
	if err == nil {
		var names []byte
		for _, entry := range entries {
			if !isOutput(entry) {
				names = append(append(names, entry.Name()...), 0)
			}
		}
		exact = digest(names)
	}
	t.note(listing, name, exact, "")
	return entries, err
}

// isOutput picks out what a check leaves beside its inputs, and what no scene looks for by listing.
func isOutput(entry fs.DirEntry) bool {
	if name := entry.Name(); entry.IsDir() {
		return name == "baselines" || strings.HasPrefix(name, "kazami-") || strings.HasPrefix(name, ".")
	}
	return slices.Contains([]string{".html", ".json", ".xml", ".md", ".log"}, path.Ext(entry.Name()))
}

// Stat describes a file.
func (t *Tracker) Stat(name string) (fs.FileInfo, error) {
	info, err := t.files.(interface {
		Stat(name string) (fs.FileInfo, error)
	}).Stat(name)
	exact := ""
	if err == nil {
		exact = fmt.Sprint(info.IsDir())
	}
	t.note(presence, name, exact, "")
	return info, err
}

// Getenv is capture.Env.Get.
func (t *Tracker) Getenv(name string) string {
	value := t.env.Get(name)
	t.note(variable, name, digest([]byte(value)), "")
	return value
}

// BeginScene forgets which files are in use, but not what is known of them.
func (t *Tracker) BeginScene() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.used)
}

// Use notes that the present scene is made from a file, which may have been read for an earlier one.
func (t *Tracker) Use(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.used[name] = true
}

// Report returns the files that the present scene is made from, and all facts that it may rest on:
// their contents, and whatever was looked for in vain.
func (t *Tracker) Report() (files []state.File, facts []Fact) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for asked, a := range t.answers {
		read := asked.kind == content && a.Answer != ""
		if read && t.used[asked.name] {
			files = append(files, state.File{Name: a.Name, Digest: a.portable[:16]})
		}
		_, alsoRead := t.answers[question{content, asked.name}]
		// A built-in file changes only with the build.
		if !asset.IsDemo(asked.name) && (!read || t.used[asked.name]) && (asked.kind != presence || !alsoRead) {
			facts = append(facts, a.Fact)
		}
	}
	slices.SortFunc(files, func(a, b state.File) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(facts, func(a, b Fact) int { return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind)) })
	return slices.Compact(files), slices.Compact(facts)
}

// Verifier tells whether facts still hold, asking each question once. It is safe for concurrent use.
type Verifier struct {
	files  loaders.Files
	folder string
	env    capture.Env

	mu      sync.Mutex
	answers map[question]func() string
}

// NewVerifier checks facts for the suite in folder.
func NewVerifier(files loaders.Files, folder string, env capture.Env) *Verifier {
	if absolute, err := filepath.Abs(folder); err == nil { // as the names were made, which matters under a link
		folder = absolute
	}
	return &Verifier{files: files, folder: folder, env: env, answers: map[question]func() string{}}
}

// Hold reports whether every fact is still true.
func (v *Verifier) Hold(facts []Fact) bool {
	return !slices.ContainsFunc(facts, func(fact Fact) bool {
		asked := question{fact.Kind, fact.Name}
		v.mu.Lock()
		if v.answers[asked] == nil {
			v.answers[asked] = sync.OnceValue(func() string { return v.ask(asked) })
		}
		now := v.answers[asked]
		v.mu.Unlock()
		return now() != fact.Answer
	})
}

func (v *Verifier) ask(asked question) string {
	t, name := NewTracker(v.files, v.folder, v.env), asked.name
	if !filepath.IsAbs(name) {
		name = filepath.ToSlash(filepath.Join(v.folder, name))
	}
	switch asked.kind { // the tracker keeps the outcome, a failure included
	case content:
		_, _ = t.ReadFile(name)
	case presence:
		_, _ = t.Stat(name)
	case listing:
		_, _ = t.ReadDir(name)
	case variable:
		t.Getenv(asked.name)
	}
	for a := range maps.Values(t.answers) {
		return a.Answer
	}
	return "unknown kind"
}
