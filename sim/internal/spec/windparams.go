package spec

import (
	"math"
	"strings"

	"github.com/kazami/kazami/rig"
)

// WindParams are the numbers of a procedural wind. Its forces are speeds, in cm/s: at 60 steps a
// second, 16.3 pushes as hard as Earth's gravity pulls.
type WindParams struct {
	Enabled                                                           bool
	Direction                                                         rig.Vec3 // that it blows toward; zero is no wind
	DirectionNoiseAngle, DirectionNoisePeriod                         float64
	ConstantForce                                                     float64
	SwayForce, SwayPeriod, SwayPhaseOffset                            float64
	RippleForce, RipplePeriod, RipplePhaseOffset, RippleTipPhaseDelay float64
	StrengthCycleMin, StrengthCycleMax                                float64
	StrengthCyclePeriod, StrengthCyclePhaseOffset                     float64
	RandomForce, RandomForcePeriod                                    float64
	TimeScale                                                         float64
	Seed                                                              int32

	Leads PeriodLeads // of a wind as it blows; see WindUpdate.KeepPhase
}

// DefaultWindParams returns an enabled wind along +X with no strength.
func DefaultWindParams() WindParams {
	var p WindParams
	for param := range WindParamCount {
		p.Store(param, windRules[param].Default)
	}
	return p
}

// WindParam names one of them. Range over [WindParamCount] for all.
type WindParam uint8

// The wind parameters.
const (
	WindEnabled WindParam = iota
	WindDirection
	WindDirectionNoiseAngle
	WindDirectionNoisePeriod
	ConstantForce
	SwayForce
	SwayPeriod
	SwayPhaseOffset
	RippleForce
	RipplePeriod
	RipplePhaseOffset
	RippleTipPhaseDelay
	StrengthCycleRange
	StrengthCyclePeriod
	StrengthCyclePhaseOffset
	RandomForce
	RandomForcePeriod
	WindTimeScale
	WindSeed
	WindParamCount
)

// WindValue is the value of any parameter, in as many of its first elements as its kind has.
type WindValue [3]float64

// ValueKind is what a parameter holds.
type ValueKind uint8

// The kinds of value.
const (
	Number   ValueKind = iota
	Switch             // 0 or 1
	Integer            // a whole number
	Interval           // Min and Max
	Vector             // X, Y and Z in the files' axes
)

// Len returns how many elements of a WindValue are used.
func (k ValueKind) Len() int { return [...]int{1, 1, 1, 2, 3}[k] }

// WindRule is what the solver accepts for a parameter, and who sets it. What a user is told of it is in the schema.
type WindRule struct {
	Name     string // in KawaiiPhysics
	Kind     ValueKind
	Default  WindValue
	Min, Max float64
	Preset   bool // set by a preset
	Shared   bool // taken from a publisher
}

// ShortestPeriod is the least of every period, in seconds.
const ShortestPeriod = 0.01

func amountRule(name string) WindRule {
	return WindRule{Name: name, Max: Largest, Preset: true, Shared: true}
}
func phaseRule(name string) WindRule { return WindRule{Name: name, Min: -Largest, Max: Largest} }

func periodRule(name string, initial float64, preset bool) WindRule {
	return WindRule{Name: name, Default: WindValue{initial}, Min: ShortestPeriod, Max: Largest, Preset: preset, Shared: true}
}

var windRules = [WindParamCount]WindRule{
	WindEnabled:              {Name: "bIsEnabled", Kind: Switch, Default: WindValue{1}, Max: 1},
	WindDirection:            {Name: "WindDirection", Kind: Vector, Default: WindValue{1}, Min: -Largest, Max: Largest, Shared: true},
	WindDirectionNoiseAngle:  amountRule("WindDirectionNoiseAngle"),
	WindDirectionNoisePeriod: periodRule("WindDirectionNoisePeriod", 1, false),
	ConstantForce:            amountRule("ConstantForce"),
	SwayForce:                amountRule("SwayForce"),
	SwayPeriod:               periodRule("SwayPeriod", 1, true),
	SwayPhaseOffset:          phaseRule("SwayPhaseOffset"),
	RippleForce:              amountRule("RippleForce"),
	RipplePeriod:             periodRule("RipplePeriod", 1, true),
	RipplePhaseOffset:        phaseRule("RipplePhaseOffset"),
	RippleTipPhaseDelay:      {Name: "RippleTipPhaseDelay", Default: WindValue{180}, Min: -Largest, Max: Largest, Preset: true, Shared: true},
	StrengthCycleRange:       {Name: "StrengthCycleRange", Kind: Interval, Default: WindValue{1, 1}, Max: Largest, Preset: true, Shared: true},
	StrengthCyclePeriod:      periodRule("StrengthCyclePeriod", 10, true),
	StrengthCyclePhaseOffset: phaseRule("StrengthCyclePhaseOffset"),
	RandomForce:              amountRule("RandomForce"),
	RandomForcePeriod:        periodRule("RandomForcePeriod", 0.5, true),
	WindTimeScale:            {Name: "TimeScale", Default: WindValue{1}, Max: Largest},
	WindSeed:                 {Name: "Seed", Kind: Integer, Min: math.MinInt32, Max: math.MaxInt32},
}

// Rule returns that of the parameter.
func (p WindParam) Rule() WindRule { return windRules[p] }

// String returns the name in KawaiiPhysics.
func (p WindParam) String() string { return windRules[p].Name }

// ParseWindParam finds a parameter by name, in any case. Enabled also names bIsEnabled.
func ParseWindParam(name string) (WindParam, error) {
	if strings.EqualFold(name, "Enabled") {
		return WindEnabled, nil
	}
	var names [WindParamCount]string
	for p := range WindParamCount {
		names[p] = p.String()
	}
	return ParseEnum[WindParam]("wind parameter", names[:], name)
}

