//go:build unix

package cli

import (
	"os"
	"os/exec"
	"os/signal"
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
