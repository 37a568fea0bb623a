package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// change is the share of an edit that falls on one entry of the document.
type change struct {
	entry  param.Address
	op     message.Op
	values param.Values

	creates bool // it is a Set that makes its entry
	routed  bool // it depends on which winds are shared
	groups  int  // of a first wind: how many groups its model has
}

func init() {
	handles(func(s *Scene, edit *message.Edit) error {
		changes, err := s.adoptEdit(edit)
		if errors.Is(err, asset.ErrLoading) {
			return err
		}
		s.recordEdit(changes)
		return cmp.Or(err, s.undoOverrides(changes))
	})
}

// adoptEdit makes an edit to the running scene's document and tuning, and returns what it came to.
func (s *Scene) adoptEdit(edit *message.Edit) (made []change, err error) {
	if err := edit.Values.Check(); err != nil {
		return nil, err
	}
	adopt := func(changes []change, err error) error {
		if err == nil {
			err = s.adopt(s.changed(s.doc, changes))
		}
		switch {
		case err != nil && s.begun:
			s.recordOverride(failedEdit, "")
		case err == nil && made == nil:
			made = changes
		case err == nil:
			made = append(made, changes...)
		}
		return err
	}
	switch {
	case edit.Reach == message.Models:
		err = s.forModels(edit.Target, func(m *Model) error { return adopt(s.modelChanges(edit, m)) })
	case edit.Reach == message.SharedWinds:
		err = adopt(s.sharedWindChanges(edit))
	case edit.Reach == message.Document:
		err = adopt(s.documentChanges(edit))
	case edit.Is(param.Winds):
		err = adopt(s.windChanges(edit))
	default:
		err = adopt(s.groupChanges(edit))
	}
	return made, err
}

// changeAt returns an edit's change to the entry that its names lead to from an address.
func (s *Scene) changeAt(from param.Address, edit *message.Edit) change {
	c := change{entry: from, op: edit.Op, values: edit.Values}
	for i, list := range edit.Lists {
		name := ""
		if i < len(edit.Names) {
			name = edit.Names[i]
		}
		c.entry = c.entry.In(list, name)
	}
	c.creates = c.op == message.Set && len(edit.Names) > 0 && !param.Has(s.doc, c.entry)
	return c
}

// existing returns a change that needs its entry to be there, and else a warning that calls that kind.
func (s *Scene) existing(c change, kind string) ([]change, error) {
	if !param.Has(s.doc, c.entry) {
		if s.begun { // it would remove an entry that an edit put into the base
			s.recordOverride(c.entry, "")
		}
		return nil, message.Warning{Cause: rig.UnknownName(kind, c.entry.Last().Name, param.Siblings(s.doc, c.entry))}
	}
	return []change{c}, nil
}

func (s *Scene) documentChanges(edit *message.Edit) ([]change, error) {
	c := s.changeAt(param.Address{}, edit)
	if c.op == message.Delete {
		return s.existing(c, c.entry.Last().List)
	}
	if c.values.Has("preset_files") {
		doc := param.TableOf[Document](c.values)
		doc.mapFiles(s.locate)
		c.values = param.Pick(doc, "preset_files")
	}
	return []change{c}, nil
}

func (s *Scene) modelChanges(edit *message.Edit, m *Model) ([]change, error) {
	c := s.changeAt(m.address(), edit)
	switch list := c.entry.Path[1]; {
	case list.List == param.Controllers:
		return m.controllerChanges(c)
	case list.List == param.Groups && m.group(list.Name) != nil:
		return nil, fmt.Errorf("model %q has a group %q already", m.alias, list.Name)
	case list.List == param.Motions && c.creates:
		return nil, rig.UnknownName("motion of the scene file", list.Name, param.Siblings(s.doc, c.entry))
	case c.op == message.Delete:
		return s.existing(c, list.List)
	}
	return []change{c}, nil
}

func (m *Model) controllerChanges(c change) (changes []change, err error) {
	name := &c.entry.Path[1].Name
	c.creates = false
	switch c.op {
	case message.FixOrder:
		for _, moved := range m.solver.Clone().FixOrder() {
			changes = append(changes, change{entry: m.address().In(param.Controllers, moved.Controller), values: param.ValuesOf(Controller{Depth: new(moved.To)})})
		}
		return changes, nil
	case message.Add:
		var named Controller
		if free := asset.FreeName(*name, " (%d)", func(name string) bool { _, err := m.solver.Controller(name); return err == nil }); free != *name {
			*name, named.Name = free, free
		}
		c.values = slices.Concat(c.values, param.Pick(named, "name"))
	default: // deleting one of the model's own puts it back to how its file has it
		_, err = m.solver.Controller(*name)
	}
	return []change{c}, err
}

