//go:build !headless

package colliders

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/handles"
	"github.com/kazami/kazami/ui/internal/kit"
)

// shownSolid is a collider that the overlay draws.
type shownSolid struct {
	handles.Solid
	inWorld bool
}

func (s shownSolid) selected(c *kit.Context) bool {
	if s.inWorld {
		return s.Name == c.Selection.WorldCollider
	}
	return s.Name == c.Selection.Collider
}

func shownSolids(c *kit.Context) (solids []shownSolid) {
	if c.View.Overlays&overlay.Physics == 0 {
		return nil
	}
	for _, collider := range c.Scene().WorldColliders() {
		solids = append(solids, shownSolid{handles.Solid{Collider: collider, Carrier: rig.Identity(), Scale: 1}, true})
	}
	g := c.ShownGroup()
	if g == nil || !g.Enabled() || !c.Scene().Physics() {
		return solids
	}
	for _, placed := range g.Sim().AppendColliders(nil) {
		carrier := g.Model().Placement()
		if placed.Bone != rig.None {
			carrier = g.Model().World(placed.Bone)
		}
		solids = append(solids, shownSolid{Solid: handles.Solid{Collider: placed.Collider, Carrier: carrier, Scale: g.Model().Scale()}})
	}
	return solids
}

// Click implements kit.Clicker. Clicking again goes on to the collider behind, and at last to the bone.
func (e *Editor) Click(c *kit.Context, v kit.Viewport, at imgui.Vec2, surface *engine.Group) bool {
	type hit struct {
		shownSolid
		depth float64
	}
	var hits []hit
	origin, direction := v.Ray(at)
	for _, solid := range shownSolids(c) {
		if depth, touched := solid.Hit(origin, direction); touched && (surface == nil || surface == c.ShownGroup()) {
			hits = append(hits, hit{solid, depth})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.depth, b.depth) })
	var outermost []hit // of each body's copies
	for _, h := range hits {
		if !slices.ContainsFunc(outermost, func(o hit) bool {
			return o.Bone == h.Bone && o.Offset.Pos.Sub(h.Offset.Pos).Len() < 0.02 && o.Shape == h.Shape
		}) {
			outermost = append(outermost, h)
		}
	}
	next := slices.IndexFunc(outermost, func(h hit) bool { return h.selected(c) }) + 1
	c.Selection.Collider, c.Selection.WorldCollider = "", ""
	if next == len(outermost) {
		return false
	}
	if chosen := outermost[next]; chosen.inWorld {
		c.Selection.WorldCollider = chosen.Name
	} else if body, found := bodies.Find(c.ShownGroup(), chosen.Name); found {
		c.Selection.Collider = body.Name
	}
	c.Selection.Bone, e.reveal = "", revealFrames
	c.Show(kit.GroupsID)
	return true
}

// DrawHandles lets the mouse shape the selected collider, and reports whether it has the mouse.
func (e *Editor) DrawHandles(c *kit.Context, v kit.Viewport) bool {
	e.reveal = max(e.reveal-1, 0)
	if c.Selection.Collider == "" && c.Selection.WorldCollider == "" {
		return false
	}
	solids := shownSolids(c)
	at := slices.IndexFunc(solids, func(s shownSolid) bool { return s.selected(c) })
	if at < 0 {
		return false
	}
	solid := solids[at]
	overTools := e.drawHandleTools(c, v, solid)
	v.Hovered = v.Hovered && !overTools
	outcome := e.handles.Draw(v, solid.Solid)
	switch {
	case outcome.Cancelled && !c.Session.Recording():
		c.Session.Undo()
	case outcome.Change == nil:
	case solid.inWorld:
		c.Apply(message.Setting(message.NewEdit("WORLD_COLLIDER_SET", solid.Name), *outcome.Change))
	default:
		if body, found := bodies.Find(c.ShownGroup(), solid.Name); !found || !e.reshape(c, body, *outcome.Change) {
			e.handles.Drop() // or every frame would repeat the notice
		}
	}
	return outcome.HasMouse || overTools
}

// drawHandleTools puts the collider's name and the choice of handles in the viewport's corner, and reports whether the mouse is there.
func (e *Editor) drawHandleTools(c *kit.Context, v kit.Viewport, solid shownSolid) bool {
	labels := []string{kit.T("Move"), kit.T("Turn"), kit.T("Resize")}
	padding, width := kit.Px(6), min(kit.Px(84), (v.Max.X-v.Min.X-kit.Px(36))/3)
	low := v.Min.Add(imgui.Vec2{X: kit.Px(8), Y: kit.Px(8)})
	if reference, _ := c.Session.Reference(); reference != nil {
		low.Y += kit.Px(30) // under the label of side B
	}
	high := low.Add(imgui.Vec2{X: 3*width + 2*kit.Px(2) + 2*padding, Y: 2*imgui.FrameHeight() + 3*padding})
	v.List.AddRectFilledV(low, high, kit.Well.Alpha(0.88).U32(), kit.Px(5), 0)
	room, mirror := high.X-low.X-2*padding, kit.T("Mirror")
	if !solid.inWorld {
		own := kit.TextWidth(mirror) + imgui.FrameHeight() + imgui.CurrentStyle().ItemInnerSpacing().X
		imgui.SetCursorScreenPos(imgui.Vec2{X: high.X - padding - own, Y: low.Y + padding})
		e.drawMirrorSwitch()
		room -= own
	}
	name := bodies.Body{Collider: param.Collider{Name: solid.Name}}.Label()
	v.List.AddTextVec2(low.Add(imgui.Vec2{X: padding, Y: padding + imgui.CurrentStyle().FramePadding().Y}), kit.Caution.U32(),
		kit.Fit(name, room))
	for i, label := range labels {
		imgui.SetCursorScreenPos(low.Add(imgui.Vec2{X: padding + float32(i)*(width+kit.Px(2)), Y: imgui.FrameHeight() + 2*padding}))
		if kit.Toggle(label, e.handles.Mode == handles.Mode(i), width) {
			e.handles.Mode = handles.Mode(i)
		}
	}
	return imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) && imgui.IsMouseHoveringRect(low, high)
}
