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
	if edit.Op == message.Delete {
		return ifPresent(s, one, "shared wind")
	}
	if edit.Named && edit.Target != message.Every {
		one.Creates = !param.Has(s.doc, one.Entry)
		return []document.Change{one}, nil
	}
	indices, err := reachSharedWinds(s, edit.Target)
	for _, i := range indices {
		changes = append(changes, document.Change{Entry: param.At(param.SharedWinds, s.shared.winds[i].def.Tag), Values: values})
	}
	return changes, err
}

// windChanges resolves an edit of groups' winds. A selector without tags also reaches the shared
// winds of its models, and "*" the scene's; what their followers take from them is set there alone.
func windChanges(s *Scene, edit *message.Edit) ([]document.Change, error) {
	values, err := windValuesOf(s, edit)
	if err != nil {
		return nil, err
	}
	groups, unreached := reachGroups(s, edit.Target, true)
	changes := make([]document.Change, 0, len(groups)+1)
	if edit.Op != message.Set {
		for _, g := range groups { // a group's only wind goes back to still air
			index := edit.Wind
			if edit.Op == message.Add {
				index = len(g.winds)
			}
			changes = append(changes, document.Change{Entry: g.address().Wind(index), Op: edit.Op, Values: values, Groups: len(g.model.groups)})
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
	reroutes := slices.ContainsFunc(values, func(v param.Value) bool { return document.IsRouting(v) && !v.Resets() })
	for _, g := range groups {
		for i := range g.winds {
			c, follows := document.Change{Entry: g.address().Wind(i), Values: values, Routed: routed, Groups: len(g.model.groups)}, s.Follows(g, i)
			switch {
			case edit.Wind >= 0 && edit.Wind != i:
				continue
			case reroutes:
			case slices.Contains(reachedShared, follows):
				c.Values = own
			case follows != nil && len(shared) > 0:
				s.noteOnce(LevelWarning, fmt.Sprintf("%q follows a shared wind, whose values hide its own: use \"*\", SHARED_WIND_SET or WindSource=Local", edit.Target))
			}
			changes = append(changes, c)
		}
	}
	return slices.DeleteFunc(changes, func(c document.Change) bool { return len(c.Values) == 0 }), unreached
}

// presetValues returns the 11 values that a preset sets.
func presetValues(presets sim.Presets, tag string) (param.Values, error) {
	preset, err := param.FindPreset(presets, tag)
	return param.ValuesOf(param.WindValuesOf(preset.Wind).WindShape), err
}
