package pmx_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmx"
)

var format = filetest.Format[pmx.Model]{Decode: pmx.Decode, Encode: pmx.Encode, Generate: generate}

func generate(random *rand.Rand) *pmx.Model {
	m := filetest.Random[pmx.Model](random)
	m.Version, m.ExtraUVs, m.Comment = 2.1, m.ExtraUVs%5, m.Comment+"头发\r\n🌬"
	if random.IntN(2) == 0 {
		m.Version, m.SoftBodies = 2, nil
	}
	for _, width := range []*uint8{&m.VertexWidth, &m.TextureWidth, &m.MaterialWidth, &m.BoneWidth, &m.MorphWidth, &m.BodyWidth} {
		*width = 1 << random.IntN(3)
	}
	for i := range m.Vertices {
		trimVertex(&m.Vertices[i], m.ExtraUVs)
	}
	for i := range m.Bones {
		m.Bones[i].Flags = uint16(random.Uint32())
		trimBone(&m.Bones[i])
	}
	for i := range m.Morphs {
		trimMorph(&m.Morphs[i])
	}
	return m
}

func zeroUnless[T any](stored bool, fields ...*T) {
	for _, field := range fields {
		if !stored {
			*field = *new(T)
		}
	}
}

func trimVertex(v *pmx.Vertex, extraUVs uint8) {
	v.Skinning %= 5
	clear(v.Bones[[]int{1, 2, 4, 2, 4}[v.Skinning]:])
	clear(v.Weights[[]int{0, 1, 4, 1, 4}[v.Skinning]:])
	clear(v.Extra.UVs[extraUVs:])
	zeroUnless(v.Skinning == pmx.SDEF, &v.Extra.C, &v.Extra.R0, &v.Extra.R1)
	zeroUnless(v.Skinning == pmx.SDEF || extraUVs > 0, &v.Extra)
}

func trimBone(b *pmx.Bone) {
	has := func(flags uint16) bool { return b.Flags&flags != 0 }
	zeroUnless(has(pmx.TailIsBone), &b.TailBone)
	zeroUnless(!has(pmx.TailIsBone), &b.TailOffset)
	zeroUnless(has(pmx.InheritsRotation|pmx.InheritsTranslation), &b.Source)
	zeroUnless(has(pmx.InheritsRotation|pmx.InheritsTranslation), &b.Ratio)
	zeroUnless(has(pmx.HasFixedAxis), &b.FixedAxis)
	zeroUnless(has(pmx.HasLocalAxes), &b.LocalX, &b.LocalZ)
	zeroUnless(has(pmx.HasOutsideParent), &b.OutsideKey)
	zeroUnless(has(pmx.HasIK), &b.IK)
	for i, link := range b.IK.Links {
		zeroUnless(link.Limited, &b.IK.Links[i].Min, &b.IK.Links[i].Max)
	}
}

func trimMorph(m *pmx.Morph) {
	m.Kind %= 11
	zeroUnless(m.Kind == pmx.GroupMorph || m.Kind == pmx.FlipMorph, &m.Members)
	zeroUnless(m.Kind == pmx.VertexMorph, &m.Vertices)
	zeroUnless(m.Kind == pmx.BoneMorph, &m.Bones)
	zeroUnless(pmx.UVMorph <= m.Kind && m.Kind <= pmx.ExtraUV4Morph, &m.UVs)
	zeroUnless(m.Kind == pmx.MaterialMorph, &m.Materials)
	zeroUnless(m.Kind == pmx.ImpulseMorph, &m.Impulses)
}

func TestRoundTrip(t *testing.T) { format.RoundTrip(t) }
func FuzzDecode(f *testing.F)    { format.Fuzz(f) }

func TestTruncation(t *testing.T) {
	format.Truncations(t, func(cut []byte, m *pmx.Model) bool {
		return m.Version > 2 && format.Reencodes(append(bytes.Clone(cut), 0, 0, 0, 0), m) // it ends before the soft bodies
	})
}

