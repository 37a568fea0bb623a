package sim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Subdivision adds particles, so that a limb cannot slip between those of a skirt. Only Kawaii reads it.
type Subdivision struct {
	Bones     int  // particles inserted along each bone
	Simulated bool // they feel forces; otherwise they are put between their ends, and only collide
	ByRadius  bool // Bones is a minimum, and more are inserted until their spheres touch

	Links    int     // proxies along each link whose ends do not touch
	Feedback float64 // how much of the push on a proxy reaches the link's ends
}

const (
	mostSubdivisions = 10
	mostByRadius     = 50
)

func (c *checker) subdivision(s Subdivision) {
	c.within("BoneSubdivisionCount", float64(s.Bones), 0, mostSubdivisions)
	c.within("BoneConstraintSubdivisionCount", float64(s.Links), 0, mostSubdivisions)
	c.within("BoneConstraintSubdivisionFeedbackScale", s.Feedback, 0, 2)
}

// sameSubdivision compares what the inserted particles and the proxies are worked out from.
func sameSubdivision(a, b *GroupDef) bool {
	off := a.Subdivision.Bones == 0 && a.Subdivision.Links == 0
	return a.Subdivision == b.Subdivision && (off || a.Settings.Radius == b.Settings.Radius && slices.Equal(a.Curves[Radius], b.Curves[Radius]))
}

// between is a point at a share of the way from one particle to another.
type between struct {
	from, to int32
	share    float64
}

func (b *between) of(points []rig.Vec3) rig.Vec3 { return points[b.from].Lerp(points[b.to], b.share) }

// insertion is a particle on a bone.
type insertion struct {
	between
	self int32
}

// proxy is a point on a link that collides, and hands the push on to the link's ends.
type proxy struct {
	between
	rate float64
}

// subdivisionPlan is the part of a plan that is empty without subdivision.
type subdivisionPlan struct {
	insertions   []insertion // by rising particle
	proxies      []proxy
	everyProxy   []int32
	proxyTargets [][]int32 // by obstacle
}

// radiusAt returns the radius at a length rate, before multipliers.
func (p *plan) radiusAt(rate float64) float64 {
	return max(p.def.Settings.Radius*p.def.Curves[Radius].At(rate), 0)
}

func (p *plan) insertionAt(particle int32) (found insertion, isInserted bool) {
	at, isInserted := slices.BinarySearchFunc(p.insertions, particle, func(in insertion, self int32) int { return int(in.self - self) })
	if isInserted {
		found = p.insertions[at]
	}
	return found, isInserted
}

// insertionsAlong returns how many particles go on a bone of some length.
func (p *plan) insertionsAlong(length float64) int {
	s := p.def.Subdivision
	if length <= epsilon {
		return 0
	}
	thinnest := min(p.radiusAt(0), p.radiusAt(1))
	for _, key := range p.def.Curves[Radius] {
		thinnest = min(thinnest, p.radiusAt(clamp(key.Time, 0, 1)))
	}
	if !s.ByRadius || thinnest <= epsilon {
		return s.Bones
	}
	return max(s.Bones, int(min(math.Ceil(length/(2*thinnest))-1, mostByRadius)))
}

