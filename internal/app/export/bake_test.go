package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
)

var (
	walker = []string{"demo:/mascot.pmd", "demo:/walk.vmd"}
	windy  = []string{"0 WIND_PRESET|*|Storm", "20 MOTION_ADD|*|greet|demo:/wave.vmd|PART", "30 MOVE_START|*|3,0,3|GLOBAL|5", "30 ROTATE_START|*|0,80,0"}
)

func bake(t *testing.T, b Baking, inputs []string, cues ...string) (file string, clip *motion.Clip, warnings []string) {
	t.Helper()
	b.Output = filepath.Join(t.TempDir(), "baked.vmd")
	warnings, err := Bake(t.Context(), open(t, engine.Options{}, inputs, cues...), b)
	must(t, err)
	clip, _, err = loaders.Clip(loaders.Disk{}, b.Output)
	must(t, err)
	return b.Output, clip, warnings
}

func keyCount(clip *motion.Clip) (count int) {
	for _, track := range clip.Bones {
		count += len(track.Keys)
	}
	return count
}

// farthest returns the largest gap between two scenes' joints, or their morphs, at the frames before a step.
func farthest(t *testing.T, a, b *engine.Scene, steps int) float64 {
	t.Helper()
	return farthestBetween(t, a, b, 0, steps)
}

func farthestBetween(t *testing.T, a, b *engine.Scene, from, to int) (gap float64) {
	t.Helper()
	for step := from; step < to; step += stepsPerFrame {
		must(t, a.RunTo(step))
		must(t, b.RunTo(step))
		first, second := a.Models()[0], b.Models()[0]
		var names []string
		for _, bone := range first.Rig().Skeleton.Bones() {
			names = append(names, bone.Name)
		}
		lost, _ := loaders.Unaddressable("bones", names)
		for bone := range names {
			if !slices.Contains(lost, bone) {
				gap = max(gap, first.World(bone).Pos.Sub(second.World(bone).Pos).Len())
			}
		}
		for morph, weight := range first.Pose().Morphs {
			gap = max(gap, weight-second.Pose().Morphs[morph], second.Pose().Morphs[morph]-weight)
		}
	}
	return gap
}

func TestABakedMotionPlaysAsTheSimulationDid(t *testing.T) {
	file, clip, _ := bake(t, Baking{Duration: 120}, walker, windy...)
	for _, noPhysics := range []bool{true, false} { // the file itself switches physics off
		played := open(t, engine.Options{NoPhysics: noPhysics}, []string{walker[0], file}, windy[0])
		if gap := farthest(t, open(t, engine.Options{}, walker, windy...), played, 120); gap > 0.001 {
			t.Errorf("off by %v units", gap)
		}
	}
	if clip.Length() != 60 || len(clip.IK) == 0 || clip.IK[0].Keys[0].On {
		t.Errorf("%v frames, IK %v", clip.Length(), clip.IK)
	}
}

func TestEveryCorpusModelBakes(t *testing.T) {
	dance := corpus.Path(t, "corpus/wavefile/wavefile_v2.vmd")
	for _, model := range corpus.Files(t, "corpus", ".pmd", ".pmx") {
		inputs := []string{model, dance}
		file, _, _ := bake(t, Baking{Duration: 90}, inputs, windy[0])
		played := open(t, engine.Options{NoPhysics: true}, []string{model, file})
		if gap := farthest(t, open(t, engine.Options{}, inputs, windy[0]), played, 90); gap > 0.02 {
			t.Errorf("%s: off by %v units", model, gap)
		}
	}
}

func TestCollidingNamesAreWarnedOf(t *testing.T) {
	_, _, warnings := bake(t, Baking{Duration: 4}, []string{corpus.Path(t, "corpus/example/gene/Gene.pmx")})
	if !strings.Contains(strings.Join(warnings, "\n"), "前クローク2_1xc") {
		t.Errorf("warnings %q", warnings)
	}
}

func TestKeyReductionStaysWithinItsTolerance(t *testing.T) {
	const tolerance = 0.2
	_, whole, _ := bake(t, Baking{Duration: 240}, walker, "0 WIND_PRESET|*|Breeze")
	file, reduced, _ := bake(t, Baking{Duration: 240, Tolerance: new(tolerance)}, walker, "0 WIND_PRESET|*|Breeze")
	played := open(t, engine.Options{NoPhysics: true}, []string{walker[0], file})
	if gap := farthest(t, open(t, engine.Options{}, walker, "0 WIND_PRESET|*|Breeze"), played, 240); gap > tolerance {
		t.Errorf("off by %v units", gap)
	}
	if keyCount(reduced) > keyCount(whole)*3/4 {
		t.Errorf("%d of %d keys are left", keyCount(reduced), keyCount(whole))
	}
}

func TestSwayingBonesAloneCompleteTheOriginalMotion(t *testing.T) {
	file, clip, _ := bake(t, Baking{Duration: 80, SwayingOnly: true}, walker, windy...)
	played := open(t, engine.Options{NoPhysics: true}, append(slices.Clone(walker), file), windy...)
	if gap := farthest(t, open(t, engine.Options{}, walker, windy...), played, 80); gap > 0.001 {
		t.Errorf("off by %v units", gap)
	}
	if slices.ContainsFunc(clip.Bones, func(track motion.BoneTrack) bool { return track.Name == "頭" }) || len(clip.IK)+len(clip.Morphs) > 0 {
		t.Error("it holds more than the swaying bones")
	}
}

func TestALoopEndsWhereItStarts(t *testing.T) {
	_, clip, _ := bake(t, Baking{From: 60, Duration: 100, Loop: true}, walker, windy[0])
	for _, track := range clip.Bones {
		first, last := track.Keys[0], track.Keys[len(track.Keys)-1]
		along := float32(0)
		for i := range first.Rot {
			along += first.Rot[i] * last.Rot[i]
		}
		if last.Frame != 50 || first.Pos != last.Pos || along*along < 0.99999 {
			t.Fatalf("%s runs from %v to %v", track.Name, first, last)
		}
	}
}

func TestASourceIsNeverWrittenOver(t *testing.T) {
	file, _, _ := bake(t, Baking{Duration: 4}, walker)
	before, err := os.ReadFile(file)
	must(t, err)
	_, err = Bake(t.Context(), open(t, engine.Options{}, []string{walker[0], file}), Baking{Output: file, Duration: 8})
	if after, _ := os.ReadFile(file); err == nil || !slices.Equal(before, after) {
		t.Errorf("error %v", err)
	}
}
