package sim

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// The layers. Each lies on the garments of those before it.
const (
	skirtLayer = iota
	cloakLayer
	hairLayer
	layerCount = 8 // the rest is for groups that hang from other groups
)

func (k kind) isGarment() bool { return k == skirt || k == cloak }

func (k kind) layer() int {
	switch k {
	case skirt, bust:
		return skirtLayer
	case cloak:
		return cloakLayer
	}
	return hairLayer
}

// layGarments puts the groups in layers, and gives each the garments beneath it that it can reach.
func (n *naturalSurvey) layGarments(parts []part, defs []GroupDef) {
	partOf := map[*strand]int{}
	for i, p := range parts {
		defs[i].Anatomy.layer = p.kind.layer()
		for _, st := range p.strands {
			partOf[st] = i
		}
	}
	n.raiseCarriedGroups(defs, partOf)
	for below, p := range parts {
		if !p.kind.isGarment() {
			continue
		}
		for _, garment := range n.garmentOf(p) {
			at := garment.At.Pos.Add(garment.Half).Add(n.bones[garment.bone].Position.Scale(rig.CentimetresPerUnit))
			for above := range parts {
				reaches := func(st *strand) bool {
					spare := 0.0
					if st.kind == sleeve { // it goes where the arm goes
						spare = n.survey.height / 4
					}
					return at.Sub(n.all.rest(int32(st.from))).Len() < st.length+garment.RadiusA+spare
				}
				if own := defs[above].Anatomy; own.layer > defs[below].Anatomy.layer && own.kind != bust && slices.ContainsFunc(parts[above].strands, reaches) {
					own.garments = append(own.garments, garment)
				}
			}
		}
	}
}

// raiseCarriedGroups puts a group after another if one of its chains starts at a joint to the other's body.
func (n *naturalSurvey) raiseCarriedGroups(defs []GroupDef, partOf map[*strand]int) {
	model := n.survey.model
	for range layerCount - hairLayer - 1 {
		for _, joint := range model.Joints {
			for _, ends := range [...][2]int{{joint.A, joint.B}, {joint.B, joint.A}} {
				carrier, carried := model.Bodies[ends[0]].Bone, model.Bodies[ends[1]].Bone
				if carrier == rig.None || carried == rig.None || n.all.particleOf[carrier] == rig.None || n.all.particleOf[carried] == rig.None {
					continue
				}
				below, above := n.strandOf(n.all.particleOf[carrier]), n.strandOf(n.all.particleOf[carried])
				start := n.bones[carried].Position
				_, known := partOf[below]
				if _, both := partOf[above]; known && both && partOf[below] != partOf[above] && above.root == carried && joint.Rest.Pos.Sub(start).Len() < joint.Rest.Pos.Sub(n.bones[carrier].Position).Len()/2 {
					own := defs[partOf[above]].Anatomy
					own.layer = min(max(own.layer, defs[partOf[below]].Anatomy.layer+1), layerCount-1)
				}
			}
		}
	}
}

// garmentOf returns thick capsules that lie just under a garment's surface and together leave no gap in it.
func (n *naturalSurvey) garmentOf(p part) (capsules []obstacleSource) {
	const clearance = 1.5 // for the dips between the capsules
	var middles []rig.Vec3
	for _, st := range p.strands {
		radius := clamp(st.length/4, 2*n.scale, 6*n.scale)
		for _, node := range slices.Backward(n.all.nodes[st.from:st.to]) {
			patch, bone := n.patches[node.bone], int(node.bone)
			for _, strip := range patch.Strips {
				middle := strip.From.Lerp(strip.To, 0.5)
				if node.isTip || slices.ContainsFunc(middles, func(other rig.Vec3) bool { return other.Sub(middle).Len() < radius }) {
					continue
				}
				way := strip.To.Sub(strip.From)
				outward := n.outwardAt(middle, way.Unit())
				if facing := patch.Normal.Dot(outward); patch.Flat > 0.5 && facing*facing > 0.25 {
					outward = outward.Add(patch.Normal.Scale(1 / facing)).Unit()
				}
				half := way.Unit().Scale(-max(way.Len()-radius, 0) / 2)
				centre := middle.Add(outward.Scale(strip.Radius + clearance - radius)).Sub(n.bones[bone].Position.Scale(rig.CentimetresPerUnit))
				middles = append(middles, middle)
				capsules = append(capsules, obstacleSource{bone, linkage.Standing{At: rig.Transform{Pos: centre, Rot: rig.NoRotation()}, Obstacle: linkage.Obstacle{
					Side: linkage.Outside, Half: half, RadiusA: radius, RadiusB: radius, Outward: outward,
				}}})
			}
		}
	}
	return capsules
}
