package sim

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
func (d SyncDirection) String() string { return enumName(syncDirectionNames, d) }

// ParseSyncDirection is the inverse of String, in any case.
func ParseSyncDirection(name string) (SyncDirection, error) {
	return parseEnum[SyncDirection]("direction", syncDirectionNames, name)
}

// Mirror returns the direction along the opposite axis.
func (d SyncDirection) Mirror() SyncDirection {
	if d == SyncPositive || d == SyncNegative {
		return SyncPositive + SyncNegative - d
	}
	return d
}

func (d SyncDirection) pass(travel float64) float64 {
	if d == SyncBoth || d == SyncPositive && travel > 0 || d == SyncNegative && travel < 0 {
		return travel
	}
	return 0
}

// DefaultSyncBone returns one that passes all of a bone's travel on to every chain.
func DefaultSyncBone(bone int) SyncBone {
	return SyncBone{Bone: bone, Children: true, Scale: rig.V(1, 1, 1), Attenuation: 1}
}

// Validate names the first value that is out of range or not a number.
func (s SyncBone) Validate(skeleton *rig.Skeleton) error {
	var c checker
	c.bones("Bone", skeleton, s.Bone)
	c.bones("TargetRoots", skeleton, s.Targets...)
	c.curve("ScaleCurveByBoneLengthRate", s.Rate)
	c.vector("GlobalScale", s.Scale)
	c.curve("ScaleCurveByDeltaDistance", s.ByDistance)
	c.within("ApplyDirection", float64(slices.Max(s.Directions[:])), 0, float64(SyncNone))
	c.size("AttenuationInnerRadius", s.Inner)
	c.size("AttenuationOuterRadius", s.Outer)
	c.size("MaxAttenuationRate", s.Attenuation)
	return c.err
}

func cloneSyncBones(list []SyncBone) []SyncBone {
	list = slices.Clone(list)
	for i, s := range list {
		list[i].Targets, list[i].Rate, list[i].ByDistance = slices.Clone(s.Targets), slices.Clone(s.Rate), slices.Clone(s.ByDistance)
	}
	return list
}

func sameSyncTargets(a, b SyncBone) bool {
	return a.Children == b.Children && slices.Equal(a.Targets, b.Targets) && slices.Equal(a.Rate, b.Rate)
}

// syncTarget is a particle that a sync bone moves. It is that of a bone or a true tip, and so is its parent.
type syncTarget struct {
	self, parent  int32
	share, length float64
}

// chooseSyncTargets lists the targets of each sync bone, parents first.
func (p *plan) chooseSyncTargets() {
	if p.def.Solver != Kawaii {
		return
	}
	for _, s := range p.def.SyncBones {
		var targets []syncTarget
		for _, bone := range s.targetsAmong(p.def.Roots) {
			if first := p.particleOf[bone]; first != rig.None {
				targets = append(targets, p.syncTargetsFrom(first, &s)...)
			}
		}
		p.syncTargets = append(p.syncTargets, targets)
	}
}

func (s *SyncBone) targetsAmong(roots []int) []int {
	if len(s.Targets) == 0 {
		return roots
	}
	return s.Targets
}

func (p *plan) syncTargetsFrom(first int32, s *SyncBone) (targets []syncTarget) {
	last, start, end := first, p.nodes[first].rate, p.nodes[first].rate
	for s.Children && int(last)+1 < len(p.nodes) && p.nodes[last+1].depth > p.nodes[first].depth {
		last++
		end = max(end, p.nodes[last].rate)
	}
	for i := first; i <= last; i++ {
		parent := p.nodes[i].parent
		if _, isInserted := p.insertionAt(i); isInserted || parent == rig.None {
			continue
		}
		if in, isInserted := p.insertionAt(parent); isInserted {
			parent = in.from
		}
		targets = append(targets, syncTarget{i, parent, s.Rate.At((p.nodes[i].rate - start) / max(end-start, epsilon)), p.rest(i).Sub(p.rest(parent)).Len()})
	}
	return targets
}

// adjustPose applies the sync bones to this evaluation's pose, and then puts the inserted particles on it.
func (g *Group) adjustPose(bones []rig.Transform) {
	pose, now := g.work.pose, g.x
	if !g.started {
		now = pose
	}
	for i, targets := range g.plan.syncTargets {
		s := &g.plan.def.SyncBones[i]
		source := bones[s.Bone].Pos.Scale(rig.CentimetresPerUnit)
		travel := s.passedOn(source.Sub(g.plan.skeleton.Bones()[s.Bone].Position.Scale(rig.CentimetresPerUnit)))
		if travel.Len() < epsilon {
			continue
		}
		for _, t := range targets {
			moved := pose[t.self].Add(travel.Scale(t.share * s.strengthAt(now[t.self].Sub(source).Len())))
			if direction := moved.Sub(pose[t.parent]).Unit(); direction != (rig.Vec3{}) {
				pose[t.self] = pose[t.parent].Add(direction.Scale(t.length))
			}
		}
	}
	for i := range g.plan.insertions {
		pose[g.plan.insertions[i].self] = g.plan.insertions[i].of(pose)
	}
}

func (s *SyncBone) passedOn(travel rig.Vec3) rig.Vec3 {
	travel = travel.Scale(s.ByDistance.At(travel.Len()))
	return rig.V(s.Directions[0].pass(travel.X*s.Scale.X), s.Directions[1].pass(travel.Y*s.Scale.Y), s.Directions[2].pass(travel.Z*s.Scale.Z))
}

func (s *SyncBone) strengthAt(distance float64) float64 {
	if !s.Attenuate {
		return 1
	}
	return max(0, 1-s.Attenuation*clamp((distance-s.Inner)/max(s.Outer-s.Inner, epsilon), 0, 1))
}
