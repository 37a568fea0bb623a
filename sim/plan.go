package sim

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
)

// plan is a definition worked out for a skeleton. It is read-only, so clones of a group share it.
type plan struct {
	skeleton *rig.Skeleton
	def      GroupDef

	nodes      []node // one per particle, depth first
	chains     []span
	bones      []int   // that the group writes
	particleOf []int32 // by bone, or rig.None
	free       []int32 // every particle but the roots, each after its parent

	ties      []tie
	obstacles []obstacle // in the order that they are met
	// The share of each authored wind and force that reaches each particle.
	windShares, forceShares [][]float64

	subdivisionPlan
	syncTargets [][]syncTarget // by sync bone

	followed int          // the bone of def.FollowBone, or rig.None
	natural  *naturalPlan // nil for the Kawaii solver
}

// node is what never changes about a particle.
type node struct {
	bone   int32 // for a tip, the bone that it extends
	parent int32 // rig.None for a root
	aim    int32 // the only child, which the bone turns toward, or rig.None
	depth  int32 // 0 for a root
	isTip  bool
	tip    rig.Vec3
	rate   float64
}

// span is the particles of one chain, the first being its root.
type span struct{ from, to int }

// obstacle is a collider with the particles that avoid it.
type obstacle struct {
	collider int
	targets  []int32
}

// newPlan takes a valid definition.
func newPlan(skeleton *rig.Skeleton, def GroupDef) *plan {
	p := &plan{skeleton: skeleton, def: def.Clone(), particleOf: slices.Repeat([]int32{rig.None}, skeleton.Len())}
	p.growChains()
	p.subdivideBones()
	p.interleave()
	p.tieLinks()
	p.chooseTargets()
	p.subdivideLinks()
	p.chooseSyncTargets()
	p.findFollowed()
	if def.Solver == Natural {
		p.natural = newNaturalPlan(p)
	}
	for i := range def.Winds {
		p.windShares = append(p.windShares, p.shares(&def.Winds[i].Reach))
	}
	for i := range def.Forces {
		p.forceShares = append(p.forceShares, p.shares(&def.Forces[i].Reach))
	}
	return p
}

func (p *plan) findFollowed() {
	if p.followed = rig.None; p.def.FollowBone != "" {
		p.followed, _ = p.skeleton.Lookup(p.def.FollowBone)
	}
}

func (p *plan) growChains() {
	bones := p.skeleton.Bones()
	excluded, isRoot := flags(len(bones), p.def.Exclude), flags(len(bones), p.def.Roots)
	tips := make(map[int]rig.Vec3, len(p.def.Tips))
	for _, tip := range p.def.Tips {
		tips[tip.Bone] = tip.Offset
	}
	var grow func(bone int, parent int32, length float64)
	grow = func(bone int, parent int32, length float64) {
		self, children := int32(len(p.nodes)), 0
		p.particleOf[bone], p.bones = self, append(p.bones, bone)
		p.nodes = append(p.nodes, node{bone: int32(bone), parent: parent, aim: rig.None, rate: length})
		for _, child := range p.skeleton.Children(bone) {
			if !excluded[child] {
				children++
				grow(child, self, length+p.skeleton.Offsets()[child].Len()*rig.CentimetresPerUnit)
			}
		}
		if children == 0 {
			tip, given := tips[bone]
			if !given {
				tip = forward(p.skeleton, bone).Scale(p.def.TipLength)
			}
			if tip.Len() > epsilon {
				children++
				p.nodes = append(p.nodes, node{bone: int32(bone), parent: self, aim: rig.None, isTip: true, tip: tip, rate: length + tip.Len()})
			}
		}
		if children == 1 {
			p.nodes[self].aim = self + 1
		}
	}
	for _, root := range p.def.Roots {
		above := bones[root].Parent
		for above != rig.None && !excluded[above] && !isRoot[above] {
			above = bones[above].Parent
		}
		inAnotherChain := above != rig.None && !excluded[above]
		if inAnotherChain || excluded[root] || p.particleOf[root] != rig.None {
			continue
		}
		from := len(p.nodes)
		grow(root, rig.None, 0)
		p.finishChain(span{from, len(p.nodes)})
	}
}

// finishChain turns lengths from the root into length rates.
func (p *plan) finishChain(chain span) {
	p.chains = append(p.chains, chain)
	longest := epsilon
	for _, n := range p.nodes[chain.from:chain.to] {
		longest = max(longest, n.rate)
	}
	for i := chain.from; i < chain.to; i++ {
		n := &p.nodes[i]
		if n.parent != rig.None {
			n.depth = p.nodes[n.parent].depth + 1
		}
		n.rate /= longest
	}
}

// settingsAt returns the settings of a particle, scaled by the curves.
func (p *plan) settingsAt(i int32) (s Settings) {
	for which := range SettingCount {
		*s.field(which) = p.def.Settings.Get(which) * p.def.Curves[which].At(p.nodes[i].rate)
	}
	return s
}

