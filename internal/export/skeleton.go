package export

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// portableSkeleton is a model's skeleton as other engines need it: with one root, a real bone for
// the tip of each chain, and names that they all keep. The model's own bones keep their indices.
type portableSkeleton struct {
	*rig.Skeleton
	root int
	tips map[sim.Tip]int
}

func newPortableSkeleton(skeleton *rig.Skeleton, groups []sim.GroupDef) (portableSkeleton, error) {
	s := portableSkeleton{root: skeleton.Len(), tips: map[sim.Tip]int{}}
	var bones []rig.Bone
	for _, bone := range skeleton.Bones() {
		if bone.Parent == rig.None {
			bone.Parent = s.root
		}
		bones = append(bones, rig.Bone{Name: bone.Name, Parent: bone.Parent, Position: bone.Position})
	}
	bones = append(bones, rig.Bone{Name: "root", Parent: rig.None})
	for _, group := range groups {
		for _, tip := range group.Tips {
			if _, known := s.tips[tip]; !known && tip.Offset != (rig.Vec3{}) {
				from := bones[tip.Bone]
				s.tips[tip] = len(bones)
				bones = append(bones, rig.Bone{Name: from.Name + "_tip", Parent: tip.Bone, Position: from.Position.Add(tip.Offset.Scale(1.0 / rig.CentimetresPerUnit))})
			}
		}
	}
	names := portableNames{}
	for i := range bones {
		bones[i].Name = names.add(bones[i].Name, "bone")
	}
	var err error
	s.Skeleton, err = rig.NewSkeleton(bones)
	return s, err
}

// portableNames hands out names that differ even where case is ignored, as it is in Unreal.
type portableNames map[string]int

// add replaces the characters that Godot forbids or three.js drops, and numbers a name that repeats.
func (used portableNames) add(name, fallback string) string {
	base := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(".:/[]", r) {
			return '_'
		}
		return r
	}, cmp.Or(strings.ToValidUTF8(name, "_"), fallback))
	for name = base; used[strings.ToLower(name)] > 0 || strings.EqualFold(name, "None"); { // None is no bone to Unreal
		used[strings.ToLower(base)]++
		name = fmt.Sprintf("%s_%d", base, used[strings.ToLower(base)])
	}
	used[strings.ToLower(name)] = 1
	return name
}
