package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/sim"
)

// Groups returns the groups that a selector reaches: "model", "model:Tag,Tag" for those under the
// tags, or "model:=Tag" for exact tags. A model includes what is attached to it, except for an exact
// tag that it has itself. "*" is every model.
func (s *Scene) Groups(selector string) ([]*Chains, error) { return s.selectGroups(selector, true) }

func (s *Scene) splitSelector(selector string) (alias string, filter sim.Filter) {
	colon := strings.LastIndex(selector, ":")
	if colon < 0 || s.Model(selector) != nil {
		return selector, filter
	}
	tags, exact := strings.CutPrefix(selector[colon+1:], "=")
	return selector[:colon], sim.Filter{Tags: strings.FieldsFunc(tags, func(r rune) bool { return r == ',' }), Exact: exact}
}

func (s *Scene) selectGroups(selector string, withRiders bool) (groups []*Chains, err error) {
	alias, filter := s.splitSelector(selector)
	var named *Model
	if alias != everyModel {
		if named, err = s.findModel(alias); err != nil {
			return nil, err
		}
	}
	// An exact tag stops at the named model's own group, so that one group can be edited alone.
	shadowed := func(g *Chains) bool {
		return filter.Exact && len(filter.Tags) > 0 && named != nil && g.model != named &&
			slices.ContainsFunc(named.groups, func(own *Chains) bool { return own.Tag() == g.Tag() })
	}
	for _, m := range s.models {
		if alias != everyModel && alias != m.alias && (!withRiders || !(sharedPlan{owner: alias}).serves(m)) {
			continue
		}
		for _, g := range m.groups {
			if filter.Matches(g.Tag()) && !shadowed(g) {
				groups = append(groups, g)
			}
		}
	}
	return groups, nil
}

// reach is selectGroups with a warning if nothing is reached.
func (s *Scene) reach(selector string, withRiders bool) ([]*Chains, error) {
	groups, err := s.selectGroups(selector, withRiders)
	if err != nil || len(groups) > 0 {
		return groups, err
	}
	alias, _ := s.splitSelector(selector)
	var tags []string
	all, _ := s.selectGroups(alias, withRiders)
	for _, g := range all {
		tags = append(tags, g.Tag())
	}
	if len(tags) == 0 {
		return nil, warningf("%q reaches no chains", selector)
	}
	slices.Sort(tags)
	return nil, warningf("%q reaches no chains; the tags are %s", selector, strings.Join(slices.Compact(tags), ", "))
}

func forGroups(selector string, do func(*Chains) error) action {
	return func(s *Scene) error {
		groups, err := s.reach(selector, true)
		for _, g := range groups {
			if err := do(g); err != nil {
				return err
			}
		}
		return err
	}
}

// editingGroups is editing for the tables of the groups that a selector reaches.
func editingGroups(selector string, withRiders bool, edit func(*Chains, *Group) error) action {
	return editing(func(s *Scene, d *Document) error {
		groups, err := s.reach(selector, withRiders)
		for _, g := range groups {
			if err := d.editGroup(g, func(table *Group) error { return edit(g, table) }); err != nil {
				return err
			}
		}
		return err
	})
}

func (d *Document) editGroup(g *Chains, edit func(*Group) error) error {
	return d.tuningOf(g.model).editGroup(g.Tag(), edit)
}

func (t *Tuning) editGroup(tag string, edit func(*Group) error) error {
	table := ensure(&t.Groups, tag)
	err := edit(table)
	if len(Assignments(*table))+len(table.Winds)+len(table.Forces)+len(table.Colliders)+len(table.Links) == 0 {
		discard(&t.Groups, tag)
	}
	return err
}

func parseGroupAdd(a *arguments) action {
	model, tag := a.text("the model"), a.text("the tag")
	roots := append([]string{a.text("a root bone")}, a.rest()...)
	if isPattern(tag) {
		a.fail("the tag: %q is a pattern", tag)
	}
	return editingModels(model, func(m *Model, t *Tuning) error {
		if slices.ContainsFunc(m.groups, func(g *Chains) bool { return g.Tag() == tag }) {
			return fmt.Errorf("model %q has a group %q already", m.alias, tag)
		}
		ensure(&t.Groups, tag).Roots = &roots
		return nil
	})
}

func parseGroupSet(a *arguments) action {
	selector, set := a.text("the groups"), parseChange[Group](a, a.rest())
	return editingGroups(selector, true, func(_ *Chains, table *Group) error { set.apply(table); return nil })
}

func parseGroupDelete(a *arguments) action {
	return editingGroups(a.text("the groups"), false, func(_ *Chains, table *Group) error {
		*table = Group{Tag: table.Tag} // a derived group goes back to how it was derived
		return nil
	})
}

func parseGroupReset(a *arguments) action {
	return forGroups(a.text("the groups"), func(g *Chains) error { g.sim.Reset(); return nil })
}

func parseGroupReinit(a *arguments) action {
	return forGroups(a.text("the groups"), func(g *Chains) error { g.sim.Reinitialize(); return nil })
}

func parseColliderSet(a *arguments) action {
	selector, name, set := a.text("the groups"), a.text("the name"), parseChange[Collider](a, a.rest())
	return editingGroups(selector, false, func(_ *Chains, table *Group) error {
		set.apply(ensure(&table.Colliders, name))
		return nil
	})
}

func parseColliderDelete(a *arguments) action {
	selector, name := a.text("the groups"), a.text("the name")
	return editingGroups(selector, false, func(_ *Chains, table *Group) error {
		discard(&table.Colliders, name) // a derived one goes back to how it was derived
		return nil
	})
}

func (g *Group) findLink(bones [2]string) int {
	return slices.IndexFunc(g.Links, func(l Link) bool { return l.Bones == bones || l.Bones == [2]string{bones[1], bones[0]} })
}

func parseLinkSet(a *arguments) action {
	selector, bones := a.text("the groups"), [2]string{a.text("the first bone"), a.text("the second bone")}
	set := parseChange[Link](a, a.rest())
	return editingGroups(selector, false, func(_ *Chains, table *Group) error {
		if table.findLink(bones) < 0 {
			table.Links = append(table.Links, Link{Bones: bones})
		}
		set.apply(&table.Links[table.findLink(bones)])
		return nil
	})
}

func parseLinkDelete(a *arguments) action {
	selector, bones := a.text("the groups"), [2]string{a.text("the first bone"), a.text("the second bone")}
	return editingGroups(selector, false, func(_ *Chains, table *Group) error {
		table.Links = without(table.Links, table.findLink(bones))
		return nil
	})
}

// without removes an element, if the index is one. An empty list is nil, as a decoded one is.
func without[T any](list []T, index int) []T {
	if index >= 0 && index < len(list) {
		list = slices.Delete(list, index, index+1)
	}
	if len(list) == 0 {
		return nil
	}
	return list
}
