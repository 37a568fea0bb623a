package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// step moves the particles on by h toward the posed positions in target.
func (g *Group) step(f frame, target []rig.Vec3, h float32, moved movement) {
	def, w := &g.plan.def, g.work
	g.integrate(target, float64(h)/float64(g.lastStep), moved)
	g.lastStep = h
	relax(g.plan.ties, g.x, w.lambdas, def.PassesBefore, float64(h))
	g.collide()
	relax(g.plan.ties, g.x, w.lambdas, def.PassesAfter, float64(h))
	g.older, g.newer = g.newer, g.older
	g.restore(f.bones, target)
}

// integrate applies inertia, forces and stiffness. stretch is this step's length over the last one's.
func (g *Group) integrate(target []rig.Vec3, stretch float64, moved movement) {
	particles := g.work.particles
	x, previous, push := g.x[:len(particles)], g.previous[:len(particles)], g.work.push[:len(particles)]
	target = target[:len(particles)]
	moving := moved != stillness()
	for i := range particles {
		p, was := &particles[i], x[i]
		velocity := was.Sub(previous[i])
		previous[i] = was
		if p.parent == rig.None {
			x[i] = target[i]
			continue
		}
		at := was.Add(velocity.Scale(p.keep * stretch)).Add(push[i])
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
		c.resolve(&g.work.world[i].Collider, g.work.world[i].at)
	}
}

// restore applies the angle limit, the planar constraint and the bone's length, and records the offsets.
func (g *Group) restore(bones []rig.Transform, target []rig.Vec3) {
	particles, planar := g.work.particles, g.plan.def.Planar
	x, offsets := g.x[:len(particles)], g.newer[:len(particles)]
	target = target[:len(particles)]
	for i := range particles {
		p := &particles[i]
		if p.parent == rig.None {
			offsets[i] = x[i].Sub(target[i])
			continue
		}
		parent := x[p.parent]
		posed, swung := target[i].Sub(target[p.parent]), x[i].Sub(parent)
		wanted, actual := posed.Dot(posed), swung.Dot(swung)
		if p.held || actual < epsilon*epsilon || wanted < epsilon*epsilon {
			swung = posed
		} else {
			swung = swung.Scale(math.Sqrt(wanted / actual))
			if swung.Dot(posed) < p.cosLimit*wanted {
				swung = p.onCone(swung, posed, &bones[g.plan.nodes[p.parent].bone].Rot)
			}
			if planar != NoAxis {
				swung = inPlane(swung, posed, bones[g.plan.nodes[p.parent].bone].Rot.Rotate(axisVectors[planar]))
			}
		}
		swung = parent.Add(swung)
		x[i], offsets[i] = swung, swung.Sub(target[i])
	}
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
