package loaders

import (
	"path"
	"strings"

	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/rig"
)

// Model loads the PMD, PMX or .x file of exactly that name; see [ModelSource]. Bones, materials, bodies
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
	d, info, err := decodeDraft(data, func(texture string) bool {
		_, err := finder.resolve(folderOf(name), "./"+texture)
		return err == nil
	})
	if err != nil {
		return nil, info, err
	}
	model, err := d.finish()
	info.Warnings = d.warnings()
	return model, info, err
}

// decodeDraft reads a model of any format. exists tells whether a texture is beside it.
func decodeDraft(data []byte, exists func(texture string) bool) (*draft, Info, error) {
	d := new(draft)
	switch detect(data) {
	case pmdFormat:
		file, err := pmd.Decode(data)
		if err != nil {
			return nil, Info{}, err
		}
		d.fromPMD(file, exists)
		return d, describePMD(file), nil
	case pmxFormat:
		file, err := pmx.Decode(data)
		if err != nil {
			return nil, Info{}, err
		}
		d.fromPMX(file)
		return d, describePMX(file), nil
	case xFormat:
		meshes, err := xfile.Decode(data)
		if err != nil {
			return nil, Info{}, err
		}
		err = d.fromX(meshes, exists)
		return d, describeX(xfile.Form(data), meshes), err
	}
	return nil, Info{}, wrongFormat(data, "PMD or PMX model")
}
