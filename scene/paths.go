package scene

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/loaders"
)

// demoPrefix starts the name of a built-in scene ("demo:wind") or file ("demo:/walk.vmd").
const demoPrefix = "demo:"

// SceneExtension ends the name of a scene file.
const SceneExtension = ".kazami.toml"

// IsDemo reports whether name is built into the program rather than on the disk.
func IsDemo(name string) bool { return strings.HasPrefix(name, demoPrefix) }

// WithDemos returns files that also serve the folder demos under the prefix "demo:".
func WithDemos(files loaders.Files, demos fs.FS) loaders.Files { return demoFiles{files, demos} }

type demoFiles struct {
	others loaders.Files
	demos  fs.FS
}

func (d demoFiles) ReadFile(name string) ([]byte, error) {
	if !IsDemo(name) {
		return d.others.ReadFile(name)
	}
	return fs.ReadFile(d.demos, demoEntry(name))
}

func (d demoFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	if !IsDemo(name) {
		return d.others.ReadDir(name)
	}
	return fs.ReadDir(d.demos, demoEntry(name))
}

func (d demoFiles) Stat(name string) (fs.FileInfo, error) {
	if !IsDemo(name) {
		return statFile(d.others, name)
	}
	return fs.Stat(d.demos, demoEntry(name))
}

// statFile describes a file, from its folder's listing if files cannot do better.
func statFile(files loaders.Files, name string) (fs.FileInfo, error) {
	if direct, able := files.(interface {
		Stat(name string) (fs.FileInfo, error)
	}); able {
		return direct.Stat(name)
	}
	entries, _ := files.ReadDir(folderOf(name)) // a missing folder has no entries
	for _, entry := range entries {
		if entry.Name() == path.Base(name) {
			return entry.Info()
		}
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

func demoEntry(name string) string { return path.Clean("./" + strings.TrimPrefix(name, demoPrefix)) }

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isAbsolute(name string) bool {
	return IsDemo(name) || path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/"
}

func folderOf(name string) string { return cleanPath(withSlashes(name) + "/..") }

// joinPath resolves a name as a file in the folder dir means it.
func joinPath(dir, name string) string {
	if name = withSlashes(name); isAbsolute(name) || dir == "" {
		return cleanPath(name)
	}
	return cleanPath(withSlashes(dir) + "/" + name)
}

// cleanPath is path.Clean that keeps the two slashes of a Windows network share.
func cleanPath(name string) string {
	if filepath.Separator == '\\' && strings.HasPrefix(name, "//") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

// RelativePath returns name as a file in the folder dir would write it: relative, with forward
// slashes. A built-in file, or one on another drive, keeps its whole name.
func RelativePath(dir, name string) string {
	if IsDemo(name) {
		return name
	}
	from, fromErr := filepath.Abs(dir)
	to, toErr := filepath.Abs(name)
	if fromErr != nil || toErr != nil {
		return name
	}
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
