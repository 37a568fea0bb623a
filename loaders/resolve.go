package loaders

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/loaders/internal/cp932"
)

// Resolve finds the file that name means when it is written in a file in the folder dir.
// Backslashes separate too, and an absolute name ignores dir. If the exact path does not exist,
// each component is matched whatever its letter case and Unicode composition, and then as it reads
// after an archive was unpacked under the wrong code page. The error gives the path that was tried.
func Resolve(files Files, dir, name string) (string, error) {
	return newFinder(files).resolve(dir, name)
}

// finder looks for files, and lists each folder once.
type finder struct {
	files   Files
	folders map[string]listing
}

// listing is a folder's entries by their folded names.
type listing map[string][]string

func newFinder(files Files) *finder { return &finder{files, map[string]listing{}} }

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// isAbsolute reports a root, a drive or a scheme at the start of name.
func isAbsolute(name string) bool {
	prefix, _, hasColon := strings.Cut(name, ":")
	notLetter := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
	return strings.HasPrefix(name, "/") || hasColon && prefix != "" && !strings.ContainsFunc(prefix, notLetter)
}

// join is path.Join, but keeps the two slashes of a Windows share and the root of a drive.
func join(dir, name string) string {
	joined := path.Join(dir, name)
	if strings.HasPrefix(dir, "//") {
		return "/" + joined
	}
	if len(joined) == 2 && joined[1] == ':' {
		return joined + "/"
	}
	return joined
}

func folderOf(name string) string {
	dir, _ := path.Split(name)
	return join(dir, ".")
}

func (f *finder) resolve(dir, name string) (string, error) {
	const longestPath = 4096
	tried := join(dir, slashed(name))
	if isAbsolute(slashed(name)) {
		tried = join(slashed(name), ".")
	}
	tried = Confine(dir, tried)
	if len(tried) > longestPath {
		return "", named(strings.ToValidUTF8(tried[:64], "")+"...", errors.New("the path is too long"))
	}
	found, err := f.find(tried)
	return found, named(tried, err)
}

// errMissing is fs.ErrNotExist in the words of the operating system's own error.
var errMissing error = missingError{}

type missingError struct{}

func (missingError) Error() string { return "no such file or directory" }
func (missingError) Unwrap() error { return fs.ErrNotExist }

func (f *finder) find(name string) (string, error) {
	if stat, ok := f.files.(interface {
		Stat(name string) (fs.FileInfo, error)
	}); ok {
		_, err := stat.Stat(name)
		if _, badArchive := errors.AsType[archiveError](err); err == nil || badArchive || errors.Is(err, fs.ErrPermission) {
			return name, nil // reading it will say what is wrong
		}
	}
	dir, base := folderOf(name), path.Base(name)
	if dir == name || base == ".." || dir == "." && isAbsolute(name) {
		if f.list(name) == nil {
			return "", errMissing
		}
		return name, nil
	}
	entries := f.list(dir)
	if entries == nil {
		var err error
		if dir, err = f.find(dir); err != nil {
			return "", err
		}
		entries = f.list(dir)
	}
	if slices.Contains(entries[fold(base)], base) {
		return join(dir, base), nil
	}
	for _, spelling := range append([]string{base}, cp932.Misreadings(base)...) {
		if matches := entries[fold(spelling)]; len(matches) > 0 {
			return join(dir, slices.Min(matches)), nil
		}
		// The second byte of a character, misread as a backslash, may have become a separator.
		if strings.Contains(spelling, `\`) {
			if split := join(dir, slashed(spelling)); slices.Contains(f.list(folderOf(split))[fold(path.Base(split))], path.Base(split)) {
				return split, nil
			}
		}
	}
	return "", errMissing
}

// list returns nil if dir cannot be listed.
func (f *finder) list(dir string) listing {
	names, known := f.folders[dir]
	if known {
		return names
	}
	if entries, err := f.files.ReadDir(dir); err == nil {
		names = make(listing, len(entries))
		for _, entry := range entries {
			key := fold(entry.Name())
			names[key] = append(names[key], entry.Name())
		}
	}
	f.folders[dir] = names
	return names
}

// fold is the same for any two names that Windows or macOS take for one file.
func fold(name string) string {
	if !utf8.ValidString(name) { // unzip leaves the archive's own bytes
		name = cp932.Decode([]byte(name))
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(strings.TrimRight(name, " ."))))
}
