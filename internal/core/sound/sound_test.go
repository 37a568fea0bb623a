package sound

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/sound/soundtest"
)

var burst = soundtest.Tone(440, 1, 2)

// encoded has ffmpeg convert three seconds with a burst in the middle one.
func encoded(t testing.TB, name string, options ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	path := filepath.Join(t.TempDir(), name)
	ffmpeg := exec.Command("ffmpeg", append(append([]string{"-v", "error", "-f", "wav", "-i", "pipe:0"}, options...), path)...)
	ffmpeg.Stdin = bytes.NewReader(soundtest.WAV(44100, 3, burst))
	if complaint, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, complaint)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustDecode(t testing.TB, data []byte) *Clip {
	t.Helper()
	clip, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return clip
}

func TestEveryFormatGivesTheSignalAtItsOwnTime(t *testing.T) {
	const stereo = "-af pan=stereo|c0=c0|c1=c0"
	for name, options := range map[string]string{
		"16.wav": "", "8.wav": "-c:a pcm_u8", "24.wav": "-c:a pcm_s24le -ar 96000 " + stereo, "32.wav": "-c:a pcm_s32le",
		"float.wav": "-c:a pcm_f32le " + stereo, "double.wav": "-c:a pcm_f64le",
		"mono.mp3": "", "tagged.mp3": "-q:a 2 -metadata title=風見 -write_id3v1 1 " + stereo, "low.mp3": "-ar 24000 -b:a 64k",
		"mono.ogg": "", "stereo.ogg": "-ar 48000 " + stereo, "16.flac": stereo, "24.flac": "-sample_fmt s32",
	} {
		t.Run(name, func(t *testing.T) {
			clip := mustDecode(t, encoded(t, name, strings.Fields(options)...))
			if math.Abs(clip.Duration()-3) > 0.005 {
				t.Errorf("it lasts %g s, want 3", clip.Duration())
			}
			const rate = 48000
			out, squares := make([]float32, 2*3*rate), 0.0
			Mix(out, []Voice{Play(clip, 0, 1)}, 0, 1.0/rate)
			for i, sample := range out {
				squares += math.Pow(float64(sample)-burst(float64(i/2)/rate), 2)
			}
			// A shift of a tenth of a millisecond would give 0.056.
			if difference := math.Sqrt(squares / float64(len(out))); difference > 0.02 {
				t.Errorf("it differs from the signal by %.3f", difference)
			}
		})
	}
}

// TestOrdinaryFilesDecodeAsFFmpegDoes gives ffmpeg each file under its own name, and no option but the channels.
func TestOrdinaryFilesDecodeAsFFmpegDoes(t *testing.T) {
	stereo := func(name, options string) []byte { return encoded(t, name, strings.Fields("-ac 2 "+options)...) }
	mp3, pcm := stereo("a.mp3", "-id3v2_version 0"), stereo("a.wav", "")
	ape := "APETAGEX\xd0\x07\x00\x00\x20\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	files := map[string][]byte{
		"joined.mp3": bytes.Repeat(stereo("a.mp3", ""), 2), "zeros.mp3": slices.Concat(make([]byte, 2000), mp3),
		"ape.mp3": slices.Concat(mp3, []byte(ape)), "ape-first.mp3": slices.Concat([]byte(ape), mp3),
		"short.wav": pcm[:len(pcm)-4], "odd.wav": pcm[:len(pcm)-3], "misnamed.mp3": stereo("a.m4a", ""),
	}
	for name, options := range map[string]string{
		"24.mp3": "-ar 22050 -b:a 24k", "32.mp3": "-ar 22050 -b:a 32k", "96.mp3": "-ar 22050 -b:a 96k", "8k.mp3": "-ar 8000",
		"a.m4a": "", "a.aac": "", "a.opus": "", "a.wma": "", "a.aiff": "", "surround.ogg": "-ac 6 -af pan=5.1|c0=c0|c2=c0|c4=c0",
		"adpcm.wav": "-c:a adpcm_ms", "ima.wav": "-c:a adpcm_ima_wav", "rf64.wav": "-rf64 always", "24.wav": "-c:a pcm_s24le",
	} {
		files[name] = stereo(name, options)
	}
	for name, data := range files {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		want, err := exec.Command("ffmpeg", "-i", path, "-ac", "2", "-f", "s16le", "-").Output()
		clip, failure := Decode(data)
		if err != nil || failure != nil {
			t.Errorf("%s: %v; ffmpeg: %v", name, failure, err)
			continue
		}
		var got []byte
		for i := range clip.length {
			got = binary.LittleEndian.AppendUint32(got, uint32(uint16(clip.frame(i)[0]))|uint32(clip.frame(i)[1])<<16)
		}
		if seconds := map[bool]float64{false: 3, true: 6}[name == "joined.mp3"]; !bytes.Equal(got, want) || math.Abs(clip.Duration()-seconds) > 0.15 {
			t.Errorf("%s: %d bytes and %g s differ from ffmpeg's %d bytes and %g s", name, len(got), clip.Duration(), len(want), seconds)
		}
	}
}

