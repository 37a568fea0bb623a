package param

// AtCamera is what a model's gaze or an IK goal is on when that is the camera.
const AtCamera = "@camera"

// Life is what a model does by itself, over its motions.
type Life struct {
	Blink      *bool    `toml:"blink" label:"Blink" help:"Gives way to a motion that blinks, and to eyes that smile."`
	Breathe    *bool    `toml:"breathe" label:"Breathe" help:"Also lowers arms that no motion has posed."`
	Gaze       *string  `toml:"gaze" label:"Look at" help:"@camera, or the alias of another model."`
	GazeWeight *float64 `toml:"gaze_weight" range:"0,1" label:"Gaze" help:"How far the head and the eyes leave the motion. 1 by default."`
	FitTravel  *bool    `toml:"fit_travel" label:"Fit travel to the legs" help:"Scales a dance's steps and crouches to this model's legs."`
	MotionLeg  *float64 `toml:"motion_leg" range:"0.1,1000" slider:"3,14" label:"Made for a leg of" help:"From hip to ankle, on the model that the motion was made for. The standard Miku's 9.4 by default."`
}

// ModelValues are the rows of a model's table that MODEL_SET sets.
type ModelValues struct {
	Place
	Life
	Visibility
}

// Visibility is what is left out of a model's pictures and exports.
type Visibility struct {
	Hidden *[]string `toml:"hidden" label:"Hidden materials" help:"By name, or by number as in #3."`
}

// TouchUp changes one bone from where the motions put it.
type TouchUp struct {
	Name     string  `toml:"name,required" message:"-"`
	Rotation *Vector `toml:"rotation" unit:"°" label:"Rotation" help:"About the bone's own X, Y and Z, which turn with the motion."`
	Position *Vector `toml:"position" label:"Position" help:"Along the axes of the bone's parent."`
}