func (p *plan) supportAt(i int32) float64 {
	return p.def.Support * p.def.SupportCurve.At(p.nodes[i].rate)
}

// interleave orders the free particles. Each has to wait for its parent's result, so several chains are
// taken level by level, which keeps the processor busy in the meantime.
func (p *plan) interleave() {
	const abreast = 8
	for chains := range slices.Chunk(p.chains, abreast) {
		first := len(p.free)
		for _, chain := range chains {
			for i := chain.from + 1; i < chain.to; i++ {
				p.free = append(p.free, int32(i))
			}
		}
		slices.SortStableFunc(p.free[first:], func(a, b int32) int { return cmp.Compare(p.nodes[a].depth, p.nodes[b].depth) })
	}
}

// forward returns the direction of a bone at rest: toward its tail, else onward from its parent, else down.
func forward(skeleton *rig.Skeleton, bone int) rig.Vec3 {
	b := skeleton.Bones()[bone]
	if direction := b.Tail.Unit(); direction != (rig.Vec3{}) {
		return direction
	}
	if direction := skeleton.Offsets()[bone].Unit(); b.Parent != rig.None && direction != (rig.Vec3{}) {
		return direction
	}
	return rig.Vec3{Y: -1}
}

func flags(count int, set []int) []bool {
	marked := make([]bool, count)
	for _, i := range set {
		marked[i] = true
	}
	return marked
}

// particle returns the particle of a bone or of its tip, or rig.None.
func (p *plan) particle(bone int, tip bool) int32 {
	i := p.particleOf[bone]
	if i == rig.None || !tip {
		return i
	}
	if next := p.pastInsertions(p.nodes[i].aim); next != rig.None && p.nodes[next].isTip {
		return next
	}
	return rig.None
}

// rest returns where a particle is in the rest pose.
func (p *plan) rest(i int32) rig.Vec3 {
	n := &p.nodes[i]
	return p.skeleton.Bones()[n.bone].Position.Scale(rig.CentimetresPerUnit).Add(n.tip)
}

func (p *plan) tieLinks() {
	add := func(link Link) {
		a, b := p.particle(link.A, link.TipA), p.particle(link.B, link.TipB)
		if a == rig.None || b == rig.None || a == b {
			return
		}
		if length := cmp.Or(link.Length, p.rest(a).Sub(p.rest(b)).Len()); length > 0 {
			p.ties = append(p.ties, tie{a, b, length, link.Slack, complianceValues[cmp.Or(link.Compliance, p.def.Compliance)]})
		}
	}
	for _, link := range p.def.Links {
		add(link)
	}
	for _, link := range p.def.Links {
		if p.def.LinkTips && !link.TipA && !link.TipB {
			link.TipA, link.TipB, link.Length = true, true, 0
			add(link)
		}
	}
}

func (p *plan) chooseTargets() {
	for i := range p.def.Colliders {
		collider := &p.def.Colliders[i]
		collider.Offset.Rot = collider.Offset.Rot.Unit()
		targets := p.free
		if len(collider.Only) > 0 {
			targets = nil
			for _, bone := range collider.Only {
				for _, target := range [...]int32{p.particle(bone, false), p.particle(bone, true)} {
					if target != rig.None && p.nodes[target].parent != rig.None {
						targets = append(targets, target)
					}
				}
			}
			slices.Sort(targets)
			targets = slices.Compact(targets)
		}
		p.obstacles = append(p.obstacles, obstacle{i, targets})
	}
	slices.SortStableFunc(p.obstacles, func(a, b obstacle) int {
		return cmp.Compare(max(p.def.Colliders[a.collider].Shape, InnerSphere), max(p.def.Colliders[b.collider].Shape, InnerSphere))
	})
}

func (p *plan) shares(reach *Reach) []float64 {
	shares := make([]float64, len(p.nodes))
	p.fillShares(shares, reach)
	return shares
}

// fillShares writes how much of a force reaches each particle. A tip is filtered as its bone is.
func (p *plan) fillShares(shares []float64, reach *Reach) {
	clear(shares)
	set := func(i int32, share float64) {
		if i != rig.None && p.nodes[i].parent != rig.None {
			shares[i] = share * reach.Rate.At(p.nodes[i].rate)
		}
	}
	if len(reach.Only) == 0 {
		for _, i := range p.free {
			set(i, 1)
		}
	}
	for _, bone := range reach.Only {
		set(p.particle(bone, false), 1)
		set(p.particle(bone, true), 1)
	}
	for _, bone := range reach.Ignore {
		set(p.particle(bone, false), 0)
		set(p.particle(bone, true), 0)
	}
}

func (p *plan) sameParticles(other *plan) bool {
	return p.natural.sameLinks(other.natural) && slices.EqualFunc(p.nodes, other.nodes, func(a, b node) bool { return a.bone == b.bone && a.parent == b.parent })
}
