package loaders_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/rig"
)

func boneNames(m *rig.Model) []string {
	return each(m.Skeleton.Bones(), func(b rig.Bone) string { return b.Name })
}

func TestNamesEndAtANULOrWithTheirField(t *testing.T) {
	data := must(pmd.Encode(&pmd.Model{Bones: []pmd.Bone{
		{Name: "head____", Parent: pmd.NoBone}, {Name: "abcdefghijklmnopqrst"}, {Name: "aあいうえおかきくけこ"},
	}}))
	data = bytes.Replace(data, []byte("head____"), []byte("head\x00\xFD\xFDx"), 1)
	same(t, "names", boneNames(loadModel(t, data)), []string{"head", "abcdefghijklmnopqrst", "aあいうえおかきくけ"})
}

func TestNamesAreKeptAsTheyAre(t *testing.T) {
	names := []string{"センター", "\n%s##", "センター", "左足ＩＫ", "左足IK"}
	model := loadPMX(t, &pmx.Model{Bones: roots(names...)})
	same(t, "names", boneNames(model), names)
	same(t, "look-ups", each(names, model.Skeleton.Find), []int{0, 1, 0, 3, 4})
}

func TestAnEmptyModelIsValid(t *testing.T) {
	same(t, "PMX bones", loadPMX(t, &pmx.Model{}).Skeleton.Len(), 0)
	for missing := range 5 {
		same(t, "PMD bones", loadPMD(t, &pmd.Model{MissingSections: missing}).Skeleton.Len(), 0)
	}
	same(t, "a vertex without bones", loadPMX(t, &pmx.Model{Vertices: []pmx.Vertex{{Bones: [4]int32{-1}}}}).Vertices, []rig.Vertex{{}})
}

func TestPMDBones(t *testing.T) {
	model := loadPMD(t, &pmd.Model{
		Bones: []pmd.Bone{
			{Name: "左ひざ", Parent: 1, Tail: 2, Type: pmd.IKLink, Position: [3]float32{0, 1, 0}},
			{Parent: pmd.NoBone, Type: pmd.IKGoal},
			{Type: pmd.IKTip, Position: [3]float32{0, 4, 0}},
			{Type: pmd.Follows, Extra: 1},
			{Type: pmd.CoRotates, Tail: 2, Extra: -50},
			{Type: pmd.Hidden},
			{Type: pmd.Twists},
		},
		IK: []pmd.IK{{Goal: 6, Tip: 2, Iterations: 40, Weight: 0.5, Links: []uint16{0, 3}}, {Goal: 1, Tip: 2}},
	})
	same(t, "bones", model.Skeleton.Bones(), []rig.Bone{
		{Name: "左ひざ", Parent: 1, Position: rig.V(0, 1, 0), Tail: rig.V(0, 3, 0), Role: rig.IKLink, Cleared: true},
		{Parent: rig.None, Role: rig.IKGoal},
		{Position: rig.V(0, 4, 0), Role: rig.IKTip, Cleared: true},
		{Inherit: rig.Inherit{Source: 1, Ratio: 1, Rotation: true}},
		{Inherit: rig.Inherit{Source: 2, Ratio: -0.5, Rotation: true}},
		{Hidden: true},
		{Role: rig.Twist},
	})
	same(t, "IK, in the order of its list", model.IK, []rig.IKChain{
		{Goal: 6, Tip: 2, Iterations: 40, StepAngle: 2, Links: []rig.Link{{Bone: 0, Knee: true}, {Bone: 3}}}, {Goal: 1, Tip: 2},
	})
}

