package spec

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// GroupDef describes a group of chains. Bones are indices into the skeleton. Start from
// [DefaultGroupDef] or a derivation.
type GroupDef struct {
	Tag     string // dotted, such as Hair.Front
	Roots   []int  // each follows the pose, and every bone below it is a particle
	Exclude []int  // left out, each with all below it

	// TipLength gives each last bone a further particle that far along it, without which it never turns.
	TipLength float64
	Tips      []Tip // take the place of TipLength for their bones

	Settings Settings
	Curves   [SettingCount]Curve // each scales its setting along the chain

	Gravity       rig.Vec3 // cm/s², world space; Earth's is 980 along -Y
	LegacyGravity bool     // gravity moves a particle by half as much
	SimpleForce   rig.Vec3 // cm/s, world space
	Winds         []Wind
	WindAmount    float64 // the share of the air that it feels: of winds, gusts and fans
	Forces        []Force

	Colliders      []Collider
	WorldCollision bool // also avoid the world colliders given to Evaluate
	Planar         Axis // keep each bone in the plane across this axis of its parent

	Links                     []Link
	Compliance                Compliance // of the links that name none
	LinkTips                  bool       // a link between two last bones also ties their tips
	PassesBefore, PassesAfter int        // over the links, around the collisions

	Subdivision Subdivision
	SyncBones   []SyncBone

	Substepping bool // steps of 1/Framerate; otherwise one step per evaluation
	Framerate   int
	MaxSubsteps int
	TimeScale   float64
	WarmUp      int // steps run at the start and after a reset, before anything is shown

	// A model that moves or turns by more than this in one evaluation takes its chains along. 0 is off.
	TeleportDistance, TeleportAngle float64
	MoveScale                       rig.Vec3 // of the model's travel, per model axis

	// Support is the share of gravity that a force along each bone's own up carries, scaled by
	// SupportCurve. At 1 an upright model keeps its authored shape, and a leaning one still feels its weight.
	Support      float64
	SupportCurve Curve

	// A root that moves or turns by this much more than in the evaluation before has been cut to a new
	// pose, as at a loop's seam, and takes the chains along. So has a collider, at twice the distance.
	// 0 is off. KawaiiPhysics has no such rule.
	CutDistance, CutAngle float64

	Solver Solver
	// Bending is how much a chain resists being bent, from 0 for limp to 1 for rigid, with 0.5 as it was rigged.
	// Only Natural reads it.
	Bending float64
	// FollowBone names the bone whose travel and turning count as the model's, for WorldDampingLocation and
	// WorldDampingRotation. Without one only the placement counts.
	FollowBone string

	// Anatomy is what a derivation for Natural has found out about the model. Without it Natural takes every
	// bone for a plain rod.
	Anatomy *Anatomy
}

// Tip is a particle beyond a last bone.
type Tip struct {
	Bone   int
	Offset rig.Vec3 // in the bone's frame; zero for no tip
}

// Axis is one of a bone's own axes, or none.
type Axis uint8

// The axes.
const (
	NoAxis Axis = iota
	AxisX
	AxisY
	AxisZ
)

var axisNames = []string{"None", "X", "Y", "Z"}

// String returns None, X, Y or Z.
func (a Axis) String() string { return EnumName(axisNames, a) }

// ParseAxis is the inverse of String, in any case.
func ParseAxis(name string) (Axis, error) { return ParseEnum[Axis]("axis", axisNames, name) }

// DefaultGroupDef returns the defaults of KawaiiPhysics, which include no gravity and no wind.
func DefaultGroupDef() GroupDef {
	return GroupDef{
		Settings:   DefaultSettings(),
		Compliance: Leather, LinkTips: true, PassesBefore: 1, PassesAfter: 1, Subdivision: Subdivision{Feedback: 1},
		Substepping: true, Framerate: 60, MaxSubsteps: 4, TimeScale: 1,
		TeleportDistance: 300, TeleportAngle: 10, MoveScale: rig.V(1, 1, 1), Bending: 0.5, WindAmount: 1,
	}
}

