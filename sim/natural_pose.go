package sim

import (
	"github.com/kazami/kazami/rig"
)

// readLinks tells the solver where the anchors are, and what the pose does to each link.
func (g *Group) readLinks(bones []rig.Transform) {
	plan, solver := g.plan.natural, g.work.solver
	for i, bone := range plan.anchors {
		if solver.AnchorsNow[i] = rig.Identity(); bone != rig.None {
			solver.AnchorsNow[i] = inCentimetres(bones[bone])
		}
	}
	rest, offsets := g.plan.skeleton.Bones(), g.plan.skeleton.Offsets()
	for i := range plan.sources {
		link, in, bone := &solver.Links[i], &solver.Inputs[i], plan.sources[i].bone
		if in.Posed = solver.AnchorsNow[link.Anchor].Rot; link.Parent != rig.None {
			in.Posed = solver.Inputs[link.Parent].Posed
		}
		if bone == rig.None || rest[bone].Parent == rig.None {
			continue
		}
		own, parent := &bones[bone], &bones[rest[bone].Parent]
		if in.Turned = own.Rot != parent.Rot; in.Turned {
			in.Local = parent.Rot.Inverse().Mul(own.Rot)
			in.Posed = in.Posed.Mul(in.Local)
		}
		in.Shift = parent.Rot.Inverse().Rotate(own.Pos.Sub(parent.Pos)).Sub(offsets[bone]).Scale(rig.CentimetresPerUnit)
	}
}

// writeLinks moves the bones to the links, and the particles that are shown to the bones.
func (g *Group) writeLinks(bones []rig.Transform) {
	plan, placed, posed := g.plan.natural, g.work.solver.Place(&g.links), g.work.posedBones
	for i, index := range g.plan.bones {
		output, bone := &plan.outputs[i], &bones[index]
		posed[i] = *bone
		if output.above != rig.None && (output.link == rig.None || output.turnsOnly) {
			*bone = bones[g.plan.bones[output.above]].Mul(posed[output.above].Inverse().Mul(*bone))
		}
		if output.link == rig.None {
			continue
		}
		link := &placed[output.link]
		if bone.Rot = link.Rot; output.turnsOnly {
			continue
		}
		at := link.Pos
		if output.offset != (rig.Vec3{}) {
			at = link.Apply(output.offset)
		}
		bone.Pos = at.Scale(1.0 / rig.CentimetresPerUnit)
	}
	g.plan.placeParticles(g.shown, bones)
}
