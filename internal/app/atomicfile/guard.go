package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Guard keeps a job's outputs off the user's files and off one another. The zero Guard allows everything.
type Guard struct {
	files []protectedFile
	kinds map[string]string // why, by extension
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

// ProtectKinds refuses every existing file that has one of these lower-case extensions.
func (g *Guard) ProtectKinds(why string, extensions ...string) {
	if g.kinds == nil {
		g.kinds = map[string]string{}
	}
	for _, extension := range extensions {
		g.kinds[extension] = why
	}
}

// Check returns an error if writing to path would replace a protected file.
func (g *Guard) Check(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil // nothing is there to lose
	}
	why := g.kinds[strings.ToLower(filepath.Ext(path))]
	if at := slices.IndexFunc(g.files, func(f protectedFile) bool { return f.info != nil && os.SameFile(f.info, info) }); at >= 0 {
		why = g.files[at].why
	}
	if why != "" {
		return refusal(path, why)
	}
	return nil
}

// Claim is Check for a job with several outputs: it also refuses a name that is protected but not
// there yet, and then protects path for the reason why. "" and "-" are no files.
func (g *Guard) Claim(why, path string) error {
	if info, err := os.Stat(path); path == "" || path == "-" || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	if err := g.Check(path); err != nil {
		return err
	}
	name := absolute(path)
	if at := slices.IndexFunc(g.files, func(f protectedFile) bool { return f.path == name }); at >= 0 {
		return refusal(path, g.files[at].why)
	}
	g.Protect(why, path)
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
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		if _, err := os.Lstat(kept); errors.Is(err, fs.ErrNotExist) {
			return kept, Write(kept, data)
		} else if err != nil {
			return "", err
		}
	}
}
