package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Solver steps a system. It holds no state: the caller fills in the exported fields before each step.
type Solver struct {
	*System
	Tunings    []Tuning
	Inputs     []Input
	AnchorsNow []rig.Transform
	Places     []rig.Transform // of each fitted obstacle: its centre, and the turn of its bone
	Standing   []Standing      // other obstacles, which every link meets

	Weight     float64  // the size of gravity, cm/s²
	Bending    float64  // scales the joints' springs and stops
	Flutter    float64  // how far a hem flaps in a strong wind, as a share of its chain's length
	KeepsShape bool     // it rests about as modelled, so a limb that holds it far from there has trapped it
	Breeze     float64  // how many times its own speed is added to light air
	Hurries    bool     // it takes twice the substeps while it is being struck
	Planar     rig.Vec3 // each link stays in the plane across this axis of its pose; zero for none
	// The movement in this step of the frame that Tuning.Travel and Tuning.Turn refer to.
	From, To rig.Transform
	Grab     Grab

	work      []work
	responses []response
	slideWork []slideWork
	anchors   []anchorWork
	shapes    []shape
	placed    []rig.Transform
	nearby
	// A leg is through a garment in this step, or has lately been.
	pierced, wasPierced bool
	struck              bool    // by a limb, in this step
	struckDepth         float64 // of a contact that counts as that
	firm                float64 // scales contacts, ties and folds
	calm                bool    // so far in this step
	settled             float64 // as the state's
}

// Tuning is the settings of one link.
type Tuning struct {
	Rigid        bool    // it keeps its posed place on its parent
	Damping      float64 // 1/s
	Hold         float64 // cm/s²: a pull along its posed direction
	Support      float64 // the share of its weight that is taken to act along its posed direction
	Travel, Turn float64 // the shares of the frame's movement that it does not feel
	Margin       float64 // kept from obstacles
	Limit        float64 // from its posed direction; 0 is none
	CosLimit     float64
	Drag         float64 // scales the air's force
}

// Input is what the pose and the surroundings do to one link in one step.
type Input struct {
	Posed  rig.Quat // its rotation if nothing swayed
	Local  rig.Quat // the pose's turn of it on its parent, if Turned
	Turned bool
	Shift  rig.Vec3 // the pose's travel of its pivot, in the parent's frame
	Push   rig.Vec3 // cm/s², with gravity
	Air    rig.Vec3 // cm/s
}

// work is a link in the course of a substep.
type work struct {
	block
	axes   axes
	rot    rig.Quat
	pivot  rig.Vec3
	offset rig.Vec3 // of the pivot from the parent's
	centre rig.Vec3 // from the pivot
	axis   rig.Vec3
	// The prediction's movement of its pivot, and its turn.
	moved, turned rig.Vec3
	shift, turn   rig.Vec3 // the solution
	spare         float64  // how far it can surely turn before it leaves its cone or plane

	// For the whole step.
	acceleration, pull rig.Vec3
	posedAxis          rig.Vec3
	ahead              sphere // around all that it may touch
}

type slideWork struct {
	response
	offset rig.Vec3 // as predicted
}

type anchorWork struct {
	rig.Transform
	axes           axes
	spin, velocity rig.Vec3
}

// NewSolver returns a solver for a finished and fitted system.
func NewSolver(system *System) *Solver {
	n := len(system.Links)
	return &Solver{
		System: system, Tunings: make([]Tuning, n), Inputs: make([]Input, n),
		AnchorsNow: make([]rig.Transform, system.Anchors),
		Bending:    1, From: rig.Identity(), To: rig.Identity(), Grab: Grab{Point: Point{Link: rig.None}},
		work: make([]work, n), responses: make([]response, n), slideWork: make([]slideWork, system.slides),
		anchors: make([]anchorWork, system.Anchors), placed: make([]rig.Transform, n), nearby: newNearby(system),
	}
}

const (
	earthGravity = 980
	// fastestTurn bounds what a link turns in a substep, since the equations hold only for small turns.
	fastestTurn = 0.5
	// tension, in g, is what the equations take a chain to be under. A taut chain resists a zigzag, and if that
	// were left to the next substep it would overshoot.
	tension = 3
	// hardestTrail, in cm/s², is the most by which damping holds a link back from its anchor's movement. Without a
	// bound hair would trail a runner as if through water, and with none of it a skirt would not answer a slow sway.
	hardestTrail = 240
	// mendingTime is how long a garment goes on being led out of a leg after it was last found pierced.
	mendingTime = 0.1
	// A limb that comes into the cloth faster than strikeSpeed, in cm/s, doubles the substeps for hurryTime seconds.
	strikeSpeed, hurryTime = 125, 0.1
	// rigidFactor is the stiffness of a joint that does not give, in the inertia of its link over h².
	rigidFactor = 1e7
)

