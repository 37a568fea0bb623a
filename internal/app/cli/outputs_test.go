package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/kazami/kazami/internal/corpus"
)

const tiny = " hero.pmd --no-physics "

// writers has, for each command, the lines that write a file, which is their last word.
var writers = map[string][]string{
	"shot":   {"shot" + tiny + "--size 8x8 -o out.png"},
	"render": {"render" + tiny + "--size 8x8 --duration 2 -o out.gif", "render" + tiny + "--size 8x8 --duration 2 -o out.mp4", "render" + tiny + "--size 8x8 --duration 2 -o out.webm"},
	"bake":   {"bake" + tiny + "--duration 2 -o out.vmd", "bake" + tiny + "--duration 2 -o out.glb"},
	"unreal": {"unreal hero.pmd -o out.txt"},
	"run":    {"run" + tiny + "--duration 1 --record take.txt"},
	"clips":  {"clips" + tiny + "--duration 1 --min-size 999 --fix -o out.kazami.toml"},
	"check":  {"check suite.toml --update --report out.html", "check suite.toml --junit out.xml", "check suite.toml --json out.json"},
	"report": {"report kazami-report -o . summary.md", "report kazami-report -o . suite.html", "report kazami-report -o . suite.junit.xml"},
	"open":   nil, // package workspace tests what the window writes
	"accept": nil, // it writes only baselines
	"trace":  nil, "info": nil, "bench": nil,
}

func runLine(line string, stdout io.Writer) (status int, complaint string) {
	var stderr bytes.Buffer
	words := strings.Fields(line)
	if words[0] == "report" { // it chooses the name
		words = words[:4]
	}
	return Run(words, stdout, &stderr), stderr.String()
}

func inFolderWithSuite(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, standIns("."))
	must(t, os.WriteFile("suite.toml", []byte("version = 2\n[[shot]]\nname = 'a'\ninputs = ['hero.pmd']\nphysics = false\nsize = '32x32'\n"), 0o666))
	if status, complaint := runLine("check suite.toml --update", io.Discard); status != exitDone {
		corpus.Unavailable(t, errors.New(complaint))
	}
}

func TestNoCommandReplacesOtherWork(t *testing.T) {
	inFolderWithSuite(t)
	must(t, os.WriteFile("notes.md", []byte("# Notes\n"), 0o666))
	must(t, os.WriteFile("blender.glb", []byte(`glTF{"asset":{"generator":"Blender"}}`), 0o666))
	for _, command := range kong.Must(&commands{}, kong.Vars{"version": ""}).Model.Children {
		lines, listed := writers[command.Name]
		if !listed {
			t.Errorf("writers does not say what %s writes", command.Name)
		}
		for _, line := range lines {
			out := line[strings.LastIndex(line, " ")+1:]
			for _, work := range []string{"ik-claw.pmd", "wave.vmd", "wind.kazami.toml", "show.fst", "notes.md", "blender.glb"} {
				before, err := os.ReadFile(work)
				must(t, err)
				// A text has no signature, so under an output's own extension it passes for a damaged output.
				place := os.Symlink
				if slices.Contains([]string{".pmd", ".vmd", ".glb"}, filepath.Ext(work)) || slices.Contains([]string{".txt", ".toml", ".html", ".xml", ".json", ".md"}, filepath.Ext(out)) {
					place = os.Link
				}
				if err := place(work, out); err != nil {
					t.Skip(err)
				}
				status, complaint := runLine(line, io.Discard)
				if after, _ := os.ReadFile(out); status != exitFailure || !strings.Contains(complaint, "not written over") || !bytes.Equal(before, after) {
					t.Errorf("%s, over %s: status %d: %s", line, work, status, complaint)
				}
				must(t, os.Remove(out))
			}
			for _, again := range []string{line, strings.Replace(line, "clips hero.pmd", "clips "+out, 1)} {
				if status, complaint := runLine(again, io.Discard); status != exitDone && !strings.Contains(complaint, "needs the program ffmpeg") {
					t.Errorf("%s: status %d: %s", again, status, complaint)
				}
			}
			for _, made := range lines {
				_ = os.Remove(made[strings.LastIndex(made, " ")+1:])
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestNoCommandSucceedsWithItsOutputLost(t *testing.T) {
	inFolderWithSuite(t)
	for _, line := range []string{
		"clips" + tiny + "--duration 1", "clips" + tiny + "--duration 1 --min-size 999", "run" + tiny + "--duration 1", "bench" + tiny + "--duration 1", "trace" + tiny + "--steps 1",
		"info hero.pmd", "unreal hero.pmd", "check suite.toml", "accept suite.toml", "report kazami-report -o merged", "--version", "--help",
	} {
		if status, complaint := runLine(line, fullDisk{}); status != exitFailure || !strings.Contains(complaint, "no space left") {
			t.Errorf("%s: status %d: %s", line, status, complaint)
		}
	}
}
