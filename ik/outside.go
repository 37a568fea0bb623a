package ik

import "github.com/kazami/kazami/rig"

// outsideGoal is where the goal of a controller with a GoalOwner was last placed, in model space.
type outsideGoal struct {
	rig.Transform
	found bool
}

// PlaceGoals asks where each goal with a GoalOwner is now, in this model's space. Call it before
// Solve. A controller whose goal is not found is OffByGoal.
func (s *Solver) PlaceGoals(find func(owner, goal string) (at rig.Transform, found bool)) {
	for i, c := range s.chains {
		if c.GoalOwner != "" && c.Enabled {
			outside := &s.outcomes[i].outside
			outside.Transform, outside.found = find(c.GoalOwner, c.Goal)
		}
	}
}

// goalIn returns where the goal is, and how it is turned, among the joints of a pose.
func (c *chain) goalIn(world []rig.Transform, outside outsideGoal) rig.Transform {
	goal := rig.Identity()
	if c.GoalOwner != "" && outside.found {
		goal = outside.Transform
	} else if c.goal != rig.None {
		goal = world[c.goal]
	}
	goal.Pos = goal.Pos.Add(c.GoalOffset)
	return goal
}

// orient turns a bone toward a rotation in model space.
func (p *poser) orient(bone int, to rig.Quat, weight float64) {
	if parent := p.nodes[bone].parent; parent != rig.None {
		p.need(parent)
		to = p.world[parent].Rot.Inverse().Mul(to)
	}
	p.need(bone)
	_, now := p.relative(bone)
	p.turn(bone, now.Slerp(to, weight))
}
