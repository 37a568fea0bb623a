//go:build !headless

package ikpanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Sizes of the gizmo, in pixels.
const (
	handleRadius = 11
	arrowLength  = 72
	arrowReach   = 8 // how near the mouse must come
	dragStart    = 3 // a click that slips less changes nothing
)

const (
	gizmoOutline kit.Color = 0x10131ab0
	gizmoLit     kit.Color = 0xffe066ff
)

var (
	axisColors = [3]kit.Color{0xf0524bff, 0x58c94fff, 0x4a8cf7ff}
	// axes are the user's X, Y and Z in file coordinates.
	axes = [3]rig.Vec3{scene.Vector{1, 0, 0}.File(), scene.Vector{0, 1, 0}.File(), scene.Vector{0, 0, 1}.File()}
)

// handle is a part of a gizmo: an axis, or one of these.
type handle int

const (
	noHandle handle = iota - 2
	viewPlane
)

// gizmo is a controller's goal as it appears on the screen.
type gizmo struct {
	controller
	placement rig.Transform
	goal      rig.Vec3 // in the world
	centre    imgui.Vec2
	reach     float64       // the length of an arrow in the world
	arrows    [3]imgui.Vec2 // from the centre; zero where an arrow is not shown
}

// goalDrag is a drag under way.
type goalDrag struct {
	model, controller string
	handle            handle
	from              gizmo // as it was grabbed
	mouse             imgui.Vec2
	moving, edited    bool
}

// DrawOver implements kit.Gizmo. Goals have handles while the panel or the IK overlay is shown.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.drag = nil
	}
	model := c.Model()
	if model == nil || !v.InFront && c.View.Overlays&render.IKOverlay == 0 {
		return false
	}
	gizmos := gizmosOf(c, v, model)
	hot, part := -1, noHandle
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
			gizmos[i].paint(v, noHandle)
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

func gizmosOf(c *kit.Context, v kit.Viewport, model *scene.Model) (gizmos []gizmo) {
	pose, placement := model.Pose(), model.Placement()
	for _, figure := range c.Session.Frame().Figures { // what is drawn lies between two steps
		if figure.Alias == model.Alias() {
			pose, placement = &rig.Pose{World: figure.Bones}, figure.Placement
		}
	}
	statuses := model.Solver().Statuses(pose)
	for i := range statuses {
		g := gizmo{controller: controller{model, &statuses[i]}, placement: placement, goal: placement.Apply(statuses[i].Goal)}
		selected, inFront := g.Controller.Name == c.Selection.Controller, false
		if g.centre, inFront = v.Project(g.goal); !inFront || g.State != ik.On && !selected {
			continue
		}
		g.reach = v.Lens.PixelSize(g.goal) * float64(kit.Px(arrowLength))
		for axis := 0; selected && axis < len(axes); axis++ {
			// An arrow that points at the eye could not be steered.
			if end, ok := v.Project(g.goal.Add(placement.Rot.Rotate(axes[axis]).Scale(g.reach))); ok && length(end.Sub(g.centre)) > kit.Px(2*handleRadius) {
				g.arrows[axis] = end.Sub(g.centre)
			}
		}
		gizmos = append(gizmos, g)
	}
	return gizmos
}

// offered reports whether a handle is drawn. Most models have goals on their feet, which would
// clutter every view, so those wait for the overlay, a selection or the mouse.
func (g gizmo) offered(c *kit.Context, v kit.Viewport) bool {
	return c.View.Overlays&render.IKOverlay != 0 || g.Controller.Name == c.Selection.Controller ||
		v.Hovered && (!g.Own || length(imgui.MousePos().Sub(g.centre)) < kit.Px(arrowLength))
}

func dot(a, b imgui.Vec2) float32 { return a.X*b.X + a.Y*b.Y }
func length(a imgui.Vec2) float32 { return float32(math.Sqrt(float64(dot(a, a)))) }

// pick finds the handle under the mouse. The selected controller's come first, and then the nearest.
func pick(gizmos []gizmo, mouse imgui.Vec2, selected string) (hot int, part handle) {
	hot, part = -1, noHandle
	nearest := kit.Px(handleRadius + 3)
	for i, g := range gizmos {
		distance := length(mouse.Sub(g.centre))
		if g.Controller.Name == selected {
			if distance <= kit.Px(handleRadius+3) {
				return i, viewPlane
			}
			if axis := g.arrowAt(mouse); axis != noHandle {
				return i, axis
			}
		}
		if distance < nearest {
			hot, part, nearest = i, viewPlane, distance
		}
	}
	return hot, part
}

func (g gizmo) arrowAt(mouse imgui.Vec2) handle {
	found, nearest := noHandle, kit.Px(arrowReach)
	for axis, arrow := range g.arrows {
		if arrow == (imgui.Vec2{}) {
			continue
		}
		from := mouse.Sub(g.centre)
		along := min(max(dot(from, arrow)/dot(arrow, arrow), 0), 1)
		if distance := length(from.Sub(arrow.Mul(along))); distance < nearest {
			found, nearest = handle(axis), distance
		}
	}
	return found
}

