package engine

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// groupConfig is a group's definition with its tables applied. It is read-only, so configs share what is alike.
type groupConfig struct {
	start   *sim.GroupDef // before any table
	derived bool
	winds   []sim.Wind
	// otherColliders are those that the other solver fits to the group. Their edits wait for that solver.
	otherColliders func() []sim.Collider
	*groupBody
}

// groupBody is all of a groupConfig but its winds.
type groupBody struct {
	def          *sim.GroupDef
	spare        []sim.Collider // switched off
	dormant      []string       // edited colliders that only the other solver has
	enabled      bool
	suspended    bool
	interval     int
	derivedLinks bool

	// Under UnrealPreview, what runs in the place of def, and how it differs.
	unreal        *sim.GroupDef
	unrealChanges []string
}

func tagMatches(pattern, tag string) bool {
	if !message.IsPattern(pattern) {
		return pattern == tag
	}
	return pattern == message.Every || sim.Filter{Tags: []string{strings.TrimSuffix(pattern, ".*")}}.Matches(tag)
}

// tablesFor yields the tables that tune a group. Patterns come first, so that a group's own table has the last word.
func tablesFor(tables []param.Group, tag string) iter.Seq2[int, *param.Group] {
	return func(yield func(int, *param.Group) bool) {
		for _, patterns := range [...]bool{true, false} {
			for i := range tables {
				if table := &tables[i]; message.IsPattern(table.Tag) == patterns && tagMatches(table.Tag, tag) && !yield(i, table) {
					return
				}
			}
		}
	}
}

// derivation returns the way to derive groups for a solver, or with nil for the model's own.
func (m *Model) derivation(solver *string) sim.Derivation {
	if solver == nil {
		return sim.Derivation{Solver: m.swaysBy}
	}
	chosen, _ := sim.ParseSolver(*solver) // the schema has checked it
	return sim.Derivation{Solver: chosen}
}

func withOtherSolver(derivation sim.Derivation) sim.Derivation {
	if derivation.Solver == sim.Kawaii {
		return sim.Derivation{Solver: sim.Natural}
	}
	return sim.Derivation{Solver: sim.Kawaii}
}

func hasTag(defs []sim.GroupDef, tag string) bool {
	return slices.ContainsFunc(defs, func(def sim.GroupDef) bool { return def.Tag == tag })
}

// startingGroups returns a model's groups before their tuning: each as its own solver derives it, and then those from roots.
func (m *Model) startingGroups(tables []param.Group) (configs []*groupConfig, err error) {
	derivationFor := func(tag string) sim.Derivation {
		var solver *string
		if isCloth(m.Rig(), tag) {
			solver = new(sim.Natural.String())
		}
		for _, table := range tablesFor(tables, tag) {
			solver = cmp.Or(table.Solver, solver)
		}
		if previewsUnreal(tables, tag) {
			solver = new(sim.Kawaii.String())
		}
		return m.derivation(solver)
	}
	for i, def := range m.asset.Groups(m.derivation(nil)) {
		file, derivation := m.asset, derivationFor(def.Tag)
		other := func() []sim.Collider { return file.Groups(withOtherSolver(derivation))[i].Colliders }
		configs = append(configs, &groupConfig{start: &file.Groups(derivation)[i], derived: true, otherColliders: other})
	}
	for i, table := range tables {
		if table.Roots == nil || message.IsPattern(table.Tag) || slices.ContainsFunc(configs, func(c *groupConfig) bool { return c.start.Tag == table.Tag }) {
			continue
		}
		roots, err := param.FindBones(m.Rig().Skeleton, "Roots", *table.Roots)
		if err != nil {
			return nil, param.AtItem(err, param.Groups, i)
		}
		model, derivation := m.Rig(), derivationFor(table.Tag)
		fromRoots := func(derivation sim.Derivation) *sim.GroupDef {
			def := derivation.FromRoots(model, table.Tag, roots)
			asset.NameColliders(def.Colliders)
			return &def
		}
		other := sync.OnceValue(func() []sim.Collider { return fromRoots(withOtherSolver(derivation)).Colliders })
		configs = slices.DeleteFunc(configs, func(c *groupConfig) bool { return c.derived && c.cede(roots, m.Rig().Skeleton) })
		configs = append(configs, &groupConfig{start: fromRoots(derivation), otherColliders: other})
	}
	return configs, nil
}

