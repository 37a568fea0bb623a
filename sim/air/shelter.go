package air

import "github.com/kazami/kazami/rig"

// Shelter is a capsule, such as a head or a trunk, whose lee is calmer and more turbulent.
type Shelter struct {
	From, To rig.Vec3 // the centres of its ends
	Radius   float64
}

const (
	// deepestLee is the share of the wind that is lost right behind a shelter. Drag goes with the square of the
	// speed, so much more would let hair hang limp behind the head.
	deepestLee = 0.5
	// wakeSpread is how much a wake widens for each centimetre downwind.
	wakeSpread = 0.1
	// A cylinder of diameter D sheds strouhal·U/D eddies a second, which swing its wake from side to side by
	// wakeSwing of the speed that is lost.
	strouhal, wakeSwing = 0.2, 0.9
	// wakeEdge, in widths of the wake, is where less than a hundredth of it is left.
	wakeEdge = 3
)

// lee returns the share of a wind along way that the shelter keeps from a point, and the swing of the wake there.
func (s *Shelter) lee(point, way rig.Vec3, passed float64) (share float64, swing rig.Vec3) {
	// The point of the axis that is nearest as the wind sees it. The radius keeps that steady in a wind along the axis.
	axis, offset := s.To.Sub(s.From), point.Sub(s.From)
	slope, past := axis.Dot(way), offset.Dot(way)
	if past <= 0 && past <= slope { // upwind of both ends
		return 0, swing
	}
	place := (offset.Dot(axis) - past*slope) / (axis.Dot(axis) - slope*slope + s.Radius*s.Radius/100)
	offset = offset.Sub(axis.Scale(min(max(place, 0), 1)))
	downwind := offset.Dot(way)
	if downwind <= 0 {
		return 0, swing
	}
	width := s.Radius + wakeSpread*downwind
	aside := (offset.Dot(offset) - downwind*downwind) / (width * width)
	if aside > wakeEdge*wakeEdge {
		return 0, swing
	}
	share = deepestLee * s.Radius / width * smoothstep(downwind/s.Radius) / ((1 + aside) * (1 + aside))
	side := rig.V(way.Z, 0, -way.X)
	return share, side.Scale(wakeSwing * Sine(strouhal*(passed-downwind)/(2*s.Radius)))
}

// Outside returns the nearest point that is not within the capsule.
func (s *Shelter) Outside(point rig.Vec3) rig.Vec3 {
	axis, offset := s.To.Sub(s.From), point.Sub(s.From)
	if length := axis.Dot(axis); length > 0 {
		offset = offset.Sub(axis.Scale(min(max(offset.Dot(axis)/length, 0), 1)))
	}
	if offset.Dot(offset) >= s.Radius*s.Radius {
		return point
	}
	return point.Sub(offset).Add(offset.Unit().Scale(s.Radius))
}

// Moved returns the shelter as it is in another space.
func (s Shelter) Moved(to rig.Transform) Shelter {
	return Shelter{to.Apply(s.From), to.Apply(s.To), s.Radius}
}

// Scaled returns the shelter of a model that is that many times as large.
func (s Shelter) Scaled(factor float64) Shelter {
	return Shelter{s.From.Scale(factor), s.To.Scale(factor), s.Radius * factor}
}
