package lipsync

import (
	"math"
	"math/cmplx"

	"github.com/kazami/kazami/internal/core/sound"
)

// A vowel is told by its two lowest resonances, the formants: the first rises as the jaw opens, and the second as the
// tongue goes forward and the lips spread. They are the peaks of the spectrum's envelope, which linear prediction gives.

const (
	analysisRate = 10_000 // samples a second, which hold the first four or five formants
	windowLength = 320
	oversampling = 4
	poles        = 12
)

// vowelFormants are a man's, in hertz.
var vowelFormants = [...]struct {
	phoneme       string
	first, second float64
}{{"a", 720, 1250}, {"i", 290, 2150}, {"u", 320, 1200}, {"e", 480, 1850}, {"o", 480, 880}}

// listener holds the memory for analysing one sound.
type listener struct {
	voice   []sound.Voice
	stereo  [2 * oversampling * (windowLength + 2)]float32
	samples [windowLength]float64
}

// vowelAt returns the vowel that a sound is nearest to around a time.
func (l *listener) vowelAt(seconds float64) string {
	l.read(seconds)
	// A higher voice comes from a shorter throat, whose formants are all higher.
	size := math.Pow(min(max(l.pitch()/120, 1), 3), 0.22)
	envelope, plainTone := l.predictor()
	first, second := formants(envelope)
	if plainTone || second == 0 {
		return "a"
	}
	nearest, least := "", math.Inf(1)
	for _, vowel := range vowelFormants {
		if away := math.Hypot(math.Log(first/size/vowel.first), math.Log(second/size/vowel.second)); away < least {
			nearest, least = vowel.phoneme, away
		}
	}
	return nearest
}

// read takes the samples around a time, through a triangular filter that keeps higher tones from folding into them.
func (l *listener) read(seconds float64) {
	sound.Mix(l.stereo[:], l.voice, seconds-0.5*windowLength/analysisRate, 1.0/(oversampling*analysisRate))
	for i := range l.samples {
		l.samples[i] = 0
		for k := range 2 * oversampling {
			at := 2 * (i*oversampling + k)
			l.samples[i] += float64(min(k, 2*oversampling-k)) * float64(l.stereo[at]+l.stereo[at+1])
		}
	}
}

func correlation(samples []float64, lag int) (sum float64) {
	for i, sample := range samples[lag:] {
		sum += sample * samples[i]
	}
	return sum
}

// pitch returns the voice's frequency in hertz, from the lag at which it is most like itself.
func (l *listener) pitch() float64 {
	const lowest, highest = 80, 450
	period, best := analysisRate/lowest, 0.3*correlation(l.samples[:], 0)
	for lag := analysisRate / highest; lag <= analysisRate/lowest; lag++ {
		if likeness := correlation(l.samples[:], lag); likeness > best {
			period, best = lag, likeness
		}
	}
	return analysisRate / float64(period)
}

// predictor returns the polynomial whose inverse is the envelope, by Levinson and Durbin's recursion.
func (l *listener) predictor() (a [poles + 1]float64, plainTone bool) {
	const emphasis = 0.95 // levels the voice's own fall toward high tones
	var windowed [windowLength]float64
	for i := 1; i < windowLength; i++ {
		windowed[i] = (l.samples[i] - emphasis*l.samples[i-1]) * (1 - math.Cos(2*math.Pi*float64(i)/windowLength))
	}
	var r [poles + 1]float64
	for lag := range r {
		r[lag] = correlation(windowed[:], lag)
	}
	a[0] = 1
	left := r[0] * (1 + 1e-6) // a pure tone would leave nothing
	for order := 1; order <= poles && left > 0; order++ {
		reflection, before := 0.0, a
		for i := range order {
			reflection -= a[i] * r[order-i] / left
		}
		for i := 1; i <= order; i++ {
			a[i] += reflection * before[order-i]
		}
		left *= 1 - reflection*reflection
		if order == 2 { // which predicts one sine wave
			plainTone = left < 0.005*r[0]
		}
	}
	return a, plainTone
}

// formants returns the envelope's two lowest peaks, or 0 for one that it lacks.
func formants(predictor [poles + 1]float64) (first, second float64) {
	const lowest, highest, interval = 200, 3300, 25 // hertz
	// Evaluating inside the unit circle sharpens the peaks, so that two that are close, as in "o", stay apart.
	const radius = 0.975
	inverse := func(hertz float64) float64 {
		var sum complex128
		z := cmplx.Rect(1/radius, -2*math.Pi*hertz/analysisRate)
		for i := poles; i >= 0; i-- {
			sum = sum*z + complex(predictor[i], 0)
		}
		return cmplx.Abs(sum)
	}
	below, here := inverse(lowest-interval), inverse(lowest)
	for hertz := float64(lowest); hertz <= highest; hertz += interval {
		above := inverse(hertz + interval)
		if here < below && here <= above {
			if first > 0 {
				return first, hertz
			}
			first = hertz
		}
		below, here = here, above
	}
	return first, 0
}
