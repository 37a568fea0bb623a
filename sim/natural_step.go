package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// evaluateLinks is the Natural solver's part of an evaluation.
func (g *Group) evaluateLinks(f frame, dt float64, placement rig.Transform, colliderTravel float64) {
	def, solver := &g.plan.def, g.work.solver
	g.offerObstacles()
	g.tuneLinks()
	if !g.started {
		g.startLinks(f, placement)
		colliderTravel = 0
	}
	// Without time the links only go along, as they do while a paused model is posed or put somewhere else.
	g.followFrame(f, placement, g.cutLinks(colliderTravel, dt <= 0))
	g.blow(dt, true)
	if dt > 0 {
		frames := min(dt*float64(def.Framerate), float64(def.MaxSubsteps))
		g.driveLinks(f, dt, true)
		g.transients.spendOneShots()
		if !solver.Step(&g.links, frames/float64(def.Framerate), int(math.Ceil(frames*float64(g.plan.natural.substeps)-0.01*min(frames, 1)))) {
			g.started = false // only a broken pose or placement does this, and it must not last
			return
		}
	}
	g.writeLinks(f.bones)
}

// startLinks puts the links on the pose and lets them settle.
func (g *Group) startLinks(f frame, placement rig.Transform) {
	// Settling needs only the last steps of a warm-up, the first of them in thick air.
	const settling, free, thickAir = 150, 40, 3
	def, solver := &g.plan.def, g.work.solver
	g.started, g.resumed, g.lastPace, g.midCut = true, false, pace{}, false
	g.placement, g.followed, g.air.filled = placement, rig.Transform{}, false
	solver.From, solver.To = rig.Identity(), rig.Identity()
	solver.Start(&g.links)
	h := 1 / float64(def.Framerate)
	for left := def.WarmUp; left > 0; left-- {
		if g.blow(h, false); left > settling {
			continue
		}
		g.driveLinks(f, h, false)
		if left > free {
			g.links.Slow(1 / (1 + thickAir*h))
		}
		solver.Step(&g.links, h, g.plan.natural.substeps)
	}
}

// cutLinks takes the links along with their anchors when the pose has jumped, and reports whether it has.
func (g *Group) cutLinks(colliderTravel float64, paused bool) bool {
	solver := g.work.solver
	var meter paceMeter
	for i, now := range solver.AnchorsNow {
		meter.add(now.Pos.Sub(g.links.Anchors[i].Pos), g.links.Anchors[i].Rot, now.Rot)
	}
	switch {
	case g.resumed, paused && meter != paceMeter{}:
		solver.Cut(&g.links, true)
	case !paused && g.isCut(meter.pace(colliderTravel)):
		solver.Cut(&g.links, solver.Weight == 0)
	default:
		return false
	}
	return true
}

// followFrame keeps the links where they are in the world while the model is moved, and tells the solver the
// movement that they may ignore.
func (g *Group) followFrame(f frame, placement rig.Transform, cut bool) {
	def, solver := &g.plan.def, g.work.solver
	solver.From, solver.To = g.followedMovement(f, cut)
	if placement != g.placement && !g.resumed {
		back := placement.Inverse().Mul(g.placement)
		back.Pos = rig.V(back.Pos.X*def.MoveScale.X, back.Pos.Y*def.MoveScale.Y, back.Pos.Z*def.MoveScale.Z)
		if !def.teleports(movement{back.Pos, back.Rot}) {
			g.links.Move(back)
			solver.From = back.Mul(solver.From)
		}
	}
	g.placement, g.resumed = placement, false
}

// holdLever, in centimetres, is the length of bone on which Stiffness holds as firmly as it does in the Kawaii solver.
const holdLever = 1.0

// tuneLinks brings the solver up to date with the settings and the multipliers.
func (g *Group) tuneLinks() {
	w, def := g.work, &g.plan.def
	if w.tuned && w.scale == g.multipliers.scale {
		return
	}
	w.tuned, w.scale = true, g.multipliers.scale
	rate := float64(def.Framerate)
	// odds turns a share per step into what an implicit step needs to take that share.
	odds := func(share float64) float64 { return share / max(1-share, 1e-4) }
	for i, source := range g.plan.natural.sources {
		s := g.plan.settingsAt(source.particle).multiplied(w.scale)
		t := linkage.Tuning{
			Rigid:   s.Stiffness >= 1 || def.Bending >= 1 || source.bone != rig.None && g.isPinned(int32(source.bone)),
			Damping: odds(s.Damping) * rate * source.damping, Hold: odds(s.Stiffness) * holdLever * rate * rate,
			Travel: s.WorldDampingLocation, Turn: s.WorldDampingRotation, Margin: s.Radius, Drag: g.plan.natural.anatomy.drag,
		}
		if !source.slung {
			t.Support = g.plan.supportAt(source.particle)
		}
		if s.LimitAngle > 0 && s.LimitAngle < 180 && !source.slung { // a cone would tear a held end loose
			t.Limit, t.CosLimit = s.LimitAngle*degree, math.Cos(s.LimitAngle*degree)
		}
		w.solver.Tunings[i] = t
	}
	w.solver.Weight, w.solver.Planar = def.Gravity.Len(), axisVectors[def.Planar]
	if def.LegacyGravity {
		w.solver.Weight /= 2
	}
	w.solver.Bending = math.Pow(odds(def.Bending), 3)
}

// driveLinks gives each link its forces and its air.
func (g *Group) driveLinks(f frame, dt float64, transient bool) {
	rate := float64(g.plan.def.Framerate)
	g.gatherForces(f, 1/rate, transient)
	inputs := g.work.solver.Inputs
	for i, source := range g.plan.natural.sources {
		inputs[i].Push = g.work.push[source.particle].Scale(rate * rate)
	}
	g.blowAtLinks(f, dt, transient)
	g.work.solver.Grab = g.linkGrab(f)
}
