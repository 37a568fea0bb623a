package ik_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// BenchmarkSampleAndSolve is a step without physics, so that no controller is skipped.
func BenchmarkSampleAndSolve(b *testing.B) {
	for _, files := range [][2]string{
		{"example/gene/Gene_light.pmd", "example/example_motion/walk.vmd"},
		{"example/gene/Gene_light.pmx", "example/example_motion/walk.vmd"},
		{"mokou/mokou_B.pmd", "wavefile/wavefile_v2.vmd"},
	} {
		b.Run(filepath.Base(files[0]), func(b *testing.B) {
			model, _, err := loaders.Model(loaders.Disk{}, corpus.Path(b, "corpus/"+files[0]))
			if err != nil {
				b.Fatal(err)
			}
			clip, _, err := loaders.Clip(loaders.Disk{}, corpus.Path(b, "corpus/"+files[1]))
			if err != nil {
				b.Fatal(err)
			}
			names, _ := loaders.Match(clip, model)
			mixer, p := motion.NewMixer(model), newPuppet(b, model)
			mixer.Add("base", clip, names, motion.Options{Loop: true}, nil)
			p.animated, p.inputs = mixer.Pose(), ik.Inputs{Morphs: make([]float64, len(model.Morphs)), Off: mixer.IKOff(), Keyed: mixer.Keyed()}
			b.ReportAllocs()
			for b.Loop() {
				mixer.Step(0.5)
				model.ExpandMorphs(p.animated.Morphs, p.inputs.Morphs)
				p.step()
			}
		})
	}
}

func BenchmarkClaw(b *testing.B) {
	for _, method := range methods {
		b.Run(method.String(), func(b *testing.B) {
			p := clawRig(b, method)
			for b.Loop() {
				p.step()
			}
		})
	}
}

// BenchmarkManyBones shows that cost is linear even in one line of descent, where every controller
// moves all the later ones.
func BenchmarkManyBones(b *testing.B) {
	for _, count := range []int{200, 2000} {
		points := make([]rig.Vec3, count)
		for i := range points {
			points[i] = xy(float64(i%2), float64(i))
		}
		line := bones{}.line("Arm", "", points...).add("Goal", "", 5, float64(count)/2, 5)
		var own []rig.IKChain
		for tip := 2; tip < count; tip += 4 {
			own = append(own, rig.IKChain{Goal: count, Tip: tip, Links: []rig.Link{{Bone: tip - 1}, {Bone: tip - 2}}, Iterations: 8, StepAngle: 1})
		}
		run := func(name string, p *puppet) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					p.step()
				}
			})
		}
		run("nested", newPuppet(b, line.model(own...)))
		run("one chain", newPuppet(b, line.model(), ik.Default("Arm 1", "Arm End", "Goal")))
	}
}
