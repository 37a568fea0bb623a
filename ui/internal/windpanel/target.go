//go:build !headless

package windpanel

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

const everything = message.Every

// target is the winds that a focus reaches at this moment.
type target struct {
	*kit.Context
	selector string
	wind     int
	groups   []*engine.Group // those that have that wind
	winds    int             // the most that any group has
	// shared is the scene's wind if that is what is edited, and nil if the groups' own values are.
	shared *sim.Publisher
}

// target falls back on everything, and on the first wind, while what was chosen is not there.
func (f *focus) target(c *kit.Context) target {
	t := target{Context: c, selector: f.selector, wind: f.wind}
	if t.groups, _ = c.Scene().Groups(t.selector); len(t.groups) == 0 {
		t.selector = everything
		t.groups, _ = c.Scene().Groups(everything)
	}
	for _, g := range t.groups {
		t.winds = max(t.winds, g.Sim().WindCount())
	}
	if t.wind >= t.winds {
		t.wind = 0
	}
	t.groups = slices.DeleteFunc(t.groups, func(g *engine.Group) bool { return t.wind >= g.Sim().WindCount() })
	if t.selector == everything && t.wind == 0 && !t.blowsThroughGroups() {
		t.shared = sceneWind(c)
	}
	return t
}

func sceneWind(c *kit.Context) *sim.Publisher {
	winds := c.Scene().SharedWinds()
	return winds[slices.IndexFunc(winds, func(p *sim.Publisher) bool { return p.Tag() == sim.DefaultSharedTag })]
}

// blowsThroughGroups reports a scene that stores or keys its wind for "*", where an edit of the scene's wind would not show.
func (t target) blowsThroughGroups() bool {
	keyed := slices.ContainsFunc(t.Session.Timeline().Tracks, func(each track.Track) bool {
		subject := each.Complete()
		return subject.Table == param.Winds && subject.Target == everything && subject.Wind <= 1
	})
	return !t.empty() && (keyed || t.storedForAll() || !slices.ContainsFunc(t.groups, func(g *engine.Group) bool {
		return g.Follows(0) == sceneWind(t.Context)
	}))
}

// storedForAll reports that the lead has a strength or a direction from its model's table "*".
func (t target) storedForAll() bool {
	table := param.Lookup(t.lead().Model().Tuning().Groups, everything)
	return table != nil && len(table.Winds) > 0 && len(sharedOf(param.ValuesOf(table.Winds[0]))) > 0 && t.lead().HasOwnWind(0)
}

func (t target) empty() bool { return len(t.groups) == 0 }

// lead is the group whose values stand for all: if possible a character's largest that feels the wind.
func (t target) lead() *engine.Group {
	flaws := func(g *engine.Group) (count int) {
		params, _ := g.Sim().WindParams(t.wind)
		suspended, _ := g.Sim().Schedule()
		apart := t.shared != nil && g.HasOwnWind(0)
		for weight, flawed := range []bool{apart, g.Model().Scenery(), suspended, !params.Enabled, !g.Enabled()} {
			if flawed {
				count += 1 << weight
			}
		}
		return count
	}
	return slices.MinFunc(t.groups, func(a, b *engine.Group) int { return cmp.Or(flaws(a)-flaws(b), largerFirst(a, b)) })
}

func largerFirst(a, b *engine.Group) int { return len(b.Sim().Bones()) - len(a.Sim().Bones()) }

func (t target) follows(g *engine.Group) *sim.Publisher { return g.Follows(t.wind) }

// params returns what the target blows with, without the scene's own seed.
func (t target) params() sim.WindParams {
	if t.shared == nil {
		return t.lead().Wind(t.wind).WindParams
	}
	params := t.shared.WindParams()
	params.Enabled = param.Or(sharedTable(t.Context, t.shared).Enabled, true)
	if t.empty() {
		return params
	}
	own := t.lead().Wind(0)
	own.Enabled = true
	return own.Sharing(params, &[sim.WindParamCount]bool{})
}

