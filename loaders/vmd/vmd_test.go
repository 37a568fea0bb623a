package vmd_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/vmd"
)

var format = filetest.Format[vmd.Motion]{Decode: vmd.Decode, Encode: vmd.Encode, Generate: generate}

func generate(random *rand.Rand) *vmd.Motion {
	m := filetest.Random[vmd.Motion](random)
	m.MissingSections = max(0, random.IntN(11)-5)
	drop := []func(){
		func() { m.Switch = nil }, func() { m.Shadow = nil }, func() { m.Light = nil }, func() { m.Camera = nil }, func() { m.Morphs = nil },
	}
	for _, section := range drop[:m.MissingSections] {
		section()
	}
	for i := range m.Camera {
		if k := &m.Camera[i]; m.Old {
			k.Curves, k.FieldOfView, k.Orthographic = six(k.Curves[0]), 30, false
		}
	}
	return m
}

func six(c vmd.Curve) [6]vmd.Curve { return [6]vmd.Curve{c, c, c, c, c, c} }

func TestRoundTrip(t *testing.T) { format.RoundTrip(t) }
func FuzzDecode(f *testing.F)    { format.Fuzz(f) }

func TestTruncation(t *testing.T) {
	format.Truncations(t, func(cut []byte, m *vmd.Motion) bool {
		return format.Reencodes(cut, m) || m.Old && len(m.Camera) > 0 // a cut can leave camera keys of the shorter kind
	})
}

func TestRealFilesRoundTrip(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".vmd") {
		data, _ := os.ReadFile(name)
		motion, err := vmd.Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		again, err := vmd.Encode(motion)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		format.Expect(t, again, motion)
	}
}

func TestCurvesAreWrittenAsMMDLaysThemOut(t *testing.T) {
	key := vmd.BoneKey{Curves: [4]vmd.Curve{{1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15}, {4, 8, 12, 16}}, Keyed: true}
	data, err := vmd.Encode(&vmd.Motion{Bones: []vmd.BoneKey{key}, MissingSections: 5})
	want := []byte{
		1, 2, 0x63, 0x0F, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
		2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 0,
		3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 0, 0,
		4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 0, 0, 0,
	}
	if err != nil || !bytes.HasSuffix(data, want) {
		t.Errorf("got %v, %v", data, err)
	}
}

func TestCameraKeys(t *testing.T) {
	const none, one = uint32(0), uint32(1)
	key := vmd.CameraKey{Frame: 7, Distance: -45, Target: [3]float32{1, 2, 3}, Rotation: [3]float32{4, 5, 6}, FieldOfView: 30}
	placement := filetest.Pack(t, none, none, one, key.Frame, key.Distance, key.Target, key.Rotation)
	oldHeader := append(filetest.Padded("Vocaloid Motion Data file", 30), "tenletters"...)
	newHeader := append(filetest.Padded("Vocaloid Motion Data 0002\x00JKLM", 30), filetest.Padded("tenletters", 20)...)
	for name, test := range map[string]struct {
		header, tail []byte
		curve        vmd.Curve
	}{
		"new":                 {newHeader, append(bytes.Repeat([]byte{1, 2, 3, 4}, 6), 30, 0, 0, 0, 0), vmd.Curve{1, 3, 2, 4}},
		"old":                 {oldHeader, []byte{1, 2, 3, 4}, vmd.Curve{1, 3, 2, 4}},
		"old without a curve": {oldHeader, nil, vmd.Curve{20, 20, 107, 107}},
	} {
		t.Run(name, func(t *testing.T) {
			key.Curves = six(test.curve)
			format.Expect(t, filetest.Pack(t, test.header, placement, test.tail, one, [28]byte{}), &vmd.Motion{
				Old: name != "new", Model: "tenletters", Camera: []vmd.CameraKey{key}, Light: []vmd.LightKey{{}}, MissingSections: 2,
			})
		})
	}
}
