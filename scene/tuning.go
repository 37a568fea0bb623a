package scene

import (
	"slices"

	"github.com/kazami/kazami/sim"
)

// Tuning is what has been changed or added for one model, over what its file gives.
// Physics values are named as in KawaiiPhysics, with lengths in centimetres.
type Tuning struct {
	Groups   []Group       `toml:"group,omitempty"`
	IK       []Controller  `toml:"ik,omitempty"`
	Notifies []Notify      `toml:"notify,omitempty"`
	Morphs   []MorphWeight `toml:"morph,omitempty"`
}

// Curve is pairs of position and value, joined by straight lines.
type Curve [][2]float64

// Settings are a group's six settings, or a multiplier's scales for them.
type Settings struct {
	Damping              *float64
	Stiffness            *float64
	WorldDampingLocation *float64
	WorldDampingRotation *float64
	Radius               *float64
	LimitAngle           *float64
}

// Group tunes the derived group of chains with that tag or, given Roots, defines a new one.
// The tag "*" tunes every group, and "Hair.*" all from Hair down.
type Group struct {
	Tag       string `toml:"tag,required" message:"-"`
	Enabled   *bool
	Roots     *[]string
	Exclude   *[]string
	TipLength *float64
	Settings

	DampingCurve              *Curve
	StiffnessCurve            *Curve
	WorldDampingLocationCurve *Curve
	WorldDampingRotationCurve *Curve
	RadiusCurve               *Curve
	LimitAngleCurve           *Curve

	Gravity             *Vector
	LegacyGravity       *bool
	Support             *float64
	SupportCurve        *Curve
	SimpleExternalForce *Vector
	WorldCollision      *bool
	PlanarConstraint    *string `choices:"None,X,Y,Z"`

	DerivedLinks *bool
	LinkTips     *bool
	Compliance   *string `choices:"Concrete,Wood,Leather,Tendon,Rubber,Muscle,Fat"`
	PassesBefore *int
	PassesAfter  *int

	Substepping               *bool
	TargetFramerate           *int
	MaxSubsteps               *int
	TimeScale                 *float64
	WarmUpFrames              *int
	TeleportDistanceThreshold *float64
	TeleportRotationThreshold *float64
	MoveScale                 *Vector
	CutDistance               *float64
	CutAngle                  *float64
	Suspended                 *bool
	Interval                  *int // evaluate every Nth step

	Winds     []Wind     `toml:"wind,omitempty" message:"-"` // by position; every group has the first
	Forces    []Force    `toml:"force,omitempty" message:"-"`
	Colliders []Collider `toml:"collider,omitempty" message:"-"`
	Links     []Link     `toml:"link,omitempty" message:"-"`
}

// WindShape is the 11 parameters that a preset sets.
type WindShape struct {
	ConstantForce           *float64
	SwayForce               *float64
	SwayPeriod              *float64
	RippleForce             *float64
	RipplePeriod            *float64
	RippleTipPhaseDelay     *float64
	StrengthCycleRange      *[2]float64
	StrengthCyclePeriod     *float64
	RandomForce             *float64
	RandomForcePeriod       *float64
	WindDirectionNoiseAngle *float64
}

// WindValues is every parameter of a procedural wind.
type WindValues struct {
	Enabled       *bool
	WindDirection *Vector
	WindShape
	WindDirectionNoisePeriod *float64
	SwayPhaseOffset          *float64
	RipplePhaseOffset        *float64
	StrengthCyclePhaseOffset *float64
	TimeScale                *float64
	Seed                     *int
}

// Reach is where a wind or a force acts.
type Reach struct {
	ExternalForceSpace        *string `choices:"WorldSpace,ComponentSpace,BoneSpace"`
	ForceRateByBoneLengthRate *Curve
	ApplyBoneFilter           *[]string
	IgnoreBoneFilter          *[]string
}

// Wind is a procedural wind on a group.
type Wind struct {
	WindValues
	Reach
	WindSource    *string `choices:"Local,Shared,Auto"`
	SharedWindTag *string
}

// SharedWind is one wind for a model with its attachments, or for the whole scene.
type SharedWind struct {
	Tag    string  `toml:"tag,omitempty" message:"-"` // empty is sim.DefaultSharedTag
	Model  *string // the owner; without one it serves every model
	Preset *string // applied first, and again on re-initialisation
	// Which of the world's colliders its subscribers avoid.
	FloorCollision, WorldCollision *bool
	WindValues
}

// Preset is a named wind. A value that it leaves out is that of still air.
type Preset struct {
	Tag  string `toml:"tag,required" message:"-"`
	Name string `toml:"name,omitempty"`
	WindShape
}

// Force is a push other than wind.
type Force struct {
	Kind    *string `choices:"Basic,Curve,Gravity"`
	Enabled *bool
	Vector  *Vector
	Reach
	RandomForceScaleRange  *[2]float64
	Seed                   *int
	OneShot                *bool
	Interval               *float64
	CurveX, CurveY, CurveZ *Curve
	TimeScale              *float64
	CurveEvaluateType      *string `choices:"Single,Average,Max,Min"`
	SubstepCount           *int
}

