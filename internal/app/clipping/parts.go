package clipping

import (
	"cmp"

	"github.com/kazami/kazami/rig"
)

// Part is a piece of a model that a person can name: a group, a limb, or else what one bone moves.
type Part struct {
	Model string // its alias
	Group string // the tag, if it sways
	Limb  string // one of Limbs, if its bone has a name that is known
	Bone  string // otherwise
}

// String returns the part in English, without its model.
func (p Part) String() string { return rig.Printable(cmp.Or(p.Group, p.Limb, p.Bone, "body")) }

// Limbs returns every value of Part.Limb.
func Limbs() (limbs []string) {
	for part := rig.Hips; part <= rig.Foot; part++ {
		if part.Sided() {
			limbs = append(limbs, rig.Place{Part: part, Side: rig.Left}.String(), rig.Place{Part: part, Side: rig.Right}.String())
		} else {
			limbs = append(limbs, part.String())
		}
	}
	return limbs
}

// BoneParts returns the part of the body that each bone of a model belongs to. A helper bone close to a limb's joint,
// such as an eye or a breast, is that limb.
func BoneParts(alias string, model *rig.Model) []Part {
	low, high := model.Bounds()
	bones, near := model.Skeleton.Bones(), (high.Y-low.Y)/7
	parts := make([]Part, len(bones))
	for _, bone := range model.Skeleton.Order() {
		b, place := &bones[bone], model.Skeleton.Place(bone)
		parts[bone] = Part{Model: alias, Bone: b.Name}
		if place.Bone == bone || b.Parent != rig.None && parts[b.Parent].Limb != "" && b.Position.Sub(bones[place.Bone].Position).Len() < near {
			parts[bone] = Part{Model: alias, Limb: place.String()}
		}
	}
	return parts
}

// addParts adds the parts of a member's body, and returns that of each bone.
func (m *mesh) addParts(own *member) (partOf []int32) {
	known := map[Part]int32{}
	for _, part := range BoneParts(own.alias, own.model) {
		if _, ok := known[part]; !ok {
			known[part], m.parts = int32(len(m.parts)), append(m.parts, part)
		}
		partOf = append(partOf, known[part])
	}
	return partOf
}
