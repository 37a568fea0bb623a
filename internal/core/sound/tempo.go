package sound

import "math"

// The tempos that can be set, in beats a minute.
const (
	SlowestTempo = 20
	FastestTempo = 400
)

// Beats is a steady pulse. The zero value has no beats.
type Beats struct {
	Tempo float64 // a minute
	First float64 // the time of beat 0
}

// Time returns when a beat falls.
func (b Beats) Time(beat int) float64 { return b.First + float64(beat)*60/b.Tempo }

// Nearest returns the beat that is closest to a time.
func (b Beats) Nearest(time float64) int { return int(math.Round((time - b.First) * b.Tempo / 60)) }

// Retimed returns the pulse at another tempo, with its beats kept in place half way from the first to a time.
func (b Beats) Retimed(tempo, until float64) Beats {
	middle := (b.First + until) / 2
	return Beats{tempo, middle - (middle-b.First)*b.Tempo/tempo}
}

// Tapper finds a pulse from taps along with the music.
type Tapper struct{ beats, times []float64 }

// Tap adds a tap and returns the pulse that fits all so far, whose beat 0 is the first of them.
// It has a tempo from the second tap on. A long gap, or a step back in time, starts afresh.
func (t *Tapper) Tap(time float64) Beats {
	count, beat := len(t.times), 0.0
	if count > 0 {
		switch gap := time - t.times[count-1]; {
		case gap < 0 || gap > 60/SlowestTempo:
			t.beats, t.times = nil, nil
		case gap < 60.0/FastestTempo: // a bounce
			return t.fit()
		case count >= 3: // a beat may have been left out
			beat = t.beats[count-1] + max(math.Round(gap*t.fit().Tempo/60), 1)
		default:
			beat = float64(count)
		}
	}
	t.beats, t.times = append(t.beats, beat), append(t.times, time)
	return t.fit()
}

// fit is the least-squares line of time against beat.
func (t *Tapper) fit() Beats {
	count := float64(len(t.times))
	if count < 2 {
		return Beats{}
	}
	var meanBeat, meanTime, covariance, variance float64
	for i, beat := range t.beats {
		meanBeat, meanTime = meanBeat+beat/count, meanTime+t.times[i]/count
	}
	for i, beat := range t.beats {
		covariance, variance = covariance+(beat-meanBeat)*(t.times[i]-meanTime), variance+(beat-meanBeat)*(beat-meanBeat)
	}
	period := covariance / variance
	return Beats{Tempo: min(max(60/period, SlowestTempo), FastestTempo), First: meanTime - meanBeat*period}
}
