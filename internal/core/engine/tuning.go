package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// compiledTuning is a tuning made ready for one model. Making it can fail; applying it cannot.
type compiledTuning struct {
	tuning      document.Tuning
	asset       *asset.Model // with the cloth
	groups      []*groupConfig
	solver      *ik.Solver // nil if the model's stays, with these updates
	controllers []ik.Controller
	notifies    []notifyTrack
	morphs      []heldMorph
	touchUps    []life.TouchUp
	hidden      []bool
}

// compileFresh compiles a tuning as if the model had none.
func (m *Model) compileFresh(tuning document.Tuning) (*compiledTuning, error) {
	return (&Model{asset: m.asset, swaysBy: m.swaysBy}).compileTuning(tuning)
}

// compileTuning compiles what differs from the tuning that the model runs with.
func (m *Model) compileTuning(tuning document.Tuning) (c *compiledTuning, err error) {
	if m.solver == nil || !param.Equal(&tuning.Cloths, &m.tuning.Cloths) {
		file, err := clothed(m.asset, tuning.Cloths)
		if err != nil {
			return nil, err
		}
		m = &Model{asset: file, swaysBy: m.swaysBy} // nothing that was compiled suits its skeleton
	}
	c, running := &compiledTuning{tuning: tuning, asset: m.asset, notifies: m.notifies, morphs: m.heldMorphs, touchUps: m.living.touchUps}, m.solver != nil
	if c.groups, err = m.buildGroupConfigs(tuning.Groups, running); err != nil {
		return nil, err
	}
	if running && sameControllers(tuning.IK, m.tuning.IK) {
		c.controllers, err = m.controllerUpdates(tuning.IK)
	} else {
		c.solver, err = m.buildSolver(tuning.IK)
	}
	if err == nil && !param.Equal(&c.tuning.Notifies, &m.tuning.Notifies) {
		c.notifies, err = buildNotifies(tuning.Notifies)
	}
	if err == nil && !slices.Equal(tuning.Morphs, m.tuning.Morphs) {
		c.morphs, err = m.buildHeldMorphs(tuning.Morphs)
	}
	if err == nil && !param.Equal(&c.tuning.Bones, &m.tuning.Bones) {
		c.touchUps, err = m.buildTouchUps(tuning.Bones)
	}
	if err == nil {
		c.hidden, err = hiddenMaterials(m.Rig(), param.Or(tuning.Hidden, nil))
	}
	return c, err
}

func hiddenMaterials(model *rig.Model, names []string) (hidden []bool, err error) {
	for _, name := range names {
		found, err := cloth.FindMaterials(model, name)
		if err != nil {
			return nil, param.AtKey(err, "hidden")
		}
		if hidden == nil {
			hidden = make([]bool, len(model.Materials))
		}
		for _, material := range found {
			hidden[material] = true
		}
	}
	return hidden, nil
}

func (m *Model) buildHeldMorphs(tables []param.MorphWeight) ([]heldMorph, error) {
	held := make([]heldMorph, len(tables))
	for i, table := range tables {
		morph, err := lookupMorph(m.Rig(), table.Name)
		if err != nil {
			return nil, param.AtItem(param.AtKey(err, "name"), param.Morphs, i)
		}
		held[i] = heldMorph{morph, table.Weight}
	}
	return held, nil
}

// applyTuning reports whether the model has other groups now, or they sway other bones.
func applyTuning(s *Scene, m *Model, c *compiledTuning) (reshaped bool, err error) {
	otherCloth := c.asset != m.asset
	if otherCloth {
		changeCloth(m, c.asset)
	}
	if reshaped, err = m.configureGroups(c.groups, s.doc.Seed, s.gliding); err != nil {
		return reshaped, err
	}
	reshaped = reshaped || otherCloth
	if !param.Equal(&m.tuning.Notifies, &c.tuning.Notifies) {
		for _, n := range m.notifies {
			n.track.End(notifyTargetOf(s, m))
		}
	}
	m.tuning, m.solver, m.notifies, m.heldMorphs = c.tuning, cmp.Or(c.solver, m.solver), c.notifies, c.morphs
	m.living.touchUps, m.hidden = c.touchUps, c.hidden
	for _, def := range c.controllers {
		err = cmp.Or(err, m.solver.Update(def.Name, def))
	}
	m.resumeIKRamps()
	if reshaped || c.solver != nil {
		var swaying [][]int
		for _, g := range m.groups {
			if g.enabled && !s.options.NoPhysics {
				swaying = append(swaying, g.sim.Bones())
			}
		}
		m.solver.SetPhysicsBones(swaying...)
	}
	return reshaped, err
}

