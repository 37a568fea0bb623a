//go:build !headless

package speaker

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gen2brain/malgo"

	"github.com/kazami/kazami/internal/core/sound"
)

func start(t testing.TB, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
}

// privateSpeaker can reach only a PulseAudio socket in a folder of the test's.
func privateSpeaker(t testing.TB) (speaker *Speaker, socket string) {
	folder := t.TempDir()
	for _, name := range []string{"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"} {
		t.Setenv(name, folder)
	}
	socket = filepath.Join(folder, "socket")
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	return &Speaker{backends: []malgo.Backend{malgo.BackendPulseaudio}}, socket
}

// heard is the latest sample that the sink has played.
type heard struct {
	level float64
	at    time.Time
}

// nullSink starts a sound server with no hardware, and listens to what it plays.
func nullSink(t testing.TB) (*Speaker, *atomic.Pointer[heard]) {
	if _, err := exec.LookPath("pulseaudio"); err != nil {
		t.Skip("pulseaudio is not installed")
	}
	speaker, socket := privateSpeaker(t)
	start(t, exec.Command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
		"-L", "module-null-sink sink_name=null rate=48000 format=float32le norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket))
	eventually(t, "the server's socket", func() bool { _, err := os.Stat(socket); return err == nil })
	recorder := exec.Command("parec", "--device=null.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=5")
	samples, err := recorder.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, recorder)
	t.Cleanup(speaker.Close)
	var latest atomic.Pointer[heard]
	go func() {
		for block := make([]byte, 8*240); ; {
			if _, err := io.ReadFull(samples, block); err != nil {
				return
			}
			latest.Store(&heard{float64(math.Float32frombits(binary.LittleEndian.Uint32(block[len(block)-4:]))), time.Now()})
		}
	}()
	eventually(t, "the recorder", func() bool { return latest.Load() != nil })
	return speaker, &latest
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func song(seconds int, level func(time float64) float64) []sound.Voice {
	const rate = 1000
	samples := make([]float32, 2*rate*seconds)
	for i := range samples {
		samples[i] = float32(level(float64(i/2) / rate))
	}
	return []sound.Voice{sound.Play(sound.NewClip(rate, samples), 0, 1)}
}

func TestTheSinkPlaysWhatTheClockIsAt(t *testing.T) {
	speaker, latest := nullSink(t)
	voices := song(600, func(time float64) float64 { return 0.1 + math.Floor(time/100)/10 })
	for _, c := range []struct {
		what                  string
		seconds, speed, level float64
	}{{"play", 0, 1, 0.1}, {"a seek", 400, 1, 0.5}, {"a pause", 400, 0, 0}, {"play again", 500, 1, 0.6}, {"a loop", 100, 1, 0.2}, {"the end", 600, 1, 0}} {
		began := time.Now()
		eventually(t, c.what, func() bool {
			if err := speaker.Follow(time.Now(), c.seconds+time.Since(began).Seconds()*c.speed, c.speed, voices); err != nil {
				t.Fatal(err)
			}
			return math.Abs(latest.Load().level-c.level) < 0.001
		})
	}
}

func TestWithoutADeviceThereIsOneError(t *testing.T) {
	speaker, _ := privateSpeaker(t)
	defer speaker.Close()
	voices := song(1, math.Sin)
	eventually(t, "the error", func() bool { return speaker.Follow(time.Now(), 0, 1, voices) != nil })
	speaker.device.Wait()
	if err := speaker.Follow(time.Now(), 0, 1, voices); err != nil {
		t.Errorf("a second error: %v", err)
	}
}

// BenchmarkLag plays for as long as -benchtime says, and reports how late the sound is in its last two seconds.
func BenchmarkLag(b *testing.B) {
	speaker, latest := nullSink(b)
	voices, began := song(1200, func(time float64) float64 { return math.Mod(time, 1) }), time.Now()
	var lags []float64
	for b.Loop() {
		now := time.Now()
		if err := speaker.Follow(now, now.Sub(began).Seconds(), 1, voices); err != nil {
			b.Fatal(err)
		}
		time.Sleep(time.Second / 60)
		last := latest.Load()
		lags = append(lags, math.Remainder(last.at.Sub(began).Seconds()-last.level, 1))
	}
	lags = slices.Sorted(slices.Values(lags[max(len(lags)-120, 0):]))
	b.ReportMetric(1000*lags[len(lags)/2], "ms-late")
}
