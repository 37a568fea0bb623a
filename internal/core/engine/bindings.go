package engine

import (
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/script"
	"github.com/kazami/kazami/rig"
)

// ramp moves a number to its goal in a straight line.
type ramp struct {
	now, goal float64
	steps     float64 // still to go
}

func rampOver(from, to, seconds float64) ramp {
	return ramp{from, to, seconds * message.StepsPerSecond}
}

func (r *ramp) step() float64 {
	if r.steps <= 1 {
		r.now, r.steps = r.goal, 0
	} else {
		r.now += (r.goal - r.now) / r.steps
		r.steps--
	}
	return r.now
}

// boundMorph and boundBone go toward high as a global goes through their range, if they follow one.
type boundMorph struct {
	morph   int
	weight  ramp
	high    float64
	follows *message.Range
}

type boundBone struct {
	bone        int
	local, high rig.Transform
	follows     *message.Range
}

// applyBindings writes the bound values over what the layers left.
func (m *Model) applyBindings(scripts *script.Runner) {
	pose := m.mixer.Pose()
	for i := range m.boundMorphs {
		bound := &m.boundMorphs[i]
		weight := bound.weight.step()
		if r := bound.follows; r != nil {
			weight += (bound.high - weight) * r.Share(scripts.Number(r.Key))
		}
		pose.Morphs[bound.morph] = weight
	}
	for _, bound := range m.boundBones {
		if r := bound.follows; r != nil {
			bound.local = bound.local.Lerp(bound.high, r.Share(scripts.Number(r.Key)))
		}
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

func bindFaces(s *Scene, bind message.BindFace) error {
	return s.forModels(bind.Model, func(m *Model) error { return bindFace(s, m, bind) })
}

func bindBones(s *Scene, bind message.BindBone) error {
	return s.forModels(bind.Model, func(m *Model) error { return bindBone(s, m, bind) })
}

func bindFace(s *Scene, m *Model, bind message.BindFace) error {
	morph, err := lookupMorph(m.Rig(), bind.Morph)
	if err != nil {
		return err
	}
	m.boundMorphs = slices.DeleteFunc(m.boundMorphs, func(b boundMorph) bool { return b.morph == morph })
	if bind.Unbind {
		s.emit("MODEL_EVENT_UNBINDFACE", m.alias, bind.Morph)
		return nil
	}
	m.boundMorphs = append(m.boundMorphs, boundMorph{morph, rampOver(m.mixer.Pose().Morphs[morph], bind.Weight, bind.Seconds), bind.High, bind.Range})
	if bind.Range != nil { // MMDAgent-EX names the key too, though only for a morph
		s.emit("MODEL_EVENT_BINDFACE", bind.Range.Key, m.alias, bind.Morph)
	} else {
		s.emit("MODEL_EVENT_BINDFACE", m.alias, bind.Morph)
	}
	return nil
}

func bindBone(s *Scene, m *Model, bind message.BindBone) error {
	bone, err := m.Rig().Skeleton.Lookup(bind.Bone)
	if err != nil {
		return err
	}
	m.boundBones = slices.DeleteFunc(m.boundBones, func(b boundBone) bool { return b.bone == bone })
	if bind.Unbind {
		s.emit("MODEL_EVENT_UNBINDBONE", m.alias, bind.Bone)
		return nil
	}
	low := rig.Transform{Pos: bind.Position.File(), Rot: param.Turn(bind.Rotation)}
	high := rig.Transform{Pos: bind.HighPosition.File(), Rot: param.Turn(bind.HighRotation)}
	m.boundBones = append(m.boundBones, boundBone{bone, low, high, bind.Range})
	s.emit("MODEL_EVENT_BINDBONE", m.alias, bind.Bone)
	return nil
}
