package export

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/render"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, options engine.Options, inputs []string, cues ...string) *engine.Scene {
	t.Helper()
	cache := asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))
	doc, err := engine.Open(cache, inputs...)
	must(t, err)
	options.NoTextures = true
	options.Cues, err = message.ParseCues("cues", []byte(strings.Join(cues, "\n")))
	must(t, err)
	subject, err := engine.New(cache, doc, options)
	must(t, err)
	return subject
}

// clockFace paints a red mark whose x is the scene's step, and fails from a step on.
type clockFace struct{ failAt int }

var (
	red       = color.NRGBA{255, 0, 0, 255}
	blue      = color.NRGBA{0, 0, 255, 255}
	errBroken = errors.New("broken")
)

func (c clockFace) Frame(subject *engine.Scene, _ *display.Frame, options render.Options) (*image.NRGBA, error) {
	if c.failAt > 0 && subject.Now() >= c.failAt {
		return nil, errBroken
	}
	picture := image.NewNRGBA(image.Rect(0, 0, options.Width, options.Height))
	if !options.Transparent {
		draw.Draw(picture, picture.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	}
	picture.SetNRGBA(subject.Now(), 0, red)
	return picture, nil
}

func movie(output string) Movie {
	return Movie{Output: output, From: 10, Duration: 60, FPS: 30, Picture: render.Options{Width: 81, Height: 17}}
}

func names(t *testing.T, folder string) (list []string) {
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		list = append(list, entry.Name())
	}
	return list
}

func TestNumberedPicturesShowTheRightStepsWithAlpha(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "100%d new")
	m := movie(filepath.Join(folder, "f%03d.png"))
	m.Picture.Transparent = true
	must(t, Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, m))
	if files := names(t, folder); len(files) != 30 || files[29] != "f029.png" {
		t.Fatalf("files %v", files)
	}
	data, err := os.ReadFile(filepath.Join(folder, "f005.png"))
	must(t, err)
	picture, err := png.Decode(strings.NewReader(string(data)))
	must(t, err)
	if picture.At(20, 0) != red || picture.At(21, 0) != (color.NRGBA{}) {
		t.Errorf("pixels %v and %v", picture.At(20, 0), picture.At(21, 0))
	}
	if got := numberedName("a/walk.png", 7); got != "walk_0007.png" {
		t.Error(got)
	}
}

func TestAGIFPlaysItsFramesInTime(t *testing.T) {
	m := movie(filepath.Join(t.TempDir(), "a.gif"))
	must(t, Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, m))
	data, err := os.ReadFile(m.Output)
	must(t, err)
	decoded, err := gif.DecodeAll(strings.NewReader(string(data)))
	must(t, err)
	screen, hundredths := image.NewNRGBA(decoded.Image[0].Rect), 0
	for i, frame := range decoded.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		if hundredths += decoded.Delay[i]; screen.At(10+2*i, 0) != red || screen.At(8+2*i, 0) != blue {
			t.Fatalf("frame %d shows %v and %v", i, screen.At(10+2*i, 0), screen.At(8+2*i, 0))
		}
	}
	if len(decoded.Image) != 30 || hundredths != 100 || decoded.LoopCount != 0 {
		t.Errorf("%d frames over %d hundredths, loop count %d", len(decoded.Image), hundredths, decoded.LoopCount)
	}
}

func TestVideosHaveTheirSizeAndLength(t *testing.T) {
	if _, err := exec.LookPath("ffprobe"); err != nil {
		corpus.Unavailable(t, err)
	}
	t.Chdir(t.TempDir())
	for _, name := range []string{"-y concat:a.mp4", "b.webm"} {
		must(t, Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, movie(name)))
		got, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=width,height,color_space,color_transfer,color_primaries,nb_read_frames", "-of", "csv=p=0", "file:"+name).Output()
		if must(t, err); strings.TrimSpace(string(got)) != "81,17,bt709,iec61966-2-1,bt709,30" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestVideoSaysThatItNeedsFFmpeg(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	err := Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, movie(filepath.Join(t.TempDir(), "a.mp4")))
	if err == nil || !strings.Contains(err.Error(), "needs the program ffmpeg") {
		t.Error(err)
	}
}

func TestAFailedOrInterruptedExportLeavesTheOldFile(t *testing.T) {
	for output, existing := range map[string]string{"a.gif": "a.gif", "a.mp4": "a.mp4", "a.png": "a_0000.png"} {
		if _, err := exec.LookPath("ffmpeg"); err != nil && output == "a.mp4" {
			continue
		}
		folder := t.TempDir()
		must(t, os.WriteFile(filepath.Join(folder, existing), []byte("old"), 0o666))
		m := movie(filepath.Join(folder, output))
		if err := Render(t.Context(), open(t, engine.Options{}, nil), clockFace{failAt: 68}, m); !errors.Is(err, errBroken) {
			t.Errorf("%s: %v", output, err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		m.Progress = func(done, _ int) {
			if done == 20 {
				interrupt()
			}
		}
		if err := Render(ctx, open(t, engine.Options{}, nil), clockFace{}, m); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", output, err)
		}
		interrupt()
		if data, _ := os.ReadFile(filepath.Join(folder, existing)); string(data) != "old" || !slices.Equal(names(t, folder), []string{existing}) {
			t.Errorf("%s: left %v", output, names(t, folder))
		}
	}
}