// compileShared returns what a document's shared winds, presets and colliders come to.
func compileShared(s *Scene, doc *document.Document) (config sharedConfig, err error) {
	was, presets := s.doc, s.shared.presets
	if was == nil || !slices.Equal(was.PresetFiles, doc.PresetFiles) || !param.Equal(&was.Presets, &doc.Presets) {
		if presets, err = doc.LoadPresets(s.loader()); err != nil {
			return config, err
		}
	} else if param.Equal(&was.SharedWinds, &doc.SharedWinds) && param.Equal(&was.Colliders, &doc.Colliders) {
		return s.shared.sharedConfig, nil
	}
	return buildSharedConfig(doc, presets)
}

// adopt makes the running scene follow doc's tuning, and redoes only what differs. If that is faulty, nothing changes.
func (s *Scene) adopt(doc *document.Document) error {
	shared, err := compileShared(s, doc)
	if err != nil {
		return err
	}
	fans, err := compileFans(s, doc)
	if err != nil {
		return err
	}
	compiled := make([]*compiledTuning, len(s.models))
	for i, m := range s.models {
		if tuning := &doc.ModelOrNone(m.alias).Tuning; !param.Equal(tuning, &m.tuning) {
			if compiled[i], err = m.compileTuning(*tuning); err != nil {
				return fmt.Errorf("model %q: %w", m.alias, err)
			}
		}
	}
	relink := !slices.EqualFunc(shared.winds, s.shared.winds, func(a, b sharedWindConfig) bool { return a.def.Tag == b.def.Tag && a.owner == b.owner })
	s.doc, s.air.fans = doc, fans
	err = s.shared.follow(shared, s.gliding)
	for i, m := range s.models {
		if compiled[i] != nil {
			reshaped, failure := applyTuning(s, m, compiled[i])
			relink, err = relink || reshaped, cmp.Or(err, failure)
		}
	}
	if relink {
		s.linkModels()
	}
	return err
}

// applySavedTuning gives a new model the tuning that the document holds for its alias. One that a message
// brings may be another model than the tuning was made for, and takes what fits.
func applySavedTuning(s *Scene, m *Model) error {
	tuning := s.doc.ModelOrNone(m.alias).Tuning
	c, err := m.compileTuning(tuning)
	if err != nil && s.begun {
		s.note(LevelWarning, fmt.Sprintf("part of the tuning of model %q does not fit %s: %v", m.alias, m.File(), err))
		fitted, _ := FitTuning(tuning, m)
		if _, err := m.compileFresh(document.Tuning{Cloths: fitted.Cloths, Groups: tuning.Groups}); err == nil {
			fitted.Groups = tuning.Groups
		} else { // tables may have moved to other tags, so an edit of the saved ones would not act as it does here
			s.report(Report{Act: Replaced, Address: m.address().In(param.Groups, "")})
		}
		s.doc, tuning = s.doc.Clone(), fitted
		s.doc.Model(m.alias).Tuning = tuning
		c, err = m.compileTuning(tuning)
	}
	if err != nil {
		return err
	}
	var tags []string
	for _, config := range c.groups {
		tags = append(tags, config.def.Tag)
	}
	for _, table := range tuning.Groups {
		if !slices.ContainsFunc(tags, func(tag string) bool { return tagMatches(table.Tag, tag) }) {
			s.note(LevelWarning, fmt.Sprintf("model %q: %v", m.alias, rig.UnknownName("group", table.Tag, tags)))
		}
	}
	_, err = applyTuning(s, m, c)
	return err
}
