//go:build !headless

package windpanel

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

func notifyKinds() []option {
	return []option{{"Gust", kit.T("Gust")}, {"Pulse", kit.T("Multiplier pulse")}, {"Range", kit.T("Multiplier range")}}
}

func labelOf(word string, options []option) string {
	if at := slices.IndexFunc(options, func(o option) bool { return o.word == word }); at >= 0 {
		return options[at].label
	}
	return word
}

func (p *windPanel) drawNotifies(t target) {
	t.ModelPicker()
	model := t.Model()
	notifies := model.Tuning().Notifies
	for i, saved := range notifies {
		imgui.PushIDInt(int32(i))
		table, subjects := saved.Complete(), []string{model.Alias(), saved.Name}
		detail := kit.Tf("%s, frame %g", labelOf(*table.Kind, notifyKinds()), *table.Frame)
		if open, remove := foldedRow(saved.Name, detail, &p.notify, kit.T("Delete the notify")); remove {
			t.Edit(message("NOTIFY_DELETE", subjects, nil))
		} else if open {
			var f form
			edit(t.Context, "NOTIFY_SET", subjects, changes(&f, &table, func() { f.notify(t.Scene(), model, &table) }))
			imgui.Separator()
		}
		imgui.PopID()
	}
	if model.Mixer().Len() == 0 {
		kit.Hint(kit.T("A notify ties a gust or a multiplier to a frame of a motion. This model plays none."))
		return
	}
	layer := model.Mixer().Layer(max(model.Mixer().Find("base"), 0))
	frame := math.Floor(layer.Shown)
	if kit.Toggle(kit.T("Add one at this frame"), false, -1) {
		p.notify = unusedName("notify", func(name string) bool {
			return slices.ContainsFunc(notifies, func(n scene.Notify) bool { return n.Name == name })
		})
		gust := readyGusts[1].gust
		edit(t.Context, "NOTIFY_SET", []string{model.Alias(), p.notify}, scene.Assignments(scene.Notify{
			Motion: &layer.Alias, Frame: &frame, Strength: &gust.Strength, Duration: &gust.Duration, BlendIn: &gust.Rise, BlendOut: &gust.Decay,
		}))
	}
	kit.Tooltip(kit.T("A notify starts a gust or a multiplier each time its motion passes a frame."))
}

func (f *form) notify(s *scene.Scene, model *scene.Model, table *scene.Notify) {
	f.choice(fieldOf[scene.Notify]("Kind"), table.Kind, notifyKinds()...)
	motions, frames := []option{}, whole(0, max(*table.EndFrame, *table.Frame, 30))
	for i := range model.Mixer().Len() {
		layer := model.Mixer().Layer(i)
		if motions = append(motions, option{layer.Alias, layer.Alias}); layer.Alias == *table.Motion {
			frames.Max = max(layer.Length, 1)
		}
	}
	if model.Mixer().Find(*table.Motion) == rig.None {
		motions = append(motions, option{*table.Motion, *table.Motion})
	}
	f.choice(fieldOf[scene.Notify]("Motion"), table.Motion, motions...)
	f.number(fieldOf[scene.Notify]("Frame"), frames, table.Frame)
	switch *table.Kind {
	case "Gust":
		f.gust(table.Strength, table.Duration, table.BlendIn, table.BlendOut)
		if shared := sharedOptions(s); len(shared) > 0 {
			f.choice(fieldOf[scene.Notify]("SharedWind"),
				table.SharedWind, append([]option{{"", kit.T("(none)")}}, shared...)...)
		}
		if *table.SharedWind != "" {
			return
		}
		rows(f, table, "Direction")
	case "Pulse":
		rows(f, table, "Duration")
	case "Range":
		if *table.EndFrame < *table.Frame || *table.EndFrame == 0 {
			*table.EndFrame = *table.Frame + 30
		}
		f.number(fieldOf[scene.Notify]("EndFrame"), frames, table.EndFrame)
		*table.EndFrame = max(*table.EndFrame, *table.Frame)
		f.curve(fieldOf[scene.Notify]("Weight"),
			curveAxes{end: frames.Max, unit: " f", empty: 1, top: 2}, table.Weight)
	}
	if *table.Kind != "Gust" {
		f.blends(table.BlendIn, table.BlendOut)
		f.scales(&table.Settings)
	}
	f.names(fieldOf[scene.Notify]("FilterTags"), table.FilterTags, func() (tags []string) {
		for _, g := range model.Groups() {
			tags = append(tags, familyOf(g), g.Tag())
		}
		slices.Sort(tags)
		return slices.Compact(tags)
	})
	if len(*table.FilterTags) > 0 {
		rows(f, table, "ExactMatch")
	}
}
