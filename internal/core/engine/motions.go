package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// maxLayers stops a script that adds motions under ever new aliases.
const maxLayers = 256

func addMotion(s *Scene, m *Model, alias string, clip *asset.Clip, options motion.Options) error {
	if m.mixer.Len() >= maxLayers && m.mixer.Find(alias) == rig.None {
		return fmt.Errorf("model %q has %d layers already", m.alias, maxLayers)
	}
	layerRestarted(s, m, alias, m.mixer.Add(alias, clip.Keys, matchClip(s, m, clip), options, m.blendStart()))
	s.emit("MOTION_EVENT_ADD", m.alias, alias)
	return nil
}

// layerRestarted repositions a model for a layer that starts over, and rewinds that layer's notifies.
func layerRestarted(s *Scene, m *Model, alias string, shift rig.Vec3) {
	settings, _ := m.Life()
	shift = shift.Scale(settings.Travel)
	m.placement.now.Pos, m.placement.goal.Pos = m.placement.now.Pos.Add(shift), m.placement.goal.Pos.Add(shift)
	if shift != (rig.Vec3{}) {
		m.teleport()
		if s.begun {
			s.reportMoved(m.address(), "position", "rotation")
		}
	}
	for _, n := range m.notifies {
		if n.motion == alias {
			n.track.End(notifyTargetOf(s, m))
		}
	}
}

// ErrMotionMisses is the Err of the warning that a motion is for another kind of model.
var ErrMotionMisses = errors.New("the motion matches no bone")

func matchClip(s *Scene, m *Model, clip *asset.Clip) motion.Names {
	match := m.asset.Match(clip)
	if match.Misses && s.firstSighting("misses "+m.alias, clip.File) {
		s.noteFailure(Note{Level: LevelWarning, Err: fmt.Errorf("%s: %w of model %q", clip.File, ErrMotionMisses, m.alias)})
	}
	if count := len(match.Warnings); count == 1 {
		s.noteOnce(LevelInfo, match.Warnings[0])
	} else if count > 1 {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s (and %d more like it)", match.Warnings[0], count-1))
	}
	return match.Names
}

func loadClip(s *Scene, name string) (*asset.Clip, error) {
	clip, err := s.loader().Clip(name)
	if err == nil {
		warnOnce(s, clip.Warnings)
	}
	return clip, err
}

// playMotions starts the layers that the document holds for a model.
func playMotions(s *Scene, m *Model, layers []param.MotionDef) error {
	period := dancePeriod(s, layers)
	for i, layer := range layers {
		clip, err := loadClip(s, layer.File)
		if err == nil {
			options := motion.Options{
				Part: layer.Part, Loop: layer.Loop, Smooth: param.Or(layer.Smooth, true), Reposition: layer.Reposition, Priority: layer.Priority,
				Hold: layer.Hold, Together: layer.Together,
			}
			if layer.Together {
				options.Period = period
			}
			err = addMotion(s, m, layer.Alias, clip, options)
		}
		if err != nil {
			return param.AtItem(param.AtKey(err, "file"), "motion", i)
		}
		if s.next == 0 {
			_ = m.mixer.SkipBlendIn(layer.Alias) // it has just been added
		}
		if err := mixLayer(m.mixer, layer.Alias, param.ValuesOf(layer)); err != nil {
			return param.AtItem(err, "motion", i)
		}
	}
	return nil
}

// dancePeriod returns the frames of the longest among a model's layers and all that play together.
func dancePeriod(s *Scene, own []param.MotionDef) (frames float64) {
	measure := func(layer param.MotionDef) {
		if clip, err := s.loader().Clip(layer.File); err == nil { // else its own model reports it
			frames = max(frames, clip.Keys.Length())
		}
	}
	for _, layer := range own {
		measure(layer)
	}
	for _, def := range s.doc.Models {
		for _, layer := range def.Motions {
			if layer.Together {
				measure(layer)
			}
		}
	}
	return frames
}

// loadMotions reads the layers' files, so that playMotions has nothing to wait for.
func loadMotions(s *Scene, layers []param.MotionDef) error {
	for i, layer := range layers {
		if _, err := loadClip(s, layer.File); err != nil {
			return param.AtItem(param.AtKey(err, "file"), "motion", i)
		}
	}
	return nil
}

