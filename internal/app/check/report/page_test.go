package report

import (
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("Chromium is not installed")
	return ""
}

func TestAThousandShotsInChromium(t *testing.T) {
	browser, path := findChromium(t), filepath.Join(t.TempDir(), "a report #1.html")
	must(t, largeReport(t, 1000, 200).Save(path, &atomicfile.Guard{}))
	page, err := os.ReadFile(path)
	must(t, err)
	if len(page) > 2*inlineBudget {
		t.Errorf("the page has %d bytes", len(page))
	}
	review, err := os.ReadFile("testdata/review.js")
	must(t, err)
	probed := filepath.Join(filepath.Dir(path), "probed.html")
	must(t, os.WriteFile(probed, slices.Concat(page, []byte("<script>"), review, []byte("</script>")), 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	flags := []string{
		"--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + t.TempDir(),
		"--window-size=1280,800", "--virtual-time-budget=60000", "--dump-dom",
	}
	if os.Geteuid() == 0 { // as in a CI container, where the sandbox cannot start
		flags = append(flags, "--no-sandbox")
	}
	document, err := exec.CommandContext(ctx, browser, append(flags, "file://"+probed)...).Output()
	must(t, err)
	seen := regexp.MustCompile(`(?s)<output>(.*)</output>`).FindSubmatch(document)
	if seen == nil {
		t.Fatal("the page's scripts did not finish")
	}
	const accept = "kazami accept tests/suite.toml --from 'my report.zip' "
	want := []string{
		"1 error, 200 failed, 1 missing, 798 passed ; 1000 ; 202",
		"error</script><script>document.title='ran'</script>1 ; failedhair.png changed100 ; failedwalk.vmd changed100 ; missingno baseline1 ; passed798",
		"100",
		accept + "--cause 'hair.png changed'",
		markupName + " ; 1 / 100 ; 320,320,320",
		"shot-4 ; " + accept + "--filter " + quotePOSIX(markupName) + " --filter shot-4",
		"expected ; actual",
		"actual,expected",
		"difference ; true",
		"file ; 320,320,320",
		quoteWindows("$it's") + " ; " + quoteWindows("it's a&b"),
	}
	if diff := cmp.Diff(want, strings.Split(html.UnescapeString(string(seen[1])), "\n")); diff != "" {
		t.Error(diff)
	}
}
