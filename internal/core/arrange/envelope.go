package arrange

import (
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Envelope is how a gust, a multiplier or a force rises, holds and falls. Its times are seconds.
type Envelope struct {
	Peak, Duration, Rise, Decay float64
	Gust                        bool // only a gust's peak can be changed; the others' is 1
}

// envelopeArguments has the index of each number among a message's arguments, or -1.
type envelopeArguments struct{ peak, duration, rise, decay int }

func envelopeIn(m message.Message) (Envelope, envelopeArguments, bool) {
	ofGust := func(g sim.Gust) Envelope { return Envelope{g.Strength, g.Duration, g.Rise, g.Decay, true} }
	data, _ := message.Decode(m)
	switch start := data.(type) {
	case message.GustStart:
		return ofGust(start.Gust), envelopeArguments{2, 3, 4, 5}, true
	case message.SharedGustStart:
		return ofGust(start.Gust), envelopeArguments{1, 2, 3, 4}, true
	case message.MultiplierStart:
		m := start.Multiplier
		if m.Duration < 0 {
			m.Duration = math.Inf(1)
		}
		return Envelope{1, m.Duration, m.BlendIn, m.BlendOut, false}, envelopeArguments{-1, 2, 3, 4}, true
	case message.ForceStart:
		return Envelope{Peak: 1, Duration: start.Lifetime}, envelopeArguments{-1, 2, -1, -1}, true
	}
	return Envelope{}, envelopeArguments{}, false
}

// EnvelopeOf returns the envelope that a message starts, with its ramps fitted into its duration as the solver fits them.
// A multiplier that holds until it is stopped lasts for ever.
func EnvelopeOf(m message.Message) (Envelope, bool) {
	e, _, found := envelopeIn(m)
	e.Duration = max(e.Duration, 0)
	if ramps := e.Rise + e.Decay; ramps > e.Duration {
		e.Rise, e.Decay = e.Rise*e.Duration/ramps, e.Decay*e.Duration/ramps
	}
	return e, found
}

// Stretched returns the envelope at another duration, with the same shape.
func (e Envelope) Stretched(duration float64) Envelope {
	if e.Duration > 0 && !math.IsInf(e.Duration, 1) {
		e.Rise, e.Decay = e.Rise*duration/e.Duration, e.Decay*duration/e.Duration
	}
	e.Duration = duration
	return e
}

// WithEnvelope returns a message with its envelope changed, and all else as it was written.
func WithEnvelope(m message.Message, change func(Envelope) Envelope) message.Message {
	_, at, found := envelopeIn(m)
	if !found {
		return m
	}
	before, _ := EnvelopeOf(m)
	after := change(before)
	if after == before {
		return m
	}
	m.Args = slices.Clone(m.Args)
	for index, value := range map[int]float64{at.peak: after.Peak, at.duration: after.Duration, at.rise: after.Rise, at.decay: after.Decay} {
		if index >= 0 && !math.IsInf(value, 1) {
			m.Args[index] = param.FormatNumber(param.Round(value))
		}
	}
	return m
}

// EffectName returns the part of an effect's alias that a person chose. The window adds "@" and a step to keep aliases apart.
func EffectName(alias string) string {
	name, _, _ := strings.Cut(alias, "@")
	return name
}
