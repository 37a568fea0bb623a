package export

import (
	"context"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// reducer drops the keys of a take while no joint, nor the skin on it, strays by more than a tolerance.
//
// It goes from the roots outward and measures in model space, against what the bones above have
// become. A bone's keys undo the rotation that those have lost, so only errors of position add up
// along a chain, and no bone is given a translation that it did not have.
type reducer struct {
	skeleton *rig.Skeleton
	vertices []rig.Vertex
	take     *take
	// play poses keys as the file's reader will.
	play func(keys *rig.Pose) []rig.Transform
	// exact flags the bones whose values must stay, such as those that others inherit from.
	exact  []bool
	curved bool // the format eases between keys

	// Set by reduce.
	tolerance float64
	world     [][]rig.Transform
	free      []bool    // may lose keys
	skin      []float64 // how far the mesh reaches from each joint
	below     []int     // the most free bones in one line of descent, from each bone on
	keys      [][]boneKey
}

// reduce returns each bone's keys.
func (r reducer) reduce(ctx context.Context, tolerance float64) ([][]boneKey, error) {
	bones, order := r.skeleton.Bones(), r.skeleton.Order()
	r.tolerance, r.keys, r.free, r.below = tolerance, make([][]boneKey, len(bones)), make([]bool, len(bones)), make([]int, len(bones))
	for _, bone := range slices.Backward(order) {
		track := r.take.bones[bone]
		if r.free[bone] = tolerance > 0 && !r.exact[bone] && !isStraight(track, 0, len(track)-1); r.free[bone] {
			r.below[bone]++
		} else {
			r.keys[bone] = exactKeys(track)
		}
		if parent := bones[bone].Parent; parent != rig.None {
			r.below[parent] = max(r.below[parent], r.below[bone])
		}
	}
	if tolerance > 0 {
		r.world, r.skin = r.take.world(r.play), skinReach(r.skeleton, r.vertices)
		none := slices.Repeat([]rig.Transform{rig.Identity()}, r.take.frames())
		for bone := range bones {
			if bones[bone].Parent == rig.None {
				r.descend(ctx, bone, none, 0)
			}
		}
	}
	return r.keys, ctx.Err()
}

// isStraight reports whether a track goes straight from one frame to another, but for rounding.
func isStraight(track []rig.Transform, from, to int) bool {
	for frame := from + 1; frame < to; frame++ {
		played := track[from].Lerp(track[to], shareOf(from, to, frame))
		if played.Pos.Sub(track[frame].Pos).Len() > 10*noise || chord(played.Rot.Inverse().Mul(track[frame].Rot)) > noise {
			return false
		}
	}
	return true
}

// chord returns how far a rotation moves a point at distance 1 from its axis.
func chord(q rig.Quat) float64 { return 2 * vectorPart(q).Len() }

func exactKeys(track []rig.Transform) (keys []boneKey) {
	for _, frame := range keptFrames(len(track), func(from, to int) bool { return isStraight(track, from, to) }) {
		keys = append(keys, boneKey{frame, track[frame], straight()})
	}
	return keys
}

// skinReach returns how far each joint is from the farthest vertex that it moves, by that vertex's weight.
func skinReach(skeleton *rig.Skeleton, vertices []rig.Vertex) []float64 {
	const least = 0.25 // so that a joint without skin keeps its direction too
	reach := slices.Repeat([]float64{least}, skeleton.Len())
	for i := range vertices {
		for slot, weight := range vertices[i].Weights {
			if bone := vertices[i].Bones[slot]; weight > 0 {
				reach[bone] = max(reach[bone], float64(weight)*rig.Widen(vertices[i].Position).Sub(skeleton.Bones()[bone].Position).Len())
			}
		}
	}
	return reach
}

// descend reduces a bone and those below it. In each frame, drift takes what the parent carries from
// where it should be to where it is played. above counts the free bones on the way there.
func (r *reducer) descend(ctx context.Context, bone int, drift []rig.Transform, above int) {
	if r.free[bone] && ctx.Err() == nil {
		above++
		drift = r.reduceBone(bone, drift, above)
	}
	for _, child := range r.skeleton.Children(bone) {
		if r.below[child] > 0 {
			r.descend(ctx, child, drift, above)
		}
	}
}

// carried returns how far from its joint a bone carries anything rigidly, and the free bones that hang from that.
func (r *reducer) carried(bone int) (radius float64, next []int) {
	var visit func(part int)
	visit = func(part int) {
		for frame, joint := range r.world[part] {
			radius = max(radius, joint.Pos.Sub(r.world[bone][frame].Pos).Len()+r.skin[part])
		}
		for _, child := range r.skeleton.Children(part) {
			if r.free[child] {
				next = append(next, child)
			} else {
				visit(child)
			}
		}
	}
	visit(bone)
	return radius, next
}

// reduceBone chooses one bone's keys, and returns its drift.
func (r *reducer) reduceBone(bone int, inherited []rig.Transform, above int) []rig.Transform {
	track, world, parent := r.take.bones[bone], r.world[bone], r.skeleton.Bones()[bone].Parent
	parentRot := func(frame int) rig.Quat {
		if parent == rig.None {
			return rig.NoRotation()
		}
		return r.world[parent][frame].Rot
	}
	wanted := slices.Clone(track)
	for frame := range wanted {
		turn := parentRot(frame)
		wanted[frame].Rot = turn.Inverse().Mul(inherited[frame].Rot.Inverse()).Mul(turn).Mul(track[frame].Rot).Unit()
	}
	// played returns where a value puts the joint, and how it turns what the joint carries from its right direction.
	played := func(frame int, value rig.Transform) (rig.Vec3, rig.Quat) {
		turn := parentRot(frame)
		return inherited[frame].Apply(world[frame].Pos.Add(turn.Rotate(value.Pos.Sub(track[frame].Pos)))),
			inherited[frame].Rot.Mul(turn).Mul(value.Rot).Mul(track[frame].Rot.Inverse()).Mul(turn.Inverse())
	}
	radius, next := r.carried(bone)
	span := func(from, to int) (boneKey, bool) {
		first, last := boneKey{frame: from, value: wanted[from]}, boneKey{to, wanted[to], straight()}
		if r.curved && to > from+1 {
			last.curves = fitCurves(wanted[from : to+1])
		}
		for frame := from + 1; frame < to; frame++ {
			at, turn := played(frame, between(&first, &last, frame))
			if at.Sub(world[frame].Pos).Len()+chord(turn)*radius > r.allowed(above, 0) {
				return last, false
			}
			for _, child := range next {
				joint := r.world[child][frame].Pos
				if at.Add(turn.Rotate(joint.Sub(world[frame].Pos))).Sub(joint).Len() > r.allowed(above, r.below[child]) {
					return last, false
				}
			}
		}
		return last, true
	}
	keys := []boneKey{{0, wanted[0], straight()}}
	drift := make([]rig.Transform, len(track))
	for _, to := range keptFrames(len(track), func(from, to int) bool { _, fits := span(from, to); return fits })[1:] {
		from := keys[len(keys)-1]
		key, _ := span(from.frame, to)
		for frame := from.frame; frame <= to; frame++ {
			at, turn := played(frame, between(&from, &key, frame))
			drift[frame] = rig.Transform{Pos: at.Sub(turn.Rotate(world[frame].Pos)), Rot: turn.Unit()}
		}
		keys = append(keys, key)
	}
	r.keys[bone] = keys
	return drift
}

// allowed returns how far a joint may stray that has so many free bones above it, and from it on. The
// errors of a chain point every way, so they grow as the root of their number.
func (r *reducer) allowed(above, below int) float64 {
	const rounding = 0.998 // leaves room for the 32 bits of a file
	return rounding * r.tolerance * math.Sqrt(float64(above)/float64(above+below))
}
