package derive

import (
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/meshfit"
	"github.com/kazami/kazami/sim/internal/spec"
)

// naturalSolid is a collider that the author made, or one that was fitted to the mesh.
type naturalSolid struct {
	solid
	fitted bool
	arm    bool
	bulges meshfit.Bulges
}

// fitMesh finds the shapes of what sways and of what it has to stay out of.
func (n *naturalSurvey) fitMesh() {
	model := n.model
	// A bust counts as flesh, so that hair and ties lie on it.
	sways := make([]bool, len(n.bones))
	for _, st := range n.strands {
		for _, bone := range model.Skeleton.Subtree(st.root) {
			sways[bone] = !st.traits().Flesh
		}
	}
	n.surface = meshfit.Sample(model, sways)
	clouds := n.surface.Points
	rigged := func(bone int) bool {
		return n.bodyOf[bone] != nil || n.bodyAt(bone) == nil && n.all.ParticleOf[bone] != rig.None
	}
	const smallestArea = 130 // cm²; less, such as a finger, counts toward the bone above
	smallest := int(smallestArea * n.scale * n.scale / max(n.surface.Spacing*n.surface.Spacing, spec.Epsilon))
	n.Patches = make([]meshfit.Patch, len(n.bones))
	for _, bone := range slices.Backward(model.Skeleton.Order()) {
		cloud, parent := clouds[bone], n.bones[bone].Parent
		switch {
		case sways[bone] && rigged(bone) && n.all.ParticleOf[bone] != rig.None:
			n.fitPatch(bone, cloud)
		case !sways[bone] && n.all.ParticleOf[bone] == rig.None && n.bodyAt(bone) != nil && n.strandless(bone):
			// It sways in another group than the picked one, and is no part of the figure.
		case !sways[bone] && n.bodyAt(bone) == nil && len(cloud) >= max(smallest, 24):
			n.fitFlesh(bone, cloud)
		case parent != rig.None:
			clouds[parent] = append(clouds[parent], cloud...)
		}
	}
	slices.Reverse(n.solids)
	n.addAuthoredSolids()
	for _, solid := range n.solids {
		if solid.arm && solid.Bone != rig.None {
			n.Arms = append(n.Arms, solid.Bone)
		}
	}
}

// addAuthoredSolids puts the author's bodies first, and makes all names unique, since a definition finds its
// derived colliders by name.
func (n *naturalSurvey) addAuthoredSolids() {
	var authored []naturalSolid
	for _, solid := range n.survey.solids {
		authored = append(authored, naturalSolid{solid: solid})
	}
	n.solids = append(authored, n.solids...)
	taken := map[string]bool{}
	for i := range n.solids {
		solid := &n.solids[i]
		solid.arm = n.isArm(solid)
		base := solid.Name
		if base == "" {
			base = solid.Shape.String()
		}
		solid.Name = base
		for count := 2; taken[solid.Name]; count++ {
			solid.Name = fmt.Sprintf("%s (%d)", base, count)
		}
		taken[solid.Name] = true
	}
}

// strandless reports whether a bone that a body moves is outside the chains of the survey.
func (n *naturalSurvey) strandless(bone int) bool {
	return !slices.ContainsFunc(n.strands, func(st *strand) bool { return n.model.Skeleton.IsAncestor(st.root, bone) })
}

func (n *naturalSurvey) fitPatch(bone int, cloud []rig.Vec3) {
	own := n.all.ParticleOf[bone]
	if st := n.strandOf(own); n.bodyOf[bone] != nil && (!st.traits().Worn && !st.traits().Flesh || st.cloth != nil && len(cloud) < meshfit.FewestPoints) {
		n.Patches[bone] = patchOfBox(n.bodyOf[bone])
		return
	}
	if len(cloud) < meshfit.FewestPoints {
		return
	}
	var axis rig.Vec3
	if aim := n.all.Nodes[own].Aim; aim != rig.None {
		axis = n.all.Rest(aim).Sub(n.all.Rest(own)).Unit()
	}
	if axis == (rig.Vec3{}) {
		axis = chains.Forward(n.all.Skeleton, bone)
	}
	const spacing = 8 // cm: no limb is so thin that it would pass between two strips
	n.Patches[bone] = meshfit.PatchOf(cloud, axis, spacing*n.scale)
}

