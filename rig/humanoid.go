package rig

// Side is the model's own left or right.
type Side uint8

// The sides. Left and Right index [Humanoid.Sides].
const (
	Left Side = iota
	Right
	Middle
)

// Humanoid says which bones make a human figure. One that the model lacks is None.
type Humanoid struct {
	Root   int // moves the whole model, IK goals included
	Centre int // carries the body about
	Groove int // below the centre, for its bobbing
	Hips   int
	Spine  int
	Chest  int
	Neck   int
	Head   int
	Eyes   int // turns both eyes, which inherit from it
	Sides  [2]Limbs
}

// Limbs are the bones that a figure has on each side.
type Limbs struct {
	Eye                             int
	Shoulder, Arm, Elbow, Wrist     int
	Fingers                         [4]int // the first joints, from the index to the little finger
	Leg, Knee, Ankle, Toe           int
	LegGoalParent, LegGoal, ToeGoal int // of the leg's IK
}

// Part is a part of the body.
type Part uint8

// The parts. Those from Shoulder on have a side.
const (
	NoPart Part = iota
	Hips
	Torso
	Neck
	Head
	Shoulder
	UpperArm
	Forearm
	Hand
	Thigh
	Shin
	Foot
)

var partNames = [...]string{"", "hips", "torso", "neck", "head", "shoulder", "upper arm", "forearm", "hand", "thigh", "shin", "foot"}

// String returns the part in English.
func (p Part) String() string { return partNames[p] }

// Sided reports whether a figure has two of the part.
func (p Part) Sided() bool { return p >= Shoulder }

// IsArm reports the upper arm, the forearm and the hand.
func (p Part) IsArm() bool { return UpperArm <= p && p <= Hand }

// IsLeg reports the thigh, the shin and the foot.
func (p Part) IsLeg() bool { return p >= Thigh }

// Place is where a bone is on the body.
type Place struct {
	Part Part
	Side Side
	// Bone is the one that gives the part: the bone itself, or its nearest ancestor that is a part of the body.
	// It is None with NoPart.
	Bone int
}

// String returns the place in English, as in "left forearm".
func (p Place) String() string { return [...]string{"left ", "right ", ""}[p.Side] + p.Part.String() }

// Humanoid returns the skeleton's standard bones.
func (s *Skeleton) Humanoid() *Humanoid { return &s.humanoid }

// Place returns the part of the body that a bone is, or hangs from: hair is on the head, and a sleeve on an arm.
func (s *Skeleton) Place(bone int) Place { return s.places[bone] }

// OnGround reports a bone that no part of the body carries: it has no parent, or only one that places the whole model.
func (s *Skeleton) OnGround(bone int) bool {
	parent := s.bones[bone].Parent
	return parent == None || isCarrier(s.bones[parent].Name)
}

// Vowel indexes [Face.Vowels].
type Vowel uint8

// The vowels of Japanese, in their usual order.
const (
	VowelA Vowel = iota
	VowelI
	VowelU
	VowelE
	VowelO
)

// Face says which morphs make the standard expressions. One that the model lacks is None.
type Face struct {
	Blink  int
	Smile  int // closes both eyes in an arch
	Vowels [5]int
	// Lids are all the morphs that close or replace an eye, Blink included, in order. Two at once push the lid through the cheek.
	Lids []int
}
