package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// playedGLB is what testdata/glb/play.js prints. Lengths are metres.
type playedGLB struct {
	Problems, Names []string
	Duration        float64
	Asset           gltf.Asset
	Materials       []gltf.Material
	Images          []struct{ Name string }
	Frames          []struct {
		Joints   []rig.Vec3
		Vertices []struct{ Rest, Now rig.Vec3 }
	}
	warnings []string
}

// playGLB bakes a GLB, which the validator must find nothing wrong with, and plays some of its steps in three.js.
func playGLB(t *testing.T, b Baking, subject *scene.Scene, steps ...int) (played playedGLB) {
	t.Helper()
	if _, err := os.Stat("testdata/glb/node_modules"); err != nil {
		corpus.Unavailable(t, errors.New("gltf-validator and three.js are not installed; scripts/test does that"))
	}
	b.Output = filepath.Join(t.TempDir(), "baked.glb")
	warnings, err := Bake(t.Context(), subject, b)
	must(t, err)
	player := exec.Command("node", "testdata/glb/play.js", b.Output)
	for _, step := range steps {
		player.Args = append(player.Args, fmt.Sprint(float64(step)/scene.StepsPerSecond))
	}
	player.Stderr = t.Output()
	printed, err := player.Output()
	must(t, err)
	must(t, json.Unmarshal(printed, &played))
	if played.warnings = warnings; len(played.Problems) > 0 {
		t.Errorf("the validator finds %q", played.Problems[:min(5, len(played.Problems))])
	}
	return played
}

func fromMetres(v rig.Vec3) rig.Vec3 { return rig.V(v.X, v.Y, -v.Z).Scale(1 / 0.08) }

// checkJoints compares the frames with a scene's steps, within some millimetres.
func (p playedGLB) checkJoints(t *testing.T, subject *scene.Scene, millimetres float64, steps ...int) {
	t.Helper()
	for i, step := range steps {
		must(t, subject.RunTo(step))
		m := subject.Models()[0]
		for bone := range m.Rig().Skeleton.Len() {
			if gap := 80 * fromMetres(p.Frames[i].Joints[bone]).Sub(m.World(bone).Pos).Len(); !(gap <= millimetres) {
				t.Fatalf("%s: at step %d, %s is off by %v mm", m.File(), step, p.Names[bone], gap)
			}
		}
	}
}

func TestAGLBPlaysAsTheSceneDid(t *testing.T) {
	steps := []int{0, 1, 37, 90, 120}
	played := playGLB(t, Baking{Duration: 120}, open(t, scene.Options{}, walker, windy...), steps...)
	played.checkJoints(t, open(t, scene.Options{}, walker, windy...), 0.05, steps...)
	if played.Duration != 2 || len(played.Images) == 0 || len(played.warnings) > 0 {
		t.Errorf("%v seconds, %d pictures, warnings %q", played.Duration, len(played.Images), played.warnings)
	}
	reduced := playGLB(t, Baking{From: 30, Duration: 90, KeepFrames: true, Tolerance: new(0.05)}, open(t, scene.Options{}, walker, windy...), steps[2:]...)
	reduced.checkJoints(t, open(t, scene.Options{}, walker, windy...), 4, steps[2:]...)
}

func TestAGLBKeepsEveryBoneAndDeformsAsTheModelDoes(t *testing.T) {
	inputs := awkward(t)
	played, subject := playGLB(t, Baking{Duration: 60}, open(t, scene.Options{}, inputs, windy[0]), 57), open(t, scene.Options{}, inputs, windy[0])
	played.checkJoints(t, subject, 0.05, 57)
	want := []string{"センター", "左腕捩", "wrist_L__a_b", "髪1", "头发2", "とても長い髪の名前の先", "髪ＩＫ", "twin", "twin_2", "bone", "Root", "root_2", "とても長い髪の名前の先_tip"}
	if !slices.Equal(played.Names[:len(want)], want) || played.Asset.Copyright != "再配布禁止" {
		t.Errorf("names %q, terms %q", played.Names, played.Asset.Copyright)
	}
	m := subject.Models()[0]
	model, weights := m.Rig(), make([]float64, len(m.Rig().Morphs))
	model.ExpandMorphs(m.Pose().Morphs, weights)
	if len(played.Frames[0].Vertices) != len(model.Vertices) || weights[0] < 2 {
		t.Fatalf("%d vertices, weights %v", len(played.Frames[0].Vertices), weights)
	}
	for _, got := range played.Frames[0].Vertices {
		i := slices.IndexFunc(model.Vertices, func(v rig.Vertex) bool { return rig.Widen(v.Position).Sub(fromMetres(got.Rest)).Len() < 1e-4 })
		v, want := model.Vertices[i], rig.Vec3{}
		at := rig.Widen(v.Position)
		for _, offset := range model.Morphs[0].Vertices {
			if int(offset.Vertex) == i {
				at = at.Add(rig.Widen(offset.Offset).Scale(weights[0]))
			}
		}
		for slot, bone := range v.Bones {
			want = want.Add(m.World(int(bone)).Apply(at.Sub(model.Skeleton.Bones()[bone].Position)).Scale(float64(v.Weights[slot])))
		}
		if gap := want.Sub(fromMetres(got.Now)).Len(); gap > 1e-3 {
			t.Errorf("vertex %d is off by %v units", i, gap)
		}
	}
	if glass, plain := played.Materials[0], played.Materials[2]; glass.AlphaMode != "BLEND" || plain.AlphaMode != "OPAQUE" || math.Abs(float64(plain.Surface.Color[0])-0.214) > 1e-3 {
		t.Errorf("materials %+v", played.Materials)
	}
	if len(played.warnings) != 1 || !strings.HasSuffix(played.warnings[0], `"fade"`) {
		t.Errorf("warnings %q", played.warnings)
	}
}

func TestALayerOnTheSameTrianglesIsLifted(t *testing.T) {
	g, covered := &glbBake{model: &rig.Model{}}, map[[3][3]float32]int{}
	for _, x := range []float32{0, 1, 2, 0, 1, 2, 3} {
		g.model.Vertices = append(g.model.Vertices, rig.Vertex{Position: [3]float32{x, x * x, 0}})
	}
	under, over := g.layers(covered, []uint32{0, 1, 2}, []uint32{0, 1, 2}), g.layers(covered, []uint32{0, 1, 2, 1, 2, 3}, []uint32{3, 4, 5, 6})
	if !slices.Equal(under, []int{0, 0, 0}) || !slices.Equal(over, []int{1, 1, 1, 0}) {
		t.Errorf("layers %v and %v", under, over)
	}
}

func TestRealModelsMakeValidGLBs(t *testing.T) {
	for _, model := range []string{"example/gene/Gene.pmx", "mokou/mokou_B.pmd", "babylon-mmd/bone_hierarchy_test.pmx"} {
		inputs := []string{corpus.Path(t, "corpus/"+model), corpus.Path(t, "corpus/wavefile/wavefile_v2.vmd")}
		played := playGLB(t, Baking{From: 300, Duration: 60}, open(t, scene.Options{}, inputs, windy[0]), 0, 31)
		played.checkJoints(t, open(t, scene.Options{}, inputs, windy[0]), 0.1, 300, 331)
	}
}
