package natural

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// jointGraph says what hangs from what in one group, going by the model's joints.
type jointGraph struct {
	plan     *chains.Plan
	model    *rig.Model // without bodies if the group was not derived
	members  []member
	memberOf []int // by bone: the member that drives it or that it is fixed to, or rig.None
	ofBody   []int // by moving body without a bone: its member

	order []int  // of the members that take part, each after its parent
	loops []edge // the joints that the tree has no place for
}

// member is a bone that sways by itself, or a moving body without a bone.
type member struct {
	bone int       // or rig.None
	body *rig.Body // or nil
	hang edge      // from what it hangs by, which is its first end
}

// end is a member, or if member is rig.None a bone outside the group.
type end struct{ member, bone int }

// edge joins two ends. Without a joint it stands for a bone's place on its parent.
type edge struct {
	ends     [2]end
	joint    *rig.Joint
	reversed bool // the first end is the joint's B
	cost     float64
}

func (e edge) flipped() edge {
	return edge{[2]end{e.ends[1], e.ends[0]}, e.joint, !e.reversed, e.cost}
}

// The costs of edges. The tree takes the cheapest that reach every member.
const (
	boneJointCost = iota // a joint between a bone and its parent
	headJointCost        // one at the start of a bone, to something else
	heldJointCost        // any other to a body that follows the pose
	parentCost           // no joint at all
	sideJointCost
)

func newJointGraph(p *chains.Plan) *jointGraph {
	g := &jointGraph{plan: p, model: &rig.Model{Skeleton: p.Skeleton}, memberOf: slices.Repeat([]int{rig.None}, p.Skeleton.Len())}
	if p.Def.Anatomy != nil && p.Def.Anatomy.Model.Skeleton == p.Skeleton {
		g.model = p.Def.Anatomy.Model
	}
	g.findMembers()
	g.span(g.edges())
	return g
}

// findMembers takes the bones with bodies. In a chain without any, every bone that leads somewhere sways.
func (g *jointGraph) findMembers() {
	p, bodyOf := g.plan, chains.MovingBodies(g.model)
	for _, chain := range p.Chains {
		nodes := p.Nodes[chain.From:chain.To]
		rigged := slices.ContainsFunc(nodes, func(n chains.Node) bool { return bodyOf[n.Bone] != nil })
		for k, n := range nodes {
			leads := k+1 < len(nodes) && int(nodes[k+1].Parent) == chain.From+k
			if n.IsTip || rigged && bodyOf[n.Bone] == nil || !rigged && !leads {
				continue
			}
			for _, bone := range p.Skeleton.Subtree(int(n.Bone)) {
				g.memberOf[bone] = len(g.members)
			}
			g.members = append(g.members, member{bone: int(n.Bone), body: bodyOf[n.Bone]})
		}
	}
	g.ofBody = make([]int, len(g.model.Bodies))
	for i := range g.model.Bodies {
		if body := &g.model.Bodies[i]; body.Moving && body.Bone == rig.None {
			g.ofBody[i] = len(g.members)
			g.members = append(g.members, member{bone: rig.None, body: body})
		}
	}
}

func (g *jointGraph) endAt(bone int) end {
	if bone == rig.None {
		return end{rig.None, rig.None}
	}
	return end{g.memberOf[bone], bone}
}

func (g *jointGraph) endOf(body int) end {
	if b := &g.model.Bodies[body]; b.Moving && b.Bone == rig.None {
		return end{g.ofBody[body], rig.None}
	}
	return g.endAt(g.model.Bodies[body].Bone)
}

// parentOf returns what a member's bone is a child of. One without a parent hangs from its own pose.
func (g *jointGraph) parentOf(m int) end {
	bone := g.members[m].bone
	if parent := g.plan.Skeleton.Bones()[bone].Parent; parent != rig.None {
		return g.endAt(parent)
	}
	return end{rig.None, bone}
}

func (g *jointGraph) edges() []edge {
	var edges []edge
	for i := range g.model.Joints {
		joint := &g.model.Joints[i]
		e := edge{ends: [2]end{g.endOf(joint.A), g.endOf(joint.B)}, joint: joint}
		if e.ends[0].member == e.ends[1].member || g.isExcluded(joint.A) || g.isExcluded(joint.B) {
			continue
		}
		e.cost = min(g.costOf(e), g.costOf(e.flipped()))
		// Another group's body carries one of ours at most. It cannot be pulled at, and may not have moved yet.
		foreign := e.ends[0].member == rig.None && g.model.Bodies[joint.A].Moving || e.ends[1].member == rig.None && g.model.Bodies[joint.B].Moving
		if !foreign || e.cost < heldJointCost {
			edges = append(edges, e)
		}
	}
	for m, member := range g.members {
		if member.bone != rig.None {
			edges = append(edges, edge{ends: [2]end{g.parentOf(m), {m, member.bone}}, cost: parentCost})
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.cost, b.cost) })
	return edges
}

