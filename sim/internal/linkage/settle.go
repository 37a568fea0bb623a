package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Ties and contacts can hold cloth in a tangle that its weight never undoes. The modelled shape needs none of them.
// So while a figure stands calmly in about its modelled pose, the ties let go, and a limb lets through what is on
// its wrong side. What is left has one state of rest.
const (
	// Calm is slower than this, in cm/s: for an anchor, with its turning taken at calmArm cm, and for the air.
	calmAnchor, calmArm, calmAir = 25.0, 25.0, 150.0
	// calmPush, in cm/s², is the most that forces may add to gravity.
	calmPush = 200.0
	// upright is the cosine of the most by which an anchor may tilt.
	upright = 0.9
	// A limb that touches the cloth may be nearPlace cm from its modelled place, and turned by 25°: nearTurn is the
	// cosine of half that.
	nearPlace, nearTurn = 10.0, 0.976
	// settleTime is the seconds of calm after which they have let go wholly.
	settleTime = 0.6
)

// isCalm reports whether the anchors are upright and slow, and nothing blows or pulls at the links.
func (s *Solver) isCalm() bool {
	for i := range s.anchors {
		a, q := &s.anchors[i], &s.AnchorsNow[i].Rot
		speed := a.velocity.Dot(a.velocity) + calmArm*calmArm*a.spin.Dot(a.spin)
		if speed > calmAnchor*calmAnchor || 1-2*(q.X*q.X+q.Z*q.Z) < upright {
			return false
		}
	}
	for i := range s.Inputs {
		air, push := s.Inputs[i].Air, s.Inputs[i].Push.Add(rig.Vec3{Y: s.Weight})
		if air.Dot(air) > calmAir*calmAir || push.Dot(push) > calmPush*calmPush {
			return false
		}
	}
	return s.Grab.Link == rig.None
}

// awake returns the share of its firmness that a tie between two links has. It keeps all if it gives the cloth
// its shape: by being taut as modelled, or by holding up what has no support of its own.
func (s *Solver) awake(t *Tie) float64 {
	if t.taut || s.Tunings[t.A.Link].Support == 0 {
		return 1
	}
	return 1 - s.settled
}

// holding returns the share of its firmness that a limb keeps while the figure is calm. It lets go of a link that
// it holds farther from its modelled place than its own movement and growth explain, or turned by more than sagging does.
func (s *Solver) holding(link int32, o *shape, t *touch, lever rig.Vec3) float64 {
	const leeway = 0.5                      // cm
	const astrayFrom, astrayTo = 0.92, 0.89 // the cosines of half of 46° and of 54°
	l, w, tuning := &s.Links[link], &s.work[link], &s.Tunings[link]
	anchor := &s.anchors[l.Anchor]
	modelled := func(at rig.Vec3) rig.Vec3 { return anchor.Pos.Add(anchor.axes.apply(at.Sub(l.origin))) }
	moved := modelled(o.rest.from.Add(o.rest.axis.Scale(t.along))).Sub(o.from.Add(o.axis.Scale(t.along))).Len()
	if moved > nearPlace || math.Abs(o.turn.Dot(anchor.Rot)) < nearTurn {
		s.calm = false
	}
	if !s.calm || !s.KeepsShape {
		return 1
	}
	heldOff := w.pivot.Add(lever).Sub(modelled(l.Pivot.Add(w.axes.undo(lever)))).Dot(t.normal)
	explained := moved + positive(o.reach()-o.rest.reach()) + positive(tuning.Margin-s.margin)
	turned := math.Abs(w.rot.Dot(s.Inputs[link].Posed))
	if l.Loose {
		turned = 1
	}
	return 1 - s.settled*max(ramp(heldOff, explained, explained+leeway), ramp(turned, astrayFrom, astrayTo))
}
