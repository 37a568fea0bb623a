package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// UnrealNodes returns a model's enabled groups, as they are now, as KawaiiPhysics node text for the skeleton of
// its GLB. The changes say, group by group, what was converted or left out.
func UnrealNodes(subject *scene.Scene, m *scene.Model) (text string, changes []string, err error) {
	groups, changes := unrealGroups(subject, m)
	if len(groups) == 0 {
		return "", nil, errors.New("the model has no group of swaying bones")
	}
	skeleton, err := newPortableSkeleton(m.Rig().Skeleton, groups)
	if err != nil {
		return "", nil, err
	}
	for i := range groups {
		groups[i] = skeleton.withTipBones(groups[i])
	}
	return sim.FormatNodes(groups, skeleton.Skeleton), changes, nil
}

// unrealGroups returns the definitions that go to Unreal, for the model's own skeleton.
func unrealGroups(subject *scene.Scene, m *scene.Model) (groups []sim.GroupDef, changes []string) {
	var texts []string
	tags := map[string][]string{} // by the text of a change, which many groups may share
	for _, g := range m.Groups() {
		def, own := g.Sim().Def().ForUnreal(m.Rig().Skeleton, *subject.Stage().FloorCollision)
		if !g.Enabled() || len(def.Roots) == 0 {
			continue
		}
		for i := range def.Winds {
			if wind, blown := g.Sim().WindState(i); blown && wind.Shared {
				def.Winds[i].WindParams, own = wind.Params, append(own, "the shared wind is written into each node as a wind of its own")
			}
			def.Winds[i].Source = sim.Local
		}
		if suspended, interval := g.Sim().Schedule(); suspended || interval > 1 {
			own = append(own, "Suspended and Interval are no part of a node")
		}
		if g.Sim().Def().WorldCollision && len(subject.WorldColliders()) > 0 {
			own = append(own, "the scene's colliders are left out")
		}
		for _, text := range slices.Compact(own) {
			if tags[text] == nil {
				texts = append(texts, text)
			}
			tags[text] = append(tags[text], def.Tag)
		}
		groups = append(groups, def)
	}
	for _, text := range texts {
		who := strings.Join(tags[text], ", ")
		if len(tags[text]) == len(groups) && len(groups) > 1 {
			who = "every group"
		}
		changes = append(changes, fmt.Sprintf("%s: %s", who, text))
	}
	if len(m.Tuning().Notifies) > 0 {
		changes = append(changes, "notifies are left out; in Unreal they belong to the animation")
	}
	return groups, changes
}

// withTipBones restates a group for the skeleton, in which its tips are bones and model space is the root's.
func (s portableSkeleton) withTipBones(def sim.GroupDef) sim.GroupDef {
	def = def.Clone()
	tipOf, ownTips := map[int]int{}, map[int]bool{}
	for _, tip := range def.Tips {
		tipOf[tip.Bone], ownTips[s.tips[tip]] = s.tips[tip], true
	}
	for tip := s.root + 1; tip < s.Len(); tip++ {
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
			def.Colliders[i].Bone = s.root
		}
	}
	def.Links, def.Tips = append(def.Links, tipLinks...), nil
	return def
}

func (s portableSkeleton) inChain(def sim.GroupDef, bone int) bool {
	for ; bone != rig.None && !slices.Contains(def.Exclude, bone); bone = s.Bones()[bone].Parent {
		if slices.Contains(def.Roots, bone) {
			return true
		}
	}
	return false
}
