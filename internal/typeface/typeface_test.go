package typeface_test

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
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

func TestLines(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "",
		"a hero.pmx is  here ": "a|hero.pmx|is  here",
		"abcdefghijk l":        "abcdefgh|ijk l",
		"風を選んでみます。次へ":          "風を選んでみま|す。次へ",
		"これは一つの風「強風」":          "これは一つの風|「強風」",
		"これは大きなスカート":           "これは大きなス|カート",
	} {
		if got := strings.Join(typeface.Lines(text, func(letters []rune) int { return min(len(letters), 8) }), "|"); got != want {
			t.Errorf("%q breaks as %q, want %q", text, got, want)
		}
	}
}

// Where a font is installed does not matter. The set is made once, so the test runs in a process of its own.
func TestFindsAFontOfTheUsers(t *testing.T) {
	const gopher, child = '\uf800', "KAZAMI_TEST_FONT"
	if want := os.Getenv(child); want != "" {
		if got := typeface.System.For(gopher).File; got == "" {
			t.Errorf("%s was not found", want)
		}
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("the user's folder of fonts is known only on Linux")
	}
	data := t.TempDir()
	font := filepath.Join(data, "fonts", "any", "go.ttf")
	if err := errors.Join(os.MkdirAll(filepath.Dir(font), 0o700), os.WriteFile(font, goregular.TTF, 0o600)); err != nil {
		t.Fatal(err)
	}
	run := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	run.Env = []string{child + "=" + font, "XDG_DATA_HOME=" + data, "TMPDIR=" + data} // and no home
	if output, err := run.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}