// cede gives up the chains at and below another group's roots, which would otherwise be simulated
// twice, and reports whether none is left.
func (c *groupConfig) cede(roots []int, skeleton *rig.Skeleton) bool {
	taken := func(bone int) bool {
		return slices.ContainsFunc(roots, func(root int) bool { return root == bone || skeleton.IsAncestor(root, bone) })
	}
	def := c.start.Clone()
	def.Roots = slices.DeleteFunc(def.Roots, taken)
	def.Links = slices.DeleteFunc(def.Links, func(l sim.Link) bool { return taken(l.A) || taken(l.B) })
	for _, root := range roots {
		if slices.ContainsFunc(def.Roots, func(own int) bool { return skeleton.IsAncestor(own, root) }) {
			def.Exclude = append(def.Exclude, root)
		}
	}
	c.start = &def
	return len(def.Roots) == 0
}

// groupChange is how one table differs between two tunings.
type groupChange struct {
	tag         string
	winds, body bool
}

var noGroup param.Group

// diffGroups also reports whether the groups have to be derived again.
func diffGroups(was, is []param.Group) (changes []groupChange, derive bool) {
	compare := func(tag string, a, b *param.Group) {
		change := groupChange{tag: tag}
		for f := range param.Differences(a, b) {
			derive = derive || f.Key == "Roots" || f.Key == "Solver" || f.Key == "UnrealPreview"
			change.winds, change.body = change.winds || f.Key == param.Winds, change.body || f.Key != param.Winds && f.Key != "tag"
		}
		if change.winds || change.body {
			changes = append(changes, change)
		}
	}
	for i := range is {
		compare(is[i].Tag, cmp.Or(param.Lookup(was, is[i].Tag), &noGroup), &is[i])
	}
	for i := range was {
		if param.Lookup(is, was[i].Tag) == nil {
			compare(was[i].Tag, &was[i], &noGroup)
		}
	}
	return changes, derive
}

// buildGroupConfigs applies the tables to a model's groups. Of a running model it redoes only what has changed.
func (m *Model) buildGroupConfigs(tables []param.Group, running bool) (configs []*groupConfig, err error) {
	changes, derive := diffGroups(m.tuning.Groups, tables)
	if derive = derive || !running; derive {
		if configs, err = m.startingGroups(tables); err != nil {
			return nil, err
		}
	} else {
		configs = make([]*groupConfig, len(m.groups))
		for i, g := range m.groups {
			configs[i] = g.groupConfig
		}
	}
	for i, c := range configs {
		winds, body := derive, derive
		for _, change := range changes {
			if tagMatches(change.tag, c.start.Tag) {
				winds, body = winds || change.winds, body || change.body
			}
		}
		if winds || body {
			configs[i] = new(*c)
		}
		if winds {
			err = configs[i].buildWinds(tables, m.Rig().Skeleton)
		}
		if body && err == nil {
			err = configs[i].buildBody(tables, m.Rig().Skeleton)
		}
		if err != nil {
			return nil, fmt.Errorf("group %q: %w", c.start.Tag, err)
		}
	}
	return configs, nil
}

func (c *groupConfig) buildWinds(tables []param.Group, skeleton *rig.Skeleton) error {
	c.winds = slices.Clone(c.start.Winds)
	for at, group := range tablesFor(tables, c.start.Tag) {
		for i := range group.Winds {
			if i == len(c.winds) {
				c.winds = append(c.winds, sim.DefaultWind())
			}
			before := c.winds[i]
			err := param.Validate(&group.Winds[i], func(table *param.Wind) error {
				c.winds[i] = before
				return cmp.Or(param.Apply(table, &c.winds[i], skeleton), c.winds[i].Validate(skeleton))
			})
			if err != nil {
				return param.AtItem(param.AtItem(err, param.Winds, i), param.Groups, at)
			}
			for _, v := range param.ValuesOf(group.Winds[i].WindValues) {
				which, _ := sim.ParseWindParam(v.Field.Key)
				c.winds[i].Own[which] = param.IsShared(v.Field.Key)
			}
		}
	}
	for i := range c.winds {
		if c.winds[i].Source == sim.Shared { // as in KawaiiPhysics, it takes everything
			clear(c.winds[i].Own[:])
		}
	}
	return nil
}

