package kawaii

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// showOffsets shows the present pose with the offsets of the last steps, for a frame that did not end
// on a step. The offsets turn with their root, and the bones keep their length.
func (g *Group) showOffsets(bones []rig.Transform) {
	pose := g.work.pose
	offset := func(i int32) rig.Vec3 { return g.older[i].Lerp(g.newer[i], g.blend) }
	for c, chain := range g.Plan.Chains {
		turn := bones[g.Plan.Nodes[chain.From].Bone].Rot.Mul(g.roots[c].Rot.Inverse())
		g.Shown[chain.From] = pose[chain.From].Add(turn.Rotate(offset(int32(chain.From))))
		for i := chain.From + 1; i < chain.To; i++ {
			parent := g.Plan.Nodes[i].Parent
			posed := pose[i].Sub(pose[parent])
			swung := posed.Add(turn.Rotate(offset(int32(i)).Sub(offset(parent))))
			if length := swung.Len(); length > spec.Epsilon {
				posed = swung.Scale(posed.Len() / length)
			}
			g.Shown[i] = g.Shown[parent].Add(posed)
		}
	}
}

// writePose moves each bone to its particle and turns it toward its only child.
func (g *Group) writePose(bones []rig.Transform) {
	nodes := g.Plan.Nodes
	pose, shown := g.work.pose[:len(nodes)], g.Shown[:len(nodes)]
	sum := 0.0
	for i := range shown {
		sum += shown[i].X + shown[i].Y + shown[i].Z
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) { // only a broken pose or placement does this, and it must not last
		g.Started = false
		return
	}
	for i := range nodes {
		n := &nodes[i]
		bone := &bones[n.Bone]
		if n.Parent != rig.None && !n.IsTip {
			bone.Pos = shown[i].Scale(1.0 / rig.CentimetresPerUnit)
		}
		if n.Aim == rig.None {
			continue
		}
		// This is rig.Arc(from, to).Mul(bone.Rot) for two vectors of one length, at a third of the cost.
		from, to := pose[n.Aim].Sub(pose[i]), shown[n.Aim].Sub(shown[i])
		squared := from.Dot(from)
		w, axis := squared+from.Dot(to), from.Cross(to)
		if w <= spec.Epsilon*(squared+spec.Epsilon) {
			bone.Rot = rig.Arc(from, to).Mul(bone.Rot)
			continue
		}
		scale, r := 1/math.Sqrt(2*squared*w), &bone.Rot
		posed := rig.V(r.X, r.Y, r.Z)
		turned := posed.Scale(w).Add(axis.Scale(r.W)).Add(axis.Cross(posed)).Scale(scale)
		r.X, r.Y, r.Z, r.W = turned.X, turned.Y, turned.Z, (w*r.W-axis.Dot(posed))*scale
	}
}
