package param

// CameraDef is the camera at step 0. It overrides what a script sets in that step.
type CameraDef struct {
	Target      *Vector  `toml:"target,omitempty" label:"Looks at" help:"The point that it looks at."`
	Rotation    *Vector  `toml:"rotation,omitempty" unit:"°" label:"Rotation" help:"X looks down, Y orbits and Z rolls."`
	Distance    *float64 `toml:"distance,omitempty" slider:"1,300" taper:"curved" digits:"1" label:"Distance"`
	FieldOfView *float64 `toml:"fov,omitempty" range:"0.001,179.999" slider:"5,90" unit:"°" label:"Lens" help:"The vertical field of view."`

	Follow     string   `toml:"follow,omitempty" label:"Follows" help:"A model's alias. The camera travels as far as its bone is from where it rests."`
	FollowBone string   `toml:"follow_bone,omitempty" label:"Bone" help:"By default the upper body."`
	FollowLag  *float64 `toml:"follow_lag,omitempty" range:"0,60" slider:"0,3" unit:"s" label:"Lag" help:"How far behind the bone the camera is. 0.5 by default."`

	Motion         string   `toml:"motion,omitempty" message:"-" file:"yes" help:"A VMD file with camera, light or self-shadow keys."`
	HeightOffset   *float64 `toml:"height_offset,omitempty" slider:"-10,10" digits:"2" label:"Raise" help:"Lifts a camera motion, in units of 8 cm."`
	DistanceOffset *float64 `toml:"distance_offset,omitempty" slider:"-30,30" digits:"1" label:"Pull back" help:"Moves a camera motion away from what it looks at."`
}

// CameraPlace is the keys of the rows of CameraDef that make a view.
var CameraPlace = []string{"target", "rotation", "distance", "fov"}

// StageDef is the surroundings and the light.
type StageDef struct {
	Model          string   `toml:"model,omitempty" message:"-" file:"yes" label:"Stage model"`
	Position       *Vector  `toml:"position,omitempty" label:"Position" help:"Of the stage model."`
	Rotation       *Vector  `toml:"rotation,omitempty" unit:"°" label:"Rotation" help:"Of the stage model."`
	Scale          *float64 `toml:"scale,omitempty" range:"0.001,1000" slider:"0.1,10" unit:"×" label:"Scale" help:"Of the stage model."`
	Floor          string   `toml:"floor,omitempty" message:"-" file:"yes" label:"Floor image"`
	Wall           string   `toml:"wall,omitempty" message:"-" file:"yes" label:"Wall image"`
	Border         string   `toml:"border,omitempty" message:"-" file:"yes"`
	Size           *Vector  `toml:"size,omitempty" digits:"0" label:"Stage size" help:"Half the width, half the depth, and the height."`
	Background     *Vector  `toml:"background,omitempty" color:"yes" label:"Background"`
	Grid           *bool    `toml:"grid,omitempty" label:"Floor grid"`
	FloorCollision *bool    `toml:"floor_collision,omitempty" label:"Hair and cloth stay above the floor"`
	LightMotion    string   `toml:"light_motion,omitempty" message:"-" file:"yes" help:"A VMD file with light keys."`
	LightDirection *Vector  `toml:"light_direction,omitempty" keyed:"direction" label:"Light from"` // toward the light
	LightColor     *Vector  `toml:"light_color,omitempty" color:"yes" label:"Light colour"`
	ShadowDensity  *float64 `toml:"shadow_density,omitempty" slider:"0,1" label:"Ground shadow"`
	SelfShadow     *bool    `toml:"self_shadow,omitempty" label:"Self shadow"`
	EdgeWidth      *float64 `toml:"edge_width,omitempty" slider:"0,4" unit:"×" label:"Edge width"`
	Subtitles      *bool    `toml:"subtitles,omitempty" label:"Subtitles" help:"Shows the words that models speak."`
}

// Place is where a model stands: the rows of its table that MODEL_PLACE and MODEL_SET set.
type Place struct {
	Position *Vector  `toml:"position" digits:"1" label:"Position" help:"In units of 8 cm. +Z is toward the default camera."`
	Rotation *Vector  `toml:"rotation" unit:"°" label:"Rotation" help:"Degrees about X, Y and Z."`
	Scale    *float64 `toml:"scale" range:"0.001,1000" slider:"0.1,10" unit:"×" label:"Scale"`
}

// MotionDef is a layer that plays from step 0, or from when a message adds its model.
type MotionDef struct {
	Alias      string   `toml:"alias,required" message:"-"`
	File       string   `toml:"file,required" message:"-" file:"yes"`
	Part       bool     `toml:"part,omitempty" message:"-"`
	Loop       bool     `toml:"loop,omitempty" message:"-"`
	Hold       bool     `toml:"hold,omitempty" message:"-" help:"It stays at its last frame."`
	Together   bool     `toml:"together,omitempty" message:"-" help:"It is one file of a dance: it lasts as long as the longest, and its keys at frame 0 count."`
	Smooth     *bool    `toml:"smooth,omitempty" message:"-"`
	Reposition bool     `toml:"reposition,omitempty" message:"-"`
	Priority   float64  `toml:"priority,omitempty" slider:"-10,10" keyed:"no" digits:"0" label:"Priority" help:"Higher wins. Among equals, the one added later."`
	Mode       *string  `toml:"mode,omitempty" choices:"REPLACE,ADD,MUL" label:"Blend mode" help:"REPLACE hides the layers below, and ADD adds to them. MUL moves morphs toward 1, and replaces bones."`
	Rate       *float64 `toml:"rate,omitempty" range:"-1000,1000" slider:"0,2" label:"Blend rate" help:"Scales the movement: 0.5 is half way to the rest pose."`
	Speed      *float64 `toml:"speed,omitempty" range:"0," slider:"0,3" unit:"×" taper:"even" label:"Speed"`
}

// MorphWeight holds a morph at a weight, whatever the motions say.
type MorphWeight struct {
	Name   string  `toml:"name,required" message:"-"`
	Weight float64 `toml:"weight" slider:"0,1" label:"Weight"`
}
