package scene

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

const (
	// maxModels stops a script that adds models under ever new aliases.
	maxModels  = 256
	centreBone = "センター"
)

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

func init() {
	handles((*Scene).addModel)
	handles(func(s *Scene, change message.ModelChange) error {
		file, err := s.loadModel(s.locate(change.File), change.Model)
		if err != nil {
			return err
		}
		return s.forModels(change.Model, func(m *Model) error { return s.changeModel(m, file) })
	})
	handles(func(s *Scene, remove message.ModelDelete) error {
		return s.forModels(remove.Model, func(m *Model) error { s.dismiss(m); return nil })
	})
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
func (s *Scene) loadModel(name, alias string) (*asset.Model, error) {
	file, err := s.loader().Model(name, !s.options.NoTextures, derivationOf(s.doc.defaultsFor(alias), nil))
	if err != nil {
		return nil, err
	}
	if file.StandsFor != "" {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s has a .csv and a .pmx beside it, so %s is loaded", file.StandsFor, path.Base(file.File)))
	}
	s.warnOnce(file.Warnings)
	return file, nil
}

// enter puts a model on stage, riding on a bone of parent if that is named.
func (s *Scene) enter(m *Model, parent, bone string) error {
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
		if bone == "" {
			bone = centreBone
		}
		if m.parentBone, err = m.parent.Rig().Skeleton.Lookup(bone); err != nil {
			return param.AtKey(err, "bone")
		}
	}
	if err := s.applySavedTuning(m); err != nil {
		return err
	}
	m.place()
	s.models = append(s.models, m)
	s.firstSighting("model", m.alias)
	s.linkModels()
	if s.next == 0 || len(s.models) == 1 {
		s.frameModels()
	}
	s.emit("MODEL_EVENT_ADD", m.alias)
	s.announce(m.asset.OnLoad)
	return nil
}

// announce queues the messages that a model's file comes with.
func (s *Scene) announce(lines []asset.Line) {
	for _, line := range lines {
		if m, err := message.ParseExact(line.Text); err == nil {
			s.enqueueCaused(queued{message: m, origin: fromScript, source: line.Source})
		}
	}
}

func (s *Scene) buildModel(def *ModelDef) error {
	if def.File == "" {
		return s.loadMotions(def.Motions)
	}
	file, err := s.loadModel(def.File, def.Alias)
	if err != nil {
		return param.AtKey(err, "file")
	}
	m := s.newModel(def.Alias, file)
	m.placement = placedAt(rig.Transform{Pos: param.Or(def.Position, Vector{}).File(), Rot: param.Turn(param.Or(def.Rotation, Vector{}))})
	m.toon, m.scenery, m.opacity, m.scale = param.Or(def.Toon, true), def.Scenery, 1, param.Or(def.Scale, 1)
	if err := s.enter(m, def.Parent, def.Bone); err != nil {
		return err
	}
	return s.playMotions(m, def.Motions)
}

func (s *Scene) addModel(add message.ModelAdd) error {
	file, err := s.loadModel(s.locate(add.File), add.Model)
	if err != nil {
		return err
	}
	def := s.doc.modelOrNone(add.Model)
	if def.File != "" {
		def = &noModel
	}
	if err := s.loadMotions(def.Motions); err != nil {
		return err
	}
	m, at := s.newModel(add.Model, file), rig.Transform{Pos: add.Position.File(), Rot: param.Turn(add.Rotation)}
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
	if err := s.enter(m, add.Parent, add.Bone); err != nil {
		return err
	}
	if another {
		s.recordReplacement(m.address())
	}
	return s.playMotions(m, def.Motions)
}

func (s *Scene) changeModel(m *Model, file *asset.Model) error {
	// Each one is costly, so a script that answers the event with another is stopped long before MaxMessagesPerStep.
	if s.changes++; s.changes > maxModels {
		return fmt.Errorf("more than %d models were changed in one step", maxModels)
	}
	old, changed := m.asset, s.newModel(m.alias, file)
	changed.standing, changed.mixer = m.standing, m.mixer.Clone()
	changed.mixer.Rebind(file.Rig, func(clip *motion.Clip) motion.Names { return file.Match(old.ClipOf(clip)).Names })
	if err := s.applySavedTuning(changed); err != nil {
		return err
	}
	*m = *changed
	s.recordReplacement(m.address())
	s.dismissRiders(m)
	s.linkModels()
	s.announce(old.OnDelete)
	s.emit("MODEL_EVENT_CHANGE", m.alias)
	s.announce(file.OnLoad)
	return nil
}

// dismiss starts to fade a model out, with whatever rides on it.
func (s *Scene) dismiss(m *Model) {
	m.leaving = true
	for _, rider := range s.models {
		if rider.parent == m {
			s.dismiss(rider)
		}
	}
}

// dismissRiders lets go of the models attached to m, which fade out where they are.
func (s *Scene) dismissRiders(m *Model) {
	for _, rider := range s.models {
		if rider.parent == m {
			rider.parent, rider.placement = nil, placedAt(rider.world)
			s.dismiss(rider)
		}
	}
}

// removeFaded takes out the models that have finished leaving.
func (s *Scene) removeFaded() {
	gone := func(m *Model) bool { return m.leaving && m.opacity == 0 }
	if !slices.ContainsFunc(s.models, gone) {
		return
	}
	for _, m := range s.models {
		if !gone(m) {
			continue
		}
		s.dismissRiders(m)
		for i := range m.mixer.Len() {
			s.emit("MOTION_EVENT_DELETE", m.alias, m.mixer.Layer(i).Alias)
		}
		s.announce(m.asset.OnDelete)
		s.emit("MODEL_EVENT_DELETE", m.alias)
	}
	s.models = slices.DeleteFunc(slices.Clone(s.models), gone)
	s.recordRemoval()
	s.linkModels()
}
