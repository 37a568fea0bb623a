package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// limitFirmness is the stiffness of a cone or a plane, in the inertia of what turns over h².
const limitFirmness = 4

func (l *Link) limitStiffness() float64 {
	return limitFirmness * (l.Inertia + l.momentSize*l.momentSize/l.Mass)
}

// addLimits draws a link back into its cone about the posed direction, and into its plane, so that the rest of
// the chain feels them.
func (s *Solver) addLimits(i int) {
	l, w, t := &s.Links[i], &s.work[i], &s.Tunings[i]
	axis := w.axis
	if cos := axis.Dot(w.posedAxis); t.Limit > 0 {
		if w.spare = cos - t.CosLimit; w.spare < 0 {
			w.spare = 0
			back := axis.Cross(w.posedAxis)
			w.twist(back.Unit(), l.limitStiffness(), math.Atan2(back.Len(), cos)-t.Limit)
		}
	}
	if s.Planar != (rig.Vec3{}) {
		normal := s.Inputs[i].Posed.Rotate(s.Planar)
		w.spare = 0
		w.twist(normal.Cross(axis).Unit(), l.limitStiffness(), axis.Dot(normal))
	}
}

// enforceLimits gives the settings the last word on a link's rotation. Unlike a joint's stops they do not give.
func (s *Solver) enforceLimits(state *State, i int) {
	l, b, w, t, in := &s.Links[i], &state.Bodies[i], &s.work[i], &s.Tunings[i], &s.Inputs[i]
	solved := b.Rot
	if t.Rigid {
		if b.Rot = s.anchors[l.Anchor].Rot; l.Parent != rig.None {
			b.Rot = state.Bodies[l.Parent].Rot
		}
		if in.Turned {
			b.Rot = b.Rot.Mul(in.Local)
		}
	} else {
		axis := solved.Rotate(l.Axis)
		allowed := axis
		if s.Planar != (rig.Vec3{}) {
			normal := in.Posed.Rotate(s.Planar)
			allowed = axis.Sub(normal.Scale(axis.Dot(normal) - w.posedAxis.Dot(normal))).Unit()
		}
		if cos := allowed.Dot(w.posedAxis); t.Limit > 0 && cos < t.CosLimit {
			allowed = w.posedAxis.Scale(t.CosLimit).Add(allowed.Sub(w.posedAxis.Scale(cos)).Unit().Scale(math.Sin(t.Limit)))
		}
		if allowed == axis {
			return
		}
		b.Rot = rig.Arc(axis, allowed).Mul(solved)
	}
	w.turn = w.turn.Add(turnBetween(solved, b.Rot))
}
