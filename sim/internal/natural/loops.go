package natural

import (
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
		held := &b.members[e.ends[1].member]
		if hang := held.hang.ends[0]; hang.member == e.ends[0].member && e.cost < heldJointCost && e.cost-held.hang.cost < 0.5 {
			continue // the same joint twice
		}
		if e.ends[0].member != rig.None && !b.closesRing(e) {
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

// closesRing reports whether a joint between two members joins them end to end, or along one chain, and not side by side.
func (b *rigger) closesRing(e edge) bool {
	first, second := &b.members[e.ends[0].member], &b.members[e.ends[1].member]
	if first.bone == rig.None || second.bone == rig.None {
		return true
	}
	if skeleton := b.plan.Skeleton; skeleton.IsAncestor(first.bone, second.bone) || skeleton.IsAncestor(second.bone, first.bone) {
		return true
	}
	return chains.JoinsEnds(b.plan, e.joint, first.bone, second.bone)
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
	for _, t := range p.Ties {
		first, firstRadius := point(t.A)
		second, secondRadius := point(t.B)
		if first.Link == second.Link {
			continue
		}
		const buckle = 0.7 // cloth gives to a push sooner than to a pull
		const bias = 0.2   // a weave shears by this share of its width before it resists
		beyond, shear := 0.0, max(t.Slack/2, bias*t.Length)
		if first.Link != rig.None {
			beyond = p.Rest(t.B).Sub(p.Rest(t.A)).Dot(b.system.Links[first.Link].Axis)
		}
		// A compliance of Muscle gives as much as the tie itself does.
		b.system.Ties = append(b.system.Ties, linkage.Tie{
			A: first, B: second, Shortest: (t.Length - t.Slack) * buckle, Longest: t.Length + t.Slack, Lowest: beyond - shear, Highest: beyond + shear,
			Firmness: 1 / (1 + t.Compliance/spec.ComplianceValues[spec.Muscle]), Radius: min(firstRadius, secondRadius),
		})
	}
}
