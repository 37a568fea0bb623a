package cli

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/corpus"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	fileComment = regexp.MustCompile(`\A# ([\w.-]+\.\w+)\n`)
	shellWord   = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func pages(t *testing.T) map[string]string {
	root := corpus.Root(t)
	names, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	must(t, err)
	texts := map[string]string{}
	for _, name := range append(names, filepath.Join(root, "README.md")) {
		data, err := os.ReadFile(name)
		must(t, err)
		texts[name] = string(data)
	}
	return texts
}

// splitCommand splits a line as a shell would, up to a comment or a redirection.
func splitCommand(line string) (words []string) {
	for _, match := range shellWord.FindAllStringSubmatch(line, -1) {
		if match[3] == "#" || match[3] == ">" {
			break
		}
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}

// TestTheCommandsInTheDocsRun works through each page in a folder of its own. A block that starts
// with a file's name as a comment is saved under that name, and each kazami line of an sh block is run.
func TestTheCommandsInTheDocsRun(t *testing.T) {
	for name, page := range pages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(t, standIns("."))
			blocks := fencedBlock.FindAllStringSubmatch(page, -1)
			for _, block := range blocks {
				if file := fileComment.FindStringSubmatch(block[2]); file != nil {
					must(t, os.WriteFile(file[1], []byte(block[2]), 0o666))
				}
			}
			for _, block := range blocks {
				if file := fileComment.FindStringSubmatch(block[2]); file != nil {
					openExample(t, file[1])
				}
				for line := range strings.Lines(strings.ReplaceAll(block[2], "\\\n", " ")) {
					if words := splitCommand(line); block[1] == "sh" && len(words) > 0 && words[0] == "kazami" {
						if strings.Contains(line, " '") {
							t.Errorf("cmd.exe knows only double quotes: %s", line)
						}
						runExample(t, words[1:])
					}
				}
			}
		})
	}
}

func openExample(t *testing.T, file string) {
	for _, extension := range []string{asset.SceneExtension, asset.PresetExtension, ".fst", ".mdf"} {
		if strings.HasSuffix(file, extension) {
			if report := output[struct{ Warnings []string }](t, "info", "--json", file); len(report.Warnings) > 0 {
				t.Errorf("%s: %q", file, report.Warnings)
			}
		}
	}
}

func runExample(t *testing.T, args []string) {
	var parsed commands
	var stdout, stderr bytes.Buffer
	command, err := kong.Must(&parsed, kong.Vars{"version": ""}, kong.Writers(&stdout, &stderr), kong.Exit(func(int) {})).Parse(args)
	if err == nil && stdout.Len() == 0 && strings.HasPrefix(command.Command(), "open") {
		// The window has a test of its own; here its scene is opened and its recording begun.
		subject, err := parsed.Open.Scene.open(&environment{stdout: &stdout, stderr: &stderr}, engine.Options{})
		must(t, err)
		must(t, subject.Step())
		if parsed.Open.Record != "" {
			must(t, os.WriteFile(parsed.Open.Record, nil, 0o666))
		}
		return
	}
	if status := Run(args, &stdout, &stderr); status != exitDone || strings.Contains(stderr.String(), "warning:") {
		t.Errorf("kazami %s: status %d: %s%s", strings.Join(args, " "), status, &stdout, &stderr)
	}
}

// anchorsOf returns those that GitHub makes of a page's headings.
func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	docs := pages(t)
	for name, page := range docs {
		for _, link := range localLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
			target := filepath.Join(filepath.Dir(name), cmp.Or(link[1], filepath.Base(name)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(docs[target]), link[2]) {
				t.Errorf("%s: %s has no heading #%s", name, filepath.Base(target), link[2])
			}
		}
	}
}

func TestTheDocsNameEveryMessage(t *testing.T) {
	docs, folder := pages(t), filepath.Join(corpus.Root(t), "docs")
	for _, usage := range message.Usages() {
		if kind := usage[:strings.IndexAny(usage+"|", "|[")]; !strings.Contains(docs[filepath.Join(folder, "messages.md")], kind) {
			t.Errorf("messages.md lacks %s", kind)
		}
	}
}
