package export

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// noise is the difference, in units, radians or weight, that is only rounding.
const noise = 1e-6

// fit reports whether a frame lies close enough to the straight way between two others.
type fit func(from, to, frame int) bool

// keptFrames returns the frames to key so that every other frame fits. The first and the last stay.
func keptFrames(count int, fits fit) []int {
	spans := func(from, to int) bool {
		for frame := from + 1; frame < to; frame++ {
			if !fits(from, to, frame) {
				return false
			}
		}
		return true
	}
	kept := []int{0}
	for from := 0; from < count-1; kept = append(kept, from) {
		// Doubling the stride and then halving it keeps a long, still track from taking quadratic time.
		to, stride := from+1, 1
		for ; to+stride < count && spans(from, to+stride); stride *= 2 {
			to += stride
		}
		for ; stride > 0; stride /= 2 {
			if to+stride < count && spans(from, to+stride) {
				to += stride
			}
		}
		from = to
	}
	return kept
}

func shareOf(from, to, frame int) float64 { return float64(frame-from) / float64(to-from) }

// allowance is how far one bone's keys may move any joint below it.
type allowance struct {
	distance float64
	reach    float64 // to the farthest of those joints
}

func (a allowance) fits(track []rig.Transform) fit {
	return func(from, to, frame int) bool {
		between := track[from].Lerp(track[to], shareOf(from, to, frame))
		turn := between.Rot.Inverse().Mul(track[frame].Rot).Angle()
		return between.Pos.Sub(track[frame].Pos).Len()+turn*a.reach <= max(a.distance, noise*a.reach)
	}
}

func weightFits(weights []float64, tolerance float64) fit {
	return func(from, to, frame int) bool {
		between := weights[from] + (weights[to]-weights[from])*shareOf(from, to, frame)
		return math.Abs(between-weights[frame]) <= max(tolerance, noise)
	}
}

// allowances shares a tolerance among the bones of each line of descent, whose errors add up.
func (t *take) allowances(tolerance float64) []allowance {
	const skin = 1 // how far a mesh is taken to reach beyond its last joint
	skeleton := t.model.Skeleton
	bones, order := skeleton.Bones(), skeleton.Order()
	result, above, below := make([]allowance, len(bones)), make([]int, len(bones)), make([]int, len(bones))
	for _, bone := range order {
		if parent := bones[bone].Parent; parent != rig.None {
			above[bone] = above[parent]
		}
		if above[bone]++; bones[bone].Inherit.Active() {
			above[bone]++ // for the error of its source
		}
	}
	for i := len(order) - 1; i >= 0; i-- {
		bone := order[i]
		below[bone], result[bone].reach = max(below[bone], above[bone]), max(result[bone].reach, skin)
		result[bone].distance = tolerance / float64(below[bone])
		if parent := bones[bone].Parent; parent != rig.None {
			length := skeleton.Offsets()[bone].Len()
			for _, local := range t.bones[bone] {
				length = max(length, skeleton.Offsets()[bone].Add(local.Pos).Len())
			}
			below[parent], result[parent].reach = max(below[parent], below[bone]), max(result[parent].reach, result[bone].reach+length)
		}
	}
	// A bone that others inherit from moves their joints too.
	for _, bone := range order {
		if inherit := bones[bone].Inherit; inherit.Active() {
			source := &result[inherit.Source]
			source.distance = min(source.distance, result[bone].distance)
			source.reach = max(source.reach, result[bone].reach*math.Abs(inherit.Ratio))
		}
	}
	return result
}
