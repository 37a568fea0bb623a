package asset

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/loaders"
)

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isAbsolute(name string) bool {
	return inMemory(name) || path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/"
}

// Folder returns the folder that a file is in.
func Folder(name string) string { return clean(Join("", name) + "/..") }

// Join resolves a name as a file in the folder dir means it. After a linked folder, ".." leads where
// the system takes it. From within an archive, no name leads out of that.
func Join(dir, name string) string {
	if name = withSlashes(name); !isAbsolute(name) && dir != "" {
		name = withSlashes(dir) + "/" + name
	}
	if IsDemo(name) {
		return clean(name)
	}
	lexical, end := loaders.Confine(withSlashes(dir), clean(name)), strings.LastIndex(name, "/../")
	if end < 0 || ArchiveOf(dir) != "" {
		return lexical
	}
	end += len("/..")
	above, err := filepath.EvalSymlinks(name[:end])
	if err != nil || sameFile(above, clean(name[:end])) {
		return lexical
	}
	return clean(filepath.ToSlash(above) + name[end:])
}

// ArchiveOf returns the archive that a folder is or lies in, or "".
func ArchiveOf(dir string) string { return loaders.ArchiveOf(withSlashes(dir)) }

// IsUnder reports whether a file lies in a folder or below it, once links are followed.
func IsUnder(dir, name string) bool {
	if IsDemo(name) {
		return true
	}
	if found, err := loaders.Resolve(loaders.Disk{}, ".", name); err == nil { // a link may be written in another case
		name = found
	}
	if found, err := loaders.Resolve(loaders.Disk{}, ".", dir); err == nil {
		dir = found
	}
	return filepath.IsLocal(relativeTo(withoutLinks(Absolute(dir)), withoutLinks(Absolute(name))))
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// clean is path.Clean that keeps the two slashes of a Windows network share.
func clean(name string) string {
	if filepath.Separator == '\\' && strings.HasPrefix(name, "//") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

// Absolute is filepath.Abs for a working directory that may have been entered through a link.
func Absolute(name string) string {
	if here, err := os.Getwd(); err == nil {
		return Join(here, name)
	}
	return name
}

// Relative returns name as a file in the folder dir would write it: relative, with forward
// slashes. A built-in file, or one on another drive, keeps its whole name.
func Relative(dir, name string) string {
	if inMemory(name) {
		return name
	}
	from, to := Absolute(dir), Absolute(name)
	if IsDemo(from) {
		return to
	}
	relative := relativeTo(from, to)
	if !strings.HasPrefix(relative, "../") {
		return relative
	}
	// Each ".." leaves the folder that a link leads to, not the link.
	if actual := withoutLinks(from); actual != from && !leadsTo(actual, relative, to) {
		return relativeTo(actual, withoutLinks(path.Dir(to))+"/"+path.Base(to))
	}
	return relative
}

func leadsTo(dir, relative, name string) bool { return sameFile(clean(dir+"/"+relative), name) }

func withoutLinks(dir string) string {
	if actual, err := filepath.EvalSymlinks(dir); err == nil {
		return filepath.ToSlash(actual)
	}
	if parent := path.Dir(dir); parent != dir && parent != "." { // it is yet to be made
		return path.Join(withoutLinks(parent), path.Base(dir))
	}
	return dir
}

func relativeTo(dir, name string) string {
	if relative, err := filepath.Rel(dir, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// Extension returns a name's last extension in lower case.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem returns a file's name without its folder and its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
