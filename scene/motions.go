package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// maxLayers stops a script that adds motions under ever new aliases.
const maxLayers = 256

func (s *Scene) addMotion(m *Model, alias string, clip *clipAsset, options motion.Options) error {
	if m.mixer.Len() >= maxLayers && m.mixer.Find(alias) == rig.None {
		return fmt.Errorf("model %q has %d layers already", m.alias, maxLayers)
	}
	s.restarted(m, alias, m.mixer.Add(alias, clip.clip, s.match(m, clip), options, m.solved))
	s.emit("MOTION_EVENT_ADD", m.alias, alias)
	return nil
}

// restarted repositions a model for a layer that starts over, and rewinds that layer's notifies.
func (s *Scene) restarted(m *Model, alias string, shift rig.Vec3) {
	m.placement.now.Pos, m.placement.goal.Pos = m.placement.now.Pos.Add(shift), m.placement.goal.Pos.Add(shift)
	if shift != (rig.Vec3{}) {
		m.teleport()
	}
	for _, n := range m.notifies {
		if n.motion == alias {
			n.track.End(s.notifyTarget(m))
		}
	}
}

func (s *Scene) match(m *Model, clip *clipAsset) motion.Names {
	match := m.asset.match(clip)
	if count := len(match.warnings); count == 1 {
		s.noteOnce(LevelInfo, match.warnings[0])
	} else if count > 1 {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s (and %d more like it)", match.warnings[0], count-1))
	}
	return match.names
}

func parseMotionAdd(a *arguments) action {
	model, alias, file := a.text("the model"), a.text("the alias"), a.file()
	options := motion.Options{
		Part:       a.flag("the extent", "PART", "FULL", false),
		Loop:       a.flag("the repetition", "LOOP", "ONCE", false),
		Smooth:     a.flag("the smoothing", "ON", "OFF", true),
		Reposition: a.flag("the reposition", "ON", "OFF", false),
		Priority:   a.numberOr("the priority", 0),
	}
	return withClip(file, func(clip *clipAsset) action {
		return forModels(model, func(s *Scene, m *Model) error { return s.addMotion(m, alias, clip, options) })
	})
}

func withClip(file string, then func(*clipAsset) action) action {
	return func(s *Scene) error {
		clip, err := s.loadClip(s.locate(file))
		if err != nil {
			return err
		}
		return then(clip)(s)
	}
}

// forLayer runs a change to a layer and reports it with an event, unless that is empty.
func forLayer(model, alias, event string, change func(*Scene, *Model) error) action {
	return forModels(model, func(s *Scene, m *Model) error {
		err := change(s, m)
		if errors.Is(err, motion.ErrNotPlaying) {
			return warningf("model %q: %w", m.alias, err)
		}
		if err == nil && event != "" {
			s.emit(event, m.alias, alias)
		}
		return err
	})
}

func parseMotionChange(a *arguments) action {
	model, alias, file := a.text("the model"), a.text("the alias"), a.file()
	return withClip(file, func(clip *clipAsset) action {
		return forLayer(model, alias, "MOTION_EVENT_CHANGE", func(s *Scene, m *Model) error {
			shift, err := m.mixer.Change(alias, clip.clip, s.match(m, clip), m.solved)
			s.restarted(m, alias, shift)
			return err
		})
	})
}

func parseMotionReset(a *arguments) action {
	model, alias := a.text("the model"), a.text("the alias")
	return forLayer(model, alias, "MOTION_EVENT_RESET", func(s *Scene, m *Model) error {
		shift, err := m.mixer.Reset(alias, m.solved)
		s.restarted(m, alias, shift)
		return err
	})
}

func parseMotionDelete(a *arguments) action {
	model, alias := a.text("the model"), a.text("the alias")
	return forLayer(model, alias, "", func(_ *Scene, m *Model) error { return m.mixer.Delete(alias) })
}

