package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/host"
)

func TestRecordingAtLaunchKeepsTheEarlierTake(t *testing.T) {
	studioFolder(t)
	must(t, os.WriteFile("take.cues", []byte("5 KEY|1\n"), 0o666))
	w, err := New(Options{Source: capture.Source{Inputs: []string{"mascot.pmd"}}, Record: "take.cues"})
	must(t, err)
	u := &user{Workspace: w, t: t, clock: time.Now()}
	u.hear("kept as take-1.cues")
	must(t, w.Close(false))
	if contentOf("take-1.cues") != "5 KEY|1\n" || !strings.HasPrefix(contentOf("take.cues"), "# Recorded by Kazami, version 2.") {
		t.Errorf("the earlier take is %q, and the new one %q", contentOf("take-1.cues"), contentOf("take.cues"))
	}
}

func TestARecordingThatCouldNotBeWrittenIsWrittenLater(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd")
	for _, stopped := range []bool{false, true} {
		must(t, os.MkdirAll("takes", 0o777))
		must(t, u.Record("takes/a.cues"))
		must(t, os.RemoveAll("takes"))
		must(t, u.session.Send(message.New("KEY", fmt.Sprint(stopped))))
		if u.hear("cannot write"); stopped && u.Record("") == nil {
			t.Error("stopping reports success")
		}
		must(t, os.Mkdir("takes", 0o777))
		u.until("the file", func() bool { return strings.Contains(contentOf("takes/a.cues"), fmt.Sprint("KEY|", stopped)) })
	}
}

func TestATypoInTheConsoleOrAKeyDoesNotStopABake(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd")
	typo := message.New("MOTION_ADD", "mascot", "a", "wakl.vmd")
	must(t, u.session.Edit(message.Key{Key: "1", Messages: []message.Message{typo}}.Message()))
	must(t, errors.Join(u.session.Send(typo), u.session.Send(message.New("KEY", "1"))))
	u.play(2)
	u.Bake(host.Baking{Path: "baked.vmd", Span: host.Span{Duration: 10}})
	u.settle()
	if heard := strings.Join(u.heard, "\n"); !exists("baked.vmd") || strings.Count(heard, "wakl.vmd") != 1 {
		t.Errorf("heard %q", heard)
	}
}

func TestADraftOfASceneBehindALinkOpensWithoutItsMotion(t *testing.T) {
	studioFolder(t)
	must(t, errors.Join(os.Mkdir("scenes", 0o777), os.Mkdir("desk", 0o777)))
	if err := os.Symlink("../scenes", "desk/link"); err != nil {
		t.Skip(err)
	}
	const text = "version = 2\nmodel = [{ alias = 'm', file = '../mascot.pmd', motion = [{ alias = 'base', file = '../walk.vmd' }] }]"
	must(t, os.WriteFile("scenes/a.kazami.toml", []byte(text), 0o666))
	first := start(t, "desk/link/a.kazami.toml")
	first.storm()
	must(t, first.Close(true))
	must(t, os.Rename("walk.vmd", "stroll.vmd"))
	u := start(t)
	u.Recover(u.state.Drafts[0].ID)
	u.settle()
	missing, doc := u.session.Scene().Missing(), u.session.Document()
	if len(u.session.Scene().Models()) != 1 || len(missing) != 1 || filepath.Base(missing[0].File) != "walk.vmd" || len(doc.SharedWinds) != 1 {
		t.Errorf("missing %v, having heard %q", missing, u.heard)
	}
}
