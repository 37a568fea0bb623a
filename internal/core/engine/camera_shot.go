package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// defaultFollowLag, in seconds, lets a dance's steps show within the frame and still keeps up with a run.
const defaultFollowLag = 0.5

// following is how far a followed bone is from where it rests. It is smoothed twice, so that the camera neither starts
// nor stops with a jerk.
type following struct {
	model, bone  string
	rough, eased rig.Vec3
}

func followBone(s *Scene, seconds float64) {
	def, f := &s.doc.Camera, &s.camera.following
	m, bone := followedBone(s)
	if bone == rig.None {
		s.camera.cut, *f = s.camera.cut || f.model != "", following{}
		return
	}
	away := m.World(bone).Pos.Sub(m.Rig().Skeleton.Bones()[bone].Position.Scale(m.Scale()))
	if f.model != def.Follow || f.bone != def.FollowBone || s.camera.cut && seconds > 0 {
		*f, s.camera.cut = following{def.Follow, def.FollowBone, away, away}, true
		return
	}
	if seconds > 0 { // each of the two stages makes half of the lag
		share := seconds / (seconds + param.Or(def.FollowLag, defaultFollowLag)/2)
		f.rough = f.rough.Lerp(away, share)
		f.eased = f.eased.Lerp(f.rough, share)
	}
}

// followedBone says once why there is none to follow. A model may still be to come while the scene has none.
func followedBone(s *Scene) (m *Model, bone int) {
	def := &s.doc.Camera
	if def.Follow == "" || len(s.models) == 0 {
		return nil, rig.None
	}
	m, err := s.findModel(def.Follow)
	if err == nil && def.FollowBone != "" {
		bone, err = m.Rig().Skeleton.Lookup(def.FollowBone)
	} else if err == nil {
		body := m.Rig().Skeleton.Humanoid()
		if bone = body.Spine; bone == rig.None {
			bone = min(max(body.Centre, 0), m.Rig().Skeleton.Len()-1)
		}
	}
	if err == nil {
		return m, bone
	}
	if s.firstSighting("follow", def.Follow+"|"+def.FollowBone) {
		s.noteFailure(Note{Level: LevelWarning, Err: fmt.Errorf("the camera follows nothing: %w", err)})
	}
	return nil, rig.None
}

// cameraTravel is what is added to the point that the camera looks at.
func cameraTravel(s *Scene) rig.Vec3 {
	switch d := &s.camera; {
	case d.of != nil:
		return rig.Vec3{Y: param.Or(s.doc.Camera.HeightOffset, 0)}
	case d.model != "":
		return rig.Vec3{X: d.followX}
	default:
		return d.following.eased
	}
}

// setCamera puts the camera where some values of [camera] say. A motion that is playing gives way only to keys.
func setCamera(s *Scene, values param.Values) {
	d := &s.camera
	if !values.Has(param.CameraPlace...) || d.clip != nil && !s.gliding {
		return
	}
	def, was, framing := param.TableOf[param.CameraDef](values), d.goal, Camera{}
	if slices.ContainsFunc(values, param.Value.Resets) {
		framing = s.Framing()
	}
	d.goal = Camera{
		chosen(values, "target", def.Target, was.Target, framing.Target),
		chosen(values, "rotation", def.Rotation, was.Rotation, framing.Rotation),
		chosen(values, "distance", def.Distance, was.Distance, framing.Distance),
		chosen(values, "fov", def.FieldOfView, was.FieldOfView, framing.FieldOfView),
	}
	d.now, d.seconds, d.clip, d.of, d.orthographic, d.placed = d.goal, 0, nil, nil, false, true
	d.model, d.bone, d.followX = "", "", 0
	if !s.gliding {
		d.cut, d.taken = true, true
	}
}

func chosen[T any](values param.Values, key string, given *T, was, initial T) T {
	if values.Has(key) {
		return param.Or(given, initial)
	}
	return was
}

// reportCameraPlaced makes the present message or step what supplies the camera's place, so that an edit is stored after it.
func reportCameraPlaced(s *Scene) {
	s.report(Report{Changes: []document.Change{{Entry: param.At(param.Camera, ""), Values: param.ValuesOf(s.camera.goal.Def())}}})
}

// Shot is the scene's camera as an editor shows it.
type Shot struct {
	param.CameraDef // with every number that is in force
	// Travel is how far following a bone has moved what it looks at.
	Travel   param.Vector
	ByMotion bool
}

// ShotOf describes a scene's camera.
func ShotOf(s *Scene) Shot {
	def := s.doc.Camera
	param.Put(&def, param.ValuesOf(s.camera.now.Def()))
	def.FollowLag = new(param.Or(def.FollowLag, defaultFollowLag))
	def.HeightOffset, def.DistanceOffset = new(param.Or(def.HeightOffset, 0)), new(param.Or(def.DistanceOffset, 0))
	return Shot{def, param.VectorOf(s.camera.following.eased), s.camera.of != nil}
}

// usualHeadHeight is that of the head's joint in the model that MMD comes with, which most cameras are made for.
const usualHeadHeight = 16.8

// FitCameraMotion returns the offsets with which the camera's motion frames a model as it frames one of the usual height.
// There are none without such a motion, or if the model has no head.
func FitCameraMotion(s *Scene, m *Model) param.CameraDef {
	clip, head := s.camera.of, m.Rig().Skeleton.Humanoid().Head
	if clip == nil || head == rig.None {
		return param.CameraDef{}
	}
	height := m.Rig().Skeleton.Bones()[head].Position.Y * m.Scale()
	const samples = 101
	distances := make([]float64, samples)
	for i := range distances { // a key's own distance is often 0, with the eye moved about instead
		key, _ := clip.CameraAt(clip.Length() * float64(i) / samples)
		distances[i] = cmp.Or(math.Abs(math.Trunc(key.Distance)), math.Hypot(key.Target.X, key.Target.Z))
	}
	slices.Sort(distances)
	return param.CameraDef{
		HeightOffset:   new(param.Round(m.Placement().Pos.Y + height - usualHeadHeight)),
		DistanceOffset: new(param.Round((height/usualHeadHeight - 1) * distances[samples/2])),
	}
}
