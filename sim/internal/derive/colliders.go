package derive

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// overlapGrades are the depths, as shares of a collider's thickness with a particle's radius, by which
// bones are sorted when they overlap it at rest. Each grade avoids a copy that is just small enough to
// leave it alone; bones that lie deeper still ignore the collider.
var overlapGrades = [...]float64{0, 0.12, 0.3, 0.6}

// solid is a body that follows a bone outside every chain.
type solid struct {
	spec.Collider
	body    *rig.Body
	toLocal rig.Transform // from the model at rest
}

func (s *solid) distance(point rig.Vec3) float64 { return s.Distance(s.toLocal.Apply(point)) }

func (s *survey) findSolids(bodies []rig.Body) {
	for i := range bodies {
		body := &bodies[i]
		if collider, ok := s.colliderOf(body); ok {
			s.solids = append(s.solids, solid{collider, body, spec.InCentimetres(body.Rest).Inverse()})
		}
	}
}

// roomAt returns the largest radius, up to wanted, for which a particle at that point would cost no
// solid more than half of its thickness.
func (s *survey) roomAt(point rig.Vec3, wanted float64) float64 {
	for i := range s.solids {
		if gap := s.solids[i].distance(point); gap > 0 {
			wanted = min(wanted, gap+thicknessOf(s.solids[i].Collider)/2)
		}
	}
	return wanted
}

// fitColliders gives the group the solids, each for the bones that it can reach.
func (s *survey) fitColliders(def *spec.GroupDef, p part) {
	for i := range s.solids {
		solid := &s.solids[i]
		var grades [len(overlapGrades)]struct {
			bones []int
			depth float64
		}
		for _, st := range p.strands {
			for _, bone := range s.bonesMeeting(st, solid) {
				depth, radius := s.overlap(def, bone, solid)
				grade := slices.IndexFunc(overlapGrades[:], func(share float64) bool { return depth <= share*(thicknessOf(solid.Collider)+radius) })
				if grade >= 0 && depth < thicknessOf(solid.Collider) {
					grades[grade].bones, grades[grade].depth = append(grades[grade].bones, bone), max(grades[grade].depth, depth)
				}
			}
		}
		for _, grade := range grades {
			if len(grade.bones) > 0 {
				def.Colliders = append(def.Colliders, shrunk(solid.Collider, grade.depth, grade.bones))
			}
		}
	}
}

// bonesMeeting returns the bones of a strand whose particles should avoid a solid.
func (s *survey) bonesMeeting(st *strand, solid *solid) (bones []int) {
	if !s.withinReach(st, solid) {
		return nil
	}
	// Authors often mask the body that a chain hangs from, and keep the chain out of it with one-sided
	// joint limits, for which a cone is no substitute.
	anchor := solid.Bone != rig.None && solid.body.Mask != 0 && s.model.Skeleton.IsAncestor(solid.Bone, st.root)
	for _, n := range s.all.Nodes[st.From+1 : st.To] {
		bone := int(n.Bone)
		if own := s.bodyAt(bone); (!n.IsTip || bone == st.root) && (own == nil || anchor || masksMeet(own, solid.body)) {
			bones = append(bones, bone)
		}
	}
	return bones
}

func masksMeet(a, b *rig.Body) bool { return a.Mask>>b.Group&1 == 1 && b.Mask>>a.Group&1 == 1 }

func (s *survey) colliderOf(body *rig.Body) (spec.Collider, bool) {
	c := spec.Collider{Name: rig.Printable(body.Name), Bone: body.Bone, Offset: spec.InCentimetres(body.Rest)}
	if body.Bone != rig.None {
		c.Offset.Pos = c.Offset.Pos.Sub(s.bones[body.Bone].Position.Scale(rig.CentimetresPerUnit))
	}
	switch size := body.Size.Scale(rig.CentimetresPerUnit); {
	case body.Shape == rig.Box:
		c.Shape, c.Extent = spec.Box, size
	case body.Shape == rig.Capsule && size.Y > spec.Epsilon:
		c.Shape, c.Radius, c.Length = spec.Capsule, size.X, size.Y
	default:
		c.Radius = size.X
	}
	swings := body.Moving || body.Bone != rig.None && (s.all.ParticleOf[body.Bone] != rig.None || s.bodyAt(body.Bone) != nil)
	return c, !swings && thicknessOf(c) > spec.Epsilon && c.Validate(s.model.Skeleton) == nil
}

func thicknessOf(s spec.Collider) float64 {
	if s.Shape == spec.Box {
		return min(s.Extent.X, s.Extent.Y, s.Extent.Z)
	}
	return s.Radius
}

func shrunk(s spec.Collider, by float64, only []int) spec.Collider {
	if s.Only = only; s.Shape == spec.Box {
		s.Extent = s.Extent.Sub(rig.V(by, by, by))
	} else {
		s.Radius -= by
	}
	return s
}

// overlap returns how deep the particles of a bone lie in a solid at rest.
func (s *survey) overlap(def *spec.GroupDef, bone int, solid *solid) (depth, radius float64) {
	for _, i := range [...]int32{s.all.Particle(bone, false), s.all.Particle(bone, true)} {
		if i != rig.None && s.all.Nodes[i].Parent != rig.None {
			radius = def.Settings.Radius * def.Curves[spec.Radius].At(s.all.Nodes[i].Rate)
			depth = max(depth, radius-solid.distance(s.all.Rest(i)))
		}
	}
	return depth, radius
}

// withinReach reports whether a solid may come to touch a strand. It swings about the bone at which its
// limb branches off from the strand's.
func (s *survey) withinReach(st *strand, solid *solid) bool {
	const margin, swing = 5, 0.8
	pivot := solid.body.Rest.Pos
	for bone := solid.Bone; bone != rig.None && !s.model.Skeleton.IsAncestor(bone, st.root); bone = s.bones[bone].Parent {
		pivot = s.bones[bone].Position
	}
	arm := solid.body.Rest.Pos.Sub(pivot).Len() * rig.CentimetresPerUnit
	return solid.distance(s.all.Rest(int32(st.From))) < st.length+margin+swing*arm
}
