//go:build !headless

package windpanel

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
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
	groups   []*scene.Chains // those that have that wind
	winds    int             // the most that any group has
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
	t.groups = slices.DeleteFunc(t.groups, func(g *scene.Chains) bool { return t.wind >= g.Sim().WindCount() })
	return t
}

func (t target) empty() bool { return len(t.groups) == 0 }

// lead is the group whose values stand for all: if possible a character's largest that feels the wind.
func (t target) lead() *scene.Chains {
	flaws := func(g *scene.Chains) (count int) {
		params, _ := g.Sim().WindParams(t.wind)
		suspended, _ := g.Sim().Schedule()
		for weight, flawed := range []bool{g.Model().Scenery(), suspended, !params.Enabled, !g.Enabled()} {
			if flawed {
				count += 1 << weight
			}
		}
		return count
	}
	return slices.MinFunc(t.groups, func(a, b *scene.Chains) int { return cmp.Or(flaws(a)-flaws(b), largerFirst(a, b)) })
}

func largerFirst(a, b *scene.Chains) int { return len(b.Sim().Bones()) - len(a.Sim().Bones()) }

func (t target) follows(g *scene.Chains) *sim.Publisher { return g.Follows(t.wind) }

// paramsOf returns what a group's wind will blow with in the next step.
func (t target) paramsOf(g *scene.Chains) sim.WindParams {
	params, _ := g.Sim().WindParams(t.wind)
	if shared := t.follows(g); shared != nil {
		update := sim.WindUpdate{Values: shared.WindParams()}
		for which := range sim.WindParamCount {
			update.Override[which] = param.IsShared(which.String())
		}
		params = params.With(update)
	}
	return params
}

// params returns the lead's parameters as a message would set them, without the scene's own seed.
func (t target) params() sim.WindParams {
	params := t.paramsOf(t.lead())
	params.Seed = int32(*t.table().Seed)
	return params
}

func (t target) table() scene.Wind { return t.lead().Describe().Winds[t.wind] }

// skeleton returns the one that all the groups are on, or nil.
func (t target) skeleton() *rig.Skeleton {
	skeleton := t.groups[0].Model().Rig().Skeleton
	if slices.ContainsFunc(t.groups, func(g *scene.Chains) bool { return g.Model().Rig().Skeleton != skeleton }) {
		return nil
	}
	return skeleton
}

// edit returns an edit of the target's winds. Which of its values a shared wind takes is for the scene to say.
func (t target) edit(kind string) *message.Edit {
	return message.NewEdit(kind, t.selector).OfWind(t.wind)
}

func (t target) setting(values param.WindValues) *message.Edit {
	return message.Setting(t.edit("WIND_SET"), values)
}

// form draws the lead's values, and edits the whole target.
func (t target) form() *form.Form {
	table := t.table()
	table.WindValues = scene.WindValuesOf(t.params())
	f := form.Of(t.Context, &table, t.edit("WIND_SET"))
	f.Defaults = stillAir
	if t.isFollower() {
		f.Driven = func(key string) string {
			return kit.Word(param.IsShared(key), kit.T("The shared wind supplies this."), "")
		}
	}
	return f
}

var stillAir = param.ValuesOf(scene.WindValuesOf(sim.DefaultWindParams()))

// isFollower reports whether the target is some groups that take their values from a shared wind.
func (t target) isFollower() bool { return t.selector != everything && t.follows(t.lead()) != nil }

// sharedValues returns what hands a wind over between a group and a shared wind unchanged.
func sharedValues(params sim.WindParams) param.Values {
	return param.ValuesOf(scene.WindValuesOf(params)).Where(func(v param.Value) bool { return param.IsShared(v.Field.Key) })
}

// detach gives each follower a wind of its own that blows as the shared one does now.
func (t target) detach() {
	var edits []*message.Edit
	for _, g := range t.groups {
		if t.follows(g) != nil {
			edit := message.NewEdit("WIND_SET", g.Selector()).OfWind(t.wind).With(sharedValues(t.paramsOf(g))...)
			edits = append(edits, message.Setting(edit, param.Wind{WindSource: new(sim.Local.String())}))
		}
	}
	t.Apply(edits...)
}

// targetChoices lists everything, then each model, its families of groups such as Hair, and its groups.
func targetChoices(s *scene.Scene) (selectors, labels []string) {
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
	if t.isFollower() {
		kit.Wrapped(kit.Accent, kit.T("This follows the shared wind."))
		if kit.Button(kit.T("Give it a wind of its own")) {
			t.detach()
		}
	}
}
