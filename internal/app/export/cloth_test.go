package export

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

var island = []string{"demo:/island.pmd"}

const makeFlag = "0 CLOTH_SET|*|Flag|materials=#19"

// The first copy is a PMD that becomes a PMX. It is then given more cloth, as a PMX that is extended.
func TestClothIsBakedForACopyThatHasItsBones(t *testing.T) {
	inputs := island
	for _, cue := range []string{makeFlag, "0 CLOTH_SET|*|Soil|materials=#3"} {
		file, _, warnings := bake(t, Baking{Duration: 20, ShortNames: true}, inputs, cue, windy[0])
		copied := filepath.Join(filepath.Dir(file), "baked_model", "island.pmx")
		played, original := open(t, engine.Options{NoPhysics: true}, []string{copied, file}), open(t, engine.Options{}, inputs, cue, windy[0])
		if gap := farthest(t, played, original, 20); gap > 0.001 || len(warnings) != 1 || !strings.Contains(warnings[0], copied) {
			t.Errorf("off by %v units; warnings %q", gap, warnings)
		}
		got, want := played.Models()[0].Rig(), original.Models()[0].Rig()
		sameSkin := func(a, b rig.Vertex) bool {
			return a.Position == b.Position && a.Bones[0] == b.Bones[0] && max(a.Weights[0]-b.Weights[0], b.Weights[0]-a.Weights[0]) < 1e-6
		}
		samePlace := func(a, b rig.Transform) bool {
			return a.Pos.Sub(b.Pos).Len() < 1e-4 && a.Rot.Inverse().Mul(b.Rot).Angle() < 1e-3
		}
		if !slices.EqualFunc(got.Vertices, want.Vertices, sameSkin) || !slices.Equal(got.Indices, want.Indices) ||
			!slices.EqualFunc(got.Bodies, want.Bodies, func(a, b rig.Body) bool { return a.Bone == b.Bone && a.Moving == b.Moving && samePlace(a.Rest, b.Rest) }) ||
			!slices.EqualFunc(got.Joints, want.Joints, func(a, b rig.Joint) bool { return a.A == b.A && a.B == b.B && samePlace(a.Rest, b.Rest) }) {
			t.Error("the copy has another skin, or other bodies or joints")
		}
		inputs = []string{copied}
	}
}

func TestClothIsLeftOutOfAMotionForTheOriginal(t *testing.T) {
	_, clip, warnings := bake(t, Baking{Duration: 10}, island, makeFlag)
	if slices.ContainsFunc(clip.Bones, func(track motion.BoneTrack) bool { return strings.HasPrefix(track.Name, "Flag") }) ||
		len(warnings) == 0 || !strings.Contains(warnings[0], "--short-names") {
		t.Errorf("warnings %q", warnings)
	}
}
