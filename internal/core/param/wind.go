package param

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// WindShape is the 11 parameters that a preset sets.
type WindShape struct {
	ConstantForce           *float64    `range:"0," slider:"0,50" unit:"cm/s" label:"Constant" help:"The steady push. 16.3 is as strong as gravity."`
	SwayForce               *float64    `range:"0," slider:"0,50" unit:"cm/s" label:"Sway" help:"A wave that swings the whole chain together."`
	SwayPeriod              *float64    `range:"0.01," slider:"0.01,10" unit:"s" label:"Sway period" help:"Time for one sway there and back."`
	RippleForce             *float64    `range:"0," slider:"0,50" unit:"cm/s" label:"Ripple" help:"A wave that runs from the root to the tip."`
	RipplePeriod            *float64    `range:"0.01," slider:"0.01,10" unit:"s" label:"Ripple period" help:"Time from one ripple to the next."`
	RippleTipPhaseDelay     *float64    `slider:"0,720" unit:"°" label:"Tip delay" help:"How far the tip lags behind the root. 360 puts one whole wave on the chain."`
	StrengthCycleRange      *[2]float64 `def:"StrengthCycleMin+StrengthCycleMax" range:"0," slider:"0,3" unit:"×" label:"Cycle" labels:"Cycle, weakest|Cycle, strongest" help:"Constant, sway and ripple slowly swell between these two factors."`
	StrengthCyclePeriod     *float64    `range:"0.01," slider:"0.01,60" unit:"s" label:"Cycle period" help:"Time from one swell to the next."`
	RandomForce             *float64    `range:"0," slider:"0,50" unit:"cm/s" label:"Random" help:"Smooth noise added to the strength."`
	RandomForcePeriod       *float64    `range:"0.01," slider:"0.01,5" unit:"s" label:"Random period" help:"Time from one random value to the next."`
	WindDirectionNoiseAngle *float64    `def:"DirectionNoiseAngle" range:"0," slider:"0,90" unit:"°" label:"Wander" help:"How far the direction wanders."`
}

// WindValues is every parameter of a procedural wind.
type WindValues struct {
	Enabled       *bool   `label:"Wind on" help:"Whether the wind blows. Its clock runs either way."`
	WindDirection *Vector `def:"Direction" keyed:"direction" label:"Blows toward" help:"Where the wind blows toward. Its length does not matter, but zero is no wind."`
	WindShape
	WindDirectionNoisePeriod *float64 `def:"DirectionNoisePeriod" range:"0.01," slider:"0.01,10" unit:"s" label:"Wander period" help:"Time from one wandering direction to the next."`
	SwayPhaseOffset          *float64 `slider:"-360,360" unit:"°" label:"Sway phase" help:"Where in its period the wave starts. Give groups different ones to take them out of step."`
	RipplePhaseOffset        *float64 `slider:"-360,360" unit:"°" label:"Ripple phase" help:"Where in its period the wave starts. Give groups different ones to take them out of step."`
	StrengthCyclePhaseOffset *float64 `slider:"-360,360" unit:"°" label:"Cycle phase" help:"Where in its period the wave starts. Give groups different ones to take them out of step."`
	TimeScale                *float64 `range:"0," slider:"0,3" unit:"×" label:"Time scale" help:"How fast the wind's clock runs. 0 freezes it."`
	Seed                     *int     `slider:"0,10000" label:"Seed" help:"Chooses the noise. The same seed always gives the same wind."`
}

// Reach is where a wind or a force acts.
type Reach struct {
	ExternalForceSpace        *string   `def:"Space" choices:"WorldSpace,ComponentSpace,BoneSpace" label:"Direction follows" labels:"The world|The model|Each bone" help:"Whether the direction stays put, or turns with the model or with each bone."`
	ForceRateByBoneLengthRate *Curve    `def:"Rate" label:"Along the chain" help:"Scales the push from the root to the tip."`
	ApplyBoneFilter           *[]string `def:"Only" label:"Only these bones" help:"Single bones, not what hangs from them. With none listed, all are pushed."`
	IgnoreBoneFilter          *[]string `def:"Ignore" label:"Not these bones" help:"These are never pushed."`
}

// Wind is a procedural wind on a group.
type Wind struct {
	WindValues
	Reach
	WindSource    *string `def:"Source" choices:"Local,Shared,Auto" label:"Takes its values" labels:"From itself|Shared, or warn|Shared, if any" help:"A follower takes the strength, direction, clock and gusts of the shared wind."`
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
	return err == nil && (which.Rule().Shared || which == sim.WindTimeScale)
}

// WindOf describes a wind of package sim, as when it has been read from Unreal text.
func WindOf(wind sim.Wind, skeleton *rig.Skeleton) (table Wind) {
	Describe(&table, &wind, skeleton)
	return table
}

// WindValuesOf describes a wind's parameters.
func WindValuesOf(params sim.WindParams) (table WindValues) {
	Describe(&table, &params, nil)
	return table
}
