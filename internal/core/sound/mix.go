package sound

import "math"

// Voice is a clip placed in scene time.
type Voice struct {
	Clip   *Clip
	Start  float64 // of the clip's first frame; negative if the scene starts within it
	End    float64 // where it is cut off, if that is before the clip's own end
	Volume float64 // 1 leaves it as it is
}

// Play returns a voice that lasts as long as its clip.
func Play(clip *Clip, start, volume float64) Voice {
	return Voice{Clip: clip, Start: start, End: start + clip.Duration(), Volume: volume}
}

// Mix fills out with interleaved left and right samples. Its first frame is at the time from, and the next ones are interval apart.
func Mix(out []float32, voices []Voice, from, interval float64) {
	clear(out)
	for _, v := range voices {
		frames := float64(len(out) / 2)
		first, end := max(math.Floor((v.Start-from)/interval), 0), min(math.Ceil((v.End-from)/interval), frames)
		rate, gain := float64(v.Clip.rate), float32(v.Volume/fullScale)
		for i := first; i < end; i++ {
			left, right := v.Clip.at((from - v.Start + i*interval) * rate)
			out[2*int(i)] += left * gain
			out[2*int(i)+1] += right * gain
		}
	}
	for i, sample := range out {
		out[i] = min(max(sample, -1), 1)
	}
}

// at interpolates between frames with a Catmull-Rom spline.
func (c *Clip) at(position float64) (left, right float32) {
	whole := math.Floor(position)
	t := float32(position - whole)
	weights := [4]float32{((-t+2)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((-3*t+4)*t + 1) * t / 2, (t - 1) * t * t / 2}
	for i, weight := range weights {
		if index := int(whole) + i - 1; index >= 0 && index < c.length {
			left, right = left+weight*float32(c.frame(index)[0]), right+weight*float32(c.frame(index)[1])
		}
	}
	return left, right
}
