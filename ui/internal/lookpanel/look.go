//go:build !headless

// Package lookpanel is the panel of what makes the picture: the look, the camera, the light and the stage.
package lookpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// ID names the panel in the layout.
const ID = "look"

// Panel has no state of its own.
type Panel struct{}

// ID implements kit.Panel.
func (*Panel) ID() string { return ID }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Look") }

// Draw implements kit.Panel.
func (*Panel) Draw(c *kit.Context) {
	look, own := engine.LookOf(c.Scene())
	f := form.Of(c, &look, message.NewEdit("LOOK_SET")).Owning(param.ValuesOf(own))
	presets(f, *look.Preset, own)
	if kit.Section(kit.T("Camera"), true) {
		imgui.PushIDStr("camera")
		cameraFields(c)
		imgui.PopID()
	}
	kit.Parts(
		kit.Part{Title: kit.N("Effects"), Draw: func() {
			f.Rows("diffusion", "glow", "focus", "rim", "haze", "rim_color", "soft_shadow", "spotlight")
			f.Row("subject").Choose(characters(c, kit.T("Automatic"))...)
		}},
		kit.Part{Title: kit.N("Colour and fade"), Draw: func() {
			f.Rows("brightness", "contrast", "saturation", "warmth", "vignette", "fade", "fade_color")
		}},
		kit.Part{Title: kit.N("Light and shadows"), Draw: func() { lightFields(c) }},
		kit.Part{Title: kit.N("Surroundings"), Draw: func() { stageFields(c) }},
	)
}

// presets draws a button for each. A click takes back the changes to the last one, but not the fade or the subject.
func presets(f *form.Form, current string, own param.LookDef) {
	const firstRow = 2
	options := form.Options(param.SchemaOf[param.LookDef]().Field("preset"))
	for _, row := range [...][]form.Option{options[:firstRow], options[firstRow:]} {
		labels := make([]string, len(row))
		for i, option := range row {
			labels[i] = option.Label
		}
		if clicked := kit.Segmented(row[0].Word, labels,
			slices.IndexFunc(row, func(o form.Option) bool { return o.Word == current })); clicked >= 0 {
			own.Preset, own.Fade, own.FadeColor, own.Subject = nil, nil, nil, ""
			f.Set(append(param.ValuesOf(own).Resetting(), param.ValuesOf(param.LookDef{Preset: &row[clicked].Word})...)...)
		}
	}
}

// characters offers the models that are not scenery, after a choice of none.
func characters(c *kit.Context, none string) []form.Option {
	options := []form.Option{{Label: none}}
	for _, model := range c.Scene().Models() {
		if !model.Scenery() {
			options = append(options, form.Option{Word: model.Alias(), Label: model.Alias()})
		}
	}
	return options
}