// subdivideBones inserts particles into the chains. Each counts as a tip of the bone that it lies on, so no bone is written from it.
func (p *plan) subdivideBones() {
	if p.def.Subdivision.Bones == 0 || p.def.Solver != Kawaii {
		return
	}
	var nodes []node
	moved := make([]int32, len(p.nodes))
	for c, chain := range p.chains {
		p.chains[c].from = len(nodes)
		for i := chain.from; i < chain.to; i++ {
			n := p.nodes[i]
			if n.parent != rig.None {
				start, way := p.nodes[n.parent], p.rest(int32(i)).Sub(p.rest(n.parent))
				from, first, count := moved[n.parent], int32(len(nodes)), int32(p.insertionsAlong(way.Len()))
				n.parent = from
				for k := range count {
					share := float64(k+1) / float64(count+1)
					p.insertions = append(p.insertions, insertion{between{from, first + count, share}, first + k})
					nodes = append(nodes, node{
						bone: start.bone, parent: n.parent, aim: rig.None, depth: nodes[n.parent].depth + 1,
						isTip: true, tip: way.Scale(share), rate: lerp(start.rate, n.rate, share),
					})
					n.parent = first + k
				}
				n.depth = nodes[n.parent].depth + 1
			}
			if moved[i] = int32(len(nodes)); n.aim != rig.None {
				n.aim = moved[i] + 1
			}
			if !n.isTip {
				p.particleOf[n.bone] = moved[i]
			}
			nodes = append(nodes, n)
		}
		p.chains[c].to = len(nodes)
	}
	p.nodes = nodes
}

// pastInsertions returns the particle at the end of the bone that an inserted one lies on, or else the particle itself.
func (p *plan) pastInsertions(particle int32) int32 {
	if in, isInserted := p.insertionAt(particle); isInserted {
		return in.to
	}
	return particle
}

// subdivideLinks ties the inserted particles of linked bones, lays the proxies, and says which of both meet each collider.
func (p *plan) subdivideLinks() {
	if s := p.def.Subdivision; s.Bones == 0 && s.Links == 0 || p.def.Solver != Kawaii {
		return
	}
	for _, link := range p.def.Links {
		if a, b := p.particleOf[link.A], p.particleOf[link.B]; p.def.LinkTips && !link.TipA && !link.TipB && a != rig.None && b != rig.None && a != b {
			p.tieInsertions(a, b)
		}
	}
	for _, t := range p.ties {
		from, to := p.nodes[t.a].rate, p.nodes[t.b].rate
		if p.rest(t.a).Sub(p.rest(t.b)).Len() <= max(p.radiusAt(from)+p.radiusAt(to), epsilon) {
			continue
		}
		for k := range p.def.Subdivision.Links {
			p.everyProxy = append(p.everyProxy, int32(len(p.proxies)))
			p.proxies = append(p.proxies, proxy{between{t.a, t.b, float64(k+1) / float64(p.def.Subdivision.Links+1)}, (from + to) / 2})
		}
	}
	for i := range p.obstacles {
		p.proxyTargets = append(p.proxyTargets, p.extendTargets(&p.obstacles[i]))
	}
}

// tieInsertions ties, pair by pair, the particles on the bones that start at a and b.
func (p *plan) tieInsertions(a, b int32) {
	for k := int32(1); ; k++ {
		first, isFirst := p.insertionAt(a + k)
		second, isSecond := p.insertionAt(b + k)
		if !isFirst || !isSecond || first.from != a || second.from != b {
			return
		}
		if length := p.rest(a + k).Sub(p.rest(b + k)).Len(); length > 0 {
			p.ties = append(p.ties, tie{a + k, b + k, length, 0, complianceValues[p.def.Compliance]})
		}
	}
}

// extendTargets lets a collider for some bones also meet what lies next to them, if that is clear of it at rest. It returns the proxies.
func (p *plan) extendTargets(o *obstacle) (proxies []int32) {
	collider := p.def.Colliders[o.collider]
	if len(collider.Only) == 0 {
		return p.everyProxy
	}
	meets := func(b between, rate float64) bool {
		_, from := slices.BinarySearch(o.targets, b.from)
		_, to := slices.BinarySearch(o.targets, b.to)
		return (from || to) && collider.Distance(p.restIn(collider, p.restOf(b))) >= p.radiusAt(rate)
	}
	var inserted []int32
	for _, in := range p.insertions {
		if meets(in.between, p.nodes[in.self].rate) {
			inserted = append(inserted, in.self)
		}
	}
	o.targets = append(o.targets, inserted...)
	slices.Sort(o.targets)
	for i, proxy := range p.proxies {
		if meets(proxy.between, proxy.rate) {
			proxies = append(proxies, int32(i))
		}
	}
	return proxies
}

