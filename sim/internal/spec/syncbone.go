package spec

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// SyncBone moves the pose that chains aim for along with a bone, so that a skirt is out of a leg's way
// before they touch. Only Kawaii reads it. Start from [DefaultSyncBone].
type SyncBone struct {
	Bone     int   // whose travel from its place at rest, in model space, is passed on
	Targets  []int // empty means every root
	Children bool  // what hangs from a target is moved too
	Rate     Curve // scales the travel from each target, at 0, to the farthest tip below it

	Scale      rig.Vec3
	ByDistance Curve            // scales the travel by its length in cm
	Directions [3]SyncDirection // the signs that are passed on, along X, Y and Z

	// With Attenuate, the travel loses a share that grows from 0 at Inner to Attenuation at Outer, in cm from Bone.
	Attenuate                 bool
	Inner, Outer, Attenuation float64
}

// SyncDirection is which way along an axis a sync bone acts.
type SyncDirection uint8

// The directions.
const (
	SyncBoth SyncDirection = iota
	SyncPositive
	SyncNegative
	SyncNone
)

var syncDirectionNames = []string{"Both", "Positive", "Negative", "None"}

// String returns Both, Positive, Negative or None.
func (d SyncDirection) String() string { return EnumName(syncDirectionNames, d) }

// ParseSyncDirection is the inverse of String, in any case.
func ParseSyncDirection(name string) (SyncDirection, error) {
	return ParseEnum[SyncDirection]("direction", syncDirectionNames, name)
}

// Mirror returns the direction along the opposite axis.
func (d SyncDirection) Mirror() SyncDirection {
	if d == SyncPositive || d == SyncNegative {
		return SyncPositive + SyncNegative - d
	}
	return d
}

// DefaultSyncBone returns one that passes all of a bone's travel on to every chain.
func DefaultSyncBone(bone int) SyncBone {
	return SyncBone{Bone: bone, Children: true, Scale: rig.V(1, 1, 1), Attenuation: 1}
}

// Validate names the first value that is out of range or not a number.
func (s SyncBone) Validate(skeleton *rig.Skeleton) error {
	var c Checker
	c.Bones("Bone", skeleton, s.Bone)
	c.Bones("TargetRoots", skeleton, s.Targets...)
	c.Curve("ScaleCurveByBoneLengthRate", s.Rate)
	c.Vector("GlobalScale", s.Scale)
	c.Curve("ScaleCurveByDeltaDistance", s.ByDistance)
	c.Within("ApplyDirection", float64(slices.Max(s.Directions[:])), 0, float64(SyncNone))
	c.Size("AttenuationInnerRadius", s.Inner)
	c.Size("AttenuationOuterRadius", s.Outer)
	c.Size("MaxAttenuationRate", s.Attenuation)
	return c.Err
}

func cloneSyncBones(list []SyncBone) []SyncBone {
	list = slices.Clone(list)
	for i, s := range list {
		list[i].Targets, list[i].Rate, list[i].ByDistance = slices.Clone(s.Targets), slices.Clone(s.Rate), slices.Clone(s.ByDistance)
	}
	return list
}

// TargetsAmong returns the targets, or without any the roots.
func (s *SyncBone) TargetsAmong(roots []int) []int {
	if len(s.Targets) == 0 {
		return roots
	}
	return s.Targets
}
