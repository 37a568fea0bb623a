package param

import (
	"strings"

	"github.com/kazami/kazami/sim"
)

// FindPreset is Presets.Find that also takes the last word of a built-in preset's tag.
func FindPreset(presets sim.Presets, tag string) (sim.Preset, error) {
	preset, err := presets.Find(tag)
	for _, builtin := range []string{sim.Breeze, sim.Strong, sim.Storm} {
		if err != nil && tag == builtin[strings.LastIndex(builtin, ".")+1:] {
			return presets.Find(builtin)
		}
	}
	return preset, err
}
