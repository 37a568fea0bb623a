package sound

import (
	"math"
	"slices"
)

// BeatsPerBar is the metre that is assumed.
const BeatsPerBar = 4

const (
	// The tempos that are tried, in beats a minute. Half and twice a song's tempo fit it too, so those near
	// likeliestTempo are preferred, within about tempoSpread octaves.
	slowestFound, fastestFound, likeliestTempo, tempoSpread = 60, 220, 130, 0.9
	// faintestPulse is the least correlation between onsets whole beats apart that counts as a pulse.
	faintestPulse = 0.1
	// fewestBeats is the least that a clip must hold.
	fewestBeats = 6
	// bassWeight lets a kick drum tell the beat from the half beat, where all else strikes on both.
	bassWeight = 0.15
)

// FindBeats returns the steady pulse of a song, with beat 0 at the start of its first bar. It has none if
// the clip is speech, noise or silence.
func (c *Clip) FindBeats() Beats {
	o := c.onsets()
	tempo := o.roughTempo()
	if tempo == 0 {
		return Beats{}
	}
	beats := o.fit(tempo)
	beats.First = beats.Time(o.firstOfBar(beats))
	return beats
}

// roughTempo returns the tempo at whose multiples the onsets repeat best, or 0.
func (o *onsets) roughTempo() (tempo float64) {
	lags := correlation(o.all, min(int(8*60/slowestFound/o.interval)+2, len(o.all)*3/4))
	best, length := 0.0, float64(len(o.all))*o.interval
	for tried := max(slowestFound, fewestBeats*60/length); tried <= fastestFound; tried *= 1.002 {
		var sum, count float64
		for _, beats := range [...]float64{1, 1, 2, 4, 8} { // the next beat counts twice, since twice the tempo fits all others
			if lag := beats * 60 / tried / o.interval; int(lag)+1 < len(lags) {
				whole, part := math.Modf(lag)
				sum, count = sum+lags[int(whole)]*(1-part)+lags[int(whole)+1]*part, count+1
			}
		}
		octaves := math.Log2(tried/likeliestTempo) / tempoSpread
		// Chance alone gives a short clip some correlation.
		least := max(faintestPulse, 4/math.Sqrt(float64(len(o.all))))
		if score := sum / count * math.Exp(-octaves*octaves/2); sum > least*count && score > best {
			best, tempo = score, tried
		}
	}
	return tempo
}

// correlation returns how alike values are to themselves at each lag, from -1 to 1.
func correlation(values []float64, count int) []float64 {
	mean, centred, lags := 0.0, make([]float64, len(values)), make([]float64, count)
	for _, v := range values {
		mean += v / float64(len(values))
	}
	for i, v := range values { // smoothed, since a beat is no whole number of windows
		centred[i] = (values[max(i-1, 0)]+2*v+values[min(i+1, len(values)-1)])/4 - mean
	}
	for lag := range lags {
		for i, v := range centred[lag:] {
			lags[lag] += v * centred[i]
		}
	}
	for lag := count - 1; lag >= 0; lag-- {
		lags[lag] /= lags[0] + 1e-9
	}
	return lags
}

// fit finds the pulse near a tempo that stays on the onsets for the whole song.
func (o *onsets) fit(rough float64) (best Beats) {
	strongest := 0.0
	stride := min(0.3/float64(len(o.all)), 0.0005) // moves the last beat by a third of a window
	for change := -0.006; change <= 0.006; change += stride {
		if beats, strength := o.fold(rough * (1 + change)); strength > strongest {
			best, strongest = beats, strength
		}
	}
	if beats, strength := o.fold(math.Round(best.Tempo)); strength > 0.96*strongest { // most songs have a whole tempo
		return beats
	}
	return best
}

// fold lays all the beats of a tempo over each other, and returns the pulse at their strongest moment.
func (o *onsets) fold(tempo float64) (beats Beats, strength float64) {
	const slots = 96
	var sums [slots]float64
	period := 60 / tempo
	for i, v := range o.all {
		sums[int(float64(i)*o.interval/period*slots+0.5)%slots] += v + bassWeight*o.bass[i]
	}
	for slot := range slots {
		sum := 0.0
		for offset, weight := range [...]float64{1, 2, 3, 4, 3, 2, 1} {
			sum += weight * sums[(slot+slots+offset-3)%slots]
		}
		if sum > strength {
			beats, strength = Beats{tempo, o.first + float64(slot)*period/slots}, sum
		}
	}
	if beats.First > period-0.05 { // a beat at the very start may be found a little before it
		beats.First -= period
	}
	return beats, strength
}

// firstOfBar returns which of the first beats starts a bar: the one where the bass strikes and the chord changes most.
func (o *onsets) firstOfBar(beats Beats) int {
	var bass, change [BeatsPerBar]float64
	index := func(beat int) int { return min(max(int((beats.Time(beat)-o.first)/o.interval+0.5), 0), len(o.all)) }
	chord := func(from, to int) (sum [12]float64) {
		size := 1e-9
		for _, pitches := range o.pitches[index(from):index(to)] {
			for i, level := range pitches {
				sum[i], size = sum[i]+float64(level), size+float64(level)
			}
		}
		for i := range sum {
			sum[i] /= size
		}
		return sum
	}
	bars := beats.Nearest(float64(len(o.all))*o.interval) / BeatsPerBar
	for beat := range bars * BeatsPerBar {
		for _, v := range o.bass[max(index(beat)-2, 0):min(index(beat)+3, len(o.bass))] {
			bass[beat%BeatsPerBar] += v
		}
		if beat < BeatsPerBar || index(beat+1) == len(o.all) {
			continue
		}
		before, after := chord(beat-2, beat), chord(beat, beat+2)
		for i := range before {
			change[beat%BeatsPerBar] += math.Abs(after[i] - before[i])
		}
	}
	var scores [BeatsPerBar]float64
	for i := range scores {
		scores[i] = bass[i]/(slices.Max(bass[:])+1e-9) + change[i]/max(slices.Max(change[:]), 0.1*float64(bars), 1e-9)
	}
	return slices.Index(scores[:], slices.Max(scores[:]))
}
