package scene

import (
	"errors"
	"reflect"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Staging is where the document's models stand and how their layers mix. Like tuning it is
// edited without a reset; unlike tuning it is the same on both sides of a comparison.

func isStaging(m Message) bool { return m.Type == "MODEL_PLACE" || m.Type == "MOTION_SET" }

// Stance returns where the model stands, in the world or on its parent's bone, as MODEL_PLACE takes it.
func (m *Model) Stance() (position, rotation Vector) {
	return VectorOf(m.placement.now.Pos).rounded(), anglesOf(m.placement.now.Rot).rounded()
}

// place overrides as much of a model's placement as the document sets.
func (d ModelDef) place(m *Model) {
	at := m.placement.goal
	if d.Position != nil {
		at.Pos = d.Position.File()
	}
	if d.Rotation != nil {
		at.Rot = d.Rotation.turn()
	}
	if d.Position != nil || d.Rotation != nil {
		m.placement.now, m.placement.goal = at, at
		m.teleport()
	}
}

func parseModelPlace(a *arguments) action {
	alias, position, rotation := a.text("the model"), a.vector("the position"), a.vector("the rotation")
	return forModels(alias, func(s *Scene, m *Model) error {
		s.doc = s.doc.Clone()
		def := ensure(&s.doc.Models, m.alias)
		def.Position, def.Rotation = &position, &rotation
		def.place(m)
		return nil
	})
}

// playMotions starts the layers that the document holds for a model.
func (s *Scene) playMotions(m *Model, layers []MotionDef) error {
	for i, layer := range layers {
		clip, err := s.loadClip(layer.File)
		if err == nil {
			err = s.addMotion(m, layer.Alias, clip, motion.Options{
				Part: layer.Part, Loop: layer.Loop, Smooth: or(layer.Smooth, true), Reposition: layer.Reposition, Priority: layer.Priority,
			})
		}
		if err != nil {
			return within(at(err, "file"), "motion", i)
		}
		if err := layer.mix(m.mixer, MotionDef{Priority: layer.Priority}); err != nil {
			return within(err, "motion", i)
		}
	}
	return nil
}

// loadMotions reads the layers' files, so that playMotions has nothing to wait for.
func (s *Scene) loadMotions(layers []MotionDef) error {
	for i, layer := range layers {
		if _, err := s.loadClip(layer.File); err != nil {
			return within(at(err, "file"), "motion", i)
		}
	}
	return nil
}

// mix gives a playing layer the values in which d differs from was.
func (d MotionDef) mix(mixer *motion.Mixer, was MotionDef) error {
	var errs []error
	if rate := or(d.Rate, 1); rate != or(was.Rate, 1) {
		errs = append(errs, at(mixer.SetRate(d.Alias, rate), "rate"))
	}
	if speed := or(d.Speed, 1); speed != or(was.Speed, 1) {
		errs = append(errs, at(mixer.Accelerate(d.Alias, speed, 0, -1), "speed"))
	}
	if mode := layerModes[or(d.Mode, "")]; mode != layerModes[or(was.Mode, "")] {
		errs = append(errs, mixer.SetMode(d.Alias, mode))
	}
	if d.Priority != was.Priority {
		errs = append(errs, mixer.SetPriority(d.Alias, d.Priority))
	}
	return firstError(errs...)
}

func parseMotionSet(a *arguments) action {
	model, alias, set := a.text("the model"), a.text("the alias"), parseChange[MotionDef](a, a.rest())
	if rate := or(set.values.Rate, 1); rate < -maxRate || rate > maxRate {
		a.fail("the rate: %v is beyond ±%d", rate, maxRate)
	}
	a.notNegative("the speed", or(set.values.Speed, 1))
	return forModels(model, func(s *Scene, m *Model) error {
		doc := s.doc.Clone()
		layers := or(doc.Model(m.alias), ModelDef{}).Motions
		layer := lookup(layers, alias)
		if layer == nil {
			return rig.UnknownName("motion of the scene file", alias, idsOf(layers))
		}
		was := *layer
		if playing := m.mixer.Find(alias); playing != rig.None { // messages may have changed it since
			now := m.mixer.Layer(playing)
			was = MotionDef{Priority: now.Priority, Mode: new(now.Mode.String()), Rate: &now.Rate, Speed: &now.Speed}
		}
		wanted := was
		wanted.Alias = alias
		set.apply(&wanted)
		if err := wanted.mix(m.mixer, was); err != nil && !errors.Is(err, motion.ErrNotPlaying) {
			return err
		}
		set.apply(layer)
		s.doc = doc
		return nil
	})
}

// maxRate is the mixer's limit, checked here so that a key's message is refused when it is bound.
const maxRate = 1000

// carryStaging is carry for staging. It changes into.
func carryStaging(before, after, into *Document) *Document {
	for _, is := range after.Models {
		was := or(before.Model(is.Alias), ModelDef{})
		if !reflect.DeepEqual([]*Vector{was.Position, was.Rotation}, []*Vector{is.Position, is.Rotation}) {
			def := ensure(&into.Models, is.Alias)
			def.Position, def.Rotation = is.Position, is.Rotation
		}
		if !reflect.DeepEqual(was.Motions, is.Motions) {
			carryEntries(was.Motions, is.Motions, &ensure(&into.Models, is.Alias).Motions, replaceEntry)
		}
	}
	return into
}

// stageReference repeats the edits of staging on the other side of a comparison.
func (s *Session) stageReference(messages []Message) {
	r := s.reference
	if r == nil {
		return
	}
	for _, message := range messages {
		before := r.live.doc
		if isStaging(message) && r.live.tune([]Message{message}) == nil {
			r.doc = carryStaging(before, r.live.doc, r.doc.Clone())
			r.invalidate(0)
			if s.paused {
				r.live.repose()
			}
		}
	}
}
