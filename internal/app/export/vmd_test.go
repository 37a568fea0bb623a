package export

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

func TestSwayingBonesSwitchOffTheirIK(t *testing.T) {
	inputs := awkward(t)
	file, clip, _ := bake(t, Baking{Duration: 100, SwayingOnly: true}, inputs, windy[0])
	played := open(t, engine.Options{NoPhysics: true}, append(slices.Clone(inputs), file))
	if gap := farthest(t, open(t, engine.Options{}, inputs, windy[0]), played, 100); gap > 0.001 || len(clip.IK) != 1 {
		t.Errorf("off by %v units, with the switches %v", gap, clip.IK)
	}
}

func TestEveryNameThatAVMDChangesIsWarnedOf(t *testing.T) {
	_, _, warnings := bake(t, Baking{Duration: 40}, awkward(t))
	for i, want := range []string{`(1): "twin".`, `(2): "头发2", "とても長い髪の名前の先".`, `(1): "a_very_long_group".`} {
		if len(warnings) != 3 || !strings.Contains(warnings[i], want) {
			t.Fatalf("the warnings %q lack %s", warnings, want)
		}
	}
}

func TestACopyWithShortNamesPlaysEveryTrack(t *testing.T) {
	for _, inputs := range [][]string{awkward(t), walker} {
		file, clip, warnings := bake(t, Baking{Duration: 60, ShortNames: true}, inputs, windy[0])
		copied := filepath.Join(filepath.Dir(file), "baked_model", filepath.Base(inputs[0]))
		played, original := open(t, engine.Options{NoPhysics: true}, []string{copied, file}), open(t, engine.Options{}, inputs, windy[0])
		if gap := farthest(t, played, original, 60); gap > 0.001 || len(warnings) != 1 || !strings.Contains(warnings[0], copied) {
			t.Errorf("off by %v units; warnings %q", gap, warnings)
		}
		model := played.Models()[0].Rig()
		for bone, track := range clip.Bones { // by whole names, as Blender binds them
			if model.Skeleton.Find(track.Name) != bone || len(clip.Bones) != model.Skeleton.Len() {
				t.Errorf("the track %q does not name bone %d", track.Name, bone)
			}
		}
		if _, missing := loaders.Textures(loaders.Disk{}, filepath.ToSlash(copied), model); len(missing) > 0 {
			t.Error(missing)
		}
		if _, err := Bake(t.Context(), open(t, engine.Options{}, []string{copied}), Baking{Output: file, Duration: 4, ShortNames: true}); err == nil {
			t.Error("the model that was read is written over")
		}
	}
}

func TestShortNamesAreDistinctAndWhole(t *testing.T) {
	names := []string{"前クローク2_1xa", "前クローク2_1xb_long", "前クローク2_1xb_longer", "前クローク2_1xb", "齿上", "齿上", "_上", "", "🙂"}
	short := shortNames(names)
	for i, name := range short {
		if name == "" || loaders.StoredName(name) != name || slices.Index(short, name) != i || (i == 0 || i == 3 || i == 6) && name != names[i] {
			t.Errorf("%q became %q", names[i], name)
		}
	}
}

func TestReductionLeavesMorphsToTheirOwnTolerance(t *testing.T) {
	inputs := awkward(t)
	morphKeys := func(b Baking) int {
		_, clip, _ := bake(t, b, inputs)
		return len(clip.Morphs[0].Keys)
	}
	if exact := morphKeys(Baking{Duration: 110}); morphKeys(Baking{Duration: 110, Tolerance: new(1.0)}) != exact || morphKeys(Baking{Duration: 110, MorphTolerance: 1}) != 2 {
		t.Errorf("the %d keys of a morph follow the wrong tolerance", exact)
	}
}

