package motion

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// Mixer plays layers on one model and owns its animated pose.
type Mixer struct {
	model   *rig.Model
	pose    *rig.Pose
	cleared []int   // the bones that return to rest at every step
	layers  []layer // lowest priority first
	relax   float64 // frames left in which everything sinks toward rest

	bones  stack[rig.Transform]
	morphs stack[float64]

	keyed, ikOff []bool   // by bone
	ikAlias      []string // by bone: the layer that last set ikOff
	hidden       bool
	events       []Event
}

// Event is something that happened to a layer during a step.
type Event struct {
	Kind  EventKind
	Alias string
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of event.
const (
	Ended       EventKind = iota // ran out or was deleted; a smooth layer starts to fade now
	Accelerated                  // reached the speed that was asked for
)

// NewMixer returns a mixer with no layers and the model at rest.
func NewMixer(model *rig.Model) *Mixer {
	bones := model.Skeleton.Len()
	m := &Mixer{
		model: model, pose: rig.NewPose(model),
		bones: newStack(bones, rig.Identity()), morphs: newStack(len(model.Morphs), 0.0),
		keyed: make([]bool, bones), ikOff: make([]bool, bones), ikAlias: make([]string, bones),
	}
	// The animated pose has no use for World, and every clone would copy it.
	m.pose.World = nil
	for i, bone := range model.Skeleton.Bones() {
		if bone.Cleared {
			m.cleared = append(m.cleared, i)
		}
	}
	return m
}

// Clone returns a mixer that goes on exactly as m would, and independently of it.
func (m *Mixer) Clone() *Mixer {
	c := *m
	c.pose = m.pose.Clone()
	c.layers = slices.Clone(m.layers)
	for i := range c.layers {
		c.layers[i].cursors = slices.Clone(c.layers[i].cursors)
	}
	c.bones, c.morphs = m.bones.clone(), m.morphs.clone()
	c.keyed, c.ikOff, c.ikAlias = slices.Clone(m.keyed), slices.Clone(m.ikOff), slices.Clone(m.ikAlias)
	c.events = make([]Event, 0, cap(m.events))
	return &c
}

// Rebind moves the layers, with their clocks, to another model, which starts at rest. As in
// MMDAgent-EX, they lose their modes, and PART skips nothing until they are changed or reset.
func (m *Mixer) Rebind(model *rig.Model, names func(*Clip) Names) {
	layers, events := m.layers, m.events
	*m = *NewMixer(model)
	m.layers, m.events = layers, events
	for i := range layers {
		l := &layers[i]
		l.attach(bind(model, l.clip, names(l.clip), false))
		l.start = nil
	}
}

// Resize moves the mixer to a model that has the same morphs and the same first bones, the only ones that its layers
// drive. Those go on as they were, and the others start at rest.
func (m *Mixer) Resize(model *rig.Model, shared int) {
	resized := func(pose *rig.Pose) *rig.Pose {
		local := slices.Repeat([]rig.Transform{rig.Identity()}, model.Skeleton.Len())
		copy(local, pose.Local[:shared])
		return &rig.Pose{Local: local, Morphs: pose.Morphs}
	}
	old := *m
	*m = *NewMixer(model)
	m.pose, m.layers, m.relax, m.morphs, m.hidden, m.events = resized(old.pose), old.layers, old.relax, old.morphs, old.hidden, old.events
	m.bones.undo = old.bones.undo
	copy(m.bones.cover, old.bones.cover[:shared])
	copy(m.keyed, old.keyed[:shared])
	copy(m.ikOff, old.ikOff[:shared])
	copy(m.ikAlias, old.ikAlias[:shared])
	for i := range m.layers {
		l := &m.layers[i]
		if l.binding = bind(model, l.clip, l.names, l.part); l.start != nil {
			l.start = resized(l.start)
		}
	}
}

// Pose returns the animated pose: Local and Morphs, but no World. What a caller writes into it
// stays until a layer drives that bone or morph.
func (m *Mixer) Pose() *rig.Pose { return m.pose }

// Visible reports whether the last visibility key left the model shown.
func (m *Mixer) Visible() bool { return !m.hidden }

// Keyed says, by bone, which ones the last step took away from physics. It is read-only.
func (m *Mixer) Keyed() []bool { return m.keyed }

// IKOff says, by IK bone, which controllers the layers have switched off. A switch outlives the
// layer that set it. The slice is read-only.
func (m *Mixer) IKOff() []bool { return m.ikOff }

// IKSwitchedBy returns the alias that last switched an IK bone on or off, or "" if none has.
func (m *Mixer) IKSwitchedBy(bone int) string { return m.ikAlias[bone] }

// Step writes every layer into the pose and then moves its clock on, so a clip's first step shows
// frame 0. It allocates nothing; the events are valid until the next call.
func (m *Mixer) Step(frames float64) []Event {
	m.events = m.events[:0]
	for i := range m.layers {
		if l := &m.layers[i]; l.accelerate(frames) {
			m.events = append(m.events, Event{Accelerated, l.alias})
		}
	}
	m.prepare(frames)
	for i := range m.layers {
		l := &m.layers[i]
		m.writeBones(l)
		m.writeMorphs(l)
		m.writeSwitches(l)
		if l.advance(frames) {
			m.events = append(m.events, Event{Ended, l.alias})
		}
	}
	for i := len(m.layers) - 1; i >= 0; i-- {
		if m.layers[i].gone {
			m.layers = slices.Delete(m.layers, i, i+1)
		}
	}
	return m.events
}

// prepare leaves in the pose what this step's layers write over.
func (m *Mixer) prepare(frames float64) {
	local, weights := m.pose.Local, m.pose.Morphs
	m.bones.begin(local)
	m.morphs.begin(weights)
	clear(m.keyed)
	for _, bone := range m.cleared {
		local[bone] = rig.Identity()
	}
	if m.relax <= 0 {
		return
	}
	m.relax = max(0, m.relax-frames)
	share := m.relax / relaxTime
	for i := range local {
		local[i].Pos = local[i].Pos.Scale(share)
		if local[i].Rot != rig.NoRotation() {
			local[i].Rot = local[i].Rot.Scale(share)
		}
	}
	for i := range weights {
		weights[i] *= share
	}
}
