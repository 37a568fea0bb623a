//go:build !headless

package motionpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// lifeForm has the values in force.
func lifeForm(c *kit.Context, model *engine.Model) (*form.Form, *param.Life) {
	table := param.Life{
		Blink: new(false), Breathe: new(false), Gaze: new(""), GazeWeight: new(1.0), FitTravel: new(false), MotionLeg: new(life.StandardLeg),
	}
	defaults := param.ValuesOf(table)
	param.Put(&table, param.ValuesOf(model.Tuning().Life))
	f := form.Of(c, &table, message.NewEdit("MODEL_SET", model.Alias()))
	f.Defaults = defaults
	return f, &table
}

// aliveRow is the one switch, and behind a button its three parts.
func (p *Panel) aliveRow(c *kit.Context, model *engine.Model) {
	f, table := lifeForm(c, model)
	alive := *table.Blink || *table.Breathe || *table.Gaze != ""
	if kit.Checkbox(kit.T("Alive"), &alive) {
		parts := param.ValuesOf(param.Life{Blink: new(true), Breathe: new(true), Gaze: new(param.AtCamera)})
		if !alive {
			parts = parts.Resetting()
		}
		c.Apply(message.NewEdit("MODEL_SET", model.Alias()).With(parts...))
	}
	kit.Tooltip(kit.T("Blinks, breathes and looks at the camera, over any motion."))
	kit.AtRight(kit.IconsWidth(1))
	if kit.IconButton(kit.IconMore, kit.T("Blink, breath and gaze"), p.parts) {
		p.parts = !p.parts
	}
	if !p.parts {
		return
	}
	imgui.Indent()
	defer imgui.Unindent()
	settings, body := model.Life()
	f.Rows("blink")
	if settings.Blink && !body.CanBlink() {
		kit.Hint(kit.T("This model has no morph for blinking."))
	} else if settings.Blink && body.MotionBlinks(model.Mixer()) {
		kit.Hint(kit.T("A motion is doing the blinking."))
	}
	f.Rows("breathe")
	targets := []form.Option{{Label: kit.T("(none)")}, {Word: param.AtCamera, Label: kit.T("The camera")}}
	for _, other := range c.Scene().Models() {
		if other.Alias() != model.Alias() && !other.Scenery() {
			targets = append(targets, form.Option{Word: other.Alias(), Label: other.Alias()})
		}
	}
	f.Row("gaze").Choose(targets...)
	if settings.Gaze > 0 || *table.Gaze != "" {
		f.Rows("gaze_weight")
	}
	imgui.Spacing()
}

// travelRows are for a model that has legs.
func travelRows(c *kit.Context, model *engine.Model) {
	settings, body := model.Life()
	if body.Leg() == 0 {
		return
	}
	f, table := lifeForm(c, model)
	f.Rows("fit_travel")
	if *table.FitTravel {
		f.Rows("motion_leg")
		kit.Hint(kit.Tf("Its own leg is %.1f, so travel is scaled by %.2f.", body.Leg(), settings.Travel))
	}
}
