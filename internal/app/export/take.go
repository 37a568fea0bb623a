package export

import (
	"context"
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

const (
	// mostSamples bounds the memory of a take, at 56 bytes for each bone in each frame, and as much again to reduce it.
	mostSamples = 16_000_000
	// longestSeam is how many steps at most are blended to close a loop.
	longestSeam = 90
)

// take is one model's poses, frame by frame, as the values that a file has to key.
type take struct {
	bones   [][]rig.Transform // each bone's movement from rest
	morphs  [][]float64
	visible []bool
}

func (t *take) frames() int { return len(t.visible) }

// cut returns the frames from first to last, which share their memory with t.
func (t *take) cut(first, last int) *take {
	part := &take{visible: t.visible[first : last+1]}
	for _, track := range t.bones {
		part.bones = append(part.bones, track[first:last+1])
	}
	for _, weights := range t.morphs {
		part.morphs = append(part.morphs, weights[first:last+1])
	}
	return part
}

// record plays the scene and takes a frame every stride steps. pose gives the bones' values and the morphs' weights in the present one.
func record(ctx context.Context, subject *engine.Scene, m *engine.Model, b Baking, stride int, pose func(*engine.Model) ([]rig.Transform, []float64)) (*take, error) {
	keys, weights := pose(m)
	alias, model, bones, morphs := m.Alias(), m.Rig(), len(keys), len(weights)
	last, seam := b.Duration/stride, 0
	if b.Loop {
		seam = max(min(last/2, longestSeam/stride), 1)
	}
	if last*max(bones, morphs) > mostSamples {
		return nil, fmt.Errorf("%d frames of %d bones are too many to bake at once; the most is %d frames", last, bones, mostSamples/max(bones, morphs))
	}
	frames := last + seam + 1
	t := &take{bones: grid[rig.Transform](bones, frames), morphs: grid[float64](morphs, frames), visible: make([]bool, frames)}
	for frame := range frames {
		if err := RunTo(ctx, subject, b.From+frame*stride); err != nil {
			return nil, err
		}
		if m = subject.Model(alias); m == nil || m.Rig() != model {
			return nil, errors.New("the model is deleted or changed before the end, and a motion is for one model")
		}
		keys, weights = pose(m)
		for bone, key := range keys {
			t.bones[bone][frame] = key
		}
		for morph, weight := range weights {
			t.morphs[morph][frame] = weight
		}
		t.visible[frame] = m.Mixer().Visible()
		b.Progress.report(frame+1, frames)
	}
	for _, track := range t.bones {
		closeLoop(track, last, rig.Transform.Lerp)
	}
	for _, weights := range t.morphs {
		closeLoop(weights, last, lerp)
	}
	return t.cut(0, last), nil
}

func grid[T any](rows, columns int) [][]T {
	cells := make([][]T, rows)
	for i := range cells {
		cells[i] = make([]T, columns)
	}
	return cells
}

func lerp(from, to, share float64) float64 { return from + (to-from)*share }

// closeLoop makes a track start with what followed its last frame and fade from that into its own
// course, so that both position and speed carry across the seam.
func closeLoop[T any](track []T, last int, lerp func(from, to T, share float64) T) {
	seam := len(track) - 1 - last
	for frame := range seam {
		track[frame] = lerp(track[last+frame], track[frame], seamShare(frame, seam))
	}
}

// seamShare is how much of its own a frame within the seam has.
func seamShare(frame, seam int) float64 {
	share := float64(frame) / float64(seam)
	return share * share * (3 - 2*share)
}

// world returns each joint in model space, by bone and frame, as play poses the keys and the morphs.
func (t *take) world(play func(keys *rig.Pose) []rig.Transform) [][]rig.Transform {
	world := grid[rig.Transform](len(t.bones), t.frames())
	keys := &rig.Pose{Local: make([]rig.Transform, len(t.bones)), World: make([]rig.Transform, len(t.bones)), Morphs: make([]float64, len(t.morphs))}
	for frame := range t.frames() {
		for bone, track := range t.bones {
			keys.Local[bone] = track[frame]
		}
		for morph, weights := range t.morphs {
			keys.Morphs[morph] = weights[frame]
		}
		for bone, joint := range play(keys) {
			world[bone][frame] = joint
		}
	}
	return world
}
