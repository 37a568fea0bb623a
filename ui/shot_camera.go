//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/lookpanel"
)

// cameraState starts afresh with each session.
type cameraState struct {
	free      *engine.Camera // where the free camera was left
	guide     bool           // the shot camera's picture is cropped to the export's shape
	hadMotion bool
}

// switchCamera goes from the shot's camera to the free one, or back.
func (v *viewport) switchCamera() {
	switch {
	case v.Session.Looking():
		v.free = new(v.Session.Camera())
		v.Session.StopLooking()
	case v.free != nil:
		v.Session.Look(*v.free)
	default:
		v.Session.Look(v.camera())
	}
}

func (v *viewport) hasCameraMotion() bool {
	spans := v.Scene().MotionSpans()
	return len(spans) > 0 && spans[0].Model == ""
}

// followCameraMotion shows a camera motion that has just come, in its frame.
func (v *viewport) followCameraMotion() {
	has := v.hasCameraMotion()
	if has && !v.hadMotion {
		v.guide = true
		if v.Session.Looking() {
			v.switchCamera()
		}
	}
	v.hadMotion = has
}

func (v *viewport) keepView() {
	lookpanel.KeepView(&v.Context)
	v.guide = true
}

// showsGuide is true of the free camera too while the panel is in view with which a shot is framed.
func (v *viewport) showsGuide() bool {
	return !v.presenting && (v.guide && !v.Session.Looking() || v.layout.visible[lookpanel.ID])
}

// guided returns the largest part of an area that has the export's shape, while the guide is shown.
func (v *viewport) guided(area imgui.Rect) imgui.Rect {
	if !v.showsGuide() || area == (imgui.Rect{}) {
		return area
	}
	video := engine.ExportOf(v.Scene()).PictureSize()
	room, aspect := size(area), float32(video.X)/float32(video.Y)
	shape := imgui.Vec2{X: max(whole(min(room.X, room.Y*aspect)), 1), Y: max(whole(min(room.Y, room.X/aspect)), 1)}
	corner := area.Min.Add(imgui.Vec2{X: whole((room.X - shape.X) / 2), Y: whole((room.Y - shape.Y) / 2)})
	return imgui.Rect{Min: corner, Max: corner.Add(shape)}
}

func (v *viewport) paintGuide(view kit.Viewport) {
	if v.Session.Looking() && !v.presenting && (v.hadMotion || v.guide || v.showsGuide()) {
		kit.Badge(view.List, imgui.Vec2{X: (view.Min.X + view.Max.X) / 2, Y: view.Max.Y - kit.Px(20)},
			kit.T("Free camera. Press c for the shot's."), kit.Caution)
	}
	if !v.showsGuide() {
		return
	}
	shape := view.Max.Sub(view.Min)
	for _, share := range []float32{1.0 / 3, 2.0 / 3} {
		at := view.Min.Add(shape.Mul(share))
		view.List.AddLine(imgui.Vec2{X: whole(at.X), Y: view.Min.Y}, imgui.Vec2{X: whole(at.X), Y: view.Max.Y}, kit.Faint.Alpha(0.3).U32())
		view.List.AddLine(imgui.Vec2{X: view.Min.X, Y: whole(at.Y)}, imgui.Vec2{X: view.Max.X, Y: whole(at.Y)}, kit.Faint.Alpha(0.3).U32())
	}
	view.List.AddRect(view.Min, view.Max, kit.Violet.U32())
	kit.MarkRect(kit.T("Frame guide"), view.Min, view.Max)
}
