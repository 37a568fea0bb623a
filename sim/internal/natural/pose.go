package natural

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// readLinks tells the solver where the anchors are, and what the pose does to each link.
func (g *Group) readLinks(bones []rig.Transform) {
	plan, solver := g.rigging, g.work.solver
	for i, bone := range plan.anchors {
		if solver.AnchorsNow[i] = rig.Identity(); bone != rig.None {
			solver.AnchorsNow[i] = spec.InCentimetres(bones[bone])
		}
	}
	rest, offsets := g.Plan.Skeleton.Bones(), g.Plan.Skeleton.Offsets()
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
	plan, placed, posed := g.rigging, g.work.solver.Place(&g.links), g.work.posedBones
	for i, index := range g.Plan.Bones {
		output, bone := &plan.outputs[i], &bones[index]
		posed[i] = *bone
		if output.above != rig.None && (output.link == rig.None || output.turnsOnly) {
			*bone = bones[g.Plan.Bones[output.above]].Mul(posed[output.above].Inverse().Mul(*bone))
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
	g.Plan.PlaceParticles(g.Shown, bones)
}
