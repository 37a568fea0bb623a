package engine

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

func windValuesOf(s *Scene, edit *message.Edit) (param.Values, error) {
	if edit.Preset == "" {
		return edit.Values, nil
	}
	return presetValues(s.shared.presets, edit.Preset)
}

func sharedWindChanges(s *Scene, edit *message.Edit) (changes []document.Change, err error) {
	values, err := windValuesOf(s, edit)
	if err != nil {
		return nil, err
	}
	one := document.Change{Entry: param.At(param.SharedWinds, param.SharedTag(edit.Target)), Op: edit.Op, Values: values}
	// The scene's own wind is always there: deleting it leaves still air.
	always := one.Entry.Last().Name == sim.DefaultSharedTag
	if edit.Op == message.Delete && !always {
		return ifPresent(s, one, "shared wind")
	}
	if edit.Op == message.Delete || edit.Named && edit.Target != message.Every {
		one.Creates = !always && !param.Has(s.doc, one.Entry)
		return []document.Change{one}, nil
	}
	indices, err := reachSharedWinds(s, edit.Target)
	for _, i := range indices {
		changes = append(changes, document.Change{Entry: param.At(param.SharedWinds, s.shared.winds[i].def.Tag), Values: values})
	}
	return changes, err
}

// windChanges resolves an edit of groups' winds. A selector without tags also reaches the shared
// winds of its models, and "*" the scene's. Their followers then give up their own values for what is set there.
// Any other follower that is reached keeps the values as its own.
func windChanges(s *Scene, edit *message.Edit) ([]document.Change, error) {
	values, err := windValuesOf(s, edit)
	if err != nil {
		return nil, err
	}
	groups, unreached := reachGroups(s, edit.Target, true)
	changes := make([]document.Change, 0, len(groups)+1)
	if edit.Op != message.Set {
		for _, g := range groups { // a group's only wind goes back to following
			index := edit.Wind
			if edit.Op == message.Add {
				index = len(g.winds)
			}
			changes = append(changes, document.Change{Entry: g.address().Wind(index), Op: edit.Op, Values: values})
		}
		return changes, unreached
	}

	alias, filter := splitSelector(s, edit.Target)
	routed := len(filter.Tags) == 0 && edit.Wind <= 0
	shared := values.Where(func(v param.Value) bool { return param.IsShared(v.Field.Key) })
	own := values.Where(func(v param.Value) bool { return !param.IsShared(v.Field.Key) })
	var reachedShared []*sim.Publisher
	for i, wind := range s.shared.winds {
		if routed && (alias == message.Every || alias == wind.owner) {
			changes = append(changes, document.Change{Entry: param.At(param.SharedWinds, wind.def.Tag), Values: shared, Routed: true})
			reachedShared, unreached = append(reachedShared, s.shared.publishers[i]), nil
		}
	}
	if edit.Wind >= 0 && unreached == nil && !slices.ContainsFunc(groups, func(g *Group) bool { return edit.Wind < len(g.winds) }) {
		return nil, fmt.Errorf("%q has no wind %d", edit.Target, edit.Wind+1)
	}
	keep := func(c document.Change) {
		if len(c.Values) > 0 {
			changes = append(changes, c)
		}
	}
	reroutes := slices.ContainsFunc(values, func(v param.Value) bool { return document.IsRouting(v) && !v.Resets() })
	for _, g := range groups {
		for i := range g.winds {
			c, follows := document.Change{Entry: g.address().Wind(i), Values: values, Routed: routed}, g.Follows(i)
			switch {
			case edit.Wind >= 0 && edit.Wind != i:
				continue
			case reroutes:
			case slices.Contains(reachedShared, follows):
				c.Values = own
				owned, others := overrule(s, c.Entry, shared)
				keep(owned)
				keep(others)
			case follows != nil && len(shared) > 0 && g.winds[i].Source == sim.Shared:
				s.noteOnce(LevelWarning, fmt.Sprintf("%q has WindSource=Shared, so the shared wind's values hide its own: use Auto or Local", edit.Target))
			}
			keep(c)
		}
	}
	if routed && !reroutes {
		changes = append(changes, patternChanges(s, groups, reachedShared, shared)...)
	}
	return slices.DeleteFunc(changes, func(c document.Change) bool { return len(c.Values) == 0 }), unreached
}

// overrule returns what values for a shared wind do to a follower's table. It gives up those that it has, unless a
// track sets them, whose waves must keep their phase. The change to the others only records what has set them.
func overrule(s *Scene, entry param.Address, values param.Values) (owned, others document.Change) {
	owned, others = document.Change{Entry: entry, Routed: true}, document.Change{Entry: entry, Routed: true, Passing: true}
	listed := param.Has(s.doc, entry)
	for _, v := range values {
		switch {
		case !listed || !param.Has(s.doc, entry.Key(v.Field.Key)):
			others.Values = append(others.Values, v.Reset())
		case s.gliding:
			owned.Values = append(owned.Values, v)
		default:
			owned.Values = append(owned.Values, v.Reset())
		}
	}
	return owned, others
}

// patternChanges overrules the tables, such as "Hair.*", that give values to followers of some shared winds.
func patternChanges(s *Scene, groups []*Group, shared []*sim.Publisher, values param.Values) (changes []document.Change) {
	for _, g := range groups {
		for _, table := range tablesFor(g.model.tuning.Groups, g.Tag()) {
			entry := g.model.address().In(param.Groups, table.Tag).Wind(0)
			done := slices.ContainsFunc(changes, func(c document.Change) bool { return c.Entry == entry })
			if !done && message.IsPattern(table.Tag) && slices.Contains(shared, g.Follows(0)) {
				owned, _ := overrule(s, entry, values)
				changes = append(changes, owned)
			}
		}
	}
	return changes
}

// presetValues returns the 11 values that a preset sets.
func presetValues(presets sim.Presets, tag string) (param.Values, error) {
	preset, err := param.FindPreset(presets, tag)
	return param.ValuesOf(param.WindValuesOf(preset.Wind).WindShape), err
}
