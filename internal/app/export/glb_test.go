package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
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
func playGLB(t *testing.T, b Baking, subject *engine.Scene, steps ...int) (played playedGLB) {
	t.Helper()
	if _, err := os.Stat("testdata/glb/node_modules"); err != nil {
		corpus.Unavailable(t, errors.New("gltf-validator and three.js are not installed; scripts/test does that"))
	}
	b.Output = filepath.Join(t.TempDir(), "baked.glb")
	warnings, err := Bake(t.Context(), subject, b)
	must(t, err)
	player := exec.Command("node", "testdata/glb/play.js", b.Output)
	for _, step := range steps {
		player.Args = append(player.Args, fmt.Sprint(float64(step)/message.StepsPerSecond))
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
func (p playedGLB) checkJoints(t *testing.T, subject *engine.Scene, millimetres float64, steps ...int) {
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
	played := playGLB(t, Baking{Duration: 120}, open(t, engine.Options{}, walker, windy...), steps...)
	played.checkJoints(t, open(t, engine.Options{}, walker, windy...), 0.05, steps...)
	if played.Duration != 2 || len(played.Images) == 0 || len(played.warnings) > 0 {
		t.Errorf("%v seconds, %d pictures, warnings %q", played.Duration, len(played.Images), played.warnings)
	}
	reduced := playGLB(t, Baking{From: 30, Duration: 90, KeepFrames: true, Tolerance: new(0.05)}, open(t, engine.Options{}, walker, windy...), steps[2:]...)
	reduced.checkJoints(t, open(t, engine.Options{}, walker, windy...), 4, steps[2:]...)
}

func TestAGLBKeepsEveryBoneAndDeformsAsTheModelDoes(t *testing.T) {
	inputs := awkward(t)
	played, subject := playGLB(t, Baking{Duration: 60}, open(t, engine.Options{}, inputs, windy[0]), 57), open(t, engine.Options{}, inputs, windy[0])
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
	g, covered := &glbBake{assembly: &assembly{model: &rig.Model{}}}, map[[3][3]float32]int{}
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
		played := playGLB(t, Baking{From: 300, Duration: 60}, open(t, engine.Options{}, inputs, windy[0]), 0, 31)
		played.checkJoints(t, open(t, engine.Options{}, inputs, windy[0]), 0.1, 300, 331)
	}
}

// board has a solid triangle and, from x = 1 on, one that shows the right half of its texture.
const board = `xof 0302txt 0064 Mesh{6;0;1;0;,.5;0;0;,0;0;0;,1;1;0;,2;0;0;,1;0;0;;2;3;0,1,2;,3;3,4,5;;
	MeshMaterialList{1;1;0;;Material{1;1;1;1;;5;0;0;0;;0;0;0;;TextureFilename{"atlas.png";}}} MeshTextureCoords{6;0;0;,.4;1;,0;1;,.6;0;,1;1;,.6;1;;}}`

func writeBoard(t *testing.T, alphaAt func(x, y int) uint8) string {
	folder, atlas := filepath.ToSlash(t.TempDir()), image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		atlas.SetNRGBA(i%128, i/128, color.NRGBA{200, 0, 0, alphaAt(i%128, i/128)})
	}
	must(t, errors.Join(SavePNG(folder+"/atlas.png", atlas), os.WriteFile(folder+"/board.x", []byte(board), 0o666)))
	return folder + "/board.x"
}

func TestOnlyHalfClearTrianglesAreBlended(t *testing.T) {
	within := func(area image.Rectangle, alpha uint8) func(x, y int) uint8 {
		return func(x, y int) uint8 { return map[bool]uint8{true: alpha, false: 255}[image.Pt(x, y).In(area)] }
	}
	for name, c := range map[string]struct {
		alphaAt func(x, y int) uint8
		want    string
	}{
		"a lens":          {within(image.Rect(64, 0, 128, 128), 102), "[MASK BLEND]"},
		"a small window":  {within(image.Rect(80, 90, 105, 120), 102), "[MASK BLEND]"},
		"a veil":          {within(image.Rect(0, 0, 128, 128), 102), "[BLEND]"},
		"a hole":          {within(image.Rect(80, 90, 105, 120), 0), "[MASK]"},
		"only a soft rim": {within(image.Rect(90, 0, 91, 128), 102), "[MASK]"},
	} {
		var modes []string
		for _, material := range playGLB(t, Baking{Duration: 2}, open(t, engine.Options{}, []string{writeBoard(t, c.alphaAt)})).Materials {
			modes = append(modes, material.AlphaMode)
		}
		if fmt.Sprint(modes) != c.want {
			t.Errorf("%s: %v, want %s", name, modes, c.want)
		}
	}
}

func TestAGLBHasItsRidersAndItsScale(t *testing.T) {
	cues := []string{
		"0 MODEL_SET|mascot|scale=1.5|rotation=0,30,0", "0 MODEL_ADD|arm|demo:/ik-claw.pmd|1,2,3|10,20,30|OFF|mascot|右手首", "0 MOTION_ADD|arm|a|demo:/ik-claw.vmd",
		"0 MODEL_SET|arm|scale=0.25", "0 MODEL_ADD|sign|" + writeBoard(t, func(int, int) uint8 { return 255 }) + "|0,1,0|0,90,0|OFF|arm|Arm 3", "0 MODEL_SET|sign|scale=0.5",
		"0 MODEL_ADD|bystander|demo:/ik-claw.pmd", "40 MODEL_ADD|late|demo:/ik-claw.pmd|0,0,0|0,0,0|OFF|mascot",
	}
	played, subject := playGLB(t, Baking{Duration: 60}, open(t, engine.Options{}, walker, cues...), 50), open(t, engine.Options{}, walker, cues...)
	played.checkJoints(t, subject, 0.05, 50)
	arm, sign, frame := subject.Model("arm"), subject.Model("sign"), played.Frames[0]
	first := slices.Index(played.Names, "arm_root") + 1
	for bone := range arm.Rig().Skeleton.Len() {
		if gap := fromMetres(frame.Joints[first+bone]).Sub(arm.World(bone).Pos).Len(); !(gap < 1e-3) {
			t.Errorf("%s is off by %v units", played.Names[first+bone], gap)
		}
	}
	for _, v := range sign.Rig().Vertices {
		want := sign.Placement().Apply(rig.Widen(v.Position).Scale(0.5))
		if !slices.ContainsFunc(frame.Vertices, func(got struct{ Rest, Now rig.Vec3 }) bool { return fromMetres(got.Now).Sub(want).Len() < 1e-3 }) {
			t.Errorf("no vertex of the sign is at %v", want)
		}
	}
	if len(played.warnings) != 1 || !strings.HasPrefix(played.warnings[0], "late starts") || slices.Contains(played.Names, "bystander_root") {
		t.Errorf("warnings %q, nodes %q", played.warnings, played.Names)
	}
}

func TestAGLBLeavesOutHiddenMaterials(t *testing.T) {
	subject := open(t, engine.Options{}, []string{writeBoard(t, func(int, int) uint8 { return 255 })}, "0 MODEL_SET|board|hidden=#1")
	if played := playGLB(t, Baking{Duration: 2}, subject, 0); len(played.Frames[0].Vertices)+len(played.Images) > 0 {
		t.Errorf("it holds %+v", played)
	}
}
