package sim

import (
	"fmt"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// Grab draws the far end of a bone toward a place in world space, as a hand would, until the next call or
// [Group.Release]. Lengths, limits and colliders still hold, so it may fall short.
func (g *Group) Grab(bone int, target rig.Vec3) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	var c spec.Checker
	c.Vector("the target", target)
	if c.Bones("the grab", g.plan.Skeleton, bone); c.Err != nil {
		return c.Err
	}
	if g.plan.ParticleOf[bone] == rig.None {
		return fmt.Errorf("bone %q does not sway in group %q", g.plan.Skeleton.Bones()[bone].Name, g.plan.Def.Tag)
	}
	g.held = chains.Hold{Active: true, Bone: bone, Target: target}
	return nil
}

// Release lets go of what [Group.Grab] holds, at the speed that it has.
func (g *Group) Release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.held = chains.Hold{}
}
