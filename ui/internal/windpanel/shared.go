//go:build !headless

package windpanel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

func onOrOff(on bool) string { return kit.Word(on, "ON", "OFF") }

func sharedTable(c *kit.Context, shared *sim.Publisher) param.SharedWind {
	return param.Or(param.Lookup(c.Scene().Document().SharedWinds, shared.Tag()), param.SharedWind{})
}

// switchSharedOn undoes whichever switched a group's shared winds off: the document, or an override.
func switchSharedOn(c *kit.Context, g *engine.Group) {
	for wind := range g.Sim().WindCount() {
		shared := g.Follows(wind)
		if shared == nil {
			continue
		}
		if on := sharedTable(c, shared).Enabled; on != nil && !*on {
			c.Apply(message.Setting(message.NewEdit("SHARED_WIND_SET", shared.Tag()), param.WindValues{Enabled: new(true)}))
		} else {
			c.Start(message.New("SHARED_WIND_ENABLE", shared.Tag(), "ON"))
		}
	}
}

func (p *Panel) drawShared(t target) {
	winds := t.Scene().SharedWinds()
	for i, shared := range winds {
		imgui.PushIDInt(int32(i))
		if len(winds) > 1 {
			kit.Heading(form.SharedWindLabel(shared.Tag()))
		}
		drawSharedSetup(t.Context, shared.Tag(), sharedTable(t.Context, shared))
		drawSharedOverrides(t.Context, shared)
		drawSharedInfo(t.Scene(), shared)
		if shared.Tag() != sim.DefaultSharedTag && kit.Button(kit.T("Delete the shared wind")) {
			t.Apply(message.NewEdit("SHARED_WIND_DELETE", shared.Tag()))
		}
		imgui.PopID()
	}
	taken := func(tag string) bool {
		return slices.ContainsFunc(winds, func(shared *sim.Publisher) bool { return shared.Tag() == tag })
	}
	imgui.Separator()
	tag := asset.FreeName("Shared", "%d", taken)
	kit.Input(kit.T("Tag of another"), tag, &p.sharedTag)
	tag = asset.FreeName(cmp.Or(kit.TagFrom(strings.TrimSpace(p.sharedTag)), tag), "%d", taken)
	if kit.Toggle(kit.T("Create a shared wind"), false, -1) {
		t.Apply(message.NewEdit("SHARED_WIND_SET", tag).With(sharedValues(t.params())...))
	}
	kit.Tooltip(kit.T("It starts with the values shown above."))
}

func drawSharedSetup(c *kit.Context, tag string, table param.SharedWind) {
	initial := sim.DefaultPublisherDef()
	table.Enabled = cmp.Or(table.Enabled, &initial.Enabled)
	table.FloorCollision = cmp.Or(table.FloorCollision, &initial.Collision.Floor)
	table.WorldCollision = cmp.Or(table.WorldCollision, &initial.Collision.Colliders)
	owners := []form.Option{{Label: kit.T("The whole scene")}}
	for _, model := range c.Scene().Models() {
		owners = append(owners, form.Option{Word: model.Alias(), Label: model.Alias()})
	}
	presets := []form.Option{{Label: kit.T("(none)")}}
	for _, preset := range c.Scene().Presets() {
		word := preset.Tag
		if short := param.Or(table.Preset, ""); short != "" && strings.HasSuffix(word, "WindPreset."+short) {
			word = short
		}
		presets = append(presets, form.Option{Word: word, Label: presetLabel(preset)})
	}
	f := form.Of(c, &table, message.NewEdit("SHARED_WIND_SET", tag))
	f.Row("Model").Choose(owners...)
	f.Row("Preset").Choose(presets...)
	drawSharedSwitches(f)
}

func drawSharedSwitches(f *form.Form) {
	blows := f.Row("Enabled")
	blows.Label, blows.Help = kit.T("Blows"), kit.T("While it is off, its followers have no wind.")
	blows.Draw()
	for _, key := range []string{"FloorCollision", "WorldCollision"} {
		imgui.SameLine()
		f.Rows(key)
	}
}

func drawSharedOverrides(c *kit.Context, shared *sim.Publisher) {
	kit.Heading(kit.T("Override, until re-initialised"))
	was := shared.Info()
	table := param.SharedWind{FloorCollision: &was.Collision.Floor, WorldCollision: &was.Collision.Colliders}
	table.Enabled = &was.Enabled
	f := form.Draft(c, &table)
	imgui.PushIDStr("override")
	drawSharedSwitches(f)
	imgui.PopID()
	if f.Changes().Has("Enabled") {
		c.Start(message.New("SHARED_WIND_ENABLE", was.Tag, onOrOff(*table.Enabled)))
	} else if len(f.Changes()) > 0 {
		c.Start(message.New("SHARED_WIND_COLLISION", was.Tag, onOrOff(*table.FloorCollision), onOrOff(*table.WorldCollision)))
	}
	if kit.Button(kit.T("Re-initialise")) {
		c.Start(message.New("SHARED_WIND_REINIT", was.Tag))
	}
	kit.Tooltip(kit.T("Drops its gusts and these overrides. Edits of the wind stay, unless it starts from a preset."))
}

func drawSharedInfo(s *engine.Scene, shared *sim.Publisher) {
	followers := 0
	groups, _ := s.Groups(everything)
	for _, g := range groups {
		for wind := range g.Sim().WindCount() {
			if g.Follows(wind) == shared {
				followers++
			}
		}
	}
	info := shared.Info()
	kit.Clipped(kit.Faint, info.Tag)
	kit.Clipped(kit.Faint, kit.Tf("Followers %d, gusts %d, updates %d", followers, info.Gusts, info.Updates))
	kit.Clipped(kit.Faint, kit.Tf("Clock %.2f s, air at %.1f m/s", info.Wind.Time, speedOf(info.Wind)))
}
