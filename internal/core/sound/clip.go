// Package sound decodes and mixes sound. It knows no device and no clock: a sample is a function
// of scene time, so sound follows a scene and never drives it. All times are in seconds.
package sound

import "math"

// Clip is a decoded file, read-only.
type Clip struct {
	rate   int
	length int                   // in frames
	blocks []*[blockFrames]frame // so that a clip grows without being copied
	peaks  [][]uint16            // level i has the largest magnitude in each run of peakRun<<i frames
}

// frame is a left and a right sample.
type frame [2]int16

const (
	fullScale   = 1 << 15
	peakRun     = 128
	blockFrames = 1 << 13
)

// NewClip returns a clip of interleaved left and right samples from -1 to 1.
func NewClip(rate int, samples []float32) *Clip {
	c := &Clip{rate: rate}
	for i := range len(samples) / 2 {
		c.add(frame{quantize(float64(samples[2*i])), quantize(float64(samples[2*i+1]))})
	}
	c.findPeaks()
	return c
}

func (c *Clip) add(f frame) {
	if c.length%blockFrames == 0 {
		c.blocks = append(c.blocks, new([blockFrames]frame))
	}
	c.blocks[c.length/blockFrames][c.length%blockFrames] = f
	c.length++
}

func (c *Clip) frame(index int) frame { return c.blocks[index/blockFrames][index%blockFrames] }

func quantize(sample float64) int16 {
	if math.IsNaN(sample) {
		return 0
	}
	return int16(min(max(math.Round(sample*fullScale), -fullScale), fullScale-1))
}

func (c *Clip) findPeaks() {
	level := make([]uint16, (c.length+peakRun-1)/peakRun)
	for i := range c.length {
		left, right := int(c.frame(i)[0]), int(c.frame(i)[1])
		level[i/peakRun] = max(level[i/peakRun], uint16(max(left, -left, right, -right)))
	}
	c.peaks = [][]uint16{level}
	for len(level) > 1 {
		coarser := make([]uint16, (len(level)+1)/2)
		for i, peak := range level {
			coarser[i/2] = max(coarser[i/2], peak)
		}
		c.peaks, level = append(c.peaks, coarser), coarser
	}
}

// Rate returns the frames in a second.
func (c *Clip) Rate() int { return c.rate }

// Duration returns how long the clip lasts.
func (c *Clip) Duration() float64 { return float64(c.length) / float64(c.rate) }

// indices returns the frames of a span of time that the clip has.
func (c *Clip) indices(from, to float64) (first, end int) {
	index := func(time float64) int { return int(min(max(time*float64(c.rate), 0), float64(c.length))) }
	return index(from), max(index(from), index(to))
}

// Peak returns the largest magnitude in a span, from 0 to 1, in logarithmic time. The span is widened to whole runs of 128 frames.
func (c *Clip) Peak(from, to float64) float64 {
	first, end := c.indices(from, to)
	if first == end {
		return 0
	}
	var peak uint16
	low, high := first/peakRun, (end-1)/peakRun+1
	for level := 0; low < high; level, low, high = level+1, (low+1)/2, high/2 {
		peak = max(peak, c.peaks[level][low], c.peaks[level][high-1])
	}
	return float64(peak) / fullScale
}

// Loudness returns the root mean square over a span, from 0 to 1. Outside the clip there is silence.
func (c *Clip) Loudness(from, to float64) float64 {
	first, end := c.indices(from, to)
	if first == end {
		return 0
	}
	var sum int64 // whole numbers, so that every machine gets the same
	for i := first; i < end; i++ {
		f := c.frame(i)
		sum += int64(f[0])*int64(f[0]) + int64(f[1])*int64(f[1])
	}
	return math.Sqrt(float64(sum)/(2*max((to-from)*float64(c.rate), float64(end-first)))) / fullScale
}
