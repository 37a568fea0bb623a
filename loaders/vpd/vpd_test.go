package vpd_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/vpd"
)

var format = filetest.Format[vpd.Pose]{Decode: vpd.Decode, Encode: vpd.Encode, Generate: func(random *rand.Rand) *vpd.Pose {
	pose := filetest.Random[vpd.Pose](random)
	pose.Model += "風" // a few bytes of code page 932 alone can be valid UTF-8
	return pose
}}

func TestRoundTrip(t *testing.T) { format.RoundTrip(t) }

func TestTruncation(t *testing.T) {
	format.Truncations(t, func(cut []byte, pose *vpd.Pose) bool {
		again, err := vpd.Encode(pose)
		return err == nil && strings.TrimSpace(string(again)) == strings.TrimSpace(string(cut))
	})
}

const sample = `Vocaloid Pose Data file

風;見.osm;		// 親
1;

Bone0{リボン {右}
  1.0,-2,3e0;	// trans {x,y,z}
  0,0,0,1;
}
Morph0{まばたき
  0.5;
}
`

func TestSpellings(t *testing.T) {
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(sample)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for name, text := range map[string]string{
		"UTF-8": sample, "UTF-16": wide, "BOM": "\uFEFF" + sample, "Shift_JIS": shiftJIS,
		"CRLF":             strings.ReplaceAll(shiftJIS, "\n", "\r\n"),
		"loose":            "\n" + strings.NewReplacer(",", "\u3000, ", "0{", "0 { ", "1;", "1 ;").Replace(sample) + "\x00",
		"half a character": strings.Replace(shiftJIS, "\n  0.5", "\x82\r\n  0.5", 1),
		"a low count":      strings.Replace(sample, "\n1;", "\n0;", 1),
	} {
		t.Run(name, func(t *testing.T) {
			if !vpd.Detect([]byte(text)) {
				t.Error("not detected")
			}
			format.Expect(t, []byte(text), &vpd.Pose{
				Model:  "風;見",
				Bones:  []vpd.Bone{{Name: "リボン {右}", Position: [3]float32{1, -2, 3}, Rotation: [4]float32{0, 0, 0, 1}}},
				Morphs: []vpd.Morph{{Name: "まばたき", Weight: 0.5}},
			})
		})
	}
}

func TestFaultsGiveTheirLine(t *testing.T) {
	for _, test := range []struct{ from, to, want string }{
		{"-2", "two", `bones, offset 72: line 7: expected a number, found "two,3e0;`},
		{"0,0,0,1", "0,0,1", `bones, offset 103: line 8: expected ",", found ";"`},
		{"\n1;", "\n2;", "the file ends after 1 of the 2 bones that its header counts"},
		{"Morph0", "Face0", `line 10: expected "Bone" or "Morph"`},
	} {
		_, err := vpd.Decode([]byte(strings.Replace(sample, test.from, test.to, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEncodeRefusesNamesThatWouldBreakTheFile(t *testing.T) {
	for _, name := range []string{"a\nb", "a//b"} {
		if _, err := vpd.Encode(&vpd.Pose{Morphs: []vpd.Morph{{Name: name}}}); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := vpd.Decode(data)
		filetest.CheckFault(t, err)
	})
}
