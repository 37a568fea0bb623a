package natural

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Evaluate implements [chains.Solver].
func (g *Group) Evaluate(f *chains.Frame, dt float64) {
	colliderTravel := g.readPose(f)
	def, solver := &g.Plan.Def, g.work.solver
	g.offerObstacles(f.World)
	g.tuneLinks(f)
	if !g.Started {
		g.startLinks(f)
		colliderTravel = 0
	}
	// Without time the links only go along, as they do while a paused model is posed or put somewhere else.
	g.followFrame(f, g.cutLinks(colliderTravel, dt <= 0))
	f.Weather.Advance(dt, true)
	if dt > 0 {
		frames := min(dt*float64(def.Framerate), float64(def.MaxSubsteps))
		g.driveLinks(f, dt, true)
		f.Weather.SpendOneShots()
		if !solver.Step(&g.links, frames/float64(def.Framerate), int(math.Ceil(frames*float64(g.rigging.substeps)-0.01*min(frames, 1)))) {
			g.Started = false // only a broken pose or placement does this, and it must not last
			return
		}
	}
	g.Plan.PlaceParticles(g.Pose, f.Bones)
	g.writeLinks(f.Bones)
}

// Keep implements [chains.Solver].
func (g *Group) Keep(f *chains.Frame) {
	g.readPose(f)
	if g.Started {
		g.writeLinks(f.Bones)
	}
}

// readPose places the anchors and the obstacles. It returns how far the collider that moved most has moved.
func (g *Group) readPose(f *chains.Frame) float64 {
	if g.work == nil {
		g.prepare()
	}
	g.readLinks(f.Bones)
	return g.placeObstacles(f.Bones)
}

// startLinks puts the links on the pose and lets them settle.
func (g *Group) startLinks(f *chains.Frame) {
	// Settling needs only the last steps of a warm-up, the first of them in thick air.
	const settling, free, thickAir = 150, 40, 3
	def, solver := &g.Plan.Def, g.work.solver
	g.Restart(f.Placement)
	g.blown = false
	solver.From, solver.To = rig.Identity(), rig.Identity()
	solver.Start(&g.links)
	h := 1 / float64(def.Framerate)
	for left := def.WarmUp; left > 0; left-- {
		f.Weather.Advance(h, false)
		if left > settling {
			continue
		}
		g.driveLinks(f, h, false)
		if left > free {
			g.links.Slow(1 / (1 + thickAir*h))
		}
		solver.Step(&g.links, h, g.rigging.substeps)
	}
}

// cutLinks takes the links along with their anchors when the pose has jumped, and reports whether it has.
func (g *Group) cutLinks(colliderTravel float64, paused bool) bool {
	solver := g.work.solver
	var meter chains.PaceMeter
	for i, now := range solver.AnchorsNow {
		meter.Add(now.Pos.Sub(g.links.Anchors[i].Pos), g.links.Anchors[i].Rot, now.Rot)
	}
	switch {
	case g.Resumed, paused && meter != chains.PaceMeter{}:
		solver.Cut(&g.links, true)
	case !paused && g.IsCut(meter.Pace(colliderTravel)):
		solver.Cut(&g.links, solver.Weight == 0)
	default:
		return false
	}
	return true
}

// followFrame keeps the links where they are in the world while the model is moved, and tells the solver the
// movement that they may ignore.
func (g *Group) followFrame(f *chains.Frame, cut bool) {
	def, solver, placement := &g.Plan.Def, g.work.solver, f.Placement
	solver.From, solver.To = g.FollowedMovement(f, cut)
	if placement != g.Placement && !g.Resumed {
		back := placement.Inverse().Mul(g.Placement)
		back.Pos = rig.V(back.Pos.X*def.MoveScale.X, back.Pos.Y*def.MoveScale.Y, back.Pos.Z*def.MoveScale.Z)
		if !g.Plan.Teleports(chains.Movement{Travel: back.Pos, Turn: back.Rot}) {
			g.links.Move(back)
			solver.From = back.Mul(solver.From)
		}
	}
	g.Placement, g.Resumed = placement, false
}

