package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/atomicfile"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

const (
	stepsPerFrame = scene.StepsPerSecond / motion.FramesPerSecond
	// mostBakedKeys keeps the file within what the loaders read back, at 111 bytes a key.
	mostBakedKeys = 4_000_000
	// mostSamples bounds the memory of a take, at 56 bytes for each bone in each frame.
	mostSamples = 16_000_000
)

// Baking says what Bake writes.
type Baking struct {
	Output         string
	From, Duration int    // in steps
	Model          string // an alias; empty is the first model
	// Tolerance is how far, in model units, dropping keys may move a joint. At 0 only keys that change nothing are dropped.
	Tolerance   float64
	SwayingOnly bool // only the bones that chains move, to lay over the original motion
	Loop        bool // the last frame leads into the first
	Progress    Progress
}

// Bake plays a scene, which must not be past b.From, and writes one model's final poses as a VMD
// file in which IK and physics are switched off. The warnings name what the file cannot hold.
func Bake(ctx context.Context, subject *scene.Scene, b Baking) (warnings []string, err error) {
	switch {
	case !strings.EqualFold(filepath.Ext(b.Output), ".vmd"):
		return nil, fmt.Errorf("%s: the name must end in .vmd", b.Output)
	case b.Duration < stepsPerFrame:
		return nil, errors.New("the duration is less than one frame")
	case !(b.Tolerance >= 0):
		return nil, fmt.Errorf("the tolerance %v is not zero or more", b.Tolerance)
	}
	if err := RunTo(ctx, subject, b.From); err != nil {
		return nil, err
	}
	m := ChooseModel(subject, b.Model)
	if m == nil {
		return nil, fmt.Errorf("there is no model%s to bake at step %d", quotedAlias(b.Model), b.From)
	}
	take, err := newTake(m, b.SwayingOnly)
	if err != nil {
		return nil, err
	}
	if err := take.record(ctx, subject, b); err != nil {
		return nil, err
	}
	if err := Guard(subject).Check(b.Output); err != nil {
		return nil, err
	}
	clip, warnings := take.clip(m, b)
	if keys := keyCount(clip); keys > mostBakedKeys {
		return nil, fmt.Errorf("%s: %d keys are more than the %d that can be read back; allow a tolerance, or bake less", b.Output, keys, mostBakedKeys)
	}
	data, err := loaders.EncodeClip(clip, m.Rig().Name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Output, err)
	}
	return warnings, atomicfile.Write(b.Output, data)
}

// ChooseModel returns the model with that alias, or the first one for none; nil if it is not there.
func ChooseModel(subject *scene.Scene, alias string) *scene.Model {
	if models := subject.Models(); alias == "" && len(models) > 0 {
		return models[0]
	}
	return subject.Model(alias)
}

func keyCount(clip *motion.Clip) (count int) {
	for _, track := range clip.Bones {
		count += len(track.Keys)
	}
	return count
}

func quotedAlias(alias string) string {
	if alias == "" {
		return ""
	}
	return fmt.Sprintf(" %q", alias)
}

// clip turns the frames into tracks.
func (t *take) clip(m *scene.Model, b Baking) (*motion.Clip, []string) {
	clip, warnings := &motion.Clip{}, t.warnings
	allowances := t.allowances(b.Tolerance)
	for bone, track := range t.bones {
		if track == nil {
			continue
		}
		baked := motion.BoneTrack{Name: t.model.Skeleton.Bones()[bone].Name}
		for _, frame := range keptFrames(len(track), allowances[bone].fits(track)) {
			rot, straight := track[frame].Rot, motion.Linear()
			baked.Keys = append(baked.Keys, motion.BoneKey{
				Frame: uint32(frame), Pos: track[frame].Pos.Narrow(), Keyed: true,
				Rot:    [4]float32{float32(rot.X), float32(rot.Y), float32(rot.Z), float32(rot.W)},
				Curves: [4]motion.Curve{straight, straight, straight, straight},
			})
		}
		clip.Bones = append(clip.Bones, baked)
	}
	if b.SwayingOnly {
		return clip, warnings
	}
	for _, status := range m.Solver().Statuses(m.Pose()) {
		name := t.model.Skeleton.Bones()[status.SwitchBone].Name
		if !slices.ContainsFunc(clip.IK, func(track motion.SwitchTrack) bool { return track.Name == name }) {
			clip.IK = append(clip.IK, motion.SwitchTrack{Name: name, Keys: []motion.SwitchKey{{}}})
		}
	}
	for frame, visible := range t.visible {
		if frame == 0 || visible != t.visible[frame-1] {
			clip.Visible = append(clip.Visible, motion.SwitchKey{Frame: uint32(frame), On: visible})
		}
	}
	clip.Morphs, warnings = t.morphTracks(b.Tolerance, warnings)
	return clip, warnings
}

func (t *take) morphTracks(tolerance float64, warnings []string) ([]motion.MorphTrack, []string) {
	names := make([]string, len(t.morphs))
	for i := range names {
		names[i] = t.model.Morphs[i].Name
	}
	lost, _ := loaders.Unaddressable("morphs", names)
	var tracks []motion.MorphTrack
	for morph, weights := range t.morphs {
		switch {
		case !slices.ContainsFunc(weights, func(weight float64) bool { return weight != 0 }):
		case slices.Contains(lost, morph):
			warnings = append(warnings, fmt.Sprintf("the morph %q is left out: in a VMD's 15 bytes its name collides with another", rig.Printable(names[morph])))
		default:
			track := motion.MorphTrack{Name: names[morph]}
			for _, frame := range keptFrames(len(weights), weightFits(weights, tolerance)) {
				track.Keys = append(track.Keys, motion.MorphKey{Frame: uint32(frame), Weight: float32(weights[frame])})
			}
			tracks = append(tracks, track)
		}
	}
	return tracks, warnings
}
