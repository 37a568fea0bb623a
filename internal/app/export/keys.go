package export

import (
	"math"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// noise is the difference, in units, radians or weight, that is only rounding.
const noise = 1e-6

// keptFrames returns the frames to key so that spans holds between each and the next. The first and the last stay.
func keptFrames(count int, spans func(from, to int) bool) []int {
	kept := []int{0}
	for from := 0; from < count-1; kept = append(kept, from) {
		// Doubling the stride and then halving it keeps a long, still track from taking quadratic time.
		to, stride := from+1, 1
		for ; to+stride < count && spans(from, to+stride); stride *= 2 {
			to += stride
		}
		for stride /= 2; stride > 0; stride /= 2 {
			if to+stride < count && spans(from, to+stride) {
				to += stride
			}
		}
		from = to
	}
	return kept
}

func shareOf(from, to, frame int) float64 { return float64(frame-from) / float64(to-from) }

// weightsSpan reports whether the weights between two frames lie near the straight way.
func weightsSpan(weights []float64, from, to int, tolerance float64) bool {
	for frame := from + 1; frame < to; frame++ {
		if math.Abs(lerp(weights[from], weights[to], shareOf(from, to, frame))-weights[frame]) > max(tolerance, noise) {
			return false
		}
	}
	return true
}

// boneKey is a value at a frame, with the curves of X, Y, Z and the rotation that lead to it.
type boneKey struct {
	frame  int
	value  rig.Transform
	curves [4]motion.Curve
}

func straight() [4]motion.Curve {
	return [4]motion.Curve{motion.Linear(), motion.Linear(), motion.Linear(), motion.Linear()}
}

// between returns the value that a player finds at a frame on the way from one key to the next.
func between(from, to *boneKey, frame int) rig.Transform {
	share, a, b := shareOf(from.frame, to.frame, frame), from.value, to.value
	return rig.Transform{
		Pos: rig.V(lerp(a.Pos.X, b.Pos.X, to.curves[0].Ease(share)), lerp(a.Pos.Y, b.Pos.Y, to.curves[1].Ease(share)), lerp(a.Pos.Z, b.Pos.Z, to.curves[2].Ease(share))),
		Rot: a.Rot.Slerp(b.Rot, to.curves[3].Ease(share)),
	}
}

// fitCurves returns the curves that come nearest to a stretch of values on the way from its first to its last.
func fitCurves(values []rig.Transform) [4]motion.Curve {
	first, last := values[0], values[len(values)-1]
	way, back := last.Pos.Sub(first.Pos), first.Rot.Inverse()
	whole := back.Mul(last.Rot)
	axis := vectorPart(whole).Unit().Scale(math.Copysign(1, whole.W))
	return [4]motion.Curve{
		fitCurve(values, way.X, func(v *rig.Transform) float64 { return v.Pos.X - first.Pos.X }),
		fitCurve(values, way.Y, func(v *rig.Transform) float64 { return v.Pos.Y - first.Pos.Y }),
		fitCurve(values, way.Z, func(v *rig.Transform) float64 { return v.Pos.Z - first.Pos.Z }),
		fitCurve(values, whole.Angle(), func(v *rig.Transform) float64 {
			turn := back.Mul(v.Rot)
			return 2 * math.Atan2(vectorPart(turn).Dot(axis)*math.Copysign(1, turn.W), math.Abs(turn.W))
		}),
	}
}

// fitCurve finds by least squares how progress reaches whole. With its handles at a third and two
// thirds of the time, a Bézier is t + p·3t(1-t)² + q·3t²(1-t), where p and q are how far they are raised.
func fitCurve(values []rig.Transform, whole float64, progress func(*rig.Transform) float64) motion.Curve {
	const full, early, late = 127, 42, 85
	if math.Abs(whole) < 100*noise {
		return motion.Linear()
	}
	const ridge = 1e-6 // one frame between the ends leaves p and q undetermined
	pp, pq, qq, py, qy := ridge, 0.0, ridge, 0.0, 0.0
	for i := 1; i < len(values)-1; i++ {
		t := shareOf(0, len(values)-1, i)
		p, q, y := 3*t*(1-t)*(1-t), 3*t*t*(1-t), progress(&values[i])/whole-t
		pp, pq, qq, py, qy = pp+p*p, pq+p*q, qq+q*q, py+p*y, qy+q*y
	}
	handle := func(straight, raised float64) float64 { return min(max(math.Round(straight+full*raised), 0), full) }
	// Where one handle meets the edge of the square, the other makes up for it.
	first := handle(early, (py*qq-qy*pq)/(pp*qq-pq*pq))
	second := handle(late, (qy-pq*(first-early)/full)/qq)
	first = handle(early, (py-pq*(second-late)/full)/pp)
	return motion.Curve{early, uint8(first), late, uint8(second)}
}
