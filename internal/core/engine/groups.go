package engine

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Group is a running group of chains on a model.
type Group struct {
	*groupConfig
	sim   *sim.Group
	model *Model
}

// Tag returns the group's dotted name.
func (g *Group) Tag() string { return g.def.Tag }

// Model returns the model that the group belongs to.
func (g *Group) Model() *Model { return g.model }

// Selector returns the first argument of a message that reaches this group and no other.
func (g *Group) Selector() string { return message.Selector(g.model.alias, g.def.Tag) }

// Derived reports whether the group comes from the model's rigid bodies.
func (g *Group) Derived() bool { return g.derived }

// Enabled reports whether the group is simulated.
func (g *Group) Enabled() bool { return g.enabled }

// Sim returns the simulation, for reading its particles, winds and effects.
func (g *Group) Sim() *sim.Group { return g.sim }

// Wind returns one of the group's winds, counted from 0, with the values that it takes from a shared wind.
func (g *Group) Wind(index int) sim.Wind {
	wind := g.winds[index]
	if shared := g.Follows(index); shared != nil {
		wind.WindParams = wind.Sharing(shared.WindParams(), &wind.Own)
	}
	return wind
}

// HasOwnWind reports whether one of the group's winds has any strength or direction that is not a shared wind's.
func (g *Group) HasOwnWind(index int) bool {
	return g.Follows(index) == nil || slices.Contains(g.winds[index].Own[:], true)
}

// WindAmount returns the share of the air that the group feels.
func (g *Group) WindAmount() float64 { return g.def.WindAmount }

// Describe returns every value in force, with the winds and colliders, as messages take them.
func (g *Group) Describe() param.Group {
	skeleton := g.model.Rig().Skeleton
	table := param.Group{Tag: g.def.Tag, Enabled: new(g.enabled), Suspended: new(g.suspended), Interval: new(g.interval), DerivedLinks: new(g.derivedLinks)}
	table.UnrealPreview = new(g.unreal != nil)
	param.Describe(&table, g.def, skeleton)
	for i := range g.winds {
		table.Winds = append(table.Winds, param.WindOf(g.Wind(i), skeleton))
	}
	for i, collider := range slices.Concat(g.def.Colliders, g.spare) {
		described := param.Collider{Name: collider.Name, Enabled: new(i < len(g.def.Colliders))}
		param.Describe(&described, &collider, skeleton)
		table.Colliders = append(table.Colliders, described)
	}
	for _, sync := range g.def.SyncBones {
		table.SyncBones = append(table.SyncBones, param.DescribeSyncBone(sync, skeleton))
	}
	slices.SortStableFunc(table.Colliders, func(a, b param.Collider) int { return strings.Compare(a.Name, b.Name) })
	if own := param.Lookup(g.model.tuning.Groups, g.def.Tag); own != nil {
		table.Links, table.Forces = slices.Clone(own.Links), slices.Clone(own.Forces)
	}
	return table
}

func (g *Group) address() param.Address { return g.model.address().In(param.Groups, g.def.Tag) }

// Groups returns the groups that a selector reaches: "model", "model:Tag,Tag" for those under the
// tags, or "model:=Tag" for exact tags. A model includes what is attached to it, except for an exact
// tag that it has itself. "*" is every model.
func (s *Scene) Groups(selector string) ([]*Group, error) { return selectGroups(s, selector, true) }

func splitSelector(s *Scene, selector string) (alias string, filter sim.Filter) {
	colon := strings.LastIndex(selector, ":")
	if colon < 0 || s.Model(selector) != nil {
		return selector, filter
	}
	tags, exact := strings.CutPrefix(selector[colon+1:], "=")
	return selector[:colon], sim.Filter{Tags: strings.FieldsFunc(tags, func(r rune) bool { return r == ',' }), Exact: exact}
}

func selectGroups(s *Scene, selector string, withRiders bool) (groups []*Group, err error) {
	alias, filter := splitSelector(s, selector)
	var named *Model
	if alias != message.Every {
		if named, err = s.findModel(alias); err != nil {
			return nil, err
		}
	}
	// An exact tag stops at the named model's own group, so that one group can be edited alone.
	shadowed := func(g *Group) bool {
		return filter.Exact && len(filter.Tags) > 0 && named != nil && g.model != named &&
			slices.ContainsFunc(named.groups, func(own *Group) bool { return own.Tag() == g.Tag() })
	}
	for _, m := range s.models {
		if alias != message.Every && alias != m.alias && (!withRiders || !(sharedWindConfig{owner: alias}).serves(m)) {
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

// reachGroups is selectGroups with a warning if nothing is reached.
func reachGroups(s *Scene, selector string, withRiders bool) ([]*Group, error) {
	groups, err := selectGroups(s, selector, withRiders)
	if err != nil || len(groups) > 0 {
		return groups, err
	}
	alias, _ := splitSelector(s, selector)
	var tags []string
	all, _ := selectGroups(s, alias, withRiders)
	for _, g := range all {
		tags = append(tags, g.Tag())
	}
	if len(tags) == 0 {
		return nil, message.Warningf("%q reaches no chains", selector)
	}
	slices.Sort(tags)
	return nil, message.Warningf("%q reaches no chains; the tags are %s", selector, strings.Join(slices.Compact(tags), ", "))
}

func (s *Scene) forGroups(selector string, do func(*Group) error) error {
	groups, err := reachGroups(s, selector, true)
	for _, g := range groups {
		if err := do(g); err != nil {
			return err
		}
	}
	return err
}

func resetGroups(s *Scene, reset message.GroupReset) error {
	return s.forGroups(reset.Groups, func(g *Group) error {
		if reset.Reinit {
			g.sim.Reinitialize()
		} else {
			g.sim.Reset()
		}
		return nil
	})
}
