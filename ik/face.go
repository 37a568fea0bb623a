package ik

import (
	"math"

	"github.com/kazami/kazami/rig"
)

const degree = math.Pi / 180

var forward = rig.V(0, 0, -1)

// humanRange returns how far a bone turns when a person looks round: nodding, turning and tilting.
func humanRange(model *rig.Model, bone int) (most rig.Vec3, known bool) {
	switch h := model.Skeleton.Humanoid(); bone {
	case h.Head:
		return rig.V(35, 55, 25).Scale(degree), true
	case h.Neck:
		return rig.V(15, 20, 15).Scale(degree), true
	case h.Spine, h.Chest:
		return rig.V(30, 25, 25).Scale(degree), true
	case h.Eyes, h.Sides[rig.Left].Eye, h.Sides[rig.Right].Eye:
		sideways := model.EyeReach()
		return rig.V(sideways*rig.EyeReachUp, sideways, 0), true
	}
	return most, false
}

// fitToFace gives a LookAt on a bone that carries the face what its definition leaves out.
func (c *chain) fitToFace(model *rig.Model) {
	if _, carriesFace := humanRange(model, c.tip); !carriesFace {
		return
	}
	if c.Aim.Unit() == (rig.Vec3{}) {
		c.aim = forward
	}
	if c.aim.Dot(forward) < math.Cos(45*degree) { // it is not the face that is aimed
		return
	}
	for i := range c.links {
		if most, known := humanRange(model, c.links[i].bone); known && c.links[i].limit == nil {
			c.links[i].limit, c.face = newLimit(most.Scale(-1), most), true
		}
	}
	// The bone of both eyes is a handle that floats above the head.
	if s := model.Skeleton; c.tip == s.Humanoid().Eyes && s.Humanoid().Head != rig.None {
		c.sight = s.BetweenEyes().Sub(s.Bones()[c.tip].Position)
	}
}

func parentTurn(world []rig.Transform, nodes []node, bone int) rig.Quat {
	if parent := nodes[bone].parent; parent != rig.None {
		return world[parent].Rot
	}
	return rig.NoRotation()
}

// sightIn returns the way from the tip to where its line of sight starts, in model space.
func (c *chain) sightIn(world []rig.Transform, nodes []node) rig.Vec3 {
	if c.sight == (rig.Vec3{}) {
		return c.sight
	}
	return parentTurn(world, nodes, c.tip).Rotate(c.sight)
}

// lookGoal returns the point for the tip to point at. A face gives up a goal that passes behind it and turns back to
// the front, where following it would flip from one shoulder to the other.
func (c *chain) lookGoal(world []rig.Transform, nodes []node, goal rig.Vec3) rig.Vec3 {
	const furthest = 105 * degree
	goal = goal.Sub(c.sightIn(world, nodes))
	if !c.face {
		return goal
	}
	tip, ahead := world[c.tip].Pos, parentTurn(world, nodes, c.path[0]).Rotate(c.aim)
	round := rig.Arc(ahead, goal.Sub(tip))
	angle := round.Angle()
	if angle <= furthest {
		return goal
	}
	kept := furthest * (math.Pi - angle) / (math.Pi - furthest)
	return tip.Add(round.Scale(kept / angle).Rotate(ahead).Scale(goal.Sub(tip).Len()))
}