func TestDamagedFilesSayWhatIsWrong(t *testing.T) {
	half := func(data []byte) []byte { return data[:len(data)/2] }
	patched := func(at int, value uint32) []byte {
		data := soundtest.WAV(8000, 1, burst)
		binary.LittleEndian.PutUint32(data[at:], value)
		return data
	}
	endless := encoded(t, "a.flac")
	endless[22] = 0x7f // the top of its count of samples
	for _, c := range []struct {
		name, want string
		data       []byte
	}{
		{"empty", "is empty", nil},
		{"text", "not a sound file", []byte("<html>404</html>")},
		{"a playlist", "not on whitelist", []byte("ffconcat version 1.0\nfile log\n")},
		{"half a WAV", "cut short", half(encoded(t, "a.wav"))},
		{"half an MP3", "cut short", half(encoded(t, "a.mp3"))},
		{"half a FLAC", "cut short", half(encoded(t, "a.flac", "-metadata_header_padding", "0"))},
		{"half an M4A", "damaged", half(encoded(t, "a.m4a"))},
		{"no rate", "0 Hz", patched(24, 0)},
		{"no channels", "damaged", patched(20, 1)},
		{"no samples", "no sound", soundtest.WAV(8000, 0, burst)},
		{"too long", "longer than 65 minutes", endless},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	for _, unknown := range []uint32{0, math.MaxUint32} {
		if clip := mustDecode(t, patched(40, unknown)); clip.Duration() != 1 {
			t.Errorf("a WAV written to a pipe lasts %g s, want 1", clip.Duration())
		}
	}
}

func TestWithoutFFmpegOnlyAWAVIsRead(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	mustDecode(t, soundtest.WAV(8000, 1, burst))
	if _, err := Decode([]byte("ID3")); err == nil || !strings.Contains(err.Error(), "install ffmpeg") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecodeWAV(f *testing.F) {
	f.Add(soundtest.WAV(8000, 0.01, burst))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, plain := readWAV(data); plain {
			if clip, err := Decode(data); err == nil && !(clip.Duration() > 0) {
				t.Errorf("a clip lasts %g s", clip.Duration())
			}
		}
	})
}

func TestPeakAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	samples := make([]float32, 2*peakRun*301)
	for i := range samples {
		samples[i] = float32(random.NormFloat64() / 6)
	}
	clip := NewClip(peakRun, samples) // a run lasts a second
	for range 500 {
		from := random.IntN(301)
		to, want := from+1+random.IntN(301-from), 0.0
		for _, sample := range samples[2*peakRun*from : 2*peakRun*to] {
			want = max(want, math.Abs(float64(sample)))
		}
		if got := clip.Peak(float64(from), float64(to)); math.Abs(got-want) > 1e-4 {
			t.Fatalf("from %d to %d s the peak is %g, want %g", from, to, got, want)
		}
	}
}

func TestLoudnessIsTheRootMeanSquare(t *testing.T) {
	clip := mustDecode(t, soundtest.WAV(8000, 2, burst))
	for _, c := range [][3]float64{{0, 1, 0}, {1, 2, 0.5 / math.Sqrt2}, {1, 3, 0.25}, {5, 6, 0}, {-2, -1, 0}} {
		if got := clip.Loudness(c[0], c[1]); math.Abs(got-c[2]) > 1e-3 {
			t.Errorf("from %g to %g s: %g, want %g", c[0], c[1], got, c[2])
		}
	}
}

func TestVoicesAreShiftedScaledCutAndSummed(t *testing.T) {
	steady := mustDecode(t, soundtest.WAV(8000, 2, func(float64) float64 { return 0.5 }))
	cut := Play(steady, 0.55, 0.5)
	cut.End = 1.55
	out := make([]float32, 2*5)
	Mix(out, []Voice{Play(steady, -0.75, 1), cut}, 0, 0.5)
	for i, want := range []float32{0.5, 0.5, 0.75, 0.25, 0} {
		if math.Abs(float64(out[2*i]-want)) > 1e-3 {
			t.Errorf("at %g s: %g, want %g", float64(i)/2, out[2*i], want)
		}
	}
}

func TestUnsteadyTapsFindThePulse(t *testing.T) {
	truth, random := Beats{Tempo: 128, First: 20.3}, rand.New(rand.NewPCG(3, 4))
	var tapper Tapper
	tapper.Tap(2) // an earlier attempt
	var found Beats
	for beat := range 16 {
		if beat != 9 {
			found = tapper.Tap(truth.Time(beat) + (random.Float64()-0.5)*0.05)
		}
	}
	if math.Abs(found.Tempo-128) > 0.5 || math.Abs(found.First-20.3) > 0.02 || found.Nearest(truth.Time(7)) != 7 {
		t.Errorf("found %+v, want %+v", found, truth)
	}
}

func BenchmarkDecode(b *testing.B) {
	for _, name := range []string{"a.wav", "a.mp3", "a.ogg", "a.flac"} {
		data := encoded(b, name, "-ac", "2")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustDecode(b, data)
			}
		})
	}
}