// Step advances by dt, in that many substeps. It reports false if the input has made the state meaningless.
func (s *Solver) Step(state *State, dt float64, substeps int) bool {
	s.begin(state, dt)
	s.pierced, s.wasPierced = false, state.mending > 0
	s.calm, s.settled = s.isCalm(), state.settled
	s.firm, s.struck = 1, false
	if s.Hurries && state.hurry > 0 {
		substeps *= 2
	} else if s.Hurries {
		s.firm = 4 // as firm as in substeps of half the length
	}
	h := dt / float64(substeps)
	s.struckDepth = strikeSpeed * h
	for k := 1; k <= substeps; k++ {
		s.placeAnchors(state, float64(k)/float64(substeps))
		s.predict(state, h)
		if k == 1 {
			s.lookAhead(state, dt-h)
			s.findPairs()
			s.trackShapes(state, substeps)
			s.findContacts(approach * float64(min(substeps-1, 1)))
		} else {
			s.moveShapes(1)
			s.addContacts()
		}
		s.addTies(k == 1)
		s.addClosures()
		s.addGrab()
		s.eliminate(state, h)
		s.advance(state, h)
	}
	state.mending -= dt
	if s.pierced {
		state.mending = mendingTime
	}
	state.settled = min(state.settled+dt/settleTime, 1)
	if !s.calm {
		state.settled = 0
	}
	state.hurry -= dt
	if s.struck {
		state.hurry = hurryTime
	}
	copy(state.Anchors, s.AnchorsNow)
	state.places = append(state.places[:0], s.Places...)
	var sum rig.Vec3
	for i := range state.Bodies {
		sum = sum.Add(state.Bodies[i].velocity)
	}
	return sum.Finite()
}

// begin works out what stays the same for the whole step.
func (s *Solver) begin(state *State, dt float64) {
	perSecond := 1 / dt
	for i := range s.anchors {
		was, now := &state.Anchors[i], &s.AnchorsNow[i]
		s.anchors[i].spin = turnBetween(was.Rot, now.Rot).Scale(perSecond)
		s.anchors[i].velocity = now.Pos.Sub(was.Pos).Scale(perSecond)
	}
	var frameTurn axes
	frameTurn.set(s.To.Rot.Mul(s.From.Rot.Inverse()), 2)
	frameVelocity := s.To.Pos.Sub(s.From.Pos).Scale(perSecond)
	var posed axes
	lastPosed := rig.Quat{}
	for i := range s.Links {
		l, b, w, t, in := &s.Links[i], &state.Bodies[i], &s.work[i], &s.Tunings[i], &s.Inputs[i]
		from := b.Centre.Sub(s.From.Pos)
		carried := frameVelocity.Scale(t.Travel).Add(frameTurn.apply(from).Sub(from).Scale(t.Turn * perSecond))
		own := b.velocity.Sub(b.carried)

		w.axes.set(b.Rot, 2)
		w.acceleration = in.Push.Add(drag(l, &w.axes, s.felt(in.Air).Sub(own), t.Drag, perSecond))
		lost := t.Damping * dt / (1 + t.Damping*dt)
		b.velocity, b.carried = own.Lerp(s.calmVelocity(i, carried), lost).Add(carried), carried
		b.spin = b.spin.Scale(1 - lost)

		if in.Posed != lastPosed {
			lastPosed = in.Posed
			posed.set(in.Posed, 2)
		}
		supported := t.Support * s.Weight
		w.pull = posed.y.Scale(supported).Add(posed.apply(l.momentWay).Scale(t.Hold + supported))
		w.posedAxis = posed.apply(l.Axis)
	}
	if s.Flutter > 0 {
		s.addFlutter(state, dt)
	}
}

// calmVelocity returns what damping draws a link's own velocity toward: rest while its anchor is slow, and nearly
// the anchor's velocity when that is fast.
func (s *Solver) calmVelocity(link int, carried rig.Vec3) rig.Vec3 {
	v := s.anchors[s.Links[link].Anchor].velocity.Sub(carried)
	trail := s.Tunings[link].Damping * (1.0 / hardestTrail)
	return v.Scale(1 - 1/math.Sqrt(1+v.Dot(v)*trail*trail))
}

func (s *Solver) placeAnchors(state *State, share float64) {
	for i := range s.anchors {
		a, was, now := &s.anchors[i], &state.Anchors[i], &s.AnchorsNow[i]
		a.Transform = *now
		if share < 1 {
			own := math.Copysign(1-share, was.Rot.Dot(now.Rot))
			a.Pos = was.Pos.Lerp(now.Pos, share)
			a.Rot = rig.Quat{
				X: own*was.Rot.X + share*now.Rot.X, Y: own*was.Rot.Y + share*now.Rot.Y,
				Z: own*was.Rot.Z + share*now.Rot.Z, W: own*was.Rot.W + share*now.Rot.W,
			}.Unit()
		}
		a.axes.set(a.Rot, 2)
	}
}

