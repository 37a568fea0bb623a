package asset

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isAbsolute(name string) bool {
	return inMemory(name) || path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/"
}

// Folder returns the folder that a file is in.
func Folder(name string) string { return clean(Join("", name) + "/..") }

// Join resolves a name as a file in the folder dir means it. After a linked folder, ".." leads where
// the system takes it, unless the file is only found beside the link, where release 1 looked.
func Join(dir, name string) string {
	if name = withSlashes(name); !isAbsolute(name) && dir != "" {
		name = withSlashes(dir) + "/" + name
	}
	lexical := clean(name)
	end := strings.LastIndex(name, "/../")
	if end < 0 || IsDemo(name) {
		return lexical
	}
	end += len("/..")
	above, err := filepath.EvalSymlinks(name[:end])
	if err != nil || sameFile(above, clean(name[:end])) {
		return lexical
	}
	physical := clean(filepath.ToSlash(above) + name[end:])
	if !exists(physical) && exists(lexical) {
		return lexical
	}
	return physical
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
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
