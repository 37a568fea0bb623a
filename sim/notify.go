package sim

import (
	"slices"

	"github.com/kazami/kazami/sim/internal/spec"
)

// NotifyKind is what a notify does.
type NotifyKind uint8

// The kinds of notify.
const (
	GustNotify  NotifyKind = iota // starts Gust at Frame
	PulseNotify                   // starts Multiplier at Frame, unless its duration is 0 or less
	RangeNotify                   // drives Multiplier's scales from Frame to EndFrame
)

var notifyKindNames = []string{"Gust", "Pulse", "Range"}

// String returns Gust, Pulse or Range.
func (k NotifyKind) String() string { return spec.EnumName(notifyKindNames, k) }

// ParseNotifyKind is the inverse of String, in any case.
func ParseNotifyKind(name string) (NotifyKind, error) {
	return spec.ParseEnum[NotifyKind]("notify", notifyKindNames, name)
}

// Notify ties a gust or a multiplier to a place in a motion. Start from [DefaultNotify].
type Notify struct {
	Kind            NotifyKind
	Frame, EndFrame float64 // of the motion, at 30 a second
	Filter          Filter

	Gust      Gust
	Publisher string // a tag sends the gust to that publisher, without its filter and direction

	Multiplier Multiplier // a range's duration is its length
	Weight     Curve      // of a range by frame, in place of its blends
}

// DefaultNotify returns the defaults of KawaiiPhysics for that kind. Its gusts run in wind time.
func DefaultNotify(kind NotifyKind) Notify {
	n := Notify{Kind: kind, Gust: Gust{WindTime: true}, Multiplier: Multiplier{UnitScale(), 1, 0.2, 0.5}}
	if kind == RangeNotify {
		n.Multiplier.BlendOut = 0.2
	}
	return n
}

// Validate names the first value that is out of range or not a number.
func (n Notify) Validate() error {
	c := spec.Checker{Err: n.Multiplier.Validate()}
	if n.Kind == GustNotify {
		c.Err = n.Gust.Validate()
	}
	c.Within("Kind", float64(n.Kind), 0, float64(RangeNotify))
	c.Size("Frame", n.Frame)
	if n.Kind == RangeNotify {
		c.Within("EndFrame", n.EndFrame, n.Frame, spec.Largest)
	}
	c.Curve("Weight", n.Weight)
	return c.Err
}

const (
	motionFramerate = 30
	rangeLease      = 4
)

// NotifyTrack fires the notifies of one playing motion.
type NotifyTrack struct {
	notifies []Notify // read-only
	ranges   []openRange
	begun    bool
}

type openRange struct {
	handle  Handle // unset while the motion is outside the range
	elapsed float64
}

// NewNotifyTrack checks notifies and copies them.
func NewNotifyTrack(notifies []Notify) (*NotifyTrack, error) {
	var c spec.Checker
	notifies = slices.Clone(notifies)
	for i := range notifies {
		n := &notifies[i]
		c.Item("notify", i, n.Validate())
		n.Filter.Tags, n.Weight = slices.Clone(n.Filter.Tags), slices.Clone(n.Weight)
	}
	if c.Err != nil {
		return nil, c.Err
	}
	return &NotifyTrack{notifies: notifies, ranges: make([]openRange, len(notifies))}, nil
}

// Clone returns a track that carries on exactly as t would.
func (t *NotifyTrack) Clone() *NotifyTrack {
	return &NotifyTrack{t.notifies, slices.Clone(t.ranges), t.begun}
}

// Playback is what a motion played in one step.
type Playback struct {
	From, To float64 // frames; From itself counts only in a track's first step
	Wrapped  bool    // it ran from From to its end, and on from frame 0 to To
	Length   float64 // its last frame, when it wrapped
	Seconds  float64 // the step's length
}

// NotifyTarget is where a track's requests go.
type NotifyTarget struct {
	Groups     Component
	Publishers []*Publisher
	Handles    *Handles
}

// Advance fires the notifies that the motion has passed and drives the ranges that it is in.
// Call it once per step, before the groups are evaluated.
func (t *NotifyTrack) Advance(played Playback, target NotifyTarget) {
	for i := range t.notifies {
		n := &t.notifies[i]
		ahead := n.Frame > played.From || n.Frame == played.From && !t.begun
		switch {
		case n.Kind == RangeNotify:
			t.ranges[i].drive(n, played, target)
		case played.Wrapped && ahead && n.Frame <= played.Length, (ahead || played.Wrapped) && n.Frame <= played.To:
			n.fire(target)
		}
	}
	t.begun = true
}

// End fades the ranges that are open, as when the motion is removed. The next Advance is a first step again.
func (t *NotifyTrack) End(target NotifyTarget) {
	for i := range t.ranges {
		t.ranges[i].close(&t.notifies[i], target)
	}
	t.begun = false
}

// fire ignores refusals: the notify has been checked, and an empty shared gust is meant to do nothing.
func (n *Notify) fire(target NotifyTarget) {
	switch {
	case n.Kind == PulseNotify:
		if n.Multiplier.Duration > 0 {
			_, _ = target.Groups.StartMultiplier(n.Filter, target.Handles.Next(), n.Multiplier)
		}
	case n.Publisher == "":
		_, _ = target.Groups.StartGust(n.Filter, target.Handles.Next(), n.Gust)
	default:
		if i := slices.IndexFunc(target.Publishers, func(p *Publisher) bool { return p.tag == n.Publisher }); i >= 0 {
			_ = target.Publishers[i].StartGust(n.Gust)
		}
	}
}

func (r *openRange) drive(n *Notify, played Playback, target NotifyTarget) {
	inside := n.Frame <= played.To && played.To < n.EndFrame
	if !inside || played.Wrapped {
		r.close(n, target)
	}
	if !inside {
		return
	}
	if !r.handle.IsSet() {
		r.handle = target.Handles.Next()
	}
	m := &n.Multiplier
	r.elapsed += usableTime(played.Seconds)
	blend := newEnvelope(1, (n.EndFrame-n.Frame)/motionFramerate, m.BlendIn, m.BlendOut)
	blend.elapsed = r.elapsed
	push := Push{Scale: m.Scale, Weight: blend.value(), Lease: rangeLease, LeaseFade: m.BlendOut}
	if len(n.Weight) > 0 {
		push.Weight = n.Weight.At(played.To)
	}
	_, _ = target.Groups.PushMultiplier(n.Filter, r.handle, push)
}

func (r *openRange) close(n *Notify, target NotifyTarget) {
	if r.handle.IsSet() {
		_, _ = target.Groups.StopMultiplier(n.Filter, r.handle, n.Multiplier.BlendOut)
	}
	*r = openRange{}
}