func (n *naturalSurvey) fitFlesh(bone int, cloud []rig.Vec3) {
	capsules := meshfit.Capsules(cloud, n.scale)
	bulges := meshfit.BulgesOf(capsules, cloud, 3*n.scale)
	for k, c := range capsules {
		rest := rig.Transform{Pos: c.A.Lerp(c.B, 0.5), Rot: rig.Arc(rig.Vec3{Y: 1}, c.A.Sub(c.B))}
		collider := spec.Collider{
			Name: rig.Printable(n.bones[bone].Name + " (mesh)"), Shape: spec.TaperedCapsule, Bone: bone,
			Offset: rig.Transform{Pos: rest.Pos.Sub(n.bones[bone].Position.Scale(rig.CentimetresPerUnit)), Rot: rest.Rot},
			Radius: c.RadiusA, EndRadius: c.RadiusB, Length: c.A.Sub(c.B).Len(),
		}
		if collider.Validate(n.all.Skeleton) == nil {
			body := &rig.Body{Bone: bone, Rest: rig.Transform{Pos: rest.Pos.Scale(1.0 / rig.CentimetresPerUnit), Rot: rest.Rot}}
			n.solids = append(n.solids, naturalSolid{solid: solid{collider, body, rest.Inverse()}, fitted: true, bulges: bulges[k]})
		}
	}
}

// isArm goes by a solid's place on the figure, or if that is unknown by its being out to one side above the hips.
func (n *naturalSurvey) isArm(s *naturalSolid) bool {
	if s.Bone != rig.None {
		if part := n.all.Skeleton.Place(s.Bone).Part; part != rig.NoPart {
			return part.IsArm()
		}
	}
	at := spec.InCentimetres(s.body.Rest).Pos
	return at.Y > 0.5*n.height && math.Abs(at.X) > 0.1*n.height
}

// fitColliders gives the group the solids at their own size, each for the bones that should meet it.
func (n *naturalSurvey) fitColliders(def *spec.GroupDef, p part) {
	for i := range n.solids {
		solid := &n.solids[i]
		collider, all := solid.Collider, true
		for _, st := range p.strands {
			near := n.withinReach(st, &solid.solid) && !n.snags(solid, st)
			for _, node := range n.all.Nodes[st.From:st.To] {
				if node.IsTip {
					continue
				}
				if near && n.meets(int(node.Bone), &def.Anatomy.Traits, solid) {
					collider.Only = append(collider.Only, int(node.Bone))
				} else {
					all = false
				}
			}
		}
		if len(collider.Only) == 0 {
			continue
		}
		if all {
			collider.Only = nil
		}
		side := linkage.Covered
		if solid.arm {
			side = linkage.Yielding
		}
		def.Colliders = append(def.Colliders, collider)
		def.Anatomy.Colliders = append(def.Anatomy.Colliders, spec.DerivedCollider{Collider: solid.Collider, Side: side, Bulges: solid.bulges})
	}
}

// meets reports whether a bone should stay out of a solid. The author's masks say so for the author's bodies.
// The mesh is met by all that meets anything, except that hands do not press a skirt into the legs.
func (n *naturalSurvey) meets(bone int, traits *garment.Traits, s *naturalSolid) bool {
	own := n.bodyAt(bone)
	switch {
	case s.fitted:
		return traits.Worn && (!s.arm || !traits.Wraps) && (own == nil || own.Mask != 0)
	case own == nil:
		return true
	}
	return masksMeet(own, s.body)
}
