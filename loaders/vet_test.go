package loaders_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
)

func checkAgrees[T any](t *testing.T, data []byte, stride int, decode func([]byte) (*T, error), check func(io.ReaderAt, int) error) {
	t.Helper()
	for size := len(data); size >= 0; size -= stride {
		_, want := decode(data[:size])
		if got := check(bytes.NewReader(data), size); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%.3s cut to %d bytes: got %v, want %v", data, size, got, want)
		}
	}
}

func TestCheckingPiecemealFindsWhatDecodingDoes(t *testing.T) {
	checkAgrees(t, everyPMD(), 7, pmd.Decode, pmd.Check)
	checkAgrees(t, everyPMX(), 1, pmx.Decode, pmx.Check)
	checkAgrees(t, everyVMD(), 1, vmd.Decode, vmd.Check)

	// Records of varying size, over several pieces.
	model := &pmx.Model{Vertices: slices.Repeat([]pmx.Vertex{{Skinning: pmx.BDEF1}, {Skinning: pmx.SDEF}}, 10_000)}
	checkAgrees(t, must(pmx.Encode(model)), 99_991, pmx.Decode, pmx.Check)
}

func TestAVeryLargeDamagedFileIsNeverHeld(t *testing.T) {
	const keys, keyBytes, firstKey = 2_000_000, 111, 54
	header := filetest.Pack(t, filetest.Padded("Vocaloid Motion Data 0002", 50), uint32(keys))
	for _, file := range []struct {
		name string
		head []byte
		want string
	}{
		{"cut.vmd", header, "morph keys, offset 222000054: the file ends too early"},
		{"huge.fst", []byte("0 1 <eps> <eps>\n"), "its 222000056 bytes are too many for anything but a model, a motion, a picture or a sound"},
	} {
		name := filepath.ToSlash(filepath.Join(t.TempDir(), file.name))
		err := errors.Join(os.WriteFile(name, file.head, 0o600), os.Truncate(name, firstKey+keys*keyBytes+2))
		if err != nil {
			t.Fatal(err)
		}
		allocated := filetest.Allocated(func() { _, err = loaders.Disk{}.ReadFile(name) })
		if err == nil || err.Error() != name+": "+file.want || allocated > 1<<20 {
			t.Errorf("got %v after allocating %d bytes, want %s", err, allocated, file.want)
		}
	}
}

func TestALongSongIsRead(t *testing.T) {
	name := filepath.ToSlash(filepath.Join(t.TempDir(), "concert.flac"))
	if err := errors.Join(os.WriteFile(name, []byte("fLaC"), 0o600), os.Truncate(name, 129<<20)); err != nil {
		t.Fatal(err)
	}
	same(t, "its bytes", len(must(loaders.Disk{}.ReadFile(name))), 129<<20)
}
