package sim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/simtest"
	"github.com/kazami/kazami/sim/internal/spec"
)

// TestReference replays the inputs and expected values taken from KawaiiPhysics' own tests. The packages below
// replay the other kinds.
func TestReference(t *testing.T) {
	simtest.Cases(t, "envelope", checkEnvelope)
	simtest.Cases(t, "wind_sample", checkWindSample)
	simtest.Cases(t, "wind_gust", checkWindGust)
	simtest.Cases(t, "multiplier", checkMultiplier)
	simtest.Cases(t, "transient", checkTransient)
	kinds := strings.Fields("envelope wind_sample wind_gust multiplier transient hash simulation teleport step collision")
	simtest.Traces(t, "", func(t *testing.T, file struct{ Kind string }) {
		if !slices.Contains(kinds, file.Kind) {
			t.Errorf("no check for the kind %q", file.Kind)
		}
	})
}

func checkEnvelope(t *testing.T, c struct {
	Test                        string
	Duration, Elapsed, Expected float64

	In       float64        `json:"blend_in"`
	Out      float64        `json:"blend_out"`
	Spans    simtest.Triple `json:"rise_hold_decay"`
	Resolved simtest.Triple `json:"expected_rise_hold_decay"`
}, tolerance float64,
) {
	if c.Test == "resolve" {
		e := newEnvelope(1, c.Duration, c.In, c.Out)
		nearPoint(t, "rise, hold and decay", simtest.Triple{e.rise, e.hold, e.decay}.Ours(), c.Resolved.Ours(), tolerance)
		return
	}
	e := envelope{peak: 1, rise: c.Spans[0], hold: c.Spans[1], decay: c.Spans[2], elapsed: c.Elapsed}
	near(t, c.Test, e.value(), c.Expected, tolerance)
}

// tracedWind holds wind parameters by their names in KawaiiPhysics.
type tracedWind map[string]json.RawMessage

func (w tracedWind) ours(t *testing.T) Wind {
	wind := DefaultWind()
	for name, raw := range w {
		var v WindValue
		param := must(ParseWindParam(name))
		switch param.Rule().Kind {
		case spec.Switch:
			v = WindParams{Enabled: simtest.Decode[bool](t, raw)}.Get(param)
		case spec.Vector:
			v = WindParams{Direction: simtest.Decode[simtest.Triple](t, raw).Ours()}.Get(param)
		case spec.Interval:
			v = simtest.Decode[WindValue](t, raw)
		default:
			v[0] = simtest.Decode[float64](t, raw)
		}
		accept(t, wind.Set(param, v))
	}
	return wind
}

func checkWindSample(t *testing.T, c struct {
	Wind     tracedWind
	T        float64
	Rate     float64 `json:"length_rate"`
	Expected map[string]float64
}, tolerance float64,
) {
	s := c.Wind.ours(t).Sample(c.T, c.Rate)
	terms := map[string]float64{"Total": s.Total(), "Constant": s.Constant, "Sway": s.Sway, "Ripple": s.Ripple, "Cycle": s.Cycle, "Random": s.Random}
	for name, want := range c.Expected {
		got, known := terms[name]
		if near(t, name, got, want, tolerance); !known {
			t.Errorf("unknown term %q", name)
		}
	}
}

// tracedOp is a request or an evaluation, with whatever is expected after it.
type tracedOp struct {
	Op, Call                                                         string
	Handle                                                           Handle
	Strength, Duration, Rise, Hold, Decay, Fade, Dt, Alpha, Lifetime float64
	Lease                                                            int
	Direction                                                        simtest.Triple
	Scale                                                            map[string]float64

	RealTime   bool               `json:"real_time"`
	In         float64            `json:"blend_in"`
	Out        float64            `json:"blend_out"`
	LeaseFade  float64            `json:"lease_fade"`
	Gust       *float64           `json:"expected_gust"`
	Count      *int               `json:"expected_count"`
	Handles    []Handle           `json:"expected_handles"`
	Settings   map[string]float64 `json:"expected_settings"`
	Lifetimes  []float64          `json:"expected_lifetimes"`
	Directions []simtest.Triple   `json:"expected_directions"`
}

