package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
)

func baselineOf(path string) string { return beside(path, "baselines/a.png") }

func TestLifeOfABaseline(t *testing.T) {
	path, still, blown := writeSuite(t, oneShot), drawing(sketch{Samples: 2}), drawing(sketch{Samples: 2, LockShift: 4.1})
	broken := artist(func(suite.Shot) (photo.Photo, error) { return photo.Photo{}, errors.New("no\ncontext") })
	expect(t, path, still.options(UpdateNone), report.Missing, "no baseline")
	expect(t, path, broken.options(UpdateAll), report.Errored, "no context")
	if exists(filepath.Dir(baselineOf(path))) {
		t.Error("something was written without a good picture and an update")
	}
	expect(t, path, still.options(UpdateFailing), report.Updated, "")
	written := contentOf(t, baselineOf(path))
	expect(t, path, still.options(UpdateNone), report.Passed, "")
	expect(t, path, still.options(UpdateAll), report.Passed, "")
	expect(t, path, withAnotherRenderer(sketch{Samples: 2}).options(UpdateAll), report.Passed, "")
	expect(t, path, drawing(sketch{Samples: 2, Shade: 2}).options(UpdateFailing), report.Passed, "")
	expect(t, path, blown.options(UpdateNone), report.Failed, "hair_L3 moved 4.1 cm; ConstantForce 8 → 9")
	expect(t, path, drawing(sketch{Samples: 2, Fade: 9}).options(UpdateNone), report.Failed, "pose identical, only alpha differs")
	expect(t, path, broken.options(UpdateAll), report.Errored, "")
	if contentOf(t, baselineOf(path)) != written {
		t.Error("the baseline changed")
	}
	expect(t, path, drawing(sketch{Samples: 2, Shade: 2}).options(UpdateAll), report.Updated, "")
	expect(t, path, blown.options(UpdateFailing), report.Updated, "hair_L3 moved")
	expect(t, path, blown.options(UpdateNone), report.Passed, "")
}

func withAnotherRenderer(s sketch) artist {
	return func(suite.Shot) (photo.Photo, error) {
		taken := photoOf(s)
		taken.State.Renderer = "pen"
		return taken, nil
	}
}

func TestMovedEdgesAreNotAntialiasingOnTheSameRenderer(t *testing.T) {
	path, nudged := writeSuite(t, oneShot), sketch{Samples: 4, LockShift: 0.5}
	expect(t, path, drawing(sketch{Samples: 4}).options(UpdateAll), report.Updated, "")
	expect(t, path, drawing(sketch{Samples: 1}).options(UpdateNone), report.Passed, "")
	expect(t, path, drawing(nudged).options(UpdateNone), report.Failed, "hair_L3 moved 0.50 cm")
	expect(t, path, withAnotherRenderer(nudged).options(UpdateNone), report.Passed, "")
}

func TestAMaskedChangeNeitherFailsNorRewrites(t *testing.T) {
	path := writeSuite(t, "version = 2\n"+oneShot+"masks = [{ x = 80, y = 60, width = 35, height = 80 }]")
	expect(t, path, drawing(sketch{}).options(UpdateAll), report.Updated, "")
	expect(t, path, drawing(sketch{LockShift: 4}).options(UpdateAll), report.Passed, "")
	expect(t, path, drawing(sketch{Shade: 20}).options(UpdateNone), report.Failed, "")
}

func TestForeignBaselines(t *testing.T) {
	encoded := func(picture image.Image) string {
		var data bytes.Buffer
		must(t, png.Encode(&data, picture))
		return data.String()
	}
	for _, c := range []struct {
		data   string
		status report.Status
		cause  string
	}{
		{encoded(sketch{Shade: 1}.Draw()), report.Passed, ""},
		{encoded(sketch{Shade: 20}.Draw()), report.Failed, "plain PNG"},
		{encoded(image.NewGray(image.Rect(0, 0, 240, 320))), report.Failed, "size 240x320 → 320x240"},
		{encoded(sketch{}.Draw())[:500], report.Errored, "could not be read"},
		{"", report.Errored, "could not be read"},
		{"version https://git-lfs.github.com/spec/v1\n", report.Errored, "git lfs pull"},
	} {
		path := writeSuite(t, oneShot)
		writeFile(t, baselineOf(path), c.data)
		expect(t, path, drawing(sketch{}).options(UpdateNone), c.status, c.cause)
		expect(t, path, drawing(sketch{}).options(UpdateAll), report.Updated, "")
		expect(t, path, drawing(sketch{LockShift: 9}).options(UpdateNone), report.Failed, "hair_L3")
	}
}

