package sound

import "math"

// Transport is where a scene's clock stood at one instant of real time.
type Transport struct {
	Instant float64 // in real time
	Time    float64 // in scene time
	Speed   float64 // 0 while it stands still
	Voices  []Voice
}

// Follower fills a device's buffers with what a scene is playing when they are heard. The device's
// crystal drifts against the scene's clock, so it bends its speed by an inaudible amount.
type Follower struct {
	Rate    int
	Latency float64 // from a request for samples until the first is heard

	heard    float64 // the real time of the next frame, smoothed over the jitter of requests
	position float64 // its scene time
	playing  Transport
	tail     []float32
}

const (
	longestSilence = 0.4   // of the scene's clock, which has then stalled
	largestSlip    = 0.012 // that is made up by bending; a greater one is a jump
	largestBend    = 0.003 // five cents
	fadeTime       = 0.004 // against clicks
)

// Fill writes the interleaved stereo samples that the device asked for at the real time now.
func (f *Follower) Fill(out []float32, now float64, t Transport) {
	const smoothing, dropout = 0.5, 0.15
	length := float64(len(out)/2) / float64(f.Rate)
	if late := now + f.Latency - f.heard; math.Abs(late) > dropout {
		f.heard += late
	} else {
		f.heard += late * min(length/smoothing, 1)
	}
	if now-t.Instant > longestSilence {
		t.Speed = 0
	}
	wanted := t.Time + (f.heard-t.Instant)*t.Speed
	f.heard += length

	before, from, bend := f.playing, f.position, 0.0
	jumps := t.Speed != before.Speed || math.Abs(wanted-from) > largestSlip*t.Speed
	if jumps {
		f.position = wanted
	} else if t.Speed > 0 {
		bend = min(max((wanted-from)/t.Speed, -largestBend), largestBend) // made up in about a second
	}
	interval := t.Speed * (1 + bend) / float64(f.Rate)
	mixOrSilence(out, t.Voices, f.position, interval)
	f.playing, f.position = t, f.position+interval*float64(len(out)/2)
	if jumps {
		f.fadeFrom(out, before, from)
	}
}

func mixOrSilence(out []float32, voices []Voice, from, interval float64) {
	if interval > 0 {
		Mix(out, voices, from, interval)
	} else {
		clear(out)
	}
}

// fadeFrom blends the start of out from what would have gone on playing.
func (f *Follower) fadeFrom(out []float32, before Transport, from float64) {
	f.tail = append(f.tail[:0], out[:min(len(out), 2*int(fadeTime*float64(f.Rate)))]...)
	mixOrSilence(f.tail, before.Voices, from, before.Speed/float64(f.Rate))
	for i, old := range f.tail {
		out[i] = old + (out[i]-old)*float32(i/2)/float32(len(f.tail)/2)
	}
}
