package lipsync_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/rig"
)

// sung makes half a second of a vowel, as pulses from the vocal folds through a resonator for each formant.
func sung(rate int, pitch, peak float64, formants ...float64) (stereo []float32) {
	wave := make([]float64, rate/2)
	for i := range wave {
		wave[i] = 0.5 - math.Mod(float64(i)*pitch/float64(rate), 1)
	}
	for _, hertz := range formants {
		const bandwidth = 90
		radius, last, before := math.Exp(-math.Pi*bandwidth/float64(rate)), 0.0, 0.0
		for i := range wave {
			wave[i] += 2*radius*math.Cos(2*math.Pi*hertz/float64(rate))*last - radius*radius*before
			last, before = wave[i], last
		}
	}
	scale := peak / max(slices.Max(wave), -slices.Min(wave))
	for _, sample := range wave {
		stereo = append(stereo, float32(sample*scale), float32(sample*scale))
	}
	return stereo
}

func TestSoundGivesItsVowel(t *testing.T) {
	names, five := []string{"a", "i", "u", "e", "o"}, &rig.Model{}
	table := &lipsync.Table{Morphs: names, Weights: map[string][]float64{}}
	for i, name := range names {
		five.Morphs, table.Weights[name] = append(five.Morphs, rig.Morph{Name: name}), make([]float64, len(names))
		table.Weights[name][i] = 1
	}
	mouth := lipsync.NewMouth(table, nil, five)
	for pitch, vowels := range map[float64][5][2]float64{
		125: {{750, 1180}, {280, 2250}, {340, 1300}, {470, 1950}, {490, 830}},
		220: {{900, 1450}, {340, 2750}, {390, 1500}, {540, 2300}, {560, 950}},
	} {
		for want, formants := range vowels {
			for _, rate := range []int{16000, 48000} {
				weights := make([]float64, len(names))
				clip := sound.NewClip(rate, sung(rate, pitch, 0.5, formants[0], formants[1], 3100, 4000))
				mouth.Apply(weights, lipsync.FromSound(clip), 0.24)
				if got := slices.Index(weights, slices.Max(weights)); got != want {
					t.Errorf("%s at %v Hz, sampled at %d, looks like %s", names[want], pitch, rate, names[got])
				}
			}
		}
	}
}

func TestLoudnessIsRelativeToTheRecording(t *testing.T) {
	mouth := lipsync.NewMouth(nil, nil, model)
	for _, gain := range []float64{0.2, 1} {
		say := func(peak float64) []float32 { return sung(16000, 125, peak, 750, 1180, 3100) }
		u := lipsync.FromSound(sound.NewClip(16000, slices.Concat(say(0), say(gain), say(gain/2), say(0.001))))
		for part, want := range []float64{0, 0.8, 0.4, 0} {
			weights := make([]float64, len(morphs))
			if mouth.Apply(weights, u, 0.24+float64(part)/2); math.Abs(weights[0]-want) > 0.05 {
				t.Errorf("gain %v, part %d: open by %v, want %v", gain, part, weights[0], want)
			}
		}
	}
}
