//go:build !headless

package form

import (
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// SharedWindLabel returns what the window calls a shared wind.
func SharedWindLabel(tag string) string {
	return kit.Word(tag == sim.DefaultSharedTag, kit.T("Default"), tag)
}

// SharedWinds returns a scene's shared winds as options.
func SharedWinds(s *engine.Scene) (options []Option) {
	for _, shared := range s.SharedWinds() {
		options = append(options, Option{shared.Tag(), SharedWindLabel(shared.Tag())})
	}
	return options
}

// Scales draws the six settings of a table as a multiplier's factors.
func (f *Form) Scales() {
	for _, field := range param.SchemaOf[param.Settings]().Fields {
		row := f.Row(field.Key)
		row.Slider = kit.Slider{Unit: "×", Max: 10, Digits: 2, Curved: true, Default: new(1.0)}
		row.Draw()
	}
}
