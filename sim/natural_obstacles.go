package sim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// obstacleSource is an obstacle in the frame of the bone that carries it.
type obstacleSource struct {
	bone int // or rig.None
	linkage.Standing
}

// mount is where on a bone an obstacle has its centre.
type mount struct {
	bone int // or rig.None
	at   rig.Vec3
}

// obstacleOf returns a collider that stands at a place.
func obstacleOf(c *Collider, at rig.Transform) linkage.Standing {
	o := linkage.Standing{At: rig.Transform{Pos: at.Pos, Rot: rig.NoRotation()}, Obstacle: linkage.Obstacle{RadiusA: c.Radius, RadiusB: c.Radius, Rot: at.Rot, Extent: c.Extent}}
	switch c.Shape {
	case Capsule, TaperedCapsule:
		o.Half = upOf(at.Rot).Scale(c.Length / 2)
		o.RadiusA, o.RadiusB = c.endRadii()
	case Box:
		o.Form = linkage.Box
	case InnerSphere:
		o.Form = linkage.Hollow
	case Plane:
		o.Form = linkage.Plane
	}
	return o
}

// fitObstacles gives the links the definition's colliders, and the garments that they lie on.
func (b *naturalPlanner) fitObstacles() {
	var fittings []linkage.Fitting
	atRest := func(source obstacleSource) *linkage.Standing {
		source.At.Pos = source.At.Pos.Add(b.restOf(source.bone))
		return &source.Standing
	}
	for i := range b.plan.def.Colliders {
		c := &b.plan.def.Colliders[i]
		source := obstacleSource{c.Bone, obstacleOf(c, c.Offset)}
		only := flags(b.plan.skeleton.Len(), c.Only)
		fitting := linkage.Fitting{
			Meets:  func(link int) bool { return len(c.Only) == 0 || b.isNamed(link, only) },
			Anchor: int32(slices.Index(b.anchors, c.Bone)),
		}
		// The overlap is measured on the collider as it was derived, so that making it larger pushes the cloth out.
		if k := slices.IndexFunc(b.anatomy.colliders, func(d derivedCollider) bool { return d.Name == c.Name && d.Bone == c.Bone }); k >= 0 {
			derived := &b.anatomy.colliders[k]
			if reach := b.anatomy.height / 32; len(derived.bulges) > 0 {
				fitting.Bulge = func(near rig.Vec3) float64 { return derived.bulges.Near(near, reach) }
			}
			source.Side, fitting.AtRest = derived.side, atRest(obstacleSource{c.Bone, obstacleOf(&derived.Collider, derived.Offset)})
		} else if b.anatomy.kind == skirt && slices.Contains(b.anatomy.arms, c.Bone) { // the author's own act as rigged
			source.Side = linkage.Pressing
		}
		fitting.Obstacle = source.Obstacle
		b.mounts, fittings = append(b.mounts, mount{source.bone, source.At.Pos}), append(fittings, fitting)
	}
	for _, garment := range b.anatomy.garments {
		if b.plan.particleOf[garment.bone] == rig.None {
			b.mounts = append(b.mounts, mount{garment.bone, garment.At.Pos})
			fittings = append(fittings, linkage.Fitting{Obstacle: garment.Obstacle, Meets: func(int) bool { return true }, AtRest: atRest(garment), Anchor: rig.None})
		}
	}
	b.system.Fit(fittings, b.pivots, b.anatomy.margin)
}

// isNamed reports whether a link's bone is flagged, or the last bone that it leads to, which has no link of its own.
func (b *naturalPlanner) isNamed(link int, flagged []bool) bool {
	source := b.sources[link]
	far := b.plan.nodes[source.particle].bone
	return flagged[source.bone] || flagged[far] && b.memberOf[far] == b.memberOf[source.bone]
}

// placeObstacles notes each obstacle's centre and the turn of its bone. It returns how far the collider that moved
// most has moved; the garments that follow the colliders in the list do not count.
func (g *Group) placeObstacles(bones []rig.Transform) float64 {
	mounts, colliders, farthest := g.plan.natural.mounts, len(g.plan.def.Colliders), 0.0
	for i := range mounts {
		mount, at := &mounts[i], &g.colliders[i]
		centre, turn := mount.at, rig.NoRotation()
		if mount.bone != rig.None {
			bone := &bones[mount.bone]
			centre, turn = bone.Rot.Rotate(centre).Add(bone.Pos.Scale(rig.CentimetresPerUnit)), bone.Rot
			if moved := centre.Sub(at.Pos); moved.Dot(moved) > farthest && i < colliders {
				farthest = moved.Dot(moved)
			}
		}
		at.Pos, at.Rot = centre, turn
	}
	return math.Sqrt(farthest)
}

// offerObstacles hands the solver the obstacles' places and the world's colliders.
func (g *Group) offerObstacles() {
	solver := g.work.solver
	solver.Places, solver.Standing = g.colliders, solver.Standing[:0]
	for _, world := range g.work.world {
		solver.Standing = append(solver.Standing, obstacleOf(world.Collider, world.at))
	}
}