func TestRealFilesAreWrittenBackByteForByte(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".pmx") {
		data, _ := os.ReadFile(name)
		if model, err := pmx.Decode(data); err != nil || !format.Reencodes(data, model) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

// rareRecords is a file of the records that few models have, written out field by field.
func rareRecords(t *testing.T) []byte {
	const none, one = uint32(0), uint32(1)
	return filetest.Pack(t,
		"PMX ", float32(2.1), []byte{9, 1, 1, 1, 1, 1, 2, 1, 1, 0xEE}, uint32(3), "風", none, none, none,
		uint32(2), // vertices
		[8]float32{1}, [4]float32{5, 6, 7, 8}, byte(3), []int16{300, -1}, []float32{0.25, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0.5},
		[12]float32{}, byte(4), []int16{1, 2, 3, 4}, []float32{0.1, 0.2, 0.3, 0.4, 1},
		uint32(3), []byte{0, 128, 255}, none, none,
		one, none, none, [3]float32{}, int16(-1), int32(2), uint16(0x2401), int16(7), [3]float32{0, 1, 0}, int32(9), // a bone
		uint32(3), // morphs
		none, none, []byte{4, 9}, one, int8(1), float32(0.5),
		none, none, []byte{4, 10}, one, int8(2), true, []float32{1, 2, 3, 4, 5, 6},
		none, none, []byte{4, 4}, one, byte(200), []float32{1, 2, 3, 4},
		none, none, none, none,
	)
}

func TestRareRecords(t *testing.T) {
	format.Expect(t, rareRecords(t), &pmx.Model{
		Header: pmx.Header{Version: 2.1, UTF8: true, ExtraUVs: 1, VertexWidth: 1, TextureWidth: 1, MaterialWidth: 1, BoneWidth: 2, MorphWidth: 1, BodyWidth: 1},
		Names:  pmx.Names{Name: "風"},
		Vertices: []pmx.Vertex{
			{Position: [3]float32{1}, Skinning: pmx.SDEF, Bones: [4]int32{300, -1}, Weights: [4]float32{0.25}, EdgeScale: 0.5, Extra: &pmx.VertexExtra{
				UVs: [4][4]float32{{5, 6, 7, 8}}, C: [3]float32{1, 2, 3}, R0: [3]float32{4, 5, 6}, R1: [3]float32{7, 8, 9},
			}},
			{Skinning: pmx.QDEF, Bones: [4]int32{1, 2, 3, 4}, Weights: [4]float32{0.1, 0.2, 0.3, 0.4}, EdgeScale: 1, Extra: &pmx.VertexExtra{}},
		},
		Indices: []uint32{0, 128, 255},
		Bones:   []pmx.Bone{{Parent: -1, Layer: 2, Flags: 0x2401, TailBone: 7, FixedAxis: [3]float32{0, 1, 0}, OutsideKey: 9}},
		Morphs: []pmx.Morph{
			{Panel: 4, Kind: pmx.FlipMorph, Members: []pmx.Member{{Morph: 1, Weight: 0.5}}},
			{Panel: 4, Kind: pmx.ImpulseMorph, Impulses: []pmx.Impulse{{Body: 2, Local: true, Velocity: [3]float32{1, 2, 3}, Torque: [3]float32{4, 5, 6}}}},
			{Panel: 4, Kind: pmx.ExtraUV1Morph, UVs: []pmx.UVOffset{{Vertex: 200, Offset: [4]float32{1, 2, 3, 4}}}},
		},
	})
}

func TestFaultsGiveTheirPlace(t *testing.T) {
	for _, test := range []struct {
		offset int
		value  byte
		want   string
	}{
		{0, 'Q', "header, offset 0: not a PMX file"},
		{6, 0x46, "header, offset 4: version 3.1 is not supported, only 2.0 and 2.1"},
		{8, 7, "header, offset 8: 7 settings where there must be 8"},
		{9, 2, "header, offset 9: unknown text encoding 2"},
		{10, 5, "header, offset 10: 5 extra UVs where there can be 4"},
		{14, 3, "header, offset 14: an index width of 3 is not 1, 2 or 4"},
		{40, 0xFF, "vertices, offset 37: a count of 4278190082 needs more than"},
		{89, 5, "vertices, offset 89: unknown kind of skinning 5"},
	} {
		data := rareRecords(t)
		data[test.offset] = test.value
		if _, err := pmx.Decode(data); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEncodeRefusesWhatCannotBeStored(t *testing.T) {
	for want, model := range map[string]*pmx.Model{
		"256 does not fit in 8 bits": {Header: pmx.Header{VertexWidth: 1}, Indices: []uint32{256}},
		"128 does not fit in 8 bits": {Header: pmx.Header{BoneWidth: 1}, Bones: []pmx.Bone{{Parent: 128}}},
		"they need version 2.1":      {SoftBodies: make([]pmx.SoftBody, 1)},
		"is not 1, 2 or 4":           {Header: pmx.Header{BoneWidth: 9}},
	} {
		if _, err := pmx.Encode(model); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
