//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAClosedTerminalLeavesNoPartialFile(t *testing.T) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP) // or under nohup the command would inherit "ignore"
	defer signal.Stop(caught)
	folder := t.TempDir()
	command := exec.Command("kazami", "render", "demo:/mascot.pmd", "--duration", "3600s", "--size", "32x32", "-o", folder+"/a.png")
	must(t, command.Start())
	begun := func() bool {
		entries, err := os.ReadDir(folder)
		return err != nil || len(entries) > 0
	}
	for wait := 0; wait < 6000 && !begun(); wait++ {
		time.Sleep(10 * time.Millisecond)
	}
	must(t, command.Process.Signal(syscall.SIGHUP))
	if err := command.Wait(); command.ProcessState.ExitCode() != exitFailure || begun() {
		t.Errorf("ended with %v; left a file: %t", err, begun())
	}
}

// Opening a named pipe that nobody reads stands for a driver that does not come back.
func TestACommandThatIsStuckStillEnds(t *testing.T) {
	pipe := t.TempDir() + "/nodes"
	must(t, syscall.Mkfifo(pipe, 0o600))
	command := exec.Command("kazami", "unreal", "demo:/mascot.pmd", "-o", pipe)
	notes, err := command.StderrPipe()
	must(t, errors.Join(err, command.Start()))
	_, err = notes.Read(make([]byte, 1)) // by now it catches signals
	must(t, errors.Join(err, command.Process.Signal(syscall.SIGTERM)))
	if rest, _ := io.ReadAll(notes); command.Wait() == nil || !strings.HasSuffix(string(rest), "kazami: interrupted\n") {
		t.Errorf("it ended with %v and %q", command.ProcessState, rest)
	}
}
