package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

func performEdit(s *Scene, edit *message.Edit) error {
	changes, err := adoptEdit(s, edit)
	if errors.Is(err, asset.ErrLoading) {
		return err
	}
	return cmp.Or(err, conclude(s, Report{Changes: changes}))
}

// adoptEdit makes an edit to the running scene's document and tuning, and returns what it came to.
func adoptEdit(s *Scene, edit *message.Edit) (made []document.Change, err error) {
	if err := edit.Values.Check(); err != nil {
		return nil, err
	}
	adopt := func(changes []document.Change, err error) error {
		if err == nil {
			err = s.adopt(s.doc.Changed(s.loader(), changes))
		}
		switch {
		case err != nil && s.begun:
			s.report(Report{Act: Failed})
		case err == nil && made == nil:
			made = changes
		case err == nil:
			made = append(made, changes...)
		}
		return err
	}
	switch {
	case edit.Reach == message.Models:
		err = s.forModels(edit.Target, func(m *Model) error { return adopt(modelChanges(s, edit, m)) })
	case edit.Reach == message.SharedWinds:
		err = adopt(sharedWindChanges(s, edit))
	case edit.Reach == message.Document:
		err = adopt(documentChanges(s, edit))
	case edit.Is(param.Winds):
		err = adopt(windChanges(s, edit))
	default:
		err = adopt(groupChanges(s, edit))
	}
	return made, err
}

// changeAt returns an edit's change to the entry that its names lead to from an address.
func changeAt(s *Scene, from param.Address, edit *message.Edit) document.Change {
	c := document.Change{Entry: from, Op: edit.Op, Values: edit.Values}
	for i, list := range edit.Lists {
		name := ""
		if i < len(edit.Names) {
			name = edit.Names[i]
		}
		c.Entry = c.Entry.In(list, name)
	}
	c.Creates = c.Op == message.Set && len(edit.Names) > 0 && !param.Has(s.doc, c.Entry)
	return c
}

// ifPresent returns a change that needs its entry to be there, and else a warning that calls that kind.
func ifPresent(s *Scene, c document.Change, kind string) ([]document.Change, error) {
	if !param.Has(s.doc, c.Entry) {
		if s.begun { // it would remove an entry that an edit put into the base
			s.report(Report{Act: Moved, Address: c.Entry})
		}
		return nil, message.Warning{Cause: rig.UnknownName(kind, c.Entry.Last().Name, param.Siblings(s.doc, c.Entry))}
	}
	return []document.Change{c}, nil
}

func documentChanges(s *Scene, edit *message.Edit) ([]document.Change, error) {
	c := changeAt(s, param.Address{}, edit)
	if c.Op == message.Delete {
		return ifPresent(s, c, c.Entry.Last().List)
	}
	if c.Values.Has("preset_files") {
		doc := param.TableOf[document.Document](c.Values)
		doc.MapFiles(s.locate)
		c.Values = param.Pick(doc, "preset_files")
	}
	return []document.Change{c}, nil
}

func modelChanges(s *Scene, edit *message.Edit, m *Model) ([]document.Change, error) {
	c := changeAt(s, m.address(), edit)
	switch list := c.Entry.Path[1]; {
	case list.List == param.Controllers:
		return m.controllerChanges(c)
	case list.List == param.Groups && m.group(list.Name) != nil:
		return nil, fmt.Errorf("model %q has a group %q already", m.alias, list.Name)
	case list.List == param.Cloths && c.Op == message.Delete:
		return deleteCloth(s, m, c)
	case list.List == param.Cloths && c.Creates && m.group(list.Name) != nil:
		return nil, fmt.Errorf("model %q has a group %q already", m.alias, list.Name)
	case list.List == param.Motions && c.Creates:
		return nil, rig.UnknownName("motion of the scene file", list.Name, param.Siblings(s.doc, c.Entry))
	case c.Op == message.Delete:
		return ifPresent(s, c, list.List)
	}
	return []document.Change{c}, nil
}

func (m *Model) controllerChanges(c document.Change) (changes []document.Change, err error) {
	name := &c.Entry.Path[1].Name
	c.Creates = false
	switch c.Op {
	case message.FixOrder:
		for _, moved := range m.solver.Clone().FixOrder() {
			changes = append(changes, document.Change{Entry: m.address().In(param.Controllers, moved.Controller), Values: param.ValuesOf(param.Controller{Depth: new(moved.To)})})
		}
		return changes, nil
	case message.Add:
		var named param.Controller
		if free := asset.FreeName(*name, " (%d)", func(name string) bool { _, err := m.solver.Controller(name); return err == nil }); free != *name {
			*name, named.Name = free, free
		}
		c.Values = slices.Concat(c.Values, param.Pick(named, "name"))
	default: // deleting one of the model's own puts it back to how its file has it
		_, err = m.solver.Controller(*name)
	}
	return []document.Change{c}, err
}

func groupChanges(s *Scene, edit *message.Edit) ([]document.Change, error) {
	groups, err := reachGroups(s, edit.Target, edit.Reach == message.Groups)
	changes := make([]document.Change, len(groups))
	for i, g := range groups { // deleting what was derived puts it back to how it was derived
		c := changeAt(s, g.address(), edit)
		switch last := c.Entry.Last(); last.List {
		case param.Links:
			bones := last.Names()
			if reversed := g.address().In(param.Links, param.LinkName(bones[1], bones[0])); param.Has(s.doc, reversed) {
				c.Entry, c.Creates = reversed, false
			}
		case param.Colliders:
			c.Creates = c.Creates && !slices.ContainsFunc(g.start.Colliders, func(derived sim.Collider) bool { return derived.Name == last.Name })
		}
		changes[i] = c
	}
	return changes, err
}
