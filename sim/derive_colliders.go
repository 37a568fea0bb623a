package sim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// overlapGrades are the depths, as shares of a collider's thickness with a particle's radius, by which
// bones are sorted when they overlap it at rest. Each grade avoids a copy that is just small enough to
// leave it alone; bones that lie deeper still ignore the collider.
var overlapGrades = [...]float64{0, 0.12, 0.3, 0.6}

// fitColliders gives the group the bodies that follow their bones, each for the bones that it can reach.
func (s *survey) fitColliders(def *GroupDef, p part) {
	for i := range s.model.Bodies {
		body := &s.model.Bodies[i]
		collider, ok := s.colliderOf(body)
		if !ok {
			continue
		}
		toLocal := inCentimetres(body.Rest).Inverse()
		var grades [len(overlapGrades)]struct {
			bones []int
			depth float64
		}
		for _, st := range p.strands {
			anchor := s.anchors(st, body)
			if !s.withinReach(st, body, collider.Distance(toLocal.Apply(s.all.rest(int32(st.from))))) {
				continue
			}
			for i := int32(st.from); i < int32(st.to); i++ {
				bone := int(s.all.nodes[i].bone)
				if own := s.bodyAt(bone); s.all.nodes[i].isTip || own != nil && !anchor && !masksMeet(own, body) {
					continue
				}
				depth, radius := s.overlap(def, bone, collider, toLocal)
				grade := slices.IndexFunc(overlapGrades[:], func(share float64) bool { return depth <= share*(collider.thickness()+radius) })
				if grade >= 0 && !math.IsInf(depth, -1) && depth < collider.thickness() {
					grades[grade].bones, grades[grade].depth = append(grades[grade].bones, bone), max(grades[grade].depth, depth)
				}
			}
		}
		for _, grade := range grades {
			if len(grade.bones) > 0 {
				def.Colliders = append(def.Colliders, collider.shrunk(grade.depth, grade.bones))
			}
		}
	}
}

func masksMeet(a, b *rig.Body) bool { return a.Mask>>b.Group&1 == 1 && b.Mask>>a.Group&1 == 1 }

// colliderOf converts a body that follows a bone outside every chain.
func (s *survey) colliderOf(body *rig.Body) (Collider, bool) {
	c := Collider{Name: rig.Printable(body.Name), Bone: body.Bone, Offset: inCentimetres(body.Rest)}
	if body.Bone != rig.None {
		c.Offset.Pos = c.Offset.Pos.Sub(s.bones[body.Bone].Position.Scale(rig.CentimetresPerUnit))
	}
	switch size := body.Size.Scale(rig.CentimetresPerUnit); {
	case body.Shape == rig.Box:
		c.Shape, c.Extent = Box, size
	case body.Shape == rig.Capsule && size.Y > epsilon:
		c.Shape, c.Radius, c.Length = Capsule, size.X, size.Y
	default:
		c.Radius = size.X
	}
	swings := body.Moving || body.Bone != rig.None && (s.all.particleOf[body.Bone] != rig.None || s.bodyAt(body.Bone) != nil)
	return c, !swings && c.thickness() > epsilon && c.Validate(s.model.Skeleton) == nil
}

func (s Collider) thickness() float64 {
	if s.Shape == Box {
		return min(s.Extent.X, s.Extent.Y, s.Extent.Z)
	}
	return s.Radius
}

func (s Collider) shrunk(by float64, only []int) Collider {
	if s.Only = only; s.Shape == Box {
		s.Extent = s.Extent.Sub(rig.V(by, by, by))
	} else {
		s.Radius -= by
	}
	return s
}

// overlap returns how deep the particles of a bone lie in a collider at rest, or -Inf if it has only a root.
func (s *survey) overlap(def *GroupDef, bone int, collider Collider, toLocal rig.Transform) (depth, radius float64) {
	depth = math.Inf(-1)
	for _, i := range [...]int32{s.all.particle(bone, false), s.all.particle(bone, true)} {
		if i != rig.None && s.all.nodes[i].parent != rig.None {
			radius = def.Settings.Radius * def.Curves[Radius].At(s.all.nodes[i].rate)
			depth = max(depth, radius-collider.Distance(toLocal.Apply(s.all.rest(i))))
		}
	}
	return depth, radius
}

// anchors reports whether a body is one that the strand hangs from. Authors often mask such a body and
// keep hair out of it with one-sided joint limits, for which a cone is no substitute.
func (s *survey) anchors(st *strand, body *rig.Body) bool {
	return body.Bone != rig.None && body.Mask != 0 && s.model.Skeleton.IsAncestor(body.Bone, st.root)
}

// withinReach reports whether a body whose surface is that far from a strand's root at rest may come to
// touch it. A body swings about the bone at which its limb branches off from the strand's.
func (s *survey) withinReach(st *strand, body *rig.Body, distance float64) bool {
	const margin, swing = 5, 0.8
	pivot := body.Rest.Pos
	for bone := body.Bone; bone != rig.None && !s.model.Skeleton.IsAncestor(bone, st.root); bone = s.bones[bone].Parent {
		pivot = s.bones[bone].Position
	}
	return distance < st.length+margin+swing*body.Rest.Pos.Sub(pivot).Len()*rig.CentimetresPerUnit
}