// Clone returns a copy that shares nothing with d.
func (d GroupDef) Clone() GroupDef {
	d.Roots, d.Exclude, d.Tips = slices.Clone(d.Roots), slices.Clone(d.Exclude), slices.Clone(d.Tips)
	d.Links, d.SupportCurve = slices.Clone(d.Links), slices.Clone(d.SupportCurve)
	d.Winds, d.Forces, d.Colliders = slices.Clone(d.Winds), slices.Clone(d.Forces), slices.Clone(d.Colliders)
	d.SyncBones = cloneSyncBones(d.SyncBones)
	for i := range d.Curves {
		d.Curves[i] = slices.Clone(d.Curves[i])
	}
	for i := range d.Winds {
		d.Winds[i].Reach = d.Winds[i].clone()
	}
	for i := range d.Forces {
		d.Forces[i] = d.Forces[i].Clone()
	}
	for i := range d.Colliders {
		d.Colliders[i].Only = slices.Clone(d.Colliders[i].Only)
	}
	return d
}

// The bounds on counts keep one evaluation from running for minutes.
const (
	mostPasses    = 64
	mostSubsteps  = 64
	mostFramerate = 1000
	mostWarmUp    = 3600
)

// Validate names the first value that is out of range or not a number.
func (d GroupDef) Validate(skeleton *rig.Skeleton) error {
	c := Checker{d.Settings.Validate()}
	if d.Tag != "" {
		c.Tag("Tag", d.Tag)
	}
	c.Bones("Roots", skeleton, d.Roots...)
	c.Bones("Exclude", skeleton, d.Exclude...)
	c.Size("TipLength", d.TipLength)
	for _, tip := range d.Tips {
		c.Bones("Tips", skeleton, tip.Bone)
		c.Vector("Tips", tip.Offset)
	}
	for which := range SettingCount {
		c.Curve("the curve of "+which.String(), d.Curves[which])
	}
	c.Vector("Gravity", d.Gravity)
	c.Vector("SimpleForce", d.SimpleForce)
	c.Within("Planar", float64(d.Planar), 0, float64(AxisZ))
	c.Within("Compliance", float64(d.Compliance), float64(Concrete), float64(Fat))
	c.Within("PassesBefore", float64(d.PassesBefore), 0, mostPasses)
	c.Within("PassesAfter", float64(d.PassesAfter), 0, mostPasses)
	c.Within("Framerate", float64(d.Framerate), 1, mostFramerate)
	c.Within("MaxSubsteps", float64(d.MaxSubsteps), 1, mostSubsteps)
	c.Within("TimeScale", d.TimeScale, 0.01, 10)
	c.Within("WarmUp", float64(d.WarmUp), 0, mostWarmUp)
	c.Number("TeleportDistance", d.TeleportDistance)
	c.Number("TeleportAngle", d.TeleportAngle)
	c.Vector("MoveScale", d.MoveScale)
	c.Within("Support", d.Support, 0, 1)
	c.Curve("SupportCurve", d.SupportCurve)
	c.Size("CutDistance", d.CutDistance)
	c.Size("CutAngle", d.CutAngle)
	c.Within("Solver", float64(d.Solver), 0, float64(Natural))
	c.Within("WindAmount", d.WindAmount, 0, 10)
	c.Within("Bending", d.Bending, 0, 1)
	if d.FollowBone != "" && c.Err == nil {
		_, c.Err = skeleton.Lookup(d.FollowBone)
	}
	for i, wind := range d.Winds {
		c.Item("wind", i, wind.Validate(skeleton))
	}
	for i, force := range d.Forces {
		c.Item("force", i, force.Validate(skeleton))
	}
	for i, collider := range d.Colliders {
		c.Item("collider", i, collider.Validate(skeleton))
	}
	c.subdivision(d.Subdivision)
	for i, sync := range d.SyncBones {
		c.Item("sync bone", i, sync.Validate(skeleton))
	}
	for i, link := range d.Links {
		c.Item("link", i, link.validate(skeleton))
	}
	return c.Err
}

// Step returns the seconds in one, with the precision that KawaiiPhysics has.
func (d *GroupDef) Step() float32 { return 1 / float32(d.Framerate) }
