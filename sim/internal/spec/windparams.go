package spec

import (
	"math"
	"strings"

	"github.com/kazami/kazami/rig"
)

// WindParams are the numbers of a procedural wind. Its forces are speeds, in cm/s: at 60 steps a
// second, 16.3 pushes as hard as Earth's gravity pulls. [WindParam.Info] describes each.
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
		p.Store(param, windInfos[param].Default)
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

// WindInfo describes a parameter to a user.
type WindInfo struct {
	Name                 string // in KawaiiPhysics
	Term                 string // the heading that it goes under
	Unit, Help           string
	Kind                 ValueKind
	Default              WindValue
	Min, Max             float64 // of what is accepted
	SliderMin, SliderMax float64
	Simple               bool // shown in Simple mode
	Preset               bool // set by a preset
	Shared               bool // taken from a publisher
}

const ShortestPeriod = 0.01

func forceInfo(name, term string, simple bool, help string) WindInfo {
	return WindInfo{Name: name, Term: term, Unit: "cm/s", Help: help, Max: Largest, SliderMax: 50, Simple: simple, Preset: true, Shared: true}
}

func periodInfo(name, term string, initial, slider float64, simple, preset bool, help string) WindInfo {
	return WindInfo{
		Name: name, Term: term, Unit: "s", Help: help, Default: WindValue{initial}, Min: ShortestPeriod, Max: Largest,
		SliderMin: ShortestPeriod, SliderMax: slider, Simple: simple, Preset: preset, Shared: true,
	}
}

func phaseInfo(name, term string) WindInfo {
	return WindInfo{
		Name: name, Term: term, Unit: "°", Help: "Where in its period the wave starts. Give groups different ones to take them out of step.",
		Min: -Largest, Max: Largest, SliderMin: -360, SliderMax: 360,
	}
}

var windInfos = [WindParamCount]WindInfo{
	WindEnabled: {
		Name: "bIsEnabled", Term: "General", Help: "Whether the wind blows. Its clock runs either way.",
		Kind: Switch, Default: WindValue{1}, Max: 1, SliderMax: 1, Simple: true,
	},
	WindDirection: {
		Name: "WindDirection", Term: "Direction", Help: "Where the wind blows toward. Its length does not matter, but zero is no wind.",
		Kind: Vector, Default: WindValue{1}, Min: -Largest, Max: Largest, SliderMin: -1, SliderMax: 1, Simple: true, Shared: true,
	},
	WindDirectionNoiseAngle: {
		Name: "WindDirectionNoiseAngle", Term: "Direction", Unit: "°", Help: "How far the direction wanders.",
		Max: Largest, SliderMax: 90, Preset: true, Shared: true,
	},
	WindDirectionNoisePeriod: periodInfo("WindDirectionNoisePeriod", "Direction", 1, 10, false, false, "Time from one wandering direction to the next."),
	ConstantForce:            forceInfo("ConstantForce", "Constant", true, "The steady push. 16.3 is as strong as gravity."),
	SwayForce:                forceInfo("SwayForce", "Sway", false, "A wave that swings the whole chain together."),
	SwayPeriod:               periodInfo("SwayPeriod", "Sway", 1, 10, false, true, "Time for one sway there and back."),
	SwayPhaseOffset:          phaseInfo("SwayPhaseOffset", "Sway"),
	RippleForce:              forceInfo("RippleForce", "Ripple", true, "A wave that runs from the root to the tip."),
	RipplePeriod:             periodInfo("RipplePeriod", "Ripple", 1, 10, true, true, "Time from one ripple to the next."),
	RipplePhaseOffset:        phaseInfo("RipplePhaseOffset", "Ripple"),
	RippleTipPhaseDelay: {
		Name: "RippleTipPhaseDelay", Term: "Ripple", Unit: "°", Help: "How far the tip lags behind the root. 360 puts one whole wave on the chain.",
		Default: WindValue{180}, Min: -Largest, Max: Largest, SliderMax: 720, Simple: true, Preset: true, Shared: true,
	},
	StrengthCycleRange: {
		Name: "StrengthCycleRange", Term: "StrengthCycle", Unit: "×", Help: "Constant, sway and ripple slowly swell between these two factors.",
		Kind: Interval, Default: WindValue{1, 1}, Max: Largest, SliderMax: 3, Preset: true, Shared: true,
	},
	StrengthCyclePeriod:      periodInfo("StrengthCyclePeriod", "StrengthCycle", 10, 60, false, true, "Time from one swell to the next."),
	StrengthCyclePhaseOffset: phaseInfo("StrengthCyclePhaseOffset", "StrengthCycle"),
	RandomForce:              forceInfo("RandomForce", "Random", true, "Smooth noise added to the strength."),
	RandomForcePeriod:        periodInfo("RandomForcePeriod", "Random", 0.5, 5, true, true, "Time from one random value to the next."),
	WindTimeScale: {
		Name: "TimeScale", Term: "General", Unit: "×", Help: "How fast the wind's clock runs. 0 freezes it.",
		Default: WindValue{1}, Max: Largest, SliderMax: 3,
	},
	WindSeed: {
		Name: "Seed", Term: "General", Help: "Chooses the noise. The same seed always gives the same wind.",
		Kind: Integer, Min: math.MinInt32, Max: math.MaxInt32, SliderMax: 10000,
	},
}

// Info describes the parameter.
func (p WindParam) Info() WindInfo { return windInfos[p] }

// String returns the name in KawaiiPhysics.
func (p WindParam) String() string { return windInfos[p].Name }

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
	info := &windInfos[p]
	for _, element := range v[:info.Kind.Len()] {
		c.Within(info.Name, element, info.Min, info.Max)
		if (info.Kind == Switch || info.Kind == Integer) && element != Clamp(math.Trunc(element), info.Min, info.Max) {
			c.Fail("%s must be a whole number from %.0f to %.0f, not %v", info.Name, info.Min, info.Max, element)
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