// predict turns each link on by its spin, hangs it from its parent, and starts its block with its inertia.
func (s *Solver) predict(state *State, h float64) {
	hh := h * h
	for i := range s.Links {
		l, b, w, t := &s.Links[i], &state.Bodies[i], &s.work[i], &s.Tunings[i]
		w.turned = b.spin.Scale(h)
		w.rot = turned(b.Rot, w.turned)
		w.axes.set(w.rot, 2/w.rot.Dot(w.rot))
		offset := l.Offset.Add(s.Inputs[i].Shift)
		if l.Slide != nil {
			slide := &state.slides[l.slide]
			s.slideWork[l.slide].offset = slide.offset.Add(slide.velocity.Scale(h))
			offset = offset.Add(s.slideWork[l.slide].offset)
		}
		if l.Parent == rig.None {
			anchor := &s.anchors[l.Anchor]
			w.offset = anchor.axes.apply(offset)
			w.pivot = anchor.Pos.Add(w.offset)
		} else {
			parent := &s.work[l.Parent]
			w.offset = parent.axes.apply(offset)
			w.pivot = parent.pivot.Add(w.offset)
		}
		w.centre, w.axis = w.axes.apply(l.Centre), w.axes.apply(l.Axis)
		w.moved = w.pivot.Add(w.centre).Sub(b.Centre).Sub(w.turned.Cross(w.centre))
		wanted := b.Centre.Add(b.velocity.Scale(h)).Add(w.acceleration.Scale(hh))
		taut := hh * l.momentSize * (tension*earthGravity + t.Hold)
		w.setMass(l.Mass, l.Inertia+taut, w.centre, wanted.Sub(w.pivot).Sub(w.centre).Scale(l.Mass))
		w.t = w.t.Add(w.axes.apply(l.moment).Cross(w.pull).Scale(hh))
		if w.spare = math.Pi; t.Limit > 0 || s.Planar != (rig.Vec3{}) {
			s.addLimits(i)
		}
	}
}

// advance passes the solution from the roots to the tips, and takes the velocities from it.
func (s *Solver) advance(state *State, h float64) {
	perSecond := 1 / h
	for i := range s.Links {
		l, b, w := &s.Links[i], &state.Bodies[i], &s.work[i]
		var shift, parentTurn rig.Vec3
		if l.Parent != rig.None {
			parent := &s.work[l.Parent]
			parentTurn = parent.turn
			shift = parent.shift.Add(parentTurn.Cross(w.offset))
		}
		if l.Slide != nil {
			shift = s.advanceSlide(state, i, shift, parentTurn, perSecond)
		}
		w.shift, w.turn = shift, shortened(s.responses[i].to(shift, parentTurn), fastestTurn)
		q := turned(w.rot, w.turn)
		scale := 1 / math.Sqrt(q.Dot(q))
		b.Rot = rig.Quat{X: q.X * scale, Y: q.Y * scale, Z: q.Z * scale, W: q.W * scale}
		if s.Tunings[i].Rigid || w.turn.Dot(w.turn) > w.spare*w.spare {
			s.enforceLimits(state, i)
		}
		centre := w.pivot.Add(shift).Add(w.centre).Add(w.turn.Cross(w.centre))
		b.velocity, b.Centre = centre.Sub(b.Centre).Scale(perSecond), centre
		b.spin = shortened(b.spin.Add(w.turn.Scale(perSecond)), fastestTurn*perSecond)
	}
}

// turned returns q after a small turn, at a length a little above 1.
func turned(q rig.Quat, by rig.Vec3) rig.Quat {
	x, y, z := by.X/2, by.Y/2, by.Z/2
	return rig.Quat{X: q.X + x*q.W + y*q.Z - z*q.Y, Y: q.Y + y*q.W + z*q.X - x*q.Z, Z: q.Z + z*q.W + x*q.Y - y*q.X, W: q.W - x*q.X - y*q.Y - z*q.Z}
}

// turnBetween returns the axis times the angle of the short way from one rotation to another. It is within
// 1% up to 90°, and 20% short at 180°.
func turnBetween(from, to rig.Quat) rig.Vec3 {
	v := rig.Vec3{
		X: to.X*from.W - to.W*from.X - to.Y*from.Z + to.Z*from.Y,
		Y: to.Y*from.W - to.W*from.Y - to.Z*from.X + to.X*from.Z,
		Z: to.Z*from.W - to.W*from.Z - to.X*from.Y + to.Y*from.X,
	}
	squared := v.Dot(v)
	return v.Scale(math.Copysign(2+squared*(1.0/3+0.2*squared), to.Dot(from)))
}

func shortened(v rig.Vec3, longest float64) rig.Vec3 {
	if squared := v.Dot(v); squared > longest*longest {
		return v.Scale(longest / math.Sqrt(squared))
	}
	return v
}
