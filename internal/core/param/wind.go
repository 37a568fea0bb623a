package param

import "github.com/kazami/kazami/sim"

// WindShape is the 11 parameters that a preset sets.
type WindShape struct {
	ConstantForce           *float64    `label:"Constant"`
	SwayForce               *float64    `label:"Sway"`
	SwayPeriod              *float64    `label:"Sway period"`
	RippleForce             *float64    `label:"Ripple"`
	RipplePeriod            *float64    `label:"Ripple period"`
	RippleTipPhaseDelay     *float64    `label:"Tip delay"`
	StrengthCycleRange      *[2]float64 `def:"StrengthCycleMin+StrengthCycleMax" label:"Cycle, weakest"`
	StrengthCyclePeriod     *float64    `label:"Cycle period"`
	RandomForce             *float64    `label:"Random"`
	RandomForcePeriod       *float64    `label:"Random period"`
	WindDirectionNoiseAngle *float64    `def:"DirectionNoiseAngle" label:"Wander"`
}

// WindValues is every parameter of a procedural wind.
type WindValues struct {
	Enabled       *bool   `label:"Wind on"`
	WindDirection *Vector `def:"Direction" keyed:"direction" label:"Blows toward"`
	WindShape
	WindDirectionNoisePeriod *float64 `def:"DirectionNoisePeriod" label:"Wander period"`
	SwayPhaseOffset          *float64 `label:"Sway phase"`
	RipplePhaseOffset        *float64 `label:"Ripple phase"`
	StrengthCyclePhaseOffset *float64 `label:"Cycle phase"`
	TimeScale                *float64 `label:"Time scale"`
	Seed                     *int     `label:"Seed"`
}

// Reach is where a wind or a force acts.
type Reach struct {
	ExternalForceSpace        *string   `def:"Space" choices:"WorldSpace,ComponentSpace,BoneSpace" label:"Direction follows" help:"Whether the direction stays put, or turns with the model or with each bone."`
	ForceRateByBoneLengthRate *Curve    `def:"Rate" label:"Along the chain" help:"Scales the push from the root to the tip."`
	ApplyBoneFilter           *[]string `def:"Only" label:"Only these bones" help:"Single bones, not what hangs from them. With none listed, all are pushed."`
	IgnoreBoneFilter          *[]string `def:"Ignore" label:"Not these bones" help:"These are never pushed."`
}

// Wind is a procedural wind on a group.
type Wind struct {
	WindValues
	Reach
	WindSource    *string `def:"Source" choices:"Local,Shared,Auto" label:"Takes its values" help:"A follower takes the strength, direction, clock and gusts of the shared wind."`
	SharedWindTag *string `def:"SharedTag,shared" label:"Shared wind"`
}

// SharedWind is one wind for a model with its attachments, or for the whole scene.
type SharedWind struct {
	Tag            string  `toml:"tag,omitempty" message:"-" def:"-"` // empty is sim.DefaultSharedTag
	Model          *string `def:"-" label:"Serves" help:"A model's shared wind also serves what is attached to it."`
	Preset         *string `def:"-" label:"Starts from" help:"This preset is applied again at each re-initialisation."`
	FloorCollision *bool   `def:"-" label:"Floor" help:"Whether its followers avoid the floor."`
	WorldCollision *bool   `def:"-" label:"Colliders" help:"Whether its followers avoid the scene's colliders."`
	WindValues
}

// Preset is a named wind. A value that it leaves out is that of still air.
type Preset struct {
	Tag  string `toml:"tag,required" message:"-" def:"-"`
	Name string `toml:"name,omitempty" def:"-"`
	WindShape
}

// SharedTag expands the short forms of the default shared wind's tag.
func SharedTag(tag string) string {
	if tag == "" || tag == "Default" {
		return sim.DefaultSharedTag
	}
	return tag
}

// IsShared reports whether a wind that follows a shared one takes that key's value from there.
func IsShared(key string) bool {
	which, err := sim.ParseWindParam(key)
	return err == nil && (which.Info().Shared || which == sim.WindTimeScale)
}
