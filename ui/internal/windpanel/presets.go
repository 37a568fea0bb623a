//go:build !headless

package windpanel

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// calm is still air. It has no tag, since it is no preset of the scene's.
func calm() sim.Preset { return sim.Preset{Name: kit.T("Calm"), Wind: sim.DefaultWindParams()} }

func presetLabel(preset sim.Preset) string {
	builtin := map[string]string{sim.Breeze: kit.N("Breeze"), sim.Strong: kit.N("Strong"), sim.Storm: kit.N("Storm")}[preset.Tag]
	if builtin != "" && (preset.Name == builtin || preset.Name == "") {
		return kit.T(builtin)
	}
	return cmp.Or(preset.Name, preset.Tag[strings.LastIndex(preset.Tag, ".")+1:])
}

// sameShape reports whether two winds agree in all that a preset sets.
func sameShape(a, b sim.WindParams) bool { return a.With(sim.Preset{Wind: b}.Update()) == a }

func isStill(params sim.WindParams) bool {
	return params.ConstantForce+params.SwayForce+params.RippleForce+params.RandomForce == 0
}

// nameInMessages is short for a built-in preset.
func nameInMessages(preset sim.Preset) string {
	if slices.Contains([]string{sim.Breeze, sim.Strong, sim.Storm}, preset.Tag) {
		return preset.Tag[strings.LastIndex(preset.Tag, ".")+1:]
	}
	return cmp.Or(preset.Tag, track.Calm)
}

func (t target) presetEdit(name string) *message.Edit { return t.edit("WIND_PRESET").OfPreset(name) }

func (t target) apply(preset sim.Preset) { t.Apply(t.presetEdit(nameInMessages(preset))) }

// shapeEdit sets all that a preset does.
func (t target) shapeEdit(params sim.WindParams) *message.Edit {
	return t.setting(param.WindValues{WindShape: param.WindValuesOf(params).WindShape})
}

// keying returns the edits that key the wind as it is: as one of the presets, or else as still air with its values.
func (t target) keying(params sim.WindParams) []*message.Edit {
	presets := t.Scene().Presets()
	if sameShape(params, calm().Wind) {
		return []*message.Edit{t.presetEdit(track.Calm)}
	}
	if at := slices.IndexFunc(presets, func(preset sim.Preset) bool { return sameShape(params, preset.Wind) }); at >= 0 {
		return []*message.Edit{t.presetEdit(nameInMessages(presets[at]))}
	}
	return []*message.Edit{t.presetEdit(track.Calm), t.shapeEdit(params)}
}

func (p *Panel) drawPresets(t target) {
	const perLine = 4
	presets := sim.Presets{calm()}
	for _, builtin := range []bool{true, false} {
		for _, preset := range t.Scene().Presets() {
			_, err := sim.BuiltinPresets().Find(preset.Tag)
			hidden := slices.ContainsFunc(presets, func(earlier sim.Preset) bool { return earlier.Tag == preset.Tag })
			if (err == nil) == builtin && !hidden {
				presets = append(presets, preset)
			}
		}
	}
	params := t.params()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	t.KeyButton(kit.T("Preset"), t.keying(params)...)
	imgui.SameLine()
	imgui.BeginGroup()
	width := kit.Share(perLine)
	for i, preset := range presets {
		if i%perLine > 0 {
			imgui.SameLine()
		}
		imgui.PushIDInt(int32(i))
		if kit.Toggle(presetLabel(preset), sameShape(params, preset.Wind) || i == 0 && isStill(params), width) {
			t.apply(preset)
		}
		if imgui.IsItemHovered() {
			p.hovered, p.hoveredUntil = preset, imgui.FrameCount()+1 // the scope may be drawn first
		}
		kit.Tooltip(presetLabel(preset), kit.T("Sets the strength and rhythm, and leaves the direction."))
		imgui.PopID()
	}
	imgui.EndGroup()
	imgui.PopStyleVar()
}

