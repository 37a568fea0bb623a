package scene

import (
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// ramp moves a number to its goal in a straight line.
type ramp struct {
	now, goal float64
	steps     float64 // still to go
}

func rampOver(from, to, seconds float64) ramp { return ramp{from, to, seconds * StepsPerSecond} }

func (r *ramp) step() float64 {
	if r.steps <= 1 {
		r.now, r.steps = r.goal, 0
	} else {
		r.now += (r.goal - r.now) / r.steps
		r.steps--
	}
	return r.now
}

type boundMorph struct {
	morph  int
	weight ramp
}

type boundBone struct {
	bone  int
	local rig.Transform
}

// applyBindings writes the bound values over what the layers left.
func (m *Model) applyBindings() {
	pose := m.mixer.Pose()
	for i := range m.boundMorphs {
		pose.Morphs[m.boundMorphs[i].morph] = m.boundMorphs[i].weight.step()
	}
	for _, bound := range m.boundBones {
		pose.Local[bound.bone] = bound.local
	}
}

func lookupMorph(model *rig.Model, name string) (int, error) {
	names := make([]string, len(model.Morphs))
	for i := range names {
		names[i] = model.Morphs[i].Name
	}
	return rig.LookupName("morph", name, names)
}

func init() {
	handles(func(s *Scene, bind message.BindFace) error {
		return s.forModels(bind.Model, func(m *Model) error { return s.bindFace(m, bind) })
	})
	handles(func(s *Scene, bind message.BindBone) error {
		return s.forModels(bind.Model, func(m *Model) error { return s.bindBone(m, bind) })
	})
}

func (s *Scene) bindFace(m *Model, bind message.BindFace) error {
	morph, err := lookupMorph(m.Rig(), bind.Morph)
	if err != nil {
		return err
	}
	m.boundMorphs = slices.DeleteFunc(m.boundMorphs, func(b boundMorph) bool { return b.morph == morph })
	if bind.Unbind {
		s.emit("MODEL_EVENT_UNBINDFACE", m.alias, bind.Morph)
		return nil
	}
	m.boundMorphs = append(m.boundMorphs, boundMorph{morph, rampOver(m.mixer.Pose().Morphs[morph], bind.Weight, bind.Seconds)})
	s.emit("MODEL_EVENT_BINDFACE", m.alias, bind.Morph)
	return nil
}

func (s *Scene) bindBone(m *Model, bind message.BindBone) error {
	bone, err := m.Rig().Skeleton.Lookup(bind.Bone)
	if err != nil {
		return err
	}
	m.boundBones = slices.DeleteFunc(m.boundBones, func(b boundBone) bool { return b.bone == bone })
	if bind.Unbind {
		s.emit("MODEL_EVENT_UNBINDBONE", m.alias, bind.Bone)
		return nil
	}
	m.boundBones = append(m.boundBones, boundBone{bone, rig.Transform{Pos: bind.Position.File(), Rot: param.Turn(bind.Rotation)}})
	s.emit("MODEL_EVENT_BINDBONE", m.alias, bind.Bone)
	return nil
}
