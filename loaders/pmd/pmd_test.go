package pmd_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmd"
)

var format = filetest.Format[pmd.Model]{Decode: pmd.Decode, Encode: pmd.Encode, Generate: generate}

func generate(random *rand.Rand) *pmd.Model {
	m := filetest.Random[pmd.Model](random)
	names := func(count int) (list []string) {
		for range count {
			list = append(list, *filetest.Random[string](random))
		}
		return list
	}
	m.English.Bones, m.English.Morphs, m.English.Groups = names(len(m.Bones)), names(len(m.Morphs)-1), names(len(m.Groups))
	m.MissingSections = max(0, random.IntN(9)-4)
	if m.MissingSections >= 1 {
		m.Joints = nil
	}
	if m.MissingSections >= 2 {
		m.Bodies = nil
	}
	if m.MissingSections >= 3 {
		m.Toons = [10]string{}
	}
	if m.MissingSections == 4 || random.IntN(2) == 0 {
		m.English = nil
	}
	return m
}

func TestRoundTrip(t *testing.T)  { format.RoundTrip(t) }
func TestTruncation(t *testing.T) { format.Truncations(t, format.Reencodes) }
func FuzzDecode(f *testing.F)     { format.Fuzz(f) }

func TestRealFilesRoundTrip(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".pmd") {
		data, _ := os.ReadFile(name)
		model, err := pmd.Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		again, err := pmd.Encode(model)
		if err != nil || len(again) != len(data) { // only what follows a name's end may differ
			t.Fatalf("%s: %d bytes became %d: %v", name, len(data), len(again), err)
		}
		format.Expect(t, again, model)
	}
}

func TestEncodeRefusesWhatCannotBeStored(t *testing.T) {
	for want, model := range map[string]*pmd.Model{
		"256 does not fit in 8 bits":         {MorphMenu: make([]uint16, 256)},
		"0 entries where the format needs 1": {Bones: make([]pmd.Bone, 1), English: &pmd.English{}},
	} {
		if _, err := pmd.Encode(model); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
