package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// maxLayers stops a script that adds motions under ever new aliases.
const maxLayers = 256

func (s *Scene) addMotion(m *Model, alias string, clip *asset.Clip, options motion.Options) error {
	if m.mixer.Len() >= maxLayers && m.mixer.Find(alias) == rig.None {
		return fmt.Errorf("model %q has %d layers already", m.alias, maxLayers)
	}
	s.restarted(m, alias, m.mixer.Add(alias, clip.Keys, s.match(m, clip), options, m.solved))
	s.emit("MOTION_EVENT_ADD", m.alias, alias)
	return nil
}

// restarted repositions a model for a layer that starts over, and rewinds that layer's notifies.
func (s *Scene) restarted(m *Model, alias string, shift rig.Vec3) {
	m.placement.now.Pos, m.placement.goal.Pos = m.placement.now.Pos.Add(shift), m.placement.goal.Pos.Add(shift)
	if shift != (rig.Vec3{}) {
		m.teleport()
		if s.begun {
			s.recordOverride(m.address(), "position", "rotation")
		}
	}
	for _, n := range m.notifies {
		if n.motion == alias {
			n.track.End(s.notifyTarget(m))
		}
	}
}

func (s *Scene) match(m *Model, clip *asset.Clip) motion.Names {
	match := m.asset.Match(clip)
	if count := len(match.Warnings); count == 1 {
		s.noteOnce(LevelInfo, match.Warnings[0])
	} else if count > 1 {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s (and %d more like it)", match.Warnings[0], count-1))
	}
	return match.Names
}

func (s *Scene) loadClip(name string) (*asset.Clip, error) {
	clip, err := s.loader().Clip(name)
	if err == nil {
		s.warnOnce(clip.Warnings)
	}
	return clip, err
}

// playMotions starts the layers that the document holds for a model.
func (s *Scene) playMotions(m *Model, layers []MotionDef) error {
	for i, layer := range layers {
		clip, err := s.loadClip(layer.File)
		if err == nil {
			err = s.addMotion(m, layer.Alias, clip, motion.Options{
				Part: layer.Part, Loop: layer.Loop, Smooth: param.Or(layer.Smooth, true), Reposition: layer.Reposition, Priority: layer.Priority,
			})
		}
		if err != nil {
			return param.AtItem(param.AtKey(err, "file"), "motion", i)
		}
		if s.next == 0 && *m.defaults.FirstMotion == "Posed" {
			_ = m.mixer.SkipBlendIn(layer.Alias) // it has just been added
		}
		if err := mixLayer(m.mixer, layer.Alias, param.ValuesOf(layer)); err != nil {
			return param.AtItem(err, "motion", i)
		}
	}
	return nil
}

// loadMotions reads the layers' files, so that playMotions has nothing to wait for.
func (s *Scene) loadMotions(layers []MotionDef) error {
	for i, layer := range layers {
		if _, err := s.loadClip(layer.File); err != nil {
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
	was, def := mixer.Layer(at), param.TableOf[MotionDef](values)
	var errs []error
	if values.Has("rate") {
		errs = append(errs, mixer.SetRate(alias, param.Or(def.Rate, 1)))
	}
	if speed := param.Or(def.Speed, 1); values.Has("speed") && speed != was.Speed {
		errs = append(errs, mixer.Accelerate(alias, speed, 0, -1))
	}
	if mode := message.Modes[param.Or(def.Mode, "")]; values.Has("mode") && mode != was.Mode {
		errs = append(errs, mixer.SetMode(alias, mode))
	}
	if values.Has("priority") {
		errs = append(errs, mixer.SetPriority(alias, def.Priority))
	}
	if err := cmp.Or(errs...); !errors.Is(err, motion.ErrNotPlaying) {
		return err
	}
	return nil
}

func init() {
	handles(func(s *Scene, add message.MotionAdd) error {
		clip, err := s.loadClip(s.locate(add.File))
		if err != nil {
			return err
		}
		return s.forLayer(add.Layer, "", func(m *Model) error { return s.addMotion(m, add.Alias, clip, add.Options) }, "priority", "mode", "rate", "speed")
	})
	handles(func(s *Scene, change message.MotionChange) error {
		clip, err := s.loadClip(s.locate(change.File))
		if err != nil {
			return err
		}
		return s.forLayer(change.Layer, "MOTION_EVENT_CHANGE", func(m *Model) error {
			shift, err := m.mixer.Change(change.Alias, clip.Keys, s.match(m, clip), m.solved)
			s.restarted(m, change.Alias, shift)
			return err
		})
	})
	handles(func(s *Scene, layer message.MotionReset) error {
		return s.forLayer(message.Layer(layer), "MOTION_EVENT_RESET", func(m *Model) error {
			shift, err := m.mixer.Reset(layer.Alias, m.solved)
			s.restarted(m, layer.Alias, shift)
			return err
		})
	})
	handles(func(s *Scene, layer message.MotionDelete) error {
		return s.forLayer(message.Layer(layer), "", func(m *Model) error { return m.mixer.Delete(layer.Alias) })
	})
	handles(func(s *Scene, ramp message.MotionAccelerate) error {
		return s.forLayer(ramp.Layer, "", func(m *Model) error {
			return m.mixer.Accelerate(ramp.Alias, ramp.Speed, ramp.Seconds*motion.FramesPerSecond, ramp.At*motion.FramesPerSecond)
		}, "speed")
	})
	handles((*Scene).configureMotion)
}

// forLayer makes a change to a layer, which overrides the keys of its table, and reports it with an event unless that is empty.
func (s *Scene) forLayer(layer message.Layer, event string, change func(*Model) error, keys ...string) error {
	return s.forModels(layer.Model, func(m *Model) error {
		err := change(m)
		if errors.Is(err, motion.ErrNotPlaying) {
			return message.Warningf("model %q: %w", m.alias, err)
		} else if err != nil {
			return err
		}
		if param.Lookup(s.doc.modelOrNone(m.alias).Motions, layer.Alias) != nil {
			s.recordOverride(m.address().In(param.Motions, layer.Alias), keys...)
		}
		if event != "" {
			s.emit(event, m.alias, layer.Alias)
		}
		return nil
	})
}

func (s *Scene) configureMotion(c message.MotionConfigure) error {
	var keys []string
	for key, given := range map[string]bool{"priority": c.Priority != nil, "rate": c.Rate != nil, "mode": c.Mode != nil && c.Bones == nil && c.Morphs == nil} {
		if given {
			keys = append(keys, key)
		}
	}
	return s.forLayer(c.Layer, "MOTION_EVENT_CONFIGURE", func(m *Model) error {
		switch {
		case c.Priority != nil:
			return m.mixer.SetPriority(c.Alias, *c.Priority)
		case c.Bones != nil:
			return m.mixer.SetBoneMode(c.Alias, *c.Mode, findAll(c.Bones, m.Rig().Skeleton.Find))
		case c.Morphs != nil:
			return m.mixer.SetMorphMode(c.Alias, *c.Mode, findAll(c.Morphs, m.Rig().FindMorph))
		case c.Rate != nil:
			if err := m.mixer.SetRate(c.Alias, *c.Rate); err != nil || c.Mode == nil {
				return err
			}
		}
		return m.mixer.SetMode(c.Alias, *c.Mode)
	}, keys...)
}

func findAll(names []string, find func(string) int) (found []int) {
	for _, name := range names {
		if index := find(name); index != rig.None {
			found = append(found, index)
		}
	}
	return found
}