// follow moves the goal with the mouse. An arrow adds the way that the mouse has come, whatever
// the goal bone does meanwhile; the centre keeps the goal under the mouse.
func (d *goalDrag) follow(c *kit.Context, v kit.Viewport, now gizmo) {
	if d.handle == noHandle {
		return
	}
	start, travel := d.from.Controller.GoalOffset, imgui.MousePos().Sub(d.mouse)
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		if d.handle = noHandle; d.edited && c.Session.Recording() {
			c.Edit(now.setOffset(start))
		} else if d.edited {
			c.Session.Undo()
		}
		return
	}
	if d.moving = d.moving || length(travel) >= kit.Px(dragStart); !d.moving || !imgui.IsMousePosValid() {
		return
	}
	var offset rig.Vec3
	if d.handle == viewPlane {
		// The goal moves in the plane through it that faces the eye.
		_, facing := v.Ray(v.Min.Add(v.Max).Div(2))
		unmoved := now.placement.Apply(now.Goal.Sub(now.Controller.GoalOffset).Add(start))
		origin, ray := v.Ray(d.from.centre.Add(travel))
		under := origin.Add(ray.Scale(unmoved.Sub(origin).Dot(facing) / ray.Dot(facing)))
		offset = start.Add(now.placement.Rot.Inverse().Rotate(under.Sub(unmoved)))
	} else {
		arrow := d.from.arrows[d.handle]
		offset = start.Add(axes[d.handle].Scale(d.from.reach * float64(dot(travel, arrow)/dot(arrow, arrow))))
	}
	if offset.Sub(now.Controller.GoalOffset).Len() < 0.002 {
		return
	}
	if c.Edit(now.setOffset(offset)) {
		d.edited = true
	} else {
		d.handle = noHandle // or every frame would repeat the notice
	}
}

func (g gizmo) paint(v kit.Viewport, lit handle) {
	colorOf := func(part handle, color kit.Color) uint32 {
		if part == lit {
			return gizmoLit.U32()
		}
		return color.U32()
	}
	if bone, ok := v.Project(g.placement.Apply(g.Goal.Sub(g.Controller.GoalOffset))); ok && g.GoalBone != rig.None && length(bone.Sub(g.centre)) > kit.Px(handleRadius) {
		v.List.AddLineV(bone, g.centre, gizmoOutline.Alpha(0.5).U32(), kit.Px(1))
		v.List.AddCircleFilled(bone, kit.Px(2.5), gizmoOutline.U32())
	}
	for axis, arrow := range g.arrows {
		if arrow == (imgui.Vec2{}) {
			continue
		}
		along, color := arrow.Div(length(arrow)), colorOf(handle(axis), axisColors[axis])
		across, end := imgui.Vec2{X: -along.Y, Y: along.X}.Mul(kit.Px(5.5)), g.centre.Add(arrow)
		root, neck := g.centre.Add(along.Mul(kit.Px(handleRadius))), end.Sub(along.Mul(kit.Px(11)))
		v.List.AddLineV(root, neck, gizmoOutline.U32(), kit.Px(4.5))
		v.List.AddTriangleV(end, neck.Add(across), neck.Sub(across), gizmoOutline.U32(), kit.Px(2))
		v.List.AddLineV(root, neck, color, kit.Px(2.5))
		v.List.AddTriangleFilled(end, neck.Add(across), neck.Sub(across), color)
	}
	if lit == viewPlane {
		v.List.AddCircleFilled(g.centre, kit.Px(handleRadius), gizmoLit.Alpha(0.35).U32())
	}
	v.List.AddCircleV(g.centre, kit.Px(handleRadius), gizmoOutline.U32(), 0, kit.Px(4))
	v.List.AddCircleV(g.centre, kit.Px(handleRadius), colorOf(viewPlane, 0xffffffff), 0, kit.Px(2))
}

// caption names the goal beside the mouse, and gives its offset while that is dragged.
func (g gizmo) caption(v kit.Viewport, dragging bool) {
	text := kit.Fit(g.Controller.Name, kit.Px(240))
	if offset := scene.VectorOf(g.Controller.GoalOffset); dragging {
		text = kit.Tf("%.2f, %.2f, %.2f   Esc cancels", offset[0], offset[1], offset[2])
	}
	padding := imgui.CurrentStyle().FramePadding()
	size := imgui.CalcTextSize(text).Add(padding.Mul(2))
	corner := imgui.MousePos().Add(imgui.Vec2{X: kit.Px(16), Y: kit.Px(16)})
	corner = imgui.Vec2{X: min(corner.X, v.Max.X-size.X), Y: min(corner.Y, v.Max.Y-size.Y)}
	v.List.AddRectFilledV(corner, corner.Add(size), kit.Well.Alpha(0.88).U32(), kit.Px(4), 0)
	v.List.AddTextVec2(corner.Add(padding), kit.Ink.U32(), text)
	kit.Mark(text)
}