// holdLever, in centimetres, is the length of bone on which Stiffness holds as firmly as it does in the Kawaii solver.
const holdLever = 1.0

// tuneLinks brings the solver up to date with the settings and the multipliers.
func (g *Group) tuneLinks(f *chains.Frame) {
	w, def := g.work, &g.Plan.Def
	if g.Tuned && w.scale == f.Scale {
		return
	}
	g.Tuned, w.scale = true, f.Scale
	rate := float64(def.Framerate)
	// odds turns a share per step into what an implicit step needs to take that share.
	odds := func(share float64) float64 { return share / max(1-share, 1e-4) }
	for i, source := range g.rigging.sources {
		s := g.Plan.SettingsAt(source.particle).Multiplied(w.scale)
		t := linkage.Tuning{
			Rigid:   s.Stiffness >= 1 || def.Bending >= 1 || source.bone != rig.None && f.IsPinned(int32(source.bone)),
			Damping: odds(s.Damping) * rate * source.damping, Hold: odds(s.Stiffness) * holdLever * rate * rate,
			Travel: s.WorldDampingLocation, Turn: s.WorldDampingRotation, Margin: s.Radius, Drag: g.rigging.anatomy.Drag,
		}
		if !source.slung {
			t.Support = min(g.Plan.SupportAt(source.particle)*(1-source.loose), 1)
		}
		if s.LimitAngle > 0 && s.LimitAngle < 180 && !source.slung { // a cone would tear a held end loose
			t.Limit, t.CosLimit = s.LimitAngle*spec.Degree, math.Cos(s.LimitAngle*spec.Degree)
		}
		w.solver.Tunings[i] = t
	}
	w.solver.Weight, w.solver.Planar = def.Gravity.Len(), spec.AxisVectors[def.Planar]
	if def.LegacyGravity {
		w.solver.Weight /= 2
	}
	w.solver.Hurries = g.rigging.anatomy.Wraps && g.rigging.substeps == 1
	w.solver.KeepsShape = def.Support*def.SupportCurve.At(1) > 0.5
	w.solver.Flutter, w.solver.Breeze = g.rigging.anatomy.Flutter, g.rigging.anatomy.Breeze
	w.solver.Bending = math.Pow(odds(def.Bending), 3)
}

// driveLinks gives each link its forces and its air.
func (g *Group) driveLinks(f *chains.Frame, dt float64, live bool) {
	w, rate := g.work, float64(g.Plan.Def.Framerate)
	for i, link := range g.rigging.probed {
		w.probes.At[i] = g.links.Bodies[link].Centre
	}
	if centre := g.rigging.anatomy.Centre; centre != rig.None {
		w.probes.Centre = spec.InCentimetres(f.Bones[centre]).Pos
	}
	g.Plan.Push(f, w.push, 1/rate, live)
	w.probes.Fresh, g.blown = !g.blown, true
	f.Weather.Blow(&w.probes, dt, live)
	for i := range g.rigging.sources {
		in, source := &w.solver.Inputs[i], &g.rigging.sources[i]
		in.Push, in.Air = w.push[source.particle].Scale(rate*rate), w.probes.Air[source.probe]
	}
	w.solver.Grab = g.linkGrab(f)
	g.placeOwnSheet()
}

func (g *Group) linkGrab(f *chains.Frame) linkage.Grab {
	grab := linkage.Grab{Point: linkage.Point{Link: rig.None}}
	if !f.Held.Active {
		return grab
	}
	plan := g.rigging
	particle, hand := g.Plan.HeldParticle(f)
	for at := g.Plan.ParticleOf[f.Held.Bone]; at != rig.None && grab.Link == rig.None; at = g.Plan.Nodes[at].Parent {
		for link, source := range plan.sources {
			if source.bone == int(g.Plan.Nodes[at].Bone) {
				grab = linkage.Grab{Point: linkage.Point{Link: int32(link), At: g.Plan.Rest(particle).Sub(plan.pivots[link])}, Target: hand}
			}
		}
	}
	return grab
}
