package spec

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Wind is a procedural wind on a group.
type Wind struct {
	WindParams
	Reach
	Source    WindSource
	SharedTag string // of the publisher that it follows, unless Source is Local
	// Own marks the parameters that it keeps while it follows one. KawaiiPhysics has no such thing.
	Own [WindParamCount]bool
}

// WindSource is where a wind takes its shared parameters, its clock and its gusts from.
type WindSource uint8

// The sources. Without a publisher both Shared and Auto blow as Local does.
const (
	Local  WindSource = iota
	Shared            // a missing publisher is reported by Group.Diagnose
	Auto
)

var sourceNames = []string{"Local", "Shared", "Auto"}

// String returns the constant's name.
func (s WindSource) String() string { return EnumName(sourceNames, s) }

// ParseWindSource is the inverse of String, in any case.
func ParseWindSource(name string) (WindSource, error) {
	return ParseEnum[WindSource]("wind source", sourceNames, name)
}

// DefaultWind returns a local wind in world space, along +X, with no strength.
func DefaultWind() Wind { return Wind{WindParams: DefaultWindParams(), SharedTag: DefaultSharedTag} }

// Validate names the first value that is out of range or not a number.
func (w Wind) Validate(skeleton *rig.Skeleton) error {
	c := Checker{w.WindParams.Validate()}
	c.reach(w.Reach, skeleton)
	c.Within("WindSource", float64(w.Source), 0, float64(Auto))
	if w.Source != Local {
		c.Tag("SharedWindTag", w.SharedTag)
	}
	return c.Err
}

// WindTerms are the parts of a wind's strength at one moment and one place on a chain.
type WindTerms struct{ Constant, Sway, Ripple, Cycle, Random, Gust float64 }

// Total returns the strength in cm/s, which may be negative.
func (t WindTerms) Total() float64 { return (t.Constant+t.Sway+t.Ripple)*t.Cycle + t.Random + t.Gust }

// Sample returns the terms at wind time t and a length rate, without gusts and whether or not it is enabled.
func (p WindParams) Sample(t, rate float64) WindTerms {
	terms := p.SampleUniform(t)
	terms.Ripple = wave(p.RippleForce, t+p.Leads.Ripple, p.RipplePeriod, p.RipplePhaseOffset-rate*p.RippleTipPhaseDelay)
	return terms
}

// SampleUniform returns the terms that are the same all along a chain.
func (p *WindParams) SampleUniform(t float64) WindTerms {
	terms := WindTerms{Constant: p.ConstantForce, Sway: wave(p.SwayForce, t+p.Leads.Sway, p.SwayPeriod, p.SwayPhaseOffset)}
	swell := (p.StrengthCycleMax - p.StrengthCycleMin) / 2
	terms.Cycle = p.StrengthCycleMin + swell + wave(swell, t+p.Leads.Cycle, p.StrengthCyclePeriod, p.StrengthCyclePhaseOffset)
	if p.RandomForce != 0 {
		terms.Random = p.RandomForce * noise(p.Seed, (t+p.Leads.Random)/max(p.RandomForcePeriod, ShortestPeriod), strengthChannel)
	}
	return terms
}

func wave(height, t, period, offset float64) float64 {
	if height == 0 {
		return 0
	}
	return height * math.Sin(WaveAngle(t, period, offset))
}

// WaveAngle returns the phase of a wave in radians, given an offset in degrees.
func WaveAngle(t, period, offset float64) float64 {
	return 2*math.Pi*t/max(period, ShortestPeriod) + offset*Degree
}

// DirectionAt returns the unit direction at wind time t, noise included, or zero if it has none.
func (p WindParams) DirectionAt(t float64) rig.Vec3 { return p.Cone().At(t + p.Leads.Wander) }

// Cone returns the wind's wandering direction.
func (p *WindParams) Cone() Cone {
	return Cone{p.Direction, p.DirectionNoiseAngle, max(p.DirectionNoisePeriod, ShortestPeriod), p.Seed}
}

// DefaultSharedTag is the tag under which a publisher and its subscribers meet unless they name another.
const DefaultSharedTag = "KawaiiPhysics.Shared.Default"

// PeriodLeads has, for each of a wind's rhythms, how far ahead of the wind's clock it runs, in seconds.
// They are zero until a period changes with KeepPhase.
type PeriodLeads struct{ Sway, Ripple, Cycle, Random, Wander float64 }
