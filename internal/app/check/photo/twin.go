package photo

import (
	"context"
	"fmt"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Swaying is where a bone of hair or cloth was in a picture.
type Swaying struct {
	model    string
	bone     int
	position [3]float64 // in cm
}

// SwayingBones returns all that a Twin needs of a state.
func SwayingBones(recorded *state.State) (bones []Swaying) {
	for _, model := range recorded.Models {
		for i, bone := range model.Bones {
			if bone.Sways {
				bones = append(bones, Swaying{model.Alias, i, bone.Position})
			}
		}
	}
	return bones
}

// Twin plays shots with each group's damping changed by a millionth, to find the moments at which colliding hair has become chaotic.
type Twin struct {
	env      capture.Env
	cache    *asset.Cache
	timeline string
	scene    *engine.Scene
	nudged   map[*engine.Model]bool
}

// NewTwin returns one that shares its files between shots, and its scene between those of a timeline that come in order.
func NewTwin(env capture.Env) *Twin { return &Twin{env: env, cache: capture.NewCache()} }

// Warning returns "" unless the twin's bones end up visibly far from those of the shot's picture.
func (t *Twin) Warning(ctx context.Context, shot suite.Shot, pictured []Swaying) string {
	const visible = 1.0 // cm
	if shot.NoPhysics || !t.advance(ctx, shot) {
		return ""
	}
	furthest, name := 0.0, ""
	for _, was := range pictured {
		m := t.scene.Model(was.model)
		if m == nil || was.bone >= m.Rig().Skeleton.Len() {
			continue
		}
		p := state.PositionOf(m.Placement().Mul(m.Pose().World[was.bone]))
		if gap := rig.V(p[0]-was.position[0], p[1]-was.position[1], p[2]-was.position[2]).Len(); gap > furthest {
			furthest, name = gap, m.Rig().Skeleton.Bones()[was.bone].Name
		}
	}
	if furthest < visible {
		return ""
	}
	return fmt.Sprintf("%s is a sensitive moment: changing a value by a millionth moves %s by %.0f cm, so any edit or another Kazami may fail it; "+
		"choose an earlier time, or cue GROUP_RESET|* a second before", shot.Name, name, furthest)
}

func (t *Twin) advance(ctx context.Context, shot suite.Shot) bool {
	if t.scene == nil || t.timeline != shot.Timeline || t.scene.Now() > shot.Step {
		t.timeline, t.nudged = shot.Timeline, map[*engine.Model]bool{}
		t.scene, _ = shot.Source().Open(t.cache, engine.Options{NoMusic: true, NoTextures: true, Lenient: true, Env: t.env.Get}) // the shot itself has opened
	}
	for t.scene != nil && t.scene.Now() < shot.Step && ctx.Err() == nil {
		for _, m := range t.scene.Models() {
			if !t.nudged[m] {
				t.nudged[m] = true
				t.scene.Post(message.New("MULTIPLIER_START", m.Alias(), "a millionth", "-1", "0", "0", "Damping=1.000001"))
			}
		}
		_ = t.scene.Step() // it is lenient
	}
	return t.scene != nil && t.scene.Now() == shot.Step
}
