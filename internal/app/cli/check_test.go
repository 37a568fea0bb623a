package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/render"
)

func TestCheckCommand(t *testing.T) {
	offscreen, err := render.NewOffscreen()
	if err != nil {
		corpus.Unavailable(t, err)
	}
	offscreen.Close()
	t.Chdir(t.TempDir())
	const defaults = "version = 1\ndefaults = { inputs = ['demo:/mascot.pmd'], size = '160x120' }\n"
	for name, shots := range map[string]string{
		"s.toml":       "shot = [{ name = 'a,b' }, { name = 'c' }]",
		"changed.toml": "shot = [{ name = 'a,b' }, { name = 'c', camera.distance = 20 }]",
		"own.toml":     "baseline_folder = 'own'\nshot = [{ name = 'c', camera.distance = 20 }]",
		"broken.toml":  "shot = [{ name = 'c', inputs = ['gone.pmd'] }]",
	} {
		text := defaults + shots
		if name == "own.toml" {
			text = strings.Replace(text, "version = 1", "version = 2", 1)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		line   string
		status int
		want   string // in the output, or else a file that must exist
	}{
		{"check s.toml", exitDifferences, "2 missing"},
		{"check s.toml --update --filter a,b", exitDone, "baselines/a,b.png"},
		{"shot demo:/mascot.pmd --solver kawaii --size 160x120 -o baselines/c.png", exitDone, "baselines/c.png"},
		{"check s.toml", exitDone, "2 passed"},
		{"check changed.toml --junit out/junit.xml", exitDifferences, "out/junit.xml"},
		{"check changed.toml --shard 1/2", exitDone, "kazami-report/changed-1-of-2.html"},
		{"check changed.toml --shard 2/2 --report out/page.html", exitDifferences, "out/page.html"},
		{"check changed.toml --shard 3/3", exitDone, "nothing to check"},
		{"check changed.toml --skip c --json -", exitDone, `"passed": 1`},
		{"check broken.toml --update", exitFailure, "gone.pmd"},
		{"check s.toml --filter d", exitFailure, `unknown shot "d"`},
		{"check s.toml --shard 0/2", exitFailure, "is not a shard"},
		{"check s.toml --json baselines", exitFailure, "it is a folder"},
		{"check s.toml --junit ./s.toml", exitFailure, "this is the suite"},
		{"check s.toml --skip c --report baselines/c.png", exitFailure, "this is a baseline"},
		{"check s.toml --json changed.toml", exitFailure, "not written over"},
		{"check s.toml --json both --junit both", exitFailure, "this is the JUnit report"},
		{"report kazami-report/changed-1-of-2.html -o merged", exitFailure, "shard 2/2 is missing"},
		{"report kazami-report/changed-1-of-2.html out -o merged", exitDifferences, "changed.toml: 1 failed, 1 passed"},
		{"report merged -o merged", exitDifferences, "merged/changed.junit.xml"},
		{"report baselines -o merged", exitFailure, "baselines holds no report"},
		{"report s.toml -o merged", exitFailure, "neither a folder nor a whole zip"},
		{"accept s.toml --from merged", exitFailure, "no report of s.toml, only of changed.toml"},
		{"accept changed.toml --from merged", exitFailure, "is a baseline of"},
		{"check own.toml --report out", exitDifferences, "out/own_files/actual/c.png"},
		{"accept own.toml --from out", exitDone, "baselines/own/c.png"},
		{"check own.toml --cache .cache --update-failed --json kazami-report/own.report.json", exitDone, "1 passed"},
		{"check own.toml --cache .cache --report -", exitDone, "c (cached)"},
		{"check own.toml --update --update-failed", exitFailure, "can't be used together"},
		{"check own.toml --junit kazami-report/own.report.json", exitFailure, "not written over"},
		{"check absent.toml", exitFailure, "absent.toml"},
		{"check s.toml", exitDone, "2 passed"},
	} {
		var stdout, stderr strings.Builder
		status := Run(strings.Fields(step.line), &stdout, &stderr)
		_, absent := os.Stat(step.want)
		if status != step.status || absent != nil && !strings.Contains(stdout.String()+stderr.String(), step.want) {
			t.Errorf("%s: status %d, want %d and %q\n%s%s", step.line, status, step.status, step.want, &stdout, &stderr)
		}
		if strings.HasSuffix(step.line, "--json -") && !json.Valid([]byte(stdout.String())) {
			t.Errorf("%s: standard output is not only JSON: %s", step.line, &stdout)
		}
	}
}
