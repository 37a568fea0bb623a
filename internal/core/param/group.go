package param

import "github.com/kazami/kazami/sim"

// Settings are a group's six settings, or a multiplier's scales for them.
type Settings struct {
	Damping              *float64 `range:"0," slider:"0,1" digits:"3" taper:"curved" label:"Damping" help:"Share of its velocity that a particle loses in each step."`
	Stiffness            *float64 `range:"0," slider:"0,1" digits:"4" taper:"steep" label:"Stiffness" help:"Share of the way back to the pose that a particle moves in each step."`
	WorldDampingLocation *float64 `range:"0," slider:"0,1" label:"Ignores travel" help:"1 ignores the travel of the whole model, 0 feels all of it."`
	WorldDampingRotation *float64 `range:"0," slider:"0,1" label:"Ignores turning" help:"1 ignores the turning of the whole model, 0 feels all of it."`
	Radius               *float64 `range:"0," slider:"0,20" unit:"cm" label:"Thickness" help:"How far a particle stays from colliders."`
	LimitAngle           *float64 `range:"0," slider:"0,180" unit:"°" label:"Swing limit" help:"How far a bone may swing from its posed direction. 0 is no limit."`
}

// Group tunes the derived group of chains with that tag or, given Roots, defines a new one.
// The tag "*" tunes every group, and "Hair.*" all from Hair down.
type Group struct {
	Tag       string    `toml:"tag,required" message:"-" def:"-"`
	Enabled   *bool     `def:"-" help:"Whether it is simulated."`
	Solver    *string   `choices:"Natural,Kawaii" label:"Solver" help:"Natural looks right; Kawaii is for tuning that goes to Unreal."`
	Roots     *[]string `label:"Root bones" help:"Each stays in place, and all below it swings."`
	Exclude   *[]string `label:"Left out" help:"These do not swing, nor does what hangs from them."`
	TipLength *float64  `range:"0," slider:"0,30" unit:"cm" keyed:"no" label:"Tip length" help:"How far the last bone of each chain reaches. At 0 each has the length fitted to it."`

	WindAmount *float64 `range:"0,10" slider:"0,2" unit:"×" label:"Wind amount" help:"The share of the air that it feels, of the wind, gusts and fans alike. 1 is all of it."`

	Settings   `def:"Settings"`
	Bending    *float64 `range:"0,1" solver:"Natural" label:"Resists bending" help:"From limp to rigid. At 0.5 it bends as its author rigged it."`
	FollowBone *string  `def:",bone" label:"Travel is that of" help:"The bone whose travel and turning can be ignored; - is the model's placement alone."`

	DampingCurve              *Curve `def:"Curves.0"`
	StiffnessCurve            *Curve `def:"Curves.1"`
	WorldDampingLocationCurve *Curve `def:"Curves.2"`
	WorldDampingRotationCurve *Curve `def:"Curves.3"`
	RadiusCurve               *Curve `def:"Curves.4"`
	LimitAngleCurve           *Curve `def:"Curves.5"`

	Gravity             *Vector  `unit:"cm/s²" label:"Gravity" help:"The downward pull. Earth's is 980."`
	LegacyGravity       *bool    `label:"Legacy gravity" help:"As in older KawaiiPhysics: it pulls half as hard."`
	Support             *float64 `range:"0,1" label:"Keeps its shape" help:"The share of gravity that is carried. At 1 it keeps the shape that its author gave it; at 0 it hangs."`
	SupportCurve        *Curve
	SimpleExternalForce *Vector `def:"SimpleForce" unit:"cm/s" label:"Push" help:"A constant push beside the wind."`
	WorldCollision      *bool   `label:"Avoids the floor and scene colliders"`
	PlanarConstraint    *string `def:"Planar" choices:"None,X,Y,Z" label:"Swings in a plane" labels:"(none)|X|Y|Z" help:"Keeps each bone in the plane across this axis of its parent."`

	DerivedLinks *bool   `def:"-" label:"Use the fitted links" help:"They hold the columns of a skirt or a cloak together."`
	LinkTips     *bool   `label:"Link the tips too" help:"A link between two last bones also ties their tips."`
	Compliance   *string `choices:"Concrete,Wood,Leather,Tendon,Rubber,Muscle,Fat" label:"Made of" help:"How readily a link gives. The list runs from the hardest to the softest."`
	PassesBefore *int    `range:"0,64" slider:"0,8" solver:"Kawaii" label:"Passes before" help:"How often the links are tightened before the collisions."`
	PassesAfter  *int    `range:"0,64" slider:"0,8" solver:"Kawaii" label:"Passes after" help:"How often the links are tightened after the collisions."`

	BoneSubdivisionCount                   *int     `def:"Subdivision.Bones" range:"0,10" solver:"Kawaii" label:"Particles on a bone" help:"Inserted between its joints, so that a limb cannot slip through."`
	BoneSubdivisionSimulated               *bool    `def:"Subdivision.Simulated" solver:"Kawaii" when:"BoneSubdivisionCount" label:"They feel forces too" help:"Otherwise they only collide."`
	BoneSubdivisionDensifyByRadius         *bool    `def:"Subdivision.ByRadius" solver:"Kawaii" when:"BoneSubdivisionCount" label:"More, until they touch" help:"The count is then a minimum."`
	BoneConstraintSubdivisionCount         *int     `def:"Subdivision.Links" range:"0,10" solver:"Kawaii" label:"Particles on a link" help:"They collide, and hand the push on to the link's ends."`
	BoneConstraintSubdivisionFeedbackScale *float64 `def:"Subdivision.Feedback" range:"0,2" unit:"×" solver:"Kawaii" when:"BoneConstraintSubdivisionCount" label:"Push handed on"`

	Substepping               *bool    `solver:"Kawaii" label:"Steps of fixed length"`
	TargetFramerate           *int     `def:"Framerate" range:"1,1000" slider:"15,240" label:"Steps a second" help:"Damping, stiffness and wind act per step, so this changes the look."`
	MaxSubsteps               *int     `range:"1,64" slider:"1,16" label:"Most steps at once"`
	TimeScale                 *float64 `range:"0.01,10" unit:"×" label:"Time scale"`
	WarmUpFrames              *int     `def:"WarmUp" range:"0,3600" slider:"0,300" label:"Warm-up steps" help:"Run unseen at the start, so that it has settled in the first picture."`
	TeleportDistanceThreshold *float64 `def:"TeleportDistance" slider:"0,1000" unit:"cm" label:"Teleport distance" help:"A model that moves more than this in a step takes its chains along. 0 is off."`
	TeleportRotationThreshold *float64 `def:"TeleportAngle" slider:"0,180" unit:"°" label:"Teleport angle" help:"A model that moves more than this in a step takes its chains along. 0 is off."`
	MoveScale                 *Vector  `def:",plain" label:"Travel felt" help:"Scales the model's travel along each of its axes."`
	CutDistance               *float64 `range:"0," slider:"0,100" unit:"cm" label:"Cut distance" help:"A root that jumps by more than this, as at a loop's seam, takes its chains along. 0 is off."`
	CutAngle                  *float64 `range:"0," slider:"0,180" unit:"°" label:"Cut angle" help:"A root that jumps by more than this, as at a loop's seam, takes its chains along. 0 is off."`
	Suspended                 *bool    `def:"-" label:"Suspended" help:"Its time stands still and requests wait, as for a character out of sight in a game."`
	Interval                  *int     `def:"-" range:"1,1000000" slider:"1,10" label:"Every Nth step" help:"Runs it less often, as for a distant character in a game."`

	UnrealPreview *bool `def:"-" label:"Preview as exported" help:"It moves as the KawaiiPhysics node that is written for it: with the Kawaii solver, and without what a node cannot hold."`

	Winds     []Wind     `toml:"wind,omitempty"` // by position; every group has the first
	Forces    []Force    `toml:"force,omitempty"`
	Colliders []Collider `toml:"collider,omitempty"`
	Links     []Link     `toml:"link,omitempty"`
	SyncBones []SyncBone `toml:"sync,omitempty" unique:"yes" solver:"Kawaii"`
}

// Link ties two bones of a group sideways.
type Link struct {
	Bones      [2]string `toml:"bones,required" message:"-" def:"-"`
	Compliance *string   `choices:"Concrete,Wood,Leather,Tendon,Rubber,Muscle,Fat" label:"Made of" help:"How readily a link gives. The list runs from the hardest to the softest."`
	Length     *float64  `range:"0," slider:"0,50" unit:"cm" label:"Length" help:"At 0 it is their distance at rest."`
	Slack      *float64  `range:"0," slider:"0,20" unit:"cm" label:"Slack" help:"How far from that length they move freely."`
}

// SettingsOf describes the six settings.
func SettingsOf(settings sim.Settings) (table Settings) {
	Describe(&table, &settings, nil)
	return table
}
