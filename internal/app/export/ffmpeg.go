package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/ffmpeg"
)

// ffmpegRun is one ffmpeg that reads what is written to it and makes a file.
type ffmpegRun struct {
	output     string
	file       *atomicfile.File
	command    *exec.Cmd
	input      io.WriteCloser
	complaints bytes.Buffer
}

func startFFmpeg(ctx context.Context, output string, arguments []string) (*ffmpegRun, error) {
	command, err := ffmpeg.Command(ctx, append([]string{"-y", "-loglevel", "error"}, arguments...)...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; a .gif or numbered .png files do without it", output, err)
	}
	r := &ffmpegRun{output: output, command: command}
	if r.file, err = atomicfile.Create(output); err != nil {
		return nil, err
	}
	target, err := r.address()
	if err == nil {
		command.Args, command.Stderr = append(command.Args, target), &r.complaints
		r.input, err = command.StdinPipe()
	}
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		r.file.Discard()
		return nil, fmt.Errorf("%s: ffmpeg: %w", output, err)
	}
	return r, nil
}

// address names the unfinished file. "file:" keeps ffmpeg from reading an option or a protocol into it.
func (r *ffmpegRun) address() (string, error) {
	path, err := filepath.Abs(r.file.TempPath())
	return "file:" + path, err
}

// Write gives ffmpeg's own complaint, if it has one, when it has stopped reading.
func (r *ffmpegRun) Write(data []byte) (int, error) {
	count, err := r.input.Write(data)
	if err == nil {
		return count, nil
	}
	if failure := r.finish(); failure != nil {
		return count, failure
	}
	return count, fmt.Errorf("%s: ffmpeg: %w", r.output, err)
}

func (r *ffmpegRun) finish() error {
	_ = r.input.Close() // how ffmpeg ends says what matters
	if err := r.command.Wait(); err != nil {
		complaint, _, _ := strings.Cut(strings.TrimSpace(r.complaints.String()), "\n")
		return fmt.Errorf("%s: ffmpeg failed (%w): %s", r.output, err, complaint)
	}
	if complaint := writeFailure.FindString(r.complaints.String()); complaint != "" {
		return fmt.Errorf("%s: ffmpeg failed: %s", r.output, strings.TrimSpace(complaint))
	}
	return nil
}

// writeFailure finds the line in which ffmpeg says that the file is incomplete. Version 5.1 then exits with 0.
var writeFailure = regexp.MustCompile(`(?im)^.*(error (writing|closing|muxing)|write_frame|no space left).*$`)

func (r *ffmpegRun) discard() {
	if r.command.ProcessState == nil {
		_ = r.command.Process.Kill() // it may have just ended
		_ = r.finish()
	}
	r.file.Discard()
}