func TestPMXBones(t *testing.T) {
	link := pmx.Link{Bone: 0, Limited: true, Min: [3]float32{1, 0, 0}, Max: [3]float32{-3, 0, 0}}
	model := loadPMX(t, &pmx.Model{Bones: []pmx.Bone{
		{Parent: -1, Flags: pmx.Visible | pmx.InheritsRotation, Source: -1, Ratio: 1, TailOffset: [3]float32{1, 0, 0}},
		{Flags: pmx.AfterPhysics | pmx.InheritsTranslation | pmx.InheritsLocally, Source: 2, Ratio: -1, Layer: 3},
		{Flags: pmx.Visible | pmx.HasIK, IK: pmx.IK{Tip: 1, Iterations: 7, StepAngle: 1, Links: []pmx.Link{link}}},
	}})
	same(t, "bones", model.Skeleton.Bones(), []rig.Bone{
		{Parent: rig.None, Tail: rig.V(1, 0, 0), Role: rig.IKLink},
		{Role: rig.IKTip, Hidden: true, Layer: 3, AfterPhysics: true, Inherit: rig.Inherit{Source: 2, Ratio: -1, Translation: true, Chained: true, Local: true}},
		{Role: rig.IKGoal},
	})
	same(t, "IK", model.IK, []rig.IKChain{
		{Goal: 2, Tip: 1, Iterations: 7, StepAngle: 1, Links: []rig.Link{{Limited: true, Min: rig.V(-3, 0, 0), Max: rig.V(1, 0, 0)}}},
	})
}

func TestBrokenBonesAreRepaired(t *testing.T) {
	model := loadPMX(t, &pmx.Model{Bones: []pmx.Bone{
		{Parent: 1},
		{Names: pmx.Names{Name: "a\nb"}, Parent: 2, Flags: pmx.InheritsRotation, Source: 2},
		{Parent: 1, Flags: pmx.InheritsRotation, Source: 1},
		{Parent: 99, Flags: pmx.HasIK, IK: pmx.IK{Tip: 99}},
		{Parent: 99, Flags: pmx.HasIK, IK: pmx.IK{Iterations: math.MaxInt32, Links: []pmx.Link{{Bone: 99}, {Bone: 1}}}},
	}}, "m: bone 3 and 1 more: its parent does not exist", `bone 1 "a b": made a root`, "inherit from itself", "IK was left out", "a link", "limit")
	same(t, "parents", each(model.Skeleton.Bones(), func(b rig.Bone) int { return b.Parent }), []int{1, -1, 1, -1, -1})
	same(t, "IK", model.IK, []rig.IKChain{{Goal: 4, Iterations: 1024, Links: []rig.Link{{Bone: 1}}}})
}

func TestSkinning(t *testing.T) {
	type skin struct {
		Kind    rig.Skinning
		Bones   [4]int32
		Weights [4]float32
	}
	centre := &pmx.VertexExtra{C: [3]float32{1, 2, 3}}
	model := loadPMX(t, &pmx.Model{Bones: roots("a", "b", "c"), Vertices: []pmx.Vertex{
		{Bones: [4]int32{2}},
		{Skinning: pmx.BDEF2, Bones: [4]int32{-1, 1}},
		{Skinning: pmx.SDEF, Bones: [4]int32{2, 1}, Weights: [4]float32{0.25}, Extra: centre},
		{Skinning: pmx.QDEF, Bones: [4]int32{1, -1, 2, -1}, Weights: [4]float32{3, 0, 1}},
		{Skinning: pmx.SDEF, Bones: [4]int32{50, 1}, Weights: [4]float32{0.5}, Extra: centre},
		{Skinning: pmx.BDEF4, Bones: [4]int32{2, 1}, Weights: [4]float32{nan, -1}, Position: [3]float32{nan}},
	}}, "vertex 3 and 2 more: its weights", "vertex 4: a bone that does not exist", "vertex 5: a number that is not finite")
	same(t, "skins", each(model.Vertices, func(v rig.Vertex) skin { return skin{v.Skinning, v.Bones, v.Weights} }), []skin{
		{rig.LinearSkinning, [4]int32{2}, [4]float32{1}},
		{rig.LinearSkinning, [4]int32{1}, [4]float32{1}},
		{rig.SphericalSkinning, [4]int32{2, 1}, [4]float32{0.25, 0.75}},
		{rig.DualQuaternionSkinning, [4]int32{1, 2}, [4]float32{0.75, 0.25}},
		{rig.LinearSkinning, [4]int32{1}, [4]float32{1}},
		{rig.LinearSkinning, [4]int32{2}, [4]float32{1}},
	})
	same(t, "centres", model.Spherical, []rig.SphericalSkin{{Vertex: 2, C: centre.C}})
	same(t, "a zero normal", model.Vertices[0].Normal, [3]float32{})
}

