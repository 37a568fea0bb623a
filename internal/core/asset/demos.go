package asset

import (
	"io/fs"
	"path"
	"strings"

	"github.com/kazami/kazami/loaders"
)

// DemoPrefix starts the name of a built-in scene ("demo:wind") or file ("demo:/walk.vmd").
const DemoPrefix = "demo:"

// IsDemo reports whether name is built into the program rather than on the disk.
func IsDemo(name string) bool { return strings.HasPrefix(name, DemoPrefix) }

// WithDemos returns files that also serve the folder demos under DemoPrefix.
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
	entries, _ := files.ReadDir(Folder(name)) // a missing folder has no entries
	for _, entry := range entries {
		if entry.Name() == path.Base(name) {
			return entry.Info()
		}
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

func demoEntry(name string) string { return path.Clean("./" + strings.TrimPrefix(name, DemoPrefix)) }