func (p *Panel) drawPresetFiles(t target) {
	entered := kit.Input(kit.T("Preset name"), kit.T("My wind"), &p.presetName)
	name := cmp.Or(strings.TrimSpace(p.presetName), kit.T("My wind"))
	preset := param.Preset{Tag: kit.TagFrom(name), Name: name, WindShape: param.WindValuesOf(t.params()).WindShape}
	clicked := kit.Segmented("save", []string{kit.T("Save in the scene"), kit.T("Save to a file…")}, -1)
	if clicked == 0 || entered {
		keepPresets(t.Context, preset)
	} else if clicked == 1 {
		t.Browse(presetRequest(kit.T("Add the preset to a file"), true), func(path string) { t.Check(savePreset(t.Context, path, preset)) })
	}

	if kit.Toggle(kit.T("Import from a file…"), false, -1) {
		t.Browse(presetRequest(kit.T("Import presets"), false), func(path string) {
			if presets, err := readPresets(t.Context, path); t.Check(err) {
				keepPresets(t.Context, presets...)
			}
		})
	}
	kit.Tooltip(kit.T("Copies a file's presets into the scene."))
	if kit.Toggle(kit.T("Link to a file…"), false, -1) {
		t.Browse(presetRequest(kit.T("Link to a preset file"), false), func(path string) {
			if files := t.Scene().Document().PresetFiles; !slices.Contains(files, path) {
				t.Edit(message.New("PRESET_FILES", append(slices.Clone(files), path)...))
			}
		})
	}
	kit.Tooltip(kit.T("The scene reads the file each time. As in KawaiiPhysics, its presets then replace the built-in ones."))
	drawKeptPresets(t.Context)
}

func drawKeptPresets(c *kit.Context) {
	doc, none := c.Scene().Document(), ""
	for i, preset := range doc.Presets {
		imgui.PushIDInt(int32(i))
		if _, remove := kit.FoldedRow(cmp.Or(preset.Name, preset.Tag), kit.T("in the scene"), &none, kit.T("Delete the preset")); remove {
			c.Apply(message.NewEdit("PRESET_DELETE", preset.Tag))
		}
		imgui.PopID()
	}
	for i, file := range doc.PresetFiles {
		imgui.PushIDInt(int32(-1 - i))
		if _, remove := kit.FoldedRow(filepath.Base(file), kit.T("linked"), &none, kit.T("Unlink the file")); remove {
			c.Edit(message.New("PRESET_FILES", slices.Delete(slices.Clone(doc.PresetFiles), i, i+1)...))
		}
		imgui.PopID()
	}
}

func presetRequest(title string, save bool) kit.FileRequest {
	request := kit.FileRequest{Title: title, Extensions: []string{asset.PresetExtension}, Save: save, Adds: save}
	if save {
		request.Name = "wind" + asset.PresetExtension
	}
	return request
}

// keepPresets puts presets into the scene, in place of any with the same tag.
func keepPresets(c *kit.Context, presets ...param.Preset) {
	var edits []*message.Edit
	blank := param.ValuesOf(param.Preset{Name: "any", WindShape: param.WindValuesOf(sim.WindParams{}).WindShape}).Resetting()
	for i, preset := range presets {
		if param.Lookup(presets[:i], preset.Tag) == nil { // of two with one tag, the first counts
			edits = append(edits, message.Setting(message.NewEdit("PRESET_SET", preset.Tag).With(blank...), preset))
		}
	}
	if len(edits) == 0 {
		c.Notify(engine.LevelWarning, kit.T("The file has no presets."))
	}
	c.Apply(edits...)
}

func readPresets(c *kit.Context, path string) ([]param.Preset, error) {
	data, err := c.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return document.DecodePresets(path, data)
}

// savePreset adds a preset to a file, and keeps the others that are in it.
func savePreset(c *kit.Context, path string, preset param.Preset) error {
	presets, err := readPresets(c, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := (sim.Preset{Tag: preset.Tag, Wind: sim.DefaultWindParams()}).Validate(); err != nil {
		return err
	}
	if at := slices.IndexFunc(presets, func(other param.Preset) bool { return other.Tag == preset.Tag }); at >= 0 {
		presets[at] = preset
	} else {
		presets = append(presets, preset)
	}
	data, err := document.EncodePresets(presets)
	if err != nil {
		return err
	}
	if err := c.WriteFile(path, data); err != nil {
		return err
	}
	c.Notify(engine.LevelInfo, kit.Tf("Saved %s in %s", preset.Name, filepath.Base(path)))
	return nil
}
