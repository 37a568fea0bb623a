//go:build !headless

package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// pick selects the bone nearest to a click, with its model and its group. A click far from all lets go of the bone.
func (s *shell) pick(view kit.Viewport, at imgui.Vec2) {
	var picked *scene.Model
	bone, nearest := rig.None, kit.Px(26)
	for _, model := range s.Scene().Models() {
		if found, distance := nearestBone(model, view, at); distance < nearest {
			picked, bone, nearest = model, found, distance
		}
	}
	if picked == nil {
		s.Selection.Bone = ""
		return
	}
	s.SelectModel(picked.Alias())
	s.Selection.Bone = picked.Rig().Skeleton.Bones()[bone].Name
	if group := groupOf(picked, bone); group != nil {
		s.Selection.Group = group.Tag()
	}
}

func groupOf(model *scene.Model, bone int) *scene.Chains {
	for _, group := range model.Groups() {
		if slices.Contains(group.Sim().Bones(), bone) {
			return group
		}
	}
	return nil
}

// nearestBone measures to a bone's joint and to the line along it. The joint wins where both are close.
func nearestBone(model *scene.Model, view kit.Viewport, at imgui.Vec2) (bone int, distance float32) {
	bone, distance = rig.None, math.MaxFloat32
	for i, def := range model.Rig().Skeleton.Bones() {
		world := model.World(i)
		joint, seen := view.Project(world.Pos)
		if !seen || def.Hidden && groupOf(model, i) == nil {
			continue
		}
		away := distanceToSegment(at, joint, joint)
		if tail, seen := view.Project(world.Apply(def.Tail)); seen {
			away = min(away, distanceToSegment(at, joint, tail)+kit.Px(6))
		}
		if away < distance {
			bone, distance = i, away
		}
	}
	return bone, distance
}

func distanceToSegment(point, from, to imgui.Vec2) float32 {
	along, offset := to.Sub(from), point.Sub(from)
	if square := along.X*along.X + along.Y*along.Y; square > 0 {
		offset = offset.Sub(along.Mul(min(max((offset.X*along.X+offset.Y*along.Y)/square, 0), 1)))
	}
	return float32(math.Hypot(float64(offset.X), float64(offset.Y)))
}

// markBone rings the selected bone while no overlay is there to show it.
func (s *shell) markBone(view kit.Viewport) {
	bone := s.Bone()
	if bone == rig.None || s.View.Overlays != 0 {
		return
	}
	if at, seen := view.Project(s.Model().World(bone).Pos); seen {
		view.List.AddCircleV(at, kit.Px(6), kit.Well.U32(), 0, kit.Px(4))
		view.List.AddCircleV(at, kit.Px(6), kit.Caution.U32(), 0, kit.Px(2))
		badge(view.List, at.Sub(px(0, 22)), s.Selection.Bone, kit.Caution)
	}
}
