//go:build !headless

package ui_test

import (
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/message"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d *desk) openText(text string) {
	if err := os.WriteFile("a.kazami.toml", []byte(text), 0o666); err != nil {
		d.T.Fatal(err)
	}
	d.host.Open("a.kazami.toml")
	d.finishJobs()
}

func TestMissingFilesAreLocatedAndUnmatchedTuningIsKept(t *testing.T) {
	d := sit(t)
	d.openText(`version = 2
[[model]]
alias = "m"
file = "mascot.pmd"
motion = [{ alias = "base", file = "old/walk.vmd" }, { alias = "hello", file = "old/wave.vmd" }]
ik = [{ name = "renamed", depth = 2 }]
`)
	d.expect("it opens and says what is missing", len(d.shell.Scene().Models()) == 1 && d.Shows("wave.vmd") && d.Shows("renamed"))
	d.Click("Locate…")
	d.choose("walk.vmd")
	eventually(t, "the list to follow", func() bool { d.Frames(1); return !d.Shows("Locate…") })
	d.expect("one answer mends both", d.shell.Scene().Models()[0].Mixer().Len() == 2 && d.Shows("renamed"))
	d.Click("Later")
	d.expect("it can be put off", !d.Shows("renamed"))
	d.menu("File", "Save")
	saved, err := os.ReadFile("a.kazami.toml")
	must(t, err)
	d.expect("the file is mended and whole", strings.Contains(string(saved), `"renamed"`) && strings.Contains(string(saved), `"wave.vmd"`))
	d.menu("Edit", "Show what is missing")
	d.expect("it comes back", d.Shows("renamed"))
}

func TestATimedEditCanBecomeTheStartingValue(t *testing.T) {
	d := sit(t, "mascot.pmd")
	session := d.shell.Session
	must(t, session.Send(message.New("WIND_PRESET", "*", "Storm")))
	session.StepOnce()
	must(t, session.Edit(message.New("WIND_SET", "*", "ConstantForce=3")))
	d.Frames(3)
	d.Click("Make it the starting value")
	d.Frames(2)
	d.expect("the base has it", len(session.Cues()) == 0 && *session.Document().SharedWinds[0].ConstantForce == 3 && !d.Shows("A key, a script"))
}
