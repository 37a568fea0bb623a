package loaders_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

const everyX = `xof 0302txt 0064
template Vector { <3D82AB5E-62DA-11cf-AB39-0020AF71E433> FLOAT x; array DWORD a[n]; [...] }
Header{1;0;1;}
Material Glass { 0;0;1;0.5;; 5; 0;0;0;; 0;0;0;; }
# A quad and a triangle, moved by two frames.
Frame Outer {
 FrameTransformMatrix { 0,0,-1,0, 0,1,0,0, 1,0,0,0, 0,0,0,1;; } // a quarter turn about Y
 Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; }
  Mesh 板 {
   4; -1;2;0;, 1;2;0;, 1;0;0;, -1;0;0;;
   2; 3;2,1,0;, 4;0,1,2,3;;
   MeshMaterialList { 2; 2; 1,0;;
    Material { 1;0;0;1;; 5; 0.1;0.2;0.3;; 0.5;0;0;; TextureFilename { "tex\\表.png*gloss.spa"; } }
    {Glass}
   }
   MeshNormals { 2; 0;0;-1;, 0;0;1;; 2; 3;1,1,1;, 4;0,0,0,0;; }
   MeshTextureCoords { 4; 0;0;, 1;0;, 1;1;, 0;1;; }
   MeshVertexColors { 1; 0;1;1;1;1;; }
  }
 }
}
`

func TestAnAccessoryIsAMeshTenTimesLarger(t *testing.T) {
	windows := must(japanese.ShiftJIS.NewEncoder().String(strings.ReplaceAll(everyX, "\n", "\r\n")))
	for _, text := range []string{everyX, windows, "\ufeff" + everyX} {
		m := loadModel(t, []byte(text))
		corners := each(m.Indices, func(i uint32) rig.Vertex { return m.Vertices[i] })
		topLeft, topRight, bottomRight, bottomLeft := [3]float32{0, 20, 0}, [3]float32{0, 20, -20}, [3]float32{0, 0, -20}, [3]float32{}
		same(t, "positions", each(corners, func(v rig.Vertex) [3]float32 { return v.Position }),
			[][3]float32{topLeft, topRight, bottomRight, topLeft, bottomRight, bottomLeft, bottomRight, topRight, topLeft})
		same(t, "normals", [][3]float32{corners[0].Normal, corners[8].Normal}, [][3]float32{{-1, 0, 0}, {1, 0, 0}})
		same(t, "UV", corners[2].UV, [2]float32{1, 1})
		same(t, "maps", m.Textures, []string{"tex/表.png", "gloss.spa"})
		same(t, "runs", each(m.Materials, func(m rig.Material) int { return m.IndexCount }), []int{6, 3})
		same(t, "shading", m.Materials[0].Shading, rig.Shading{Diffuse: [4]float32{1, 0, 0, 1}, Specular: [3]float32{0.1, 0.2, 0.3}, Ambient: [3]float32{0.8, 0, 0}, Shininess: 5})
		same(t, "glass", m.Materials[1].TwoSided, true)
	}
}

func TestAnAccessoryIsRepaired(t *testing.T) {
	m := loadModel(t, []byte("xof 0303txt 0032 Mesh{4;0;1;0;,1;0;0;,0;0;0;,-1.#IND00;0;0;;3;3;0,1,2;,3;0,1,9;,2;0,1;;}"), "mesh 0: a face that lacks a vertex")
	same(t, "the normal of a face that is clockwise from the front", m.Vertices[0].Normal, [3]float32{0, 0, -1})
	same(t, "indices", len(m.Indices), 3)
}

func TestAnAccessoryThatCannotBeReadSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"xof 0302bin 0032\x01\x00":                         "this is a binary .x file",
		"xof 0303bzip0032\x01\x00":                         "this is a compressed .x file",
		"xof 0303tzip0032\x01\x00":                         "this is a compressed .x file",
		"xof 0302txt 0064\nHeader{1;0;1;}":                 "line 2: the file holds no mesh",
		"xof 0302txt 0064\nMesh{\n8000000;":                "line 3: 8000000 vertices need more than the 1 bytes that are left",
		"xof 0302txt 0064\nMesh{1;\n0;x;0;;0;}":            `line 3: "x" is not a number`,
		"xof 0302txt 0064" + strings.Repeat("Frame{", 999): "nested more than 64 deep",
		strings.Replace(everyX, "{Glass}", "{Wood}", 1):    `line 14: no material is named "Wood"`,
		everyX[:len(everyX)-4]:                             "the file ends where a } should be",
	} {
		if _, _, err := loaders.Model(memory{"a.x": []byte(text)}, "a.x"); err == nil || !strings.HasPrefix(err.Error(), "a.x: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzAccessory(f *testing.F) {
	f.Add([]byte(everyX))
	f.Fuzz(checkAnyModel)
}
