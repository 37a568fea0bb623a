//go:build !headless

package windpanel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

func sharedLabel(tag string) string {
	if tag == sim.DefaultSharedTag {
		return kit.T("Default")
	}
	return tag
}

func sharedOptions(s *scene.Scene) (options []option) {
	for _, shared := range s.SharedWinds() {
		options = append(options, option{shared.Tag(), sharedLabel(shared.Tag())})
	}
	return options
}

func onOrOff(on bool) string {
	if on {
		return "ON"
	}
	return "OFF"
}

// switchSharedOn undoes whichever switched a group's shared winds off: the document, or an override.
func switchSharedOn(c *kit.Context, g *scene.Chains) {
	for wind := range g.Sim().WindCount() {
		shared := c.Scene().Follows(g, wind)
		if shared == nil {
			continue
		}
		if on := c.Scene().Document().SharedWinds[slices.Index(c.Scene().SharedWinds(), shared)].Enabled; on != nil && !*on {
			c.Edit(scene.NewMessage("SHARED_WIND_SET", shared.Tag(), "Enabled=true"))
		} else {
			start(c, scene.NewMessage("SHARED_WIND_ENABLE", shared.Tag(), "ON"))
		}
	}
}

func (p *windPanel) drawShared(t target) {
	winds, tables := t.Scene().SharedWinds(), t.Scene().Document().SharedWinds
	for i, shared := range winds {
		imgui.PushIDInt(int32(i))
		if len(winds) > 1 {
			kit.Heading(sharedLabel(shared.Tag()))
		}
		drawSharedSetup(t.Context, shared.Tag(), tables[i])
		drawSharedOverrides(t.Context, shared)
		drawSharedInfo(t.Scene(), shared)
		if kit.Button(kit.T("Delete the shared wind")) {
			t.Edit(scene.NewMessage("SHARED_WIND_DELETE", shared.Tag()))
		}
		imgui.PopID()
	}
	taken := func(tag string) bool {
		return slices.ContainsFunc(winds, func(shared *sim.Publisher) bool { return shared.Tag() == tag })
	}
	tag := sim.DefaultSharedTag
	if !taken(tag) {
		kit.Hint(kit.T("One wind, on one clock, for a model with its attachments or for the whole scene."))
	} else {
		imgui.Separator()
		tag = unusedName("Shared", taken)
		kit.Input(kit.T("Tag of another"), tag, &p.sharedTag)
		tag = unusedName(cmp.Or(tagFrom(strings.TrimSpace(p.sharedTag)), tag), taken)
	}
	if kit.Toggle(kit.T("Create a shared wind"), false, -1) {
		t.Edit(message("SHARED_WIND_SET", []string{tag}, sharedValues(t.params())))
	}
	kit.Tooltip(kit.T("It starts with the values shown above."))
}

// orDefault returns a copy of what a table sets, to be edited.
func orDefault[T any](set *T, initial T) *T {
	if set != nil {
		initial = *set
	}
	return &initial
}

func drawSharedSetup(c *kit.Context, tag string, saved scene.SharedWind) {
	initial := sim.DefaultPublisherDef()
	table := scene.SharedWind{
		Model: orDefault(saved.Model, ""), Preset: orDefault(saved.Preset, ""),
		FloorCollision: orDefault(saved.FloorCollision, initial.Collision.Floor),
		WorldCollision: orDefault(saved.WorldCollision, initial.Collision.Colliders),
		WindValues:     scene.WindValues{Enabled: orDefault(saved.Enabled, true)},
	}
	owners := []option{{"", kit.T("The whole scene")}}
	for _, model := range c.Scene().Models() {
		owners = append(owners, option{model.Alias(), model.Alias()})
	}
	presets := []option{{"", kit.T("(none)")}}
	for _, preset := range c.Scene().Presets() {
		word := preset.Tag
		if short := *table.Preset; short != "" && strings.HasSuffix(word, "WindPreset."+short) {
			word = short
		}
		presets = append(presets, option{word, presetLabel(preset)})
	}
	var f form
	edit(c, "SHARED_WIND_SET", []string{tag}, changes(&f, &table, func() {
		f.choice(fieldOf[scene.SharedWind]("Model"), table.Model, owners...)
		f.choice(fieldOf[scene.SharedWind]("Preset"), table.Preset, presets...)
		f.sharedSwitches(table.Enabled, table.FloorCollision, table.WorldCollision)
	}))
}

func (f *form) sharedSwitches(enabled, floor, colliders *bool) {
	f.flag(field{"Enabled", kit.T("Blows"), kit.T("While it is off, its followers have no wind.")}, enabled)
	imgui.SameLine()
	f.flag(fieldOf[scene.SharedWind]("FloorCollision"), floor)
	imgui.SameLine()
	f.flag(fieldOf[scene.SharedWind]("WorldCollision"), colliders)
}

func drawSharedOverrides(c *kit.Context, shared *sim.Publisher) {
	kit.Heading(kit.T("Override, until re-initialised"))
	was := shared.Info()
	enabled, collision := was.Enabled, was.Collision
	imgui.PushIDStr("override")
	new(form).sharedSwitches(&enabled, &collision.Floor, &collision.Colliders)
	imgui.PopID()
	if enabled != was.Enabled {
		start(c, scene.NewMessage("SHARED_WIND_ENABLE", was.Tag, onOrOff(enabled)))
	}
	if collision != was.Collision {
		start(c, scene.NewMessage("SHARED_WIND_COLLISION", was.Tag, onOrOff(collision.Floor), onOrOff(collision.Colliders)))
	}
	if kit.Button(kit.T("Re-initialise")) {
		start(c, scene.NewMessage("SHARED_WIND_REINIT", was.Tag))
	}
	kit.Tooltip(kit.T("Drops its gusts and these overrides. Edits of the wind stay, unless it starts from a preset."))
}

func drawSharedInfo(s *scene.Scene, shared *sim.Publisher) {
	followers := 0
	groups, _ := s.Groups(everything)
	for _, g := range groups {
		for wind := range g.Sim().WindCount() {
			if s.Follows(g, wind) == shared {
				followers++
			}
		}
	}
	info := shared.Info()
	kit.Clipped(kit.Faint, info.Tag)
	kit.Clipped(kit.Faint, kit.Tf("Followers %d, gusts %d, updates %d", followers, info.Gusts, info.Updates))
	kit.Clipped(kit.Faint, kit.Tf("Clock %.2f s, strength %.1f cm/s", info.Wind.Time, info.Wind.Terms(0).Total()))
}
