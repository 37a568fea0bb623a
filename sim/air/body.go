package air

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// BodyPart is a shelter on a bone, in that bone's frame.
type BodyPart struct {
	Bone int
	Shelter
}

// BodyOf fits shelters to the mesh of a model's head and trunk. One that is no human figure has none.
func BodyOf(model *rig.Model) (parts []BodyPart) {
	skeleton := model.Skeleton
	human := skeleton.Humanoid()
	for _, bones := range [][]int{{human.Head}, {human.Spine, human.Chest}} {
		var axes [3][]float64
		for i := range model.Vertices {
			v := &model.Vertices[i]
			if slices.Contains(bones, int(v.Bones[slices.Index(v.Weights[:], slices.Max(v.Weights[:]))])) {
				for axis, value := range v.Position {
					axes[axis] = append(axes[axis], float64(value))
				}
			}
		}
		if len(axes[0]) == 0 {
			continue
		}
		var low, high [3]float64
		for axis, values := range axes { // without the few that stand out, such as those of a ribbon
			slices.Sort(values)
			low[axis], high[axis] = values[len(values)/50], values[len(values)-1-len(values)/50]
		}
		bone, radius := slices.Max(bones), (high[0]-low[0]+high[2]-low[2])/4
		middle := rig.V(low[0]+high[0], low[1]+high[1], low[2]+high[2]).Scale(0.5).Sub(skeleton.Bones()[bone].Position)
		half := rig.V(0, max((high[1]-low[1])/2-radius, 0), 0)
		if radius > 0 {
			const cm = rig.CentimetresPerUnit
			parts = append(parts, BodyPart{bone, Shelter{middle.Sub(half).Scale(cm), middle.Add(half).Scale(cm), radius * cm}})
		}
	}
	return parts
}
