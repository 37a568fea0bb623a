package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/check/checktest"
	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/suite"
)

const markupName = `<img src=x onerror="document.title='ran'"> & $(x) | @all 風#%`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// largeReport has an error, a missing baseline, failures of two causes, and passes. The first failure has markup for a name.
func largeReport(t *testing.T, shots, failures int) *Report {
	var spool Spool
	t.Cleanup(spool.Close)
	expected, actual := checktest.Sketch{}.Draw(), checktest.Sketch{LockShift: 4, Shade: 50}.Draw()
	difference := pixels.Compare(expected, actual, pixels.DefaultTolerance, nil, pixels.NoEvidence)
	var was, is, marked bytes.Buffer
	thumbnail, err := Thumbnail(actual)
	must(t, errors.Join(err, png.Encode(&was, expected), png.Encode(&is, actual), png.Encode(&marked, difference.Picture(expected))))
	is.Write(make([]byte, 150_000)) // a real picture's weight, after its end
	r := &Report{Suite: "tests/suite.toml", Plan: "p", Finished: time.Unix(1000, 0), Shots: make([]Shot, shots)}
	for i := range r.Shots {
		shot := &r.Shots[i]
		*shot = Shot{Name: fmt.Sprint("shot-", i), Index: i, Status: Passed, Size: suite.Size{X: 320, Y: 240}, Thumbnail: thumbnail}
		switch {
		case i == 0:
			shot.Status, shot.Topic, shot.Thumbnail = Errored, "</script><script>document.title='ran'</script>", nil
		case i == 1:
			shot.Status, shot.Topic, shot.ActualSum, shot.Accept = Missing, "no baseline", "1", "later"
			must(t, spool.Add(shot, Actual, is.Bytes()))
		case i < 2+failures:
			if i == 2 {
				shot.Name = markupName
			}
			shot.Status, shot.Topic, shot.ActualSum, shot.Accept = Failed, []string{"hair.png changed", "walk.vmd changed"}[i%2], "1", "later"
			shot.Difference = difference.Figures()
			must(t, errors.Join(spool.Add(shot, Expected, was.Bytes()), spool.Add(shot, Actual, is.Bytes()), spool.Add(shot, Difference, marked.Bytes())))
		}
		if shot.Topic != "" {
			shot.Causes = []string{shot.Topic}
		}
	}
	return r
}

func TestJUnitAndJSON(t *testing.T) {
	r, folder := largeReport(t, 4, 1), t.TempDir()
	must(t, r.Save(filepath.Join(folder, "page.html"), &atomicfile.Guard{}))
	var junit junitReport
	data, err := r.JUnit()
	must(t, errors.Join(err, xml.Unmarshal(data, &junit)))
	cases := junit.Suite.Cases
	if !strings.Contains(string(data), `<testsuites tests="4" failures="2" errors="1"`) || cases[2].Name != markupName ||
		cases[2].Failure.Message != "hair.png changed" || cases[3].Failure != nil || cases[1].Failure == nil || cases[0].Error == nil {
		t.Error(string(data))
	}
	var results struct {
		Counts map[string]int
		Shots  []struct {
			Name, Accept string
			Pictures     map[string]string
		}
	}
	data, err = os.ReadFile(filepath.Join(folder, "page.report.json"))
	must(t, errors.Join(err, json.Unmarshal(data, &results)))
	failed := results.Shots[2]
	if failed.Name != markupName || len(failed.Pictures) != 3 || results.Counts["missing"] != 1 || results.Shots[0].Accept != "" ||
		!strings.HasPrefix(failed.Accept, "kazami accept tests/suite.toml --from ") {
		t.Error(string(data))
	}
	for kind, name := range failed.Pictures {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if _, undecoded := png.Decode(bytes.NewReader(data)); err != nil || undecoded != nil || strings.ContainsAny(name, `<>"|`) {
			t.Error(kind, name, err, undecoded)
		}
	}
}

