package derive

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/meshfit"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Where the mesh joins two chains, their link gives these shares of its length: without a joint, and at most with
// one. Authors give joints more play than the mesh can stretch without a visible tear.
const meshSlack, jointedSlack = 0.6, 0.35

// linksOf ties neighbouring chains together, where a joint does or where the mesh runs from one to the other.
func (n *naturalSurvey) linksOf(p part) (links []spec.Link) {
	member := make([]bool, len(n.all.Nodes))
	for _, st := range p.strands {
		for i := st.From; i < st.To; i++ {
			member[i] = true
		}
	}
	known := map[[2]int32]int{}
	add := func(a, b int32, slack float64) {
		if a == rig.None || b == rig.None || !member[a] || !member[b] || n.strandOf(a) == n.strandOf(b) {
			return
		}
		ends := [2]int32{min(a, b), max(a, b)}
		if at, twice := known[ends]; twice {
			links[at].Slack = min(links[at].Slack, rounded(slack))
			return
		}
		from, to := &n.all.Nodes[a], &n.all.Nodes[b]
		known[ends] = len(links)
		links = append(links, spec.Link{A: int(from.Bone), B: int(to.Bone), TipA: from.IsTip, TipB: to.IsTip, Slack: rounded(slack)})
	}
	for i := range n.model.Joints {
		joint := &n.model.Joints[i]
		a, b := n.endOf(joint.A), n.endOf(joint.B)
		if a == rig.None || b == rig.None || chains.JoinsEnds(n.all, joint, int(n.all.Nodes[n.all.Nodes[a].Parent].Bone), int(n.all.Nodes[n.all.Nodes[b].Parent].Bone)) {
			continue
		}
		across := n.all.Rest(b).Sub(n.all.Rest(a))
		if slack := travelAlong(joint, across.Unit()); slack < n.height {
			add(a, b, max(slack, leastSlack*across.Len()))
		}
	}
	if styleOf(p.kind).cloth {
		for _, pair := range n.meshNeighbours() {
			slack := meshSlack
			if _, jointed := known[pair]; jointed {
				slack = jointedSlack
			}
			add(pair[0], pair[1], slack*n.all.Rest(pair[0]).Sub(n.all.Rest(pair[1])).Len())
		}
	}
	return links
}

// meshNeighbours returns pairs of particles in different chains that the mesh joins: for each particle and each
// neighbouring chain, the nearest.
func (n *naturalSurvey) meshNeighbours() (pairs [][2]int32) {
	if n.adjacent == nil {
		n.adjacent = map[[2]int32]bool{}
		far := func(bone int) int32 {
			if i := n.all.ParticleOf[bone]; i != rig.None {
				return n.all.Nodes[i].Aim
			}
			return rig.None
		}
		meshfit.Neighbours(n.model, func(first, second int) {
			if a, b := far(first), far(second); a != rig.None && b != rig.None && n.strandOf(a) != n.strandOf(b) {
				n.adjacent[[2]int32{min(a, b), max(a, b)}] = true
			}
		})
	}
	nearest := func(from int32, among *strand) int32 {
		best := int32(among.From)
		for i := best; i < int32(among.To); i++ {
			if n.all.Rest(i).Sub(n.all.Rest(from)).Len() < n.all.Rest(best).Sub(n.all.Rest(from)).Len() {
				best = i
			}
		}
		return best
	}
	for pair := range n.adjacent {
		if nearest(pair[0], n.strandOf(pair[1])) == pair[1] && nearest(pair[1], n.strandOf(pair[0])) == pair[0] {
			pairs = append(pairs, pair)
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	return pairs
}
