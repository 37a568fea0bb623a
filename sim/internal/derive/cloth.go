package derive

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/meshfit"
	"github.com/kazami/kazami/sim/internal/spec"
)

var clothKinds = [...]garment.Kind{
	rig.Flag: garment.Flag, rig.Curtain: garment.Curtain, rig.Skirt: garment.Skirt,
	rig.Cloak: garment.Cloak, rig.Sleeve: garment.Sleeve, rig.Cuff: garment.Cuff, rig.Ribbon: garment.Accessory,
}

// recogniseCloth marks the strands of the cloth that was generated for the model, which knows its own kind.
func (s *survey) recogniseCloth() {
	clothOf := map[int]*rig.Cloth{}
	for i, cloth := range s.model.Cloths {
		for _, root := range cloth.Roots {
			clothOf[root] = &s.model.Cloths[i]
		}
	}
	for _, st := range s.strands {
		if st.cloth = clothOf[st.root]; st.cloth != nil {
			st.kind, st.unnamed = clothKinds[st.cloth.Kind], false
		}
	}
}

// clothParts returns a part for each generated cloth, under its name.
func (s *survey) clothParts() (parts []part) {
	for i, cloth := range s.model.Cloths {
		strands := slices.DeleteFunc(slices.Clone(s.strands), func(st *strand) bool { return st.cloth != &s.model.Cloths[i] })
		if len(strands) > 0 {
			parts = append(parts, part{tag: cloth.Name, kind: clothKinds[cloth.Kind], strands: strands})
		}
	}
	return parts
}

// patchOfBox returns the patch that a generated body covers. On a large stage the mesh is sampled too thinly to tell.
func patchOfBox(body *rig.Body) meshfit.Patch {
	at, half := spec.InCentimetres(body.Rest), body.Size.Scale(rig.CentimetresPerUnit)
	strip := meshfit.Strip{From: at.Apply(rig.Vec3{Y: half.Y}), To: at.Apply(rig.Vec3{Y: -half.Y}), Radius: half.Z}
	return meshfit.Patch{Strips: []meshfit.Strip{strip}, Normal: at.Rot.Rotate(rig.Vec3{Z: 1}), Flat: 1}
}

// hangsBelowFloor reports cloth that was modelled through the floor, as over the edge of a raised stage. The floor
// would lift it.
func (s *survey) hangsBelowFloor(p part) bool {
	const deepest = 5 // centimetres
	return slices.ContainsFunc(p.strands, func(st *strand) bool { return s.all.Rest(int32(st.To-1)).Y < -deepest })
}

// snags reports a shape that was fitted to a scarf or a tail of hair with bones but no bodies. Those stand out stiffly
// from the trunk, and would hoist a generated coat.
func (n *naturalSurvey) snags(s *naturalSolid, st *strand) bool {
	if st.cloth == nil || !s.fitted {
		return false
	}
	skeleton := n.model.Skeleton
	place, parent := skeleton.Place(s.Bone), n.bones[s.Bone].Parent
	return place.Part != rig.NoPart && !place.Part.IsArm() && !place.Part.IsLeg() && place.Bone != s.Bone && place.Bone != parent
}
