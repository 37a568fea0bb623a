package chains

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Plan is a definition worked out for a skeleton. It is read-only, so clones of a group share it.
type Plan struct {
	Skeleton *rig.Skeleton
	Def      spec.GroupDef

	Nodes      []Node // one per particle, depth first
	Chains     []Span
	Bones      []int   // that the group writes
	ParticleOf []int32 // by bone, or rig.None
	Free       []int32 // every particle but the roots, each after its parent

	Ties      []Tie
	Obstacles []obstacle // in the order that they are met
	// The share of each authored wind and force that reaches each particle.
	WindShares, ForceShares [][]float64

	subdivisionPlan

	followed int // the bone of def.FollowBone, or rig.None
}

// Node is what never changes about a particle.
type Node struct {
	Bone   int32 // for a tip, the bone that it extends
	Parent int32 // rig.None for a root
	Aim    int32 // the only child, which the bone turns toward, or rig.None
	Depth  int32 // 0 for a root
	IsTip  bool
	Tip    rig.Vec3
	Rate   float64
}

// Span is the particles of one chain, the first being its root.
type Span struct{ From, To int }

// obstacle is a collider with the particles that avoid it.
type obstacle struct {
	Collider int
	Targets  []int32
}

// NewPlan takes a valid definition.
func NewPlan(skeleton *rig.Skeleton, def spec.GroupDef) *Plan {
	p := &Plan{Skeleton: skeleton, Def: def.Clone(), ParticleOf: slices.Repeat([]int32{rig.None}, skeleton.Len())}
	p.growChains()
	p.subdivideBones()
	p.interleave()
	p.tieLinks()
	p.chooseTargets()
	p.subdivideLinks()
	p.findFollowed()
	for i := range def.Winds {
		p.WindShares = append(p.WindShares, p.shares(&def.Winds[i].Reach))
	}
	for i := range def.Forces {
		p.ForceShares = append(p.ForceShares, p.shares(&def.Forces[i].Reach))
	}
	return p
}

func (p *Plan) findFollowed() {
	if p.followed = rig.None; p.Def.FollowBone != "" {
		p.followed, _ = p.Skeleton.Lookup(p.Def.FollowBone)
	}
}

func (p *Plan) growChains() {
	bones := p.Skeleton.Bones()
	excluded, isRoot := spec.Flags(len(bones), p.Def.Exclude), spec.Flags(len(bones), p.Def.Roots)
	tips := make(map[int]rig.Vec3, len(p.Def.Tips))
	for _, tip := range p.Def.Tips {
		tips[tip.Bone] = tip.Offset
	}
	var grow func(bone int, parent int32, length float64)
	grow = func(bone int, parent int32, length float64) {
		self, children := int32(len(p.Nodes)), 0
		p.ParticleOf[bone], p.Bones = self, append(p.Bones, bone)
		p.Nodes = append(p.Nodes, Node{Bone: int32(bone), Parent: parent, Aim: rig.None, Rate: length})
		for _, child := range p.Skeleton.Children(bone) {
			if !excluded[child] {
				children++
				grow(child, self, length+p.Skeleton.Offsets()[child].Len()*rig.CentimetresPerUnit)
			}
		}
		if children == 0 {
			tip, given := tips[bone]
			if !given {
				tip = Forward(p.Skeleton, bone).Scale(p.Def.TipLength)
			}
			if tip.Len() > spec.Epsilon {
				children++
				p.Nodes = append(p.Nodes, Node{Bone: int32(bone), Parent: self, Aim: rig.None, IsTip: true, Tip: tip, Rate: length + tip.Len()})
			}
		}
		if children == 1 {
			p.Nodes[self].Aim = self + 1
		}
	}
	for _, root := range p.Def.Roots {
		above := bones[root].Parent
		for above != rig.None && !excluded[above] && !isRoot[above] {
			above = bones[above].Parent
		}
		inAnotherChain := above != rig.None && !excluded[above]
		if inAnotherChain || excluded[root] || p.ParticleOf[root] != rig.None {
			continue
		}
		from := len(p.Nodes)
		grow(root, rig.None, 0)
		p.finishChain(Span{From: from, To: len(p.Nodes)})
	}
}

