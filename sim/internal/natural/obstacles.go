package natural

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// mount is where on a bone an obstacle has its centre.
type mount struct {
	bone int // or rig.None
	at   rig.Vec3
}

// obstacleOf returns a collider that stands at a place.
func obstacleOf(c *spec.Collider, at rig.Transform) linkage.Standing {
	o := linkage.Standing{At: rig.Transform{Pos: at.Pos, Rot: rig.NoRotation()}, Obstacle: linkage.Obstacle{RadiusA: c.Radius, RadiusB: c.Radius, Rot: at.Rot, Extent: c.Extent}}
	switch c.Shape {
	case spec.Capsule, spec.TaperedCapsule:
		o.Half = spec.UpOf(at.Rot).Scale(c.Length / 2)
		o.RadiusA, o.RadiusB = c.EndRadii()
	case spec.Box:
		o.Form = linkage.Box
	case spec.InnerSphere:
		o.Form = linkage.Hollow
	case spec.Plane:
		o.Form = linkage.Plane
	}
	return o
}

// fitObstacles gives the links the definition's colliders, and the garments that they lie on.
func (b *rigger) fitObstacles() {
	var fittings []linkage.Fitting
	for i := range b.plan.Def.Colliders {
		c := &b.plan.Def.Colliders[i]
		source := spec.ObstacleSource{Bone: c.Bone, Standing: obstacleOf(c, c.Offset)}
		only := spec.Flags(b.plan.Skeleton.Len(), c.Only)
		fitting := linkage.Fitting{
			Meets:  func(link int) bool { return len(c.Only) == 0 || b.isNamed(link, only) },
			Anchor: int32(slices.Index(b.anchors, c.Bone)),
		}
		// The overlap is measured on the collider as it was derived, so that making it larger pushes the cloth out.
		if k := slices.IndexFunc(b.anatomy.Colliders, func(d spec.DerivedCollider) bool { return d.Name == c.Name && d.Bone == c.Bone }); k >= 0 {
			derived := &b.anatomy.Colliders[k]
			if reach := b.anatomy.Height / 32; len(derived.Bulges) > 0 {
				fitting.Bulge = func(near rig.Vec3) float64 { return derived.Bulges.Near(near, reach) }
			}
			source.Side, fitting.AtRest = derived.Side, b.atRest(spec.ObstacleSource{Bone: c.Bone, Standing: obstacleOf(&derived.Collider, derived.Offset)})
		} else if b.anatomy.Wraps && slices.Contains(b.anatomy.Arms, c.Bone) { // the author's own act as rigged
			source.Side = linkage.Pressing
		}
		fitting.Obstacle = source.Obstacle
		b.mounts, fittings = append(b.mounts, mount{source.Bone, source.At.Pos}), append(fittings, fitting)
	}
	for _, beneath := range b.anatomy.Garments {
		if b.plan.ParticleOf[beneath.Bone] == rig.None {
			b.mounts = append(b.mounts, mount{beneath.Bone, beneath.At.Pos})
			fittings = append(fittings, linkage.Fitting{Obstacle: beneath.Obstacle, Meets: func(int) bool { return true }, AtRest: b.atRest(beneath), Anchor: rig.None})
		}
	}
	fittings = append(fittings, b.fitOwnSheet()...)
	b.system.Fit(fittings, b.anatomy.Margin)
}

// isNamed reports whether a link's bone is flagged, or the last bone that it leads to, which has no link of its own.
func (b *rigger) isNamed(link int, flagged []bool) bool {
	source := b.sources[link]
	far := b.plan.Nodes[source.particle].Bone
	return flagged[source.bone] || flagged[far] && b.memberOf[far] == b.memberOf[source.bone]
}

// placeObstacles notes each obstacle's centre and the turn of its bone. It returns how far the collider that moved
// most has moved; the garments that follow the colliders in the list do not count.
func (g *Group) placeObstacles(bones []rig.Transform) float64 {
	mounts, colliders, farthest := g.rigging.mounts, len(g.Plan.Def.Colliders), 0.0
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
func (g *Group) offerObstacles(colliders []chains.Placed) {
	solver := g.work.solver
	solver.Places, solver.Standing = g.colliders, solver.Standing[:0]
	for _, world := range colliders {
		solver.Standing = append(solver.Standing, obstacleOf(world.Collider, world.At))
	}
}

func (b *rigger) atRest(source spec.ObstacleSource) *linkage.Standing {
	source.At.Pos = source.At.Pos.Add(b.restOf(source.Bone))
	return &source.Standing
}
