package sim

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/meshfit"
)

// meshSlack is the share of its length that a link gives if the author made no joint for it.
const meshSlack = 0.6

// linksOf ties neighbouring chains together, where a joint does or where the mesh runs from one to the other.
func (n *naturalSurvey) linksOf(p part) (links []Link) {
	member := make([]bool, len(n.all.nodes))
	for _, st := range p.strands {
		for i := st.from; i < st.to; i++ {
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
		from, to := &n.all.nodes[a], &n.all.nodes[b]
		known[ends] = len(links)
		links = append(links, Link{A: int(from.bone), B: int(to.bone), TipA: from.isTip, TipB: to.isTip, Slack: rounded(slack)})
	}
	for i := range n.survey.model.Joints {
		joint := &n.survey.model.Joints[i]
		a, b := n.endOf(joint.A), n.endOf(joint.B)
		if a == rig.None || b == rig.None || joinsEnds(n.all, joint, int(n.all.nodes[n.all.nodes[a].parent].bone), int(n.all.nodes[n.all.nodes[b].parent].bone)) {
			continue
		}
		across := n.all.rest(b).Sub(n.all.rest(a))
		if slack := travelAlong(joint, across.Unit()); slack < n.survey.height {
			add(a, b, max(slack, leastSlack*across.Len()))
		}
	}
	if p.kind.style().cloth {
		for _, pair := range n.meshNeighbours() {
			if _, jointed := known[pair]; !jointed {
				add(pair[0], pair[1], meshSlack*n.all.rest(pair[0]).Sub(n.all.rest(pair[1])).Len())
			}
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
			if i := n.all.particleOf[bone]; i != rig.None {
				return n.all.nodes[i].aim
			}
			return rig.None
		}
		meshfit.Neighbours(n.survey.model, func(first, second int) {
			if a, b := far(first), far(second); a != rig.None && b != rig.None && n.strandOf(a) != n.strandOf(b) {
				n.adjacent[[2]int32{min(a, b), max(a, b)}] = true
			}
		})
	}
	nearest := func(from int32, among *strand) int32 {
		best := int32(among.from)
		for i := best; i < int32(among.to); i++ {
			if n.all.rest(i).Sub(n.all.rest(from)).Len() < n.all.rest(best).Sub(n.all.rest(from)).Len() {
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
