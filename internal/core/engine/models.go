package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// maxModels stops a script that adds models under ever new aliases.
const maxModels = 256

// findModel fails with a warning for a model that has left, and with an error for one that never was.
func (s *Scene) findModel(alias string) (*Model, error) {
	if m := s.Model(alias); m != nil {
		return m, nil
	}
	if s.seen[sighting{"model", alias}] {
		return nil, message.Warningf("model %q has been deleted", alias)
	}
	aliases := make([]string, len(s.models))
	for i, m := range s.models {
		aliases[i] = m.alias
	}
	return nil, rig.UnknownName("model", alias, aliases)
}

func changeModels(s *Scene, change message.ModelChange) error {
	file, err := loadModel(s, s.locate(change.File), change.Model)
	if err != nil {
		return err
	}
	return s.forModels(change.Model, func(m *Model) error { return changeModel(s, m, file) })
}

func deleteModels(s *Scene, remove message.ModelDelete) error {
	return s.forModels(remove.Model, func(m *Model) error { dismissModel(s, m); return nil })
}

// forModels runs do on one model, or on all for "*". Then it fails only if it fails on every one.
func (s *Scene) forModels(alias string, do func(*Model) error) error {
	if alias != message.Every {
		m, err := s.findModel(alias)
		if err != nil {
			return err
		}
		return do(m)
	}
	first, reached := message.Warningf("there is no model"), false
	for i, m := range slices.Clone(s.models) {
		err := do(m)
		if reached = reached || err == nil; i == 0 {
			first = err
		}
	}
	if reached {
		return nil
	}
	return first
}

// loadModel reads the file of the model with that alias.
func loadModel(s *Scene, name, alias string) (*asset.Model, error) {
	file, err := s.loader().Model(name, !s.options.NoTextures, sim.Derivation{Solver: s.doc.SolverOf(alias)})
	if err != nil {
		return nil, err
	}
	if file.StandsFor != "" {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s has a .csv and a .pmx beside it, so %s is loaded", file.StandsFor, path.Base(file.File)))
	}
	warnOnce(s, file.Warnings)
	return file, nil
}

// enterModel puts a model on stage, riding on a bone of parent if that is named.
func enterModel(s *Scene, m *Model, parent, bone string) error {
	switch {
	case m.alias == message.Every:
		return errors.New(`"*" cannot be an alias`)
	case s.Model(m.alias) != nil:
		return fmt.Errorf("the alias %q is in use", m.alias)
	case len(s.models) >= maxModels:
		return fmt.Errorf("there are %d models already", maxModels)
	}
	if parent != "" {
		var err error
		if m.parent, err = s.findModel(parent); err != nil {
			return param.AtKey(err, "parent")
		}
		if m.parentBone, err = m.parent.boneOrCentre(bone); err != nil {
			return param.AtKey(err, "bone")
		}
	}
	if err := applySavedTuning(s, m); err != nil {
		return err
	}
	m.place()
	s.models = append(s.models, m)
	s.firstSighting("model", m.alias)
	s.linkModels()
	if s.next == 0 || len(s.models) == 1 {
		frameModels(s)
	}
	s.emit("MODEL_EVENT_ADD", m.alias)
	sendLines(s, m.asset.OnLoad)
	return nil
}

// sendLines queues the messages that a model's file comes with.
func sendLines(s *Scene, lines []asset.Line) {
	for _, line := range lines {
		if m, err := message.ParseExact(line.Text); err == nil {
			s.enqueueCaused(queued{message: m, origin: fromScript, source: line.Source, folder: contentFolder(s, line.Source)})
		}
	}
}

