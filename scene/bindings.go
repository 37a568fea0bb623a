package scene

import (
	"slices"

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

// forMorph unbinds a morph, does what follows, and reports that with an event.
func forMorph(model, name, event string, then func(m *Model, morph int)) action {
	return forModels(model, func(s *Scene, m *Model) error {
		morph, err := lookupMorph(m.Rig(), name)
		if err == nil {
			m.boundMorphs = slices.DeleteFunc(m.boundMorphs, func(b boundMorph) bool { return b.morph == morph })
			then(m, morph)
			s.emit(event, m.alias, name)
		}
		return err
	})
}

// forBone is forMorph for a bone.
func forBone(model, name, event string, then func(m *Model, bone int)) action {
	return forModels(model, func(s *Scene, m *Model) error {
		bone, err := m.Rig().Skeleton.Lookup(name)
		if err == nil {
			m.boundBones = slices.DeleteFunc(m.boundBones, func(b boundBone) bool { return b.bone == bone })
			then(m, bone)
			s.emit(event, m.alias, name)
		}
		return err
	})
}

func parseBindFace(a *arguments) action {
	model, name, weight, seconds := a.text("the model"), a.text("the morph"), a.number("the weight"), a.numberOr("the seconds", 0)
	return forMorph(model, name, "MODEL_EVENT_BINDFACE", func(m *Model, morph int) {
		m.boundMorphs = append(m.boundMorphs, boundMorph{morph, rampOver(m.mixer.Pose().Morphs[morph], weight, seconds)})
	})
}

func parseUnbindFace(a *arguments) action {
	return forMorph(a.text("the model"), a.text("the morph"), "MODEL_EVENT_UNBINDFACE", func(*Model, int) {})
}

func parseBindBone(a *arguments) action {
	model, name := a.text("the model"), a.text("the bone")
	local := rig.Transform{Pos: a.vector("the position").File(), Rot: a.vector("the rotation").turn()}
	return forBone(model, name, "MODEL_EVENT_BINDBONE", func(m *Model, bone int) {
		m.boundBones = append(m.boundBones, boundBone{bone, local})
	})
}

func parseUnbindBone(a *arguments) action {
	return forBone(a.text("the model"), a.text("the bone"), "MODEL_EVENT_UNBINDBONE", func(*Model, int) {})
}
