package apicheck

import (
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
)

var write = flag.String("write", "", "write the listing of the present API to this file")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func headless() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-tags" && strings.Contains(s.Value, "headless") })
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	if headless() {
		args = append([]string{"-tags", "headless"}, args...)
	}
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Dir, command.Stderr = corpus.Root(t), os.Stderr
	out, err := command.Output()
	must(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func publicPackages(t *testing.T) (packages []*types.Package) {
	paths := slices.DeleteFunc(goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./..."), func(path string) bool {
		return path == "" || strings.Contains(path, "/internal/")
	})
	compiled := map[string]string{}
	for _, line := range goList(t, append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		path, file, _ := strings.Cut(line, " ")
		compiled[path] = file
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range paths {
		loaded, err := reader.Import(path)
		must(t, err)
		packages = append(packages, loaded)
	}
	return packages
}

func TestEveryReleasedNameIsStillThere(t *testing.T) {
	present := listAPI(publicPackages(t))
	if *write != "" {
		must(t, os.WriteFile(*write, []byte(strings.Join(present, "\n")+"\n"), 0o666))
	}
	releases, err := filepath.Glob("testdata/release*.txt")
	if err != nil || len(releases) == 0 {
		t.Fatalf("no listing: %v", err)
	}
	for _, release := range releases {
		data, err := os.ReadFile(release)
		must(t, err)
		for _, line := range missing(strings.Split(strings.TrimSpace(string(data)), "\n"), present) {
			if !headless() || !strings.HasPrefix(line, "ui.") {
				t.Errorf("%s: gone or changed: %s", release, line)
			}
		}
	}
}

func missing(released, present []string) []string {
	return slices.DeleteFunc(slices.Clone(released), func(line string) bool {
		_, found := slices.BinarySearch(present, line)
		return found
	})
}

func TestTheListingTellsBreaksFromAdditions(t *testing.T) {
	list := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", "package p\n"+source, 0)
		must(t, err)
		checked, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		must(t, err)
		return listAPI([]*types.Package{checked})
	}
	for _, c := range []struct {
		old, changed string
		breaks       bool
	}{
		{"func F(a int) {}", "func F(b int) {}; func G() {}", false},
		{"func F(a int) {}", "func F(a int, b ...int) {}", true},
		{"const C = 1", "const C = 2", true},
		{"type T struct{ A int }", "type T struct{ A, B int }", false},
		{"type T struct{ A int }", "type T struct{ A int64 }", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type T int; func (*T) M() {}", "type T int; func (T) M() {}", false},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type T struct{ A int }; func F(T) {}", "type t struct{ A int }; type T = t; func F(t) {}", false},
	} {
		if gone := missing(list(c.old), list(c.changed)); len(gone) > 0 != c.breaks {
			t.Errorf("%s → %s: gone: %q", c.old, c.changed, gone)
		}
	}
}
