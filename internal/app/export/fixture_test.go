package export

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
)

// The bones of the awkward model.
const (
	bodyBone = iota
	twistBone
	wristBone
	hairRoot
	hairMiddle
	hairEnd
	hairGoal
	firstTwin
	secondTwin
)

// awkward writes a model with all that exports trip over, and a motion of 60 frames for it. It has
// hair with both physics and IK, a fixed axis, names that no VMD holds, and every kind of morph.
func awkward(t *testing.T) (inputs []string) {
	t.Helper()
	bone := func(name string, parent int32, x, y float32) pmx.Bone {
		return pmx.Bone{Names: pmx.Names{Name: name}, Parent: parent, Position: [3]float32{x, y, 0}}
	}
	bones := []pmx.Bone{
		bone("センター", -1, 0, 10), bone("左腕捩", bodyBone, 1, 15), bone("wrist.L: a/b", twistBone, 5, 12),
		bone("髪1", bodyBone, 0, 18), bone("头发2", hairRoot, 0, 15), bone("とても長い髪の名前の先", hairMiddle, 0, 12), bone("髪ＩＫ", -1, 2, 13),
		bone("twin", bodyBone, -2, 10), bone("twin", firstTwin, -4, 10), bone("", -1, 0, 1), bone("Root", -1, 0, 0),
	}
	bones[twistBone].Flags, bones[twistBone].FixedAxis = pmx.HasFixedAxis, [3]float32{0.8, -0.6, 0}
	bones[hairGoal].Flags, bones[hairGoal].IK = pmx.HasIK, pmx.IK{Tip: hairEnd, Iterations: 20, StepAngle: 1, Links: []pmx.Link{{Bone: hairMiddle}, {Bone: hairRoot}}}
	bones[secondTwin].Flags, bones[secondTwin].Source, bones[secondTwin].Ratio = pmx.InheritsRotation, twistBone, 0.5
	model := &pmx.Model{Header: pmx.Header{Version: 2.1}, Names: pmx.Names{Name: "awkward"}, Comment: "再配布禁止", Bones: bones, Textures: []string{"../tex/half.png"}}
	for i, b := range bones {
		for _, corner := range [][3]float32{{0, 0.5, 0.25}, {0.5, 0, 0.25}, {0, 0, 0.25}} {
			model.Indices = append(model.Indices, uint32(len(model.Vertices)))
			model.Vertices = append(model.Vertices, pmx.Vertex{
				Position: [3]float32{b.Position[0] + corner[0], b.Position[1] + corner[1], corner[2]},
				Skinning: pmx.BDEF4, Bones: [4]int32{int32(i), bodyBone, int32(i), 0}, Weights: [4]float32{0.3, 0.3, 0.4},
			})
		}
	}
	white := pmx.Shading{Diffuse: [4]float32{1, 1, 1, 1}}
	model.Materials = []pmx.Material{
		{Shading: white, IndexCount: 3, Sphere: -1, Toon: -1}, {Shading: white, Texture: -1, Sphere: -1, Toon: -1},
		{Shading: pmx.Shading{Diffuse: [4]float32{3: 1}, Ambient: [3]float32{0.5, 0, 1}}, IndexCount: uint32(len(model.Indices) - 3), Texture: -1, Sphere: -1, Toon: -1},
	}
	model.Morphs = []pmx.Morph{
		{Names: pmx.Names{Name: "あ"}, Kind: pmx.VertexMorph, Vertices: []pmx.VertexOffset{{Vertex: 2, Offset: [3]float32{0, 0, 1}}, {Vertex: 0, Offset: [3]float32{1, 0, 0}}}},
		{Names: pmx.Names{Name: "a_very_long_group"}, Kind: pmx.GroupMorph, Members: []pmx.Member{{Morph: 0, Weight: 0.5}, {Morph: 2, Weight: 1}}},
		{Names: pmx.Names{Name: "lift"}, Kind: pmx.BoneMorph, Bones: []pmx.BoneOffset{{Bone: firstTwin, Position: [3]float32{0, 1, 0}, Rotation: [4]float32{3: 1}}}},
		{Names: pmx.Names{Name: "flip"}, Kind: pmx.FlipMorph, Members: []pmx.Member{{Morph: 0, Weight: 2}}},
		{Names: pmx.Names{Name: "fade"}, Kind: pmx.MaterialMorph, Materials: []pmx.MaterialOffset{{Material: 1}}},
	}
	for _, b := range []int32{hairRoot, hairMiddle, hairEnd} {
		model.Bodies = append(model.Bodies, pmx.Body{Bone: b, Solid: pmx.Solid{Type: 1, Mass: 1, Mask: 0xFFFF, Size: [3]float32{0.3}, Position: [3]float32{0, bones[b].Position[1] - 1, 0}}})
	}
	dance := &vmd.Motion{}
	for frame := uint32(0); frame <= 60; frame += 10 {
		sin, cos := math.Sincos(math.Sin(float64(frame)/9) / 2)
		eased := vmd.Curve{64, 0, 64, 127}
		for _, name := range []string{"センター", "左腕捩"} {
			dance.Bones = append(dance.Bones, vmd.BoneKey{Name: name, Frame: frame, Rotation: [4]float32{0.6 * float32(sin), -0.8 * float32(sin), 0, float32(cos)}, Curves: [4]vmd.Curve{eased, eased, eased, eased}})
		}
		for _, name := range []string{"あ", "a_very_long_group", "flip", "fade"} {
			dance.Morphs = append(dance.Morphs, vmd.MorphKey{Name: name, Frame: frame, Weight: float32(frame%20) / 11})
		}
	}
	var half bytes.Buffer
	must(t, png.Encode(&half, &image.NRGBA{Pix: []byte{255, 0, 0, 128}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	modelData, err := pmx.Encode(model)
	must(t, err)
	danceData, err := vmd.Encode(dance)
	must(t, err)
	folder := filepath.ToSlash(t.TempDir())
	for name, data := range map[string][]byte{"m/awkward.pmx": modelData, "m/dance.vmd": danceData, "tex/half.png": half.Bytes()} {
		must(t, os.MkdirAll(filepath.Dir(folder+"/"+name), 0o777))
		must(t, os.WriteFile(folder+"/"+name, data, 0o666))
	}
	return []string{folder + "/m/awkward.pmx", folder + "/m/dance.vmd"}
}
