package document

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
	Version int            `toml:"version"`
	Presets []param.Preset `toml:"preset,omitempty"`
}

// DecodePresets reads a preset file; name is used in errors.
func DecodePresets(name string, data []byte) ([]param.Preset, error) {
	var file presetFile
	lines, err := tomlfile.Decode(name, data, latestVersion, &file)
	if err != nil {
		return nil, err
	}
	if _, err := compilePresets(file.Presets); err != nil {
		return nil, lines.Errorf(param.PathOf(err), "%w", err)
	}
	return file.Presets, nil
}

// EncodePresets writes a preset file, whose format has not changed since version 1.
func EncodePresets(presets []param.Preset) ([]byte, error) {
	return tomlfile.Encode(presetFile{1, presets})
}

func compilePresets(tables []param.Preset) (presets sim.Presets, err error) {
	for i, table := range tables {
		var preset sim.Preset
		err := cmp.Or(param.Check(&table), param.Validate(&table, func(table *param.Preset) error {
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

func readPresets(files loaders.Files, name string) ([]param.Preset, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return DecodePresets(name, data)
}

// LoadPresets lists the document's own presets, then those of its files. The built-in ones serve
// only if the files have none.
func (d *Document) LoadPresets(loader asset.Loader) (sim.Presets, error) {
	tables := slices.Clone(d.Presets)
	for i, file := range d.PresetFiles {
		loaded, err := asset.Load(loader, "presets", file, readPresets)
		if err != nil {
			return nil, param.AtItem(err, "preset_files", i)
		}
		tables = append(tables, loaded...)
	}
	presets, err := compilePresets(tables)
	if len(tables) == len(d.Presets) {
		presets = append(presets, sim.BuiltinPresets()...)
	}
	return presets, err
}

// keepSharedPresets returns the shared winds of a document whose preset files have changed. One whose preset
// has gone with that keeps its values. A file that cannot be read is reported when the document is run.
func keepSharedPresets(loader asset.Loader, before, after *Document) []param.SharedWind {
	had, _ := before.LoadPresets(loader)
	has, err := after.LoadPresets(loader)
	winds := slices.Clone(after.SharedWinds)
	for i, w := range winds {
		if _, lost := CompileSharedWind(w, has); err != nil || lost == nil {
			continue
		}
		if def, err := CompileSharedWind(w, had); err == nil {
			winds[i].Preset, winds[i].WindShape = nil, param.WindValuesOf(def.Wind).WindShape
		}
	}
	return winds
}

// CompileSharedWind returns the publisher that a table describes.
func CompileSharedWind(table param.SharedWind, presets sim.Presets) (sim.PublisherDef, error) {
	def := sim.DefaultPublisherDef()
	if table.Preset != nil {
		preset, err := param.FindPreset(presets, *table.Preset)
		if err != nil {
			return def, param.AtKey(err, "Preset")
		}
		def.Wind = def.Wind.With(preset.Update())
	}
	if err := param.Apply(&table, &def.Wind, nil); err != nil {
		return def, err
	}
	def.Tag, def.Enabled, def.Wind.Enabled = param.SharedTag(table.Tag), def.Wind.Enabled, true
	def.Collision.Floor = param.Or(table.FloorCollision, def.Collision.Floor)
	def.Collision.Colliders = param.Or(table.WorldCollision, def.Collision.Colliders)
	_, err := sim.NewPublisher(def)
	return def, err
}