func TestShotsOfOneModelAndTimelineAreTakenTogetherInOrder(t *testing.T) {
	path := writeSuite(t, `shot = [{name="a",at=[9,3]}, {name="x",inputs="x.pmd"}, {name="b",at=1,seed=0}, {name="c",at=5,size="9x9"}]`)
	var taken, reported []string
	result := runSuite(t, path, artist(func(shot suite.Shot) (photo.Photo, error) {
		taken = append(taken, shot.Name)
		return photoOf(sketch{}), nil
	}).options(UpdateNone))
	for _, shot := range result.Shots {
		reported = append(reported, shot.Name)
	}
	if got := fmt.Sprint(taken, reported); got != "[a@3 c a@9 b x] [a@9 a@3 x b c]" {
		t.Error(got)
	}
}

func TestInterruptedRunWritesNothing(t *testing.T) {
	path := writeSuite(t, oneShot)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, load(t, path), artist(func(suite.Shot) (photo.Photo, error) {
		cancel()
		return photoOf(sketch{}), nil
	}).options(UpdateAll))
	if !errors.Is(err, context.Canceled) || exists(baselineOf(path)) {
		t.Error(err)
	}
}

// signing draws each shot by its step, for the suite at a path.
func signing(path string) artist {
	return func(shot suite.Shot) (photo.Photo, error) {
		taken := photoOf(sketch{LockShift: float64(shot.Step)})
		taken.State.Suite = filepath.Base(path)
		return taken, nil
	}
}

func filesIn(folder string) string {
	var names []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestOrphansAreListedWithAHintAndPruned(t *testing.T) {
	path := writeSuite(t, `shot = [{name="kept"}, {name="gale",at=5}, {name="dropped",at=9}, {name="stromy-sea",at=12}, {name="unselected"}]`)
	runSuite(t, path, signing(path).options(UpdateAll))
	writeFile(t, beside(path, "baselines/notes.txt"), "")
	writeFile(t, path, `version = 1
shot = [{name="kept"}, {name="tempest",at=5}, {name="stormy-sea",at=13}, {name="unselected"}]`)
	options := signing(path).options(UpdateNone)
	options.Skip = []string{"unselected"}
	for _, options.Prune = range []bool{false, true} {
		var got []string
		for _, orphan := range runSuite(t, path, options).Orphans {
			got = append(got, fmt.Sprint(filepath.Base(orphan.Baseline), ">", orphan.RenamedTo, orphan.Pruned == options.Prune, exists(orphan.Baseline) != options.Prune))
		}
		if fmt.Sprint(got) != "[dropped.png>true true gale.png>tempesttrue true stromy-sea.png>stormy-seatrue true]" {
			t.Error(got)
		}
	}
	if got := filesIn(beside(path, "baselines")); got != "kept.png notes.txt unselected.png" {
		t.Error(got)
	}
}

func TestTwoSuitesInOneFolderLeaveEachOtherAlone(t *testing.T) {
	first := writeSuite(t, `shot = [{name="a"}, {name="own"}, {name="old"}]`)
	second, baselines := beside(first, "second.toml"), beside(first, "baselines")
	runSuite(t, first, signing(first).options(UpdateAll))
	writeFile(t, first, "version = 1\n"+`shot = [{name="a"}, {name="own"}, {name="plain"}]`)
	writeFile(t, beside(first, "baselines/plain.png"), "says nothing of its suite")
	written := contentOf(t, baselineOf(first))
	options := signing(second).options(UpdateAll)
	options.Prune = true

	writeFile(t, second, "version = 2\n"+`shot = [{name="a",at=9}, {name="b"}]`)
	expect(t, second, options, report.Errored, "is a baseline of suite.toml too")
	writeFile(t, first, contentOf(t, first)+"\nnot TOML")
	expect(t, second, options, report.Errored, "is a baseline of suite.toml too")
	if got := filesIn(baselines); got != "a.png b.png old.png own.png plain.png" {
		t.Error(got)
	}
	writeFile(t, second, "version = 2\nbaseline_folder = 'second'\n"+`shot = [{name="a",at=9}, {name="b"}]`)
	expect(t, second, options, report.Updated, "")
	if got := filesIn(baselines) + "; " + filesIn(baselines+"/second"); got != "a.png old.png own.png plain.png second; a.png b.png" || contentOf(t, baselineOf(first)) != written {
		t.Error(got)
	}
}

// BenchmarkCachedRun checks 1,000 unchanged shots and saves their report.
func BenchmarkCachedRun(b *testing.B) {
	times := make([]string, 1000)
	for i := range times {
		times[i] = fmt.Sprint(i)
	}
	path, taken := writeSuite(b, oneShot+"at = ["+strings.Join(times, ",")+"]"), photoOf(sketch{})
	options := artist(func(suite.Shot) (photo.Photo, error) { return taken, nil }).options(UpdateFailing)
	options.Cache = b.TempDir()
	runSuite(b, path, options)
	for b.Loop() {
		must(b, runSuite(b, path, options).Save(beside(path, "report.html"), load(b, path).Guard()))
	}
}
