package engine

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// living is a model's share of package life.
type living struct {
	life.State
	touchUps []life.TouchUp // replaced, never written into
	seed     uint64         // of its alias, so that no two models blink together

	gazing bool
	target rig.Vec3 // in the world
	lost   bool     // it has been said that the gaze's model is not there
}

func newLiving(alias string) living { return living{seed: uint64(crc32.ChecksumIEEE([]byte(alias)))} }

func (m *Model) buildTouchUps(tables []param.TouchUp) ([]life.TouchUp, error) {
	touchUps := make([]life.TouchUp, len(tables))
	for i, table := range tables {
		bone, err := m.Rig().Skeleton.Lookup(table.Name)
		if err != nil {
			return nil, param.AtItem(param.AtKey(err, "name"), param.Bones, i)
		}
		shift, turn := param.Or(table.Position, param.Vector{}), param.Or(table.Rotation, param.Vector{})
		touchUps[i] = life.TouchUp{Bone: bone, Transform: rig.Transform{Pos: shift.File(), Rot: param.Turn(turn)}}
	}
	return touchUps, nil
}

// Life returns what is laid over the model's motions now, and the measurements that it goes by.
func (m *Model) Life() (life.Settings, *life.Body) {
	t, body := &m.tuning.Life, m.asset.Body
	settings := life.Settings{Blink: param.Or(t.Blink, false), Breathe: param.Or(t.Breathe, false), Travel: 1, TouchUps: m.living.touchUps}
	if m.living.gazing {
		settings.Gaze = param.Or(t.GazeWeight, 1)
	}
	if param.Or(t.FitTravel, false) && body.Leg() > 0 {
		settings.Travel = body.Leg() / param.Or(t.MotionLeg, life.StandardLeg)
	}
	return settings, body
}

// applyLife writes into the animated pose, until Restore.
func applyLife(s *Scene, m *Model, advance bool) {
	settings, body := m.Life()
	at := life.Moment{Settings: settings, Seed: m.living.seed + uint64(s.doc.Seed)<<32, Step: s.next, Advance: advance}
	at.Target, at.Bound = m.world.Inverse().Apply(m.living.target).Scale(1/m.Scale()), make([]int, 0, 32) // it stays on the stack
	for i := range m.boundBones {
		at.Bound = append(at.Bound, m.boundBones[i].bone)
	}
	if !advance {
		at.Step = max(s.Now(), 0)
	}
	m.living.Apply(body, m.mixer, at, m.morphs)
}

// blendStart returns the pose that a layer which starts now blends in from.
func (m *Model) blendStart() *rig.Pose { return m.living.Beneath(m.asset.Body, m.solved) }

// gazeOf returns what a model is to look at, or "".
func gazeOf(s *Scene, m *Model) string {
	gaze := param.Or(m.tuning.Gaze, "")
	if gaze == "" && s.lookAtPlugin && !m.scenery {
		return param.AtCamera
	}
	return gaze
}

// aimGazes runs before the models move, so each sees the others a step late and their order does not matter.
func aimGazes(s *Scene) {
	for _, m := range s.models {
		l, gaze := &m.living, gazeOf(s, m)
		switch other := s.Model(gaze); {
		case gaze == param.AtCamera:
			l.gazing, l.target = true, s.eye.Pos
		case other != nil && other != m:
			l.gazing, l.target = true, other.face()
		default:
			if l.gazing = false; gaze != "" && other == nil && !l.lost && !s.seen[sighting{"model", gaze}] {
				l.lost = true
				s.note(LevelWarning, fmt.Sprintf("model %q is to look at %q, which is neither %s nor a model on stage", m.alias, gaze, param.AtCamera))
			}
		}
	}
}

// face returns the point between a model's eyes in the world, or the middle of one that has no head.
func (m *Model) face() rig.Vec3 {
	skeleton := m.Rig().Skeleton
	head := skeleton.Humanoid().Head
	if head == rig.None {
		low, high := m.bounds()
		return low.Lerp(high, 0.5)
	}
	return m.World(head).Apply(skeleton.BetweenEyes().Sub(skeleton.Bones()[head].Position).Scale(m.Scale()))
}

// switchPlugin performs MMDAgent-EX's LookAt, and answers for any other.
func switchPlugin(s *Scene, plugin message.PluginSwitch) error {
	if plugin.Name == message.LookAtPlugin {
		s.lookAtPlugin = plugin.On
	} else {
		noteIgnored(s, plugin.Type()+"|"+plugin.Name)
	}
	s.emit(plugin.Event(), plugin.Name)
	return nil
}

// viewerFor returns the eye of a camera if any model follows the one that is shown, and else zero.
func viewerFor(s *Scene, shown *Camera) rig.Transform {
	onCamera := func(c param.Controller) bool { return param.Or(c.GoalOn, "") == param.AtCamera }
	follows := func(m *Model) bool {
		return gazeOf(s, m) == param.AtCamera || slices.ContainsFunc(m.tuning.IK, onCamera)
	}
	if shown == nil || !slices.ContainsFunc(s.models, follows) {
		return rig.Transform{}
	}
	return shown.View().Eye
}

// ShowFrom tells the scene of a camera that is shown in place of its own, or with nil that none is. It reports whether
// that changes what a model follows; the scene is then no longer what a replay gives.
func (c Control) ShowFrom(shown *Camera) (changed bool) {
	viewer := viewerFor(c.s, shown)
	changed, c.s.viewer = viewer != c.s.viewer, viewer
	return changed
}

// SeenFrom returns a scene for one picture through another camera: s itself, or a copy whose models have turned to it.
func SeenFrom(s *Scene, shown Camera) *Scene {
	viewer := viewerFor(s, &shown)
	if viewer == s.viewer {
		return s
	}
	turned := s.forkFrom(&s.state)
	turned.viewer = viewer
	repose(turned)
	return turned
}
