//go:build !headless

package lookpanel

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

func cameraFields(c *kit.Context) {
	shot := engine.ShotOf(c.Scene())
	f := form.Of(c, &shot.CameraDef, message.NewEdit("CAMERA_SET"))
	sizeField(c)
	fileRow(c, kit.T("Camera motion"), asset.MotionFile, shot.Motion, func(doc *document.Document, file string) { doc.Camera.Motion = file })
	if shot.ByMotion {
		f.Defaults = param.ValuesOf(param.CameraDef{HeightOffset: new(0.0), DistanceOffset: new(0.0)})
		f.Rows("height_offset", "distance_offset")
		fitButton(c, f)
	}
	viewRow(c, shot.ByMotion)
	easeRow(c)
	if shot.ByMotion && !c.Session.Looking() {
		return
	}
	lensFields(c)
	f.Row("follow").Choose(characters(c, kit.T("Nothing"))...)
	if model := c.Scene().Model(shot.Follow); model != nil {
		f.Row("follow_bone").Bone(model.Rig().Skeleton)
		f.Rows("follow_lag")
	}
}

func sizeField(c *kit.Context) {
	size := engine.ExportOf(c.Scene()).PictureSize()
	sizes := document.PictureSizes
	if !slices.Contains(sizes, size) {
		sizes = append(slices.Clip(sizes), size)
	}
	names, current := make([]string, len(sizes)), slices.Index(sizes, size)
	for i, each := range sizes {
		names[i] = fmt.Sprintf("%d × %d", each.X, each.Y)
	}
	if kit.Combo(kit.T("Video size"), &current, names) {
		c.Change(kit.N("Video size"), func(doc *document.Document) { doc.Export.Size = sizes[current] })
	}
}

func fitButton(c *kit.Context, f *form.Form) {
	model := c.Model()
	if model == nil || model.Rig().Skeleton.Humanoid().Head == rig.None {
		return
	}
	if kit.Toggle(kit.Tf("Fit it to %s", model.Alias()), false, -1) {
		f.Set(param.ValuesOf(engine.FitCameraMotion(c.Scene(), model))...)
	}
	kit.Tooltip(kit.T("Most cameras are made for a model as tall as MMD's own Miku."))
}

// placing returns the edit that gives the scene's camera a view. It orbits the short way from where it is.
func placing(c *kit.Context, view engine.Camera) *message.Edit {
	shot := engine.ShotOf(c.Scene())
	for axis := range 3 {
		view.Target[axis] -= shot.Travel[axis]
		view.Rotation[axis] += 360 * math.Round((shot.Rotation[axis]-view.Rotation[axis])/360)
	}
	return message.Setting(message.NewEdit("CAMERA_SET"), view.Def())
}

// KeepView makes the view that is shown the scene's camera: at the playhead, if that has keys.
func KeepView(c *kit.Context) {
	view := placing(c, c.Session.Camera())
	if c.Session.KeyState(view) >= editor.Animated {
		keyView(c, view)
	} else if c.Apply(view) {
		c.Session.StopLooking()
	}
}

// keyView sets a keyframe of each value. It eases as the span that it falls in does, and the first one smoothly.
func keyView(c *kit.Context, view *message.Edit) {
	c.Session.EndEdit()
	var err error
	if c.Session.KeyState(view) >= editor.Animated {
		err = c.Session.SetKeys(view)
	} else {
		var first arrange.Timeline
		for _, value := range view.Values {
			key := track.Key{At: message.Time(c.Session.Now()), Value: value.Numbers(), Ease: track.Smooth}
			first.Tracks = append(first.Tracks, track.Track{Subject: track.Subject{Table: param.Camera, Name: value.Field.Key},
				Keys: []track.Key{key}})
		}
		err = c.Session.Arrange(kit.N("Set a keyframe"), c.Session.Timeline().Replaced(nil, first))
	}
	if c.Check(err) {
		c.Session.StopLooking()
	}
}

func viewRow(c *kit.Context, byMotion bool) {
	view, free := placing(c, c.Session.Camera()), c.Session.Looking()
	state := c.Session.KeyState(view)
	if free { // a click replaces the key that is here
		state = min(state, editor.Animated)
	}
	imgui.BeginDisabledV(c.Session.Recording())
	defer imgui.EndDisabled()
	kit.Row(kit.T("This view"), kit.T("Frame a view with the mouse, then click the diamond to key it at the playhead."))
	imgui.SetCursorPosX(imgui.CursorPosX() - kit.KeyWidth())
	if clicked := kit.Diamond(kit.T("This view"), state); clicked && state == editor.KeyedHere {
		c.Check(c.Session.RemoveKeys(view))
	} else if clicked {
		keyView(c, view)
	}
	imgui.SameLineV(0, 0)
	keyed := state >= editor.Animated || byMotion
	imgui.BeginDisabledV(!free)
	if kit.Toggle(kit.Word(keyed, kit.T("Key it"), kit.T("Use it")), false, -1) {
		if keyed {
			keyView(c, view)
		} else {
			KeepView(c)
		}
	}
	kit.Tooltip(kit.Word(byMotion, kit.T("Keyframes take over from the motion."), kit.T("Make this view the shot's camera")))
	imgui.EndDisabled()
}

// easeRow chooses how the camera gets from the key before the playhead to the one at it or after it.
func easeRow(c *kit.Context) {
	all := c.Session.Timeline()
	views := track.CameraKeys(all.Tracks)
	if views == nil {
		return
	}
	next, _ := views[0].Search(c.Session.Now())
	if next == 0 || next == len(views[0].Keys) {
		return
	}
	from, eases := views[0].Keys[next-1], []track.Ease{track.Smooth, track.Linear, track.Hold}
	kit.Row(kit.T("Gets there"), kit.Tf("From the keyframe at %s to the one at %s.", message.Clock(from.Step()),
		message.Clock(views[0].Keys[next].Step())))
	if clicked := kit.Segmented("ease", []string{kit.T("Ease"), kit.T("Even"), kit.T("Jump")},
		slices.Index(eases, from.Ease)); clicked >= 0 {
		c.Check(c.Session.Arrange(kit.N("Change on the timeline"), all.WithKeys(func(t *track.Track, k *track.Key) {
			if t.PlacesCamera() && k.At == from.At {
				k.Ease = eases[clicked]
			}
		})))
	}
}

// lensFields change the view that is shown, which is the free camera's or else the scene's.
func lensFields(c *kit.Context) {
	view := c.Session.Camera()
	def := view.Def()
	changed := form.Draft(c, &def).Rows("fov")
	roll := kit.Slider{Label: kit.T("Roll"), Unit: "°", Min: -45, Max: 45, Default: new(0.0)}
	if changed = roll.Draw(&view.Rotation[2]) || changed; !changed {
		return
	}
	view.FieldOfView = *def.FieldOfView
	if c.Session.Looking() {
		c.Session.Look(view)
	} else {
		c.Apply(placing(c, view))
	}
}
