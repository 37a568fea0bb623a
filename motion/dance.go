package motion

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// join decides which of a new layer's tracks count, as when MMD merges files: one that moves, and one that holds
// a value other than rest which no other layer moves. Exporters key everything else at rest.
func (m *Mixer) join(l *layer) {
	for i := range l.bones {
		track, still := &l.bones[i], l.stillBones[i]
		moved := func(other layer) bool {
			at := other.boneChannel[track.target]
			return at != rig.None && !other.stillBones[at].is
		}
		track.skipped = still.is && (still.value == rig.Identity() || slices.ContainsFunc(m.layers, moved))
	}
	for i := range l.morphs {
		track, still := &l.morphs[i], l.stillMorphs[i]
		moved := func(other layer) bool {
			at := other.morphChannel[track.target]
			return at != rig.None && !other.stillMorphs[at].is
		}
		track.skipped = still.is && (still.value == 0 || slices.ContainsFunc(m.layers, moved))
	}
	for i := range l.switches {
		l.switches[i].skipped = l.switches[i].skipped && l.switches[i].keys[0].On // IK is on at rest
	}
}

// MovingBones returns how many of the clip's bone tracks change.
func (c *Clip) MovingBones() (count int) {
	for _, track := range c.Bones {
		if _, moves := track.openness(); moves {
			count++
		}
	}
	return count
}

// IsCycle reports a short motion of the body that ends about where it began, as a walk or a wait does.
func (c *Clip) IsCycle() bool {
	const longest, mostOpen = 20 * FramesPerSecond, 0.25
	if c.modelLength() > longest {
		return false
	}
	sum, moving := 0.0, 0.0
	for _, track := range c.Bones {
		if open, moves := track.openness(); moves {
			sum, moving = sum+open, moving+1
		}
	}
	return sum < mostOpen*moving
}

// openness returns how far the last key is from the first, as a share of the furthest key.
func (t BoneTrack) openness() (share float64, moves bool) {
	const unitsPerRadian, noise = 5, 1e-3 // a limb's length; and what 32 bits leave of equal keys
	first, gap, furthest := &t.Keys[0], 0.0, 0.0
	for i := range t.Keys {
		key := &t.Keys[i]
		gap = rig.Widen(key.Pos).Sub(rig.Widen(first.Pos)).Len() + unitsPerRadian*first.rotation().Inverse().Mul(key.rotation()).Angle()
		furthest = max(furthest, gap)
	}
	if furthest < noise {
		return 0, false
	}
	return gap / furthest, true
}