func TestMarkdownIsShortAndKeepsNamesAsText(t *testing.T) {
	r := largeReport(t, 300, 200)
	r.Shots[3].Name = "a`b"
	data, err := r.Markdown()
	must(t, err)
	for _, want := range []string{
		"1 error, 200 failed, 1 missing, 98 passed\n", "| 100 failed | `hair.png changed` | `<img", `$(x) \| @all`, "`` a`b ``, `shot-5`, `shot-7` and 97 more |",
		"`kazami accept tests/suite.toml --from kazami-report.zip`",
	} {
		if !strings.Contains(string(data), want) || len(data) > 1000 {
			t.Errorf("no %s in\n%s", want, data)
		}
	}
}

func TestMerge(t *testing.T) {
	type part struct {
		suite, plan     string
		index, of, time int
	}
	for want, parts := range map[string][]part{
		"s.toml [0 1 2] [] 0;":                 {{"s.toml", "p", 3, 3, 1}, {"s.toml", "p", 1, 3, 2}, {"s.toml", "p", 2, 3, 3}},
		"s.toml [0 2] [2/3] 0;":                {{"s.toml", "p", 3, 3, 1}, {"s.toml", "p", 1, 3, 2}},
		"s.toml [0] [2/2] 1;":                  {{"s.toml", "p", 1, 2, 1}, {"s.toml", "p", 1, 2, 2}},
		"s.toml [1] [1/2] 1;":                  {{"s.toml", "p", 1, 2, 1}, {"s.toml", "edited", 2, 2, 2}},
		"s.toml [0 1] [] 1;":                   {{"s.toml", "p", 1, 1, 1}, {"s.toml", "p", 1, 2, 2}, {"s.toml", "p", 2, 2, 3}},
		"b/s.toml [0 1] [] 0;":                 {{"a/s.toml", "p", 1, 2, 1}, {"b/s.toml", "p", 2, 2, 2}},
		"a/s.toml [0] [] 0;b/s.toml [0] [] 0;": {{"a/s.toml", "p", 1, 1, 1}, {"b/s.toml", "q", 1, 1, 2}},
	} {
		folder := t.TempDir()
		for i, p := range parts {
			r := Report{Suite: p.suite, Plan: p.plan, Shard: suite.Shard{Index: p.index, Of: p.of}, Finished: time.Unix(int64(p.time), 0)}
			r.Shots = []Shot{{Name: fmt.Sprint(p.index), Index: p.index - 1, Status: Passed, Size: suite.Size{X: 1, Y: 1}}}
			must(t, r.Save(filepath.Join(folder, fmt.Sprint(i), "s.html"), &atomicfile.Guard{}))
		}
		for range 2 { // the second time, what was merged lies among the shards
			found, err := Open(folder)
			must(t, err)
			merged, notes := found.Merge()
			got := ""
			for i, r := range merged {
				var indices []int
				for _, shot := range r.Shots {
					indices = append(indices, shot.Index)
				}
				got += fmt.Sprintf("%s %v %v %d;", r.Suite, indices, r.MissingShards, len(notes))
				if (r.Verdict() == Errored) != (len(r.MissingShards) > 0) {
					t.Errorf("%s: the verdict is %s", want, r.Verdict())
				}
				must(t, r.Save(filepath.Join(folder, fmt.Sprint("merged", i, ".html")), &atomicfile.Guard{}))
			}
			if found.Close(); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestChoose(t *testing.T) {
	reports := []*Report{{Suite: `chars\suite.toml`}, {Suite: "ui/suite.toml"}, {Suite: "/ci/work/other.toml"}}
	for path, want := range map[string]*Report{"repo/chars/suite.toml": reports[0], "other.toml": reports[2], "x/suite.toml": nil, "third.toml": nil} {
		if got, err := Choose(reports, path); got != want || (err == nil) != (want != nil) {
			t.Error(path, got, err)
		}
	}
}
