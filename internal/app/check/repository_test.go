package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/corpus"
)

func builtHeadless() bool {
	info, found := debug.ReadBuildInfo()
	return found && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && strings.Contains(s.Value, "headless")
	})
}

func repositorySuite(t *testing.T) string {
	return filepath.Join(corpus.Root(t), "testdata", "suite", "suite.toml")
}

// forcedRenderer is Mesa's setting for the name that it gives. Under any but llvmpipe's, Kazami draws as on a graphics card.
const forcedRenderer = "force_gl_renderer"

func TestRepositorySuite(t *testing.T) {
	needOpenGL(t)
	var options Options
	if builtHeadless() {
		options.Skip = []string{"panels-*"}
	}
	path := repositorySuite(t)
	result := runSuite(t, path, options)
	if name := os.Getenv(forcedRenderer); name != "" && result.Renderer != name {
		t.Skipf("%s does not take %s", result.Renderer, forcedRenderer)
	}
	for _, shot := range result.Shots {
		if shot.Status != report.Passed || len(shot.Warnings) > 0 {
			t.Errorf("%s %s: %s %s %s", shot.Name, shot.Status, shot.Cause(), shot.Measure, shot.Warnings)
		}
	}
	if page := report.DefaultPage(path, suite.Shard{}); t.Failed() {
		must(t, result.Save(page, load(t, path).Guard()))
		t.Log("see", page)
	}
}

// TestRepositorySuiteOnTheHardwarePath starts a process, since Mesa reads its settings only once.
func TestRepositorySuiteOnTheHardwarePath(t *testing.T) {
	if needOpenGL(t); runtime.GOOS != "linux" {
		t.Skip("needs Mesa")
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestRepositorySuite$", "-test.v")
	again.Env = append(os.Environ(), forcedRenderer+"=a graphics card")
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	} else if strings.Contains(string(output), "--- SKIP") {
		t.Skip(string(output))
	}
}
