package chains

import (
	"slices"

	"github.com/kazami/kazami/sim/internal/spec"
)

// Retuned returns the plan of a valid definition. If only numbers have changed it shares p's structure, so that
// dragging a slider plans nothing again.
func (p *Plan) Retuned(def spec.GroupDef) *Plan {
	if !sameStructure(&p.Def, &def) {
		return NewPlan(p.Skeleton, def)
	}
	next, kept := *p, &p.Def
	def.Roots, def.Exclude, def.Tips, def.Links, def.Colliders = nil, nil, nil, nil, nil
	next.Def = def.Clone()
	next.Def.Roots, next.Def.Exclude, next.Def.Tips, next.Def.Links, next.Def.Colliders = kept.Roots, kept.Exclude, kept.Tips, kept.Links, kept.Colliders
	next.findFollowed()
	return &next
}

// SharesStructure reports whether other was retuned from p without being planned again.
func (p *Plan) SharesStructure(other *Plan) bool {
	return len(p.Nodes) > 0 && len(other.Nodes) > 0 && &p.Nodes[0] == &other.Nodes[0]
}

// sameStructure compares what a plan is worked out from. The first definition is a plan's own.
func sameStructure(a, b *spec.GroupDef) bool {
	return a.Solver == b.Solver && a.Anatomy == b.Anatomy && a.TipLength == b.TipLength &&
		a.Compliance == b.Compliance && a.LinkTips == b.LinkTips &&
		slices.Equal(a.Roots, b.Roots) && slices.Equal(a.Exclude, b.Exclude) && slices.Equal(a.Tips, b.Tips) && slices.Equal(a.Links, b.Links) &&
		sameSubdivision(a, b) && slices.EqualFunc(a.SyncBones, b.SyncBones, sameSyncTargets) &&
		slices.EqualFunc(a.Colliders, b.Colliders, sameCollider) &&
		slices.EqualFunc(a.Winds, b.Winds, func(a, b spec.Wind) bool { return sameShares(a.Reach, b.Reach) }) &&
		slices.EqualFunc(a.Forces, b.Forces, func(a, b spec.Force) bool { return sameShares(a.Reach, b.Reach) })
}

func sameCollider(planned, c spec.Collider) bool {
	return planned.Name == c.Name && planned.Shape == c.Shape && planned.Bone == c.Bone &&
		planned.Offset.Pos == c.Offset.Pos && (planned.Offset.Rot == c.Offset.Rot || planned.Offset.Rot == c.Offset.Rot.Unit()) &&
		planned.Radius == c.Radius && planned.EndRadius == c.EndRadius && planned.Length == c.Length && planned.Extent == c.Extent &&
		slices.Equal(planned.Only, c.Only)
}

func sameShares(a, b spec.Reach) bool {
	return slices.Equal(a.Rate, b.Rate) && slices.Equal(a.Only, b.Only) && slices.Equal(a.Ignore, b.Ignore)
}

func sameSyncTargets(a, b spec.SyncBone) bool {
	return a.Children == b.Children && slices.Equal(a.Targets, b.Targets) && slices.Equal(a.Rate, b.Rate)
}
