package sim

import "slices"

// retuned returns the plan of a valid definition. If only numbers have changed it shares p's structure, so that
// dragging a slider plans nothing again.
func (p *plan) retuned(def GroupDef) *plan {
	if !sameStructure(&p.def, &def) {
		return newPlan(p.skeleton, def)
	}
	next, kept := *p, &p.def
	def.Roots, def.Exclude, def.Tips, def.Links, def.Colliders = nil, nil, nil, nil, nil
	next.def = def.Clone()
	next.def.Roots, next.def.Exclude, next.def.Tips, next.def.Links, next.def.Colliders = kept.Roots, kept.Exclude, kept.Tips, kept.Links, kept.Colliders
	next.findFollowed()
	return &next
}

// sharesStructure reports whether other was retuned from p without being planned again.
func (p *plan) sharesStructure(other *plan) bool {
	return len(p.nodes) > 0 && len(other.nodes) > 0 && &p.nodes[0] == &other.nodes[0]
}

// sameStructure compares what a plan is worked out from. The first definition is a plan's own.
func sameStructure(a, b *GroupDef) bool {
	return a.Solver == b.Solver && a.Anatomy == b.Anatomy && a.TipLength == b.TipLength &&
		a.Compliance == b.Compliance && a.LinkTips == b.LinkTips &&
		slices.Equal(a.Roots, b.Roots) && slices.Equal(a.Exclude, b.Exclude) && slices.Equal(a.Tips, b.Tips) && slices.Equal(a.Links, b.Links) &&
		sameSubdivision(a, b) && slices.EqualFunc(a.SyncBones, b.SyncBones, sameSyncTargets) &&
		slices.EqualFunc(a.Colliders, b.Colliders, sameCollider) &&
		slices.EqualFunc(a.Winds, b.Winds, func(a, b Wind) bool { return sameShares(a.Reach, b.Reach) }) &&
		slices.EqualFunc(a.Forces, b.Forces, func(a, b Force) bool { return sameShares(a.Reach, b.Reach) })
}

func sameCollider(planned, c Collider) bool {
	return planned.Name == c.Name && planned.Shape == c.Shape && planned.Bone == c.Bone &&
		planned.Offset.Pos == c.Offset.Pos && (planned.Offset.Rot == c.Offset.Rot || planned.Offset.Rot == c.Offset.Rot.Unit()) &&
		planned.Radius == c.Radius && planned.EndRadius == c.EndRadius && planned.Length == c.Length && planned.Extent == c.Extent &&
		slices.Equal(planned.Only, c.Only)
}

func sameShares(a, b Reach) bool {
	return slices.Equal(a.Rate, b.Rate) && slices.Equal(a.Only, b.Only) && slices.Equal(a.Ignore, b.Ignore)
}
