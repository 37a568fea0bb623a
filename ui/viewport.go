//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/ui/internal/keypanel"
	"github.com/kazami/kazami/ui/internal/kit"
)

// viewport takes the mouse over the scene, and draws labels and gizmos on it. The painter draws the scene itself.
type viewport struct {
	*app
	layout *layout
	cameraState
	surfaces surfaces
	grab     *grab         // nil unless the mouse holds hair or cloth
	sheet    *contactSheet // nil unless it is shown in place of the scene

	main, reference imgui.Rect // the second is empty without a comparison
	dragged         bool       // the mouse has moved since it was pressed
	steering        bool       // the camera has the mouse
	longPressed     bool
	questions       questions
}

func size(r imgui.Rect) imgui.Vec2 { return r.Max.Sub(r.Min) }

func (v *viewport) draw(area imgui.Rect) {
	v.main, v.reference = area, imgui.Rect{}
	if size(area).X < 8 || size(area).Y < 8 {
		v.main = imgui.Rect{}
		return
	}
	if reference, _ := v.Session.Reference(); reference != nil {
		width := whole(size(area).X/2) - 1
		v.reference = area
		v.reference.Max.X, v.main.Min.X = area.Min.X+width, area.Max.X-width
	}
	v.followCameraMotion()
	v.main, v.reference = v.guided(v.main), v.guided(v.reference)
	imgui.SetNextWindowPos(area.Min)
	imgui.SetNextWindowSize(size(area))
	flat(imgui.Vec2{}, func() bool {
		return imgui.BeginV("viewport", nil, fixture|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoBringToFrontOnFocus)
	})
	defer imgui.End()
	if v.sheet != nil {
		v.drawSheet(area)
		return
	}
	view := kit.Viewport{
		Min: v.main.Min, Max: v.main.Max, List: imgui.WindowDrawList(), Hovered: imgui.IsWindowHovered() && !v.steering,
		Lens: lens.New(v.Session.Frame().Camera, float64(size(v.main).X), float64(size(v.main).Y)),
	}
	view.SurfaceAt = func(at imgui.Vec2) kit.Surface { return v.hitUnder(view, at, true).Surface }
	v.surfaces.forgetOthers(v.Session.Frame().Figures)
	v.questions.layOut(view)
	if v.questions.hasMouse() || !v.gizmos(view) || v.steering {
		imgui.SetCursorScreenPos(area.Min)
		imgui.InvisibleButtonV("camera", size(area), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
		kit.Mark("viewport")
		v.mouse(view)
		v.tellOfMouse(view)
	}
	v.paintGuide(view)
	v.label(view)
	if v.keySheet {
		view.Min, view.Max = area.Min, area.Max
		keypanel.KeySheet(&v.Context, view)
	}
}

// gizmos reports whether one has the mouse.
func (v *viewport) gizmos(view kit.Viewport) (taken bool) {
	if v.presenting {
		return false
	}
	imgui.PushClipRect(view.Min, view.Max, true)
	defer imgui.PopClipRect()
	view.Hovered = view.Hovered && imgui.IsMouseHoveringRect(view.Min, view.Max)
	if v.pull(view) {
		taken, view.Hovered = true, false
	}
	for _, panel := range v.layout.panels {
		if gizmo, ok := panel.(kit.Gizmo); ok {
			view.InFront = v.layout.visible[panel.ID()]
			if gizmo.DrawOver(&v.Context, view) {
				taken, view.Hovered = true, false
			}
		}
	}
	v.markBone(view)
	return taken
}

func (v *viewport) mouse(view kit.Viewport) {
	io := imgui.CurrentIO()
	moved, left := io.MouseDelta(), imgui.IsMouseDown(imgui.MouseButtonLeft)
	v.steering = imgui.IsItemActive()
	switch {
	case imgui.IsItemActivated():
		v.dragged = !left
	case v.steering && moved != (imgui.Vec2{}):
		if !v.dragged {
			if v.dragged = imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(3)); !v.dragged {
				break
			}
			moved = imgui.MouseDragDeltaV(imgui.MouseButtonLeft, 0)
		}
		if left && !io.KeyShift() {
			v.Session.Look(orbit(v.camera(), float64(moved.X/kit.Px(1)), float64(moved.Y/kit.Px(1))))
		} else {
			v.Session.Look(pan(v.camera(), float64(moved.X/size(v.main).Y), float64(moved.Y/size(v.main).Y)))
		}
	case imgui.IsItemDeactivated() && !v.dragged && v.keySheet:
		v.keySheet = false
	case imgui.IsItemDeactivated() && !v.dragged && v.questions.click():
	case imgui.IsItemDeactivated() && !v.dragged && !v.presenting:
		at := imgui.MousePos()
		if at.X < v.reference.Max.X {
			at.X += v.main.Min.X - v.reference.Min.X
		}
		v.pick(view, at)
	}
	if wheel := io.MouseWheel(); wheel != 0 && imgui.IsItemHovered() && !v.questions.scroll(int(-3*wheel)) {
		v.Session.Look(zoom(v.camera(), float64(wheel)))
	}
}

func (v *viewport) label(view kit.Viewport) {
	top := func(side imgui.Rect) imgui.Vec2 {
		return imgui.Vec2{X: (side.Min.X + side.Max.X) / 2, Y: side.Min.Y + kit.Px(20)}
	}
	if v.reference != (imgui.Rect{}) {
		kit.Badge(view.List, top(v.reference), kit.T("A  as it was"), kit.Ink)
		kit.Badge(view.List, top(v.main), kit.T("B  being edited"), kit.Accent)
	}
	if len(v.Scene().Models()) == 0 && len(v.state.Jobs) == 0 && !v.presenting {
		kit.Badge(view.List, view.Min.Add(view.Max).Div(2), kit.T("Drop a model here, or choose File > Open."), kit.Ink)
	}
}
