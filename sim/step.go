package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// step moves the particles on by h toward the posed positions in target.
func (g *Group) step(f frame, target []rig.Vec3, h float32, moved movement) {
	def, w := &g.plan.def, g.work
	g.stillInsertions()
	g.integrate(target, float64(h)/float64(g.lastStep), moved)
	g.placeSubdivisions()
	g.lastStep = h
	if g.held.active {
		g.pullToHand(f, target)
	}
	relax(g.plan.ties, g.x, w.lambdas, def.PassesBefore, float64(h))
	g.collide()
	g.collideProxies()
	relax(g.plan.ties, g.x, w.lambdas, def.PassesAfter, float64(h))
	g.older, g.newer = g.newer, g.older
	g.restore(f.bones, target)
}

// integrate applies inertia, forces and stiffness. stretch is this step's length over the last one's.
func (g *Group) integrate(target []rig.Vec3, stretch float64, moved movement) {
	x, previous, push := g.x[:len(target)], g.previous[:len(target)], g.work.push[:len(target)]
	for _, chain := range g.plan.chains {
		previous[chain.from], x[chain.from] = x[chain.from], target[chain.from]
	}
	particles, moving := g.work.particles, moved != stillness()
	for k := range particles {
		p := &particles[k]
		i, was := p.self, x[p.self]
		at := was.Add(was.Sub(previous[i]).Scale(p.keep * stretch)).Add(push[i])
		previous[i] = was
		if moving {
			at = at.Add(moved.travel.Scale(p.travel)).Add(moved.turn.Rotate(was).Sub(was).Scale(p.turn))
		}
		// The parent's new position comes last, since it is all that has to be waited for.
		at = at.Lerp(target[i].Sub(target[p.parent]), p.stiffness)
		x[i] = at.Add(x[p.parent].Scale(p.stiffness))
	}
}

func (g *Group) collide() {
	c := contact{x: g.x, previous: g.previous, radii: g.work.radii}
	for _, o := range g.plan.obstacles {
		c.targets = o.targets
		c.resolve(&g.plan.def.Colliders[o.collider], g.colliders[o.collider])
	}
	c.targets = g.plan.free
	for i := range g.work.world {
		c.resolve(g.work.world[i].Collider, g.work.world[i].at)
	}
}

// restore applies the angle limit, the planar constraint and the bone's length, and records the offsets.
func (g *Group) restore(bones []rig.Transform, target []rig.Vec3) {
	x, offsets := g.x[:len(target)], g.newer[:len(target)]
	for _, chain := range g.plan.chains {
		offsets[chain.from] = x[chain.from].Sub(target[chain.from])
	}
	particles, planar := g.work.particles, g.plan.def.Planar != NoAxis
	for k := range particles {
		p := &particles[k]
		i, parent := p.self, x[p.parent]
		posed, swung := target[i].Sub(target[p.parent]), x[i].Sub(parent)
		wanted, actual := posed.Dot(posed), swung.Dot(swung)
		lengths := math.Sqrt(wanted * actual)
		if p.held || planar || lengths < epsilon || swung.Dot(posed) < p.cosLimit*lengths {
			swung = g.constrain(p, &bones[g.plan.nodes[p.parent].bone].Rot, swung, posed)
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
	if p.held || actual < epsilon*epsilon || wanted < epsilon*epsilon {
		return posed
	}
	swung = swung.Scale(math.Sqrt(wanted / actual))
	if swung.Dot(posed) < p.cosLimit*wanted {
		swung = p.onCone(swung, posed, parent)
	}
	if planar := g.plan.def.Planar; planar != NoAxis {
		swung = inPlane(swung, posed, parent.Rotate(axisVectors[planar]))
	}
	return swung
}

var axisVectors = [...]rig.Vec3{AxisX: {X: 1}, AxisY: {Y: 1}, AxisZ: {Z: 1}}

// onCone turns swung back to the limit about posed, which is as long.
func (p *particle) onCone(swung, posed rig.Vec3, parent *rig.Quat) rig.Vec3 {
	squared := posed.Dot(posed)
	aside := swung.Sub(posed.Scale(swung.Dot(posed) / squared))
	if aside.Dot(aside) < epsilon*epsilon*squared { // in line, so any way round is as short
		if aside = parent.Rotate(rig.Vec3{X: 1}).Cross(posed); aside.Dot(aside) < epsilon*epsilon*squared {
			aside = posed.Perpendicular()
		}
	}
	return posed.Scale(p.cosLimit).Add(aside.Scale(p.sinLimit * math.Sqrt(squared/aside.Dot(aside))))
}

// inPlane flattens swung onto the plane with that normal, at the length of posed.
func inPlane(swung, posed, normal rig.Vec3) rig.Vec3 {
	flat := swung.Sub(normal.Scale(swung.Dot(normal)))
	if flat.Dot(flat) < epsilon*epsilon {
		return posed
	}
	return flat.Scale(posed.Len() / flat.Len())
}
