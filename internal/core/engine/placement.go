package engine

import (
	"math"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// Shares of the remaining gap that an eased move or turn closes in each step.
const (
	moveEase = 0.1
	turnEase = 0.05
)

// placement is where a model stands and where it is going, in the world or on its parent's bone.
type placement struct {
	now, goal            rig.Transform
	moveSpeed, turnSpeed float64 // units and degrees a second; negative eases
	// The events that will report the arrival; empty while no message is under way.
	moveEvent, turnEvent string
}

func placedAt(at rig.Transform) placement {
	return placement{now: at, goal: at, moveSpeed: -1, turnSpeed: -1}
}

// step advances and returns the events of what has arrived.
func (p *placement) step() (moved, turned string) {
	const nearEnough = 1e-3 // units and radians
	if share := approach(p.goal.Pos.Sub(p.now.Pos).Len(), p.moveSpeed, moveEase, nearEnough); share < 1 {
		p.now.Pos = p.now.Pos.Lerp(p.goal.Pos, share)
	} else {
		p.now.Pos, moved, p.moveEvent = p.goal.Pos, p.moveEvent, ""
	}
	share := 1.0
	if p.now.Rot != p.goal.Rot {
		share = approach(p.now.Rot.Inverse().Mul(p.goal.Rot).Angle(), p.turnSpeed*param.Degree, turnEase, nearEnough)
	}
	if share < 1 {
		p.now.Rot = p.now.Rot.Slerp(p.goal.Rot, share)
	} else {
		p.now.Rot, turned, p.turnEvent = p.goal.Rot, p.turnEvent, ""
	}
	return moved, turned
}

// approach returns the share of a gap that one step closes.
func approach(gap, speed, ease, nearEnough float64) float64 {
	switch {
	case gap < nearEnough:
		return 1
	case speed < 0:
		return ease
	}
	return speed * stepSeconds / gap
}

// teleport keeps the chains of a model and its riders from feeling a jump as travel.
func (m *Model) teleport() {
	for _, g := range m.component {
		g.Teleport()
	}
}

// endTravel reports the end of the move or turn that is under way, if any.
func endTravel(s *Scene, m *Model, event *string) {
	if *event != "" {
		s.emit(*event, m.alias)
		*event = ""
	}
}

// standAt puts a model at as much of a place as is given.
func (m *Model) standAt(position, rotation *param.Vector) (moved bool) {
	at := m.placement.goal
	if position != nil {
		at.Pos = position.File()
	}
	if rotation != nil {
		at.Rot = param.Turn(*rotation)
	}
	if position != nil || rotation != nil {
		m.placement.now, m.placement.goal = at, at
	}
	return position != nil || rotation != nil
}

func startTravel(s *Scene, travel message.TravelStart) error {
	return s.forModels(travel.Model, func(m *Model) error {
		if travel.Way == message.Move {
			startMove(s, m, travel)
		} else {
			startTurn(s, m, travel)
		}
		s.reportMoved(m.address(), "position", "rotation")
		s.emit(string(travel.Way)+"_EVENT_START", m.alias)
		return nil
	})
}

func stopTravel(s *Scene, stop message.TravelStop) error {
	return s.forModels(stop.Model, func(m *Model) error {
		if p := &m.placement; stop.Way == message.Move {
			p.goal.Pos = p.now.Pos
			endTravel(s, m, &p.moveEvent)
		} else if p.turnEvent == stopEvent(stop.Way) {
			p.goal.Rot = p.now.Rot
			endTravel(s, m, &p.turnEvent)
		}
		return nil
	})
}

func stopEvent(way message.Way) string { return string(way) + "_EVENT_STOP" }

func startMove(s *Scene, m *Model, move message.TravelStart) {
	p := &m.placement
	endTravel(s, m, &p.moveEvent)
	p.goal.Pos, p.moveSpeed, p.moveEvent = move.To.File(), move.Speed, stopEvent(move.Way)
	if move.Local {
		p.goal.Pos = p.now.Apply(move.To.File())
	}
	if gap := p.goal.Pos.Sub(p.now.Pos).Len(); gap > 0 && move.Speed*stepSeconds >= gap {
		m.teleport()
	}
}

func startTurn(s *Scene, m *Model, travel message.TravelStart) {
	p, turn := &m.placement, param.Turn(travel.To)
	if travel.Way == message.Turn {
		toward := travel.To.File()
		if !travel.Local {
			toward = toward.Sub(p.now.Pos)
		}
		// Yaw, then pitch: the shortest arc would roll a model that turns its back.
		yaw := math.Atan2(0-toward.X, 0-toward.Z)
		pitch := math.Atan2(toward.Y, math.Hypot(toward.X, toward.Z))
		turn = rig.EulerYXZ(rig.V(pitch, yaw, 0))
	}
	endTravel(s, m, &p.turnEvent)
	if travel.Local {
		turn = p.now.Rot.Mul(turn)
	}
	p.goal.Rot, p.turnSpeed, p.turnEvent = turn, travel.Speed, stopEvent(travel.Way)
}

// setPlace gives a model some values of its table, and reports whether it has moved.
func (m *Model) setPlace(values param.Values) (moved bool) {
	place := param.TableOf[param.Place](values)
	if values.Has("scale") {
		m.scale = param.Or(place.Scale, 1)
	}
	return m.standAt(place.Position, place.Rotation)
}
