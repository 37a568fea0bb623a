package motion

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// binding is a clip laid over one model. It never changes, so clones of a mixer share it.
type binding struct {
	clip   *Clip
	names  Names
	length float64
	part   bool

	bones    []channel[BoneKey]
	morphs   []channel[MorphKey]
	switches []channel[SwitchKey]
	visible  []SwitchKey
	// By bone and by morph: the index of its channel, or rig.None.
	boneChannel, morphChannel []int
	// By channel. Most tracks of an exported motion never change, and these spare a step their keys.
	stillBones  []still[rig.Transform]
	stillMorphs []still[float64]
}

type still[V any] struct {
	is    bool
	value V
}

// channel is a track and the bone or morph that it drives.
type channel[K key] struct {
	keys    []K
	target  int
	skipped bool // by PART, for having no key after frame 0
}

func bind(model *rig.Model, clip *Clip, names Names, part bool) *binding {
	b := &binding{clip: clip, names: names, length: clip.modelLength(), part: part}
	bones := model.Skeleton.Len()
	b.bones, b.boneChannel = channels(clip.Bones, names.Bones, bones, part)
	b.morphs, b.morphChannel = channels(clip.Morphs, names.Morphs, len(model.Morphs), part)
	b.switches, _ = channels(clip.IK, names.IK, bones, part)
	if !part || lastFrame(clip.Visible) > 0 {
		b.visible = clip.Visible
	}
	b.stillBones, b.stillMorphs = make([]still[rig.Transform], len(b.bones)), make([]still[float64], len(b.morphs))
	for i, track := range b.bones {
		first := &track.keys[0]
		moves := slices.ContainsFunc(track.keys, func(k BoneKey) bool { return k.Pos != first.Pos || k.Rot != first.Rot || k.Keyed })
		b.stillBones[i] = still[rig.Transform]{!moves, rig.Transform{Pos: rig.Widen(first.Pos), Rot: first.rotation()}}
	}
	for i, track := range b.morphs {
		first := track.keys[0].Weight
		moves := slices.ContainsFunc(track.keys, func(k MorphKey) bool { return k.Weight != first })
		b.stillMorphs[i] = still[float64]{!moves, float64(first)}
	}
	return b
}

type track[K key] interface {
	parts() (name string, keys []K)
}

func (t BoneTrack) parts() (string, []BoneKey)     { return t.Name, t.Keys }
func (t MorphTrack) parts() (string, []MorphKey)   { return t.Name, t.Keys }
func (t SwitchTrack) parts() (string, []SwitchKey) { return t.Name, t.Keys }

// targetOf returns what a track drives among count things, or rig.None.
func targetOf(targets []int, track, count int) int {
	if track >= len(targets) || targets[track] < 0 || targets[track] >= count {
		return rig.None
	}
	return targets[track]
}

// channels pairs tracks with their targets. Of two tracks for one target, the first counts.
func channels[K key, T track[K]](tracks []T, targets []int, count int, part bool) (bound []channel[K], byTarget []int) {
	byTarget = make([]int, count)
	for i := range byTarget {
		byTarget[i] = rig.None
	}
	for i, track := range tracks {
		_, keys := track.parts()
		if target := targetOf(targets, i, count); target != rig.None && byTarget[target] == rig.None && len(keys) > 0 {
			byTarget[target] = len(bound)
			bound = append(bound, channel[K]{keys, target, part && lastFrame(keys) == 0})
		}
	}
	return bound, byTarget
}

func unmatched[K key, T track[K]](tracks []T, targets []int, count int) (names []string) {
	for i, track := range tracks {
		if targetOf(targets, i, count) == rig.None {
			name, _ := track.parts()
			names = append(names, name)
		}
	}
	return names
}
