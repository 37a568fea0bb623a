package derive

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// seam is a link made from a joint, with its particles in the survey's plan.
type seam struct {
	spec.Link
	ends [2]int32 // the lower first
}

// leastSlack is the share of its length that any derived link gives. A joint lets its bodies turn,
// which moves their ends apart even when it allows no travel.
const leastSlack = 0.2

// findSeams turns the joints between neighbouring chains into links, and gathers their strands into sheets.
func (s *survey) findSeams() {
	known := map[[2]int32]int{}
	for i := range s.model.Joints {
		seam, ok := s.seamOf(&s.model.Joints[i])
		if !ok {
			continue
		}
		if at, twice := known[seam.ends]; twice {
			s.seams[at].Slack = min(s.seams[at].Slack, seam.Slack)
			continue
		}
		known[seam.ends] = len(s.seams)
		s.seams = append(s.seams, seam)
		a, b := s.strandOf(seam.ends[0]).lead(), s.strandOf(seam.ends[1]).lead()
		if a.length < b.length {
			a, b = b, a
		}
		if a != b {
			b.sheet = a
		}
	}
}

func (s *survey) strandOf(particle int32) *strand {
	i, _ := slices.BinarySearchFunc(s.strands, int(particle)+1, func(st *strand, end int) int { return st.To - end })
	return s.strands[i]
}

// endOf returns the particle at the far end of a moving body, or rig.None.
func (s *survey) endOf(body int) int32 {
	b := &s.model.Bodies[body]
	if !b.Moving || b.Bone == rig.None || s.all.ParticleOf[b.Bone] == rig.None {
		return rig.None
	}
	return s.all.Nodes[s.all.ParticleOf[b.Bone]].Aim
}

func (s *survey) seamOf(joint *rig.Joint) (seam, bool) {
	a, b := s.endOf(joint.A), s.endOf(joint.B)
	if a == rig.None || b == rig.None || a == b {
		return seam{}, false
	}
	skeleton, boneA, boneB := s.model.Skeleton, s.model.Bodies[joint.A].Bone, s.model.Bodies[joint.B].Bone
	if skeleton.IsAncestor(boneA, boneB) || skeleton.IsAncestor(boneB, boneA) {
		return seam{}, false
	}
	across := s.all.Rest(b).Sub(s.all.Rest(a))
	slack := max(travelAlong(joint, across.Unit()), leastSlack*across.Len())
	// With as much slack as the chains are long, a link would hold nothing.
	reach := s.all.Nodes[a].Rate*s.strandOf(a).length + s.all.Nodes[b].Rate*s.strandOf(b).length
	if slack > max(reach/2, leastSlack*across.Len()) {
		return seam{}, false
	}
	from, to := &s.all.Nodes[a], &s.all.Nodes[b]
	link := spec.Link{A: int(from.Bone), B: int(to.Bone), TipA: from.IsTip, TipB: to.IsTip, Slack: rounded(slack)}
	return seam{link, [2]int32{min(a, b), max(a, b)}}, true
}

// travelAlong returns how far a joint lets its bodies move along a direction, in centimetres.
func travelAlong(joint *rig.Joint, direction rig.Vec3) float64 {
	const across = 0.3 // a free axis that lies this little along the direction does not loosen it
	local := joint.Rest.Rot.Inverse().Rotate(direction)
	travel := func(share, low, high float64) float64 {
		switch {
		case low <= high:
			return math.Abs(share) * max(-low, high) * rig.CentimetresPerUnit
		case math.Abs(share) > across:
			return math.Inf(1)
		}
		return 0
	}
	low, high := joint.MoveMin, joint.MoveMax
	return travel(local.X, low.X, high.X) + travel(local.Y, low.Y, high.Y) + travel(local.Z, low.Z, high.Z)
}
