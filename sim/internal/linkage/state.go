package linkage

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// State is all of a system that changes.
type State struct {
	Bodies  []Body
	Anchors []rig.Transform // as of the last step
	slides  []slideState
	places  []rig.Transform // of the obstacles, as of the last step
	settled float64         // from 0 to 1: how far the ties have let go
	flapped float64         // the phase of the flutter
	hurry   float64         // seconds left with twice the substeps, if above 0
	mending float64         // seconds left, if above 0
}

// Body is the movement of a link.
type Body struct {
	Rot      rig.Quat
	Centre   rig.Vec3
	spin     rig.Vec3
	velocity rig.Vec3
	carried  rig.Vec3 // the part of the velocity that the link does not feel
}

// slideState is a pivot's travel, in the parent's frame at rest.
type slideState struct{ offset, velocity rig.Vec3 }

// Clone returns a copy that shares nothing with s.
func (s State) Clone() State {
	return State{slices.Clone(s.Bodies), slices.Clone(s.Anchors), slices.Clone(s.slides), slices.Clone(s.places), s.settled, s.flapped, s.hurry, s.mending}
}

// Move changes the frame that the state is given in.
func (s *State) Move(by rig.Transform) {
	for i := range s.Bodies {
		s.Bodies[i].move(by)
	}
	for i := range s.Anchors {
		s.Anchors[i] = by.Mul(s.Anchors[i])
	}
	for i := range s.places {
		s.places[i] = by.Mul(s.places[i])
	}
}

func (b *Body) move(by rig.Transform) {
	b.Rot, b.Centre = by.Rot.Mul(b.Rot).Unit(), by.Apply(b.Centre)
	b.spin, b.velocity, b.carried = by.Rot.Rotate(b.spin), by.Rot.Rotate(b.velocity), by.Rot.Rotate(b.carried)
}

// Slow keeps a share of all speeds.
func (s *State) Slow(share float64) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.spin, b.velocity = b.spin.Scale(share), b.velocity.Scale(share)
	}
}

// Start puts the links on the pose, at rest.
func (s *Solver) Start(state *State) {
	state.Bodies = append(state.Bodies[:0], make([]Body, len(s.Links))...)
	state.slides = append(state.slides[:0], make([]slideState, s.slides)...)
	state.mending, state.flapped, state.settled, state.hurry = 0, 0, 0, 0
	state.Anchors = append(state.Anchors[:0], s.AnchorsNow...)
	for i := range state.Bodies {
		state.Bodies[i].Rot = s.Inputs[i].Posed
	}
	s.Cut(state, true)
}

// Cut takes the links along with anchors that have jumped, with the speed that they have. Unless they are
// to go wholly, what hangs does not tilt with its anchor.
func (s *Solver) Cut(state *State, wholly bool) {
	for i := range s.Links {
		anchor := s.Links[i].Anchor
		turn := s.AnchorsNow[anchor].Rot.Mul(state.Anchors[anchor].Rot.Inverse())
		// The first link stays in its joint, or the chain would be whipped round by its stops.
		if tilt := s.Tunings[i].Support; !wholly && tilt < 1 && s.Links[i].Parent != rig.None {
			turn = rig.Quat{Y: turn.Y, W: turn.W}.Unit().Slerp(turn, tilt)
		}
		state.Bodies[i].move(rig.Transform{Rot: turn})
	}
	copy(state.Anchors, s.AnchorsNow)
	for i, placed := range s.Place(state) {
		state.Bodies[i].Centre = placed.Apply(s.Links[i].Centre)
	}
	state.ForgetObstacles()
}

// ForgetObstacles makes the next step take the obstacles as they are then, and not on their way there.
func (s *State) ForgetObstacles() { s.places = s.places[:0] }

// Place returns each link's pivot and rotation. If the anchors have moved since the last step, the links
// are shown as if they had gone along. The result lasts until the next call.
func (s *Solver) Place(state *State) []rig.Transform {
	for i := range s.Links {
		l, placed := &s.Links[i], &s.placed[i]
		parent := &s.AnchorsNow[l.Anchor]
		placed.Rot = state.Bodies[i].Rot
		if was := &state.Anchors[l.Anchor].Rot; parent.Rot != *was {
			placed.Rot = parent.Rot.Mul(was.Inverse()).Mul(placed.Rot)
		}
		if l.Parent != rig.None {
			parent = &s.placed[l.Parent]
		}
		offset := l.Offset.Add(s.Inputs[i].Shift)
		if l.Slide != nil {
			offset = offset.Add(state.slides[l.slide].offset)
		}
		placed.Pos = parent.Rot.Rotate(offset).Add(parent.Pos)
	}
	return s.placed
}
