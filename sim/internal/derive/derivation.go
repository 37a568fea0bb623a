package derive

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Derivation is a way to work out groups from a model. Both solvers give the same tags in the same order.
type Derivation struct {
	Solver spec.Solver
}

// Groups returns groups for the bones that a model's rigid bodies move, with unique tags such as
// Hair.Front and Skirt. Each has tips, colliders, links and settings fitted to its chains, and one still
// wind along +X that follows a publisher when there is one. A model without moving bodies has none.
func (d Derivation) Groups(model *rig.Model) []spec.GroupDef {
	s := newSurvey(model)
	s.measure(s.movingRoots(), s.carriesBody())
	// Only a model thousands of metres across yields numbers that would be refused.
	defs := slices.DeleteFunc(d.define(s, s.parts()), func(def spec.GroupDef) bool { return def.Validate(model.Skeleton) != nil })
	slices.SortFunc(defs, func(a, b spec.GroupDef) int { return cmp.Compare(a.Tag, b.Tag) })
	return defs
}

// FromRoots returns a group of all the bones below the roots, fitted as by [Derivation.Groups], whether or not
// they have bodies. If the model has none to collide with, colliders are fitted to its mesh. Roots that
// are out of range are left for Validate to report.
func (d Derivation) FromRoots(model *rig.Model, tag string, roots []int) spec.GroupDef {
	var c spec.Checker
	if c.Bones("Roots", model.Skeleton, roots...); c.Err != nil || len(roots) == 0 {
		def := derivedDef(tag)
		def.Solver, def.Roots = d.Solver, slices.Clone(roots)
		return def
	}
	s := newSurvey(model)
	all := roots
	if d.Solver == spec.Natural { // the picked chains may lie on the others
		all = slices.Concat(roots, slices.DeleteFunc(s.movingRoots(), func(other int) bool {
			return slices.ContainsFunc(roots, func(root int) bool { return model.Skeleton.IsAncestor(other, root) })
		}))
	}
	s.measure(all, s.bendsSomething(all))
	if len(s.solids) == 0 && d.Solver == spec.Kawaii {
		s.findSolids(s.bodiesFromMesh())
	}
	isPicked := func(st *strand) bool { return slices.Contains(roots, st.root) }
	picked := slices.DeleteFunc(slices.Clone(s.strands), func(st *strand) bool { return !isPicked(st) })
	longest := slices.MaxFunc(picked, byLength)
	parts := []part{{tag, cmp.Or(kindNamed(tag), longest.kind), longest.hangs(), picked}}
	for _, other := range s.parts() {
		if other.strands = slices.DeleteFunc(other.strands, isPicked); len(other.strands) > 0 && garment.Of(other.kind, other.hangs).Sheet {
			parts = append(parts, other)
		}
	}
	return d.define(s, parts)[0]
}

func (d Derivation) define(s *survey, parts []part) (defs []spec.GroupDef) {
	if len(parts) == 0 {
		return nil
	}
	if d.Solver == spec.Natural {
		defs = s.defineNatural(parts)
	} else {
		for _, p := range parts {
			defs = append(defs, s.define(p))
		}
	}
	for i := range defs {
		def := &defs[i]
		if centre := s.centreBone(); centre != rig.None {
			def.FollowBone = s.bones[centre].Name
		}
		// The Kawaii settings are fitted to chains that feel all of a dance.
		if d.Solver == spec.Kawaii {
			def.Settings.WorldDampingLocation, def.Settings.WorldDampingRotation = 0, 0
		}
	}
	return defs
}

// centreBone returns the bone that the model travels by: the figure's centre, or else the last that all the
// chains hang from. It is rig.None if there is none, or if its name would be taken for another's.
func (s *survey) centreBone() int {
	skeleton, centre := s.model.Skeleton, rig.None
	for bone := s.bones[s.strands[0].root].Parent; bone != rig.None; bone = s.bones[bone].Parent {
		common := !slices.ContainsFunc(s.strands, func(st *strand) bool { return !skeleton.IsAncestor(bone, st.root) })
		name := s.bones[bone].Name
		if common && name != "" && skeleton.Find(name) == bone && (centre == rig.None || bone == skeleton.Humanoid().Centre) {
			centre = bone
		}
	}
	return centre
}
