package engine

import (
	"fmt"
	"math"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Camera orbits a point, in the right-handed terms of the CAMERA message.
type Camera struct {
	Target      param.Vector
	Rotation    param.Vector // degrees: X looks down, Y orbits, Z rolls
	Distance    float64
	FieldOfView float64 // vertical, in degrees
}

// View returns the camera as a renderer needs it.
func (c Camera) View() display.View {
	turn := func(axis rig.Vec3, degrees float64) rig.Quat { return rig.AxisAngle(axis, degrees*param.Degree) }
	world := turn(rig.V(0, 0, 1), c.Rotation[2]).Mul(turn(rig.V(1, 0, 0), c.Rotation[0])).Mul(turn(rig.V(0, 1, 0), c.Rotation[1]))
	facing := world.Inverse().Mirror()
	eye := c.Target.File().Sub(facing.Rotate(rig.Vec3{Z: c.Distance}))
	return display.View{Eye: rig.Transform{Pos: eye, Rot: facing}, Distance: c.Distance, FieldOfView: c.FieldOfView}
}

// Message returns the CAMERA message that cuts to c.
func (c Camera) Message() message.Message {
	return message.New("CAMERA", c.Target.String(), c.Rotation.String(), param.FormatNumber(c.Distance), param.FormatNumber(c.FieldOfView), "0")
}

// Rounded returns c with numbers that keep a scene file readable.
func (c Camera) Rounded() Camera {
	return Camera{param.Rounded(c.Target), param.Rounded(c.Rotation), param.Round(c.Distance), param.Round(c.FieldOfView)}
}

// Def returns c as a document stores it.
func (c Camera) Def() param.CameraDef {
	c = c.Rounded()
	return param.CameraDef{Target: &c.Target, Rotation: &c.Rotation, Distance: &c.Distance, FieldOfView: &c.FieldOfView}
}

func (c Camera) lerp(to Camera, t float64) Camera {
	mix := func(a, b float64) float64 { return a + (b-a)*t }
	for i := range 3 {
		c.Target[i] = mix(c.Target[i], to.Target[i])
		c.Rotation[i] = mix(c.Rotation[i], to.Rotation[i])
	}
	c.Distance, c.FieldOfView = mix(c.Distance, to.Distance), mix(c.FieldOfView, to.FieldOfView)
	return c
}

// nearestTurn returns c with whole turns added so that it reaches to the short way round.
func (c Camera) nearestTurn(to Camera) Camera {
	for i := range 3 {
		c.Rotation[i] += 360 * math.Round((to.Rotation[i]-c.Rotation[i])/360)
	}
	return c
}

func defaultCamera() Camera {
	return Camera{Target: param.Vector{0, 13, 0}, Distance: 100, FieldOfView: 16}
}

// cameraEaseSeconds leaves three millionths of the gap.
const cameraEaseSeconds = 2

// Shares of the remaining gap that are closed in each step.
const (
	cameraEase = 0.1
	followEase = 0.01
)

// cameraState is the scene's camera and where it is going.
type cameraState struct {
	now, from, goal  Camera
	elapsed, seconds float64 // of a transition; negative seconds ease
	placed           bool    // content has chosen a camera, so models are not framed
	taken            bool    // content placed the camera in this step, so a viewer lets go of it
	cut              bool    // this step's camera does not continue from the last one

	model, bone string // followed
	followX     float64
	following   following // for [camera]'s follow

	clip         *motion.Clip
	frame        float64
	orthographic bool
	of           *motion.Clip // whose camera is shown, also when it has ended
}

func (d *cameraState) moveTo(goal Camera, seconds float64) {
	d.now = d.now.nearestTurn(goal)
	d.from, d.goal, d.elapsed, d.seconds = d.now, goal, 0, seconds
	d.clip, d.of, d.orthographic, d.placed = nil, nil, false, true
	d.taken = true
	if seconds == 0 {
		d.now, d.cut = goal, true
	}
}

func (d *cameraState) play(clip *motion.Clip) {
	d.clip, d.of, d.frame, d.cut = clip, clip, 0, true
	d.model, d.bone, d.followX, d.placed, d.taken = "", "", 0, true, true
}

func stepCamera(s *Scene) {
	d := &s.camera
	if d.clip != nil {
		stepCameraMotion(s)
	}
	d.elapsed += stepSeconds
	switch {
	case d.seconds < 0:
		// It arrives once the rest cannot be seen, so that a renderer can tell that the camera is still.
		if d.now = d.now.lerp(d.goal, cameraEase); d.elapsed >= cameraEaseSeconds {
			d.now = d.goal
		}
	case d.elapsed < d.seconds:
		d.now = d.from.lerp(d.goal, d.elapsed/d.seconds)
	default:
		d.now = d.goal
	}
	if m := s.Model(d.model); m != nil && d.bone == "" {
		d.followX += (m.centre().X - d.followX) * followEase
	}
	followBone(s, stepSeconds)
}

// Camera returns the scene's camera. One that rides a bone is given relative to that bone.
func (s *Scene) Camera() Camera {
	camera := s.camera.now
	camera.Target = param.VectorOf(camera.Target.File().Add(cameraTravel(s)))
	if s.camera.of != nil {
		camera.Distance += param.Or(s.doc.Camera.DistanceOffset, 0)
	}
	return camera
}

func (s *Scene) view() display.View {
	view := s.Camera().View()
	view.Orthographic = s.camera.orthographic
	if m := s.Model(s.camera.model); m != nil && s.camera.bone != "" {
		if bone := m.Rig().Skeleton.Find(s.camera.bone); bone != rig.None {
			view.Eye = m.World(bone).Mul(view.Eye)
		}
	}
	return view
}

// Framing returns a front view that holds the given models where they stand now, or every
// model but scenery if none is given.
func (s *Scene) Framing(models ...*Model) Camera {
	if len(models) == 0 {
		for _, m := range s.models {
			if !m.scenery {
				models = append(models, m)
			}
		}
	}
	if len(models) == 0 {
		return Camera{Target: param.Vector{0, 10, 0}, Rotation: param.Vector{10, 0, 0}, Distance: 60, FieldOfView: framingAngle}
	}
	low, high := models[0].bounds()
	for _, m := range models[1:] {
		l, h := m.bounds()
		low, high = low.Min(l), high.Max(h)
	}
	// The margin leaves room for raised arms and dance steps; the width must fit a square picture.
	const margin, pitch = 1.28, 6
	size := high.Sub(low)
	half := max(size.Y*margin, size.X*1.05, 0.1) / 2
	return Camera{
		Target:      param.Rounded(param.VectorOf(low.Lerp(high, 0.5))),
		Rotation:    param.Vector{pitch, 0, 0},
		Distance:    param.Round(half/math.Tan(framingAngle*param.Degree/2) + size.Z/2),
		FieldOfView: framingAngle,
	}
}

const framingAngle = 27

// frameModels points the camera at the models, until content places it.
func frameModels(s *Scene) {
	if d := &s.camera; !d.placed {
		d.moveTo(s.Framing(), 0)
		d.placed, d.taken = false, false
	}
}

// placeCamera applies the document's camera.
func placeCamera(s *Scene) {
	def := s.doc.Camera
	if def.Target == nil && def.Rotation == nil && def.Distance == nil && def.FieldOfView == nil {
		return
	}
	was, clip := s.camera.goal, s.camera.clip
	s.camera.moveTo(Camera{
		param.Or(def.Target, was.Target), param.Or(def.Rotation, was.Rotation),
		param.Or(def.Distance, was.Distance), param.Or(def.FieldOfView, was.FieldOfView),
	}, 0)
	if def.Motion != "" {
		s.camera.clip, s.camera.of = clip, clip
	}
}

func moveCamera(s *Scene, move message.Camera) error {
	if move.File != "" {
		return playCamera(s, s.locate(move.File))
	}
	if move.Model != "" {
		m, err := s.findModel(move.Model)
		if err == nil && move.Bone != "" {
			_, err = m.Rig().Skeleton.Lookup(move.Bone)
		}
		if err != nil {
			return err
		}
	}
	d := &s.camera
	if move.Model != d.model || move.Bone != "" || d.of != nil {
		d.now, d.followX = s.Camera(), 0
	}
	reportCameraPlaced(s)
	d.model, d.bone = move.Model, move.Bone
	d.moveTo(Camera{move.Target, move.Rotation, move.Distance, move.FieldOfView}, move.Seconds)
	return nil
}

func playCamera(s *Scene, file string) error {
	clip, err := loadClip(s, file)
	if err != nil {
		return err
	}
	if len(clip.Keys.Camera)+len(clip.Keys.Light)+len(clip.Keys.SelfShadow) == 0 {
		return fmt.Errorf("%s: it has no camera or light keys", file)
	}
	playShadow(s, clip.Keys)
	if len(clip.Keys.Camera) > 0 {
		s.camera.play(clip.Keys)
	}
	if len(clip.Keys.Light) > 0 {
		s.surroundings.light = lightMotion{clip: clip.Keys}
	}
	return nil
}

func cameraOfKey(key motion.Camera) Camera {
	angles := key.Rotation.Scale(1 / param.Degree)
	return Camera{param.VectorOf(key.Target), param.Vector{0 - angles.X, 0 - angles.Y, angles.Z}, 0 - key.Distance, min(max(key.FieldOfView, 0.1), 179)}
}

// CameraPlaced reports whether the document or a message has chosen the camera, which otherwise frames the models.
func (s *Scene) CameraPlaced() bool { return s.camera.placed }

// stepCameraMotion shows the next frame of the camera's clip, whose last frame then stays.
func stepCameraMotion(s *Scene) {
	d := &s.camera
	if key, found := d.clip.CameraAt(d.frame); found {
		d.goal, d.seconds, d.orthographic = cameraOfKey(key), 0, key.Orthographic
		// Within a cut the camera stands still for a step and then jumps.
		before, _ := d.clip.CameraAt(d.frame - stepFrames)
		earlier, _ := d.clip.CameraAt(d.frame - 2*stepFrames)
		d.cut = d.cut || before == earlier && before != key
	}
	if d.frame >= d.clip.Length() {
		d.clip = nil
		reportCameraPlaced(s)
	}
	d.frame += stepFrames
}
