package check

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
)

// afterAChange draws "same" as before, fails to draw "broken", and changes the rest.
var afterAChange = artist(func(shot suite.Shot) (photo.Photo, error) {
	switch shot.Name {
	case "same":
		return photoOf(sketch{}), nil
	case "broken":
		taken := photoOf(sketch{Shade: 90})
		taken.Findings = []photo.Finding{{Fault: suite.MissingTexture, Text: "no hair"}}
		return taken, nil
	case "shaded":
		return photoOf(sketch{Shade: 30}), nil
	}
	return photoOf(sketch{LockShift: 5}), nil
})

// reviewed returns a suite whose last check is saved in two shards.
func reviewed(t *testing.T) (path, folder string) {
	path = writeSuite(t, strings.Replace(sketches, "1", "2", 1)+`shot = [{name="a"}, {name="b"}, {name="shaded"}, {name="same"}, {name="broken"}, {name="new"}]`)
	runSuite(t, path, drawing(sketch{}).options(UpdateAll))
	must(t, os.Remove(beside(path, "baselines/new.png")))
	options := afterAChange.options(UpdateNone)
	for _, options.Shard = range []suite.Shard{{Index: 1, Of: 2}, {Index: 2, Of: 2}} {
		must(t, runSuite(t, path, options).Save(report.DefaultPage(path, options.Shard), &atomicfile.Guard{}))
	}
	return path, report.DefaultFolder(path)
}

// accept returns the names of the shots that it accepted.
func accept(t *testing.T, path, from string, choice Choice) (string, error) {
	found, err := report.Open(from)
	if err != nil {
		return "", err
	}
	defer found.Close()
	merged, _ := found.Merge()
	plan, err := PlanAccept(load(t, path), merged[0], choice)
	if err != nil {
		return "", err
	}
	var names []string
	err = plan.Write(t.Context(), func(a Accepted) { names = append(names, a.Result.Name) })
	return strings.Join(names, " "), err
}

func TestAcceptingOneByOneFromAZip(t *testing.T) {
	path, folder := reviewed(t)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(t, errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), os.RemoveAll(folder)))
	writeFile(t, folder+".zip", packed.String())
	for _, step := range []struct {
		choice Choice
		want   string
	}{
		{Choice{Only: []string{"b"}}, "b"},
		{Choice{Causes: []string{"shading differs"}}, "shaded"},
		{Choice{Skip: []string{"n*"}}, "a"},
		{Choice{}, "new"},
		{Choice{}, ""},
	} {
		if got, err := accept(t, path, folder+".zip", step.choice); err != nil || got != step.want {
			t.Errorf("%+v: %q, %v", step.choice, got, err)
		}
	}
	if got := runSuite(t, path, afterAChange.options(UpdateAll)).Summary(); got != "1 error, 5 passed" {
		t.Error(got)
	}
}

func TestAcceptRefusesAndThenWritesNothing(t *testing.T) {
	const results, picture = "/suite-2-of-2.report.json", "suite-2-of-2_files/actual/b.png"
	type folders struct{ path, folder string }
	edit := func(f folders, from, to string) {
		writeFile(t, f.folder+results, strings.ReplaceAll(contentOf(t, f.folder+results), from, to))
	}
	for want, spoil := range map[string]func(folders, *Choice){
		"b.png has changed since":   func(f folders, _ *Choice) { writeFile(t, beside(f.path, "baselines/b.png"), "a colleague's") },
		"new.png has changed since": func(f folders, _ *Choice) { writeFile(t, beside(f.path, "baselines/new.png"), "a colleague's") },
		"shaded.png has changed":    func(f folders, _ *Choice) { must(t, os.Remove(beside(f.path, "baselines/shaded.png"))) },
		`"../b" is not a shot`:      func(f folders, _ *Choice) { edit(f, `"name": "b"`, `"name": "../b"`) },
		"not inside the report":     func(f folders, _ *Choice) { edit(f, picture, "../suite.toml") },
		"is not in the report":      func(f folders, _ *Choice) { must(t, os.Remove(f.folder+"/"+picture)) },
		"download the report again": func(f folders, _ *Choice) { writeFile(t, f.folder+"/"+picture, contentOf(t, baselineOf(f.path))) },
		"a newer Kazami":            func(f folders, _ *Choice) { edit(f, `"format": 1`, `"format": 2`) },
		"unexpected end of JSON":    func(f folders, _ *Choice) { writeFile(t, f.folder+results, "{") },
		"the suite now asks for 32x24": func(f folders, _ *Choice) {
			writeFile(t, f.path, strings.Replace(contentOf(t, f.path), "320x240", "32x24", 1))
		},
		"fit to be a baseline: no hair": func(_ folders, c *Choice) { c.Only = []string{"broken"} },
		`unknown shot "c"`:              func(_ folders, c *Choice) { c.Only = []string{"a", "c"} },
		`unknown cause "wind"`:          func(_ folders, c *Choice) { c.Causes = []string{"wind"} },
	} {
		var choice Choice
		path, folder := reviewed(t)
		before := contentOf(t, baselineOf(path))
		spoil(folders{path, folder}, &choice)
		if _, err := accept(t, path, folder, choice); err == nil || !strings.Contains(err.Error(), want) || contentOf(t, baselineOf(path)) != before || exists(beside(path, "b.png")) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestAReportsOwnPathForABaselineIsNotUsed(t *testing.T) {
	path, folder := reviewed(t)
	results := folder + "/suite-1-of-2.report.json"
	writeFile(t, results, strings.ReplaceAll(contentOf(t, results), "baselines/a.png", "elsewhere.png"))
	if got, err := accept(t, path, folder, Choice{Only: []string{"a"}}); got != "a" || exists(beside(path, "elsewhere.png")) {
		t.Error(got, err)
	}
}

func TestUpdatingOneShotKeepsTheOthersInTheReport(t *testing.T) {
	path, _ := reviewed(t)
	page, options := beside(path, "out/page.html"), afterAChange.options(UpdateAll)
	must(t, runSuite(t, path, afterAChange.options(UpdateNone)).Save(page, &atomicfile.Guard{}))
	options.Only = []string{"a"}
	must(t, runSuite(t, path, options).SaveAmong(page, load(t, path).Shots, &atomicfile.Guard{}))
	if got, err := accept(t, path, page, Choice{}); got != "b shaded new" {
		t.Error(got, err)
	}
	writeFile(t, beside(page, "page_files/actual/mine.png"), "")
	must(t, runSuite(t, path, afterAChange.options(UpdateNone)).Save(page, &atomicfile.Guard{}))
	if got := filesIn(beside(page, "page_files/actual")); got != "mine.png" {
		t.Errorf("a later report leaves %s", got)
	}
}
