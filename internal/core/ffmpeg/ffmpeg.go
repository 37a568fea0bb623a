// Package ffmpeg finds the program that encodes videos and decodes compressed sound.
package ffmpeg

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrMissing says how to get the program.
var ErrMissing = errors.New(`this needs the program ffmpeg, which is not on the PATH or beside kazami: ` +
	`install it with "winget install ffmpeg" on Windows or "sudo apt install ffmpeg" on Debian and Ubuntu, or get it from https://ffmpeg.org/download.html`)

// Command returns a run of ffmpeg that is yet to be started, or ErrMissing.
func Command(ctx context.Context, arguments ...string) (*exec.Cmd, error) {
	program, err := find()
	if err != nil {
		return nil, ErrMissing
	}
	command := exec.CommandContext(ctx, program, arguments...)
	hideConsole(command)
	return command, nil
}

// find looks beside this program first, since that is where people on Windows put it.
func find() (string, error) {
	if self, err := os.Executable(); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), "ffmpeg")); err == nil {
			return beside, nil
		}
	}
	return exec.LookPath("ffmpeg")
}