func (op tracedOp) scale(t *testing.T) Settings {
	scale := UnitScale()
	for name, value := range op.Scale {
		accept(t, scale.Set(must(spec.ParseSetting(name)), value))
	}
	return scale
}

func replay(t *testing.T, b *bench, ops []tracedOp, tolerance float64, request func(tracedOp) error) {
	for _, op := range ops {
		if op.Op != "evaluate" && op.Op != "advance" {
			accept(t, request(op))
			continue
		}
		b.pass(op.Dt)
		if op.Gust != nil {
			near(t, "gust", b.wind().Gust, *op.Gust, tolerance)
		}
		for name, want := range op.Settings {
			near(t, name, b.settings().Get(must(spec.ParseSetting(name))), want, tolerance)
		}
		handles, listed := b.handles(), max(len(op.Lifetimes), len(op.Directions))
		if op.Count != nil && len(handles) != *op.Count || op.Handles != nil && !slices.Equal(handles, op.Handles) || listed > 0 && len(handles) != listed {
			t.Fatalf("the live handles are %v after %+v", handles, op)
		}
		for i, want := range op.Lifetimes {
			near(t, "lifetime", b.transients.live[i].lifetime, want, tolerance)
		}
		for i, want := range op.Directions {
			nearPoint(t, "direction", b.transients.live[i].cone.Axis, want.Ours(), tolerance)
		}
	}
}

func checkWindGust(t *testing.T, c struct {
	TimeScale float64
	Ops       []tracedOp
}, tolerance float64,
) {
	b := chain(2, func(d *GroupDef) { d.Winds[0].TimeScale = c.TimeScale })
	replay(t, b, c.Ops, tolerance, func(op tracedOp) error {
		switch op.Op {
		case "gust":
			return b.StartWindGust(0, Gust{op.Strength, op.Rise + op.Hold + op.Decay, op.Rise, op.Decay, rig.Vec3{}, !op.RealTime})
		case "stop":
			return b.StopWindGusts(0, op.Fade)
		}
		return fmt.Errorf("unknown op %q", op.Op)
	})
}

func checkMultiplier(t *testing.T, c struct {
	Base Settings
	Ops  []tracedOp
}, tolerance float64,
) {
	b := chain(2, func(d *GroupDef) { d.Settings = c.Base })
	replay(t, b, c.Ops, tolerance, func(op tracedOp) error {
		switch op.Op {
		case "start":
			return b.StartMultiplier(op.Handle, Multiplier{op.scale(t), op.Duration, op.In, op.Out})
		case "push":
			return b.PushMultiplier(op.Handle, Push{op.scale(t), op.Alpha, op.Lease, op.LeaseFade})
		case "stop":
			return b.StopMultiplier(op.Handle, op.Fade)
		}
		return fmt.Errorf("unknown op %q", op.Op)
	})
}

func checkTransient(t *testing.T, c struct {
	Winds []tracedWind
	Ops   []tracedOp
}, tolerance float64,
) {
	b := chain(2, func(d *GroupDef) {
		d.Winds = nil
		for _, wind := range c.Winds {
			d.Winds = append(d.Winds, wind.ours(t))
		}
	})
	replay(t, b, c.Ops, tolerance, func(op tracedOp) error {
		switch gust := (Gust{op.Strength, op.Duration, op.Rise, op.Decay, op.Direction.Ours(), !op.RealTime}); {
		case op.Op == "gust" && op.Call == "component":
			_, err := Component{b.Group}.StartGust(Filter{}, op.Handle, gust)
			return err
		case op.Op == "gust":
			return b.StartGust(op.Handle, gust, FirstWind)
		case op.Op == "force":
			return b.AddForce(op.Handle, DefaultForce(BasicForce), op.Lifetime)
		case op.Op == "stop":
			return b.StopTransient(op.Handle, op.Fade)
		}
		return fmt.Errorf("unknown op %q", op.Op)
	})
}
