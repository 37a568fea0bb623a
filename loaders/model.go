package loaders

import (
	"path"
	"strings"

	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/rig"
)

// Model loads the PMD or PMX file of exactly that name; see [ModelSource]. Bones, materials, bodies
// and morphs keep the file's order, except that a PMD's base morph is left out. The warnings, which
// name the file, say what was repaired and what is not simulated.
func Model(files Files, name string) (*rig.Model, []string, error) {
	data, err := read(files, name)
	if err != nil {
		return nil, nil, err
	}
	model, info, err := decodeModel(newFinder(files), name, data)
	return model, located(name, info.Warnings), named(name, err)
}

// ModelSource returns the file to load for a model's name. That is name itself, unless it is X.pmd
// with both X.pmd.csv and X.pmx beside it: MMDAgent-EX ships a PMX model that way.
func ModelSource(files Files, name string) string {
	dir, base := folderOf(name), path.Base(name)
	extension := path.Ext(base)
	if !strings.EqualFold(extension, ".pmd") {
		return name
	}
	finder := newFinder(files)
	var found string
	for _, needed := range [...]string{base, base + ".csv", strings.TrimSuffix(base, extension) + ".pmx"} {
		var err error
		if found, err = finder.find(join(dir, needed)); err != nil {
			return name
		}
	}
	return found
}

func decodeModel(finder *finder, name string, data []byte) (*rig.Model, Info, error) {
	var draft draft
	var info Info
	switch detect(data) {
	case pmdFormat:
		file, err := pmd.Decode(data)
		if err != nil {
			return nil, info, err
		}
		info = describePMD(file)
		draft.fromPMD(file, func(texture string) bool {
			_, err := finder.resolve(folderOf(name), "./"+texture)
			return err == nil
		})
	case pmxFormat:
		file, err := pmx.Decode(data)
		if err != nil {
			return nil, info, err
		}
		info = describePMX(file)
		draft.fromPMX(file)
	default:
		return nil, info, wrongFormat(data, "PMD or PMX model")
	}
	model, err := draft.finish()
	info.Warnings = draft.warnings()
	return model, info, err
}
