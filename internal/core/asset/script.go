package asset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/fst"
)

// ScriptError is every error of a script, with what could be read of it.
type ScriptError struct {
	Problems []error
	Readable *fst.Script
}

func (e *ScriptError) Error() string {
	if len(e.Problems) == 1 {
		return e.Problems[0].Error()
	}
	return fmt.Sprintf("%v (the first of %d errors, which kazami info lists)", e.Problems[0], len(e.Problems))
}

// checkScriptName keeps a script from having other files read as scripts, since errors quote their lines.
func checkScriptName(name string) error {
	if Extension(withoutLinks(name)) != ".fst" {
		return fmt.Errorf("%s: the name of a script ends in .fst", name)
	}
	return nil
}

func readScript(files loaders.Files, name string) (*fst.Script, error) {
	if err := checkScriptName(name); err != nil {
		return nil, err
	}
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	script, problems := fst.Inspect(name, data, func(from, included string) (string, []byte, error) {
		found, err := loaders.Resolve(files, ".", Join(Folder(from), included))
		if err == nil && !IsUnder(Folder(name), found) {
			err = checkScriptName(found)
		}
		if err != nil {
			return "", nil, err
		}
		data, err := files.ReadFile(found)
		return found, data, err
	})
	if len(problems) > 0 {
		return nil, &ScriptError{problems, script}
	}
	return script, nil
}

// BrokenScript returns the ScriptError within an error, or nil.
func BrokenScript(err error) *ScriptError {
	broken, _ := errors.AsType[*ScriptError](err)
	return broken
}

// Script returns one script.
func (l Loader) Script(name string) (*fst.Script, error) {
	return Load(l, "script", name, readScript)
}

// Family is x.fst and, in name order, every x.fst*.fst beside it.
type Family struct {
	Main     *fst.Script
	Subs     []*fst.Script // nil where one has errors
	Problems []error       // of those
}

func (f *Family) regressed(from asset) error {
	if len(f.Problems) > len(from.(*Family).Problems) {
		return f.Problems[0]
	}
	return nil
}

// ScriptFamily fails only if the main script does.
func (l Loader) ScriptFamily(name string) (*Family, error) {
	return fetch(l, "scripts", name, func(files *trackedFiles, found string) (*Family, error) {
		var names []string
		entries, _ := files.ReadDir(Folder(found)) // a folder that cannot be listed shows no sub-scripts
		for _, entry := range entries {
			if rest, related := strings.CutPrefix(entry.Name(), path.Base(found)); related && Extension(rest) == ".fst" {
				names = append(names, found+rest)
			}
		}
		slices.Sort(names)
		family := &Family{}
		for _, name := range names {
			sub, err := readScript(files, name)
			family.Subs = append(family.Subs, sub)
			if broken := BrokenScript(err); broken != nil {
				family.Problems = append(family.Problems, broken.Problems...)
			} else if err != nil {
				family.Problems = append(family.Problems, err)
			}
		}
		var err error
		family.Main, err = readScript(files, found)
		if broken := BrokenScript(err); broken != nil {
			broken.Problems = append(broken.Problems, family.Problems...)
		}
		return family, err
	})
}
