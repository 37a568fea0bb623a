// Package track is a value that follows keys over time. In each step in which its value changes, a
// track makes the edit that a message would, so it can key any number or direction of the schema.
package track

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// Track is the keys of one value. Its lists are replaced, never written into.
type Track struct {
	Subject
	Keys   []Key  `toml:"keys,required,inline"` // in order of time, one to a step
	Source string `toml:"-"`                    // where it was written, such as "shot.kazami.toml:12"; used in errors
}

// Key is a value at a step.
type Key struct {
	At     message.Time     `toml:"at,required"`
	Value  []float64        `toml:"value,omitempty,single" help:"A number, or a list for a vector or a range."`
	Preset string           `toml:"preset,omitempty" help:"In a track of presets, the preset's tag or name, or Calm."`
	With   *param.WindShape `toml:"with,inline"` // over the preset's values
	Ease   Ease             `toml:"ease,omitempty" help:"How the value gets to the next key: linear, smooth or hold."`
}

// Ease is the shape of the span that follows a key.
type Ease string

// The eases. A file may also spell Linear out.
const (
	Linear Ease = ""
	Smooth Ease = "smooth"
	Hold   Ease = "hold"
)

// Step returns the key's time.
func (k Key) Step() int { return int(k.At) }

func (k *Key) sameValue(other *Key) bool {
	return slices.Equal(k.Value, other.Value) && k.Preset == other.Preset && param.Equal(&k.With, &other.With)
}

// Search returns the index of the first key at or after a step, and whether it is at that step.
func (t *Track) Search(step int) (index int, exact bool) {
	return slices.BinarySearchFunc(t.Keys, step, func(k Key, step int) int { return cmp.Compare(k.Step(), step) })
}

// Span is the two keys that a step lies between. Where the value stands still they are the same.
type Span struct {
	From, To *Key
	Share    float64 // of the way to the second, eased
}

// SpanAt returns false before the first key, where the track has no say.
func (t *Track) SpanAt(step int) (Span, bool) {
	next, _ := t.Search(step + 1)
	if next == 0 {
		return Span{}, false
	}
	from := &t.Keys[next-1]
	if next == len(t.Keys) || from.Ease == Hold || from.Step() == step || from.sameValue(&t.Keys[next]) {
		return Span{From: from, To: from}, true
	}
	to := &t.Keys[next]
	share := float64(step-from.Step()) / float64(to.Step()-from.Step())
	if from.Ease == Smooth {
		share = float64(share*share) * (3 - float64(2*share))
	}
	return Span{from, to, share}, true
}

// Sets reports whether the track sets its value in a step: at a key, and on the way to a different one.
// In between, whatever else sets that value has its way.
func (t *Track) Sets(step int) bool {
	span, started := t.SpanAt(step)
	return started && (span.From != span.To || span.From.Step() == step)
}

// Jumps reports whether the value at a step does not continue from the step before.
func (t *Track) Jumps(step int) bool {
	at, exact := t.Search(step)
	return exact && (at == 0 || t.Keys[at-1].Ease == Hold || t.Keys[at-1].Step() == step-1)
}

// Covers reports whether a step lies from the first key to the last.
func (t *Track) Covers(step int) bool {
	return len(t.Keys) > 0 && t.Keys[0].Step() <= step && step <= t.Keys[len(t.Keys)-1].Step()
}

// With returns the track with a key added, or in place of the one at its step.
func (t Track) With(key Key) Track {
	at, exact := t.Search(key.Step())
	after := at
	if exact {
		after++
	}
	t.Keys = slices.Concat(t.Keys[:at], []Key{key}, t.Keys[after:])
	return t
}

// Find returns the index of the track of a subject, or -1.
func Find(tracks []Track, subject Subject) int {
	return slices.IndexFunc(tracks, func(t Track) bool { return t.Same(subject) })
}

// Put returns a list in which a track has taken the place of its subject's, or without keys has removed it.
// A new track of presets goes first, so that the tracks of single values win over it.
func Put(tracks []Track, t Track) []Track {
	switch at := Find(tracks, t.Subject); {
	case len(t.Keys) == 0 && at >= 0:
		return slices.Concat(tracks[:at], tracks[at+1:])
	case len(t.Keys) == 0:
		return tracks
	case at >= 0:
		return slices.Concat(tracks[:at], []Track{t}, tracks[at+1:])
	case t.OfPresets():
		return slices.Concat([]Track{t}, tracks)
	}
	return slices.Concat(tracks, []Track{t})
}

// FirstDifference returns the earliest step in which two lists of tracks may act differently, or false.
func FirstDifference(a, b []Track) (step int, differ bool) {
	step = message.MaxStep + 1
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i].Subject == b[j].Subject:
			step = min(step, firstDifference(a[i].Keys, b[j].Keys))
			i, j = i+1, j+1
		case len(a)-i > len(b)-j:
			step, i = min(step, firstDifference(a[i].Keys, nil)), i+1
		default:
			step, j = min(step, firstDifference(b[j].Keys, nil)), j+1
		}
	}
	return step, step <= message.MaxStep
}

func firstDifference(a, b []Key) int {
	same := 0
	if len(a) > 0 && len(b) > 0 && &a[0] == &b[0] {
		same = min(len(a), len(b))
	}
	for same < min(len(a), len(b)) && a[same].At == b[same].At && a[same].Ease == b[same].Ease && a[same].sameValue(&b[same]) {
		same++
	}
	step := message.MaxStep + 1
	for _, rest := range [...][]Key{a[same:], b[same:]} {
		if len(rest) > 0 {
			step = min(step, rest[0].Step())
		}
	}
	if same > 0 && step <= message.MaxStep && a[same-1].Ease != Hold { // the span that leads there changes too
		return a[same-1].Step() + 1
	}
	return step
}
