package spec

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Space is the frame that a force's direction is given in.
type Space uint8

// The spaces.
const (
	WorldSpace     Space = iota
	ComponentSpace       // the model's
	BoneSpace            // each bone's, as posed
)

var spaceNames = []string{"WorldSpace", "ComponentSpace", "BoneSpace"}

// String returns the constant's name.
func (s Space) String() string { return EnumName(spaceNames, s) }

// ParseSpace is the inverse of String, in any case.
func ParseSpace(name string) (Space, error) { return ParseEnum[Space]("force space", spaceNames, name) }

// Reach is where a wind or a force acts. The zero value is everywhere alike, in world space.
type Reach struct {
	Space  Space
	Rate   Curve // scales it along the chain
	Only   []int // single bones, each with its tip; empty means all
	Ignore []int // wins over Only
}

func (r Reach) clone() Reach {
	return Reach{r.Space, slices.Clone(r.Rate), slices.Clone(r.Only), slices.Clone(r.Ignore)}
}

func (c *Checker) reach(r Reach, skeleton *rig.Skeleton) {
	c.Within("ExternalForceSpace", float64(r.Space), 0, float64(BoneSpace))
	c.Curve("ForceRateByBoneLengthRate", r.Rate)
	c.Bones("ApplyBoneFilter", skeleton, r.Only...)
	c.Bones("IgnoreBoneFilter", skeleton, r.Ignore...)
}

// ForceKind is how a force gets its value.
type ForceKind uint8

// The kinds of force.
const (
	BasicForce   ForceKind = iota // Vector, in cm/s
	CurveForce                    // Curves over time, in cm/s
	GravityForce                  // an acceleration along Vector, whose size in cm/s² is the scale
)

var forceKindNames = []string{"Basic", "Curve", "Gravity"}

// String returns Basic, Curve or Gravity.
func (k ForceKind) String() string { return EnumName(forceKindNames, k) }

// ParseForceKind is the inverse of String, in any case.
func ParseForceKind(name string) (ForceKind, error) {
	return ParseEnum[ForceKind]("force", forceKindNames, name)
}

// Sampling is how a curve force is read across an evaluation.
type Sampling uint8

// The ways of sampling.
const (
	SampleSingle Sampling = iota // once, at its end
	SampleAverage
	SampleMax
	SampleMin
)

var samplingNames = []string{"Single", "Average", "Max", "Min"}

// String returns Single, Average, Max or Min.
func (s Sampling) String() string { return EnumName(samplingNames, s) }

// ParseSampling is the inverse of String, in any case.
func ParseSampling(name string) (Sampling, error) {
	return ParseEnum[Sampling]("sampling", samplingNames, name)
}

// Force is a push other than wind. Start from [DefaultForce].
type Force struct {
	Kind    ForceKind
	Enabled bool
	Reach
	Vector rig.Vec3
	// The force is scaled by a number in this range, drawn from Seed anew in each evaluation.
	ScaleMin, ScaleMax float64
	Seed               int32
	OneShot            bool // a transient force ends after one step

	Interval float64 // above 0, a basic force acts in one evaluation per interval

	Curves    [3]Curve // X, Y and Z, repeating after the last key; one without keys is 0
	TimeScale float64
	Sampling  Sampling
	Samples   int
}

// DefaultForce returns an enabled force of that kind: Earth's for gravity, otherwise of no strength.
func DefaultForce(kind ForceKind) Force {
	f := Force{Kind: kind, Enabled: true, ScaleMin: 1, ScaleMax: 1, TimeScale: 1, Samples: 10}
	if kind == GravityForce {
		f.Vector, f.ScaleMin, f.ScaleMax = rig.Vec3{Y: -1}, EarthGravity, EarthGravity
	}
	return f
}

// Validate names the first value that is out of range or not a number.
func (f Force) Validate(skeleton *rig.Skeleton) error {
	var c Checker
	c.Within("Kind", float64(f.Kind), 0, float64(GravityForce))
	c.reach(f.Reach, skeleton)
	c.Vector("ForceDir", f.Vector)
	c.Number("RandomForceScaleRange", f.ScaleMin)
	c.Number("RandomForceScaleRange", f.ScaleMax)
	c.Size("Interval", f.Interval)
	for _, curve := range f.Curves {
		c.Curve("ForceCurve", curve)
	}
	c.Size("TimeScale", f.TimeScale)
	c.Within("CurveEvaluateType", float64(f.Sampling), 0, float64(SampleMin))
	if f.Sampling != SampleSingle {
		c.Within("SubstepCount", float64(f.Samples), 1, 1000)
	}
	return c.Err
}

// Clone returns a copy that shares nothing with f.
func (f Force) Clone() Force {
	f.Reach = f.clone()
	for i := range f.Curves {
		f.Curves[i] = slices.Clone(f.Curves[i])
	}
	return f
}

// Across samples the curves over a stretch of time.
func (f *Force) Across(from, length float64) rig.Vec3 {
	result := f.curvesAt(from + length)
	if f.Sampling == SampleSingle {
		return result
	}
	for i := 1; i < f.Samples; i++ {
		switch sample := f.curvesAt(from + length*float64(i)/float64(f.Samples)); f.Sampling {
		case SampleMax:
			result = result.Max(sample)
		case SampleMin:
			result = result.Min(sample)
		default:
			result = result.Lerp(sample, 1/float64(i+1))
		}
	}
	return result
}

func (f *Force) curvesAt(time float64) rig.Vec3 {
	end := 0.0
	for _, curve := range f.Curves {
		if len(curve) > 0 {
			end = max(end, curve[len(curve)-1].Time)
		}
	}
	if end > 0 && time > end {
		time = math.Mod(time, end)
	}
	var v [3]float64
	for i, curve := range f.Curves {
		if len(curve) > 0 {
			v[i] = curve.At(time)
		}
	}
	return rig.V(v[0], v[1], v[2])
}
