package export

import (
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// unsolver finds the keys that give a pose in a program that adds inheritance and bone morphs to
// them again, but neither IK nor physics.
type unsolver struct {
	model  *rig.Model
	placed bool   // the keys also carry the model to where it stands
	lost   []bool // by bone: a VMD cannot tell its name from another's

	player          *ik.Solver
	inputs          ik.Inputs
	keyed, playback *rig.Pose
	reached         []rig.Transform // where each joint can be brought
}

func newUnsolver(model *rig.Model, placed bool, lost []bool) *unsolver {
	bones := model.Skeleton.Len()
	return &unsolver{
		model: model, placed: placed, lost: lost,
		player: ik.NewSolver(model), keyed: rig.NewPose(model), playback: rig.NewPose(model), reached: make([]rig.Transform, bones),
		inputs: ik.Inputs{Morphs: make([]float64, len(model.Morphs)), Off: slices.Repeat([]bool{true}, bones)},
	}
}

// play returns the joints that keys give.
func (u *unsolver) play(keys *rig.Pose) []rig.Transform {
	u.model.ExpandMorphs(keys.Morphs, u.inputs.Morphs)
	u.player.Solve(keys, u.playback, u.inputs)
	u.player.AfterPhysics(u.playback)
	return u.playback.World
}

// keys returns each bone's value for the model's pose. Each pass settles one more level of bones that inherit from one another.
func (u *unsolver) keys(m *engine.Model) []rig.Transform {
	const mostPasses, settled = 16, 1e-7
	bones := u.model.Skeleton.Bones()
	copy(u.keyed.Morphs, m.Pose().Morphs)
	for pass, worst := 0, 1.0; pass < mostPasses && worst > settled; pass++ {
		played := u.play(u.keyed)
		worst = 0
		for _, bone := range u.model.Skeleton.Order() {
			wanted, have, from := m.Pose().World[bone], played[bone], rig.Identity()
			if u.placed {
				wanted = m.Placement().Mul(wanted)
			}
			if parent := bones[bone].Parent; parent != rig.None {
				have, from = played[parent].Inverse().Mul(have), u.reached[parent]
			}
			want, key := from.Inverse().Mul(wanted), u.keyed.Local[bone]
			next := rig.Transform{Pos: key.Pos.Add(want.Pos.Sub(have.Pos)), Rot: want.Rot.Mul(have.Rot.Inverse()).Mul(key.Rot).Unit()}
			u.reached[bone] = wanted
			// Where a bone cannot be told its whole pose, its children make up for it.
			if axis := bones[bone].FixedAxis; u.lost[bone] {
				next, u.reached[bone] = key, from.Mul(have)
			} else if axis != (rig.Vec3{}) {
				next.Rot = twist(next.Rot, axis)
				u.reached[bone].Rot = from.Rot.Mul(next.Rot).Mul(key.Rot.Inverse()).Mul(have.Rot)
			}
			worst = max(worst, next.Pos.Sub(key.Pos).Len(), next.Rot.Mul(key.Rot.Inverse()).Angle())
			u.keyed.Local[bone] = next
		}
	}
	return u.keyed.Local
}

func vectorPart(q rig.Quat) rig.Vec3 { return rig.V(q.X, q.Y, q.Z) }

// twist returns the rotation about a unit axis that is nearest to q.
func twist(q rig.Quat, axis rig.Vec3) rig.Quat {
	along := axis.Scale(axis.Dot(vectorPart(q)))
	return rig.Quat{X: along.X, Y: along.Y, Z: along.Z, W: q.W}.Unit()
}
