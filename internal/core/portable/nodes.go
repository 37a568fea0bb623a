package portable

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// NodeText returns a model's groups, as [sim.ForUnreal] made them, as text to paste into an AnimGraph.
// The scale is the model's, which its GLB has too.
func NodeText(model *rig.Skeleton, groups []sim.GroupDef, scale float64) (string, error) {
	if len(groups) == 0 {
		return "", errors.New("the model has no group of swaying bones")
	}
	groups = Scaled(groups, scale)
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

// Scaled returns groups that move alike on a model of that many times the size.
func Scaled(groups []sim.GroupDef, scale float64) (scaled []sim.GroupDef) {
	for _, def := range groups {
		def = def.Clone()
		lengths, vectors := []*float64{&def.TipLength, &def.Settings.Radius, &def.TeleportDistance}, []*rig.Vec3{&def.Gravity, &def.SimpleForce}
		for i := range def.Tips {
			vectors = append(vectors, &def.Tips[i].Offset)
		}
		for i := range def.Colliders {
			c := &def.Colliders[i]
			lengths, vectors = append(lengths, &c.Radius, &c.EndRadius, &c.Length), append(vectors, &c.Offset.Pos, &c.Extent)
		}
		for i := range def.Winds {
			w := &def.Winds[i]
			lengths = append(lengths, &w.ConstantForce, &w.SwayForce, &w.RippleForce, &w.RandomForce)
		}
		for i := range def.Forces {
			lengths = append(lengths, &def.Forces[i].ScaleMin, &def.Forces[i].ScaleMax)
		}
		for i := range def.SyncBones {
			sync := &def.SyncBones[i]
			lengths, sync.ByDistance = append(lengths, &sync.Inner, &sync.Outer), slices.Clone(sync.ByDistance)
			for key := range sync.ByDistance {
				lengths = append(lengths, &sync.ByDistance[key].Time)
			}
		}
		for _, length := range lengths {
			*length *= scale
		}
		for _, vector := range vectors {
			*vector = vector.Scale(scale)
		}
		scaled = append(scaled, def)
	}
	return scaled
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
