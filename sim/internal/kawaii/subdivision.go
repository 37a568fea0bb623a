package kawaii

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// proxyWork is the memory of the proxies in one step.
type proxyWork struct {
	contact
	placed, pushes []rig.Vec3 // by proxy, and by particle
	weights        []float64  // by particle
}

func newProxyWork(p *chains.Plan) (w proxyWork) {
	if n := len(p.Proxies); n > 0 {
		w.x, w.previous, w.radii, w.placed = make([]rig.Vec3, n), make([]rig.Vec3, n), make([]float64, n), make([]rig.Vec3, n)
		w.pushes, w.weights = make([]rig.Vec3, len(p.Nodes)), make([]float64, len(p.Nodes))
	}
	return w
}

// stillInsertions keeps the particles that only collide where they are, while the others are integrated.
func (g *Group) stillInsertions() {
	if len(g.Plan.Insertions) == 0 || g.Plan.Def.Subdivision.Simulated {
		return
	}
	for k := range g.work.particles {
		// A true tip is the last of its chain's line, and an inserted particle is followed by its child.
		if p, next := &g.work.particles[k], int(g.work.particles[k].self)+1; g.Plan.Nodes[p.self].IsTip && next < len(g.Plan.Nodes) && g.Plan.Nodes[next].Parent == p.self {
			p.keep, p.stiffness, p.travel, p.turn, g.work.push[p.self] = 0, 0, 0, 0, rig.Vec3{}
		}
	}
}

// placeSubdivisions puts what only collides between its ends.
func (g *Group) placeSubdivisions() {
	if !g.Plan.Def.Subdivision.Simulated {
		for i := range g.Plan.Insertions {
			g.x[g.Plan.Insertions[i].Self] = g.Plan.Insertions[i].Of(g.x)
		}
	}
	w := &g.work.proxies
	for i := range g.Plan.Proxies {
		p := &g.Plan.Proxies[i]
		w.placed[i], w.previous[i], w.radii[i] = p.Of(g.x), p.Of(g.previous), g.Plan.RadiusAt(p.Rate)*g.work.scale.Radius
	}
}

// collideProxies moves each end of a link by Feedback · Σ(weight · push) / max(1, Σ weight), where a
// proxy at the share t gives the weight 1-t to one end and t to the other.
func (g *Group) collideProxies() {
	w := &g.work.proxies
	if copy(w.x, w.placed) == 0 {
		return
	}
	for i, o := range g.Plan.Obstacles {
		w.targets = g.Plan.ProxyTargets[i]
		w.resolve(&g.Plan.Def.Colliders[o.Collider], g.colliders[o.Collider])
	}
	w.targets = g.Plan.EveryProxy
	for i := range g.work.world {
		w.resolve(g.work.world[i].Collider, g.work.world[i].At)
	}
	clear(w.pushes)
	clear(w.weights)
	for i := range g.Plan.Proxies {
		if p, push := &g.Plan.Proxies[i], w.x[i].Sub(w.placed[i]); push.Dot(push) > spec.Epsilon*spec.Epsilon {
			w.pushes[p.From], w.weights[p.From] = w.pushes[p.From].Add(push.Scale(1-p.Share)), w.weights[p.From]+1-p.Share
			w.pushes[p.To], w.weights[p.To] = w.pushes[p.To].Add(push.Scale(p.Share)), w.weights[p.To]+p.Share
		}
	}
	for i, weight := range w.weights {
		if weight > 0 {
			g.x[i] = g.x[i].Add(w.pushes[i].Scale(g.Plan.Def.Subdivision.Feedback / max(1, weight)))
		}
	}
}
