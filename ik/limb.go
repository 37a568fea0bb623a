package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// limb is a chain while it is being solved: the joints that turn, head first, and then the tip,
// which only has a place. Any run of a limb is a limb too.
type limb []joint

type joint struct {
	*link
	offset rig.Vec3 // in the frame of the joint above
	frame  rig.Quat // the rotation of the bones between that joint and this one, if framed
	framed bool
	pin    float64 // how firmly an earlier controller wants it to stay where it is

	animated rig.Quat
	bearing

	// In model space, as of the last forward.
	pos           rig.Vec3
	parent, world rig.Quat

	// Working values of the solvers.
	target, pinned rig.Vec3
	saved          bearing
	levers         [3]rig.Vec3
	freedom        [3]float64
}

// bearing is how a joint is turned. For a limited joint the angles lead and rot follows.
type bearing struct {
	rot    rig.Quat
	angles angles
}

func (l limb) links() limb { return l[:len(l)-1] }
func (l limb) tip() *joint { return &l[len(l)-1] }

// forward places every joint from the head's position and its parent's rotation.
func (l limb) forward() {
	for i := range l.links() {
		l.carry(i)
	}
}

// carry places the joint below joint i.
func (l limb) carry(i int) {
	j, next := &l[i], &l[i+1]
	j.world = j.parent.Mul(j.rot)
	next.pos, next.parent = j.pos.Add(j.world.Rotate(next.offset)), j.world
	if next.framed {
		next.parent = j.world.Mul(next.frame)
	}
}

// length is the farthest that the tip can be from the head.
func (l limb) length() (sum float64) {
	for i := 1; i < len(l); i++ {
		sum += l[i].offset.Len()
	}
	return sum
}

// prepare adds the preferred bends and brings every joint within its limits.
func (l limb) prepare() {
	for i := range l.links() {
		j := &l[i]
		if j.limit != nil {
			a := j.limit.decompose(j.rot)
			j.setAngles(angles{a[0] + j.bend.X, a[1] + j.bend.Y, a[2] + j.bend.Z})
		} else if j.bend != (rig.Vec3{}) {
			j.rot = rig.EulerYXZ(j.bend).Mul(j.rot)
		}
	}
	l.forward()
}

func (j *joint) setAngles(a angles) {
	j.angles = j.limit.clamp(a)
	j.rot = j.limit.compose(j.angles)
}

// axes returns, in model space, the three lines that the joint can turn about; a hinge has one.
func (j *joint) axes() [3]rig.Vec3 {
	if j.limit == nil {
		return unitAxes
	}
	return j.limit.axes(j.angles, j.parent, j.world)
}

// spin turns a ball joint by a rotation in model space.
func (j *joint) spin(q rig.Quat) {
	axis := j.parent.Inverse().Rotate(rig.V(q.X, q.Y, q.Z))
	j.rot = rig.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}.Mul(j.rot).Unit()
}

// nudge turns the joint by a small rotation vector in model space, as far as its limits allow.
func (j *joint) nudge(turn rig.Vec3) {
	if j.limit == nil {
		j.spin(rig.Quat{X: turn.X / 2, Y: turn.Y / 2, Z: turn.Z / 2, W: 1})
		return
	}
	a := j.angles
	for i, axis := range j.axes() {
		a[i] += axis.Dot(turn)
	}
	j.setAngles(a)
}

// swing returns a rotation vector that takes one arm toward another: all the way if their ends are
// near, and less as they part. Unlike the exact angle, it never jumps when an arm shrinks to nothing
// or the two point apart.
func swing(from, to rig.Vec3) rig.Vec3 {
	gap := to.Sub(from)
	scale := math.Sqrt(from.Dot(from)*to.Dot(to)) + gap.Dot(gap)/4
	if scale < 1e-24 {
		return rig.Vec3{}
	}
	return from.Cross(to).Scale(1 / scale)
}

// blendFrom keeps a share of the way from another bearing. Limited joints blend their angles, since
// the arc between two rotations can leave limits that both respect.
func (j *joint) blendFrom(from bearing, share float64) {
	if j.limit == nil {
		j.rot = from.rot.Slerp(j.rot, share)
		return
	}
	for axis, angle := range from.angles {
		j.angles[axis] = angle + (j.angles[axis]-angle)*share
	}
	j.rot = j.limit.compose(j.angles)
}

// blended returns the joint's rotation at a controller's weight.
func (j *joint) blended(weight float64) rig.Quat {
	if weight == 1 {
		return j.rot
	}
	from := bearing{rot: j.animated}
	if j.limit != nil {
		from.angles, j.angles = j.limit.decompose(j.animated), j.limit.decompose(j.rot)
	}
	j.blendFrom(from, weight)
	return j.rot
}
