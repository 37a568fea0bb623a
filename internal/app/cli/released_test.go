package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/sim"
)

// The files in testdata/release1 and release2 were made by those releases, and must never be edited.
// Hair and cloth may move differently now, except under the Kawaii solver as release 2 set it up.
func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	root := t.TempDir()
	for release, shots := range map[string]int{"release1": 3, "release2": 2} {
		must(t, os.CopyFS(filepath.Join(root, release), os.DirFS("testdata/"+release)))
		t.Run(release, func(t *testing.T) {
			t.Parallel() // once both are copied
			in := func(name string) string { return filepath.Join(root, release, name) }
			doc, err := engine.Open(capture.NewCache(), in("tuned.kazami.toml"))
			must(t, err)
			if kawaii := doc.SolverOf("") == sim.Kawaii; kawaii != (release == "release1") {
				t.Errorf("the solver is %v", doc.SolverOf(""))
			}
			saved, err := doc.Encode(in("saved.kazami.toml"))
			must(t, err)
			must(t, os.WriteFile(in("saved.kazami.toml"), saved, 0o666))
			keepsValues(t, in("tuned.kazami.toml"), in("saved.kazami.toml"))
			for _, name := range []string{"tuned.kazami.toml", "saved.kazami.toml"} {
				samePoses(t, in("tuned.poses.json"), false, in(name), "--cue", "30 KEY|1")
			}
			samePoses(t, in("take.poses.json"), release == "release2", in("take.cues"))
			findsBaselines(t, in("suite.toml"), shots)
		})
	}
}

// keepsValues compares two scene files as TOML, apart from the keys that only told releases apart.
func keepsValues(t *testing.T, storedFile, savedFile string) {
	t.Helper()
	var trees [2]map[string]any
	for i, file := range []string{storedFile, savedFile} {
		data, err := os.ReadFile(file)
		must(t, err)
		must(t, toml.Unmarshal(data, &trees[i]))
	}
	if !holds(trees[1], trees[0]) {
		t.Errorf("saving turned\n%v\ninto\n%v", trees[0], trees[1])
	}
}

func holds(saved, stored any) bool {
	switch stored := stored.(type) {
	case map[string]any:
		table, _ := saved.(map[string]any)
		for key, value := range stored {
			if key != "version" && key != "locked" && !holds(table[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := saved.([]any)
		return !slices.ContainsFunc(stored, func(want any) bool {
			return !slices.ContainsFunc(list, func(have any) bool { return holds(have, want) })
		})
	}
	return fmt.Sprint(saved) == fmt.Sprint(stored)
}

func samePoses(t *testing.T, file string, withHair bool, args ...string) {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	var want traceOutput
	must(t, json.Unmarshal(data, &want))
	got := output[traceOutput](t, append([]string{"trace", "--steps", "190", "--every", "95"}, args...)...)
	if len(got.Frames) != len(want.Frames) {
		t.Fatalf("%v: %d frames", args, len(got.Frames))
	}
	body := []string{"センター", "頭", "左ひじ", "右ひじ", "左足首", "右足首"}
	for i := 1; i < len(want.Frames); i++ { // at step 0, release 1 showed the rest pose
		for name, bone := range want.Frames[i].Bones {
			have := got.Frames[i].Bones[name]
			off := math.Hypot(math.Hypot(have.P[0]-bone.P[0], have.P[1]-bone.P[1]), have.P[2]-bone.P[2])
			if (withHair || slices.Contains(body, name)) && !(off <= 1e-4) {
				t.Fatalf("%v: step %d: %s is %g units from %s", args, want.Frames[i].Step, name, off, file)
			}
		}
	}
}

// findsBaselines wants each shot compared with its baseline, and one without physics to pass.
func findsBaselines(t *testing.T, suite string, count int) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	var results struct {
		Shots []struct{ Name, Status string }
	}
	status := Run([]string{"check", suite, "--json", "-", "--report", filepath.Join(t.TempDir(), "report")}, &stdout, &stderr)
	if err := json.Unmarshal(stdout.Bytes(), &results); err != nil || status > exitDifferences || len(results.Shots) != count {
		t.Fatalf("status %d, %v: %v\n%s", status, err, results, &stderr)
	}
	for _, shot := range results.Shots {
		if shot.Status != "passed" && (shot.Status != "failed" || shot.Name == "body") {
			t.Errorf("%s: %s", shot.Name, shot.Status)
		}
	}
}
