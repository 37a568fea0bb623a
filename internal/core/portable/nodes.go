package portable

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// NodeText returns a model's groups, as [sim.ForUnreal] made them, as text to paste into an AnimGraph.
func NodeText(model *rig.Skeleton, groups []sim.GroupDef) (string, error) {
	if len(groups) == 0 {
		return "", errors.New("the model has no group of swaying bones")
	}
	skeleton, err := NewSkeleton(model, groups)
	if err != nil {
		return "", err
	}
	nodes := make([]sim.GroupDef, len(groups))
	for i, def := range groups {
		nodes[i] = skeleton.withTipBones(def)
	}
	return sim.FormatNodes(nodes, skeleton.Skeleton), nil
}

// withTipBones restates a group for the skeleton, in which its tips are bones and model space is the root's.
func (s Skeleton) withTipBones(def sim.GroupDef) sim.GroupDef {
	def = def.Clone()
	tipOf, ownTips := map[int]int{}, map[int]bool{}
	for _, tip := range def.Tips {
		tipOf[tip.Bone], ownTips[s.tips[tip]] = s.tips[tip], true
	}
	for tip := s.Root + 1; tip < s.Len(); tip++ {
		if !ownTips[tip] && s.inChain(def, tip) { // another group's, on a bone that both have
			def.Exclude = append(def.Exclude, tip)
		}
	}
	var tipLinks []sim.Link
	for i, link := range def.Links {
		tipA, hasA := tipOf[link.A]
		tipB, hasB := tipOf[link.B]
		if def.LinkTips && hasA && hasB && !link.TipA && !link.TipB {
			tipLinks = append(tipLinks, sim.Link{A: tipA, B: tipB, Compliance: link.Compliance})
		}
		if link.TipA {
			link.A = tipA
		}
		if link.TipB {
			link.B = tipB
		}
		def.Links[i] = sim.Link{A: link.A, B: link.B, Compliance: link.Compliance}
	}
	withTips := func(bones []int) []int { // a tip is filtered as its bone is
		for _, bone := range bones {
			if tip, has := tipOf[bone]; has {
				bones = append(bones, tip)
			}
		}
		return bones
	}
	for i, wind := range def.Winds {
		def.Winds[i].Only, def.Winds[i].Ignore = withTips(wind.Only), withTips(wind.Ignore)
	}
	for i, force := range def.Forces {
		def.Forces[i].Only, def.Forces[i].Ignore = withTips(force.Only), withTips(force.Ignore)
	}
	for i := range def.Colliders {
		if def.Colliders[i].Bone == rig.None {
			def.Colliders[i].Bone = s.Root
		}
	}
	def.Links, def.Tips = append(def.Links, tipLinks...), nil
	return def
}

func (s Skeleton) inChain(def sim.GroupDef, bone int) bool {
	for ; bone != rig.None && !slices.Contains(def.Exclude, bone); bone = s.Bones()[bone].Parent {
		if slices.Contains(def.Roots, bone) {
			return true
		}
	}
	return false
}
