package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Fault is a kind of mistake that would give a picture that proves nothing. It is an error unless the shot allows it.
type Fault string

// The faults, as "allow" names them.
const (
	MissingFile     Fault = "missing-file"
	MissingTexture  Fault = "missing-texture"
	UnknownMessage  Fault = "unknown-message"
	FailedCue       Fault = "failed-cue"
	LateCue         Fault = "late-cue"
	NoModelInView   Fault = "no-model-in-view"
	NoInputs        Fault = "no-inputs"
	UnmatchedMotion Fault = "unmatched-motion"
)

// Faults lists every kind.
var Faults = []Fault{MissingFile, MissingTexture, UnknownMessage, FailedCue, LateCue, NoModelInView, NoInputs, UnmatchedMotion}

// UnmarshalText reads a fault's name.
func (f *Fault) UnmarshalText(text []byte) error {
	if *f = Fault(text); slices.Contains(Faults, *f) {
		return nil
	}
	var names []string
	for _, known := range Faults {
		names = append(names, string(known))
	}
	return rig.UnknownName("fault", string(text), names)
}

// Requirements is the table "require": what must hold of a shot's scene, whatever its picture.
// A nil field asks nothing. A new one needs a line in over, and a check in package photo.
type Requirements struct {
	Events *[]Event `toml:"events"`
	// Clipping is the size, in centimetres, that no clip may reach.
	Clipping *float64 `toml:"clipping"`
}

func (r Requirements) over(base Requirements) Requirements {
	if r.Events != nil {
		base.Events = r.Events
	}
	base.Clipping = cmp.Or(r.Clipping, base.Clipping)
	return base
}

// Event describes a message by its type and its first arguments, in which * and ? are wildcards.
type Event struct{ pattern message.Message }

func (e Event) String() string { return e.pattern.String() }

// Type returns the type of the messages that match.
func (e Event) Type() string { return e.pattern.Type }

// MarshalText gives the written form.
func (e Event) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads the written form.
func (e *Event) UnmarshalText(text []byte) (err error) {
	e.pattern, err = message.Parse(string(text))
	return err
}

// Matches reports whether a message is such an event.
func (e Event) Matches(message message.Message) bool {
	wanted := e.pattern.Args
	return message.Type == e.pattern.Type && len(message.Args) >= len(wanted) &&
		slices.EqualFunc(wanted, message.Args[:len(wanted)], func(pattern, arg string) bool {
			return pattern == arg || strings.ContainsAny(pattern, "*?") && wildcard(pattern)(arg)
		})
}
