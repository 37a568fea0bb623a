package clipping

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
)

// Noticeable is the size, in centimetres, from which a crossing is listed unless another is asked for.
const Noticeable = 10

// Clip is a stretch of time in which a pair clips.
type Clip struct {
	Pair
	From, To, Worst int     // steps
	Size            float64 // at its worst
}

// Clips returns, in the order of their starts, the stretches in which a pair's size reaches least.
// One lasts while the size stays above half of that, and through gaps of a third of a second.
func Clips(samples []Sample, least float64) []Clip {
	const longestGap = message.StepsPerSecond/3 + Interval
	var clips []Clip
	latest := map[Pair]int{}
	for _, sample := range samples {
		for _, c := range sample.Crossings {
			if c.Size < least/2 {
				continue
			}
			at, known := latest[c.Pair]
			if !known || sample.Step-clips[at].To > longestGap {
				at, clips = len(clips), append(clips, Clip{Pair: c.Pair, From: sample.Step, Worst: sample.Step})
				latest[c.Pair] = at
			}
			clip := &clips[at]
			if clip.To = sample.Step; c.Size > clip.Size {
				clip.Worst, clip.Size = sample.Step, c.Size
			}
		}
	}
	return slices.DeleteFunc(clips, func(c Clip) bool { return c.Size < least })
}

// Size returns the sum over the sample's pairs.
func (s Sample) Size() (sum float64) {
	for _, c := range s.Crossings {
		sum += c.Size
	}
	return sum
}

// Mean returns the size of all clipping at an average moment.
func Mean(samples []Sample) (mean float64) {
	for _, sample := range samples {
		mean += sample.Size() / float64(len(samples))
	}
	return mean
}

// Order returns the parts as one says them: a thigh comes through a skirt, but hair goes through an arm.
func (p Pair) Order() (what, through Part) {
	if p.Through.Group == "" && slices.Contains(covering[:2], group{tag: p.Group.Group}.kind()) {
		return p.Through, p.Group
	}
	return p.Group, p.Through
}

// Words returns the pair in English, with the models' aliases if there are several.
func (p Pair) Words(aliases bool) string {
	switch {
	case p.Fault != Passes && aliases:
		return fmt.Sprintf("%s of %s %s", p.Group, p.Group.Model, p.Fault)
	case p.Fault != Passes:
		return fmt.Sprintf("%s %s", p.Group, p.Fault)
	}
	what, through := p.Order()
	if aliases {
		return fmt.Sprintf("%s of %s through %s of %s", what, what.Model, through, through.Model)
	}
	return fmt.Sprintf("%s through %s", what, through)
}

// Clock writes a step as minutes, seconds and tenths.
func Clock(step int) string {
	tenths := (step*10 + message.StepsPerSecond/2) / message.StepsPerSecond
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}

// When returns the clip's time in English.
func (c Clip) When() string {
	if c.From == c.To {
		return Clock(c.From)
	}
	return Clock(c.From) + " to " + Clock(c.To)
}

// SeveralModels reports whether clips concern more than one model.
func SeveralModels(clips []Clip) bool {
	return slices.ContainsFunc(clips, func(c Clip) bool { return c.Group.Model != clips[0].Group.Model || c.Through.Model != c.Group.Model })
}
