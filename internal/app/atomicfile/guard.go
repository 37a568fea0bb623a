package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
)

// Guard keeps a job's outputs off the user's files and off one another. Even the zero Guard lets an
// output replace only a file of its own kind, and no scene.
type Guard struct {
	files    []protectedFile
	opened   []fs.FileInfo
	linkFree []string // absolute
}

type protectedFile struct {
	path string      // absolute
	info fs.FileInfo // nil if it is not there yet
	why  string
}

// Protect refuses these files as outputs, under any name that leads to them. why completes
// "FILE: ..., so it is not written over".
func (g *Guard) Protect(why string, paths ...string) {
	for _, path := range paths {
		info, _ := os.Stat(path) // a missing file is known by its name alone
		g.files = append(g.files, protectedFile{absolute(path), info, why})
	}
}

// StartsFrom lets a scene replace these files, whose work it carries on.
func (g *Guard) StartsFrom(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			g.opened = append(g.opened, info)
		}
	}
}

// RefuseLinks refuses to go through a link at or below these paths. They are places that Kazami chooses
// by itself, in which a checkout may hold a link to anywhere.
func (g *Guard) RefuseLinks(paths ...string) {
	for _, path := range paths {
		g.linkFree = append(g.linkFree, absolute(path))
	}
}

// CheckLinks returns an error if the way to path has a link that is refused.
func (g *Guard) CheckLinks(path string) error {
	const separator = string(filepath.Separator)
	for _, top := range g.linkFree {
		for part, shown := absolute(path), filepath.Clean(path); strings.HasPrefix(part+separator, top+separator); part, shown = filepath.Dir(part), filepath.Dir(shown) {
			if _, notLink := os.Readlink(part); notLink == nil {
				return fmt.Errorf("%s is a link, which Kazami does not follow here: put a plain file or folder in its place", shown)
			}
		}
	}
	return nil
}

// CheckProtected returns an error if path leads to a protected file, or through a link that is refused.
func (g *Guard) CheckProtected(path string) error {
	if file := g.find(path); file != nil {
		return refusal(path, file.why)
	}
	return g.CheckLinks(path)
}

// Protects reports whether path leads to a protected file.
func (g *Guard) Protects(path string) bool { return g.find(path) != nil }

func (g *Guard) find(path string) *protectedFile {
	info, err := os.Stat(path)
	if err != nil || !loaders.IsFile(info.Mode()) {
		return nil // nothing is there to lose
	}
	if at := slices.IndexFunc(g.files, func(f protectedFile) bool { return f.info != nil && os.SameFile(f.info, info) }); at >= 0 {
		return &g.files[at]
	}
	return nil
}

// Check is CheckAs for an output whose extension gives its kind.
func (g *Guard) Check(path string) error { return g.CheckAs(KindOf(path, nil), path) }

// CheckAs returns an error if an output of that kind must not be written to path.
func (g *Guard) CheckAs(kind Kind, path string) error {
	info, absent := os.Stat(path)
	if err := g.CheckProtected(path); err != nil || absent != nil || !loaders.IsFile(info.Mode()) || info.Size() == 0 {
		return err
	}
	switch found, err := kindAt(path); {
	case err != nil:
		return describe(path, err)
	case found != kind || found == otherFile:
		return refusal(path, "this is "+string(found))
	case found == scene && !slices.ContainsFunc(g.opened, func(opened fs.FileInfo) bool { return os.SameFile(opened, info) }):
		return fmt.Errorf("%w; give it as the input, or choose another name", refusal(path, "this scene is not the one that was opened"))
	}
	return nil
}

// Claim is CheckAs for a job with several outputs: it also refuses a name that is protected but not
// there yet, and then protects path. "" and "-" are no files.
func (g *Guard) Claim(kind Kind, path string) error {
	if info, err := os.Stat(path); path == "" || path == "-" || err == nil && !loaders.IsFile(info.Mode()) {
		return g.CheckLinks(path)
	}
	name := absolute(path)
	if at := slices.IndexFunc(g.files, func(f protectedFile) bool { return f.path == name }); at >= 0 {
		return refusal(path, g.files[at].why)
	}
	if err := g.CheckAs(kind, path); err != nil {
		return err
	}
	g.Protect("this is "+string(kind), path)
	return nil
}

func refusal(path, why string) error {
	return fmt.Errorf("%s: %s, so it is not written over", path, why)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// KeepEarlier copies the file at path to the first free name such as take-1.cues, and returns
// that name. It returns "" if there is nothing to keep.
func KeepEarlier(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !loaders.IsFile(info.Mode()) || info.Size() == 0 {
		return "", nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	kept, err := freeName(path)
	if err != nil {
		return "", err
	}
	return kept, Write(kept, data)
}
