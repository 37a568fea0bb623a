package chains

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// sameSubdivision compares what the inserted particles and the proxies are worked out from.
func sameSubdivision(a, b *spec.GroupDef) bool {
	off := a.Subdivision.Bones == 0 && a.Subdivision.Links == 0
	return a.Subdivision == b.Subdivision && (off || a.Settings.Radius == b.Settings.Radius && slices.Equal(a.Curves[spec.Radius], b.Curves[spec.Radius]))
}

// Between is a point at a share of the way from one particle to another.
type Between struct {
	From, To int32
	Share    float64
}

// Of returns the point, given where the particles are.
func (b *Between) Of(points []rig.Vec3) rig.Vec3 { return points[b.From].Lerp(points[b.To], b.Share) }

// Insertion is a particle on a bone.
type Insertion struct {
	Between
	Self int32
}

// proxy is a point on a link that collides, and hands the push on to the link's ends.
type proxy struct {
	Between
	Rate float64
}

// subdivisionPlan is the part of a plan that is empty without subdivision.
type subdivisionPlan struct {
	Insertions   []Insertion // by rising particle
	Proxies      []proxy
	EveryProxy   []int32
	ProxyTargets [][]int32 // by obstacle
}

// RadiusAt returns the radius at a length rate, before multipliers.
func (p *Plan) RadiusAt(rate float64) float64 {
	return max(p.Def.Settings.Radius*p.Def.Curves[spec.Radius].At(rate), 0)
}

// InsertionAt returns where a particle lies on its bone, if it was inserted.
func (p *Plan) InsertionAt(particle int32) (found Insertion, isInserted bool) {
	at, isInserted := slices.BinarySearchFunc(p.Insertions, particle, func(in Insertion, self int32) int { return int(in.Self - self) })
	if isInserted {
		found = p.Insertions[at]
	}
	return found, isInserted
}

// insertionsAlong returns how many particles go on a bone of some length.
func (p *Plan) insertionsAlong(length float64) int {
	s := p.Def.Subdivision
	if length <= spec.Epsilon {
		return 0
	}
	thinnest := min(p.RadiusAt(0), p.RadiusAt(1))
	for _, key := range p.Def.Curves[spec.Radius] {
		thinnest = min(thinnest, p.RadiusAt(spec.Clamp(key.Time, 0, 1)))
	}
	if !s.ByRadius || thinnest <= spec.Epsilon {
		return s.Bones
	}
	return max(s.Bones, int(min(math.Ceil(length/(2*thinnest))-1, spec.MostByRadius)))
}

// subdivideBones inserts particles into the chains. Each counts as a tip of the bone that it lies on, so no bone is written from it.
func (p *Plan) subdivideBones() {
	if p.Def.Subdivision.Bones == 0 || p.Def.Solver != spec.Kawaii {
		return
	}
	var nodes []Node
	moved := make([]int32, len(p.Nodes))
	for c, chain := range p.Chains {
		p.Chains[c].From = len(nodes)
		for i := chain.From; i < chain.To; i++ {
			n := p.Nodes[i]
			if n.Parent != rig.None {
				start, way := p.Nodes[n.Parent], p.Rest(int32(i)).Sub(p.Rest(n.Parent))
				from, first, count := moved[n.Parent], int32(len(nodes)), int32(p.insertionsAlong(way.Len()))
				n.Parent = from
				for k := range count {
					share := float64(k+1) / float64(count+1)
					p.Insertions = append(p.Insertions, Insertion{Between{from, first + count, share}, first + k})
					nodes = append(nodes, Node{
						Bone: start.Bone, Parent: n.Parent, Aim: rig.None, Depth: nodes[n.Parent].Depth + 1,
						IsTip: true, Tip: way.Scale(share), Rate: spec.Lerp(start.Rate, n.Rate, share),
					})
					n.Parent = first + k
				}
				n.Depth = nodes[n.Parent].Depth + 1
			}
			if moved[i] = int32(len(nodes)); n.Aim != rig.None {
				n.Aim = moved[i] + 1
			}
			if !n.IsTip {
				p.ParticleOf[n.Bone] = moved[i]
			}
			nodes = append(nodes, n)
		}
		p.Chains[c].To = len(nodes)
	}
	p.Nodes = nodes
}

