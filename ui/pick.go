//go:build !headless

package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// choice is a bone of a model, or the zero value for none.
type choice struct {
	model *engine.Model
	bone  int
}

// pick selects a bone, with its model and its group. A click far from all lets go of the bone.
func (v *viewport) pick(view kit.Viewport, at imgui.Vec2) {
	joint, distance := v.jointNear(view, at)
	under := v.hitUnder(view, at, false)
	picked := under.choice
	if v.offerClick(view, at, picked.group()) {
		return
	}
	if under.Model == "" {
		under = v.hitUnder(view, at, true)
	}
	defer func() { v.Selection.Surface = under.Surface }() // after another model has been selected
	onJoint := distance < kit.Px(10) && (v.View.Overlays&(overlay.Bones|overlay.IK) != 0 || joint.ends(picked))
	if picked.model == nil || onJoint {
		picked = joint
	}
	if picked.model == nil {
		v.Selection.Bone = ""
		return
	}
	v.SelectModel(picked.model.Alias())
	v.Selection.Bone = picked.model.Rig().Skeleton.Bones()[picked.bone].Name
	if group := picked.model.GroupOf(picked.bone); group != nil {
		v.Selection.Group = group.Tag()
	}
}

func (v *viewport) offerClick(view kit.Viewport, at imgui.Vec2, surface *engine.Group) bool {
	for _, panel := range v.layout.panels {
		if clicker, ok := panel.(kit.Clicker); ok && clicker.Click(&v.Context, view, at, surface) {
			return true
		}
	}
	return false
}

func (c choice) group() *engine.Group {
	if c.model == nil {
		return nil
	}
	return c.model.GroupOf(c.bone)
}

// ends reports whether c marks the end of a limb's last bone. It may have no surface to be clicked by.
func (c choice) ends(limb choice) bool {
	if c.model == nil || c.model != limb.model {
		return false
	}
	skeleton := c.model.Rig().Skeleton
	return skeleton.Bones()[c.bone].Parent == limb.bone && len(skeleton.Children(c.bone)) == 0 && c.model.GroupOf(limb.bone) == nil
}

func (v *viewport) jointNear(view kit.Viewport, at imgui.Vec2) (near choice, distance float32) {
	distance = kit.Px(26)
	for _, model := range v.Scene().Models() {
		if bone, away := nearestBone(model, view, at); away < distance {
			near, distance = choice{model, bone}, away
		}
	}
	return near, distance
}

// surfaceUnder passes through scenery, but for the parts of it that sway.
func (v *viewport) surfaceUnder(view kit.Viewport, at imgui.Vec2) choice {
	return v.hitUnder(view, at, false).choice
}

func (v *viewport) hitUnder(view kit.Viewport, at imgui.Vec2, stillScenery bool) hit {
	origin, direction := view.Ray(at)
	nearest := hit{depth: math.Inf(1)}
	figures := v.Session.Frame().Figures
	for i := range figures {
		model := v.Scene().Model(figures[i].Alias)
		if model == nil || model.Rig() != figures[i].Model { // the stage, or one that is fading out
			continue
		}
		own := nearestHit(model, v.surfaces.pose(&figures[i]), ray{origin, direction})
		if own.depth < nearest.depth && (stillScenery || !model.Scenery() || own.group() != nil) {
			nearest = own
		}
	}
	return nearest
}

// nearestBone measures to a bone's joint and to the line along it. The joint wins where both are close.
func nearestBone(model *engine.Model, view kit.Viewport, at imgui.Vec2) (bone int, distance float32) {
	bone, distance = rig.None, math.MaxFloat32
	for i, def := range model.Rig().Skeleton.Bones() {
		world := model.World(i)
		joint, seen := view.Project(world.Pos)
		if !seen || def.Hidden && model.GroupOf(i) == nil {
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
func (v *viewport) markBone(view kit.Viewport) {
	bone := v.Bone()
	if bone == rig.None || v.View.Overlays != 0 {
		return
	}
	if at, seen := view.Project(v.Model().World(bone).Pos); seen {
		view.List.AddCircleV(at, kit.Px(6), kit.Well.U32(), 0, kit.Px(4))
		view.List.AddCircleV(at, kit.Px(6), kit.Caution.U32(), 0, kit.Px(2))
		kit.Badge(view.List, at.Sub(px(0, 22)), v.Selection.Bone, kit.Caution)
	}
}
