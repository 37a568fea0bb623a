package kawaii

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// step moves the particles on by h toward the posed positions in target.
func (g *Group) step(f *chains.Frame, target []rig.Vec3, h float32, moved chains.Movement) {
	def, w := &g.Plan.Def, g.work
	g.stillInsertions()
	g.integrate(target, float64(h)/float64(g.lastStep), moved)
	g.placeSubdivisions()
	g.lastStep = h
	if f.Held.Active {
		g.pullToHand(f, target)
	}
	relax(g.Plan.Ties, g.x, w.lambdas, def.PassesBefore, float64(h))
	g.collide()
	g.collideProxies()
	relax(g.Plan.Ties, g.x, w.lambdas, def.PassesAfter, float64(h))
	g.older, g.newer = g.newer, g.older
	g.restore(f.Bones, target)
}

// integrate applies inertia, forces and stiffness. stretch is this step's length over the last one's.
func (g *Group) integrate(target []rig.Vec3, stretch float64, moved chains.Movement) {
	x, previous, push := g.x[:len(target)], g.previous[:len(target)], g.work.push[:len(target)]
	for _, chain := range g.Plan.Chains {
		previous[chain.From], x[chain.From] = x[chain.From], target[chain.From]
	}
	particles, moving := g.work.particles, moved != chains.Stillness()
	for k := range particles {
		p := &particles[k]
		i, was := p.self, x[p.self]
		at := was.Add(was.Sub(previous[i]).Scale(p.keep * stretch)).Add(push[i])
		previous[i] = was
		if moving {
			at = at.Add(moved.Travel.Scale(p.travel)).Add(moved.Turn.Rotate(was).Sub(was).Scale(p.turn))
		}
		// The parent's new position comes last, since it is all that has to be waited for.
		at = at.Lerp(target[i].Sub(target[p.parent]), p.stiffness)
		x[i] = at.Add(x[p.parent].Scale(p.stiffness))
	}
}

func (g *Group) collide() {
	c := contact{x: g.x, previous: g.previous, radii: g.work.radii}
	for _, o := range g.Plan.Obstacles {
		c.targets = o.Targets
		c.resolve(&g.Plan.Def.Colliders[o.Collider], g.colliders[o.Collider])
	}
	c.targets = g.Plan.Free
	for i := range g.work.world {
		c.resolve(g.work.world[i].Collider, g.work.world[i].At)
	}
}

// restore applies the angle limit, the planar constraint and the bone's length, and records the offsets.
func (g *Group) restore(bones []rig.Transform, target []rig.Vec3) {
	x, offsets := g.x[:len(target)], g.newer[:len(target)]
	for _, chain := range g.Plan.Chains {
		offsets[chain.From] = x[chain.From].Sub(target[chain.From])
	}
	particles, planar := g.work.particles, g.Plan.Def.Planar != spec.NoAxis
	for k := range particles {
		p := &particles[k]
		i, parent := p.self, x[p.parent]
		posed, swung := target[i].Sub(target[p.parent]), x[i].Sub(parent)
		wanted, actual := posed.Dot(posed), swung.Dot(swung)
		lengths := math.Sqrt(wanted * actual)
		if p.held || planar || lengths < spec.Epsilon || swung.Dot(posed) < p.cosLimit*lengths {
			swung = g.constrain(p, &bones[g.Plan.Nodes[p.parent].Bone].Rot, swung, posed)
			x[i] = x[p.parent].Add(swung)
			offsets[i] = x[i].Sub(target[i])
			continue
		}
		at := parent.Add(swung.Scale(1 / actual).Scale(lengths)) // the division need not wait for the square root
		x[i], offsets[i] = at, at.Sub(target[i])
	}
}

// constrain returns the way from a particle's parent to it, when more than its length has to be put right.
func (g *Group) constrain(p *particle, parent *rig.Quat, swung, posed rig.Vec3) rig.Vec3 {
	wanted, actual := posed.Dot(posed), swung.Dot(swung)
	if p.held || actual < spec.Epsilon*spec.Epsilon || wanted < spec.Epsilon*spec.Epsilon {
		return posed
	}
	swung = swung.Scale(math.Sqrt(wanted / actual))
	if swung.Dot(posed) < p.cosLimit*wanted {
		swung = p.onCone(swung, posed, parent)
	}
	if planar := g.Plan.Def.Planar; planar != spec.NoAxis {
		swung = inPlane(swung, posed, parent.Rotate(spec.AxisVectors[planar]))
	}
	return swung
}

// onCone turns swung back to the limit about posed, which is as long.
func (p *particle) onCone(swung, posed rig.Vec3, parent *rig.Quat) rig.Vec3 {
	squared := posed.Dot(posed)
	aside := swung.Sub(posed.Scale(swung.Dot(posed) / squared))
	if aside.Dot(aside) < spec.Epsilon*spec.Epsilon*squared { // in line, so any way round is as short
		if aside = parent.Rotate(rig.Vec3{X: 1}).Cross(posed); aside.Dot(aside) < spec.Epsilon*spec.Epsilon*squared {
			aside = posed.Perpendicular()
		}
	}
	return posed.Scale(p.cosLimit).Add(aside.Scale(p.sinLimit * math.Sqrt(squared/aside.Dot(aside))))
}

// inPlane flattens swung onto the plane with that normal, at the length of posed.
func inPlane(swung, posed, normal rig.Vec3) rig.Vec3 {
	flat := swung.Sub(normal.Scale(swung.Dot(normal)))
	if flat.Dot(flat) < spec.Epsilon*spec.Epsilon {
		return posed
	}
	return flat.Scale(posed.Len() / flat.Len())
}

// relax runs XPBD passes over the ties, for a step of length h.
func relax(ties []chains.Tie, x []rig.Vec3, lambdas []float64, passes int, h float64) {
	lambdas = lambdas[:len(ties)]
	clear(lambdas)
	perSquaredStep := 1 / (h * h)
	for range passes {
		for i := range ties {
			t := &ties[i]
			a, b := x[t.A], x[t.B]
			span := b.Sub(a)
			squared := span.Dot(span)
			shortest, longest := t.Length-t.Slack, t.Length+t.Slack
			if squared == 0 || squared < longest*longest && (shortest <= 0 || squared > shortest*shortest) {
				continue
			}
			distance, wanted := math.Sqrt(squared), longest
			if distance < t.Length {
				wanted = shortest
			}
			give := t.Compliance * perSquaredStep
			share := (distance - wanted - give*lambdas[i]) / ((2 + give) * distance)
			shift := span.Scale(share)
			x[t.A], x[t.B] = a.Add(shift), b.Sub(shift)
			lambdas[i] += share * distance
		}
	}
}

// pullToHand draws the held particle to the hand, and its chain after it, since no particle pulls on its parent.
func (g *Group) pullToHand(f *chains.Frame, pose []rig.Vec3) {
	const share = 0.5 // of the way, in one step
	i, hand := g.Plan.HeldParticle(f)
	if i == rig.None {
		return
	}
	for to := g.x[i].Lerp(hand, share); g.Plan.Nodes[i].Parent != rig.None; {
		parent := g.Plan.Nodes[i].Parent
		g.previous[i], g.x[i] = g.previous[i].Add(to.Sub(g.x[i]).Scale(1-share/4)), to
		i, to = parent, to.Add(g.x[parent].Sub(to).Unit().Scale(pose[i].Sub(pose[parent]).Len()))
	}
}
