package typeface_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/kazami/kazami/internal/typeface"
)

func TestFallsBackPastUnusableFiles(t *testing.T) {
	folder := t.TempDir()
	damaged, good := filepath.Join(folder, "damaged.ttf"), filepath.Join(folder, "go.ttf")
	for name, data := range map[string][]byte{damaged: goregular.TTF[:100], good: goregular.TTF} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	set := typeface.NewSet(filepath.Join(folder, "absent.ttf"), damaged, folder, good)
	const gopher = '\uf800' // only the Go fonts have it
	for letter, want := range map[rune]string{'a': "", '風': "", gopher: good, '\U0001F600': ""} {
		if got := set.For(letter).File; got != want {
			t.Errorf("%q comes from %q, want %q", letter, got, want)
		}
	}
	if set.Lacks() {
		t.Error("a CJK font is asked for although no name needed one")
	}
	if set.For('한'); !set.Lacks() {
		t.Error("Hangul went missing unnoticed")
	}
}

func TestReadsCollectionsWithUnalignedTables(t *testing.T) {
	const shift = 17
	data := append([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x11\x00"), goregular.TTF...)
	for table := range int(binary.BigEndian.Uint16(goregular.TTF[4:])) {
		offset := data[shift+12+16*table+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+shift)
	}
	name := filepath.Join(t.TempDir(), "odd.ttc")
	for _, length := range []int{len(data), 5000, 40, 14} {
		if err := os.WriteFile(name, data[:length], 0o600); err != nil {
			t.Fatal(err)
		}
		if read := typeface.NewSet(name).For('\uf800').File == name; read != (length == len(data)) {
			t.Errorf("%d of %d bytes: read is %v", length, len(data), read)
		}
	}
}
