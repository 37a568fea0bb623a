package workspace_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/app/workspace"
)

func TestContentCanAskForThePipe(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.mdf": "use_stdinout=true", "a.fst": "0 1 <eps> READY\n1 2 PING PONG"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	flood := strings.Repeat("X\n", 3*pipe.MaxPerStep)
	link := pipe.NewLink(strings.NewReader(flood+"not a message\nPING\n"), &stdout, &stderr)
	w, err := workspace.New(workspace.Options{Source: capture.Source{Inputs: []string{filepath.Join(folder, "a.mdf")}}, Link: link, OnNote: link.Note})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = w.Close(false) }()
	for state := w.Poll(time.Now()); state.Failure == nil; state = w.Poll(time.Now()) {
		if state.Session.StepOnce(); link.Ended() {
			if cues := state.Session.Log(); cues[len(cues)-1].Step-cues[0].Step < 3 {
				t.Error("more lines than the limit were taken in one step")
			}
			if state.Session.Undo(); len(state.Session.Log()) > 0 {
				t.Error("the piped lines are more than one undo step")
			}
			break
		}
	}
	link.Close(time.Minute)
	const failed = `MESSAGE_EVENT_FAILED|not a message|"not a message" is not a message type; arguments are separated by ¦` + "\n"
	if stdout.String() != "READY\n"+flood+failed+"PING\nPONG\n" || !strings.HasPrefix(stderr.String(), "error: stdin:301: ") {
		t.Errorf("got %q and %q", &stdout, &stderr)
	}
}