func (s *Scene) groupChanges(edit *message.Edit) ([]change, error) {
	groups, err := s.reach(edit.Target, edit.Reach == message.Groups)
	changes := make([]change, len(groups))
	for i, g := range groups { // deleting what was derived puts it back to how it was derived
		c := s.changeAt(g.address(), edit)
		switch last := c.entry.Last(); last.List {
		case param.Links:
			bones := last.Names()
			if reversed := g.address().In(param.Links, param.LinkName(bones[1], bones[0])); param.Has(s.doc, reversed) {
				c.entry, c.creates = reversed, false
			}
		case param.Colliders:
			c.creates = c.creates && !slices.ContainsFunc(g.start.Colliders, func(derived sim.Collider) bool { return derived.Name == last.Name })
		}
		changes[i] = c
	}
	return changes, err
}

func (s *Scene) valuesOf(edit *message.Edit) (param.Values, error) {
	if edit.Preset == "" {
		return edit.Values, nil
	}
	return presetValues(s.shared.presets, edit.Preset)
}

func (s *Scene) sharedWindChanges(edit *message.Edit) (changes []change, err error) {
	values, err := s.valuesOf(edit)
	if err != nil {
		return nil, err
	}
	one := change{entry: param.At(param.SharedWinds, param.SharedTag(edit.Target)), op: edit.Op, values: values}
	if edit.Op == message.Delete {
		return s.existing(one, "shared wind")
	}
	if edit.Named && edit.Target != message.Every {
		one.creates = !param.Has(s.doc, one.entry)
		return []change{one}, nil
	}
	indices, err := s.reachSharedWinds(edit.Target)
	for _, i := range indices {
		changes = append(changes, change{entry: param.At(param.SharedWinds, s.shared.winds[i].def.Tag), values: values})
	}
	return changes, err
}

// windChanges resolves an edit of groups' winds. A selector without tags also reaches the shared
// winds of its models, and "*" the scene's; what their followers take from them is set there alone.
func (s *Scene) windChanges(edit *message.Edit) ([]change, error) {
	values, err := s.valuesOf(edit)
	if err != nil {
		return nil, err
	}
	groups, unreached := s.reach(edit.Target, true)
	changes := make([]change, 0, len(groups)+1)
	if edit.Op != message.Set {
		for _, g := range groups { // a group's only wind goes back to still air
			index := edit.Wind
			if edit.Op == message.Add {
				index = len(g.winds)
			}
			changes = append(changes, change{entry: g.address().Wind(index), op: edit.Op, values: values, groups: len(g.model.groups)})
		}
		return changes, unreached
	}

	alias, filter := s.splitSelector(edit.Target)
	routed := len(filter.Tags) == 0 && edit.Wind <= 0
	shared := values.Where(func(v param.Value) bool { return param.IsShared(v.Field.Key) })
	own := values.Where(func(v param.Value) bool { return !param.IsShared(v.Field.Key) })
	var reachedShared []*sim.Publisher
	for i, wind := range s.shared.winds {
		if routed && (alias == message.Every || alias == wind.owner) {
			changes = append(changes, change{entry: param.At(param.SharedWinds, wind.def.Tag), values: shared, routed: true})
			reachedShared, unreached = append(reachedShared, s.shared.publishers[i]), nil
		}
	}
	if edit.Wind >= 0 && unreached == nil && !slices.ContainsFunc(groups, func(g *Chains) bool { return edit.Wind < len(g.winds) }) {
		return nil, fmt.Errorf("%q has no wind %d", edit.Target, edit.Wind+1)
	}
	reroutes := slices.ContainsFunc(values, func(v param.Value) bool { return isRouting(v) && !v.Resets() })
	for _, g := range groups {
		for i := range g.winds {
			c, follows := change{entry: g.address().Wind(i), values: values, routed: routed, groups: len(g.model.groups)}, s.Follows(g, i)
			switch {
			case edit.Wind >= 0 && edit.Wind != i:
				continue
			case reroutes:
			case slices.Contains(reachedShared, follows):
				c.values = own
			case follows != nil && len(shared) > 0:
				s.noteOnce(LevelWarning, fmt.Sprintf("%q follows a shared wind, whose values hide its own: use \"*\", SHARED_WIND_SET or WindSource=Local", edit.Target))
			}
			changes = append(changes, c)
		}
	}
	return slices.DeleteFunc(changes, func(c change) bool { return len(c.values) == 0 }), unreached
}

// isRouting reports whether a value decides which winds follow a shared one.
func isRouting(v param.Value) bool {
	return v.Field.Key == "WindSource" || v.Field.Key == "SharedWindTag" || v.Field.Key == "Model"
}

// changed returns a document with changes made. It shares the rest with the original.
func (s *Scene) changed(doc *Document, changes []change) *Document {
	draft := param.NewDraft(doc)
	for len(changes) > 0 {
		run := 1
		for run < len(changes) && changes[run].entry.Path[0] == changes[0].entry.Path[0] {
			run++
		}
		for _, c := range changes[:run] {
			switch {
			case c.isFirstWind() && !hasNarrowerWind(doc.modelOrNone(c.entry.Model()).Groups):
				changeFirstWind(draft, c, changes[:run])
			case c.op == message.Delete:
				draft.Delete(c.entry)
			default:
				draft.Set(c.entry, c.values...)
			}
		}
		changes = changes[run:]
	}
	if !slices.Equal(doc.PresetFiles, draft.Doc.PresetFiles) {
		draft.Doc.SharedWinds = s.keepSharedPresets(doc, draft.Doc)
	}
	return draft.Doc
}