func (c *groupConfig) buildBody(tables []param.Group, skeleton *rig.Skeleton) error {
	b := &groupBody{def: new(*c.start), enabled: true, interval: 1, derivedLinks: true}
	for at, table := range tablesFor(tables, c.start.Tag) {
		if err := b.apply(table, c.otherColliders, skeleton); err != nil {
			return param.AtItem(err, param.Groups, at)
		}
	}
	if !b.derivedLinks {
		b.def.Links = b.def.Links[len(c.start.Links):]
	}
	if previewsUnreal(tables, c.start.Tag) {
		def, changes := sim.ForUnreal(*b.def, skeleton)
		b.unreal, b.unrealChanges = &def, changes
	}
	c.groupBody = b
	return nil
}

// apply replaces the lists that it changes, which are shared.
func (b *groupBody) apply(table *param.Group, otherColliders func() []sim.Collider, skeleton *rig.Skeleton) error {
	def, before := b.def, *b.def
	b.enabled, b.suspended = param.Or(table.Enabled, b.enabled), param.Or(table.Suspended, b.suspended)
	b.interval, b.derivedLinks = param.Or(table.Interval, b.interval), param.Or(table.DerivedLinks, b.derivedLinks)
	err := param.Validate(table, func(table *param.Group) error {
		*def = before
		return cmp.Or(param.Apply(table, def, skeleton), def.Validate(skeleton))
	})
	if err != nil {
		return err
	}
	if length := param.Or(table.TipLength, 0); length > 0 { // the fitted tips would otherwise hide it
		def.Tips = slices.Clone(def.Tips)
		for i, tip := range def.Tips {
			def.Tips[i].Offset = tip.Offset.Unit().Scale(length)
		}
	}
	for i, table := range table.Forces {
		force, err := param.CompileForce(table, skeleton)
		if err != nil {
			return param.AtItem(err, "force", i)
		}
		def.Forces = append(slices.Clip(def.Forces), force)
	}
	if len(table.Colliders) > 0 {
		def.Colliders = slices.Clone(def.Colliders)
	}
	for i, collider := range table.Colliders {
		named := func(c sim.Collider) bool { return c.Name == collider.Name }
		isNew := !slices.ContainsFunc(def.Colliders, named) && !slices.ContainsFunc(b.spare, named)
		if isNew && collider.Shape == nil && collider.DrivingBone == nil && slices.ContainsFunc(otherColliders(), named) {
			b.dormant = append(b.dormant, collider.Name)
			continue
		}
		if err := b.applyCollider(collider, skeleton); err != nil {
			return param.AtItem(err, param.Colliders, i)
		}
	}
	for i, table := range table.SyncBones {
		sync, err := param.CompileSyncBone(table, skeleton)
		if err != nil {
			return param.AtItem(err, param.SyncBones, i)
		}
		def.SyncBones = append(slices.Clip(def.SyncBones), sync)
	}
	def.Links = slices.Clip(def.Links)
	for i := range table.Links {
		link, err := compileLink(&table.Links[i], skeleton)
		if err != nil {
			return param.AtItem(err, param.Links, i)
		}
		def.Links = append(def.Links, link)
	}
	return def.Validate(skeleton)
}

func compileLink(table *param.Link, skeleton *rig.Skeleton) (link sim.Link, err error) {
	bones, err := param.FindBones(skeleton, "bones", table.Bones[:])
	if err != nil {
		return link, err
	}
	link.A, link.B = bones[0], bones[1]
	err = param.Apply(table, &link, skeleton)
	return link, err
}

