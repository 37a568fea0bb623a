package engine

import (
	"cmp"
	"fmt"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// lightMotion plays a VMD's light keys over the document's light.
type lightMotion struct {
	clip  *motion.Clip
	frame float64
	key   motion.Light // of the last step
	shown bool
}

func (l *lightMotion) values(intensity float64) param.Values {
	color := l.key.Color.Scale(1 / max(intensity, 1e-6))
	return param.ValuesOf(param.StageDef{
		LightDirection: new(param.VectorOf(l.key.Direction.Scale(-1))), LightColor: &param.Vector{color.X, color.Y, color.Z},
	})
}

func (s *state) light() display.Light {
	u, set := &s.surroundings, &s.doc.Stage
	light := display.Light{
		Toward: cmp.Or(set.LightDirection, u.defaults.LightDirection).File().Unit(),
		Color:  param.Plain(*cmp.Or(set.LightColor, u.defaults.LightColor)).Scale(u.intensity).Narrow(),
	}
	if key := u.light.key; u.light.shown {
		light = display.Light{Toward: key.Direction.Scale(-1).Unit(), Color: key.Color.Narrow()}
	}
	light.Toward = cmp.Or(light.Toward, u.defaults.LightDirection.File().Unit(), rig.V(0, 1, 0))
	return light
}

func playLight(s *Scene, file string) error {
	clip, err := loadClip(s, file)
	if err != nil {
		return err
	}
	if len(clip.Keys.Light)+len(clip.Keys.SelfShadow) == 0 {
		return fmt.Errorf("%s: it has no light keys", file)
	}
	if len(clip.Keys.Light) > 0 {
		s.surroundings.light = lightMotion{clip: clip.Keys}
	}
	playShadow(s, clip.Keys)
	return nil
}

// stepLight shows the next frame of the light's motion, whose last frame then stays.
func stepLight(s *Scene) {
	l := &s.surroundings.light
	if l.clip == nil {
		return
	}
	l.key, l.shown = l.clip.LightAt(l.frame)
	if l.frame >= l.clip.Length() {
		_ = setStage(s, l.values(s.surroundings.intensity)) // nothing is compiled from the stage
		*l = lightMotion{}
	}
	l.frame += stepFrames
}

func setLight(s *Scene, light message.Light) error {
	return setStage(s, param.ValuesOf(param.StageDef{LightDirection: light.Direction, LightColor: light.Color}))
}
