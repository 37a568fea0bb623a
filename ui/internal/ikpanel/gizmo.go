//go:build !headless

package ikpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/gizmo"
	"github.com/kazami/kazami/ui/internal/kit"
)

// goalHandle is a controller's goal as it appears on the screen.
type goalHandle struct {
	controller
	gizmo.Cross
	figure display.Figure // for its placement
}

// goalDrag is a drag under way.
type goalDrag struct {
	model, controller string
	handle            gizmo.Part
	from              goalHandle // as it was grabbed
	mouse             imgui.Vec2
	moving, edited    bool
}

// DrawOver implements kit.Gizmo. Goals have handles while the panel or the IK overlay is shown.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.drag = nil
	}
	model := c.Model()
	if model == nil || !v.InFront && c.View.Overlays&overlay.IK == 0 {
		return false
	}
	gizmos := gizmosOf(c, v, model)
	hot, part := -1, gizmo.None
	if p.drag != nil {
		for i := range gizmos {
			if p.drag.model == model.Alias() && p.drag.controller == gizmos[i].Controller.Name {
				hot, part = i, p.drag.handle
			}
		}
	} else if v.Hovered && (!imgui.IsAnyMouseDown() || imgui.IsMouseClickedBool(imgui.MouseButtonLeft)) {
		hot, part = pick(gizmos, imgui.MousePos(), c.Selection.Controller)
	}
	for i := range gizmos {
		if i == hot {
			gizmos[i].paint(v, part)
		} else if gizmos[i].offered(c, v) {
			gizmos[i].paint(v, gizmo.None)
		}
	}
	if hot < 0 {
		return p.drag != nil
	}
	g := gizmos[hot]
	imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	g.caption(v, p.drag != nil)
	if p.drag != nil {
		p.drag.follow(c, v, g)
	} else if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		c.Session.EndEdit()
		c.Selection.Controller = g.Controller.Name
		p.drag = &goalDrag{model: model.Alias(), controller: g.Controller.Name, handle: part, from: g, mouse: imgui.MousePos()}
	}
	return true
}

func gizmosOf(c *kit.Context, v kit.Viewport, model *engine.Model) (gizmos []goalHandle) {
	figure := display.Figure{Bones: model.Pose().World, Placement: model.Placement(), Scale: model.Scale()}
	for _, drawn := range c.Session.Frame().Figures { // what is drawn lies between two steps
		if drawn.Alias == model.Alias() {
			figure = drawn
		}
	}
	statuses := model.Solver().Statuses(&rig.Pose{World: figure.Bones})
	for i := range statuses {
		selected := statuses[i].Controller.Name == c.Selection.Controller
		cross, inFront := gizmo.At(v, rig.Transform{Pos: figure.Place(statuses[i].Goal), Rot: figure.Placement.Rot}, selected)
		if inFront && (statuses[i].State == ik.On || selected) {
			gizmos = append(gizmos, goalHandle{controller{model, &statuses[i]}, cross, figure})
		}
	}
	return gizmos
}

// offered reports whether a handle is drawn. Most models have goals on their feet, which would
// clutter every view, so those wait for the overlay, a selection or the mouse.
func (g goalHandle) offered(c *kit.Context, v kit.Viewport) bool {
	return c.View.Overlays&overlay.IK != 0 || g.Controller.Name == c.Selection.Controller ||
		v.Hovered && (!g.Own || gizmo.Length(imgui.MousePos().Sub(g.Centre)) < kit.Px(gizmo.ArrowLength))
}

// pick finds the handle under the mouse. The selected controller's come first, and then the nearest.
func pick(gizmos []goalHandle, mouse imgui.Vec2, selected string) (hot int, part gizmo.Part) {
	hot, part = -1, gizmo.None
	nearest := kit.Px(gizmo.Radius + 3)
	for i, g := range gizmos {
		distance := gizmo.Length(mouse.Sub(g.Centre))
		if part := g.PartAt(mouse); part != gizmo.None && g.Controller.Name == selected {
			return i, part
		}
		if distance < nearest {
			hot, part, nearest = i, gizmo.Ring, distance
		}
	}
	return hot, part
}

// follow moves the goal with the mouse. An arrow adds the way that the mouse has come, whatever
// the goal bone does meanwhile; the centre keeps the goal under the mouse.
func (d *goalDrag) follow(c *kit.Context, v kit.Viewport, now goalHandle) {
	if d.handle == gizmo.None {
		return
	}
	start, travel := d.from.Controller.GoalOffset, imgui.MousePos().Sub(d.mouse)
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		d.handle = gizmo.None
		if d.edited && c.Session.Recording() {
			c.Apply(now.setOffset(start))
		} else if d.edited {
			c.Session.Undo()
		}
		return
	}
	if d.moving = d.moving || gizmo.Length(travel) >= kit.Px(gizmo.DragStart); !d.moving || !imgui.IsMousePosValid() {
		return
	}
	var offset rig.Vec3
	if d.handle == gizmo.Ring {
		// The goal moves in the plane through it that faces the eye.
		_, facing := v.Ray(v.Min.Add(v.Max).Div(2))
		unmoved := now.figure.Place(now.Goal.Sub(now.Controller.GoalOffset).Add(start))
		origin, ray := v.Ray(d.from.Centre.Add(travel))
		under := origin.Add(ray.Scale(unmoved.Sub(origin).Dot(facing) / ray.Dot(facing)))
		offset = start.Add(now.figure.Placement.Rot.Inverse().Rotate(under.Sub(unmoved)).Scale(1 / now.model.Scale()))
	} else {
		offset = start.Add(d.from.Shift(d.handle, travel).Scale(1 / now.model.Scale()))
	}
	if offset.Sub(now.Controller.GoalOffset).Len() < 0.002 {
		return
	}
	if c.Apply(now.setOffset(offset)) {
		d.edited = true
	} else {
		d.handle = gizmo.None // or every frame would repeat the notice
	}
}

func (g goalHandle) paint(v kit.Viewport, lit gizmo.Part) {
	if bone, ok := v.Project(g.figure.Place(g.Goal.Sub(g.Controller.GoalOffset))); ok && g.Controller.Goal != "" &&
		gizmo.Length(bone.Sub(g.Centre)) > kit.Px(gizmo.Radius) {
		v.List.AddLineV(bone, g.Centre, gizmo.Outline.Alpha(0.5).U32(), kit.Px(1))
		v.List.AddCircleFilled(bone, kit.Px(2.5), gizmo.Outline.U32())
	}
	g.Paint(v.List, lit)
}

// caption names the goal beside the mouse, and gives its offset while that is dragged.
func (g goalHandle) caption(v kit.Viewport, dragging bool) {
	offset := param.VectorOf(g.Controller.GoalOffset)
	gizmo.Caption(v, kit.Word(dragging, kit.Tf("%.2f, %.2f, %.2f   Esc cancels", offset[0], offset[1], offset[2]), g.Controller.Name))
}