// Collider changes the derived collider of that name, or adds one.
type Collider struct {
	Name           string `toml:"name,required" message:"-"`
	Enabled        *bool
	Shape          *string `choices:"Sphere,InnerSphere,Capsule,TaperedCapsule,Box,Plane"`
	DrivingBone    *string
	OffsetLocation *Vector
	OffsetRotation *Vector
	Radius         *float64
	EndRadius      *float64
	Length         *float64
	Extent         *Vector
	Only           *[]string // the bones that avoid it; empty means all
}

// Link ties two bones of a group sideways.
type Link struct {
	Bones      [2]string `toml:"bones,required" message:"-"`
	Compliance *string   `choices:"Concrete,Wood,Leather,Tendon,Rubber,Muscle,Fat"`
	Length     *float64
	Slack      *float64
}

// Notify ties a gust or a multiplier to a frame or a range of a motion.
type Notify struct {
	Name       string  `toml:"name,required" message:"-"`
	Motion     *string // the layer's alias; base by default
	Kind       *string `choices:"Gust,Pulse,Range"`
	Frame      *float64
	EndFrame   *float64
	FilterTags *[]string
	ExactMatch *bool
	Duration   *float64
	BlendIn    *float64 // a gust's rise
	BlendOut   *float64 // a gust's decay
	Strength   *float64
	Direction  *Vector
	SharedWind *string // sends the gust there instead
	Settings           // a multiplier's scales
	Weight     *Curve  // of a range by frame, in place of its blends
}

// Controller changes the model's own IK of that name or, given a tip, defines a new one.
type Controller struct {
	Name         string   `toml:"name,omitempty" message:"-"` // the tip's by default
	Tip          string   `toml:"tip,omitempty" message:"-"`
	Head         *string  `toml:"head"`
	Goal         *string  `toml:"goal"`
	Offset       *Vector  `toml:"offset"` // from the goal bone, or with none the goal itself
	Type         *string  `toml:"type" choices:"Position,LookAt"`
	Method       *string  `toml:"method" choices:"FABRIK,CCD,MMD"`
	Aim          *Vector  `toml:"aim"`
	Depth        *int     `toml:"depth"`
	Enabled      *bool    `toml:"enabled"`
	Weight       *float64 `toml:"weight"`
	WeightMorph  *string  `toml:"weight_morph"`
	Iterations   *int     `toml:"iterations"`
	AfterPhysics *bool    `toml:"after_physics"`
	Limits       []Limit  `toml:"limit,omitempty" message:"-"`
}

// Limit restricts one bone of a controller's chain, in degrees about X, Y and Z.
type Limit struct {
	Bone string  `toml:"bone,required" message:"-"`
	Min  *Vector `toml:"min"`
	Max  *Vector `toml:"max"`
	Bend *Vector `toml:"bend"` // the way that the joint prefers to fold
}

// MorphWeight holds a morph at a weight, whatever the motions say.
type MorphWeight struct {
	Name   string  `toml:"name,required"`
	Weight float64 `toml:"weight"`
}

func (t Tuning) clone() Tuning {
	t = Tuning{slices.Clone(t.Groups), slices.Clone(t.IK), slices.Clone(t.Notifies), slices.Clone(t.Morphs)}
	for i, g := range t.Groups {
		t.Groups[i].Winds, t.Groups[i].Forces = slices.Clone(g.Winds), slices.Clone(g.Forces)
		t.Groups[i].Colliders, t.Groups[i].Links = slices.Clone(g.Colliders), slices.Clone(g.Links)
	}
	for i, c := range t.IK {
		t.IK[i].Limits = slices.Clone(c.Limits)
	}
	return t
}

func (g Group) id() string                       { return g.Tag }
func (Group) withID(id string) Group             { return Group{Tag: id} }
func (p Preset) id() string                      { return p.Tag }
func (Preset) withID(id string) Preset           { return Preset{Tag: id} }
func (c Collider) id() string                    { return c.Name }
func (Collider) withID(id string) Collider       { return Collider{Name: id} }
func (n Notify) id() string                      { return n.Name }
func (Notify) withID(id string) Notify           { return Notify{Name: id} }
func (l Limit) id() string                       { return l.Bone }
func (Limit) withID(id string) Limit             { return Limit{Bone: id} }
func (m MorphWeight) id() string                 { return m.Name }
func (MorphWeight) withID(id string) MorphWeight { return MorphWeight{Name: id} }
func (Controller) withID(id string) Controller   { return Controller{Name: id} }
func (w SharedWind) id() string                  { return sharedTag(w.Tag) }

func (SharedWind) withID(id string) SharedWind {
	if id == sim.DefaultSharedTag {
		id = ""
	}
	return SharedWind{Tag: id}
}

// sharedTag expands the short forms of the default tag.
func sharedTag(tag string) string {
	if tag == "" || tag == "Default" {
		return sim.DefaultSharedTag
	}
	return tag
}

func (c Controller) id() string {
	if c.Name == "" {
		return c.Tip
	}
	return c.Name
}
