package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// angles are radians about X, Y and Z.
type angles [3]float64

func components(v rig.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

var unitAxes = [3]rig.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// limit is a box of Euler angles.
type limit struct {
	low, high angles
	order     [3]int // outermost axis first; the middle one is kept short of gimbal lock if it can be
	hinge     int    // the one axis that turns while the others are locked at 0, or rig.None
}

func newLimit(low, high rig.Vec3) *limit {
	l := &limit{low: components(low), high: components(high), hinge: rig.None}
	narrow := func(axis int) bool { return l.low[axis] > -math.Pi/2 && l.high[axis] < math.Pi/2 }
	switch {
	case narrow(0):
		l.order = [3]int{1, 0, 2}
	case narrow(1):
		l.order = [3]int{2, 1, 0}
	default:
		l.order = [3]int{0, 2, 1}
	}
	still := func(axis int) bool { return l.low[axis%3] == 0 && l.high[axis%3] == 0 }
	for axis := range 3 {
		if !still(axis) && still(axis+1) && still(axis+2) {
			l.hinge = axis
		}
	}
	return l
}

func (l *limit) middle(axis int) float64 { return (l.low[axis] + l.high[axis]) / 2 }

// oneWay reports whether three quarters of an axis's range lie on one side. Many knees and elbows
// are allowed a few degrees the wrong way.
func (l *limit) oneWay(axis int) bool {
	return math.Abs(l.middle(axis)) >= (l.high[axis]-l.low[axis])/4
}

func (l *limit) clamp(a angles) angles {
	for axis, angle := range &a {
		if angle < l.low[axis] {
			a[axis] = l.low[axis]
		} else if angle > l.high[axis] {
			a[axis] = l.high[axis]
		}
	}
	return a
}

func (l *limit) compose(a angles) rig.Quat {
	if l.hinge != rig.None && a[(l.hinge+1)%3] == 0 && a[(l.hinge+2)%3] == 0 {
		return rig.AxisAngle(unitAxes[l.hinge], a[l.hinge])
	}
	q := rig.NoRotation()
	for _, axis := range l.order {
		if a[axis] != 0 {
			q = q.Mul(rig.AxisAngle(unitAxes[axis], a[axis]))
		}
	}
	return q
}

// decompose inverts compose. Of all the angles that give q, it returns those nearest the box.
func (l *limit) decompose(q rig.Quat) angles {
	i, j, k := l.order[0], l.order[1], l.order[2]
	sign := 1.0
	if (i+1)%3 != j {
		sign = -1
	}
	x, y, z := components(q.Rotate(unitAxes[i])), components(q.Rotate(unitAxes[j])), components(q.Rotate(unitAxes[k]))
	var a, other angles
	cos := math.Sqrt(z[j]*z[j] + z[k]*z[k])
	a[j] = math.Atan2(sign*z[i], cos)
	if cos > 1e-8 {
		a[i], a[k] = math.Atan2(-sign*z[j], z[k]), math.Atan2(-sign*y[i], x[i])
	} else { // the outer and inner axes coincide
		a[i] = math.Atan2(sign*y[k], y[j])
	}
	other[i], other[j], other[k] = a[i]+math.Pi, math.Pi-a[j], a[k]+math.Pi
	a, excess := l.unwind(a)
	if other, otherExcess := l.unwind(other); otherExcess < excess {
		return other
	}
	return a
}

// unwind adds whole turns to bring each angle near its range, and sums how far outside they stay.
func (l *limit) unwind(a angles) (near angles, excess float64) {
	for axis := range a {
		if off := a[axis] - l.middle(axis); math.Abs(off) > math.Pi {
			a[axis] -= 2 * math.Pi * math.Round(off/(2*math.Pi))
		}
		excess += max(l.low[axis]-a[axis], a[axis]-l.high[axis], 0)
	}
	return a, excess
}

// axes returns the line that each angle turns about, given the parent's rotation and the bone's.
func (l *limit) axes(a angles, parent, world rig.Quat) (axes [3]rig.Vec3) {
	if l.hinge != rig.None {
		axes[l.hinge] = parent.Rotate(unitAxes[l.hinge])
		return axes
	}
	outer, middle, inner := l.order[0], l.order[1], l.order[2]
	axes[outer] = parent.Rotate(unitAxes[outer])
	axes[middle] = parent.Mul(rig.AxisAngle(unitAxes[outer], a[outer])).Rotate(unitAxes[middle])
	axes[inner] = world.Rotate(unitAxes[inner])
	return axes
}
