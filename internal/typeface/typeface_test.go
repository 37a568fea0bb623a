package typeface_test

import (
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
