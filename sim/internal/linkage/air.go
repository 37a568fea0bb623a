package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Face on, air at a speed u gives u·(linearDrag + quadraticDrag·u). The linear part lets a breeze be seen.
const (
	linearDrag    = 1.0    // 1/s
	quadraticDrag = 0.0015 // 1/cm
	// The shares of that along a link, and edge on to a sheet.
	lengthwiseDrag, edgeDrag = 0.15, 0.3
	// suction lifts a garment that the air passes over.
	suction = 0.25
)

// drag returns the acceleration by air that passes a link at that velocity. fastest bounds the rate at which the
// link takes on the air's velocity, so that it never overshoots.
func drag(l *Link, frame *axes, air rig.Vec3, scale, fastest float64) rig.Vec3 {
	axis, normal := frame.apply(l.Axis), frame.apply(l.Normal)
	along, face, squared := air.Dot(axis), air.Dot(normal), air.Dot(air)
	edge := 1 + (edgeDrag-1)*l.Flat
	rate := scale * (linearDrag + quadraticDrag*math.Sqrt(squared))
	if rate > fastest/2 {
		rate = fastest / 2
	}
	lift := face * (1 - edge)
	if passing := squared - face*face - along*along; passing > 0 && l.isGarment() {
		lift += suction * l.Outward.Dot(l.Normal) * math.Sqrt(passing)
	}
	return air.Scale(edge).Add(axis.Scale(along * (lengthwiseDrag - edge))).Add(normal.Scale(lift)).Scale(rate)
}

// felt returns air with [Solver.Breeze] added. Half of that is left at lightAir, and a storm is felt as it is.
func (s *Solver) felt(air rig.Vec3) rig.Vec3 {
	const lightAir = 100 // cm/s
	if s.Breeze == 0 {
		return air
	}
	return air.Scale(1 + s.Breeze/(1+air.Dot(air)/(lightAir*lightAir)))
}
