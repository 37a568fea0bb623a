package derive

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// layGarments puts the groups in layers, and gives each the garments beneath it that it can reach.
func (n *naturalSurvey) layGarments(parts []part, defs []spec.GroupDef) {
	partOf := map[*strand]int{}
	for i, p := range parts {
		for _, st := range p.strands {
			partOf[st] = i
		}
	}
	n.raiseCarriedGroups(defs, partOf)
	for below, p := range parts {
		if !defs[below].Anatomy.Sheet {
			continue
		}
		for _, beneath := range n.garmentOf(p) {
			at := beneath.At.Pos.Add(beneath.Half).Add(n.bones[beneath.Bone].Position.Scale(rig.CentimetresPerUnit))
			for above := range parts {
				reaches := func(st *strand) bool {
					return at.Sub(n.all.Rest(int32(st.From))).Len() < st.length+beneath.RadiusA+n.armAbove(st.root)
				}
				if own := defs[above].Anatomy; (above == below || own.Layer > defs[below].Anatomy.Layer && own.Worn) && slices.ContainsFunc(parts[above].strands, reaches) {
					own.Garments = append(own.Garments, beneath)
				}
			}
		}
	}
}

// raiseCarriedGroups puts a group after another if one of its chains starts at a joint to the other's body.
func (n *naturalSurvey) raiseCarriedGroups(defs []spec.GroupDef, partOf map[*strand]int) {
	model := n.model
	for range garment.LayerCount - garment.TopLayer - 1 {
		for _, joint := range model.Joints {
			for _, ends := range [...][2]int{{joint.A, joint.B}, {joint.B, joint.A}} {
				carrier, carried := model.Bodies[ends[0]].Bone, model.Bodies[ends[1]].Bone
				if carrier == rig.None || carried == rig.None || n.all.ParticleOf[carrier] == rig.None || n.all.ParticleOf[carried] == rig.None {
					continue
				}
				below, above := n.strandOf(n.all.ParticleOf[carrier]), n.strandOf(n.all.ParticleOf[carried])
				start := n.bones[carried].Position
				_, known := partOf[below]
				if _, both := partOf[above]; known && both && partOf[below] != partOf[above] && above.root == carried && joint.Rest.Pos.Sub(start).Len() < joint.Rest.Pos.Sub(n.bones[carrier].Position).Len()/2 {
					own := defs[partOf[above]].Anatomy
					own.Layer = min(max(own.Layer, defs[partOf[below]].Anatomy.Layer+1), garment.LayerCount-1)
				}
			}
		}
	}
}

// garmentOf returns thick capsules that lie just under a garment's surface and together leave no gap in it.
func (n *naturalSurvey) garmentOf(p part) (capsules []spec.ObstacleSource) {
	const clearance = 1.5 // for the dips between the capsules
	var middles []rig.Vec3
	for _, st := range p.strands {
		radius := spec.Clamp(st.length/4, 2*n.scale, 6*n.scale)
		for _, node := range slices.Backward(n.all.Nodes[st.From:st.To]) {
			patch, bone := n.Patches[node.Bone], int(node.Bone)
			for _, strip := range patch.Strips {
				middle := strip.From.Lerp(strip.To, 0.5)
				if node.IsTip || slices.ContainsFunc(middles, func(other rig.Vec3) bool { return other.Sub(middle).Len() < radius }) {
					continue
				}
				way := strip.To.Sub(strip.From)
				outward := n.OutwardAt(middle, way.Unit())
				if facing := patch.Normal.Dot(outward); patch.Flat > 0.5 && facing*facing > 0.25 {
					outward = outward.Add(patch.Normal.Scale(1 / facing)).Unit()
				}
				half := way.Unit().Scale(-max(way.Len()-radius, 0) / 2)
				centre := middle.Add(outward.Scale(strip.Radius + clearance - radius)).Sub(n.bones[bone].Position.Scale(rig.CentimetresPerUnit))
				middles = append(middles, middle)
				capsules = append(capsules, spec.ObstacleSource{Bone: bone, Standing: linkage.Standing{At: rig.Transform{Pos: centre, Rot: rig.NoRotation()}, Obstacle: linkage.Obstacle{
					Side: linkage.Outside, Half: half, RadiusA: radius, RadiusB: radius, Outward: outward,
				}}})
			}
		}
	}
	return capsules
}

// armAbove returns how far a bone is from its shoulder, or 0 if it is on no arm. A sleeve goes where the arm goes.
func (n *naturalSurvey) armAbove(bone int) float64 {
	place := n.all.Skeleton.Place(bone)
	if !place.Part.IsArm() || place.Side == rig.Middle {
		return 0
	}
	arm := n.all.Skeleton.Humanoid().Sides[place.Side].Arm
	if arm == rig.None {
		return 0
	}
	return n.bones[bone].Position.Sub(n.bones[arm].Position).Len() * rig.CentimetresPerUnit
}
