package export

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/render"
)

func TestAVideoThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs ffmpeg and a shell")
	}
	// A limit on the size of files fails a write as a full disk does.
	tools := t.TempDir()
	must(t, os.WriteFile(filepath.Join(tools, "ffmpeg"), []byte("#!/bin/sh\ntrap '' XFSZ\nulimit -f 1\nexec '"+ffmpeg+"' \"$@\"\n"), 0o777))
	t.Setenv("PATH", tools)
	for _, name := range []string{"a.mp4", "a.webm"} {
		folder := t.TempDir()
		m := movie(filepath.Join(folder, name))
		must(t, os.WriteFile(m.Output, []byte("old"), 0o666))
		err := Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, m)
		if data, _ := os.ReadFile(m.Output); err == nil || string(data) != "old" || !slices.Equal(names(t, folder), []string{name}) {
			t.Errorf("%s: error %v, %d bytes, files %v", name, err, len(data), names(t, folder))
		}
	}
}

func TestAShorterSequenceNamesTheOlderFrames(t *testing.T) {
	m, warned := movie(filepath.Join(t.TempDir(), "a.png")), ""
	m.Warn = func(warning string) { warned += warning }
	for _, m.Duration = range []int{8, 12, 4} {
		must(t, Render(t.Context(), open(t, engine.Options{}, nil), clockFace{}, m))
	}
	if strings.Count(warned, "are left") != 1 || !strings.Contains(warned, "a_0002.png to a_0005.png") {
		t.Error(warned)
	}
}

func TestFilesThatMayYetBeReadAreNotWrittenOver(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"key.vmd": "", "cue.vmd": "", "script.vmd": "", "f_0001.png": "", "a.fst": "0 1 KEY|2 MOTION_ADD|mascot|a|script.vmd\n",
		"a.kazami.toml": "version = 1\nkey = [{ key = '1', messages = ['MOTION_ADD|mascot|a|key.vmd', 'STAGE|f_0001.png,f_0001.png'] }]",
	} {
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
	fresh := func() *engine.Scene {
		return open(t, engine.Options{}, []string{"demo:/mascot.pmd", "a.kazami.toml", "a.fst"}, "9s MOTION_ADD|mascot|a|cue.vmd")
	}
	failures := []error{Render(t.Context(), fresh(), clockFace{}, movie("f.png"))}
	for _, name := range []string{"key.vmd", "cue.vmd", "script.vmd"} {
		_, err := Bake(t.Context(), fresh(), Baking{Output: name, Duration: 4})
		failures = append(failures, err)
	}
	for i, err := range failures {
		if err == nil || !strings.Contains(err.Error(), "the scene reads this file") {
			t.Errorf("output %d: %v", i, err)
		}
	}
}

type countingPainter struct {
	clockFace
	drawn *int
}

func (p countingPainter) Frame(subject *engine.Scene, frame *display.Frame, options render.Options) (*image.NRGBA, error) {
	*p.drawn++
	return p.clockFace.Frame(subject, frame, options)
}

func TestSoundThatFailsCostsNoRender(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs ffmpeg and a shell")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("bell.wav", soundtest.WAV(8000, 1, soundtest.Tone(880, 0, 1)), 0o666))
	tools := t.TempDir()
	t.Setenv("PATH", tools)
	for _, c := range []struct {
		failsOn, cue, want string
		drawn              int
	}{
		{"libopus", "40 SOUND_START|b|bell.wav", "cannot encode the sound with libopus", 0},
		{"libopus", "9s SOUND_START|b|bell.wav", "<nil>", 30},
		{"copy", "40 SOUND_START|b|bell.wav", "without its sound is kept as a-1.webm", 30},
	} {
		script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *' %s '*) exit 1;; esac\nexec '%s' \"$@\"\n", c.failsOn, ffmpeg)
		must(t, os.WriteFile(filepath.Join(tools, "ffmpeg"), []byte(script), 0o777))
		drawn := 0
		err := Render(t.Context(), open(t, engine.Options{}, nil, c.cue), countingPainter{drawn: &drawn}, movie("a.webm"))
		if !strings.Contains(fmt.Sprint(err), c.want) || drawn != c.drawn {
			t.Errorf("%+v: %v after %d frames", c, err, drawn)
		}
	}
	if left := names(t, "."); !slices.Equal(left, []string{"a-1.webm", "a.webm", "bell.wav"}) {
		t.Errorf("the folder holds %v", left)
	}
}
