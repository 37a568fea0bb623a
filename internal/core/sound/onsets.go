package sound

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// Sound is heard at about analysisRate, in windows of 46 ms that are 12 ms apart.
	analysisRate, windowSize, hopSize = 11025, 512, 128
	// longestAnalysis, in seconds, bounds the work on a long recording.
	longestAnalysis = 360
	// highestBass, in Hz, takes in a kick drum and a bass line.
	highestBass = 130
)

// onsets is how much new sound starts in each window of a clip.
type onsets struct {
	first, interval float64 // the time of the first value, and between two
	// Above their local means. Soft sounds count in all, and hardly in bass.
	all, bass []float64
	pitches   [][12]float32
}

// onsets measures spectral flux: the rise of each frequency's logarithmic level.
func (c *Clip) onsets() onsets {
	factor := max(int(math.Round(float64(c.rate)/analysisRate)), 1)
	rate := float64(c.rate) / float64(factor)
	// Silence before the start lets a beat at time 0 count.
	mono := make([]float64, windowSize+min(c.length, longestAnalysis*c.rate)/factor)
	gain := 1 / (2 * fullScale * float64(factor) * max(c.Peak(0, longestAnalysis), 1e-3))
	for i := range (len(mono) - windowSize) * factor {
		f := c.frame(i)
		mono[windowSize+i/factor] += (float64(f[0]) + float64(f[1])) * gain
	}

	const bins = windowSize/2 + 1
	var window, samples [windowSize]float64
	for i := range window {
		window[i] = (1 - math.Cos(2*math.Pi*float64(i)/windowSize)) / 2
	}
	var before, sizes [bins]float64
	var class [bins]int
	for bin := 1; bin < bins; bin++ {
		class[bin] = int(math.Round(12*math.Log2(float64(bin)*rate/windowSize))) % 12
	}
	// A level rises fastest while the start of a sound is about a quarter of the way into the window.
	o := onsets{first: -0.28 * windowSize / rate, interval: hopSize / rate}
	fft, spectrum := fourier.NewFFT(windowSize), make([]complex128, bins)
	for at := 0; at+windowSize <= len(mono); at += hopSize {
		for i := range samples {
			samples[i] = mono[at+i] * window[i]
		}
		var all, bass float64
		var pitches [12]float32
		for bin, z := range fft.Coefficients(spectrum, samples[:])[1:] {
			size, hz := math.Sqrt(real(z)*real(z)+imag(z)*imag(z)), float64(bin+1)*rate/windowSize
			level := math.Log(1 + 4*size)
			rise, growth := max(level-before[bin], 0), max(size-sizes[bin], 0)
			sizes[bin] = size
			// Each octave counts about alike, or cymbals between the beats would outweigh the drums on them.
			all, before[bin] = all+rise/(1+hz/400), level
			if hz < highestBass {
				bass += growth
			} else if hz < 2000 {
				pitches[class[bin+1]] += float32(size)
			}
		}
		o.all, o.bass, o.pitches = append(o.all, all), append(o.bass, bass), append(o.pitches, pitches)
	}
	o.all, o.bass = aboveMean(o.all), aboveMean(o.bass)
	return o
}

// aboveMean keeps what stands out from the half second around it.
func aboveMean(values []float64) []float64 {
	const reach = 20
	sums, peaks := make([]float64, len(values)+1), make([]float64, len(values))
	for i, v := range values {
		sums[i+1] = sums[i] + v
	}
	for i, v := range values {
		from, to := max(i-reach, 0), min(i+reach+1, len(values))
		peaks[i] = max(v-(sums[to]-sums[from])/float64(to-from), 0)
	}
	return peaks
}