func (b *groupBody) applyCollider(table param.Collider, skeleton *rig.Skeleton) error {
	named := func(c sim.Collider) bool { return c.Name == table.Name }
	collider, active, spare := sim.DefaultCollider(sim.Sphere), slices.IndexFunc(b.def.Colliders, named), slices.IndexFunc(b.spare, named)
	if active >= 0 {
		collider = b.def.Colliders[active]
	} else if spare >= 0 {
		collider = b.spare[spare]
	}
	collider, err := param.CompileCollider(table, collider, skeleton)
	b.spare = slices.DeleteFunc(b.spare, named)
	switch {
	case !param.Or(table.Enabled, spare < 0):
		b.def.Colliders, b.spare = slices.DeleteFunc(b.def.Colliders, named), append(b.spare, collider)
	case active >= 0:
		b.def.Colliders[active] = collider
	default:
		b.def.Colliders = append(b.def.Colliders, collider)
	}
	return err
}

// simDef returns the whole definition, with the scene's seed in its winds.
func (c *groupConfig) simDef(seed int) sim.GroupDef {
	def := *cmp.Or(c.unreal, c.def)
	def.Winds, def.WindAmount = slices.Clone(c.winds), c.def.WindAmount
	for i := range def.Winds {
		def.Winds[i].Seed += int32(seed)
	}
	return def
}

// differsInWindValues reports that the solver can be given c's winds without planning the group again.
func (c *groupConfig) differsInWindValues(old *groupConfig) bool {
	if c.groupBody != old.groupBody || len(c.winds) != len(old.winds) {
		return false
	}
	for i := range c.winds {
		if a, b := &c.winds[i], &old.winds[i]; a.Source != b.Source || a.Own != b.Own || a.SharedTag != b.SharedTag || !param.Equal(&a.Reach, &b.Reach) {
			return false
		}
	}
	return true
}

// configure brings a group in line with a config, and reports whether other bones may sway now.
func (g *Group) configure(c *groupConfig, seed int, keepPhase bool) (reshaped bool, err error) {
	old := g.groupConfig
	g.groupConfig = c
	switch {
	case c == old:
		return false, nil
	case old == nil || !old.enabled:
		reshaped = true
		g.sim, err = sim.NewGroup(g.model.Rig().Skeleton, c.simDef(seed))
	case c.differsInWindValues(old):
		for i, wind := range c.winds {
			wind.Seed += int32(seed)
			update := wind.Update()
			update.KeepPhase = keepPhase
			err = cmp.Or(err, g.sim.SetWind(i, update))
		}
	default:
		bones := g.sim.Bones()
		err = g.sim.RetuneOn(g.model.Rig().Skeleton, c.simDef(seed))
		reshaped = !c.enabled || !slices.Equal(bones, g.sim.Bones())
	}
	if err != nil {
		return reshaped, fmt.Errorf("group %q: %w", c.def.Tag, err)
	}
	if suspended, interval := g.sim.Schedule(); suspended != c.suspended || interval != c.interval {
		g.sim.Suspend(c.suspended)
		err = g.sim.SetInterval(c.interval)
	}
	return reshaped, err
}

// configureGroups keeps the movement of the groups that stay, and reports whether other bones may sway now.
func (m *Model) configureGroups(configs []*groupConfig, seed int, keepPhase bool) (reshaped bool, err error) {
	groups := make([]*Group, len(configs))
	for i, c := range configs {
		if groups[i] = m.group(c.def.Tag); groups[i] == nil {
			groups[i] = &Group{model: m}
		}
		changed, err := groups[i].configure(c, seed, keepPhase)
		if err != nil {
			return true, err
		}
		reshaped = reshaped || changed
	}
	reshaped, m.groups = reshaped || !slices.Equal(m.groups, groups), groups
	return reshaped, nil
}

func (m *Model) group(tag string) *Group {
	if at := slices.IndexFunc(m.groups, func(g *Group) bool { return g.Tag() == tag }); at >= 0 {
		return m.groups[at]
	}
	return nil
}
