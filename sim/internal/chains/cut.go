package chains

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Pace is the farthest that any root moved and turned, and that any collider moved, in one evaluation.
type Pace struct{ distance, angle, collider float64 }

// limbLeeway is how much more suddenly than a root a collider may move: hands and feet do.
const limbLeeway = 2

// IsCut reports whether the pose has jumped, given how far the roots and colliders have just moved.
//
// A motion has two steps to a frame, so a jump between adjacent keys comes in two halves. The second is
// therefore measured against the pace before the first. A third would be a new speed, and no cut.
func (c *State) IsCut(now Pace) bool {
	def, last := &c.Plan.Def, c.lastPace
	cut := def.CutDistance > 0 && now.distance > last.distance+def.CutDistance ||
		def.CutDistance > 0 && now.collider > last.collider+limbLeeway*def.CutDistance ||
		def.CutAngle > 0 && now.angle > last.angle+def.CutAngle
	c.midCut = cut && !c.midCut
	if !c.midCut {
		c.lastPace = now
	}
	return cut
}

// PaceMeter finds the pace of the fastest of some bones.
type PaceMeter struct{ squared, misalignment float64 }

// Add notes how far one bone has moved and turned.
func (m *PaceMeter) Add(moved rig.Vec3, was, now rig.Quat) {
	if s := moved.Dot(moved); s > m.squared {
		m.squared = s
	}
	if a := 1 - math.Abs(was.Dot(now)); a > m.misalignment {
		m.misalignment = a
	}
}

// Pace returns that of the fastest bone, with the colliders' travel.
func (m *PaceMeter) Pace(colliderTravel float64) Pace {
	return Pace{math.Sqrt(m.squared), 2 * math.Acos(1-m.misalignment) / spec.Degree, colliderTravel}
}
