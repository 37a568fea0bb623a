package motion

import "github.com/kazami/kazami/rig"

// Layer describes a playing clip.
type Layer struct {
	Alias string
	Clip  *Clip
	Options
	Mode        Mode // as set for the whole layer; single bones and morphs may differ
	Rate, Speed float64

	Length  float64 // frames
	Shown   float64 // the frame that the last step sampled
	Clock   float64 // the frame that the next step will sample
	Wrapped bool    // the last step passed the end, between Shown and Clock

	Fading   bool    // it has ended, and is on its way out
	Strength float64 // of its bones: 1 until it fades
}

// Len returns the number of layers, fading ones included. They are numbered from the lowest priority.
func (m *Mixer) Len() int { return len(m.layers) }

// Find returns the number of the layer with that alias, or rig.None.
func (m *Mixer) Find(alias string) int {
	for i := range m.layers {
		if m.layers[i].alias == alias {
			return i
		}
	}
	return rig.None
}

// Layer describes one layer.
func (m *Mixer) Layer(index int) Layer {
	l := &m.layers[index]
	view := Layer{
		Alias: l.alias, Clip: l.clip, Options: l.options, Mode: l.mode, Rate: l.rate, Speed: l.speed,
		Length: l.length, Shown: l.shown, Clock: l.clock, Wrapped: l.wrapped,
		Fading: l.fading, Strength: l.strength(boneBlend),
	}
	view.Part = l.part
	return view
}

// Use is what a layer does with a bone or a morph.
type Use uint8

// The uses.
const (
	Absent     Use = iota // the clip has no track for it
	Skipped               // PART leaves the track out
	Muted                 // its mode is Mute
	Overridden            // written, but a higher layer replaces it entirely
	Driven                // written, and seen in the pose
)

// String returns the use in a word.
func (u Use) String() string {
	return [...]string{"absent", "skipped", "muted", "overridden", "driven"}[min(u, Driven)]
}

// BoneUse says what a layer does with a bone, and in which mode.
func (m *Mixer) BoneUse(index, bone int) (Use, Mode) {
	return m.use(index, func(l *layer) (Use, Mode) {
		return ownUse(l.bones, l.boneModes, l.boneChannel[bone])
	}, Multiply)
}

// MorphUse says what a layer does with a morph, and in which mode.
func (m *Mixer) MorphUse(index, morph int) (Use, Mode) {
	return m.use(index, func(l *layer) (Use, Mode) {
		return ownUse(l.morphs, l.morphModes, l.morphChannel[morph])
	}, Replace)
}

// MorphKeys returns the keys by which a layer drives a morph, or nil if it does not or is hidden. They are read-only.
func (m *Mixer) MorphKeys(index, morph int) []MorphKey {
	if use, _ := m.MorphUse(index, morph); use != Driven {
		return nil
	}
	l := &m.layers[index]
	return l.morphs[l.morphChannel[morph]].keys
}

func ownUse[K key](channels []channel[K], modes []Mode, at int) (Use, Mode) {
	switch {
	case at == rig.None:
		return Absent, Mute
	case channels[at].skipped:
		return Skipped, modes[at]
	case modes[at] == Mute:
		return Muted, Mute
	}
	return Driven, modes[at]
}

// use weighs a layer's own use against the layers above, which hide it in Replace and in alsoHides.
func (m *Mixer) use(index int, own func(*layer) (Use, Mode), alsoHides Mode) (Use, Mode) {
	use, mode := own(&m.layers[index])
	for i := index + 1; i < len(m.layers) && use == Driven; i++ {
		above, aboveMode := own(&m.layers[i])
		if above == Driven && !m.layers[i].fading && (aboveMode == Replace || aboveMode == alsoHides) {
			use = Overridden
		}
	}
	return use, mode
}

// Driver is a layer that has a track for some bone.
type Driver struct {
	Alias string
	Use   Use
	Mode  Mode
}

// Drivers lists the layers that have a track for a bone, highest priority first.
func (m *Mixer) Drivers(bone int) []Driver {
	var drivers []Driver
	for i := len(m.layers) - 1; i >= 0; i-- {
		if use, mode := m.BoneUse(i, bone); use != Absent {
			drivers = append(drivers, Driver{m.layers[i].alias, use, mode})
		}
	}
	return drivers
}

// Sample poses the model by one layer alone, at the frame that it last showed and with no blending
// or IK. Skipped tracks count too, and whatever has no track is at rest. The pose must be one that
// rig.NewPose made for the model.
func (m *Mixer) Sample(index int, pose *rig.Pose) {
	l := &m.layers[index]
	for i := range pose.Local {
		pose.Local[i] = rig.Identity()
	}
	clear(pose.Morphs)
	for i, track := range l.bones {
		cursor, value := l.cursors[i], &pose.Local[track.target]
		value.Pos, value.Rot = sampleBone(track.keys, &cursor, l.shown, l.seam)
	}
	for i, track := range l.morphs {
		cursor := l.cursors[len(l.bones)+i]
		pose.Morphs[track.target] = sampleMorph(track.keys, &cursor, l.shown, l.seam)
	}
	pose.UpdateWorld(m.model.Skeleton)
}

// Unmatched names the tracks of a layer that drive nothing in the model.
func (m *Mixer) Unmatched(index int) (bones, morphs, switches []string) {
	l, count := &m.layers[index], m.model.Skeleton.Len()
	return unmatched(l.clip.Bones, l.names.Bones, count),
		unmatched(l.clip.Morphs, l.names.Morphs, len(m.model.Morphs)),
		unmatched(l.clip.IK, l.names.IK, count)
}
