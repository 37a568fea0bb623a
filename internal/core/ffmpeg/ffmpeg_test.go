package ffmpeg

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestItIsFoundBesideTheProgram(t *testing.T) {
	self, _ := os.Executable()
	beside := filepath.Join(filepath.Dir(self), "ffmpeg"+strings.TrimPrefix(filepath.Ext(self), ".test"))
	if err := os.WriteFile(beside, nil, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Remove(beside) })
	if command, err := Command(t.Context()); err != nil || command.Path != beside {
		t.Errorf("found %v, %v", command, err)
	}
}
