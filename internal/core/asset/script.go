package asset

import (
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/fst"
)

func readScript(files loaders.Files, name string) (*fst.Script, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return fst.Parse(name, data, func(from, included string) (string, []byte, error) {
		found, err := loaders.Resolve(files, ".", Join(Folder(from), included))
		if err != nil {
			return "", nil, err
		}
		data, err := files.ReadFile(found)
		return found, data, err
	})
}

// Script returns one script.
func (l Loader) Script(name string) (*fst.Script, error) {
	return Load(l, "script", name, readScript)
}

// ScriptFamily returns x.fst and then, in name order, every x.fst*.fst beside it.
func (l Loader) ScriptFamily(name string) ([]*fst.Script, error) {
	return Load(l, "scripts", name, func(files loaders.Files, found string) ([]*fst.Script, error) {
		names := []string{found}
		entries, _ := files.ReadDir(Folder(found)) // a folder that cannot be listed shows no sub-scripts
		for _, entry := range entries {
			if rest, related := strings.CutPrefix(entry.Name(), path.Base(found)); related && Extension(rest) == ".fst" {
				names = append(names, found+rest)
			}
		}
		slices.Sort(names)
		family := make([]*fst.Script, len(names))
		for i, name := range names {
			var err error
			if family[i], err = readScript(files, name); err != nil {
				return nil, err
			}
		}
		return family, nil
	})
}
