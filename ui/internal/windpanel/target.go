//go:build !headless

package windpanel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

const everything = "*"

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

func groupsByTag(model *scene.Model) []*scene.Chains {
	return slices.SortedFunc(slices.Values(model.Groups()), func(a, b *scene.Chains) int { return strings.Compare(a.Tag(), b.Tag()) })
}

func (t target) follows(g *scene.Chains) *sim.Publisher { return t.Scene().Follows(g, t.wind) }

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

func (t target) windOption() string { return "Wind=" + strconv.Itoa(t.wind+1) }

func (t target) windSet(selector string, assignments ...string) scene.Message {
	return message("WIND_SET", []string{selector, t.windOption()}, assignments)
}

// followed returns the shared winds that a message to the selector would not reach by itself.
func (t target) followed() (shared []*sim.Publisher) {
	if t.selector == everything && t.wind == 0 {
		return nil
	}
	for _, g := range t.groups {
		if p := t.follows(g); p != nil && !slices.Contains(shared, p) {
			shared = append(shared, p)
		}
	}
	return shared
}

// set changes the winds. What a follower takes from a shared wind is changed there.
func (t target) set(assignments ...string) {
	if len(assignments) > 0 {
		t.Edit(t.setting(assignments...)...)
	}
}

// keyNext gives the next row the diamond of a value.
func (t target) keyNext(assignment string) { t.KeyNext(t.setting(assignment)...) }

// settingPreset is setting for a preset, by its name.
func (t target) settingPreset(name string) (messages []scene.Message) {
	followed := t.followed()
	if len(followed) == 0 {
		return []scene.Message{scene.NewMessage("WIND_PRESET", t.selector, name, t.windOption())}
	}
	for _, p := range followed {
		messages = append(messages, scene.NewMessage("SHARED_WIND_PRESET", p.Tag(), name))
	}
	for _, g := range t.groups {
		if t.follows(g) == nil {
			messages = append(messages, scene.NewMessage("WIND_PRESET", g.Selector(), name, t.windOption()))
		}
	}
	return messages
}

func (t target) setting(assignments ...string) []scene.Message {
	followed := t.followed()
	if len(followed) == 0 {
		return []scene.Message{t.windSet(t.selector, assignments...)}
	}
	var shared, own []string
	for _, assignment := range assignments {
		if param.IsShared(nameOf(assignment)) {
			shared = append(shared, assignment)
		} else {
			own = append(own, assignment)
		}
	}
	var messages []scene.Message
	if len(own) > 0 {
		messages = append(messages, t.windSet(t.selector, own...))
	}
	if len(shared) > 0 {
		for _, p := range followed {
			messages = append(messages, message("SHARED_WIND_SET", []string{p.Tag()}, shared))
		}
		for _, g := range t.groups {
			if t.follows(g) == nil {
				messages = append(messages, t.windSet(g.Selector(), shared...))
			}
		}
	}
	return messages
}

// sharedValues returns the assignments that hand a wind over between a group and a shared wind unchanged.
func sharedValues(params sim.WindParams) []string {
	return slices.DeleteFunc(scene.Assignments(scene.WindValuesOf(params)), func(assignment string) bool {
		return !param.IsShared(nameOf(assignment))
	})
}

// detach gives each follower a wind of its own that blows as the shared one does now.
func (t target) detach() {
	var messages []scene.Message
	for _, g := range t.groups {
		if t.follows(g) != nil {
			messages = append(messages, t.windSet(g.Selector(), append(sharedValues(t.paramsOf(g)), "WindSource=Local")...))
		}
	}
	t.Edit(messages...)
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
			members[familyOf(g)]++
		}
		for _, g := range groupsByTag(model) {
			if family := familyOf(g); members[family] > 1 {
				add(model.Alias()+":"+family, prefix+family+".*")
			}
			add(g.Selector(), prefix+g.Tag())
		}
	}
	return selectors, labels
}

func familyOf(g *scene.Chains) string {
	family, _, _ := strings.Cut(g.Tag(), ".")
	return family
}

func (p *windPanel) drawTargetChoice(t target) {
	selectors, labels := targetChoices(t.Scene())
	on := t.params().Enabled
	if kit.Checkbox(kit.T("Wind on"), &on) {
		t.set("Enabled=" + strconv.FormatBool(on))
	}
	kit.Tooltip(kit.T(sim.WindEnabled.Info().Help))
	imgui.SameLine()
	imgui.SetNextItemWidth(-1)
	if current := slices.Index(selectors, t.selector); kit.Combo("##target", &current, labels) {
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
	if len(t.followed()) > 0 {
		kit.Wrapped(kit.Accent, kit.T("This follows the shared wind, so edits reach every follower."))
		if kit.Button(kit.T("Give it a wind of its own")) {
			t.detach()
		}
	}
}
