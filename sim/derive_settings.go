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

// A hanging chain's hold, in the sense of style, keeps a little of its volume at the root. Its limit
// lets it hang in a deep bow, but not whip over itself.
const (
	hangingRootHold, hangingTipHold = 0.2, 0.06
	hangingLimit                    = 130
)

// fitSettings chooses settings by their effect. A bone of length L and stiffness s resists a shift with
// a hold of L·s/(1-s), so the same look needs a different stiffness for every length.
func (s *survey) fitSettings(def *GroupDef, p part) {
	style := p.kind.style()
	var lengths, flares []float64
	for _, st := range p.strands {
		lengths, flares = append(lengths, st.length), append(flares, st.flare)
	}
	size := clamp((median(lengths)-8)/16, 0, 1) // from short at 8 cm to long at 24 cm
	rootHold, tipHold, weight := hangingRootHold, hangingTipHold, gravityShift
	def.Settings.LimitAngle = hangingLimit
	if !p.hangs {
		rootHold = lerp(style.hold[0], style.hold[1], size)
		tipHold, weight = rootHold, 0
		def.Support, def.Settings.LimitAngle = 1, math.Round(lerp(style.limit[0], style.limit[1], size))
	}
	if p.kind == skirt { // it may rise a little above level, over a raised knee, but cannot turn inside out
		def.Settings.LimitAngle = clamp(math.Floor(104-median(flares)), style.limit[0], def.Settings.LimitAngle)
	}

	var stiffness, radius []Key
	var damping []float64
	for _, st := range p.strands {
		for i := int32(st.from) + 1; i < int32(st.to); i++ {
			rate, length := s.all.nodes[i].rate, max(s.segment(i), 1)
			hold := lerp(rootHold, tipHold, rate)
			stiffness = append(stiffness, Key{rate, hold / (hold + length)})
			radius = append(radius, Key{rate, s.radiusOf(i, st, p)})
			damping = append(damping, dampingFor(hold/(hold+length), weight/length, st.segments))
		}
	}
	def.Settings.Stiffness, def.Curves[Stiffness] = fitCurve(stiffness)
	def.Settings.Radius, def.Curves[Radius] = fitCurve(radius)
	def.Settings.Damping = rounded(median(damping))
}

// dampingFor returns the damping for a chain, given the shares of the way to rest that stiffness and
// weight take a particle in each step. A bone does not pull back on its parent, so each amplifies the
// swing of the last, and a chain of many needs more damping to keep its tip from flailing.
func dampingFor(stiffness, weight float64, segments int) float64 {
	const wholeGain = 1.6
	gain := math.Pow(wholeGain, 1/float64(segments))
	// A damping ratio ζ resonates with a gain of 1/(2ζ·√(1-ζ²)).
	ratio := math.Sqrt((1 - math.Sqrt(1-1/(gain*gain))) / 2)
	kept := math.Exp(-2*ratio*math.Sqrt(stiffness+weight)) / (1 - stiffness) // stiffness already damps
	return clamp(1-kept, 0.06, 0.35)
}

// radiusOf returns the thickness of the body that ends at a particle. In a skirt or a cloak it grows to
// close the gap to the next column, so that a limb cannot slip between, as far as the body beneath leaves room.
func (s *survey) radiusOf(i int32, st *strand, p part) float64 {
	const widest = 0.05 // of the model's height
	length := s.segment(i)
	radius := min(length/4, 3)
	if body := s.bodyAt(int(s.all.nodes[s.all.nodes[i].parent].bone)); body != nil {
		if radius = body.Size.X; body.Shape == rig.Box {
			radius = min(body.Size.X, body.Size.Y, body.Size.Z)
		}
		radius *= rig.CentimetresPerUnit
	}
	radius = clamp(radius, 0.5, max(length/2, 1))
	if p.kind != skirt && p.kind != cloak {
		return radius
	}
	wide, at := min(widest*s.height, st.length/2), s.all.rest(i)
	for _, other := range p.strands {
		for j := other.from + 1; other != st && j < other.to; j++ {
			wide = min(wide, s.all.rest(int32(j)).Sub(at).Len())
		}
	}
	return max(radius, s.roomAt(at, wide))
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
