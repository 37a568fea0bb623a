package atomicfile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// existing returns a file that holds "old", alone in its folder.
func existing(t *testing.T, mode fs.FileMode) string {
	path := filepath.Join(t.TempDir(), "film.mp4")
	must(t, os.WriteFile(path, []byte("old"), mode))
	must(t, os.Chmod(path, mode))
	return path
}

func expectAlone(t *testing.T, path, contents string) {
	t.Helper()
	data, err := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if err != nil || string(data) != contents || len(entries) != 1 {
		t.Errorf("the file holds %q (%v) in %v, want %q alone", data, err, entries, contents)
	}
}

func TestWriteKeepsTheMode(t *testing.T) {
	path := existing(t, 0o660)
	before, _ := os.Stat(path)
	must(t, atomicfile.Write(path, []byte("new")))
	expectAlone(t, path, "new")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestLongestName(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 251)+".png")
	must(t, atomicfile.Write(path, []byte("new")))
	expectAlone(t, path, "new")
}

func TestFailedStreamKeepsTheOldFile(t *testing.T) {
	path, full := existing(t, 0o644), errors.New("full")
	err := atomicfile.Stream(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	expectAlone(t, path, "old")
}

func TestAnotherProgramWrites(t *testing.T) {
	for contents, commit := range map[string]bool{"new": true, "old": false} {
		path := existing(t, 0o644)
		file, err := atomicfile.Create(path)
		must(t, err)
		if filepath.Ext(file.TempPath()) != ".mp4" {
			t.Errorf("%s lost the extension", file.TempPath())
		}
		must(t, os.WriteFile(file.TempPath(), []byte("new"), 0o600))
		if commit {
			must(t, file.Commit())
		}
		file.Discard()
		expectAlone(t, path, contents)
	}
}

func TestLinksStayLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege on Windows")
	}
	for _, target := range []string{existing(t, 0o644), filepath.Join(t.TempDir(), "unmade")} {
		link := filepath.Join(t.TempDir(), "link")
		relative, err := filepath.Rel(filepath.Dir(link), target)
		must(t, errors.Join(err, os.Symlink(relative, link), atomicfile.Write(link, []byte("new"))))
		expectAlone(t, target, "new")
		expectAlone(t, link, "new")
	}
}

func TestRefusals(t *testing.T) {
	readOnly := existing(t, 0o444)
	for path, want := range map[string]string{
		readOnly:                             "it is read-only",
		t.TempDir():                          "it is a folder",
		filepath.Join(t.TempDir(), "a", "b"): "its folder is missing",
	} {
		if err := atomicfile.Write(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expectAlone(t, readOnly, "old")
}

func TestWhatCannotBePutInPlaceIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "film.mp4")
	err := atomicfile.Stream(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return errors.Join(err, os.Mkdir(path, 0o777)) // nothing can be renamed over a folder
	})
	kept := filepath.Join(filepath.Dir(path), "film-1.mp4")
	if err == nil || !strings.HasSuffix(err.Error(), "kept as "+kept) {
		t.Errorf("got %v", err)
	}
	must(t, os.Remove(path))
	expectAlone(t, kept, "new")
}

func TestOnlyWhatAKillLeftIsSwept(t *testing.T) {
	folder := t.TempDir()
	running, err := atomicfile.Create(folder + "/./running.mp4") // under another name, so that the folder is swept again
	must(t, err)
	defer running.Discard()
	stays := map[string]bool{".kazami-KILLED2345/.lock": false, ".kazami-KILLED2345/new.mp4": false, ".kazami-JUSTBEGUN2/.lock": true, ".kazami-cache/a": true, ".kazami-cache/b": true}
	for name := range stays {
		path := filepath.Join(folder, name)
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)))
	}
	must(t, atomicfile.Write(filepath.Join(folder, "a.png"), nil))
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	must(t, running.Commit())
}