// mixLayer gives a playing layer some values of its table.
func mixLayer(mixer *motion.Mixer, alias string, values param.Values) error {
	at := mixer.Find(alias)
	if at == rig.None {
		return nil
	}
	was, def := mixer.Layer(at), param.TableOf[param.MotionDef](values)
	var errs []error
	if values.Has("rate") {
		errs = append(errs, mixer.SetRate(alias, param.Or(def.Rate, 1)))
	}
	if speed := param.Or(def.Speed, 1); values.Has("speed") && speed != was.Speed {
		errs = append(errs, mixer.Accelerate(alias, speed, 0, -1))
	}
	if values.Has("mode") {
		errs = append(errs, mixer.SetMode(alias, message.Modes[param.Or(def.Mode, "")]))
	}
	if values.Has("priority") {
		errs = append(errs, mixer.SetPriority(alias, def.Priority))
	}
	if err := cmp.Or(errs...); !errors.Is(err, motion.ErrNotPlaying) {
		return err
	}
	return nil
}

func addMotions(s *Scene, add message.MotionAdd) error {
	clip, err := loadClip(s, s.locate(add.File))
	if err != nil {
		return err
	}
	return forLayer(s, add.Layer, "", func(m *Model) error { return addMotion(s, m, add.Alias, clip, add.Options) }, "priority", "mode", "rate", "speed")
}

func changeMotion(s *Scene, change message.MotionChange) error {
	clip, err := loadClip(s, s.locate(change.File))
	if err != nil {
		return err
	}
	return forLayer(s, change.Layer, "MOTION_EVENT_CHANGE", func(m *Model) error {
		shift, err := m.mixer.Change(change.Alias, clip.Keys, matchClip(s, m, clip), m.blendStart())
		layerRestarted(s, m, change.Alias, shift)
		return err
	})
}

func resetMotion(s *Scene, layer message.MotionReset) error {
	return forLayer(s, message.Layer(layer), "MOTION_EVENT_RESET", func(m *Model) error {
		shift, err := m.mixer.Reset(layer.Alias, m.blendStart())
		layerRestarted(s, m, layer.Alias, shift)
		return err
	})
}

func deleteMotion(s *Scene, layer message.MotionDelete) error {
	return forLayer(s, message.Layer(layer), "", func(m *Model) error { return m.mixer.Delete(layer.Alias) })
}

func accelerateMotion(s *Scene, ramp message.MotionAccelerate) error {
	return forLayer(s, ramp.Layer, "", func(m *Model) error {
		return m.mixer.Accelerate(ramp.Alias, ramp.Speed, ramp.Seconds*motion.FramesPerSecond, ramp.At*motion.FramesPerSecond)
	}, "speed")
}

// forLayer makes a change to a layer, which moves those keys of its table, and reports it with an event unless that is empty.
func forLayer(s *Scene, layer message.Layer, event string, change func(*Model) error, keys ...string) error {
	return s.forModels(layer.Model, func(m *Model) error {
		err := change(m)
		if errors.Is(err, motion.ErrNotPlaying) {
			return message.Warningf("model %q: %w", m.alias, err)
		} else if err != nil {
			return err
		}
		if param.Lookup(s.doc.ModelOrNone(m.alias).Motions, layer.Alias) != nil {
			s.reportMoved(m.address().In(param.Motions, layer.Alias), keys...)
		}
		if event != "" {
			s.emit(event, m.alias, layer.Alias)
		}
		return nil
	})
}

func configureMotion(s *Scene, c message.MotionConfigure) error {
	return forLayer(s, c.Layer, "MOTION_EVENT_CONFIGURE", func(m *Model) error {
		switch {
		case c.Bones != nil:
			return m.mixer.SetBoneMode(c.Alias, c.Mode, findAll(c.Bones, m.Rig().Skeleton.Find))
		case c.Morphs != nil:
			return m.mixer.SetMorphMode(c.Alias, c.Mode, findAll(c.Morphs, m.Rig().FindMorph))
		}
		if err := m.mixer.Playing(c.Alias); err != nil {
			return err
		}
		return s.set(document.Change{Entry: m.address().In(param.Motions, c.Alias), Values: c.Values, Passing: true})
	})
}

func findAll(names []string, find func(string) int) (found []int) {
	for _, name := range names {
		if index := find(name); index != rig.None {
			found = append(found, index)
		}
	}
	return found
}
