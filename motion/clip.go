package motion

// FramesPerSecond is the rate at which keys are numbered.
const FramesPerSecond = 30

// Clip is a motion that is bound to no model. It is read-only once built. Every list of keys is
// sorted by frame and holds a frame once, no track is empty, and every number is finite.
type Clip struct {
	Bones      []BoneTrack
	Morphs     []MorphTrack
	IK         []SwitchTrack // by the name of the IK bone
	Visible    []SwitchKey
	Camera     []CameraKey
	Light      []LightKey
	SelfShadow []SwitchKey
}

// Curve eases a segment: x1, y1, x2, y2 of a cubic Bézier from (0,0) to (127,127).
type Curve [4]uint8

// Linear returns the curve that does not ease.
func Linear() Curve { return Curve{20, 20, 107, 107} }

// BoneTrack moves one bone.
type BoneTrack struct {
	Name string
	Keys []BoneKey
	// Stored is set only where Name lost something for display, such as the half character that
	// ends a name cut by its file. Matching needs it.
	Stored string
}

// BoneKey is a bone's movement from rest at one frame.
type BoneKey struct {
	Frame  uint32
	Pos    [3]float32
	Rot    [4]float32 // x, y, z, w, of length 1
	Curves [4]Curve   // X, Y, Z and rotation, for the segment that ends here
	// Keyed takes the bone away from physics, from this key until the next.
	Keyed bool
}

// MorphTrack weights one morph.
type MorphTrack struct {
	Name   string
	Keys   []MorphKey
	Stored string // as in BoneTrack
}

// MorphKey is a morph's weight at one frame.
type MorphKey struct {
	Frame  uint32
	Weight float32
}

// SwitchTrack turns one IK controller on and off.
type SwitchTrack struct {
	Name   string
	Keys   []SwitchKey
	Stored string // as in BoneTrack
}

// SwitchKey holds until the next one.
type SwitchKey struct {
	Frame uint32
	On    bool
}

// CameraKey places the eye at Target + Ry(-y)·Rx(-x)·Rz(-z)·(0, 0, Distance).
type CameraKey struct {
	Frame        uint32
	Target       [3]float32
	Rotation     [3]float32 // radians
	Distance     float32    // usually negative
	FieldOfView  float32    // vertical, in degrees
	Orthographic bool
	Curves       [6]Curve // X, Y, Z, rotation, distance and field of view
}

// LightKey is the scene's light at one frame.
type LightKey struct {
	Frame     uint32
	Color     [3]float32
	Direction [3]float32 // the way that the light travels
}

// Names says which bone, morph or IK bone of one model each track of a clip drives.
// An entry is rig.None where the model has no such name.
type Names struct {
	Bones, Morphs, IK []int
}
