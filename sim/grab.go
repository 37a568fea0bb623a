package sim

import (
	"fmt"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
)

// hold is a hand on one of a group's bones.
type hold struct {
	active bool
	bone   int
	target rig.Vec3 // world space
}

// Grab draws the far end of a bone toward a place in world space, as a hand would, until the next call or
// [Group.Release]. Lengths, limits and colliders still hold, so it may fall short.
func (g *Group) Grab(bone int, target rig.Vec3) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	var c checker
	c.vector("the target", target)
	if c.bones("the grab", g.plan.skeleton, bone); c.err != nil {
		return c.err
	}
	if g.plan.particleOf[bone] == rig.None {
		return fmt.Errorf("bone %q does not sway in group %q", g.plan.skeleton.Bones()[bone].Name, g.plan.def.Tag)
	}
	g.held = hold{true, bone, target}
	return nil
}

// Release lets go of what [Group.Grab] holds, at the speed that it has.
func (g *Group) Release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.held = hold{}
}

// heldParticle returns the particle in the hand, or rig.None, and where the hand is in model space.
func (g *Group) heldParticle(f frame) (int32, rig.Vec3) {
	i := g.plan.particleOf[g.held.bone]
	if i != rig.None && g.plan.nodes[i].aim != rig.None {
		i = g.plan.pastInsertions(g.plan.nodes[i].aim)
	}
	return i, f.toModel.Rotate(g.held.target.Sub(f.origin))
}

// pullToHand draws the held particle to the hand, and its chain after it, since no particle pulls on its parent.
func (g *Group) pullToHand(f frame, pose []rig.Vec3) {
	const share = 0.5 // of the way, in one step
	i, hand := g.heldParticle(f)
	if i == rig.None {
		return
	}
	for to := g.x[i].Lerp(hand, share); g.plan.nodes[i].parent != rig.None; {
		parent := g.plan.nodes[i].parent
		g.previous[i], g.x[i] = g.previous[i].Add(to.Sub(g.x[i]).Scale(1-share/4)), to
		i, to = parent, to.Add(g.x[parent].Sub(to).Unit().Scale(pose[i].Sub(pose[parent]).Len()))
	}
}

func (g *Group) linkGrab(f frame) linkage.Grab {
	grab := linkage.Grab{Point: linkage.Point{Link: rig.None}}
	if !g.held.active {
		return grab
	}
	plan := g.plan.natural
	particle, hand := g.heldParticle(f)
	for at := g.plan.particleOf[g.held.bone]; at != rig.None && grab.Link == rig.None; at = g.plan.nodes[at].parent {
		for link, source := range plan.sources {
			if source.bone == int(g.plan.nodes[at].bone) {
				grab = linkage.Grab{Point: linkage.Point{Link: int32(link), At: g.plan.rest(particle).Sub(plan.pivots[link])}, Target: hand}
			}
		}
	}
	return grab
}
