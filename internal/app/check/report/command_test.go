package report

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestAcceptCommandSurvivesTheShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	for _, name := range []string{"storm@2s", markupName, "a  b; echo c", "*", "~", "`echo x`", "-v"} {
		shell := exec.Command("sh", "-c", `kazami() { printf '%s\n' "$@"; }; `+UpdateCommand("-my suite.toml", name))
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
