// Package corpus finds, for tests, the folder of real models and of other programs' results.
// That folder is not part of the repository, so a test that needs it skips when it is absent.
package corpus

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Root returns the repository's root folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("no go.mod above the working directory")
	return ""
}

// Path returns the absolute path of name inside $KAZAMI_SHARED, by default ../shared from the root.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	shared := os.Getenv("KAZAMI_SHARED")
	if shared == "" {
		shared = "../shared"
	}
	if !filepath.IsAbs(shared) {
		shared = filepath.Join(Root(tb), shared)
	}
	path := filepath.Join(shared, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("reference data is absent (set KAZAMI_SHARED): %v", err)
	}
	return path
}

// Files returns every file below the folder name that has one of the lower-case extensions.
func Files(tb testing.TB, name string, extensions ...string) []string {
	tb.Helper()
	var files []string
	err := filepath.WalkDir(Path(tb, name), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	if len(files) == 0 {
		tb.Fatalf("%s holds no %v files", name, extensions)
	}
	return files
}

// Unavailable ends a test for want of OpenGL or a program that scripts/test installs. It skips the
// test, except in CI, where a skip would hide that nothing was drawn.
func Unavailable(tb testing.TB, reason error) {
	tb.Helper()
	if os.Getenv("KAZAMI_CI") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}
