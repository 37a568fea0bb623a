package derive

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/spec"
)

// gravityShift is how far Earth's gravity moves a particle in a step at 60 Hz, in centimetres.
const gravityShift = spec.EarthGravity / (60.0 * 60.0)

// A hanging chain's hold, in the sense of style, keeps a little of its volume at the root. Its limit
// lets it hang in a deep bow, but not whip over itself.
const (
	hangingRootHold, hangingTipHold = 0.2, 0.06
	hangingLimit                    = 130
)

// fitSettings chooses settings by their effect. A bone of length L and stiffness s resists a shift with
// a hold of L·s/(1-s), so the same look needs a different stiffness for every length.
func (s *survey) fitSettings(def *spec.GroupDef, p part) {
	style := styleOf(p.kind)
	var lengths, flares []float64
	for _, st := range p.strands {
		lengths, flares = append(lengths, st.length), append(flares, st.flare)
	}
	size := spec.Clamp((spec.Median(lengths)-8)/16, 0, 1) // from short at 8 cm to long at 24 cm
	rootHold, tipHold, weight := hangingRootHold, hangingTipHold, gravityShift
	def.Settings.LimitAngle = hangingLimit
	if !p.hangs {
		rootHold = spec.Lerp(style.hold[0], style.hold[1], size)
		tipHold, weight = rootHold, 0
		def.Support, def.Settings.LimitAngle = 1, math.Round(spec.Lerp(style.limit[0], style.limit[1], size))
	}
	if p.kind == garment.Skirt { // it may rise a little above level, over a raised knee, but cannot turn inside out
		def.Settings.LimitAngle = spec.Clamp(math.Floor(104-spec.Median(flares)), style.limit[0], def.Settings.LimitAngle)
	}

	var stiffness, radius []spec.Key
	var damping []float64
	for _, st := range p.strands {
		for i := int32(st.From) + 1; i < int32(st.To); i++ {
			rate, length := s.all.Nodes[i].Rate, max(s.segment(i), 1)
			hold := spec.Lerp(rootHold, tipHold, rate)
			stiffness = append(stiffness, spec.Key{Time: rate, Value: hold / (hold + length)})
			radius = append(radius, spec.Key{Time: rate, Value: s.radiusOf(i, st, p)})
			damping = append(damping, dampingFor(hold/(hold+length), weight/length, st.segments))
		}
	}
	def.Settings.Stiffness, def.Curves[spec.Stiffness] = fitCurve(stiffness)
	def.Settings.Radius, def.Curves[spec.Radius] = fitCurve(radius)
	def.Settings.Damping = rounded(spec.Median(damping))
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
	return spec.Clamp(1-kept, 0.06, 0.35)
}

// radiusOf returns the thickness of the body that ends at a particle. In a skirt or a cloak it grows to
// close the gap to the next column, so that a limb cannot slip between, as far as the body beneath leaves room.
func (s *survey) radiusOf(i int32, st *strand, p part) float64 {
	const widest = 0.05 // of the model's height
	length := s.segment(i)
	radius := min(length/4, 3)
	if body := s.bodyAt(int(s.all.Nodes[s.all.Nodes[i].Parent].Bone)); body != nil {
		if radius = body.Size.X; body.Shape == rig.Box {
			radius = min(body.Size.X, body.Size.Y, body.Size.Z)
		}
		radius *= rig.CentimetresPerUnit
	}
	radius = spec.Clamp(radius, 0.5, max(length/2, 1))
	if p.kind != garment.Skirt && p.kind != garment.Cloak {
		return radius
	}
	wide, at := min(widest*s.height, st.length/2), s.all.Rest(i)
	for _, other := range p.strands {
		for j := other.From + 1; other != st && j < other.To; j++ {
			wide = min(wide, s.all.Rest(int32(j)).Sub(at).Len())
		}
	}
	return max(radius, s.roomAt(at, wide))
}

// fitCurve returns a base value and a curve of up to three keys that follow the samples' medians.
func fitCurve(samples []spec.Key) (base float64, curve spec.Curve) {
	const bins = 3
	var rates, values [bins][]float64
	for _, sample := range samples {
		bin := min(int(sample.Time*bins*(1-spec.Epsilon)), bins-1)
		rates[bin], values[bin] = append(rates[bin], sample.Time), append(values[bin], sample.Value)
	}
	for bin := range bins {
		if len(values[bin]) > 0 {
			base = cmp.Or(base, rounded(spec.Median(values[bin])))
			curve = append(curve, spec.Key{Time: rounded(spec.Median(rates[bin])), Value: rounded(spec.Median(values[bin]) / base)})
		}
	}
	if !slices.ContainsFunc(curve, func(key spec.Key) bool { return math.Abs(key.Value-1) > 0.1 }) {
		return base, nil
	}
	return base, curve
}

// rounded keeps two significant digits, which is what a person would have typed.
func rounded(value float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64)
	return short
}
