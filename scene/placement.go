package scene

import (
	"math"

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
		share = approach(p.now.Rot.Inverse().Mul(p.goal.Rot).Angle(), p.turnSpeed*degree, turnEase, nearEnough)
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

// interrupt reports the end of the move or turn that is under way, if any.
func (s *Scene) interrupt(m *Model, event *string) {
	if *event != "" {
		s.emit(*event, m.alias)
		*event = ""
	}
}

func parseDestination(a *arguments, what string) (alias string, v Vector, local bool, speed float64) {
	return a.text("the model"), a.vector(what), a.flag("the space", "LOCAL", "GLOBAL", false), a.numberOr("the speed", -1)
}

func parseMoveStart(a *arguments) action {
	alias, to, local, speed := parseDestination(a, "the position")
	return forModels(alias, func(s *Scene, m *Model) error {
		p := &m.placement
		s.interrupt(m, &p.moveEvent)
		p.goal.Pos, p.moveSpeed, p.moveEvent = to.File(), speed, "MOVE_EVENT_STOP"
		if local {
			p.goal.Pos = p.now.Apply(to.File())
		}
		if gap := p.goal.Pos.Sub(p.now.Pos).Len(); gap > 0 && speed*stepSeconds >= gap {
			m.teleport()
		}
		s.emit("MOVE_EVENT_START", m.alias)
		return nil
	})
}

func parseMoveStop(a *arguments) action {
	return forModels(a.text("the model"), func(s *Scene, m *Model) error {
		m.placement.goal.Pos = m.placement.now.Pos
		s.interrupt(m, &m.placement.moveEvent)
		return nil
	})
}

func (s *Scene) startTurn(m *Model, family string, turn rig.Quat, local bool, speed float64) {
	p := &m.placement
	s.interrupt(m, &p.turnEvent)
	if local {
		turn = p.now.Rot.Mul(turn)
	}
	p.goal.Rot, p.turnSpeed, p.turnEvent = turn, speed, family+"_EVENT_STOP"
	s.emit(family+"_EVENT_START", m.alias)
}

func parseRotateStart(a *arguments) action {
	alias, angles, local, speed := parseDestination(a, "the rotation")
	return forModels(alias, func(s *Scene, m *Model) error {
		s.startTurn(m, "ROTATE", angles.turn(), local, speed)
		return nil
	})
}

func parseTurnStart(a *arguments) action {
	alias, point, local, speed := parseDestination(a, "the position")
	return forModels(alias, func(s *Scene, m *Model) error {
		toward := point.File()
		if !local {
			toward = toward.Sub(m.placement.now.Pos)
		}
		// Yaw, then pitch: the shortest arc would roll a model that turns its back.
		yaw := math.Atan2(0-toward.X, 0-toward.Z)
		pitch := math.Atan2(toward.Y, math.Hypot(toward.X, toward.Z))
		s.startTurn(m, "TURN", rig.EulerYXZ(rig.V(pitch, yaw, 0)), local, speed)
		return nil
	})
}

// parseTurnStop parses TURN_STOP or ROTATE_STOP, each of which stops only its own kind.
func parseTurnStop(family string) func(*arguments) action {
	return func(a *arguments) action {
		return forModels(a.text("the model"), func(s *Scene, m *Model) error {
			if p := &m.placement; p.turnEvent == family+"_EVENT_STOP" {
				p.goal.Rot = p.now.Rot
				s.interrupt(m, &p.turnEvent)
			}
			return nil
		})
	}
}
