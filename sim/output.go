package sim

import "github.com/kazami/kazami/rig"

// showOffsets shows the present pose with the offsets of the last steps, for a frame that did not end
// on a step. The offsets turn with their root, and the bones keep their length.
func (g *Group) showOffsets(bones []rig.Transform) {
	pose := g.work.pose
	offset := func(i int32) rig.Vec3 { return g.older[i].Lerp(g.newer[i], g.blend) }
	for c, chain := range g.plan.chains {
		turn := bones[g.plan.nodes[chain.from].bone].Rot.Mul(g.roots[c].Rot.Inverse())
		g.shown[chain.from] = pose[chain.from].Add(turn.Rotate(offset(int32(chain.from))))
		for i := chain.from + 1; i < chain.to; i++ {
			parent := g.plan.nodes[i].parent
			posed := pose[i].Sub(pose[parent])
			swung := posed.Add(turn.Rotate(offset(int32(i)).Sub(offset(parent))))
			if length := swung.Len(); length > epsilon {
				posed = swung.Scale(posed.Len() / length)
			}
			g.shown[i] = g.shown[parent].Add(posed)
		}
	}
}

// writePose moves each bone to its particle and turns it toward its only child.
func (g *Group) writePose(bones []rig.Transform) {
	nodes := g.plan.nodes
	pose, shown := g.work.pose[:len(nodes)], g.shown[:len(nodes)]
	var sum rig.Vec3
	for _, point := range shown {
		sum = sum.Add(point)
	}
	if !sum.Finite() { // only a broken pose or placement does this, and it must not last
		g.started = false
		return
	}
	for i := range nodes {
		n := &nodes[i]
		if n.isTip {
			continue
		}
		bone := &bones[n.bone]
		if n.parent != rig.None {
			bone.Pos = shown[i].Scale(1.0 / rig.CentimetresPerUnit)
		}
		if n.aim != rig.None {
			bone.Rot = rig.Arc(pose[n.aim].Sub(pose[i]), shown[n.aim].Sub(shown[i])).Mul(bone.Rot)
		}
	}
}
