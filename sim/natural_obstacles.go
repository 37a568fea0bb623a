package sim

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// obstacleSource is an obstacle in the frame of the bone that carries it.
type obstacleSource struct {
	bone int // or rig.None
	linkage.Obstacle
}

// obstacleOf returns a collider that stands at a place.
func obstacleOf(c *Collider, at rig.Transform) linkage.Obstacle {
	o := linkage.Obstacle{A: at.Pos, B: at.Pos, RadiusA: c.Radius, RadiusB: c.Radius, Rot: at.Rot, Extent: c.Extent}
	switch c.Shape {
	case Capsule, TaperedCapsule:
		half := upOf(at.Rot).Scale(c.Length / 2)
		o.A, o.B = at.Pos.Add(half), at.Pos.Sub(half)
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
	atRest := func(source obstacleSource) *linkage.Obstacle {
		source.A, source.B = source.A.Add(b.restOf(source.bone)), source.B.Add(b.restOf(source.bone))
		return &source.Obstacle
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
		}
		b.obstacles, fittings = append(b.obstacles, source), append(fittings, fitting)
	}
	for _, garment := range b.anatomy.garments {
		if b.plan.particleOf[garment.bone] == rig.None {
			b.obstacles = append(b.obstacles, garment)
			fittings = append(fittings, linkage.Fitting{Meets: func(int) bool { return true }, AtRest: atRest(garment), Anchor: rig.None})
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

// placeObstacles puts the solver's obstacles where the pose has them.
func (g *Group) placeObstacles(bones []rig.Transform) {
	solver, sources := g.work.solver, g.plan.natural.obstacles
	solver.Obstacles = solver.Obstacles[:len(sources)]
	for i := range sources {
		if source := &sources[i]; source.bone != rig.None {
			solver.Obstacles[i].Follow(&source.Obstacle, inCentimetres(bones[source.bone]))
		}
	}
	for _, world := range g.work.world {
		solver.Obstacles = append(solver.Obstacles, obstacleOf(world.Collider, world.at))
	}
}
