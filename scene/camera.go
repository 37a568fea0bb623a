package scene

import (
	"errors"
	"math"
	"strings"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Camera orbits a point, in the right-handed terms of the CAMERA message.
type Camera struct {
	Target      Vector
	Rotation    Vector // degrees: X looks down, Y orbits, Z rolls
	Distance    float64
	FieldOfView float64 // vertical, in degrees
}

// View returns the camera as a renderer needs it.
func (c Camera) View() View {
	turn := func(axis rig.Vec3, degrees float64) rig.Quat { return rig.AxisAngle(axis, degrees*degree) }
	world := turn(rig.V(0, 0, 1), c.Rotation[2]).Mul(turn(rig.V(1, 0, 0), c.Rotation[0])).Mul(turn(rig.V(0, 1, 0), c.Rotation[1]))
	facing := world.Inverse().Mirror()
	eye := c.Target.File().Sub(facing.Rotate(rig.Vec3{Z: c.Distance}))
	return View{Eye: rig.Transform{Pos: eye, Rot: facing}, Distance: c.Distance, FieldOfView: c.FieldOfView}
}

// Message returns the CAMERA message that cuts to c.
func (c Camera) Message() Message {
	return NewMessage("CAMERA", c.Target.String(), c.Rotation.String(), FormatNumber(c.Distance), FormatNumber(c.FieldOfView), "0")
}

// Def returns c as a document stores it, rounded so that a scene file stays readable.
func (c Camera) Def() *CameraDef {
	return &CameraDef{
		Target: new(c.Target.rounded()), Rotation: new(c.Rotation.rounded()),
		Distance: new(rounded(c.Distance)), FieldOfView: new(rounded(c.FieldOfView)),
	}
}

func rounded(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 }

func (v Vector) rounded() Vector { return Vector{rounded(v[0]), rounded(v[1]), rounded(v[2])} }

func (c Camera) check() error {
	if c.FieldOfView <= 0 || c.FieldOfView >= 180 {
		return errors.New("the field of view must lie between 0 and 180 degrees")
	}
	return nil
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

func defaultCamera() Camera { return Camera{Target: Vector{0, 13, 0}, Distance: 100, FieldOfView: 16} }

// cameraEaseSeconds leaves three millionths of the gap.
const cameraEaseSeconds = 2

// Shares of the remaining gap that are closed in each step.
const (
	cameraEase = 0.1
	followEase = 0.01
)

// director moves the scene's camera.
type director struct {
	now, from, goal  Camera
	elapsed, seconds float64 // of a transition; negative seconds ease
	placed           bool    // content has chosen a camera, so models are not framed
	taken            bool    // content placed the camera in this step, so a viewer lets go of it
	cut              bool    // this step's camera does not continue from the last one

	model, bone string // followed
	followX     float64

	clip         *motion.Clip
	frame        float64
	orthographic bool
}

func (d *director) moveTo(goal Camera, seconds float64) {
	d.now = d.now.nearestTurn(goal)
	d.from, d.goal, d.elapsed, d.seconds = d.now, goal, 0, seconds
	d.clip, d.orthographic, d.placed = nil, false, true
	d.taken = true
	if seconds == 0 {
		d.now, d.cut = goal, true
	}
}

func (d *director) play(clip *motion.Clip) {
	d.clip, d.frame, d.cut = clip, 0, true
	if len(clip.Camera) > 0 {
		d.model, d.bone, d.followX, d.placed = "", "", 0, true
		d.taken = true
	}
}

func (s *Scene) stepCamera() {
	d := &s.director
	if d.clip != nil {
		s.stepCameraMotion()
	}
	switch d.elapsed += stepSeconds; {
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
}

// Camera returns the scene's camera. One that rides a bone is given relative to that bone.
func (s *Scene) Camera() Camera {
	camera := s.director.now
	camera.Target[0] += s.director.followX
	return camera
}

func (s *Scene) view() View {
	view := s.Camera().View()
	view.Orthographic = s.director.orthographic
	if m := s.Model(s.director.model); m != nil && s.director.bone != "" {
		if bone := m.Rig().Skeleton.Find(s.director.bone); bone != rig.None {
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
		return Camera{Target: Vector{0, 10, 0}, Rotation: Vector{10, 0, 0}, Distance: 60, FieldOfView: framingAngle}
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
		Target:      VectorOf(low.Lerp(high, 0.5)).rounded(),
		Rotation:    Vector{pitch, 0, 0},
		Distance:    rounded(half/math.Tan(framingAngle*degree/2) + size.Z/2),
		FieldOfView: framingAngle,
	}
}

const framingAngle = 27

// frameModels points the camera at the models, until content places it.
func (s *Scene) frameModels() {
	if d := &s.director; !d.placed {
		d.moveTo(s.Framing(), 0)
		d.placed, d.taken = false, false
	}
}

// placeCamera applies the document's camera.
func (s *Scene) placeCamera() {
	def := s.doc.Camera
	if def == nil || def.Target == nil && def.Rotation == nil && def.Distance == nil && def.FieldOfView == nil {
		return
	}
	was, clip := s.director.goal, s.director.clip
	s.director.moveTo(Camera{
		or(def.Target, was.Target), or(def.Rotation, was.Rotation),
		or(def.Distance, was.Distance), or(def.FieldOfView, was.FieldOfView),
	}, 0)
	if def.Motion != "" {
		s.director.clip = clip
	}
}

func parseCamera(a *arguments) action {
	if len(a.list) == 1 && (!strings.Contains(a.list[0], ",") || extensionOf(a.list[0]) == ".vmd") {
		file := a.file()
		return func(s *Scene) error { return s.playCamera(s.locate(file)) }
	}
	goal := Camera{a.vector("the target"), a.vector("the rotation"), a.number("the distance"), a.number("the field of view")}
	a.valid(goal.check())
	seconds, alias, bone := a.numberOr("the seconds", -1), a.optionalText(), a.optionalText()
	return func(s *Scene) error {
		if alias != "" {
			m, err := s.findModel(alias)
			if err == nil && bone != "" {
				_, err = m.Rig().Skeleton.Lookup(bone)
			}
			if err != nil {
				return err
			}
		}
		d := &s.director
		if alias != d.model || bone != "" {
			d.now, d.followX = s.Camera(), 0
		}
		d.model, d.bone = alias, bone
		d.moveTo(goal, seconds)
		return nil
	}
}
