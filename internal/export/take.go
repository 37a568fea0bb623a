package export

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// take is one model's poses, frame by frame, as the values that a motion would have to key.
type take struct {
	model    *rig.Model
	alias    string
	bones    [][]rig.Transform // by bone; nil for one that is not written
	morphs   [][]float64
	visible  []bool
	warnings []string

	// What another program makes of the keys: the model with no IK and no physics.
	placed          bool // the keys also carry the model to where it stands
	player          *ik.Solver
	inputs          ik.Inputs
	keyed, playback *rig.Pose
	lost            []int // bones whose names a VMD cannot tell from another's
}

func newTake(m *scene.Model, swayingOnly bool) (*take, error) {
	model := m.Rig()
	bones := model.Skeleton.Bones()
	t := &take{
		model: model, alias: m.Alias(), bones: make([][]rig.Transform, len(bones)), morphs: make([][]float64, len(model.Morphs)),
		placed: !swayingOnly, player: ik.NewSolver(model), keyed: rig.NewPose(model), playback: rig.NewPose(model),
		inputs: ik.Inputs{Morphs: make([]float64, len(model.Morphs)), Off: slices.Repeat([]bool{true}, len(bones))},
	}
	names := make([]string, len(bones))
	for i := range bones {
		names[i] = bones[i].Name
	}
	t.lost, t.warnings = loaders.Unaddressable("bones", names)
	written := model.Skeleton.Order()
	if swayingOnly {
		written = nil
		for _, g := range m.Groups() {
			if g.Enabled() {
				written = append(written, g.Sim().Bones()...)
			}
		}
	}
	if swayingOnly && len(written) == 0 {
		return nil, fmt.Errorf("model %q has no swaying bones to bake", m.Alias())
	}
	for _, bone := range written {
		if !slices.Contains(t.lost, bone) {
			t.bones[bone] = []rig.Transform{}
		}
	}
	return t, nil
}

// longestSeam is how many frames at most are blended to close a loop.
const longestSeam = 45

func (t *take) record(ctx context.Context, subject *scene.Scene, b Baking) error {
	last, seam := b.Duration/stepsPerFrame, 0
	if b.Loop {
		seam = max(min(last/2, longestSeam), 1)
	}
	if last*len(t.bones) > mostSamples {
		return fmt.Errorf("%d frames of %d bones are too many to bake at once; the most is %d frames", last, len(t.bones), mostSamples/len(t.bones))
	}
	for bone, track := range t.bones {
		if track != nil {
			t.bones[bone] = slices.Grow(track, last+seam+1)
		}
	}
	for frame := 0; frame <= last+seam; frame++ {
		if err := RunTo(ctx, subject, b.From+frame*stepsPerFrame); err != nil {
			return err
		}
		m := subject.Model(t.alias)
		if m == nil || m.Rig() != t.model {
			return errors.New("the model is deleted or changed before the end, and a motion is for one model")
		}
		t.add(m)
		b.Progress.report(frame+1, last+seam+1)
	}
	for i, track := range t.bones {
		if track != nil {
			t.bones[i] = closeLoop(track, last, rig.Transform.Lerp)
		}
	}
	for i, weights := range t.morphs {
		t.morphs[i] = closeLoop(weights, last, func(from, to, share float64) float64 { return from + (to-from)*share })
	}
	t.visible = t.visible[:last+1]
	return nil
}

// closeLoop makes a track start with what followed its last frame and fade from that into its own
// course, so that both position and speed carry across the seam.
func closeLoop[T any](track []T, last int, lerp func(from, to T, share float64) T) []T {
	seam := len(track) - 1 - last
	for frame := range seam {
		share := float64(frame) / float64(seam)
		track[frame] = lerp(track[last+frame], track[frame], share*share*(3-2*share))
	}
	return track[:last+1]
}

func (t *take) add(m *scene.Model) {
	t.unsolve(m)
	for bone, track := range t.bones {
		if track != nil {
			t.bones[bone] = append(track, t.keyed.Local[bone])
		}
	}
	for morph, weight := range m.Pose().Morphs {
		t.morphs[morph] = append(t.morphs[morph], weight)
	}
	t.visible = append(t.visible, m.Mixer().Visible())
}

// unsolve finds the keys that give the model's pose once inheritance and bone morphs are added to
// them again. Each pass settles one more level of bones that inherit from one another.
func (t *take) unsolve(m *scene.Model) {
	const mostPasses, settled = 16, 1e-7
	wanted, bones := m.World, t.model.Skeleton.Bones()
	if !t.placed {
		wanted = func(bone int) rig.Transform { return m.Pose().World[bone] }
	}
	t.model.ExpandMorphs(m.Pose().Morphs, t.inputs.Morphs)
	played := t.playback.World
	for pass, worst := 0, 1.0; pass < mostPasses && worst > settled; pass++ {
		t.player.Solve(t.keyed, t.playback, t.inputs)
		t.player.AfterPhysics(t.playback)
		worst = 0
		for bone := range bones {
			if slices.Contains(t.lost, bone) {
				continue
			}
			want, have := wanted(bone), played[bone]
			if parent := bones[bone].Parent; parent != rig.None {
				from := wanted(parent)
				if slices.Contains(t.lost, parent) { // a child makes up for what its parent cannot be told
					from = played[parent]
				}
				want, have = from.Inverse().Mul(want), played[parent].Inverse().Mul(have)
			}
			shift, turn := want.Pos.Sub(have.Pos), want.Rot.Mul(have.Rot.Inverse())
			key := &t.keyed.Local[bone]
			key.Pos, key.Rot = key.Pos.Add(shift), turn.Mul(key.Rot).Unit()
			worst = max(worst, shift.Len(), turn.Angle())
		}
	}
}
