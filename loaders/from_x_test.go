package loaders_test

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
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

// binaryX returns everyX in the binary form, with floats of that many bits.
func binaryX(bits int) string {
	le, out := binary.LittleEndian, fmt.Appendf(nil, "xof 0303bin %04d", bits)
	source := `template Vector { <> FLOAT x } Material Glass { f:0,0,1,.5,5,0,0,0,0,0,0 }
		Frame Outer { FrameTransformMatrix { f:0,0,-1,0,0,1,0,0,1,0,0,0,0,0,0,1 } Frame { FrameTransformMatrix { f:1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1 }
		Mesh 板 { <> i:4 f:-1,2,0,1,2,0,1,0,0,-1,0,0 i:2,3,2,1,0,4,0,1,2,3
		MeshMaterialList { i:2,2,1,0 Material { f:1,0,0,1,5,.1,.2,.3,.5,0,0 TextureFilename { s:tex\表.png*gloss.spa } } { Glass } }
		MeshNormals { i:2 f:0,0,-1,0,0,1 i:2,3,1,1,1,4,0,0,0,0 } MeshTextureCoords { i:4 f:0,0,1,0,1,1,0,1 } } } }`
	for word := range strings.FieldsSeq(source) {
		kind, content, _ := strings.Cut(must(japanese.ShiftJIS.NewEncoder().String(word)), ":")
		numbers := strings.Split(content, ",")
		switch token := map[string]uint16{"{": 10, "}": 11, "template": 31, "FLOAT": 42, "i": 6, "f": 7}[kind]; {
		case kind == "<>":
			out = append(le.AppendUint16(out, 5), make([]byte, 16)...)
		case kind == "s":
			out = le.AppendUint16(append(le.AppendUint32(le.AppendUint16(out, 2), uint32(len(content))), content...), 20)
		case token == 0:
			out = append(le.AppendUint32(le.AppendUint16(out, 1), uint32(len(kind))), kind...)
		case content == "":
			out = le.AppendUint16(out, token)
		default:
			out = le.AppendUint32(le.AppendUint16(out, token), uint32(len(numbers)))
			for _, number := range numbers {
				if value := must(strconv.ParseFloat(number, 64)); kind == "i" {
					out = le.AppendUint32(out, uint32(value))
				} else if bits == 32 {
					out = le.AppendUint32(out, math.Float32bits(float32(value)))
				} else {
					out = le.AppendUint64(out, math.Float64bits(value))
				}
			}
		}
	}
	return string(out)
}

// compressedX packs a file in short blocks, of which each may refer to those before.
func compressedX(form, file string) string {
	le, body := binary.LittleEndian, []byte(file[16:])
	out := le.AppendUint32([]byte(file[:8]+form+file[12:16]), uint32(len(file)))
	for at := 0; at < len(body); at += 300 {
		block, packed := body[at:min(at+300, len(body))], bytes.NewBufferString("CK")
		writer := must(flate.NewWriterDict(packed, flate.BestCompression, body[:at]))
		must(must(writer.Write(block)), writer.Close())
		out = append(le.AppendUint16(le.AppendUint16(out, uint16(len(block))), uint16(packed.Len())), packed.Bytes()...)
	}
	return string(out)
}

func TestAnAccessoryIsAMeshTenTimesLarger(t *testing.T) {
	windows := must(japanese.ShiftJIS.NewEncoder().String(strings.ReplaceAll(everyX, "\n", "\r\n")))
	for _, text := range []string{everyX, windows, "\ufeff" + everyX, binaryX(32), binaryX(64), compressedX("tzip", windows), compressedX("bzip", binaryX(32))} {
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
		"xof 0302bin 0032\x07\x00\xff\xff\xff\xff":         "offset 16: the file is cut short",
		"xof 0302bin 0032\x63\x00":                         "offset 16: 99 is no token",
		"xof 0303bzip0032\x01\x00":                         "cut short",
		"xof 0303tzip0032\xff\xff\xff\xff":                 "over the limit of 128 MiB",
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
	f.Add([]byte(binaryX(32)))
	f.Add([]byte(compressedX("bzip", binaryX(32))))
	f.Fuzz(checkAnyModel)
}
