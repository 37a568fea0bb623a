package motion

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Options are the flags that a layer starts with. The zero value is FULL, ONCE, with no smoothing.
type Options struct {
	Part   bool // skip the tracks that have no key after frame 0
	Loop   bool
	Smooth bool // blend in, fade out, and close the loop's seam
	// Reposition moves the model to where its centre bone stands, so that a clip goes on from
	// there. It needs Smooth.
	Reposition bool
	Priority   float64 // higher wins; among equals, the later added

	// These are for the files of one dance, and end when the layer is given another clip.
	Hold bool // stay at the last frame, where ONCE would end and LOOP start again
	// Together makes PART also drive what the clip sets once and for all, unless a layer below moves that.
	Together bool
	Period   float64 // frames: the layer lasts at least this long, with its last keys held
}

// Mode is how a layer's value joins what is beneath it.
type Mode uint8

// The modes.
const (
	Replace Mode = iota
	Add
	Multiply // a morph closes its share of the gap to 1; a bone is replaced
	Mute
)

// String returns the mode's name in messages.
func (m Mode) String() string {
	return [...]string{"REPLACE", "ADD", "MUL", "NONE"}[min(m, Mute)]
}

// Durations in frames.
const (
	boneBlend  = 20 // of start smoothing and of the fade
	morphBlend = 6
	relaxTime  = 10 // in which a FULL layer returns to rest what it does not drive
)

// layer is one playing clip. A copy shares nothing that changes once cursors is cloned.
type layer struct {
	*binding
	alias   string
	options Options
	start   *rig.Pose // what smoothing blends from, or nil

	mode                  Mode
	boneModes, morphModes []Mode // by channel; replaced, never written
	rate                  float64
	cursors               []int // the bones' segments, then the morphs'

	clock, shown float64 // the frame to sample next, and the one sampled last
	played       float64 // frames since the start, across loops
	seam         bool    // the first keys take the values of the last
	wrapped      bool
	speed        float64
	ramp         ramp

	deleted, fading, gone bool
	faded                 float64 // frames
}

// attach makes the layer play a binding with every track replacing.
func (l *layer) attach(b *binding) {
	l.binding, b.length = b, max(b.length, l.options.Period)
	l.cursors = make([]int, len(b.bones)+len(b.morphs))
	l.setMode(Replace)
}

func (l *layer) setMode(mode Mode) {
	l.mode = mode
	l.boneModes = slices.Repeat([]Mode{mode}, len(l.bones))
	l.morphModes = slices.Repeat([]Mode{mode}, len(l.morphs))
}

// strength is 1 until the layer fades, and then falls to 0 over the given frames.
func (l *layer) strength(frames float64) float64 { return max(0, 1-l.faded/frames) }

// advance moves the clocks on and reports whether the layer's end is to be announced.
func (l *layer) advance(frames float64) (ended bool) {
	l.shown, l.wrapped = l.clock, false
	l.clock += frames * l.speed
	l.played += frames * l.speed
	ended, l.deleted = l.deleted, false
	switch {
	case l.clock < l.length:
	case l.options.Hold && !l.fading:
		l.clock = l.length
	case l.fading || !l.options.Loop:
		l.clock, ended = l.length, ended || !l.fading
	case l.length == 0:
		l.clock = 0
	default:
		l.clock, l.wrapped, l.seam = math.Mod(l.clock, l.length), true, l.options.Smooth
	}
	if l.fading {
		l.faded += frames
		l.gone = l.faded >= boneBlend
	} else if ended {
		l.fading, l.gone = true, !l.options.Smooth
	}
	return ended
}

// ramp is a change of speed under way. Its times are the clip's, so they pass faster as it does.
type ramp struct {
	active     bool
	target     float64
	wait, left float64 // frames until it starts and ends
}

// accelerate runs the ramp for one step and reports whether it has just finished.
func (l *layer) accelerate(frames float64) (done bool) {
	// A ramp to a standstill slows the clock that would end it, so it ends when the layer has stopped.
	const stopped = 1e-4
	r := &l.ramp
	if !r.active {
		return false
	}
	r.wait -= frames * l.speed
	r.left -= frames * l.speed
	if r.wait > 0 {
		return false
	}
	if r.left > 0 && max(l.speed, r.target) > stopped {
		l.speed += (r.target - l.speed) * frames / (r.left + frames)
		return false
	}
	l.speed, r.active = r.target, false
	return true
}
