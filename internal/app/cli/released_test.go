package cli

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/scene"
)

// The files in testdata/release1 were made by release 1, and must never be edited.
func TestWhatRelease1StoredStillGivesItsResults(t *testing.T) {
	t.Run("own", func(t *testing.T) {
		folder := t.TempDir()
		must(t, os.CopyFS(folder, os.DirFS("testdata/release1")))
		checkRelease(t, folder)
	})
	t.Run("real models", func(t *testing.T) {
		root := t.TempDir()
		must(t, os.CopyFS(filepath.Join(root, "released"), os.DirFS(corpus.Path(t, "released"))))
		if err := os.Symlink(corpus.Path(t, "corpus"), filepath.Join(root, "corpus")); err != nil {
			t.Skip(err)
		}
		checkRelease(t, filepath.Join(root, "released", "1"))
	})
}

func checkRelease(t *testing.T, folder string) {
	t.Chdir(folder)
	samePoses(t, "tuned.poses.json", "tuned.kazami.toml", "--cue", "30 KEY|1")

	doc, err := scene.Open(capture.NewCache(), "tuned.kazami.toml")
	must(t, err)
	saved, err := doc.Encode("saved.kazami.toml")
	must(t, err)
	must(t, os.WriteFile("saved.kazami.toml", saved, 0o666))
	samePoses(t, "tuned.poses.json", "saved.kazami.toml", "--cue", "30 KEY|1")

	take, err := os.ReadFile("take.cues")
	must(t, err)
	args := []string{"--cues", "take.cues"}
	for line := range strings.Lines(string(take)) {
		if input, found := strings.CutPrefix(line, "#   "); found {
			args = append(args, strings.TrimSpace(input))
		}
	}
	samePoses(t, "take.poses.json", args...)

	var printed bytes.Buffer
	if status := Run([]string{"check", "suite.toml"}, &printed, &printed); status != exitDone {
		t.Errorf("check: status %d\n%s", status, &printed)
	}
}

func samePoses(t *testing.T, file string, args ...string) {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	var want traceOutput
	must(t, json.Unmarshal(data, &want))
	got := output[traceOutput](t, append([]string{"trace", "--steps", "190", "--every", "95"}, args...)...)
	if len(got.Frames) != len(want.Frames) {
		t.Fatalf("%v: %d frames", args, len(got.Frames))
	}
	for i, frame := range want.Frames {
		for name, bone := range frame.Bones {
			have := got.Frames[i].Bones[name]
			if off := math.Hypot(math.Hypot(have.P[0]-bone.P[0], have.P[1]-bone.P[1]), have.P[2]-bone.P[2]); !(off <= 1e-4) {
				t.Fatalf("%v: step %d: %s is %g units from %s", args, frame.Step, name, off, file)
			}
		}
	}
}