// pastInsertions returns the particle at the end of the bone that an inserted one lies on, or else the particle itself.
func (p *Plan) pastInsertions(particle int32) int32 {
	if in, isInserted := p.InsertionAt(particle); isInserted {
		return in.To
	}
	return particle
}

// subdivideLinks ties the inserted particles of linked bones, lays the proxies, and says which of both meet each collider.
func (p *Plan) subdivideLinks() {
	if s := p.Def.Subdivision; s.Bones == 0 && s.Links == 0 || p.Def.Solver != spec.Kawaii {
		return
	}
	for _, link := range p.Def.Links {
		if a, b := p.ParticleOf[link.A], p.ParticleOf[link.B]; p.Def.LinkTips && !link.TipA && !link.TipB && a != rig.None && b != rig.None && a != b {
			p.tieInsertions(a, b)
		}
	}
	for _, t := range p.Ties {
		from, to := p.Nodes[t.A].Rate, p.Nodes[t.B].Rate
		if p.Rest(t.A).Sub(p.Rest(t.B)).Len() <= max(p.RadiusAt(from)+p.RadiusAt(to), spec.Epsilon) {
			continue
		}
		for k := range p.Def.Subdivision.Links {
			p.EveryProxy = append(p.EveryProxy, int32(len(p.Proxies)))
			p.Proxies = append(p.Proxies, proxy{Between{t.A, t.B, float64(k+1) / float64(p.Def.Subdivision.Links+1)}, (from + to) / 2})
		}
	}
	for i := range p.Obstacles {
		p.ProxyTargets = append(p.ProxyTargets, p.extendTargets(&p.Obstacles[i]))
	}
}

// tieInsertions ties, pair by pair, the particles on the bones that start at a and b.
func (p *Plan) tieInsertions(a, b int32) {
	for k := int32(1); ; k++ {
		first, isFirst := p.InsertionAt(a + k)
		second, isSecond := p.InsertionAt(b + k)
		if !isFirst || !isSecond || first.From != a || second.From != b {
			return
		}
		if length := p.Rest(a + k).Sub(p.Rest(b + k)).Len(); length > 0 {
			p.Ties = append(p.Ties, Tie{a + k, b + k, length, 0, spec.ComplianceValues[p.Def.Compliance]})
		}
	}
}

// extendTargets lets a collider for some bones also meet what lies next to them, if that is clear of it at rest. It returns the proxies.
func (p *Plan) extendTargets(o *obstacle) (proxies []int32) {
	collider := p.Def.Colliders[o.Collider]
	if len(collider.Only) == 0 {
		return p.EveryProxy
	}
	meets := func(b Between, rate float64) bool {
		_, from := slices.BinarySearch(o.Targets, b.From)
		_, to := slices.BinarySearch(o.Targets, b.To)
		return (from || to) && collider.Distance(p.RestIn(collider, p.RestOf(b))) >= p.RadiusAt(rate)
	}
	var inserted []int32
	for _, in := range p.Insertions {
		if meets(in.Between, p.Nodes[in.Self].Rate) {
			inserted = append(inserted, in.Self)
		}
	}
	o.Targets = append(o.Targets, inserted...)
	slices.Sort(o.Targets)
	for i, proxy := range p.Proxies {
		if meets(proxy.Between, proxy.Rate) {
			proxies = append(proxies, int32(i))
		}
	}
	return proxies
}

// RestOf returns where a point is in the rest pose.
func (p *Plan) RestOf(b Between) rig.Vec3 { return p.Rest(b.From).Lerp(p.Rest(b.To), b.Share) }

// RestIn returns a point of the rest pose in a collider's own frame.
func (p *Plan) RestIn(s spec.Collider, point rig.Vec3) rig.Vec3 {
	if s.Bone != rig.None {
		point = point.Sub(p.Skeleton.Bones()[s.Bone].Position.Scale(rig.CentimetresPerUnit))
	}
	return s.Offset.Inverse().Apply(point)
}
