package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Chains is a running group of chains on a model.
type Chains struct {
	*recipe
	sim   *sim.Group
	model *Model
}

// recipe is a group's definition with its tuning applied. It is read-only.
type recipe struct {
	def       sim.GroupDef
	spare     []sim.Collider // switched off
	derived   bool
	enabled   bool
	suspended bool
	interval  int
	ownLinks  bool // the derived links are in use
}

// Tag returns the group's dotted name.
func (g *Chains) Tag() string { return g.def.Tag }

// Model returns the model that the group belongs to.
func (g *Chains) Model() *Model { return g.model }

// Selector returns the first argument of a message that reaches this group and no other.
func (g *Chains) Selector() string { return g.model.alias + ":=" + g.def.Tag }

// Derived reports whether the group comes from the model's rigid bodies.
func (g *Chains) Derived() bool { return g.derived }

// Enabled reports whether the group is simulated.
func (g *Chains) Enabled() bool { return g.enabled }

// Sim returns the simulation, for reading its particles, winds and effects.
func (g *Chains) Sim() *sim.Group { return g.sim }

// Describe returns every value in force, with the winds and colliders, as messages take them.
func (g *Chains) Describe() Group {
	b, def := &binder{describe: true, skeleton: g.model.Rig().Skeleton}, g.def
	table := Group{Tag: def.Tag, Enabled: new(g.enabled), Suspended: new(g.suspended), Interval: new(g.interval), DerivedLinks: new(g.ownLinks)}
	table.bind(b, &def)
	for _, wind := range def.Winds {
		table.Winds = append(table.Winds, WindOf(wind, b.skeleton))
	}
	for i, collider := range slices.Concat(def.Colliders, g.spare) {
		described := Collider{Name: collider.Name, Enabled: new(i < len(def.Colliders))}
		described.bind(b, &collider)
		table.Colliders = append(table.Colliders, described)
	}
	slices.SortStableFunc(table.Colliders, func(a, b Collider) int { return strings.Compare(a.Name, b.Name) })
	if own := lookup(g.model.tuning.Groups, def.Tag); own != nil {
		table.Links, table.Forces = slices.Clone(own.Links), slices.Clone(own.Forces)
	}
	return table
}

// isPattern reports whether a table's tag stands for several groups.
func isPattern(tag string) bool { return tag == everyGroup || strings.HasSuffix(tag, ".*") }

func tagMatches(pattern, tag string) bool {
	if !isPattern(pattern) {
		return pattern == tag
	}
	return pattern == everyGroup || sim.Filter{Tags: []string{strings.TrimSuffix(pattern, ".*")}}.Matches(tag)
}

// cook applies the group tables to a model's derived groups. Patterns come first, so that a
// group's own table has the last word.
func cook(asset *modelAsset, tables []Group) ([]*recipe, error) {
	var recipes []*recipe
	for _, def := range asset.derived {
		recipes = append(recipes, &recipe{def: def.Clone(), derived: true})
	}
	for i, table := range tables {
		if table.Roots == nil || isPattern(table.Tag) || slices.ContainsFunc(recipes, func(r *recipe) bool { return r.def.Tag == table.Tag }) {
			continue
		}
		b, roots := &binder{skeleton: asset.model.Skeleton}, []int(nil)
		if b.bones("Roots", &table.Roots, &roots); b.err != nil {
			return nil, within(b.err, "group", i)
		}
		def := sim.DefFromRoots(asset.model, table.Tag, roots)
		nameColliders(def.Colliders)
		recipes = slices.DeleteFunc(recipes, func(r *recipe) bool { return r.derived && r.cede(roots, b.skeleton) })
		recipes = append(recipes, &recipe{def: def})
	}
	for _, r := range recipes {
		r.enabled, r.interval, r.ownLinks = true, 1, true
		derivedLinks := len(r.def.Links)
		for _, patterns := range []bool{true, false} {
			for i, table := range tables {
				if isPattern(table.Tag) != patterns || !tagMatches(table.Tag, r.def.Tag) {
					continue
				}
				if err := r.apply(table, asset.model.Skeleton); err != nil {
					return nil, within(fmt.Errorf("group %q: %w", r.def.Tag, err), "group", i)
				}
			}
		}
		if !r.ownLinks {
			r.def.Links = r.def.Links[derivedLinks:]
		}
	}
	return recipes, nil
}

// cede gives up the chains at and below another group's roots, which would otherwise be simulated
// twice, and reports whether none is left.
func (r *recipe) cede(roots []int, skeleton *rig.Skeleton) bool {
	taken := func(bone int) bool {
		return slices.ContainsFunc(roots, func(root int) bool { return root == bone || skeleton.IsAncestor(root, bone) })
	}
	r.def.Roots = slices.DeleteFunc(r.def.Roots, taken)
	r.def.Links = slices.DeleteFunc(r.def.Links, func(l sim.Link) bool { return taken(l.A) || taken(l.B) })
	for _, root := range roots {
		if slices.ContainsFunc(r.def.Roots, func(own int) bool { return skeleton.IsAncestor(own, root) }) {
			r.def.Exclude = append(r.def.Exclude, root)
		}
	}
	return len(r.def.Roots) == 0
}

