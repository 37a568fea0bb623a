package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/sim"
)

// takeOption removes Name=value from a list of arguments and returns the value.
func takeOption(list []string, name string) (rest []string, value string, found bool) {
	for _, arg := range list {
		if written, text, named := strings.Cut(arg, "="); named && sameName(strings.TrimSpace(written), name) {
			value, found = text, true
		} else {
			rest = append(rest, arg)
		}
	}
	return rest, value, found
}

// takeWindIndex removes Wind=number, which counts from 1, and returns its index or sim.EveryWind.
func takeWindIndex(a *arguments, list []string) (rest []string, index int) {
	rest, text, found := takeOption(list, "Wind")
	if !found {
		return rest, sim.EveryWind
	}
	number, err := parseInteger(text)
	if a.check("Wind", err); number < 1 {
		a.fail("Wind: winds count from 1")
	}
	return rest, number - 1
}

func (a *arguments) nothingElse(rest []string) {
	if len(rest) > 0 {
		a.fail("unexpected argument %q", rest[0])
	}
}

// isShared reports whether a parameter of a subscribing wind is the shared wind's to set.
func isShared(name string) bool {
	param, err := sim.ParseWindParam(name)
	return err == nil && (param.Info().Shared || param == sim.WindTimeScale)
}

// setWinds changes the winds that a selector reaches. A selector without tags also reaches the
// shared winds of its models, and "*" the scene's.
func (s *Scene) setWinds(d *Document, selector string, index int, set change[Wind]) error {
	groups, unreached := s.reach(selector, true)
	alias, filter := s.splitSelector(selector)
	shared, own := set.where(isShared), set.where(func(name string) bool { return !isShared(name) })
	var reachedShared []*sim.Publisher
	for i, plan := range s.air.shared {
		if len(filter.Tags) == 0 && index <= 0 && (alias == everyModel || alias == plan.owner) {
			applyByName(shared, &d.SharedWinds[i])
			reachedShared, unreached = append(reachedShared, s.air.publishers[i]), nil
		}
	}
	if index >= 0 && unreached == nil && !slices.ContainsFunc(groups, func(g *Chains) bool { return index < len(g.def.Winds) }) {
		return fmt.Errorf("%q has no wind %d", selector, index+1)
	}
	models := modelsOf(groups)
	for _, m := range models {
		d.spreadCommonWind(m)
	}
	for _, g := range groups {
		for i := range g.def.Winds {
			change, follows := set, s.Follows(g, i)
			switch {
			case index >= 0 && index != i:
				continue
			case set.values.WindSource != nil || set.values.SharedWindTag != nil:
			case slices.Contains(reachedShared, follows):
				change = own
			case follows != nil && len(shared.given) > 0:
				s.noteOnce(LevelWarning, fmt.Sprintf("%q follows a shared wind, whose values hide its own: use \"*\", SHARED_WIND_SET or WindSource=Local", selector))
			}
			_ = d.editGroup(g, func(table *Group) error { table.setWind(i, change); return nil })
		}
	}
	for _, m := range models {
		d.gatherCommonWind(m)
	}
	return unreached
}

func (g *Group) setWind(index int, set change[Wind]) {
	for len(g.Winds) <= index {
		g.Winds = append(g.Winds, Wind{})
	}
	if set.apply(&g.Winds[index]); len(g.Winds) == 1 && g.Winds[0] == (Wind{}) {
		g.Winds = nil
	}
}

func parseWindSet(a *arguments) action {
	selector := a.text("the groups")
	rest, index := takeWindIndex(a, a.rest())
	if len(rest) == 0 {
		a.text("Name=value")
	}
	set := parseChange[Wind](a, rest)
	params := sim.DefaultWindParams()
	set.values.WindValues.bind(&binder{}, &params)
	a.valid(params.Validate())
	return editing(func(s *Scene, d *Document) error { return s.setWinds(d, selector, index, set) })
}

func parseWindPreset(a *arguments) action {
	selector, name := a.text("the groups"), a.text("the preset")
	rest, index := takeWindIndex(a, a.rest())
	a.nothingElse(rest)
	return editing(func(s *Scene, d *Document) error {
		shape, err := s.presetShape(name)
		if err != nil {
			return err
		}
		return s.setWinds(d, selector, index, changeOf(Wind{WindValues: WindValues{WindShape: shape}}))
	})
}

func parseWindAdd(a *arguments) action {
	selector, set := a.text("the groups"), parseChange[Wind](a, a.rest())
	return editingGroups(selector, true, func(g *Chains, table *Group) error {
		table.setWind(len(g.def.Winds), set)
		return nil
	})
}

func parseWindDelete(a *arguments) action {
	selector := a.text("the groups")
	rest, index := takeWindIndex(a, []string{a.text("Wind=number")})
	a.nothingElse(rest)
	return editing(func(s *Scene, d *Document) error {
		groups, err := s.reach(selector, true)
		for _, m := range modelsOf(groups) {
			d.spreadCommonWind(m)
		}
		for _, g := range groups { // a group's only wind goes back to still air
			_ = d.editGroup(g, func(table *Group) error { table.Winds = without(table.Winds, index); return nil })
		}
		for _, m := range modelsOf(groups) {
			d.gatherCommonWind(m)
		}
		return err
	})
}
