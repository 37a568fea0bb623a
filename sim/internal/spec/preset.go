package spec

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// The tags of the built-in presets.
const (
	Breeze = presetPrefix + "Breeze"
	Strong = presetPrefix + "Strong"
	Storm  = presetPrefix + "Storm"

	presetPrefix = "KawaiiPhysics.WindPreset."
)

// Preset is a named wind. Only the 11 parameters marked [WindRule.Preset] count.
type Preset struct {
	Tag, Name string
	Wind      WindParams
}

// Update returns the request that applies the preset. It leaves the direction, the phases, the noise
// period, TimeScale and whether the wind is enabled.
func (p Preset) Update() WindUpdate {
	u := WindUpdate{Values: p.Wind}
	for param := range WindParamCount {
		u.Override[param] = windRules[param].Preset
	}
	return u
}

// Validate names the first value that is out of range or not a number, or a malformed tag.
func (p Preset) Validate() error {
	c := Checker{p.Update().Validate()}
	c.Tag("PresetTag", p.Tag)
	return c.Err
}

// Presets is a list to choose from. An empty one stands for the built-in presets.
type Presets []Preset

// BuiltinPresets returns Breeze, Strong and Storm.
func BuiltinPresets() Presets { return slices.Clone(builtinPresets) }

var builtinPresets = Presets{
	Builtin(Breeze, WindParams{
		ConstantForce: 2, SwayForce: 1, SwayPeriod: 3, RippleForce: 1, RipplePeriod: 1.2, RippleTipPhaseDelay: 120,
		StrengthCycleMin: 0.6, StrengthCycleMax: 1, StrengthCyclePeriod: 20, RandomForce: 0.5, RandomForcePeriod: 0.8, DirectionNoiseAngle: 5,
	}),
	Builtin(Strong, WindParams{
		ConstantForce: 8, SwayForce: 4, SwayPeriod: 1.6, RippleForce: 3, RipplePeriod: 0.5, RippleTipPhaseDelay: 120,
		StrengthCycleMin: 0.7, StrengthCycleMax: 1.3, StrengthCyclePeriod: 12, RandomForce: 2, RandomForcePeriod: 0.5, DirectionNoiseAngle: 10,
	}),
	Builtin(Storm, WindParams{
		ConstantForce: 15, SwayForce: 10, SwayPeriod: 0.9, RippleForce: 8, RipplePeriod: 0.3, RippleTipPhaseDelay: 180,
		StrengthCycleMin: 0.5, StrengthCycleMax: 1.6, StrengthCyclePeriod: 7, RandomForce: 6, RandomForcePeriod: 0.3, DirectionNoiseAngle: 20,
	}),
}

// Builtin returns a preset that is named after the end of its tag.
func Builtin(tag string, values WindParams) Preset {
	return Preset{tag, strings.TrimPrefix(tag, presetPrefix), DefaultWindParams().With(Preset{Wind: values}.Update())}
}

// Find returns the first preset of exactly that tag. A list with entries never falls back to the built-in ones.
func (list Presets) Find(tag string) (Preset, error) {
	if len(list) == 0 {
		list = builtinPresets
	}
	for _, preset := range list {
		if preset.Tag == tag && tag != "" {
			return preset, preset.Validate()
		}
	}
	tags := make([]string, len(list))
	for i, preset := range list {
		tags[i] = preset.Tag
	}
	return Preset{}, rig.UnknownName("wind preset", tag, tags)
}
