package sound

import (
	"math"
	"math/rand/v2"
	"testing"
)

// synthesize returns a clip whose samples are a function of time, with a noise from -1 to 1 to draw on.
func synthesize(rate int, seconds float64, at func(time, noise float64) float64) *Clip {
	random, samples := rand.New(rand.NewPCG(1, 2)), make([]float32, 2*int(seconds*float64(rate)))
	for i := 0; i < len(samples); i += 2 {
		samples[i] = float32(at(float64(i/2)/float64(rate), 2*random.Float64()-1))
		samples[i+1] = samples[i]
	}
	return NewClip(rate, samples)
}

// band plays a kick on one and three, a snare on two and four, hats on the eighths and a new chord in each bar.
func band(pulse Beats) func(time, noise float64) float64 {
	return func(time, noise float64) float64 {
		beat := (time-pulse.First)*pulse.Tempo/60 + 16
		since := func(every, offset float64) float64 { return math.Mod(beat-offset, every) * 60 / pulse.Tempo }
		root := [...]float64{262, 196, 220, 175}[int(beat/4)%4]
		chord := math.Sin(2*math.Pi*root*time) + math.Sin(3*math.Pi*root*time) + math.Sin(5*math.Pi*root*time)
		return 0.4*math.Sin(2*math.Pi*60*since(2, 0))*math.Exp(-18*since(2, 0)) + 0.25*noise*math.Exp(-25*since(2, 1)) +
			0.08*noise*math.Exp(-70*since(0.5, 0)) + 0.06*chord
	}
}

// metronome clicks higher and louder on the first of four.
func metronome(pulse Beats) func(time, _ float64) float64 {
	return func(time, _ float64) float64 {
		beat, part := math.Modf((time-pulse.First)*pulse.Tempo/60 + 16)
		since := part * 60 / pulse.Tempo
		if int(beat)%4 == 0 {
			return 0.9 * math.Sin(2*math.Pi*1500*since) * math.Exp(-80*since)
		}
		return 0.4 * math.Sin(2*math.Pi*1000*since) * math.Exp(-80*since)
	}
}

func TestFindBeats(t *testing.T) {
	for _, c := range []struct {
		play    func(Beats) func(time, noise float64) float64
		pulse   Beats
		rate    int
		seconds float64
	}{
		{band, Beats{128, 0}, 22050, 15},
		{band, Beats{92, 1.7}, 8000, 20},
		{band, Beats{143.5, 0.93}, 11025, 30},
		{band, Beats{170, 0.2}, 48000, 10},
		{metronome, Beats{120, 0.25}, 11025, 8},
		{metronome, Beats{72, 2}, 11025, 20},
		{metronome, Beats{180, 0.5}, 11025, 12},
	} {
		got := synthesize(c.rate, c.seconds, c.play(c.pulse)).FindBeats()
		last := c.pulse.Nearest(c.seconds)
		if math.Abs(got.First-c.pulse.First) > 0.02 || !(math.Abs(got.Time(last)-c.pulse.Time(last)) < 0.02) {
			t.Errorf("found %+v in music at %+v", got, c.pulse)
		}
	}
}

func TestNoBeatsWithoutAPulse(t *testing.T) {
	for name, clip := range map[string]*Clip{
		"silence":   synthesize(11025, 10, func(_, _ float64) float64 { return 0 }),
		"noise":     synthesize(11025, 10, func(_, noise float64) float64 { return noise / 2 }),
		"a tone":    synthesize(11025, 10, func(time, _ float64) float64 { return math.Sin(2*math.Pi*440*time) / 2 }),
		"one beat":  synthesize(11025, 0.4, band(Beats{120, 0})),
		"one frame": NewClip(44100, []float32{1, 1}),
	} {
		if got := clip.FindBeats(); got != (Beats{}) {
			t.Errorf("found %+v in %s", got, name)
		}
	}
}
