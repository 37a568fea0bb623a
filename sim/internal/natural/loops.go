package natural

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// addLoops keeps the joints that close a chain or a ring. Those that tie a sheet sideways are the definition's links.
func (b *rigger) addLoops() {
	links := b.system.Links
	for _, e := range b.loops {
		if e.ends[1].member == rig.None {
			e = e.flipped()
		}
		if slices.ContainsFunc(e.ends[:], func(e end) bool { return e.member != rig.None && b.linkOf[e.member] == rig.None }) {
			continue
		}
		if !b.closes(e) {
			continue
		}
		at := spec.InCentimetres(e.joint.Rest).Pos
		closure := linkage.Closure{A: b.pointOf(e.ends[1], at), B: b.pointOf(e.ends[0], at), Frame: e.joint.Rest.Rot}
		if closure.A.At.Len() > b.anatomy.Height/2 {
			continue
		}
		closure.Low, closure.High = travelBetween(e)
		b.system.Closures = append(b.system.Closures, closure)
		if playOf(e.joint) < 1 {
			b.sling(closure.A.Link, links)
			b.sling(closure.B.Link, links)
		}
	}
}

// sling marks the links above one that is held at its end, if they are enough to hang.
func (b *rigger) sling(last int32, links []linkage.Link) {
	const fewest = 3
	var chain []int32
	for ; last != rig.None; last = links[last].Parent {
		chain = append(chain, last)
	}
	for _, link := range chain {
		b.sources[link].slung = b.sources[link].slung || len(chain) >= fewest
	}
}

// closes reports whether a joint that is not in the tree holds a chain's end: to a bone outside the group, to its own
// start, or to another chain's end. Authors also joint bodies twice, or to the next but one, against the stretch of
// Bullet's joints. The tree has none, so those add nothing.
func (b *rigger) closes(e edge) bool {
	second := &b.members[e.ends[1].member]
	if e.ends[0].member == rig.None {
		return second.hang.ends[0].member != rig.None || e.cost >= heldJointCost || e.cost-second.hang.cost >= 0.5
	}
	first := &b.members[e.ends[0].member]
	upper, lower := b.linkOf[e.ends[0].member], b.linkOf[e.ends[1].member]
	upper, lower = min(upper, lower), max(upper, lower)
	length, at := 0.0, lower
	for ; at > upper; at = b.system.Links[at].Parent {
		length += b.system.Links[at].Offset.Len()
	}
	if at == upper { // a ring turns back on itself
		return length > math.Sqrt2*b.pivots[lower].Sub(b.pivots[upper]).Len()
	}
	return first.bone == rig.None || second.bone == rig.None || chains.JoinsEnds(b.plan, e.joint, first.bone, second.bone)
}

// addTies turns the links between particles into ties between the links that end there.
func (b *rigger) addTies() {
	p := b.plan
	point := func(particle int32) (linkage.Point, float64) {
		e := b.endAt(int(p.Nodes[particle].Bone))
		if parent := p.Nodes[particle].Parent; parent != rig.None {
			e = b.endAt(int(p.Nodes[parent].Bone))
		}
		at := b.pointOf(e, p.Rest(particle))
		if at.Link == rig.None {
			return at, 0
		}
		return at, b.system.Links[at.Link].Ribs[0].Radius
	}
	creases := b.creases()
	for _, t := range p.Ties {
		first, firstRadius := point(t.A)
		second, secondRadius := point(t.B)
		if first.Link == second.Link {
			continue
		}
		const buckle = 0.7 // cloth gives to a push sooner than to a pull
		crease, jointed := creases[[2]int32{min(first.Link, second.Link), max(first.Link, second.Link)}]
		if !jointed {
			crease = math.Pi
		}
		// A compliance of Muscle gives as much as the tie itself does.
		b.system.Ties = append(b.system.Ties, linkage.Tie{
			A: first, B: second, Shortest: (t.Length - t.Slack) * buckle, Longest: t.Length + t.Slack, Crease: crease,
			Firmness: 1 / (1 + t.Compliance/spec.ComplianceValues[spec.Muscle]), Radius: min(firstRadius, secondRadius),
		})
	}
}

// creases returns how far the author's joints let pairs of links turn on each other, the lower link first.
func (b *rigger) creases() map[[2]int32]float64 {
	const give = 0.15 // radians: Bullet's limits are soft
	creases := map[[2]int32]float64{}
	for _, e := range b.loops {
		if e.ends[0].member != rig.None && e.ends[1].member != rig.None {
			first, second := b.linkOf[e.ends[0].member], b.linkOf[e.ends[1].member]
			creases[[2]int32{min(first, second), max(first, second)}] = widestTurn(turnBetween(e)) + give
		}
	}
	return creases
}

func widestTurn(low, high rig.Vec3) float64 {
	widest := high.Max(low.Scale(-1))
	return max(widest.X, widest.Y, widest.Z)
}
