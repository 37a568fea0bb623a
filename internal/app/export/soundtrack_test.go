package export

import (
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
)

// loudSpans has ffmpeg decode a video, and returns the times at which its sound starts and stops.
func loudSpans(t *testing.T, video string) (edges []float64) {
	t.Helper()
	const rate, window = 8000, 40
	raw, err := exec.Command("ffmpeg", "-v", "error", "-i", video, "-f", "s16le", "-ac", "1", "-ar", "8000", "-").Output()
	must(t, err)
	for at := 0; 2*(at+window) <= len(raw); at += window {
		peak := 0.0
		for i := range window {
			peak = max(peak, math.Abs(float64(int16(binary.LittleEndian.Uint16(raw[2*(at+i):])))))
		}
		if (peak > 6000) == (len(edges)%2 == 0) {
			edges = append(edges, float64(at)/rate)
		}
	}
	return edges
}

func TestVideosCarryTheirSound(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	folder := t.TempDir()
	in := func(name string) string { return filepath.ToSlash(filepath.Join(folder, name)) }
	must(t, os.WriteFile(in("song.wav"), soundtest.WAV(44100, 3, soundtest.Tone(440, 1, 1.2)), 0o600))
	must(t, os.WriteFile(in("bell.wav"), soundtest.WAV(22050, 1, soundtest.Tone(880, 0, 1)), 0o600))
	must(t, os.WriteFile(in("a.kazami.toml"), []byte("version = 2\n[music]\nfile = \"song.wav\"\noffset = -0.25"), 0o600))
	for _, name := range []string{"a.mp4", "a.webm"} {
		m := movie(in(name))
		m.From, m.Picture.Transparent = 30, name == "a.webm"
		subject := open(t, engine.Options{}, []string{in("a.kazami.toml")}, "72 SOUND_START|b|"+in("bell.wav"), "78 SOUND_STOP|b")
		must(t, Render(t.Context(), subject, clockFace{}, m))
		got, want := loudSpans(t, m.Output), []float64{0.25, 0.45, 0.7, 0.8}
		for i := range want {
			if len(got) != len(want) || math.Abs(got[i]-want[i]) > 0.012 {
				t.Fatalf("%s: the sound starts and stops at %v s, want %v", name, got, want)
			}
		}
	}
	pixels, err := exec.Command("ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", in("a.webm"), "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
	if must(t, err); pixels[len(pixels)-1] > 8 {
		t.Error("adding the sound has lost the transparency")
	}
	if left := names(t, folder); len(left) != 5 {
		t.Errorf("the folder holds %v", left)
	}
}