// finishChain turns lengths from the root into length rates.
func (p *Plan) finishChain(chain Span) {
	p.Chains = append(p.Chains, chain)
	longest := spec.Epsilon
	for _, n := range p.Nodes[chain.From:chain.To] {
		longest = max(longest, n.Rate)
	}
	for i := chain.From; i < chain.To; i++ {
		n := &p.Nodes[i]
		if n.Parent != rig.None {
			n.Depth = p.Nodes[n.Parent].Depth + 1
		}
		n.Rate /= longest
	}
}

// SettingsAt returns the settings of a particle, scaled by the curves.
func (p *Plan) SettingsAt(i int32) (s spec.Settings) {
	for which := range spec.SettingCount {
		*s.Field(which) = p.Def.Settings.Get(which) * p.Def.Curves[which].At(p.Nodes[i].Rate)
	}
	return s
}

// SupportAt returns the support of a particle, scaled by its curve.
func (p *Plan) SupportAt(i int32) float64 {
	return p.Def.Support * p.Def.SupportCurve.At(p.Nodes[i].Rate)
}

// interleave orders the free particles. Each has to wait for its parent's result, so several chains are
// taken level by level, which keeps the processor busy in the meantime.
func (p *Plan) interleave() {
	const abreast = 8
	for chains := range slices.Chunk(p.Chains, abreast) {
		first := len(p.Free)
		for _, chain := range chains {
			for i := chain.From + 1; i < chain.To; i++ {
				p.Free = append(p.Free, int32(i))
			}
		}
		slices.SortStableFunc(p.Free[first:], func(a, b int32) int { return cmp.Compare(p.Nodes[a].Depth, p.Nodes[b].Depth) })
	}
}

// Forward returns the direction of a bone at rest: toward its tail, else onward from its parent, else down.
func Forward(skeleton *rig.Skeleton, bone int) rig.Vec3 {
	b := skeleton.Bones()[bone]
	if direction := b.Tail.Unit(); direction != (rig.Vec3{}) {
		return direction
	}
	if direction := skeleton.Offsets()[bone].Unit(); b.Parent != rig.None && direction != (rig.Vec3{}) {
		return direction
	}
	return rig.Vec3{Y: -1}
}

// Particle returns the particle of a bone or of its tip, or rig.None.
func (p *Plan) Particle(bone int, tip bool) int32 {
	i := p.ParticleOf[bone]
	if i == rig.None || !tip {
		return i
	}
	if next := p.pastInsertions(p.Nodes[i].Aim); next != rig.None && p.Nodes[next].IsTip {
		return next
	}
	return rig.None
}

// Rest returns where a particle is in the rest pose.
func (p *Plan) Rest(i int32) rig.Vec3 {
	n := &p.Nodes[i]
	return p.Skeleton.Bones()[n.Bone].Position.Scale(rig.CentimetresPerUnit).Add(n.Tip)
}

func (p *Plan) tieLinks() {
	add := func(link spec.Link) {
		a, b := p.Particle(link.A, link.TipA), p.Particle(link.B, link.TipB)
		if a == rig.None || b == rig.None || a == b {
			return
		}
		if length := cmp.Or(link.Length, p.Rest(a).Sub(p.Rest(b)).Len()); length > 0 {
			p.Ties = append(p.Ties, Tie{a, b, length, link.Slack, spec.ComplianceValues[cmp.Or(link.Compliance, p.Def.Compliance)]})
		}
	}
	for _, link := range p.Def.Links {
		add(link)
	}
	for _, link := range p.Def.Links {
		if p.Def.LinkTips && !link.TipA && !link.TipB {
			link.TipA, link.TipB, link.Length = true, true, 0
			add(link)
		}
	}
}