func TestBadTrianglesKeepTheRunsOfMaterials(t *testing.T) {
	model := loadPMD(t, &pmd.Model{
		Bones: []pmd.Bone{{Parent: pmd.NoBone}}, Vertices: make([]pmd.Vertex, 3), Indices: []uint16{1, 2, 9, 0, 1, 2, 0},
		Materials: []pmd.Material{{IndexCount: 3}, {IndexCount: 300}, {IndexCount: 3}},
	}, "lacks a vertex", "material 1 and 1 more: its run")
	same(t, "indices", model.Indices, []uint32{0, 0, 0, 0, 1, 2})
	same(t, "runs", each(model.Materials, func(m rig.Material) [2]int { return [2]int{m.FirstIndex, m.IndexCount} }), [][2]int{{0, 3}, {3, 3}, {6, 0}})
}

// maps gives each material as "texture|sphere|mode|toon".
func maps(m *rig.Model) []string {
	names := append([]string{""}, m.Textures...)
	return each(m.Materials, func(material rig.Material) string {
		mode := []string{"", "multiply", "add", "extra"}[material.SphereMode]
		return strings.Join([]string{names[material.Texture+1], names[material.Sphere+1], mode, names[material.Toon+1]}, "|")
	})
}

func TestPMDMaterials(t *testing.T) {
	file := &pmd.Model{Toons: [10]string{1: "own.bmp"}}
	for _, name := range []string{"a.png*b.sph", "b.SPA", "b.sph*a.png", "a.png*c.bmp", "a.png/b.sph", "tex/b.sph", `ソ表\a.png`, ""} {
		file.Materials = append(file.Materials, pmd.Material{Texture: name, Toon: pmd.NoToon, Diffuse: [4]float32{3: 1}})
	}
	file.Materials[0].Toon, file.Materials[1].Toon = 1, 9
	file.Materials[0].Diffuse[3], file.Materials[1].Diffuse[3] = 0.9999, 0.98
	model := loadPMD(t, file)
	same(t, "maps", maps(model), []string{
		"a.png|b.sph|multiply|own.bmp", "|b.SPA|add|toon10.bmp", "a.png|b.sph|multiply|", "a.png|c.bmp|multiply|",
		"a.png|b.sph|multiply|", "|tex/b.sph|multiply|", "ソ表/a.png|||", "|||",
	})
	same(t, "two-sided and shadowed", each(model.Materials[:3], func(m rig.Material) [2]bool { return [2]bool{m.TwoSided, m.ReceivesShadow} }),
		[][2]bool{{true, true}, {true, false}, {false, true}})
}

func TestPMXMaterials(t *testing.T) {
	model := loadPMX(t, &pmx.Model{
		Header: pmx.Header{Version: 2.1}, Textures: []string{`tex\a.png`, ""},
		Materials: []pmx.Material{
			{Sphere: -1, SphereMode: 1, Toon: -1, Flags: pmx.Lines},
			{Texture: 1, SphereMode: 2, Toon: 255, Flags: pmx.Lines | pmx.Points},
			{Texture: 7, SharedToon: true, Toon: 4},
			{Texture: -1, SphereMode: 3, SharedToon: true, Toon: -1},
		},
	}, "a texture that does not exist")
	same(t, "maps", maps(model), []string{"tex/a.png|||", "|tex/a.png|add|", "|||toon05.bmp", "|||"})
	same(t, "primitives", each(model.Materials[:3], func(m rig.Material) rig.Primitive { return m.Primitive }), []rig.Primitive{rig.Lines, rig.Points, rig.Triangles})
}