func (p *plan) restOf(b between) rig.Vec3 { return p.rest(b.from).Lerp(p.rest(b.to), b.share) }

// restIn returns a point of the rest pose in a collider's own frame.
func (p *plan) restIn(s Collider, point rig.Vec3) rig.Vec3 {
	if s.Bone != rig.None {
		point = point.Sub(p.skeleton.Bones()[s.Bone].Position.Scale(rig.CentimetresPerUnit))
	}
	return s.Offset.Inverse().Apply(point)
}

// proxyWork is the memory of the proxies in one step.
type proxyWork struct {
	contact
	placed, pushes []rig.Vec3 // by proxy, and by particle
	weights        []float64  // by particle
}

func newProxyWork(p *plan) (w proxyWork) {
	if n := len(p.proxies); n > 0 {
		w.x, w.previous, w.radii, w.placed = make([]rig.Vec3, n), make([]rig.Vec3, n), make([]float64, n), make([]rig.Vec3, n)
		w.pushes, w.weights = make([]rig.Vec3, len(p.nodes)), make([]float64, len(p.nodes))
	}
	return w
}

// stillInsertions keeps the particles that only collide where they are, while the others are integrated.
func (g *Group) stillInsertions() {
	if len(g.plan.insertions) == 0 || g.plan.def.Subdivision.Simulated {
		return
	}
	for k := range g.work.particles {
		// A true tip is the last of its chain's line, and an inserted particle is followed by its child.
		if p, next := &g.work.particles[k], int(g.work.particles[k].self)+1; g.plan.nodes[p.self].isTip && next < len(g.plan.nodes) && g.plan.nodes[next].parent == p.self {
			p.keep, p.stiffness, p.travel, p.turn, g.work.push[p.self] = 0, 0, 0, 0, rig.Vec3{}
		}
	}
}

// placeSubdivisions puts what only collides between its ends.
func (g *Group) placeSubdivisions() {
	if !g.plan.def.Subdivision.Simulated {
		for i := range g.plan.insertions {
			g.x[g.plan.insertions[i].self] = g.plan.insertions[i].of(g.x)
		}
	}
	w := &g.work.proxies
	for i := range g.plan.proxies {
		p := &g.plan.proxies[i]
		w.placed[i], w.previous[i], w.radii[i] = p.of(g.x), p.of(g.previous), g.plan.radiusAt(p.rate)*g.multipliers.scale.Radius
	}
}

// collideProxies moves each end of a link by Feedback · Σ(weight · push) / max(1, Σ weight), where a
// proxy at the share t gives the weight 1-t to one end and t to the other.
func (g *Group) collideProxies() {
	w := &g.work.proxies
	if copy(w.x, w.placed) == 0 {
		return
	}
	for i, o := range g.plan.obstacles {
		w.targets = g.plan.proxyTargets[i]
		w.resolve(&g.plan.def.Colliders[o.collider], g.colliders[o.collider])
	}
	w.targets = g.plan.everyProxy
	for i := range g.work.world {
		w.resolve(g.work.world[i].Collider, g.work.world[i].at)
	}
	clear(w.pushes)
	clear(w.weights)
	for i := range g.plan.proxies {
		if p, push := &g.plan.proxies[i], w.x[i].Sub(w.placed[i]); push.Dot(push) > epsilon*epsilon {
			w.pushes[p.from], w.weights[p.from] = w.pushes[p.from].Add(push.Scale(1-p.share)), w.weights[p.from]+1-p.share
			w.pushes[p.to], w.weights[p.to] = w.pushes[p.to].Add(push.Scale(p.share)), w.weights[p.to]+p.share
		}
	}
	for i, weight := range w.weights {
		if weight > 0 {
			g.x[i] = g.x[i].Add(w.pushes[i].Scale(g.plan.def.Subdivision.Feedback / max(1, weight)))
		}
	}
}