func (p *Plan) chooseTargets() {
	for i := range p.Def.Colliders {
		collider := &p.Def.Colliders[i]
		collider.Offset.Rot = collider.Offset.Rot.Unit()
		targets := p.Free
		if len(collider.Only) > 0 {
			targets = nil
			for _, bone := range collider.Only {
				for _, target := range [...]int32{p.Particle(bone, false), p.Particle(bone, true)} {
					if target != rig.None && p.Nodes[target].Parent != rig.None {
						targets = append(targets, target)
					}
				}
			}
			slices.Sort(targets)
			targets = slices.Compact(targets)
		}
		p.Obstacles = append(p.Obstacles, obstacle{i, targets})
	}
	slices.SortStableFunc(p.Obstacles, func(a, b obstacle) int {
		return cmp.Compare(max(p.Def.Colliders[a.Collider].Shape, spec.InnerSphere), max(p.Def.Colliders[b.Collider].Shape, spec.InnerSphere))
	})
}

func (p *Plan) shares(reach *spec.Reach) []float64 {
	shares := make([]float64, len(p.Nodes))
	p.FillShares(shares, reach)
	return shares
}

// FillShares writes how much of a force reaches each particle. A tip is filtered as its bone is.
func (p *Plan) FillShares(shares []float64, reach *spec.Reach) {
	clear(shares)
	set := func(i int32, share float64) {
		if i != rig.None && p.Nodes[i].Parent != rig.None {
			shares[i] = share * reach.Rate.At(p.Nodes[i].Rate)
		}
	}
	if len(reach.Only) == 0 {
		for _, i := range p.Free {
			set(i, 1)
		}
	}
	for _, bone := range reach.Only {
		set(p.Particle(bone, false), 1)
		set(p.Particle(bone, true), 1)
	}
	for _, bone := range reach.Ignore {
		set(p.Particle(bone, false), 0)
		set(p.Particle(bone, true), 0)
	}
}

// SameParticles reports whether two plans have the same particles in the same order.
func (p *Plan) SameParticles(other *Plan) bool {
	return slices.EqualFunc(p.Nodes, other.Nodes, func(a, b Node) bool { return a.Bone == b.Bone && a.Parent == b.Parent })
}

// Tie is a link between two particles.
type Tie struct {
	A, B                      int32
	Length, Slack, Compliance float64
}

// ReachOf returns how far the farthest particle is from a centre at rest, seen from above.
func ReachOf(p *Plan, centre rig.Vec3) (reach float64) {
	for i := range p.Nodes {
		away := p.Rest(int32(i)).Sub(centre)
		reach = max(reach, math.Hypot(away.X, away.Z))
	}
	return reach
}

// JoinsEnds reports whether two bones meet at a joint with an end each, and do not run side by side.
func JoinsEnds(p *Plan, joint *rig.Joint, first, second int) bool {
	const parallel = 0.9 // a cosine
	at := spec.InCentimetres(joint.Rest).Pos
	var ways [2]rig.Vec3
	for i, bone := range [...]int{first, second} {
		own := p.ParticleOf[bone]
		if p.Nodes[own].Aim == rig.None {
			continue
		}
		start, far := p.Rest(own), p.Rest(p.Nodes[own].Aim)
		if min(at.Sub(start).Len(), at.Sub(far).Len()) > far.Sub(start).Len()/4 {
			return false
		}
		ways[i] = far.Sub(start).Unit()
	}
	return ways[0].Dot(ways[1]) < parallel
}

// MovingBodies returns each bone's first moving body, or nil.
func MovingBodies(model *rig.Model) []*rig.Body {
	bodyOf := make([]*rig.Body, model.Skeleton.Len())
	for i, body := range slices.Backward(model.Bodies) {
		if body.Moving && body.Bone != rig.None {
			bodyOf[body.Bone] = &model.Bodies[i]
		}
	}
	return bodyOf
}
