//go:build !headless

package browser

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// demoFolder holds the files of the built-in demos.
const demoFolder = "demo:/"

type entry struct {
	name     string
	isFolder bool
}

// list returns a folder's folders, and then its files that have one of the extensions, if any are given.
func list(source loaders.Files, folder string, extensions []string) ([]entry, error) {
	found, err := source.ReadDir(filepath.ToSlash(folder))
	var folders, files []entry
	for _, item := range found {
		switch name := item.Name(); {
		case strings.HasPrefix(name, "."):
		case item.IsDir() || !item.Type().IsRegular() && isFolder(filepath.Join(folder, name)):
			folders = append(folders, entry{name, true})
		case len(extensions) == 0 || host.HasExtension(name, extensions...):
			files = append(files, entry{name, false})
		}
	}
	byName := func(a, b entry) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func home() string {
	folder, _ := os.UserHomeDir() // without one, that place is not offered
	return folder
}

// resolve reads a path as people type and paste them: perhaps in quotes, and with ~ for the home folder.
func resolve(folder, typed string) string {
	typed = strings.TrimSpace(typed)
	for _, quote := range []string{`"`, `'`} {
		if len(typed) > 1 && strings.HasPrefix(typed, quote) && strings.HasSuffix(typed, quote) {
			typed = typed[1 : len(typed)-1]
		}
	}
	switch {
	case typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/"):
		return filepath.Join(home(), typed[1:])
	case typed != "" && typed == filepath.VolumeName(typed):
		return typed + string(filepath.Separator)
	case filepath.IsAbs(typed):
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}

type place struct{ name, folder string }

func places(recent []string) (found []place) {
	add := func(name, folder string) {
		if !slices.ContainsFunc(found, func(p place) bool { return p.folder == folder }) && filepath.IsAbs(folder) && isFolder(folder) {
			found = append(found, place{name, folder})
		}
	}
	add(kit.T("Home folder"), home())
	add(kit.T("Desktop"), xdg.UserDirs.Desktop)
	add(kit.T("Documents"), xdg.UserDirs.Documents)
	add(kit.T("Downloads"), xdg.UserDirs.Download)
	if working, err := os.Getwd(); err == nil {
		add(kit.T("Working folder"), working)
	}
	for _, folder := range recent {
		add(filepath.Base(folder), folder)
	}
	for _, root := range roots() {
		found = append(found, place{root, root}) // not looked at, since an empty or remote drive is slow to answer
	}
	return found
}
