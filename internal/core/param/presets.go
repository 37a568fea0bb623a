package param

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Calm names still air, whatever presets a scene has.
const Calm = "Calm"

// FindPreset looks for exactly that tag; else for the built-in tag that it is short for; else for what a preset's button says.
func FindPreset(presets sim.Presets, tag string) (sim.Preset, error) {
	preset, err := presets.Find(tag)
	if preset.Tag != "" {
		return preset, err
	}
	short := func(tag string) string { return tag[strings.LastIndex(tag, ".")+1:] }
	for _, builtin := range []string{sim.Breeze, sim.Strong, sim.Storm} {
		if tag == short(builtin) {
			return presets.Find(builtin)
		}
	}
	if at := slices.IndexFunc(presets, func(p sim.Preset) bool { return tag == cmp.Or(p.Name, short(p.Tag)) }); at >= 0 {
		return presets[at], nil
	}
	if tag == Calm {
		return sim.Preset{Tag: Calm, Wind: sim.DefaultWindParams()}, nil
	}
	names := []string{Calm}
	if len(presets) == 0 {
		presets = sim.BuiltinPresets()
	}
	for _, p := range presets {
		names = append(names, cmp.Or(p.Name, short(p.Tag)), p.Tag)
	}
	return preset, rig.UnknownName("wind preset", tag, names)
}
