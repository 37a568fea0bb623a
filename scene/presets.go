package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

// PresetExtension ends the name of a preset file.
const PresetExtension = ".presets.toml"

type presetFile struct {
	Version int      `toml:"version"`
	Presets []Preset `toml:"preset,omitempty"`
}

// DecodePresets reads a preset file; name is used in errors.
func DecodePresets(name string, data []byte) ([]Preset, error) {
	var file presetFile
	lines, err := tomlfile.Decode(name, data, FormatVersion, &file)
	if err != nil {
		return nil, err
	}
	if _, err := compilePresets(file.Presets); err != nil {
		return nil, lines.Errorf(pathOf(err), "%w", err)
	}
	return file.Presets, nil
}

// EncodePresets writes a preset file.
func EncodePresets(presets []Preset) ([]byte, error) {
	return tomlfile.Encode(presetFile{FormatVersion, presets})
}

func compilePresets(tables []Preset) (presets sim.Presets, err error) {
	for i, table := range tables {
		preset := sim.Preset{Tag: table.Tag, Name: table.Name, Wind: sim.DefaultWindParams()}
		table.bind(&binder{}, &preset.Wind)
		if err := atMentioned(preset.Validate(), table); err != nil {
			return nil, within(fmt.Errorf("preset %q: %w", table.Tag, err), "preset", i)
		}
		presets = append(presets, preset)
	}
	return presets, nil
}

// presetsOf lists the document's own presets, then those of its files. The built-in ones serve
// only if the files have none.
func (s *Scene) presetsOf(doc *Document) (sim.Presets, error) {
	tables := slices.Clone(doc.Presets)
	for _, file := range doc.PresetFiles {
		loaded, err := s.loadPresets(file)
		if err != nil {
			return nil, at(err, "preset_files")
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
func (s *Scene) Presets() sim.Presets { return s.air.presets }

// findPreset looks for exactly that tag, or for the built-in tag that it is short for.
func findPreset(presets sim.Presets, tag string) (sim.Preset, error) {
	preset, err := presets.Find(tag)
	for _, builtin := range []string{sim.Breeze, sim.Strong, sim.Storm} {
		if err != nil && tag == builtin[strings.LastIndex(builtin, ".")+1:] {
			return presets.Find(builtin)
		}
	}
	return preset, err
}

func (s *Scene) presetShape(tag string) (WindShape, error) {
	preset, err := findPreset(s.air.presets, tag)
	return WindValuesOf(preset.Wind).WindShape, err
}

func parsePresetSet(a *arguments) action {
	tag, set := a.text("the tag"), parseChange[Preset](a, a.rest())
	return editing(func(_ *Scene, d *Document) error {
		set.apply(ensure(&d.Presets, tag))
		return nil
	})
}

func parsePresetDelete(a *arguments) action {
	tag := a.text("the tag")
	return editing(func(_ *Scene, d *Document) error { return remove(&d.Presets, "preset", tag) })
}

func parsePresetFiles(a *arguments) action {
	var files []string
	for a.more() {
		files = append(files, a.file())
	}
	return editing(func(s *Scene, d *Document) error {
		var located []string
		for _, file := range files {
			located = append(located, s.locate(file))
		}
		s.linkPresets(d, located)
		return nil
	})
}

// linkPresets sets the document's preset files. A shared wind whose preset goes away with that keeps
// its values. A file that cannot be read is reported when the document is run.
func (s *Scene) linkPresets(d *Document, files []string) {
	before, _ := s.presetsOf(d)
	d.PresetFiles = files
	after, err := s.presetsOf(d)
	if err != nil {
		return
	}
	for i := range d.SharedWinds {
		w := &d.SharedWinds[i]
		if _, lost := w.compile(after); lost == nil {
			continue
		}
		if def, err := w.compile(before); err == nil {
			w.Preset, w.WindShape = nil, WindValuesOf(def.Wind).WindShape
		}
	}
}
