package cli

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/corpus"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kazami": Main})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// standIns copies the demos into a folder, with the mascot also under the names that examples use.
func standIns(folder string) error {
	if err := os.CopyFS(folder, assets.Demos()); err != nil {
		return err
	}
	for name, source := range map[string]string{"hero.pmd": "mascot.pmd", "hero.pmx": "mascot.pmd", "dance.vmd": "walk.vmd"} {
		data, err := fs.ReadFile(assets.Demos(), source)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { return standIns(env.WorkDir) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// refused PATTERN ARGS... wants status 2, no results and one line that matches.
			"refused": func(script *testscript.TestScript, _ bool, args []string) {
				err := script.Exec("kazami", args[1:]...)
				complaint := script.ReadFile("stderr")
				if err == nil || err.Error() != "exit status 2" || script.ReadFile("stdout") != "" ||
					strings.Count(complaint, "\n") != 1 || !strings.Contains(complaint, args[0]) {
					script.Fatalf("got %v and %q", err, complaint)
				}
			},
		},
	})
}

func output[T any](t *testing.T, args ...string) (decoded T) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := Run(args, &stdout, &stderr); status != exitDone {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	must(t, json.Unmarshal(stdout.Bytes(), &decoded))
	return decoded
}

type traceOutput struct {
	Frames []struct {
		Step  int
		Bones map[string]struct {
			P [3]float64
			Q [4]float64
		}
		Morphs map[string]float64
	}
}

func TestTraceIsInWorldSpaceAndFileCoordinates(t *testing.T) {
	trace := output[traceOutput](t, "trace", "--steps", "10", "--every", "4",
		"--cue", "3 MODEL_ADD|a|demo:/mascot.pmd|1,0,50", "--cue", "8 MODEL_BINDFACE|a|まばたき|0.5")
	if frames := trace.Frames; len(frames) != 3 || frames[2].Step != 8 || len(frames[0].Bones) != 0 || frames[2].Morphs["まばたき"] != 0.5 {
		t.Fatalf("frames %+v", frames)
	}
	if centre := trace.Frames[1].Bones["センター"]; centre.P[0] != 1 || math.Abs(centre.P[2]+50) > 1 || centre.Q != [4]float64{0, 0, 0, 1} {
		t.Errorf("centre %+v", centre)
	}
}

func TestInfoGivesTheCorpusCounts(t *testing.T) {
	table, err := os.ReadFile(corpus.Path(t, "corpus/counts.tsv"))
	must(t, err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")
	columns, described := strings.Split(rows[0], "\t"), map[string]bool{}
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		if kind := cells[1]; !described[kind] { // package loaders checks every file
			described[kind] = true
			got := output[map[string]json.RawMessage](t, "info", "--json", corpus.Path(t, "corpus/"+cells[0]))
			for i, cell := range cells {
				if _, err := strconv.Atoi(cell); err == nil && string(got[columns[i]]) != cell {
					t.Errorf("%s: %s is %s, want %s", cells[0], columns[i], got[columns[i]], cell)
				}
			}
		}
	}
}

func TestAnyWholeNumberIsASeed(t *testing.T) {
	poses := map[[3]float64]bool{}
	for _, seed := range []string{"-1", "7", "20261225070000"} {
		trace := output[traceOutput](t, "trace", "demo:/mascot.pmd", "--steps", "0", "--seed", seed, "--cue", "0 WIND_PRESET|*|Storm")
		poses[trace.Frames[0].Bones["左ツインテ髪先"].P] = true
	}
	if len(poses) != 3 {
		t.Errorf("three seeds give %v", poses)
	}
}
