package engine

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

func grabBone(s *Scene, grab message.Grab) error {
	return s.forModels(grab.Model, func(m *Model) error {
		bone, err := m.Rig().Skeleton.Lookup(grab.Bone)
		if err != nil {
			return err
		}
		g := m.GroupOf(bone)
		if g == nil {
			return fmt.Errorf("bone %q does not sway", grab.Bone)
		}
		// The solver knows the model at its own size.
		target := m.world.Pos.Lerp(grab.Target.File(), 1/m.Scale())
		return g.sim.Grab(bone, target.Scale(rig.CentimetresPerUnit))
	})
}

func releaseGrab(s *Scene, release message.GrabRelease) error {
	return s.forModels(release.Model, func(m *Model) error {
		for _, g := range m.groups {
			g.sim.Release()
		}
		return nil
	})
}