func (p *WindParams) number(param WindParam) *float64 {
	return [WindParamCount]*float64{
		WindDirectionNoiseAngle: &p.DirectionNoiseAngle, WindDirectionNoisePeriod: &p.DirectionNoisePeriod,
		ConstantForce: &p.ConstantForce,
		SwayForce:     &p.SwayForce, SwayPeriod: &p.SwayPeriod, SwayPhaseOffset: &p.SwayPhaseOffset,
		RippleForce: &p.RippleForce, RipplePeriod: &p.RipplePeriod,
		RipplePhaseOffset: &p.RipplePhaseOffset, RippleTipPhaseDelay: &p.RippleTipPhaseDelay,
		StrengthCyclePeriod: &p.StrengthCyclePeriod, StrengthCyclePhaseOffset: &p.StrengthCyclePhaseOffset,
		RandomForce: &p.RandomForce, RandomForcePeriod: &p.RandomForcePeriod,
		WindTimeScale: &p.TimeScale,
	}[param]
}

// Get returns one parameter.
func (p WindParams) Get(param WindParam) WindValue {
	switch param {
	case WindEnabled:
		if p.Enabled {
			return WindValue{1}
		}
		return WindValue{}
	case WindDirection:
		return WindValue{p.Direction.X, p.Direction.Y, p.Direction.Z}
	case StrengthCycleRange:
		return WindValue{p.StrengthCycleMin, p.StrengthCycleMax}
	case WindSeed:
		return WindValue{float64(p.Seed)}
	}
	return WindValue{*p.number(param)}
}

// Store changes one parameter without a check.
func (p *WindParams) Store(param WindParam, v WindValue) {
	switch param {
	case WindEnabled:
		p.Enabled = v[0] != 0
	case WindDirection:
		p.Direction = rig.V(v[0], v[1], v[2])
	case StrengthCycleRange:
		p.StrengthCycleMin, p.StrengthCycleMax = v[0], v[1]
	case WindSeed:
		p.Seed = int32(v[0])
	default:
		*p.number(param) = v[0]
	}
}

// Set changes one parameter, unless the value is out of range or not a number.
func (p *WindParams) Set(param WindParam, v WindValue) error {
	err := param.check(v)
	if err == nil {
		p.Store(param, v)
	}
	return err
}

func (p WindParam) check(v WindValue) error {
	var c Checker
	rule := &windRules[p]
	for _, element := range v[:rule.Kind.Len()] {
		c.Within(rule.Name, element, rule.Min, rule.Max)
		if (rule.Kind == Switch || rule.Kind == Integer) && element != Clamp(math.Trunc(element), rule.Min, rule.Max) {
			c.Fail("%s must be a whole number from %.0f to %.0f, not %v", rule.Name, rule.Min, rule.Max, element)
		}
	}
	return c.Err
}

// Validate names the first parameter that is out of range or not a number.
func (p WindParams) Validate() error { return p.Update().Validate() }

// Update returns the update that sets every parameter as p has it.
func (p WindParams) Update() WindUpdate {
	u := WindUpdate{Values: p}
	for param := range WindParamCount {
		u.Override[param] = true
	}
	return u
}

// WindUpdate changes the parameters that it overrides and leaves the rest. The zero value changes nothing.
type WindUpdate struct {
	Override [WindParamCount]bool
	Values   WindParams
	// KeepPhase makes each wave and noise go on from where it is when its period changes. Without it,
	// as in KawaiiPhysics, the phase is the clock over the period, so a changing period makes it race.
	KeepPhase bool
}

// Set overrides one more parameter, unless the value is out of range or not a number.
func (u *WindUpdate) Set(param WindParam, v WindValue) error {
	err := u.Values.Set(param, v)
	if err == nil {
		u.Override[param] = true
	}
	return err
}

// Validate names the first overridden parameter that is out of range or not a number.
func (u WindUpdate) Validate() error {
	for param := range WindParamCount {
		if !u.Override[param] {
			continue
		}
		if err := param.check(u.Values.Get(param)); err != nil {
			return err
		}
	}
	return nil
}

// With returns p after an update.
func (p WindParams) With(u WindUpdate) WindParams {
	for param := range WindParamCount {
		if u.Override[param] {
			p.Store(param, u.Values.Get(param))
		}
	}
	return p
}

// Sharing returns the publisher's parameters, with those that a subscriber keeps taken from p.
func (p *WindParams) Sharing(published WindParams, own *[WindParamCount]bool) WindParams {
	if *own != [WindParamCount]bool{} {
		enabled := published.Enabled
		published = published.With(WindUpdate{Override: *own, Values: *p})
		published.Enabled = enabled
		keep := func(period WindParam, lead *float64, kept float64) {
			if own[period] {
				*lead = kept
			}
		}
		keep(SwayPeriod, &published.Leads.Sway, p.Leads.Sway)
		keep(RipplePeriod, &published.Leads.Ripple, p.Leads.Ripple)
		keep(StrengthCyclePeriod, &published.Leads.Cycle, p.Leads.Cycle)
		keep(RandomForcePeriod, &published.Leads.Random, p.Leads.Random)
		keep(WindDirectionNoisePeriod, &published.Leads.Wander, p.Leads.Wander)
	}
	published.Enabled, published.Seed = p.Enabled && published.Enabled, p.Seed
	published.SwayPhaseOffset, published.RipplePhaseOffset = p.SwayPhaseOffset, p.RipplePhaseOffset
	published.StrengthCyclePhaseOffset = p.StrengthCyclePhaseOffset
	return published
}
