package scene

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

// editing returns the action that changes a copy of the document and runs on with that.
func editing(edit func(*Scene, *Document) error) action {
	return func(s *Scene) error {
		doc := s.doc.Clone()
		if err := edit(s, doc); err != nil {
			return err
		}
		doc.dropEmptyTunings()
		return s.adopt(doc)
	}
}

// editingModels is editing for the tuning of one model, or of all for "*".
func editingModels(alias string, edit func(*Model, *Tuning) error) action {
	return forModels(alias, func(s *Scene, m *Model) error {
		return editing(func(_ *Scene, d *Document) error { return edit(m, d.tuningOf(m)) })(s)
	})
}

func (d *Document) tuningOf(m *Model) *Tuning { return &ensure(&d.Models, m.alias).Tuning }

// outfit is a tuning made ready for one model. Making it can fail; putting it on cannot.
type outfit struct {
	tuning   Tuning
	recipes  []*recipe
	solver   *ik.Solver
	notifies []notifyTrack
	morphs   []heldMorph
}

func tailor(asset *modelAsset, tuning Tuning) (*outfit, error) {
	o := &outfit{tuning: tuning}
	var err error
	if o.recipes, err = cook(asset, tuning.Groups); err != nil {
		return nil, err
	}
	if o.solver, err = buildSolver(asset.model, tuning.IK); err != nil {
		return nil, err
	}
	if o.notifies, err = buildNotifies(tuning.Notifies); err != nil {
		return nil, err
	}
	for i, held := range tuning.Morphs {
		morph, err := lookupMorph(asset.model, held.Name)
		if err != nil {
			return nil, within(at(err, "name"), "morph", i)
		}
		o.morphs = append(o.morphs, heldMorph{morph, held.Weight})
	}
	return o, nil
}

func (s *Scene) wear(m *Model, o *outfit) error {
	if m.solver == nil || !reflect.DeepEqual(m.tuning.Groups, o.tuning.Groups) {
		if err := m.run(o.recipes, s.doc.Seed); err != nil {
			return err
		}
	}
	if !reflect.DeepEqual(m.tuning.Notifies, o.tuning.Notifies) {
		for _, n := range m.notifies {
			n.track.End(s.notifyTarget(m))
		}
		m.notifies = o.notifies
	}
	m.keepIKRamps(o.tuning.IK)
	m.tuning, m.solver, m.heldMorphs = o.tuning, o.solver, o.morphs
	var swaying [][]int
	for _, g := range m.groups {
		if g.enabled && !s.options.NoPhysics {
			swaying = append(swaying, g.sim.Bones())
		}
	}
	m.solver.SetPhysicsBones(swaying...)
	return nil
}

// adopt makes the running scene follow doc's tuning. If that is faulty, nothing changes.
func (s *Scene) adopt(doc *Document) error {
	presets, err := s.presetsOf(doc)
	if err != nil {
		return err
	}
	weather, err := planAir(doc, presets)
	if err != nil {
		return err
	}
	outfits := make([]*outfit, len(s.models))
	for i, m := range s.models {
		if tuning := or(doc.Model(m.alias), ModelDef{}).Tuning; !reflect.DeepEqual(tuning, m.tuning) {
			if outfits[i], err = tailor(m.asset, tuning); err != nil {
				return fmt.Errorf("model %q: %w", m.alias, err)
			}
		}
	}
	s.surroundings.change(s.doc.Stage, doc.Stage)
	s.doc = doc
	err = s.air.follow(weather)
	for i, m := range s.models {
		if outfits[i] != nil {
			err = firstError(err, s.wear(m, outfits[i]))
		}
	}
	s.linkModels()
	return err
}

// dress gives a new model the tuning that the document holds for its alias. One that a message
// brings may be another model than the tuning was made for, and takes what fits.
func (s *Scene) dress(m *Model) error {
	tuning := or(s.doc.Model(m.alias), ModelDef{}).Tuning
	o, err := tailor(m.asset, tuning)
	if err != nil && (s.begun || s.options.refit) {
		s.note(LevelWarning, fmt.Sprintf("part of the tuning of model %q does not fit %s: %v", m.alias, m.File(), err))
		s.doc = s.doc.Clone()
		tuning, _ = tuning.FitTo(m)
		*s.doc.tuningOf(m) = tuning
		o, err = tailor(m.asset, tuning)
	}
	if err != nil {
		return err
	}
	for _, table := range tuning.Groups {
		if !slices.ContainsFunc(o.recipes, func(r *recipe) bool { return tagMatches(table.Tag, r.def.Tag) }) {
			s.note(LevelWarning, fmt.Sprintf("model %q: %v", m.alias, rig.UnknownName("group", table.Tag, tagsOf(o.recipes))))
		}
	}
	return s.wear(m, o)
}

func tagsOf(recipes []*recipe) []string {
	tags := make([]string, len(recipes))
	for i, r := range recipes {
		tags[i] = r.def.Tag
	}
	return tags
}

func parseMorphSet(a *arguments) action {
	model, name, weight := a.text("the model"), a.text("the morph"), a.number("the weight")
	return editingModels(model, func(_ *Model, t *Tuning) error {
		ensure(&t.Morphs, name).Weight = weight
		return nil
	})
}

func parseMorphDelete(a *arguments) action {
	model, name := a.text("the model"), a.text("the morph")
	return editingModels(model, func(_ *Model, t *Tuning) error { return remove(&t.Morphs, "held morph", name) })
}