func TestPMDMorphsGoThroughTheBase(t *testing.T) {
	model := loadPMD(t, &pmd.Model{Bones: []pmd.Bone{{Parent: pmd.NoBone}}, Vertices: make([]pmd.Vertex, 9), Morphs: []pmd.Morph{
		{Name: "base", Offsets: []pmd.Offset{{Index: 8}, {Index: 5}}},
		{Name: "あ", Panel: 3, Offsets: []pmd.Offset{{Index: 1, Vector: [3]float32{1, 2, 3}}, {Index: 2}}},
	}}, "does not exist")
	same(t, "morphs", model.Morphs, []rig.Morph{{Name: "あ", Panel: rig.PanelMouth, Vertices: []rig.VertexOffset{{Vertex: 5, Offset: [3]float32{1, 2, 3}}}}})
}

func TestPMXMorphs(t *testing.T) {
	model := loadPMX(t, &pmx.Model{Header: pmx.Header{Version: 2.1}, Bones: roots("a"), SoftBodies: make([]pmx.SoftBody, 1), Morphs: []pmx.Morph{
		{Members: []pmx.Member{{Morph: 0}, {Morph: 1, Weight: 2}}},
		{Kind: pmx.FlipMorph, Members: []pmx.Member{{Morph: 0}, {Morph: 2}}},
		{Kind: pmx.BoneMorph, Bones: []pmx.BoneOffset{{}}},
		{Kind: pmx.MaterialMorph, Materials: []pmx.MaterialOffset{{Material: -1, Add: true}}},
		{Kind: pmx.ImpulseMorph, Impulses: make([]pmx.Impulse, 1)},
	}}, "impulse morphs are not simulated", "soft bodies are not simulated", "a rotation that is zero", "morph 0 and 1 more: a member that contains it")
	same(t, "morphs", model.Morphs, []rig.Morph{
		{Members: []rig.Member{{Morph: 1, Weight: 2}}},
		{Flip: true, Members: []rig.Member{{Morph: 2}}},
		{Bones: []rig.BoneOffset{{Offset: rig.Identity()}}},
		{Materials: []rig.MaterialOffset{{Material: rig.None, Add: true}}},
		{},
	})
}

func TestBodiesAndJoints(t *testing.T) {
	solid := pmd.Solid{Type: 2, Position: [3]float32{1, 0, 0}, LinearDamping: 2, Size: [3]float32{-1}}
	free := pmd.Constraint{TurnMin: [3]float32{1}, TurnMax: [3]float32{-1}}
	model := loadPMD(t, &pmd.Model{
		Bones:  []pmd.Bone{{Parent: pmd.NoBone, Position: [3]float32{0, 1, 0}}, {Position: [3]float32{0, 5, 0}}},
		Bodies: []pmd.Body{{Bone: 1, Solid: solid}, {Bone: pmd.NoBone}},
		Joints: []pmd.Joint{{A: 1, B: 1}, {A: 1, Constraint: free}, {A: math.MaxUint32}},
	}, "does not tie two bodies")
	at := func(x, y float64) rig.Transform { return rig.Transform{Pos: rig.V(x, y, 0), Rot: rig.NoRotation()} }
	same(t, "bodies", model.Bodies, []rig.Body{
		{Bone: 1, Moving: true, TurnsOnly: true, Size: rig.V(1, 0, 0), Rest: at(1, 5), LinearDamping: 1}, {Bone: rig.None, Rest: at(0, 1)},
	})
	same(t, "joints", model.Joints, []rig.Joint{{A: 1, Rest: at(0, 0), TurnMin: rig.V(1, 0, 0), TurnMax: rig.V(-1, 0, 0)}})

	model = loadPMX(t, &pmx.Model{Bones: []pmx.Bone{{Parent: -1, Position: [3]float32{0, 5, 0}}}, Bodies: []pmx.Body{{Solid: solid}}})
	same(t, "a PMX body", model.Bodies[0].Rest, at(1, 0))
}