// isExcluded reports whether a moving body is on a bone that was left out below one of the group's.
func (g *jointGraph) isExcluded(body int) bool {
	b := &g.model.Bodies[body]
	return b.Moving && b.Bone != rig.None && g.memberOf[b.Bone] != rig.None && g.plan.ParticleOf[b.Bone] == rig.None
}

// costOf returns the cost of hanging an edge's second end from its first.
func (g *jointGraph) costOf(e edge) float64 {
	above, below := e.ends[0], e.ends[1]
	if below.member == rig.None {
		return sideJointCost + 1
	}
	m := &g.members[below.member]
	start := m.body.Rest.Pos
	if m.bone != rig.None {
		start = g.plan.Skeleton.Bones()[m.bone].Position
	}
	// Among joints of one kind, the tightest and nearest to the bone wins.
	off, play := e.joint.Rest.Pos.Sub(start).Len(), playOf(e.joint)
	rank := (off + play) / (1 + off + play)
	size := m.body.Rest.Pos.Sub(start).Len()
	switch {
	case m.bone != rig.None && above.member != rig.None && above.member == g.parentOf(below.member).member:
		return boneJointCost + rank
	case m.bone != rig.None && off+play < size/3+0.05:
		return headJointCost + rank
	case above.member == rig.None && play < freePlay, m.bone == rig.None && play < freePlay,
		above.member != rig.None && g.members[above.member].bone == rig.None && play < freePlay:
		return heldJointCost + rank
	}
	return sideJointCost + rank
}

// freePlay, in model units, stands for the travel of an axis without limits.
const freePlay = 100

// playOf returns the farthest that a joint lets its bodies part along any axis, in model units.
func playOf(joint *rig.Joint) float64 {
	low, high := travelOf(joint)
	reach := high.Max(low.Scale(-1))
	return max(reach.X, reach.Y, reach.Z)
}

func travelOf(joint *rig.Joint) (low, high rig.Vec3) {
	return freed(joint.MoveMin, joint.MoveMax, freePlay)
}

// freed returns limits in which an axis that has none reaches that far either way, and no other reaches farther.
func freed(low, high rig.Vec3, reach float64) (rig.Vec3, rig.Vec3) {
	axis := func(low, high *float64) {
		if *low > *high {
			*low, *high = -reach, reach
		}
		*low, *high = spec.Clamp(*low, -reach, reach), spec.Clamp(*high, -reach, reach)
	}
	axis(&low.X, &high.X)
	axis(&low.Y, &high.Y)
	axis(&low.Z, &high.Z)
	return low, high
}

// span picks the tree by Kruskal's method, with all that is outside the group as one node.
func (g *jointGraph) span(edges []edge) {
	outside := len(g.members)
	node := func(e end) int {
		if e.member == rig.None {
			return outside
		}
		return e.member
	}
	leader, touching := make([]int, outside+1), make([][]edge, outside+1)
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for leader[i] != i {
			leader[i], i = leader[leader[i]], leader[i]
		}
		return i
	}
	for _, e := range edges {
		a, b := node(e.ends[0]), node(e.ends[1])
		if find(a) != find(b) {
			leader[find(a)] = find(b)
			touching[a], touching[b] = append(touching[a], e), append(touching[b], e.flipped())
		} else if e.joint != nil {
			g.loops = append(g.loops, e)
		}
	}
	// descend reports whether a bone hangs at or below the node. A body that moves none is left out.
	var descend func(at, from int) bool
	descend = func(at, from int) (movesBone bool) {
		slices.SortStableFunc(touching[at], func(a, b edge) int { return cmp.Compare(node(a.ends[1]), node(b.ends[1])) })
		for _, e := range touching[at] {
			if next, mark := node(e.ends[1]), len(g.order); next != from {
				g.members[next].hang, g.order = e, append(g.order, next)
				if descend(next, at) || g.members[next].bone != rig.None {
					movesBone = true
				} else {
					g.order = g.order[:mark]
				}
			}
		}
		return movesBone
	}
	descend(outside, rig.None)
}
