package motion

import "github.com/kazami/kazami/rig"

// reposition takes the centre's way across the floor out of the pose that a layer starts from, and
// returns it for the model's position to take over.
func reposition(skeleton *rig.Skeleton, l *layer, world []rig.Transform) (shift rig.Vec3) {
	centre := skeleton.Humanoid().Centre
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
	for i := range bones {
		if skeleton.OnGround(i) {
			l.start.Local[i].Pos = l.start.Local[i].Pos.Sub(shift)
		}
	}
	return shift
}
