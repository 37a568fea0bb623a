package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

const (
	// maxModels stops a script that adds models under ever new aliases.
	maxModels  = 256
	everyModel = "*"
	centreBone = "センター"
)

// findModel fails with a warning for a model that has left, and with an error for one that never was.
func (s *Scene) findModel(alias string) (*Model, error) {
	if m := s.Model(alias); m != nil {
		return m, nil
	}
	if s.seen[sighting{"model", alias}] {
		return nil, warningf("model %q has been deleted", alias)
	}
	aliases := make([]string, len(s.models))
	for i, m := range s.models {
		aliases[i] = m.alias
	}
	return nil, rig.UnknownName("model", alias, aliases)
}

// forModels runs do on one model, or on all for "*". Then it fails only if it fails on every one.
func forModels(alias string, do func(*Scene, *Model) error) action {
	return func(s *Scene) error {
		if alias != everyModel {
			m, err := s.findModel(alias)
			if err != nil {
				return err
			}
			return do(s, m)
		}
		first, reached := warningf("there is no model"), false
		for i, m := range slices.Clone(s.models) {
			err := do(s, m)
			if reached = reached || err == nil; i == 0 {
				first = err
			}
		}
		if reached {
			return nil
		}
		return first
	}
}

// enter puts a model on stage, riding on a bone of parent if that is named.
func (s *Scene) enter(m *Model, parent, bone string) error {
	switch {
	case m.alias == everyModel:
		return errors.New(`"*" cannot be an alias`)
	case s.Model(m.alias) != nil:
		return fmt.Errorf("the alias %q is in use", m.alias)
	case len(s.models) >= maxModels:
		return fmt.Errorf("there are %d models already", maxModels)
	}
	if parent != "" {
		var err error
		if m.parent, err = s.findModel(parent); err != nil {
			return err
		}
		if bone == "" {
			bone = centreBone
		}
		if m.parentBone, err = m.parent.Rig().Skeleton.Lookup(bone); err != nil {
			return err
		}
	}
	if err := s.dress(m); err != nil {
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
	s.announce(m.asset.onLoad)
	return nil
}

// announce queues the messages that a model's file comes with.
func (s *Scene) announce(messages []queued) {
	for _, item := range messages {
		s.breed(item)
	}
}

func (s *Scene) buildModel(def *ModelDef) error {
	if def.File == "" {
		return s.loadMotions(def.Motions)
	}
	asset, err := s.loadModel(def.File)
	if err != nil {
		return at(err, "file")
	}
	m := newModel(def.Alias, asset)
	m.placement = placedAt(rig.Transform{Pos: or(def.Position, Vector{}).File(), Rot: or(def.Rotation, Vector{}).turn()})
	m.toon, m.scenery, m.opacity = or(def.Toon, true), def.Scenery, 1
	if err := s.enter(m, def.Parent, def.Bone); err != nil {
		return err
	}
	return s.playMotions(m, def.Motions)
}

func parseModelAdd(a *arguments) action {
	alias, file := a.text("the model"), a.file()
	position, rotation := a.vectorOr("the position", Vector{}).File(), a.vectorOr("the rotation", Vector{}).turn()
	toon, parent, bone := a.flag("the toon switch", "ON", "OFF", true), a.optionalText(), a.optionalText()
	return func(s *Scene) error {
		asset, err := s.loadModel(s.locate(file))
		if err != nil {
			return err
		}
		var def ModelDef
		if held := s.doc.Model(alias); held != nil && held.File == "" {
			def = *held
		}
		if err := s.loadMotions(def.Motions); err != nil {
			return err
		}
		m := newModel(alias, asset)
		m.toon, m.placement = toon, placedAt(rig.Transform{Pos: position, Rot: rotation})
		if parent == "" {
			m.placement.now.Rot = rig.NoRotation()
		} else { // content is placed for MMDAgent-EX, which applies an attachment's offset twice
			m.placement = placedAt(rig.Transform{Pos: position.Scale(2), Rot: rotation})
		}
		def.place(m)
		if err := s.enter(m, parent, bone); err != nil {
			return err
		}
		return s.playMotions(m, def.Motions)
	}
}

func parseModelChange(a *arguments) action {
	alias, file := a.text("the model"), a.file()
	return func(s *Scene) error {
		asset, err := s.loadModel(s.locate(file))
		if err != nil {
			return err
		}
		return forModels(alias, func(s *Scene, m *Model) error { return s.changeModel(m, asset) })(s)
	}
}

func (s *Scene) changeModel(m *Model, asset *modelAsset) error {
	// Each one is costly, so a script that answers the event with another is stopped long before MaxMessagesPerStep.
	if s.changes++; s.changes > maxModels {
		return fmt.Errorf("more than %d models were changed in one step", maxModels)
	}
	old, changed := m.asset, newModel(m.alias, asset)
	changed.standing, changed.mixer = m.standing, m.mixer.Clone()
	changed.mixer.Rebind(asset.model, func(clip *motion.Clip) motion.Names { return asset.match(old.clipOf(clip)).names })
	if err := s.dress(changed); err != nil {
		return err
	}
	*m = *changed
	s.dismissRiders(m)
	s.linkModels()
	s.announce(old.onDelete)
	s.emit("MODEL_EVENT_CHANGE", m.alias)
	s.announce(asset.onLoad)
	return nil
}

func parseModelDelete(a *arguments) action {
	return forModels(a.text("the model"), func(s *Scene, m *Model) error {
		s.dismiss(m)
		return nil
	})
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
		s.announce(m.asset.onDelete)
		s.emit("MODEL_EVENT_DELETE", m.alias)
	}
	s.models = slices.DeleteFunc(slices.Clone(s.models), gone)
	s.linkModels()
}
