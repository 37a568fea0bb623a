//go:build !headless

package kit

import (
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// SendNow puts messages on the timeline. A paused scene plays the one step that handles them.
func SendNow(c *Context, messages ...message.Message) {
	for _, m := range messages {
		c.Send(m)
	}
	if c.Session.Paused() {
		c.Session.StepOnce()
	}
}

// ChosenModel draws the choice of a model and returns it, or says that there is none.
func ChosenModel(c *Context) *engine.Model {
	c.ModelPicker()
	model := c.Model()
	if model == nil {
		Hint(T("There is no model. Drop a PMD or PMX file on the window."))
	}
	return model
}

// EntryOf returns the document's entry for a model, adding one for a model that a script brought.
func EntryOf(doc *document.Document, alias string) *document.ModelDef {
	if doc.Model(alias) == nil {
		doc.Models = append(doc.Models, document.ModelDef{Alias: alias})
	}
	return doc.Model(alias)
}

// BoneName returns the name of a bone of a model.
func BoneName(model *engine.Model, bone int) string { return model.Rig().Skeleton.Bones()[bone].Name }

// MorphNames returns the names of a model's morphs.
func MorphNames(model *rig.Model) []string {
	names := make([]string, len(model.Morphs))
	for i := range names {
		names[i] = model.Morphs[i].Name
	}
	return names
}

// BaseName is a file's name without its folder.
func BaseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }

// StemOf is a file's name without its folder and extension, and never empty.
func StemOf(file string) string {
	name := BaseName(file)
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem != "" {
		return stem
	}
	return name
}

// IsPose reports a file with no length and nothing that moves, which plays only as a FULL loop.
func IsPose(file string) bool { return strings.EqualFold(path.Ext(file), ".vpd") }

// Rounded keeps three decimals of each element.
func Rounded(v param.Vector) param.Vector {
	return param.Vector{Round(v[0], 3), Round(v[1], 3), Round(v[2], 3)}
}

// Word returns one of two texts.
func Word(on bool, yes, no string) string {
	if on {
		return yes
	}
	return no
}

// PresetNames lists the presets as messages name them, the built-in ones by their short names.
func PresetNames(live *engine.Scene) (names []string) {
	presets := live.Presets()
	if len(presets) == 0 {
		presets = sim.BuiltinPresets()
	}
	for _, preset := range presets {
		name := preset.Tag
		if slices.Contains([]string{sim.Breeze, sim.Strong, sim.Storm}, name) {
			name = name[strings.LastIndex(name, ".")+1:]
		}
		names = append(names, name)
	}
	return names
}
