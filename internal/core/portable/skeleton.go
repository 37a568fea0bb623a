// Package portable restates a model for other engines: the skeleton that a GLB holds, and KawaiiPhysics nodes for that skeleton.
package portable

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Skeleton is a model's skeleton as other engines need it: with one root, a real bone for
// the tip of each chain, and names that they all keep. The model's own bones keep their indices.
type Skeleton struct {
	*rig.Skeleton
	Root int
	tips map[sim.Tip]int
}

// NewSkeleton adds the tips that the groups list.
func NewSkeleton(skeleton *rig.Skeleton, groups []sim.GroupDef) (Skeleton, error) {
	s := Skeleton{Root: skeleton.Len(), tips: map[sim.Tip]int{}}
	var bones []rig.Bone
	for _, bone := range skeleton.Bones() {
		if bone.Parent == rig.None {
			bone.Parent = s.Root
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
	names := Names{}
	for i := range bones {
		bones[i].Name = names.Add(bones[i].Name, "bone")
	}
	var err error
	s.Skeleton, err = rig.NewSkeleton(bones)
	return s, err
}

// Names hands out names that differ even where case is ignored, as it is in Unreal.
type Names map[string]int

// Add replaces the characters that Godot forbids, three.js drops or Unreal replaces, and numbers a name that repeats.
func (used Names) Add(name, fallback string) string {
	base := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(".:/[]+\"',|&!~@#(){}=;^%$`", r) {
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
