package loaders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Match finds the bone or morph that each track drives; an IK track gets its IK bone. It tries the
// exact name, then the model's names as a file would store them: in code page 932 and cut to 15 or
// 20 bytes, and last in the code page of Chinese Windows. Case and width always count. Where
// several names are stored alike the first is driven, with a warning.
func Match(clip *motion.Clip, model *rig.Model) (motion.Names, []string) {
	bones := newNameIndex("bones", convert(model.Skeleton.Bones(), func(b *rig.Bone) string { return b.Name }))
	morphs := newNameIndex("morphs", convert(model.Morphs, func(m *rig.Morph) string { return m.Name }))
	names := motion.Names{
		Bones:  bones.bind(convert(clip.Bones, func(t *motion.BoneTrack) string { return cmp.Or(t.Stored, t.Name) })),
		Morphs: morphs.bind(convert(clip.Morphs, func(t *motion.MorphTrack) string { return cmp.Or(t.Stored, t.Name) })),
		IK:     bones.bind(convert(clip.IK, func(t *motion.SwitchTrack) string { return cmp.Or(t.Stored, t.Name) })),
	}
	return names, append(bones.warnings, morphs.warnings...)
}

// StoredName returns what a VMD keeps of a bone's or a morph's name, for display.
func StoredName(name string) string { return cp932.Display(cp932.Cut(name, vmd.NameBytes)) }

// Unaddressable returns the indices of the names that a VMD cannot drive, because their keys would
// go to another of the names. Its warnings say why, and also list the names that lose characters to
// the code page. kind is a plural such as "bones".
func Unaddressable(kind string, names []string) (indices []int, warnings []string) {
	index := newNameIndex(kind, names)
	var found findings
	for i, name := range names {
		if index.find(cp932.Cut(name, vmd.NameBytes)) != i {
			indices = append(indices, i)
		}
		found.at(kind, rig.None, name)
		if index.exact[name] != i {
			found.note("the name is used twice, and a VMD drives only the first")
		} else if _, complete := cp932.Encode(name); !complete {
			found.note(`a VMD stores characters outside code page 932 as "?"`)
		}
	}
	return indices, append(index.warnings, found.warnings()...)
}

// nameIndex finds a model's bones or morphs by what a motion calls them.
type nameIndex struct {
	kind  string
	names []string
	exact map[string]int
	// stored and chinese hold the names that a file changes, under what they become.
	stored, chinese map[string][]int
	warned          map[string]bool
	warnings        []string
}

func newNameIndex(kind string, names []string) *nameIndex {
	x := &nameIndex{kind: kind, names: names, exact: make(map[string]int, len(names)), warned: map[string]bool{}}
	for i, name := range slices.Backward(names) {
		x.exact[name] = i
	}
	x.stored = x.spell(cp932.Cut)
	return x
}

func (x *nameIndex) spell(store func(name string, size int) string) map[string][]int {
	spellings := map[string][]int{}
	for i, name := range x.names {
		if x.exact[name] != i {
			continue
		}
		short := store(name, vmd.NameBytes)
		if short == name || short == "" {
			continue
		}
		spellings[short] = append(spellings[short], i)
		if long := store(name, vmd.IKNameBytes); long != short && long != name {
			spellings[long] = append(spellings[long], i)
		}
	}
	return spellings
}

// bind gives no target to two tracks: one that names it exactly comes before any other.
func (x *nameIndex) bind(tracks []string) []int {
	targets := convert(tracks, func(track *string) int { return x.find(*track) })
	taken := make([]bool, len(x.names))
	for i, target := range targets {
		if target != rig.None && x.names[target] == tracks[i] {
			taken[target] = true
		}
	}
	for i, target := range targets {
		if target != rig.None && x.names[target] != tracks[i] {
			if taken[target] {
				targets[i] = rig.None
			}
			taken[target] = true
		}
	}
	return targets
}

func (x *nameIndex) find(track string) int {
	candidates := x.stored[track]
	if exact, ok := x.exact[track]; ok {
		candidates = append([]int{exact}, candidates...)
	}
	if len(candidates) == 0 {
		return x.findUnusual(track)
	}
	if len(candidates) > 1 && !x.warned[track] {
		x.warned[track] = true
		const listed = 4
		names := convert(candidates[:min(listed, len(candidates))], func(i *int) string { return quoted(x.names[*i]) })
		if more := len(candidates) - listed; more > 0 {
			names = append(names, fmt.Sprintf("%d more", more))
		}
		x.warnings = append(x.warnings, fmt.Sprintf("the %s %s and %s are stored alike in a VMD, as %s; its keys drive the first",
			x.kind, strings.Join(names[:len(names)-1], ", "), names[len(names)-1], quoted(track)))
	}
	return candidates[0]
}

func (x *nameIndex) findUnusual(track string) int {
	// A PMD name that filled its field has lost the half character that the track still has.
	if whole := cp932.Display(track); whole != track {
		if raw, _ := cp932.Encode(track); len(raw) == vmd.IKNameBytes {
			if i, ok := x.exact[whole]; ok {
				return i
			}
		}
	}
	if x.chinese == nil {
		x.chinese = x.spell(cp932.FromGBK)
	}
	if candidates := x.chinese[track]; len(candidates) > 0 {
		return candidates[0]
	}
	return rig.None
}
