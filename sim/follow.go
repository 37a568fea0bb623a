package sim

import "github.com/kazami/kazami/rig"

// followedMovement returns where the followed bone was at the last evaluation, and where it is. Without one,
// or across a cut, the two are the same.
func (g *Group) followedMovement(f frame, cut bool) (was, now rig.Transform) {
	if g.plan.followed == rig.None {
		return rig.Identity(), rig.Identity()
	}
	was, now = g.followed, inCentimetres(f.bones[g.plan.followed])
	if g.followed = now; cut || was == (rig.Transform{}) {
		was = now
	}
	return was, now
}

// followBone takes the Kawaii solver's particles along with the followed bone, by the shares that they ignore.
func (g *Group) followBone(f frame, cut bool) {
	was, now := g.followedMovement(f, cut)
	if s := &g.plan.def.Settings; was == now || s.WorldDampingLocation == 0 && s.WorldDampingRotation == 0 {
		return
	}
	g.tune(float64(g.lastStep))
	travel, turn := now.Pos.Sub(was.Pos), now.Rot.Mul(was.Rot.Inverse())
	for k := range g.work.particles {
		p := &g.work.particles[k]
		for _, at := range [...]*rig.Vec3{&g.x[p.self], &g.previous[p.self]} {
			from := at.Sub(was.Pos)
			*at = at.Add(travel.Scale(1 - p.travel)).Add(turn.Rotate(from).Sub(from).Scale(1 - p.turn))
		}
	}
}
