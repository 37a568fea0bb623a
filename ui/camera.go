//go:build !headless

package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

const degree = math.Pi / 180

// camera returns the camera that is shown, in world terms even if it rides a bone.
func (v *viewport) camera() engine.Camera {
	camera := v.Session.Camera()
	if v.Session.Looking() {
		return camera
	}
	var frame display.Frame
	v.Scene().Capture(&frame)
	// A motion's camera may roll, and look at a point in or behind its own lens, which cannot be orbited.
	const nearest = 1
	view, plain := frame.Camera, frame.Camera.Eye == camera.View().Eye
	if view.Distance < nearest {
		view.Distance, plain = max(v.framing().Target.File().Sub(view.Eye.Pos).Len(), nearest), false
	}
	if engine.ShotOf(v.Scene()).ByMotion {
		camera.Rotation[2] = 0
	}
	if plain && math.Abs(math.Remainder(camera.Rotation[0], 360)) <= 90 {
		return camera
	}
	return cameraOf(view)
}

// cameraOf returns an upright camera that looks the same way from the same place.
func cameraOf(view display.View) engine.Camera {
	forward := view.Eye.Rot.Rotate(rig.Vec3{Z: 1})
	sight := param.VectorOf(forward)
	return engine.Camera{
		Target:   param.VectorOf(view.Eye.Pos.Add(forward.Scale(view.Distance))),
		Rotation: param.Vector{math.Asin(min(max(-sight[1], -1), 1)) / degree, math.Atan2(sight[0], -sight[2]) / degree, 0},
		Distance: view.Distance, FieldOfView: view.FieldOfView,
	}
}

// orbit turns the scene with a drag of that many pixels.
func orbit(camera engine.Camera, right, down float64) engine.Camera {
	const degreesPerPixel = 0.35
	camera.Rotation[0] = min(max(math.Remainder(camera.Rotation[0], 360)+down*degreesPerPixel, -90), 90)
	camera.Rotation[1] = math.Remainder(camera.Rotation[1]+right*degreesPerPixel, 360)
	return camera
}

// pan keeps the target's depth under the mouse. The drag is in heights of the picture.
func pan(camera engine.Camera, right, down float64) engine.Camera {
	height := 2 * max(math.Abs(camera.Distance), 1) * math.Tan(camera.FieldOfView*degree/2)
	shift := camera.View().Eye.Rot.Rotate(rig.V(-right*height, down*height, 0))
	camera.Target = param.VectorOf(camera.Target.File().Add(shift))
	return camera
}

func zoom(camera engine.Camera, notches float64) engine.Camera {
	const perNotch, nearest, farthest = 0.88, 0.2, 20_000
	camera.Distance = min(max(camera.Distance*math.Pow(perNotch, notches), nearest), farthest)
	return camera
}

func (v *viewport) framing() engine.Camera {
	if model := v.Model(); model != nil {
		return v.Scene().Framing(model)
	}
	return v.Scene().Framing()
}

func (v *viewport) frameModel() { v.Session.Look(v.framing()) }

var standardViews = []struct {
	name     string
	rotation param.Vector
}{
	{kit.N("From the front"), param.Vector{}},
	{kit.N("From behind"), param.Vector{0, 180, 0}},
	{kit.N("From the left"), param.Vector{0, 90, 0}},
	{kit.N("From the right"), param.Vector{0, -90, 0}},
	{kit.N("From above"), param.Vector{90, 0, 0}},
}

func (v *viewport) lookFrom(rotation param.Vector) {
	camera := v.framing()
	camera.Rotation = rotation
	v.Session.Look(camera)
}

func (v *viewport) cameraItems() {
	item(kit.T("Frame the model"), "f", true, v.frameModel)
	for _, view := range standardViews {
		item(kit.T(view.name), "", true, func() { v.lookFrom(view.rotation) })
	}
	imgui.Separator()
	item(kit.T("Shot camera or free camera"), "c", true, v.switchCamera)
	item(kit.T("Make this view the shot's camera"), "", v.Session.Looking() && !v.hasCameraMotion(), v.keepView)
	switchItem(kit.T("Frame guide"), "", &v.guide)
}
