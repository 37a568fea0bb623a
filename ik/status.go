package ik

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// State says whether a controller ran in the last step, and if not, why.
type State uint8

// The states.
const (
	On           State = iota
	OffByUser          // it is not Enabled
	OffByMotion        // a motion's IK key
	OffByPhysics       // a model's own IK on bones that sway
	OffByWeight        // its weight, or its morph's, is 0
	OffByGoal          // its GoalOwner, or the goal there, is missing
)

// String returns the state in a few words.
func (s State) String() string {
	return [...]string{"on", "switched off", "off by a motion", "off by physics", "weight 0", "no goal"}[min(s, OffByGoal)]
}

// Status is a controller as it stands in a solved pose. Positions are in model space.
type Status struct {
	Controller Controller
	Own        bool // it came with the model
	State      State
	Weight     float64 // as applied in the last step; 0 when off

	Bones      []int // from the head down to the tip; read-only
	GoalBone   int   // or rig.None
	SwitchBone int   // the bone by which motions switch it

	Tip, Goal rig.Vec3
	// Nearest is the tip, or for LookAt the point on its line of sight that is nearest the goal.
	Nearest  rig.Vec3
	Distance float64 // from Nearest to Goal
	// Stretched marks a model's own limb that points straight at a goal beyond its reach. Motions made
	// for a taller model do that all the time, and nothing is wrong with the order.
	Stretched bool
	Disturbed bool // a problem of [Solver.Diagnose] names it
	Ranges    []Range
}

// Reached is the distance within which a tip counts as on its goal.
const Reached = 0.05

// Missed reports a gap that someone should look into. A model's own limbs fall a little short in any dance, so
// theirs counts only if the order is at fault.
func (s *Status) Missed() bool {
	return s.State == On && s.Distance > Reached && !s.OnlyAims() && !s.Stretched && (!s.Own || s.Disturbed)
}

// OnlyAims reports a model's own controller of one link, such as a toe's: it points at its goal and is not meant to reach it.
func (s Status) OnlyAims() bool { return s.Own && len(s.Bones) <= 2 }

// Range is how far a limited bone can turn about one axis: its direction sweeps from Start, about
// Axis, through Angle.
type Range struct {
	Bone                int
	Centre, Axis, Start rig.Vec3 // Axis and Start are of length 1
	Angle               float64  // radians
	Length              float64  // of the bone, to size a drawing by
}

// Statuses lists the controllers in solve order, measured in the pose that the last step left.
func (s *Solver) Statuses(solved *rig.Pose) []Status {
	statuses, problems := make([]Status, len(s.order)), s.Diagnose()
	for place, i := range s.order {
		c, outcome := s.chains[i], s.outcomes[i]
		// An edit shows at once, even while the scene is paused.
		if !c.Enabled {
			outcome.state, outcome.weight = OffByUser, 0
		} else if outcome.state == OffByUser {
			outcome.state = On
		}
		tip, goal := solved.World[c.tip], c.goalIn(solved.World, outcome.outside).Pos
		tip.Pos = tip.Pos.Add(c.sightIn(solved.World, s.graph.nodes))
		nearest := tip.Pos
		if c.Kind == LookAt {
			aim := tip.Rot.Rotate(c.aim)
			nearest = nearest.Add(aim.Scale(max(0, aim.Dot(goal.Sub(nearest)))))
		}
		statuses[place] = Status{
			Controller: c.definition(), Own: c.own != nil, State: outcome.state, Weight: outcome.weight,
			Bones: c.path, GoalBone: c.goal, SwitchBone: c.switchBone(),
			Tip: tip.Pos, Goal: goal, Nearest: nearest, Distance: goal.Sub(nearest).Len(),
			Stretched: c.own != nil && c.stretchedToward(goal, solved.World), Ranges: s.ranges(c, solved.World),
			Disturbed: slices.ContainsFunc(problems, func(p Problem) bool { return slices.Contains(p.Controllers, c.Name) }),
		}
	}
	return statuses
}

func (c *chain) stretchedToward(goal rig.Vec3, world []rig.Transform) bool {
	const slack = 0.02 // of its length: a knee never quite straightens
	length := 0.0
	for i := 1; i < len(c.path); i++ {
		length += world[c.path[i]].Pos.Sub(world[c.path[i-1]].Pos).Len()
	}
	beyond := goal.Sub(world[c.path[0]].Pos).Len() - length
	return beyond > -slack*length && goal.Sub(world[c.tip].Pos).Len() < max(beyond, 0)+slack*length
}

func (s *Solver) ranges(c *chain, world []rig.Transform) (ranges []Range) {
	for i, l := range c.links {
		if l.limit == nil {
			continue
		}
		here, parent, end := world[l.bone], rig.NoRotation(), c.tip
		if above := s.graph.nodes[l.bone].parent; above != rig.None {
			parent = world[above].Rot
		}
		if i+1 < len(c.links) {
			end = c.links[i+1].bone
		}
		bone := world[end].Pos.Sub(here.Pos)
		if l.bone == c.tip {
			bone = here.Rot.Rotate(c.aim)
		}
		now := l.limit.decompose(parent.Inverse().Mul(here.Rot))
		for k, axis := range l.limit.axes(now, parent, here.Rot) {
			if l.limit.low[k] == l.limit.high[k] {
				continue
			}
			direction := bone.Unit()
			if direction.Cross(axis).Len() < 0.1 { // a twist would draw as a point
				direction = axis.Perpendicular()
			}
			ranges = append(ranges, Range{
				Bone: l.bone, Centre: here.Pos, Axis: axis, Start: rig.AxisAngle(axis, l.limit.low[k]-now[k]).Rotate(direction),
				Angle: l.limit.high[k] - l.limit.low[k], Length: bone.Len(),
			})
		}
	}
	return ranges
}
