package kawaii

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

func pass(d spec.SyncDirection, travel float64) float64 {
	if d == spec.SyncBoth || d == spec.SyncPositive && travel > 0 || d == spec.SyncNegative && travel < 0 {
		return travel
	}
	return 0
}

// syncTarget is a particle that a sync bone moves. It is that of a bone or a true tip, and so is its parent.
type syncTarget struct {
	self, parent  int32
	share, length float64
}

// chooseSyncTargets lists the targets of each sync bone, parents first.
func chooseSyncTargets(p *chains.Plan) (lists [][]syncTarget) {
	for _, s := range p.Def.SyncBones {
		var targets []syncTarget
		for _, bone := range s.TargetsAmong(p.Def.Roots) {
			if first := p.ParticleOf[bone]; first != rig.None {
				targets = append(targets, syncTargetsFrom(p, first, &s)...)
			}
		}
		lists = append(lists, targets)
	}
	return lists
}

func syncTargetsFrom(p *chains.Plan, first int32, s *spec.SyncBone) (targets []syncTarget) {
	last, start, end := first, p.Nodes[first].Rate, p.Nodes[first].Rate
	for s.Children && int(last)+1 < len(p.Nodes) && p.Nodes[last+1].Depth > p.Nodes[first].Depth {
		last++
		end = max(end, p.Nodes[last].Rate)
	}
	for i := first; i <= last; i++ {
		parent := p.Nodes[i].Parent
		if _, isInserted := p.InsertionAt(i); isInserted || parent == rig.None {
			continue
		}
		if in, isInserted := p.InsertionAt(parent); isInserted {
			parent = in.From
		}
		targets = append(targets, syncTarget{i, parent, s.Rate.At((p.Nodes[i].Rate - start) / max(end-start, spec.Epsilon)), p.Rest(i).Sub(p.Rest(parent)).Len()})
	}
	return targets
}

// adjustPose applies the sync bones to this evaluation's pose, and then puts the inserted particles on it.
func (g *Group) adjustPose(bones []rig.Transform) {
	pose, now := g.work.pose, g.x
	if !g.Started {
		now = pose
	}
	for i, targets := range g.syncTargets {
		s := &g.Plan.Def.SyncBones[i]
		source := bones[s.Bone].Pos.Scale(rig.CentimetresPerUnit)
		travel := passedOn(s, source.Sub(g.Plan.Skeleton.Bones()[s.Bone].Position.Scale(rig.CentimetresPerUnit)))
		if travel.Len() < spec.Epsilon {
			continue
		}
		for _, t := range targets {
			moved := pose[t.self].Add(travel.Scale(t.share * strengthAt(s, now[t.self].Sub(source).Len())))
			if direction := moved.Sub(pose[t.parent]).Unit(); direction != (rig.Vec3{}) {
				pose[t.self] = pose[t.parent].Add(direction.Scale(t.length))
			}
		}
	}
	for i := range g.Plan.Insertions {
		pose[g.Plan.Insertions[i].Self] = g.Plan.Insertions[i].Of(pose)
	}
}

func passedOn(s *spec.SyncBone, travel rig.Vec3) rig.Vec3 {
	travel = travel.Scale(s.ByDistance.At(travel.Len()))
	return rig.V(pass(s.Directions[0], travel.X*s.Scale.X), pass(s.Directions[1], travel.Y*s.Scale.Y), pass(s.Directions[2], travel.Z*s.Scale.Z))
}

func strengthAt(s *spec.SyncBone, distance float64) float64 {
	if !s.Attenuate {
		return 1
	}
	return max(0, 1-s.Attenuation*spec.Clamp((distance-s.Inner)/max(s.Outer-s.Inner, spec.Epsilon), 0, 1))
}
