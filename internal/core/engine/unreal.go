package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// UnrealGroups returns a model's enabled groups as they go to Unreal now, which is how they move under
// UnrealPreview. The changes say, group by group, what was converted or left out.
func (s *Scene) UnrealGroups(m *Model) (groups []sim.GroupDef, changes []string, err error) {
	tables := m.Tuning().Groups
	for _, g := range m.groups {
		param.Ensure(&tables, g.Tag()).UnrealPreview = new(true)
	}
	configs, err := m.buildGroupConfigs(tables, false)
	if err != nil {
		return nil, nil, err
	}
	var texts []string
	tags := map[string][]string{} // by the text of a change, which many groups may share
	for _, c := range configs {
		g := m.group(c.def.Tag)
		if g == nil || !c.enabled || len(c.unreal.Roots) == 0 {
			continue
		}
		def := *c.def
		def.Winds = g.windsForUnreal()
		def, _ = sim.ForUnreal(def, m.Rig().Skeleton) // its changes are in c already
		var own []string
		if len(c.dormant) > 0 {
			own = append(own, "only the Natural solver has these colliders, so their edits are left out: "+strings.Join(c.dormant, ", "))
		}
		for _, text := range slices.Concat(leftOutOfNode(s, g), c.unrealChanges, own) {
			if tags[text] == nil {
				texts = append(texts, text)
			}
			tags[text] = append(tags[text], def.Tag)
		}
		groups = append(groups, def)
	}
	for _, text := range texts {
		who := strings.Join(tags[text], ", ")
		if len(tags[text]) == len(groups) && len(groups) > 1 {
			who = "every group"
		}
		changes = append(changes, fmt.Sprintf("%s: %s", who, text))
	}
	if len(s.doc.Fans) > 0 {
		changes = append(changes, "fans are left out: "+strings.Join(param.NamesOf(s.doc.Fans), ", "))
	}
	if len(m.tuning.Notifies) > 0 {
		changes = append(changes, "notifies are left out; in Unreal they belong to the animation")
	}
	return groups, changes, nil
}

// windsForUnreal returns the winds as they blow now, each on its own.
func (g *Group) windsForUnreal() []sim.Wind {
	winds := g.sim.Def().Winds
	for i := range winds {
		if now, _ := g.sim.WindState(i); now.Shared {
			winds[i].WindParams = now.Params
		}
		winds[i].Source, winds[i].Own = sim.Local, [sim.WindParamCount]bool{}
	}
	return winds
}

func leftOutOfNode(s *Scene, g *Group) (changes []string) {
	if g.unreal == nil && g.def.Solver != sim.Kawaii {
		changes = append(changes, "the Natural solver becomes Kawaii, which moves differently; UnrealPreview shows how")
	}
	if g.suspended || g.interval > 1 {
		changes = append(changes, "Suspended and Interval are no part of a node")
	}
	if g.def.WorldCollision && len(s.WorldColliders()) > 0 {
		changes = append(changes, "the scene's colliders are left out")
	}
	return changes
}

func previewsUnreal(tables []param.Group, tag string) (on bool) {
	for _, table := range tablesFor(tables, tag) {
		on = param.Or(table.UnrealPreview, on)
	}
	return on
}
