package motion

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// centreBone carries a model about, by MMD's convention.
const centreBone = "センター"

// carrierBones are the parents whose children count as standing on the ground themselves.
var carrierBones = []string{"全ての親", "両足オフセ", "右足オフセ", "左足オフセ"}

// reposition takes the centre's way across the floor out of the pose that a layer starts from, and
// returns it for the model's position to take over.
func reposition(skeleton *rig.Skeleton, l *layer, world []rig.Transform) (shift rig.Vec3) {
	centre := skeleton.Find(centreBone)
	if centre == rig.None || l.boneChannel[centre] == rig.None || len(l.bones[l.boneChannel[centre]].keys) < 2 {
		return shift
	}
	bones := skeleton.Bones()
	if world == nil {
		posed := rig.Pose{Local: l.start.Local, World: make([]rig.Transform, len(bones))}
		posed.UpdateWorld(skeleton)
		world = posed.World
	}
	shift = world[centre].Pos.Sub(bones[centre].Position)
	shift.Y = 0
	for i, bone := range bones {
		if bone.Parent == rig.None || slices.Contains(carrierBones, bones[bone.Parent].Name) {
			l.start.Local[i].Pos = l.start.Local[i].Pos.Sub(shift)
		}
	}
	return shift
}