func (t target) table() param.Wind { return t.lead().Describe().Winds[t.wind] }

// skeleton returns the one that all the groups are on, or nil.
func (t target) skeleton() *rig.Skeleton {
	skeleton := t.groups[0].Model().Rig().Skeleton
	if slices.ContainsFunc(t.groups, func(g *engine.Group) bool { return g.Model().Rig().Skeleton != skeleton }) {
		return nil
	}
	return skeleton
}

// groupEdit returns an edit of the groups' winds.
func (t target) groupEdit(kind string) *message.Edit {
	return message.NewEdit(kind, t.selector).OfWind(t.wind)
}

// edit returns WIND_SET or WIND_PRESET for the values that a shared wind has.
func (t target) edit(kind string) *message.Edit {
	if t.shared != nil {
		return message.NewEdit("SHARED_"+kind, "Default")
	}
	return t.groupEdit(kind)
}

func (t target) setting(values param.WindValues) *message.Edit {
	return message.Setting(t.edit("WIND_SET"), values)
}

// form draws the values that a shared wind has.
func (t target) form() *form.Form {
	if t.shared == nil {
		return t.groupForm()
	}
	f := form.Of(t.Context, &param.SharedWind{WindValues: param.WindValuesOf(t.params())}, t.edit("WIND_SET"))
	f.Defaults, f.Driven = stillAir, t.supplier
	return f
}

// groupForm draws the lead's values, and edits all of the groups.
func (t target) groupForm() *form.Form {
	f := form.Of(t.Context, new(t.table()), t.groupEdit("WIND_SET"))
	f.Driven = t.supplier
	if t.selector == everything {
		f.Defaults = stillAir
		return f
	}
	return f.Owning(t.ownValues())
}

var stillAir = param.ValuesOf(param.WindValuesOf(sim.DefaultWindParams()))

func sharedOf(values param.Values) param.Values {
	return values.Where(func(v param.Value) bool { return param.IsShared(v.Field.Key) })
}

// sharedValues returns what hands a wind over between a group and a shared wind unchanged.
func sharedValues(params sim.WindParams) param.Values {
	return sharedOf(param.ValuesOf(param.WindValuesOf(params)))
}

// targetChoices lists everything, then each model, its families of groups such as Hair, and its groups.
func targetChoices(s *engine.Scene) (selectors, labels []string) {
	add := func(selector, label string) {
		if !slices.Contains(selectors, selector) {
			selectors, labels = append(selectors, selector), append(labels, label)
		}
	}
	add(everything, kit.T("Everything"))
	for _, model := range s.Models() {
		prefix := ""
		if len(s.Models()) > 1 && len(model.Groups()) > 0 {
			add(model.Alias(), model.Alias())
			prefix = model.Alias() + " / "
		}
		members := map[string]int{}
		for _, g := range model.Groups() {
			members[kit.FamilyOf(g)]++
		}
		for _, g := range kit.GroupsByTag(model) {
			if family := kit.FamilyOf(g); members[family] > 1 {
				add(model.Alias()+":"+family, prefix+family+".*")
			}
			add(g.Selector(), prefix+g.Tag())
		}
	}
	return selectors, labels
}

func (p *Panel) drawTargetChoice(t target) {
	selectors, labels := targetChoices(t.Scene())
	t.form().Rows("Enabled")
	imgui.SameLine()
	imgui.SetNextItemWidth(-1)
	current := slices.Index(selectors, t.selector)
	if kit.Combo("##target", &current, labels) {
		p.selector, p.wind = selectors[current], 0
	}
	kit.Tooltip(kit.T("What this panel acts on."))
	if t.winds > 1 {
		numbers := make([]string, t.winds)
		for i := range numbers {
			numbers[i] = kit.Tf("Wind %d", i+1)
		}
		if clicked := kit.Segmented("winds", numbers, t.wind); clicked >= 0 {
			p.wind = clicked
		}
	}
}