func TestAnEasedTurnNeedsOnlyItsEnds(t *testing.T) {
	track := make([]rig.Transform, 31)
	for frame := range track {
		share := 0.5 - 0.5*math.Cos(math.Pi*float64(frame)/30)
		track[frame] = rig.Transform{Pos: rig.V(0, float64(frame*frame)/900, 0), Rot: rig.AxisAngle(rig.V(0, 0.6, 0.8), -2*share)}
	}
	curves := fitCurves(track)
	for frame, want := range track {
		got := between(&boneKey{value: track[0]}, &boneKey{30, track[30], curves}, frame)
		if turn := got.Rot.Inverse().Mul(want.Rot).Angle(); turn > 0.03 || got.Pos.Sub(want.Pos).Len() > 0.01 {
			t.Errorf("frame %d is off by %v radians, or %v is not %v", frame, turn, got.Pos, want.Pos)
		}
	}
}

func TestARealDanceIsReducedWithinItsTolerance(t *testing.T) {
	inputs := []string{corpus.Path(t, "corpus/example/gene/Gene.pmx"), corpus.Path(t, "corpus/wavefile/wavefile_v2.vmd")}
	_, whole, _ := bake(t, Baking{Duration: 900}, inputs, windy[0])
	file, reduced, _ := bake(t, Baking{Duration: 900, Tolerance: new(0.05)}, inputs, windy[0])
	played := open(t, engine.Options{NoPhysics: true}, []string{inputs[0], file})
	if gap := farthest(t, open(t, engine.Options{}, inputs, windy[0]), played, 900); gap > 0.05 || keyCount(reduced) > keyCount(whole)*6/10 {
		t.Errorf("off by %v units with %d of %d keys", gap, keyCount(reduced), keyCount(whole))
	}
}

func TestTooManyKeysAreReducedOrSplit(t *testing.T) {
	const breeze = "0 WIND_PRESET|*|Breeze"
	_, whole, _ := bake(t, Baking{Duration: 240}, walker, breeze)
	defer func(limit int) { mostBoneKeys = limit }(mostBoneKeys)
	mostBoneKeys = keyCount(whole) * 3 / 4
	if _, clip, warnings := bake(t, Baking{Duration: 240}, walker, breeze); keyCount(clip) > mostBoneKeys || clip.Length() != 120 || !strings.Contains(fmt.Sprint(warnings), "reduced") {
		t.Errorf("%d keys over %v frames; warnings %q", keyCount(clip), clip.Length(), warnings)
	}
	mostBoneKeys = keyCount(whole) * 2 / 5
	file, _, warnings := bake(t, Baking{Duration: 240, Tolerance: new(0.0)}, walker, breeze)
	parts, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	if len(parts) != 3 || !strings.Contains(fmt.Sprint(warnings), "baked.part3.vmd (frames") {
		t.Fatalf("files %v; warnings %q", parts, warnings)
	}
	original, next := open(t, engine.Options{}, walker, breeze), 0
	for _, part := range append(parts[2:], parts[:2]...) { // baked.vmd is listed last
		file := filepath.Join(filepath.Dir(file), part.Name())
		clip, _, err := loaders.Clip(loaders.Disk{}, file)
		must(t, err)
		if keyCount(clip) > mostBoneKeys || int(clip.Bones[0].Keys[0].Frame) != next {
			t.Errorf("%s has %d keys from frame %d", file, keyCount(clip), clip.Bones[0].Keys[0].Frame)
		}
		played := open(t, engine.Options{NoPhysics: true}, []string{walker[0], file})
		if gap := farthestBetween(t, original, played, 2*next, 2*int(clip.Length())); gap > 0.001 {
			t.Errorf("%s is off by %v units", file, gap)
		}
		next = int(clip.Length())
	}
	if next != 120 {
		t.Errorf("the last part ends at frame %d", next)
	}
}

func TestFrameNumbersCanBeKept(t *testing.T) {
	file, clip, _ := bake(t, Baking{From: 40, Duration: 40, KeepFrames: true}, walker, windy[0])
	played := open(t, engine.Options{NoPhysics: true}, []string{walker[0], file})
	late := func(track motion.BoneTrack) bool { return track.Keys[0].Frame != 20 }
	if gap := farthestBetween(t, open(t, engine.Options{}, walker, windy[0]), played, 40, 80); gap > 0.001 || slices.ContainsFunc(clip.Bones, late) {
		t.Errorf("off by %v units, or a track does not start at frame 20", gap)
	}
}