func buildModel(s *Scene, def *document.ModelDef) error {
	if def.File == "" {
		return loadMotions(s, def.Motions)
	}
	file, err := loadModel(s, def.File, def.Alias)
	if err != nil {
		return param.AtKey(err, "file")
	}
	m := newModel(s, def.Alias, file)
	m.placement = placedAt(rig.Transform{Pos: param.Or(def.Position, param.Vector{}).File(), Rot: param.Turn(param.Or(def.Rotation, param.Vector{}))})
	m.toon, m.scenery, m.opacity, m.scale = param.Or(def.Toon, true), def.Scenery, 1, param.Or(def.Scale, 1)
	if err := enterModel(s, m, def.Parent, def.Bone); err != nil {
		return err
	}
	return playMotions(s, m, def.Motions)
}

func addModel(s *Scene, add message.ModelAdd) error {
	file, err := loadModel(s, s.locate(add.File), add.Model)
	if err != nil {
		return err
	}
	def := s.doc.ModelOrNone(add.Model)
	if def.File != "" {
		def = &document.ModelDef{}
	}
	if err := loadMotions(s, def.Motions); err != nil {
		return err
	}
	m, at := newModel(s, add.Model, file), rig.Transform{Pos: add.Position.File(), Rot: param.Turn(add.Rotation)}
	if add.Parent != "" { // content is placed for MMDAgent-EX, which applies an attachment's offset twice
		at.Pos = at.Pos.Scale(2)
	}
	m.toon, m.placement = add.Toon, placedAt(at)
	if add.Parent == "" {
		m.placement.now.Rot = rig.NoRotation()
	}
	m.standAt(def.Position, def.Rotation)
	m.scale = param.Or(def.Scale, 1)
	another := s.seen[sighting{"model", m.alias}]
	if err := enterModel(s, m, add.Parent, add.Bone); err != nil {
		return err
	}
	if another {
		s.report(Report{Act: Replaced, Address: m.address()})
	}
	return playMotions(s, m, def.Motions)
}

func changeModel(s *Scene, m *Model, file *asset.Model) error {
	// Each one is costly, so a script that answers the event with another is stopped long before MaxMessagesPerStep.
	if s.changes++; s.changes > maxModels {
		return fmt.Errorf("more than %d models were changed in one step", maxModels)
	}
	old, changed := m.asset, newModel(s, m.alias, file)
	changed.standing, changed.mixer = m.standing, m.mixer.Clone()
	changed.mixer.Rebind(file.Rig, func(clip *motion.Clip) motion.Names { return file.Match(old.ClipOf(clip)).Names })
	if err := applySavedTuning(s, changed); err != nil {
		return err
	}
	*m = *changed
	s.report(Report{Act: Replaced, Address: m.address()})
	dismissRiders(s, m)
	s.linkModels()
	sendLines(s, old.OnDelete)
	s.emit("MODEL_EVENT_CHANGE", m.alias)
	sendLines(s, file.OnLoad)
	return nil
}

// dismissModel starts to fade a model out, with whatever rides on it.
func dismissModel(s *Scene, m *Model) {
	m.leaving = true
	for _, rider := range s.models {
		if rider.parent == m {
			dismissModel(s, rider)
		}
	}
}

// dismissRiders lets go of the models attached to m, which fade out where they are.
func dismissRiders(s *Scene, m *Model) {
	for _, rider := range s.models {
		if rider.parent == m {
			rider.parent, rider.placement = nil, placedAt(rider.world)
			dismissModel(s, rider)
		}
	}
}

// removeFaded takes out the models that have finished leaving.
func removeFaded(s *Scene) {
	gone := func(m *Model) bool { return m.leaving && m.opacity == 0 }
	if !slices.ContainsFunc(s.models, gone) {
		return
	}
	for _, m := range s.models {
		if !gone(m) {
			continue
		}
		dismissRiders(s, m)
		for i := range m.mixer.Len() {
			s.emit("MOTION_EVENT_DELETE", m.alias, m.mixer.Layer(i).Alias)
		}
		sendLines(s, m.asset.OnDelete)
		s.emit("MODEL_EVENT_DELETE", m.alias)
	}
	s.models = slices.DeleteFunc(slices.Clone(s.models), gone)
	s.report(Report{Act: Left})
	s.linkModels()
}
