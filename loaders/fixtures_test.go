package loaders_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

var nan = float32(math.NaN())

// memory is the least that a Files can be: it has no Stat.
type memory map[string][]byte

func (m memory) ReadFile(name string) ([]byte, error) {
	if data, ok := m[name]; ok {
		return data, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (m memory) ReadDir(name string) ([]fs.DirEntry, error) {
	tree := fstest.MapFS{}
	for file := range m {
		tree[file] = &fstest.MapFile{}
	}
	return tree.ReadDir(name)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// mentions checks that there is one warning for each of the parts, in order.
func mentions(t *testing.T, warnings []string, parts ...string) {
	t.Helper()
	if len(warnings) != len(parts) {
		t.Fatalf("got warnings %q, want %q", warnings, parts)
	}
	for i, part := range parts {
		if !strings.Contains(warnings[i], part) {
			t.Errorf("warning %q lacks %q", warnings[i], part)
		}
	}
}

func each[From, To any](items []From, get func(From) To) (got []To) {
	for _, item := range items {
		got = append(got, get(item))
	}
	return got
}

func loadModel(t *testing.T, data []byte, warnings ...string) *rig.Model {
	t.Helper()
	model, got, err := loaders.Model(memory{"m": data}, "m")
	if err != nil {
		t.Fatal(err)
	}
	mentions(t, got, warnings...)
	checkModel(t, model)
	return model
}

func loadPMD(t *testing.T, file *pmd.Model, warnings ...string) *rig.Model {
	t.Helper()
	return loadModel(t, must(pmd.Encode(file)), warnings...)
}

func loadPMX(t *testing.T, file *pmx.Model, warnings ...string) *rig.Model {
	t.Helper()
	return loadModel(t, must(pmx.Encode(file)), warnings...)
}

func loadClip(t *testing.T, data []byte, warnings ...string) *motion.Clip {
	t.Helper()
	clip, got, err := loaders.Clip(memory{"c": data}, "c")
	if err != nil {
		t.Fatal(err)
	}
	mentions(t, got, warnings...)
	checkClip(t, clip)
	return clip
}

// roots returns PMX bones without parents.
func roots(names ...string) []pmx.Bone {
	return each(names, func(name string) pmx.Bone { return pmx.Bone{Names: pmx.Names{Name: name}, Parent: -1} })
}

// keysFor returns a motion with a bone key for each name.
func keysFor(names ...string) *vmd.Motion {
	return &vmd.Motion{Bones: each(names, func(name string) vmd.BoneKey { return vmd.BoneKey{Name: name, Rotation: [4]float32{3: 1}} })}
}

// swatch is a PNG of one pixel with that much red.
func swatch(red uint8) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, color.NRGBA{R: red, A: 255})
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return must(file.Bytes(), err)
}

// everyPMD and everyPMX use each kind of record, so that damage can reach all of the conversion.
func everyPMD() []byte {
	return must(pmd.Encode(&pmd.Model{
		Vertices:  []pmd.Vertex{{Bones: [2]uint16{0, 1}, Weight: 40}, {}, {}},
		Indices:   []uint16{0, 1, 2},
		Materials: []pmd.Material{{IndexCount: 3, Texture: "a.png*b.sph"}},
		Bones:     []pmd.Bone{{Name: "左ひざ", Parent: pmd.NoBone}, {Type: pmd.Follows}, {Parent: 1, Tail: 1, Type: pmd.CoRotates, Extra: 50}},
		IK:        []pmd.IK{{Goal: 2, Tip: 1, Links: []uint16{0}}},
		Morphs:    []pmd.Morph{{Offsets: []pmd.Offset{{Index: 2}}}, {Panel: 1, Offsets: []pmd.Offset{{}}}},
		Bodies:    []pmd.Body{{}, {Bone: 1}},
		Joints:    []pmd.Joint{{B: 1}},
	}))
}

func everyPMX() []byte {
	return must(pmx.Encode(&pmx.Model{
		Header: pmx.Header{Version: 2.1, ExtraUVs: 1, VertexWidth: 1, TextureWidth: 1, MaterialWidth: 1, BoneWidth: 1, MorphWidth: 1, BodyWidth: 1},
		Vertices: []pmx.Vertex{
			{}, {Skinning: pmx.SDEF, Bones: [4]int32{0, 1}, Weights: [4]float32{0.5}}, {Skinning: pmx.QDEF, Bones: [4]int32{0, 1, 2}, Weights: [4]float32{0.5, 0.25, 0.25}},
		},
		Indices:   []uint32{0, 1, 2},
		Textures:  []string{"a.png"},
		Materials: []pmx.Material{{IndexCount: 3, SphereMode: 3, SharedToon: true}},
		Bones: []pmx.Bone{
			{Parent: -1, Flags: pmx.TailIsBone}, {Flags: pmx.InheritsRotation, Ratio: 1},
			{Parent: 1, Flags: pmx.HasIK | pmx.InheritsTranslation, Source: 1, IK: pmx.IK{Tip: 1, Links: []pmx.Link{{Limited: true}}}},
		},
		Morphs: []pmx.Morph{
			{Members: []pmx.Member{{Morph: 1}}}, {Kind: pmx.FlipMorph, Members: []pmx.Member{{Morph: 2}}},
			{Kind: pmx.VertexMorph, Vertices: []pmx.VertexOffset{{}}}, {Kind: pmx.BoneMorph, Bones: []pmx.BoneOffset{{Rotation: [4]float32{3: 1}}}},
			{Kind: pmx.UVMorph, UVs: []pmx.UVOffset{{}}}, {Kind: pmx.ExtraUV1Morph, UVs: []pmx.UVOffset{{}}},
			{Kind: pmx.MaterialMorph, Materials: []pmx.MaterialOffset{{}}},
		},
		Bodies: []pmx.Body{{}, {Bone: 1}},
		Joints: []pmx.Joint{{B: 1}},
	}))
}

func everyVMD() []byte {
	file := keysFor("センター", "あいうえおかきく", "センター")
	file.Morphs, file.Camera, file.Light = make([]vmd.MorphKey, 2), make([]vmd.CameraKey, 2), make([]vmd.LightKey, 2)
	file.Switch = []vmd.SwitchKey{{IK: []vmd.IKSwitch{{Name: "左足ＩＫ"}}}, {Frame: 3}}
	return must(vmd.Encode(file))
}

const everyVPD = "Vocaloid Pose Data file\nm.osm;\n1;\nBone0{頭\n1,2,3;\n0,0,0,2;\n}\nMorph0{あ\n0.5;\n}\n"