func (c *change) isFirstWind() bool {
	return c.entry.Path[2] == param.Level{List: param.Winds, Name: "1"}
}

// hasNarrowerWind reports a wind under a pattern such as "Hair.*", which stands between "*" and a group's own.
func hasNarrowerWind(tables []Group) bool {
	return slices.ContainsFunc(tables, func(g Group) bool { return message.IsPattern(g.Tag) && g.Tag != message.Every && len(g.Winds) > 0 })
}

var stillAir = param.ValuesOf(WindOf(sim.DefaultWind(), nil))

// changeFirstWind stores what is given to all of a model's groups once, under the tag "*". That keeps a scene
// file short, and gives the wind to groups that are added later. all is the edit's changes to that model.
func changeFirstWind(draft *param.Draft[Document], c change, all []change) {
	common := param.At(param.Models, c.entry.Model()).In(param.Groups, message.Every).Wind(0)
	everyGroupHas := func(key string) bool {
		count := 0
		for i := range all {
			if other := &all[i]; other.isFirstWind() && (other.op == message.Delete || other.values.Has(key)) {
				count++
			}
		}
		return count == c.groups
	}
	values := c.values
	if c.op == message.Delete { // the next wind moves up, and must not take on the common values
		draft.Delete(c.entry)
		values = nil
		for _, v := range stillAir {
			if param.Has(draft.Doc, common.Key(v.Field.Key)) && (everyGroupHas("") || !param.Has(draft.Doc, c.entry.Key(v.Field.Key))) {
				values = append(values, v.Reset())
			}
		}
	}
	for _, v := range values {
		switch key := v.Field.Key; {
		case everyGroupHas(key):
			if draft.Set(common, v); c.op != message.Delete && param.Has(draft.Doc, c.entry.Key(key)) {
				draft.Set(c.entry, v.Reset())
			}
		case v.Resets() && param.Has(draft.Doc, common.Key(key)):
			still, _ := stillAir.Get(key)
			draft.Set(c.entry, still)
		default:
			draft.Set(c.entry, v)
		}
	}
}

// undoOverrides makes the changed values act where other messages, such as LIGHTCOLOR or MOVE_START, may
// have left the running scene different from its document.
func (s *Scene) undoOverrides(changes []change) (err error) {
	for _, c := range changes {
		m, last := s.Model(c.entry.Model()), c.entry.Last()
		switch last.List {
		case param.Stage:
			s.surroundings.set(c.values)
		case param.Models:
			place := param.TableOf[param.Place](c.values)
			if m.standAt(place.Position, place.Rotation) && !s.gliding {
				m.teleport()
			}
			if c.values.Has("scale") {
				m.scale = param.Or(place.Scale, 1)
			}
		case param.Motions:
			err = cmp.Or(err, mixLayer(m.mixer, last.Name, c.values))
		case param.Controllers:
			if c.op == message.Delete || c.values.Has("weight") {
				m.dropIKRamp(last.Name)
				weight := param.Or(param.Lookup(m.tuning.IK, last.Name), Controller{}).Weight
				_ = m.solver.SetWeight(last.Name, param.Or(weight, 1)) // it may be gone
			}
		case param.SharedWinds:
			s.undoSharedOverrides(last.Name, c.values)
		}
	}
	return err
}

func (s *Scene) undoSharedOverrides(tag string, values param.Values) {
	for i, wind := range s.shared.winds {
		if wind.def.Tag == tag && values.Has("Enabled") {
			s.shared.publishers[i].SetEnabled(wind.def.Enabled)
		}
		if wind.def.Tag == tag && values.Has("FloorCollision", "WorldCollision") {
			s.shared.publishers[i].SetCollision(wind.def.Collision)
		}
	}
}

// appliedEdit is a message that has been made to a running scene.
type appliedEdit struct {
	message Message
	*message.Edit
	changes []change
}

// tune makes edits between two steps. If one fails, none has any effect on the tuning.
func (s *Scene) tune(messages []Message) ([]appliedEdit, error) {
	before, applied := s.doc, make([]appliedEdit, len(messages))
	for i, m := range messages {
		data, err := message.Decode(m)
		edit, isEdit := data.(*message.Edit)
		if err == nil && !isEdit {
			err = fmt.Errorf("%s is not an edit", m.Type)
		}
		if applied[i] = (appliedEdit{message: m, Edit: edit}); err == nil {
			applied[i].changes, err = s.adoptEdit(edit)
		}
		if err != nil {
			_ = s.adopt(before) // it was running a moment ago
			return nil, err
		}
	}
	for _, edit := range applied {
		_ = s.undoOverrides(edit.changes) // the schema has checked the values
	}
	return applied, nil
}
