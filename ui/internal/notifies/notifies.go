//go:build !headless

// Package notifies edits the gusts and multipliers that are tied to the frames of a motion.
package notifies

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Editor remembers which notify is unfolded.
type Editor struct{ open string }

// firstGust is what a new notify starts.
var firstGust = param.Notify{Strength: new(15.0), Duration: new(1.6), BlendIn: new(0.25), BlendOut: new(0.85)}

// Draw lists the notifies of the selected model.
func (e *Editor) Draw(c *kit.Context) {
	c.ModelPicker()
	model := c.Model()
	notifies := model.Tuning().Notifies
	for i, saved := range notifies {
		imgui.PushIDInt(int32(i))
		table := saved.Complete()
		detail := kit.Tf("%s, frame %g", form.LabelOf(param.SchemaOf[param.Notify]().Field("Kind"), *table.Kind), *table.Frame)
		if open, remove := kit.FoldedRow(saved.Name, detail, &e.open, kit.T("Delete the notify")); remove {
			c.Apply(message.NewEdit("NOTIFY_DELETE", model.Alias(), saved.Name))
		} else if open {
			edit := message.NewEdit("NOTIFY_SET", model.Alias(), saved.Name)
			drawTiming(c, model, &table, edit)
			drawEffect(c, model, &table, form.Of(c, &table, edit))
			imgui.Separator()
		}
		imgui.PopID()
	}
	if model.Mixer().Len() == 0 {
		kit.Hint(kit.T("A notify ties a gust or a multiplier to a frame of a motion. This model plays none."))
		return
	}
	if kit.Toggle(kit.T("Add one at this frame"), false, -1) {
		e.open = asset.FreeName("notify", "%d", func(name string) bool { return param.Lookup(notifies, name) != nil })
		table, layer := firstGust, model.Mixer().Layer(max(model.Mixer().Find(param.BaseMotion), 0))
		table.Motion, table.Frame = &layer.Alias, new(math.Floor(layer.Shown))
		c.Apply(message.Setting(message.NewEdit("NOTIFY_SET", model.Alias(), e.open), table))
	}
	kit.Tooltip(kit.T("A notify starts a gust or a multiplier each time its motion passes a frame."))
}

// lastFrame returns the end of the notify's motion, as far as that is known.
func lastFrame(model *engine.Model, table *param.Notify) float64 {
	if at := model.Mixer().Find(*table.Motion); at != rig.None {
		return max(model.Mixer().Layer(at).Length, 1)
	}
	return max(*table.EndFrame, *table.Frame, rangeLength)
}

// rangeLength is that of a new range, in frames.
const rangeLength = 30

// drawTiming sends the kind and the frames as one edit, since a range must end after it starts.
func drawTiming(c *kit.Context, model *engine.Model, table *param.Notify, edit *message.Edit) {
	f := form.Draft(c, table)
	f.Rows("Kind")
	var motions []form.Option
	for i := range model.Mixer().Len() {
		alias := model.Mixer().Layer(i).Alias
		motions = append(motions, form.Option{Word: alias, Label: alias})
	}
	f.Row("Motion").Choose(motions...)
	frame := func(key string) bool {
		row := f.Row(key)
		row.Slider = kit.Slider{Max: lastFrame(model, table)}
		return row.Draw()
	}
	frame("Frame")
	if *table.Kind == sim.RangeNotify.String() {
		end := *table.EndFrame
		if frame("EndFrame") {
			end = max(*table.EndFrame, *table.Frame)
		} else if end < *table.Frame || end == 0 {
			end = *table.Frame + rangeLength
		}
		if len(f.Changes()) > 0 {
			f.Set(param.ValuesOf(param.Notify{EndFrame: &end})...)
		}
	}
	if len(f.Changes()) > 0 {
		c.Apply(edit.With(f.Changes()...))
	}
}

func drawEffect(c *kit.Context, model *engine.Model, table *param.Notify, f *form.Form) {
	if *table.Kind == sim.GustNotify.String() {
		f.Rows("Strength", "Duration", "BlendIn", "BlendOut")
		if shared := form.SharedWinds(c.Scene()); len(shared) > 0 {
			f.Row("SharedWind").Choose(append([]form.Option{{Label: kit.T("(none)")}}, shared...)...)
		}
		if *table.SharedWind != "" {
			return
		}
		f.Rows("Direction")
	} else {
		weight := f.Row("Weight")
		weight.Axes = form.Axes{End: lastFrame(model, table), Unit: " f", Empty: 1, Top: 2}
		if *table.Kind == sim.RangeNotify.String() {
			weight.Draw()
		} else {
			f.Rows("Duration")
		}
		f.Rows("BlendIn", "BlendOut")
		f.Scales()
	}
	f.Row("FilterTags").Names(func() (tags []string) {
		for _, g := range model.Groups() {
			tags = append(tags, kit.FamilyOf(g), g.Tag())
		}
		slices.Sort(tags)
		return slices.Compact(tags)
	})
	if len(*table.FilterTags) > 0 {
		f.Rows("ExactMatch")
	}
}
