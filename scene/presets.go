package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

type presetFile struct {
	Version int      `toml:"version"`
	Presets []Preset `toml:"preset,omitempty"`
}

// DecodePresets reads a preset file; name is used in errors.
func DecodePresets(name string, data []byte) ([]Preset, error) {
	var file presetFile
	lines, err := tomlfile.Decode(name, data, LatestVersion, &file)
	if err != nil {
		return nil, err
	}
	if _, err := compilePresets(file.Presets); err != nil {
		return nil, lines.Errorf(param.PathOf(err), "%w", err)
	}
	return file.Presets, nil
}

// EncodePresets writes a preset file, whose format is that of release 1.
func EncodePresets(presets []Preset) ([]byte, error) {
	return tomlfile.Encode(presetFile{FormatVersion, presets})
}

func compilePresets(tables []Preset) (presets sim.Presets, err error) {
	for i, table := range tables {
		var preset sim.Preset
		err := cmp.Or(param.Check(&table), param.Validate(&table, func(table *Preset) error {
			preset = sim.Preset{Tag: table.Tag, Name: table.Name, Wind: sim.DefaultWindParams()}
			return cmp.Or(param.Apply(table, &preset.Wind, nil), preset.Validate())
		}))
		if err != nil {
			return nil, param.AtItem(fmt.Errorf("preset %q: %w", table.Tag, err), param.Presets, i)
		}
		presets = append(presets, preset)
	}
	return presets, nil
}

func readPresets(files loaders.Files, name string) ([]Preset, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return DecodePresets(name, data)
}

// presetsOf lists the document's own presets, then those of its files. The built-in ones serve
// only if the files have none.
func (s *Scene) presetsOf(doc *Document) (sim.Presets, error) {
	tables := slices.Clone(doc.Presets)
	for i, file := range doc.PresetFiles {
		loaded, err := asset.Load(s.loader(), "presets", file, readPresets)
		if err != nil {
			return nil, param.AtItem(err, "preset_files", i)
		}
		tables = append(tables, loaded...)
	}
	presets, err := compilePresets(tables)
	if len(tables) == len(doc.Presets) {
		presets = append(presets, sim.BuiltinPresets()...)
	}
	return presets, err
}

// Presets returns the presets that messages can name. The list is read-only.
func (s *Scene) Presets() sim.Presets { return s.shared.presets }

// findPreset looks for exactly that tag, or for the built-in tag that it is short for.
// presetValues returns the 11 values that a preset sets.
func presetValues(presets sim.Presets, tag string) (param.Values, error) {
	preset, err := param.FindPreset(presets, tag)
	return param.ValuesOf(WindValuesOf(preset.Wind).WindShape), err
}

// keepSharedPresets returns the shared winds of a document whose preset files have changed. One whose preset
// has gone with that keeps its values. A file that cannot be read is reported when the document is run.
func (s *Scene) keepSharedPresets(before, after *Document) []SharedWind {
	had, _ := s.presetsOf(before)
	has, err := s.presetsOf(after)
	winds := slices.Clone(after.SharedWinds)
	for i, w := range winds {
		if _, lost := compileSharedWind(w, has); err != nil || lost == nil {
			continue
		}
		if def, err := compileSharedWind(w, had); err == nil {
			winds[i].Preset, winds[i].WindShape = nil, WindValuesOf(def.Wind).WindShape
		}
	}
	return winds
}
