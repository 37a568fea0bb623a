package export

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/rig"
)

// chooseNames decides what the file calls each bone and morph, and returns the bones that it cannot drive.
func (v *vmdBake) chooseNames() (lostBones []bool) {
	for _, bone := range v.model.Skeleton.Bones() {
		v.boneNames = append(v.boneNames, bone.Name)
	}
	for i := range v.model.Morphs {
		v.morphNames = append(v.morphNames, v.model.Morphs[i].Name)
	}
	if v.ShortNames {
		v.boneNames, v.morphNames = shortNames(v.boneNames), shortNames(v.morphNames)
	}
	lostBones, v.lostMorphs = unaddressable(v.boneNames), unaddressable(v.morphNames)
	v.warnOfNames("bones", v.boneNames, lostBones, func(bone int) bool { return v.written[bone] })
	return lostBones
}

func (v *vmdBake) warnOfMorphNames(t *take) {
	v.warnOfNames("morphs", v.morphNames, v.lostMorphs, func(morph int) bool { return !v.SwayingOnly && isUsed(t.morphs[morph]) })
}

func unaddressable(names []string) []bool {
	lost := make([]bool, len(names))
	indices, _ := loaders.Unaddressable("", names)
	for _, i := range indices {
		lost[i] = true
	}
	return lost
}

// warnOfNames lists every name in use that does not come out of a VMD as it went in.
func (v *vmdBake) warnOfNames(kind string, names []string, lost []bool, used func(int) bool) {
	const offer = "Bake with short names (--short-names), or as a GLB"
	var left, changed []string
	for i, name := range names {
		if quoted := `"` + rig.Printable(name) + `"`; used(i) && lost[i] {
			left = append(left, quoted)
		} else if used(i) && loaders.StoredName(name) != name {
			changed = append(changed, quoted)
		}
	}
	if len(left) > 0 {
		v.warnf("%s left out, as a VMD cannot tell their names from others (%d): %s. %s", kind, len(left), strings.Join(left, ", "), offer)
	}
	if len(changed) > 0 {
		v.warnf("%s that Blender will not bind, as their names are over a VMD's 15 bytes or outside Shift_JIS (%d): %s. %s", kind, len(changed), strings.Join(changed, ", "), offer)
	}
}

// shortNames returns distinct names that a VMD holds whole. Those that it holds already stay.
func shortNames(names []string) []string {
	short, taken := make([]string, len(names)), map[string]bool{"": true}
	for i, name := range names {
		if loaders.StoredName(name) == name && !taken[name] {
			short[i], taken[name] = name, true
		}
	}
	for i, name := range names {
		if short[i] != "" {
			continue
		}
		stem, suffix := []rune(strings.ReplaceAll(loaders.StoredName(name), "?", "_")), ""
		for attempt := 0; short[i] == ""; {
			switch candidate := string(stem) + suffix; {
			case loaders.StoredName(candidate) != candidate:
				stem = stem[:len(stem)-1]
			case taken[candidate]:
				suffix = "_" + strconv.Itoa(i+attempt*len(names))
				attempt++
			default:
				short[i], taken[candidate] = candidate, true
			}
		}
	}
	return short
}

// renamedModel returns a copy of the model's file with the bake's names, and its textures, for a folder beside the bake.
func (v *vmdBake) renamedModel(source string) ([]outputFile, error) {
	files, folder := capture.Files(), strings.TrimSuffix(v.Output, filepath.Ext(v.Output))+"_model"
	data, err := files.ReadFile(source)
	if err != nil {
		return nil, err
	}
	var copies []outputFile
	moved, own := map[string]string{}, make([]bool, len(v.model.Textures))
	for i, name := range v.model.Textures {
		found, err := loaders.Resolve(files, path.Dir(source), "./"+name)
		if err != nil || name == "" {
			continue // the copy lacks it as the model does
		}
		if own[i] = true; !filepath.IsLocal(name) {
			moved[name] = fmt.Sprintf("%d_%s", i, path.Base(name))
			name = moved[name]
		}
		if picture, err := files.ReadFile(found); err == nil {
			copies = append(copies, outputFile{filepath.Join(folder, name), picture, true})
		}
	}
	name := path.Base(source)
	if len(v.model.Cloths) > 0 { // only a PMX holds its four bones to a vertex
		name = strings.TrimSuffix(name, path.Ext(name)) + ".pmx"
		data, err = v.withCloth(data, own)
	}
	if err == nil {
		data, err = v.rename(data, moved)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	copies = append(copies, outputFile{filepath.Join(folder, name), data, true})
	if _, err := os.Stat(filepath.Dir(v.Output)); err != nil {
		return nil, fmt.Errorf("%s: its folder is missing", v.Output)
	}
	for _, file := range copies {
		if err := os.MkdirAll(filepath.Dir(file.path), 0o777); err != nil {
			return nil, err
		}
	}
	with := "short names"
	if len(v.model.Cloths) > 0 {
		with += " and the bones of its cloth"
	}
	v.warnf("the motion is for the copy of the model with %s, %s", with, copies[len(copies)-1].path)
	return copies, nil
}

// withCloth returns a model's file as a PMX with the generated bones, bodies and joints. own marks the textures that
// lie beside it, which may take the place of shared toons.
func (v *vmdBake) withCloth(source []byte, own []bool) ([]byte, error) {
	file, err := loaders.ExtendedPMX(v.model, source)
	if err != nil {
		return nil, err
	}
	for i, material := range v.model.Materials {
		if toon := material.Toon; toon != rig.None && toon < len(file.Textures) && own[toon] {
			file.Materials[i].SharedToon, file.Materials[i].Toon = false, int32(toon)
		}
	}
	return pmx.Encode(file)
}

// rename returns a PMX or PMD file with the bake's names. A PMX also follows the textures that were moved.
func (v *vmdBake) rename(data []byte, moved map[string]string) ([]byte, error) {
	changed := errors.New("the file has changed since it was opened, or is neither a PMX nor a PMD model")
	if bytes.HasPrefix(data, []byte(pmd.Signature)) {
		file, err := pmd.Decode(data)
		if err != nil || len(file.Bones) != len(v.boneNames) {
			return nil, changed
		}
		names := slices.Clone(v.morphNames)
		if base := slices.IndexFunc(file.Morphs, func(m pmd.Morph) bool { return m.Panel == 0 }); base >= 0 && base <= len(names) {
			names = slices.Insert(names, base, file.Morphs[base].Name)
		}
		for i := range file.Bones {
			file.Bones[i].Name = v.boneNames[i]
		}
		for i := range min(len(names), len(file.Morphs)) {
			file.Morphs[i].Name = names[i]
		}
		return pmd.Encode(file)
	}
	file, err := pmx.Decode(data)
	if err != nil || len(file.Bones) != len(v.boneNames) || len(file.Morphs) != len(v.morphNames) || len(file.Textures) > len(v.model.Textures) {
		return nil, changed
	}
	for i := range file.Bones {
		file.Bones[i].Name = v.boneNames[i]
	}
	for i := range file.Morphs {
		file.Morphs[i].Name = v.morphNames[i]
	}
	for i := range file.Textures {
		if name, isMoved := moved[v.model.Textures[i]]; isMoved {
			file.Textures[i] = name
		}
	}
	return pmx.Encode(file)
}
