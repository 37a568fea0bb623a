package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/atomicfile"
)

// video pipes raw pictures to ffmpeg.
type video struct {
	output     string
	file       *atomicfile.File
	ffmpeg     *exec.Cmd
	input      io.WriteCloser
	complaints bytes.Buffer
}

func openVideo(ctx context.Context, m Movie, extension string) (reel, error) {
	if m.Picture.Transparent && extension == ".mp4" {
		return nil, fmt.Errorf("%s: MP4 cannot be transparent; use .webm, .gif or .png", m.Output)
	}
	program, err := findFFmpeg()
	if err != nil {
		return nil, fmt.Errorf("%s: video needs the program ffmpeg, which is not on the PATH or beside kazami; install it, or write a .gif or numbered .png files", m.Output)
	}
	v := &video{output: m.Output}
	if v.file, err = atomicfile.Create(m.Output); err != nil {
		return nil, err
	}
	target, err := filepath.Abs(v.file.TempPath())
	if err == nil {
		// "file:" keeps ffmpeg from reading an option or a protocol into the name.
		v.ffmpeg = exec.CommandContext(ctx, program, append(ffmpegArguments(m, extension), "file:"+target)...)
		v.ffmpeg.Stderr = &v.complaints
		hideConsole(v.ffmpeg)
		v.input, err = v.ffmpeg.StdinPipe()
	}
	if err == nil {
		err = v.ffmpeg.Start()
	}
	if err != nil {
		v.file.Discard()
		return nil, fmt.Errorf("%s: ffmpeg: %w", m.Output, err)
	}
	return v, nil
}

// findFFmpeg looks beside this program first, since that is where people on Windows put it.
func findFFmpeg() (string, error) {
	if self, err := os.Executable(); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), "ffmpeg")); err == nil {
			return beside, nil
		}
	}
	return exec.LookPath("ffmpeg")
}

func ffmpegArguments(m Movie, extension string) []string {
	width, height := m.Picture.Width, m.Picture.Height
	pixels, codec := "yuv420p", []string{"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-row-mt", "1", "-cpu-used", "4"}
	if extension == ".mp4" {
		codec = []string{"-c:v", "libx264", "-crf", "17", "-movflags", "+faststart"}
		if width%2 != 0 || height%2 != 0 {
			pixels = "yuv444p" // H.264 cannot halve the colour of an odd size
		}
	} else if m.Picture.Transparent {
		pixels = "yuva420p"
	}
	return append([]string{
		"-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", width, height), "-framerate", strconv.Itoa(m.FPS), "-i", "pipe:0",
		// Newer versions of ffmpeg take the colour tags from the frames, and older ones from the options.
		"-vf", "scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1", "-pix_fmt", pixels,
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
	}, codec...)
}

func (v *video) add(picture *image.NRGBA) error {
	if _, err := v.input.Write(picture.Pix); err != nil {
		if failure := v.finish(); failure != nil {
			return failure
		}
		return fmt.Errorf("%s: ffmpeg: %w", v.output, err)
	}
	return nil
}

func (v *video) finish() error {
	_ = v.input.Close() // how ffmpeg ends says what matters
	if err := v.ffmpeg.Wait(); err != nil {
		complaint, _, _ := strings.Cut(strings.TrimSpace(v.complaints.String()), "\n")
		return fmt.Errorf("%s: ffmpeg failed (%w): %s", v.output, err, complaint)
	}
	if complaint := writeFailure.FindString(v.complaints.String()); complaint != "" {
		return fmt.Errorf("%s: ffmpeg failed: %s", v.output, strings.TrimSpace(complaint))
	}
	return nil
}

// writeFailure finds the line in which ffmpeg says that the file is incomplete. Version 5.1 then exits with 0.
var writeFailure = regexp.MustCompile(`(?im)^.*(error (writing|closing|muxing)|write_frame|no space left).*$`)

func (v *video) commit() error {
	if err := v.finish(); err != nil {
		return err
	}
	return v.file.Commit()
}

func (v *video) discard() {
	if v.ffmpeg.ProcessState == nil {
		_ = v.ffmpeg.Process.Kill() // it may have just ended
		_ = v.finish()
	}
	v.file.Discard()
}
