package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/ffmpeg"
)

// video pipes raw pictures to ffmpeg. What is heard is known only when the scene has been played, so a second run adds it.
type video struct {
	*ffmpegRun
	ctx       context.Context
	extension string
	heard     func() soundtrack
}

func openVideo(ctx context.Context, m Movie, extension string, heard func() soundtrack) (reel, error) {
	if m.Picture.Transparent && extension == ".mp4" {
		return nil, fmt.Errorf("%s: MP4 cannot be transparent; use .webm, .gif or .png", m.Output)
	}
	run, err := startFFmpeg(ctx, m.Output, pictureArguments(m, extension))
	if err != nil {
		return nil, err
	}
	return &video{run, ctx, extension, heard}, nil
}

func pictureArguments(m Movie, extension string) []string {
	width, height := m.Picture.Width, m.Picture.Height
	pixels, codec := "yuv420p", []string{"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-row-mt", "1", "-cpu-used", "4"}
	if extension == ".mp4" {
		// x264 holds a frame for each that it looks ahead and for each thread, and drawing is slower than it anyway.
		threads := strconv.Itoa(min(runtime.NumCPU(), 4))
		codec = []string{"-c:v", "libx264", "-crf", "17", "-rc-lookahead", "10", "-threads", threads, "-movflags", "+faststart"}
		if width%2 != 0 || height%2 != 0 {
			pixels = "yuv444p" // H.264 cannot halve the colour of an odd size
		}
	} else if m.Picture.Transparent {
		pixels = "yuva420p"
	}
	return append([]string{
		"-f", "rawvideo", "-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", width, height), "-framerate", rateOf(m.FPS).String(), "-i", "pipe:0",
		// Newer versions of ffmpeg take the colour tags from the frames, and older ones from the options.
		"-vf", "scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1", "-pix_fmt", pixels,
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
	}, codec...)
}

var soundCodecs = map[string][]string{
	".webm": {"-c:a", "libopus", "-b:a", "192k", "-ar", "48000"},
	".mp4":  {"-c:a", "aac", "-b:a", "256k", "-af", "aformat=sample_rates=44100|48000", "-movflags", "+faststart"},
}

func rawSound(rate int) []string {
	return []string{"-f", "f32le", "-ar", strconv.Itoa(rate), "-ac", "2", "-i", "pipe:0"}
}

// checkSoundEncoder fails, before anything is drawn, if a video will have sound that ffmpeg cannot encode.
func checkSoundEncoder(ctx context.Context, output string, rehearse func() (soundtrack, error)) error {
	const rate = 48000
	codec, isVideo := soundCodecs[strings.ToLower(filepath.Ext(output))]
	trial, err := ffmpeg.Command(ctx, slices.Concat([]string{"-loglevel", "error"}, rawSound(rate), codec, []string{"-f", "null", "-"})...)
	if !isVideo || err != nil { // openVideo says that there is no ffmpeg
		return nil
	}
	trial.Stdin = bytes.NewReader(make([]byte, rate))
	complaint, failure := trial.CombinedOutput()
	if failure == nil {
		return nil
	}
	if track, err := rehearse(); err != nil || len(track.audible().voices) == 0 {
		return err
	}
	line, _, _ := strings.Cut(strings.TrimSpace(string(complaint)), "\n")
	return fmt.Errorf("%s: this ffmpeg cannot encode the sound with %s (%s); install a full build, or choose another format", output, codec[1], cmp.Or(line, failure.Error()))
}

func (v *video) add(picture *image.NRGBA) error {
	_, err := v.Write(picture.Pix)
	return err
}

func (v *video) commit() error {
	if err := v.finish(); err != nil {
		return err
	}
	track := v.heard().audible()
	if len(track.voices) == 0 {
		return v.file.Commit()
	}
	whole, err := v.withSound(track)
	if err == nil {
		return whole.Commit()
	}
	if v.ctx.Err() == nil {
		if kept, failure := v.file.KeepAside(); failure == nil {
			return fmt.Errorf("%w; the video without its sound is kept as %s", err, kept)
		}
	}
	return err
}

func (v *video) withSound(track soundtrack) (*atomicfile.File, error) {
	pictures, err := v.address()
	if err != nil {
		return nil, err
	}
	whole, err := startFFmpeg(v.ctx, v.output, slices.Concat([]string{"-i", pictures}, rawSound(track.rate()), []string{"-c:v", "copy"}, soundCodecs[v.extension]))
	if err != nil {
		return nil, err
	}
	if err = track.write(whole); err == nil {
		err = whole.finish()
	}
	if err != nil {
		whole.discard()
	}
	return whole.file, err
}
