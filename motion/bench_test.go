package motion_test

import (
	"fmt"
	"testing"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// BenchmarkStep plays 100 bones with a key on every frame: the cost does not grow with the keys.
func BenchmarkStep(b *testing.B) {
	const tracks = 100
	for _, keys := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(keys, " keys"), func(b *testing.B) {
			var pairs []float64
			for frame := range keys / tracks {
				pairs = append(pairs, float64(frame), float64(frame%7))
			}
			bones, clip := make([]rig.Bone, tracks), clipOf()
			for i := range bones {
				bones[i] = rig.Bone{Name: fmt.Sprint(i), Parent: i - 1}
				clip.Bones = append(clip.Bones, slide(bones[i].Name, pairs...))
			}
			model := newModel(bones...)
			mixer := motion.NewMixer(model)
			mixer.Add("base", clip, namesIn(model, clip), loop, nil)
			b.ReportAllocs()
			for b.Loop() {
				mixer.Step(0.5)
			}
		})
	}
}