func parseMotionAccelerate(a *arguments) action {
	model, alias := a.text("the model"), a.text("the alias")
	speed := a.notNegative("the speed", a.number("the speed"))
	seconds := a.notNegative("the seconds", a.numberOr("the seconds", 0))
	at := a.numberOr("the start", -1)
	return forLayer(model, alias, "", func(_ *Scene, m *Model) error {
		return m.mixer.Accelerate(alias, speed, seconds*motion.FramesPerSecond, at*motion.FramesPerSecond)
	})
}

var layerModes = map[string]motion.Mode{"REPLACE": motion.Replace, "ADD": motion.Add, "MUL": motion.Multiply, "NONE": motion.Mute}

func parseMotionConfigure(a *arguments) action {
	model, alias := a.text("the model"), a.text("the alias")
	key := a.choice("the key", "MODE_REPLACE", "MODE_ADD", "MODE_MUL", "BLEND_RATE", "PRIORITY",
		"MODE_BONE_REPLACE", "MODE_BONE_ADD", "MODE_BONE_NONE",
		"MODE_FACE_REPLACE", "MODE_FACE_ADD", "MODE_FACE_MUL", "MODE_FACE_NONE")
	mode := layerModes[key[strings.LastIndex(key, "_")+1:]]
	var change func(*Model) error
	switch {
	case key == "BLEND_RATE":
		rate := a.number("the rate")
		change = func(m *Model) error { return m.mixer.SetRate(alias, rate) }
	case key == "PRIORITY":
		priority := a.number("the priority")
		change = func(m *Model) error { return m.mixer.SetPriority(alias, priority) }
	case strings.HasPrefix(key, "MODE_BONE_"):
		names := a.text("the bones")
		change = func(m *Model) error { return m.mixer.SetBoneMode(alias, mode, findAll(names, m.Rig().Skeleton.Find)) }
	case strings.HasPrefix(key, "MODE_FACE_"):
		names := a.text("the morphs")
		change = func(m *Model) error { return m.mixer.SetMorphMode(alias, mode, findAll(names, m.Rig().FindMorph)) }
	default:
		hasRate, rate := a.more(), a.numberOr("the rate", 1)
		change = func(m *Model) error {
			if hasRate {
				if err := m.mixer.SetRate(alias, rate); err != nil {
					return err
				}
			}
			return m.mixer.SetMode(alias, mode)
		}
	}
	return forLayer(model, alias, "MOTION_EVENT_CONFIGURE", func(_ *Scene, m *Model) error { return change(m) })
}

func findAll(names string, find func(string) int) []int {
	var found []int
	for name := range strings.SplitSeq(names, ",") {
		if index := find(name); index != rig.None {
			found = append(found, index)
		}
	}
	return found
}

func (s *Scene) playCamera(file string) error {
	clip, err := s.loadClip(file)
	if err != nil {
		return err
	}
	if len(clip.clip.Camera)+len(clip.clip.Light) == 0 {
		return fmt.Errorf("%s: it has no camera or light keys", file)
	}
	s.director.play(clip.clip)
	return nil
}

// stepCameraMotion shows the next frame of the camera's clip, whose last frame then stays.
func (s *Scene) stepCameraMotion() {
	d := &s.director
	if key, found := d.clip.CameraAt(d.frame); found {
		angles := key.Rotation.Scale(1 / degree)
		d.goal = Camera{VectorOf(key.Target), Vector{0 - angles.X, 0 - angles.Y, angles.Z}, 0 - key.Distance, min(max(key.FieldOfView, 0.1), 179)}
		d.seconds, d.orthographic = 0, key.Orthographic
		// Within a cut the camera stands still for a step and then jumps.
		before, _ := d.clip.CameraAt(d.frame - stepFrames)
		earlier, _ := d.clip.CameraAt(d.frame - 2*stepFrames)
		d.cut = d.cut || before == earlier && before != key
	}
	if key, found := d.clip.LightAt(d.frame); found {
		s.surroundings.light.Color = key.Color.Narrow()
		s.surroundings.setLightDirection(VectorOf(key.Direction.Scale(-1)))
	}
	if d.frame >= d.clip.Length() {
		d.clip = nil
	}
	d.frame += stepFrames
}
