package check

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const markupName = `<img src=x onerror="document.title='ran'"> & $(x) 風`

// mixedReport has a failure with markup for a name, then a pass, a missing baseline and an error.
func mixedReport(t *testing.T) *Report {
	if runtime.GOOS == "windows" {
		t.Skip("the name cannot be a file's on Windows")
	}
	suite := writeSuite(t, fmt.Sprintf("shot = [{name=%q}, {name='good'}, {name='new'}, {name='broken'}]", markupName))
	runSuite(t, suite, Options{Take: sketch{}.take, Update: true})
	must(t, os.Remove(filepath.Join(filepath.Dir(suite), "baselines", "new.png")))
	return runSuite(t, suite, Options{Take: func(ctx context.Context, shot Shot) (Picture, error) {
		switch shot.Name {
		case markupName:
			return sketch{lockShift: 4.1, shade: 50}.take(ctx, shot)
		case "broken":
			return Picture{}, errors.New("</li><script>document.title='ran'</script>")
		}
		return sketch{}.take(ctx, shot)
	}})
}

func TestJUnitAndJSON(t *testing.T) {
	report := mixedReport(t)
	var junit junitReport
	data, err := report.JUnit()
	must(t, errors.Join(err, xml.Unmarshal(data, &junit)))
	cases := junit.Suite.Cases
	if !strings.Contains(string(data), `<testsuites tests="4" failures="2" errors="1"`) || cases[0].Name != markupName ||
		!strings.HasPrefix(cases[0].Failure.Message, "hair_L3 moved") || cases[1].Failure != nil || cases[2].Failure == nil || cases[3].Error == nil {
		t.Error(string(data))
	}
	var results jsonReport
	data, err = report.JSON()
	must(t, errors.Join(err, json.Unmarshal(data, &results)))
	if first := results.Shots[0]; first.Name != markupName || first.Difference.Changed == 0 || results.Counts[Missing] != 1 || results.Shots[3].Accept != "" {
		t.Error(string(data))
	}
	if got := report.Summary(); got != "1 error, 1 failed, 1 missing, 1 passed" {
		t.Error(got)
	}
}

func TestAcceptCommandSurvivesTheShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	for _, name := range []string{"storm@2s", markupName, "a  b; echo c", "*", "~", "`echo x`", "-v"} {
		shell := exec.Command("sh", "-c", `kazami() { printf '%s\n' "$@"; }; `+acceptCommand("-my suite.toml", name))
		shell.Dir = t.TempDir()
		out, err := shell.Output()
		if got := strings.Replace(string(out), "--filter=", "--filter\n", 1); err != nil || got != "check\n./-my suite.toml\n--update\n--filter\n"+name+"\n" {
			t.Errorf("%q arrives as %q, %v", name, out, err)
		}
	}
}

func TestQuoteWindows(t *testing.T) {
	for word, want := range map[string]string{"C:/a/風@2s": "C:/a/風@2s", "it's a&b": `"it's a&b"`, "$it's": "'$it''s'"} {
		if got := quoteWindows(word); got != want {
			t.Errorf("%s became %s", word, got)
		}
	}
}

// probe drags the wipe across the face, and writes down what the page shows.
const probe = `<script>addEventListener("load", () => {
	const card = document.querySelector(".card.failed"), slider = card.querySelector("input");
	const redAt = percent => {
		slider.value = percent;
		slider.dispatchEvent(new Event("input", {bubbles: true}));
		return card.querySelector("canvas").getContext("2d").getImageData(160, 110, 1, 1).data[0];
	};
	const seen = [
		document.title.split(" · ")[0], card.querySelector("bdi").textContent, card.querySelector("li").textContent,
		card.querySelector("code").textContent, [...document.images].map(image => image.naturalWidth).join(),
		[redAt(100), redAt(0), card.querySelector(".pair").offsetHeight > 0].join(),
		String(performance.getEntriesByType("resource").length),
	];
	document.body.appendChild(document.createElement("output")).textContent = seen.join("\n");
})</script>`

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("Chromium is not installed")
	return ""
}

func TestReportInChromium(t *testing.T) {
	browser, report := findChromium(t), mixedReport(t)
	page, err := report.HTML()
	must(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, append(page, probe...), 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	// The sandbox cannot start as root, which CI containers are; the page is our own.
	document, err := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir="+t.TempDir(), "--dump-dom", "file://"+path).Output()
	must(t, err)
	seen := regexp.MustCompile(`(?s)<output>(.*)</output>`).FindSubmatch(document)
	if seen == nil {
		t.Fatal("the page's scripts did not finish")
	}
	want := []string{report.Summary(), markupName, "hair_L3 moved 4.1 cm", report.Results[0].Accept, "320,320,320,320,200", "250,200,true", "0"}
	if diff := cmp.Diff(want, strings.Split(html.UnescapeString(string(seen[1])), "\n")); diff != "" {
		t.Error(diff)
	}
}
