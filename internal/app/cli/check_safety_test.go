package cli

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, name, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(content), 0o666))
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return string(data)
}

// expectLine runs a line, and returns all that it printed.
func expectLine(t *testing.T, line string, status int, want string) string {
	t.Helper()
	var out bytes.Buffer
	if got := Run(strings.Fields(line), &out, &out); got != status || !strings.Contains(out.String(), want) {
		t.Errorf("%s: status %d, want %d and %q\n%s", line, got, status, want, &out)
	}
	return out.String()
}

const cast = "version = 2\n[[shot]]\nname = 'cast'\neach = 'ik-*.pmd'\nsize = '32x32'\n"

func TestADeletedCharacterFailsTheCheckAndTheMerge(t *testing.T) {
	inFolderWithSuite(t)
	write(t, "suite.toml", cast)
	expectLine(t, "check suite.toml --update --prune", exitDone, "3 updated")
	write(t, "baselines/logo.png", read(t, "mascot_hair.png"))
	expectLine(t, "check suite.toml", exitDone, "logo.png has no shot")
	must(t, os.Remove("ik-claw.pmd"))
	expectLine(t, "check suite.toml --junit junit.xml", exitDifferences, "cast@ik-claw.png has lost its shot")
	if !strings.Contains(read(t, "junit.xml"), `failures="1"`) {
		t.Error(read(t, "junit.xml"))
	}
	expectLine(t, "report kazami-report -o merged", exitDifferences, "1 shot gone, 2 passed")
	expectLine(t, "accept suite.toml --prune", exitDone, "was removed")
	expectLine(t, "check suite.toml", exitDone, "2 passed")
}

func TestShardsThatSawDifferentFilesAreNotMerged(t *testing.T) {
	inFolderWithSuite(t)
	write(t, "suite.toml", cast)
	expectLine(t, "check suite.toml --update --prune", exitDone, "")
	expectLine(t, "check suite.toml --shard 1/2 --report shards/", exitDone, "cast@ik-claw")
	expectLine(t, "check suite.toml --shard 2/2 --report shards/", exitDone, "")
	expectLine(t, "report shards -o merged", exitDone, "3 passed")
	write(t, "ik-claw.pmd", read(t, "ik-depth.pmd"))
	expectLine(t, "check suite.toml --shard 2/2 --report shards/", exitDone, "")
	expectLine(t, "report shards -o merged", exitFailure, "it saw another ik-claw.pmd")
}

func TestCheckFollowsNoLinkOutside(t *testing.T) {
	inFolderWithSuite(t)
	picture := read(t, "mascot_hair.png")
	for _, link := range []string{
		"baselines", "baselines/a.png", "kazami-report", "kazami-report/suite.html", "kazami-report/suite.report.json",
		"kazami-report/suite_files", "kazami-report/suite_files/actual", "kazami-report/suite_files/thumbnails.json",
	} {
		outside := t.TempDir()
		write(t, outside+"/a.png", picture)
		write(t, outside+"/cast.png", picture)
		must(t, os.RemoveAll("baselines"))
		must(t, os.RemoveAll("kazami-report"))
		must(t, os.MkdirAll(filepath.Dir(link), 0o777))
		target := outside
		if filepath.Ext(link) != "" {
			target = filepath.Join(outside, filepath.Base(link))
		}
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
		if _, complaint := runLine("check suite.toml --update --prune", io.Discard); !strings.Contains(complaint, "is a link") {
			t.Errorf("%s: %s", link, complaint)
		}
		if entries, _ := os.ReadDir(outside); len(entries) != 2 || read(t, outside+"/a.png") != picture {
			t.Errorf("through %s the folder outside came to hold %v", link, entries)
		}
	}
}

func TestReportsHoldNoAbsolutePath(t *testing.T) {
	inFolderWithSuite(t)
	here, err := os.Getwd()
	must(t, err)
	write(t, "suite.toml", cast+"[[shot]]\nname = 'b'\ninputs = ['gone.pmd']\n[[shot]]\nname = 'c'\ninputs = ['../gone.pmd']\n")
	for _, from := range []string{here, t.TempDir()} {
		t.Chdir(from)
		reports := filepath.Join(here, "kazami-report")
		Run([]string{"check", filepath.Join(here, "suite.toml"), "--junit", filepath.Join(reports, "junit.xml")}, io.Discard, io.Discard)
		Run([]string{"report", reports, "-o", filepath.Join(reports, "merged")}, io.Discard, io.Discard)
		must(t, filepath.WalkDir(reports, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.Contains(read(t, path), t.Name()) { // which is part of the folder's name
				t.Errorf("%s names the folder", path)
			}
			return err
		}))
		if results := read(t, filepath.Join(reports, "suite.report.json")); !strings.Contains(results, "kazami accept suite.toml --from kazami-report") {
			t.Error(results)
		}
		must(t, os.RemoveAll(reports))
	}
}

func TestTheSmallestCausesAreNamed(t *testing.T) {
	inFolderWithSuite(t)
	suite := func(gust, force, distance string) {
		write(t, "suite.toml", "version = 2\n[[shot]]\nname = 'a'\ninputs = ['hero.pmd']\nsize = '64x64'\nat = 9\ncamera.distance = "+distance+
			"\ncues = ['0 WIND_SET|*|ConstantForce="+gust+"', '3 WIND_SET|*|ConstantForce="+force+"']")
	}
	suite("30", "2", "50")
	expectLine(t, "check suite.toml --update", exitDone, "")
	suite("31", "2", "30")
	expectLine(t, "check suite.toml", exitDifferences, `cue "0 WIND_SET|*|ConstantForce=30" → "0 WIND_SET|*|ConstantForce=31"`)
	suite("30", "2.000001", "30")
	expectLine(t, "check suite.toml", exitDifferences, "ConstantForce 2 → 2.000001")
	version = "v99"
	defer func() { version = "" }()
	expectLine(t, "check suite.toml", exitDifferences, ", now v99)")
}

func TestScriptsReadOnlyTheVariablesThatAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("KAZAMI_TEST_WORD", "swordfish")
	write(t, "a.mdf", "word=%ENV{KAZAMI_TEST_WORD}")
	write(t, "a.fst", "0 1 <eps> SAID|${%ENV{KAZAMI_TEST_WORD}}|${%word}")
	if out := expectLine(t, "run a.mdf --duration 1 --env OTHER", exitDone, "--env"); strings.Contains(out, "swordfish") {
		t.Error(out)
	}
	expectLine(t, "run a.mdf --duration 1 --env KAZAMI_TEST_WORD", exitDone, "SAID|swordfish|swordfish")
}
