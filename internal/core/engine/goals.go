package engine

import (
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// placeGoals tells a model's IK where its goals on other models and on the camera are.
func placeGoals(s *Scene, m *Model) {
	m.solver.PlaceGoals(func(owner, bone string) (rig.Transform, bool) {
		at := s.eye
		if owner != param.AtCamera {
			other := s.Model(owner)
			if other == nil {
				return at, false
			}
			if at = other.world; bone != "" {
				index := other.Rig().Skeleton.Find(bone)
				if index == rig.None {
					return at, false
				}
				at = other.World(index)
			}
		}
		at = m.world.Inverse().Mul(at)
		at.Pos = at.Pos.Scale(1 / m.Scale())
		return at, true
	})
}

// comingEye returns where the camera will be after this step, as far as that is known before the models move.
func comingEye(s *Scene) rig.Transform {
	if d := &s.camera; d.clip != nil {
		if key, found := d.clip.CameraAt(d.frame); found {
			return cameraOfKey(key).View().Eye
		}
	}
	return s.view().Eye
}

// reachesForModels reports whether a model or one of its riders has a goal on another, and so has to be posed after it.
func (m *Model) reachesForModels() bool {
	return slices.ContainsFunc(m.tuning.IK, func(c param.Controller) bool { return param.Or(c.GoalOn, param.AtCamera) != param.AtCamera }) ||
		slices.ContainsFunc(m.riders, (*Model).reachesForModels)
}

// updateAfterGoals updates a model that has been held back, after those that it reaches for. Where two reach
// for each other, the later one goes first and sees the other a step late.
func updateAfterGoals(s *Scene, m *Model) {
	if !m.heldBack {
		return
	}
	m.heldBack = false
	updateGoalOwners(s, m)
	updateWithRiders(s, m)
}

func updateGoalOwners(s *Scene, m *Model) {
	for i := range m.tuning.IK {
		for owner := s.Model(param.Or(m.tuning.IK[i].GoalOn, "")); owner != nil; owner = owner.parent {
			updateAfterGoals(s, owner)
		}
	}
	for _, rider := range m.riders {
		updateGoalOwners(s, rider)
	}
}

// checkGoals refuses a goal on a bone that another model of the document lacks. A model that is not there may yet come.
func checkGoals(s *Scene, doc *document.Document) error {
	for i := range doc.Models {
		for j, c := range doc.Models[i].IK {
			if other := s.Model(param.Or(c.GoalOn, "")); other != nil && param.Or(c.Goal, "") != "" {
				if _, err := other.Rig().Skeleton.Lookup(*c.Goal); err != nil {
					return param.AtItem(param.AtItem(param.AtKey(err, "goal"), param.Controllers, j), param.Models, i)
				}
			}
		}
	}
	return nil
}