func (r *recipe) apply(table Group, skeleton *rig.Skeleton) error {
	def := &r.def
	r.enabled, r.suspended = or(table.Enabled, r.enabled), or(table.Suspended, r.suspended)
	r.interval, r.ownLinks = or(table.Interval, r.interval), or(table.DerivedLinks, r.ownLinks)
	if r.interval < 1 || r.interval > MaxStep {
		return at(fmt.Errorf("Interval: %d is not from 1 to %d", r.interval, MaxStep), "Interval") //nolint:staticcheck // it starts with the parameter's name
	}
	b := &binder{skeleton: skeleton}
	table.bind(b, def)
	if b.err != nil {
		return b.err
	}
	if length := or(table.TipLength, 0); length > 0 { // the fitted tips would otherwise hide it
		for i, tip := range def.Tips {
			def.Tips[i].Offset = tip.Offset.Unit().Scale(length)
		}
	}
	for i, wind := range table.Winds {
		if i == len(def.Winds) {
			def.Winds = append(def.Winds, sim.DefaultWind())
		}
		if wind.bind(b, &def.Winds[i]); b.err != nil || def.Winds[i].Validate(skeleton) != nil {
			return within(firstError(b.err, atMentioned(def.Winds[i].Validate(skeleton), wind)), "wind", i)
		}
	}
	for i, table := range table.Forces {
		force, err := table.compile(skeleton)
		if err != nil {
			return within(err, "force", i)
		}
		def.Forces = append(def.Forces, force)
	}
	for i, collider := range table.Colliders {
		if err := r.applyCollider(collider, skeleton); err != nil {
			return within(err, "collider", i)
		}
	}
	for i, table := range table.Links {
		var link sim.Link
		if table.bind(b, &link); b.err != nil {
			return within(b.err, "link", i)
		}
		def.Links = append(def.Links, link)
	}
	return atMentioned(def.Validate(skeleton), table)
}

func (t Force) compile(skeleton *rig.Skeleton) (force sim.Force, err error) {
	b := &binder{skeleton: skeleton}
	if t.bind(b, &force); b.err != nil {
		return force, b.err
	}
	return force, atMentioned(force.Validate(skeleton), t)
}

func (t Collider) compile(base sim.Collider, skeleton *rig.Skeleton) (sim.Collider, error) {
	b := &binder{skeleton: skeleton}
	if t.bind(b, &base); b.err != nil {
		return base, b.err
	}
	base.Name = t.Name
	return base, atMentioned(base.Validate(skeleton), t)
}

func (r *recipe) applyCollider(table Collider, skeleton *rig.Skeleton) error {
	named := func(c sim.Collider) bool { return c.Name == table.Name }
	collider, active := sim.DefaultCollider(sim.Sphere), slices.IndexFunc(r.def.Colliders, named)
	spare := slices.IndexFunc(r.spare, named)
	if active >= 0 {
		collider = r.def.Colliders[active]
	} else if spare >= 0 {
		collider = r.spare[spare]
	}
	collider, err := table.compile(collider, skeleton)
	r.spare = slices.DeleteFunc(r.spare, named)
	switch {
	case !or(table.Enabled, spare < 0):
		r.def.Colliders, r.spare = slices.DeleteFunc(r.def.Colliders, named), append(r.spare, collider)
	case active >= 0:
		r.def.Colliders[active] = collider
	default:
		r.def.Colliders = append(r.def.Colliders, collider)
	}
	return err
}

// nameColliders makes derived colliders addressable: bodies' names may be empty, repeated or unprintable.
func nameColliders(colliders []sim.Collider) {
	taken := map[string]bool{}
	for i := range colliders {
		base := rig.Printable(colliders[i].Name)
		if base == "" {
			base = colliders[i].Shape.String()
		}
		colliders[i].Name = freeName(base, " (%d)", func(name string) bool { return taken[name] })
		taken[colliders[i].Name] = true
	}
}

// freeName numbers a name until it is not taken.
func freeName(base, suffix string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = base + fmt.Sprintf(suffix, n)
	}
	return name
}

// run brings the model's groups in line with recipes, keeping the movement of those that stay.
func (m *Model) run(recipes []*recipe, seed int) error {
	var groups []*Chains
	for _, r := range recipes {
		def := r.def.Clone()
		for i := range def.Winds {
			def.Winds[i].Seed += int32(seed)
		}
		g := &Chains{recipe: r, model: m}
		var err error
		if at := slices.IndexFunc(m.groups, func(old *Chains) bool { return old.Tag() == def.Tag }); at >= 0 && m.groups[at].enabled {
			g.sim = m.groups[at].sim
			err = g.sim.Retune(def)
		} else {
			g.sim, err = sim.NewGroup(m.Rig().Skeleton, def)
		}
		if err != nil {
			return fmt.Errorf("group %q: %w", def.Tag, err)
		}
		if suspended, interval := g.sim.Schedule(); suspended != r.suspended || interval != r.interval {
			g.sim.Suspend(r.suspended)
			if err := g.sim.SetInterval(r.interval); err != nil {
				return err
			}
		}
		groups = append(groups, g)
	}
	m.groups = groups
	return nil
}
