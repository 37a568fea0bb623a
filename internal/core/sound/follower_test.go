package sound

import (
	"math"
	"math/rand/v2"
	"testing"
)

// sawtooth tells the time: it rises from 0 to 1 in each second.
func sawtooth(rate, seconds int) []Voice {
	samples := make([]float32, 2*rate*seconds)
	for i := range samples {
		samples[i] = float32(i/2%rate) / float32(rate)
	}
	return []Voice{Play(NewClip(rate, samples), 0, 1)}
}

// device is a sound card whose crystal is off, and whose requests come a little late at random.
type device struct {
	Follower
	drift, time float64
	random      *rand.Rand
	out         []float32
}

func newDevice(drift float64) *device {
	return &device{Follower: Follower{Rate: 2000, Latency: 0.03}, drift: drift, time: 100, random: rand.New(rand.NewPCG(5, 6)), out: make([]float32, 2*20)}
}

// play fills one buffer, and returns its last sample with the real time at which that is heard.
func (d *device) play(t Transport) (sample, heard float64) {
	d.Fill(d.out, d.time+d.random.Float64()*0.008, t)
	d.time += 0.01 / (1 + d.drift)
	return float64(d.out[len(d.out)-1]), d.time + d.Latency
}

func TestSoundStaysInStepForTenMinutes(t *testing.T) {
	voices := sawtooth(1000, 601)
	for _, drift := range []float64{0, 500e-6, -500e-6} { // left alone, 300 ms at the end
		d, worst, last := newDevice(drift), 0.0, 0.0
		for d.time < 700 {
			frame := math.Floor(d.time*60) / 60
			sample, heard := d.play(Transport{Instant: frame, Time: frame - 100, Speed: 1, Voices: voices})
			if sample > 0.05 && sample < 0.95 && last > 0.03 && last < sample {
				worst = max(worst, math.Abs(math.Remainder(sample-heard, 1)))
				if math.Abs(sample-last-0.01) > 0.0005 {
					t.Fatalf("drift %g: it skips by %g s at %g s", drift, sample-last-0.01, heard)
				}
			}
			last = sample
		}
		if worst == 0 || worst > 0.01 {
			t.Errorf("drift %g: it was %.1f ms out of step", drift, worst*1000)
		}
	}
}

func TestSoundFollowsPausesSeeksAndSpeeds(t *testing.T) {
	voices, d := sawtooth(1000, 10), newDevice(0)
	for _, c := range []struct{ time, speed float64 }{{3.2, 1}, {3.4, 0}, {3.4, 1}, {0.1, 1}, {0.15, 1}, {7.5, 0.25}, {2.1, 2}} {
		transport := Transport{Instant: d.time, Time: c.time, Speed: c.speed, Voices: voices}
		for range 20 {
			sample, heard := d.play(transport)
			want := math.Mod(c.time+(heard-transport.Instant)*c.speed, 1)
			if c.speed == 0 {
				want = 0
			}
			if math.Abs(sample-want) > 0.015*c.speed {
				t.Fatalf("%+v: heard %g, want %g", c, sample, want)
			}
		}
	}
	stalled := Transport{Instant: d.time - 1, Time: 0.5, Speed: 1, Voices: voices}
	if sample, _ := d.play(stalled); sample != 0 {
		t.Error("it plays on although the scene's clock has stalled")
	}
}
