//go:build !headless

package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// ownValues returns what the lead's own table sets.
func (t target) ownValues() param.Values {
	table := param.Lookup(t.lead().Model().Tuning().Groups, t.lead().Tag())
	if table == nil || t.wind >= len(table.Winds) {
		return nil
	}
	return param.ValuesOf(table.Winds[t.wind])
}

// isKeyed reports whether a track of some table sets a value, for a target that passes a test.
func (t target) isKeyed(table, key string, reaches func(target string) bool) bool {
	for _, each := range t.Session.Timeline().Tracks {
		subject := each.Complete()
		sets := subject.Name == key || subject.OfPresets() && param.SchemaOf[param.WindShape]().Field(key) != nil
		if sets && subject.Table == table && (subject.Wind == 0 || subject.Wind == t.wind+1) && reaches(subject.Target) {
			return true
		}
	}
	return false
}

// supplier says what sets a value of the target instead of its own table, or returns "".
func (t target) supplier(key string) string {
	shared := t.shared
	if shared == nil {
		lead := t.lead()
		if t.isKeyed(param.Winds, key, func(selector string) bool {
			groups, _ := t.Scene().Groups(selector)
			return slices.Contains(groups, lead)
		}) {
			return kit.T("A track drives this.")
		}
		which, err := sim.ParseWindParam(key)
		if shared = t.follows(lead); shared == nil || err != nil || !param.IsShared(key) || lead.Wind(t.wind).Own[which] {
			return ""
		}
	}
	keyed := t.isKeyed(param.SharedWinds, key, func(tag string) bool { return tag == everything || param.SharedTag(tag) == shared.Tag() })
	switch {
	case keyed && t.shared != nil:
		return kit.T("A track drives this.")
	case keyed:
		return kit.T("A track of the scene's wind drives this.")
	case t.selector != everything:
		return kit.T("The scene's wind supplies this.")
	}
	return ""
}

// drawOwnership says which groups do not follow the scene's wind, and offers to make them.
func drawOwnership(t target) {
	apart := slices.DeleteFunc(slices.Clone(t.groups), func(g *engine.Group) bool { return !g.HasOwnWind(t.wind) })
	switch {
	case t.wind > 0 || len(apart) == 0 && t.selector == everything:
	case len(apart) == 0:
		kit.Wrapped(kit.Accent, kit.T("This follows the scene's wind. What you change here becomes its own."))
	case t.selector != everything && t.supplier("ConstantForce") == kit.T("A track drives this."):
		kit.Wrapped(kit.Accent, kit.T("A track drives this."))
	case t.selector != everything:
		kit.Hint(kit.T("The white values are its own, and hold whatever the scene's wind does."))
		if kit.Toggle(kit.T("Follow the scene's wind"), false, -1) {
			t.Apply(t.groupEdit("WIND_SET").With(append(sharedValues(t.params()).Resetting(), routing...)...))
		}
	case t.shared == nil && len(apart) == len(t.groups):
		kit.Hint(kit.T("This wind is stored with the groups. Particles and new models do not feel it."))
		t.offerToUnite(kit.T("Make it the scene's wind"))
	default:
		kit.Hint(kit.Tf("With a wind of their own: %s", namesOf(apart)))
		t.offerToUnite(kit.T("Make all follow this wind"))
	}
}

// routing puts a wind back to following the scene's.
var routing = param.Pick(param.Wind{}, "WindSource", "SharedWindTag")

func (t target) offerToUnite(label string) {
	values := sharedValues(t.params())
	if kit.Toggle(label, false, -1) {
		t.Apply(t.groupEdit("WIND_SET").With(routing...), t.groupEdit("WIND_SET").With(values...))
	}
}

func namesOf(groups []*engine.Group) string {
	if len(groups) > 1 {
		return kit.Tf("%s and %d more", groups[0].Tag(), len(groups)-1)
	}
	return groups[0].Tag()
}

// drawAmounts has a row for each family of groups, on all models.
func drawAmounts(c *kit.Context) {
	var families []string
	all, _ := c.Scene().Groups(everything)
	for _, g := range all {
		families = append(families, kit.FamilyOf(g))
	}
	slices.Sort(families)
	for _, family := range slices.Compact(families) {
		groups, _ := c.Scene().Groups(everything + ":" + family)
		amount := slices.MinFunc(groups, largerFirst).WindAmount()
		row := form.Of(c, &param.Group{WindAmount: &amount}, message.NewEdit("GROUP_SET", everything+":"+family)).Row("WindAmount")
		row.Label, row.Slider = family, kit.AmountSlider()
		imgui.PushIDStr(family)
		row.Draw()
		imgui.PopID()
	}
	kit.Hint(kit.T("The Groups panel has an amount for each group."))
}
