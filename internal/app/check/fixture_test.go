package check

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/checktest"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/corpus"
)

type sketch = checktest.Sketch

const oneShot = "[[shot]]\nname = 'a'\n"

// artist is a Photographer without OpenGL.
type artist func(suite.Shot) (photo.Photo, error)

func (a artist) Take(_ context.Context, shot suite.Shot) (photo.Photo, error) { return a(shot) }
func (artist) Driver() (capture.Driver, error)                                { return capture.Driver{Renderer: "pencil"}, nil }
func (artist) Close()                                                         {}

func (a artist) options(update Update) Options {
	return Options{Update: update, NewPhotographer: func() Photographer { return a }}
}

func photoOf(s sketch) photo.Photo {
	return photo.Photo{Picture: baseline.Picture{Image: s.Draw(), State: s.State()}}
}

func drawing(s sketch) artist {
	return func(suite.Shot) (photo.Photo, error) { return photoOf(s), nil }
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func beside(path, name string) string { return filepath.Join(filepath.Dir(path), name) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

// sketches starts a suite whose shots have a sketch's size.
const sketches = "version = 1\ndefaults.size = '320x240'\n"

// writeSuite puts a suite in a new folder and returns its path.
func writeSuite(t testing.TB, body string) string {
	path := filepath.Join(t.TempDir(), "suite.toml")
	if !strings.HasPrefix(body, "version") {
		body = "version = 1\n" + body
	}
	writeFile(t, path, body)
	return path
}

func copyDemos(t *testing.T, path string) {
	must(t, os.CopyFS(filepath.Dir(path), assets.Demos()))
}

func load(t testing.TB, path string) *suite.Suite {
	t.Helper()
	loaded, err := suite.Load(path)
	must(t, err)
	return loaded
}

func runSuite(t testing.TB, path string, options Options) *report.Report {
	t.Helper()
	options.Spool = &report.Spool{}
	t.Cleanup(options.Spool.Close)
	result, err := Run(t.Context(), load(t, path), options)
	must(t, err)
	return result
}

func expect(t *testing.T, path string, options Options, status report.Status, cause string) {
	t.Helper()
	if got := runSuite(t, path, options).Shots[0]; got.Status != status || !strings.Contains(got.Cause(), cause) {
		t.Errorf("got %s (%s), want %s (%s)", got.Status, got.Cause(), status, cause)
	}
}

func needOpenGL(t *testing.T) {
	studio := capture.NewStudio()
	defer studio.Close()
	if _, err := studio.Driver(); err != nil {
		corpus.Unavailable(t, err)
	}
}

type lentPhotographer struct{ Photographer }

func (lentPhotographer) Close() {}

// oneContext lets runs of one job share a photographer, and so the files that it has read.
func oneContext(t *testing.T, path string) func() Photographer {
	photographer := photo.New(path, nil)
	t.Cleanup(photographer.Close)
	return func() Photographer { return lentPhotographer{photographer} }
}
