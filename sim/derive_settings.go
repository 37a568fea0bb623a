package sim

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/kazami/kazami/rig"
)

// gravityShift is how far Earth's gravity moves a particle in a step at 60 Hz, in centimetres.
const gravityShift = earthGravity / (60.0 * 60.0)

// The hold, in the sense of style, of a hanging chain: a little at the root keeps its volume.
const hangingRootHold, hangingTipHold = 0.16, 0.04

// fitSettings chooses settings by their effect. A bone of length L and stiffness s resists a shift with
// a hold of L·s/(1-s), so the same look needs a different stiffness for every length.
func (s *survey) fitSettings(def *GroupDef, p part) {
	style := p.kind.style()
	var lengths []float64
	for _, st := range p.strands {
		lengths = append(lengths, st.length)
	}
	size := clamp((median(lengths)-8)/16, 0, 1) // from short at 8 cm to long at 24 cm
	hold := func(float64) float64 { return lerp(style.hold[0], style.hold[1], size) }
	weight := 0.0
	if p.hangs {
		hold, weight = func(rate float64) float64 { return lerp(hangingRootHold, hangingTipHold, rate) }, gravityShift
	} else {
		def.Support, def.Settings.LimitAngle = 1, math.Round(lerp(style.limit[0], style.limit[1], size))
	}

	var stiffness, radius []Key
	var damping []float64
	for _, st := range p.strands {
		for i := int32(st.from) + 1; i < int32(st.to); i++ {
			rate, length := s.all.nodes[i].rate, max(s.segment(i), 1)
			stiffness = append(stiffness, Key{rate, hold(rate) / (hold(rate) + length)})
			radius = append(radius, Key{rate, s.radiusOf(i, style.cloth)})
			pull := hold(rate) + weight
			damping = append(damping, dampingFor(pull/(pull+length), st.segments))
		}
	}
	def.Settings.Stiffness, def.Curves[Stiffness] = fitCurve(stiffness)
	def.Settings.Radius, def.Curves[Radius] = fitCurve(radius)
	def.Settings.Damping = rounded(median(damping))
}

// dampingFor returns the damping for a chain whose particles move the share pull of the way to their
// resting place in each step. A bone does not pull back on its parent, so each amplifies the swing of the
// last, and a chain of many needs more damping to keep its tip from flailing.
func dampingFor(pull float64, segments int) float64 {
	const wholeGain, leastRatio = 3.0, 0.3
	gain := math.Pow(wholeGain, 1/float64(segments))
	// A damping ratio ζ resonates with a gain of 1/(2ζ·√(1-ζ²)).
	ratio := max(math.Sqrt((1-math.Sqrt(1-1/(gain*gain)))/2), leastRatio)
	kept := math.Exp(-2*ratio*math.Sqrt(pull)) / (1 - pull) // the pull itself already damps
	return clamp(1-kept, 0.06, 0.3)
}

// radiusOf returns the thickness of the body that ends at a particle. Cloth takes its width instead, so
// that a leg cannot slip between two columns.
func (s *survey) radiusOf(i int32, cloth bool) float64 {
	length := s.segment(i)
	body := s.bodyAt(int(s.all.nodes[s.all.nodes[i].parent].bone))
	if body == nil {
		return clamp(length/4, 0.5, 3)
	}
	radius := body.Size.X
	if body.Shape == rig.Box {
		sides := []float64{body.Size.X, body.Size.Y, body.Size.Z}
		if radius = slices.Min(sides); cloth {
			radius = max(radius, 0.7*median(sides))
		}
	}
	return clamp(radius*rig.CentimetresPerUnit, 0.5, max(length/2, 1))
}

// fitCurve returns a base value and a curve of up to three keys that follow the samples' medians.
func fitCurve(samples []Key) (base float64, curve Curve) {
	const bins = 3
	var rates, values [bins][]float64
	for _, sample := range samples {
		bin := min(int(sample.Time*bins*(1-epsilon)), bins-1)
		rates[bin], values[bin] = append(rates[bin], sample.Time), append(values[bin], sample.Value)
	}
	for bin := range bins {
		if len(values[bin]) > 0 {
			base = cmp.Or(base, rounded(median(values[bin])))
			curve = append(curve, Key{rounded(median(rates[bin])), rounded(median(values[bin]) / base)})
		}
	}
	if !slices.ContainsFunc(curve, func(key Key) bool { return math.Abs(key.Value-1) > 0.1 }) {
		return base, nil
	}
	return base, curve
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// rounded keeps two significant digits, which is what a person would have typed.
func rounded(value float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64)
	return short
}
