package sim

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/sim/internal/spec"
)

// Multiplier scales a group's settings for a while. At weight α each is multiplied by lerp(1, scale, α).
type Multiplier struct {
	Scale Settings
	// Duration includes both blends, which are compressed if they do not fit. Zero does nothing. A
	// negative one holds until it is stopped, and BlendOut is then unused.
	Duration          float64
	BlendIn, BlendOut float64
}

// DefaultMultiplier returns the defaults of KawaiiPhysics.
func DefaultMultiplier() Multiplier { return Multiplier{UnitScale(), 2, 0.2, 0.5} }

// Validate names the first value that is out of range or not a number.
func (m Multiplier) Validate() error {
	c := spec.Checker{Err: m.Scale.Validate()}
	c.Number("Duration", m.Duration)
	c.Size("BlendInTime", m.BlendIn)
	c.Size("BlendOutTime", m.BlendOut)
	return c.Err
}

// Push is a multiplier whose weight the caller drives.
type Push struct {
	Scale  Settings
	Weight float64 // clamped to 0..1
	// After Lease evaluations without another push it fades over LeaseFade. With 0 it stays until stopped.
	Lease     int
	LeaseFade float64
}

// Validate names the first value that is out of range or not a number.
func (p Push) Validate() error {
	c := spec.Checker{Err: p.Scale.Validate()}
	c.Number("Alpha", p.Weight)
	c.Size("Lease", float64(p.Lease))
	c.Size("LeaseFade", p.LeaseFade)
	return c.Err
}

// ErrUnsetHandle is returned for a push without a handle.
var ErrUnsetHandle = errors.New("the handle is not set")

// StartMultiplier requests a multiplier. It replaces a live one of the same handle.
func (g *Group) StartMultiplier(handle Handle, m Multiplier) error {
	if err := m.Validate(); err != nil || m.Duration == 0 {
		return err
	}
	item := multiplier{handle: handle, scale: m.Scale, weight: newEnvelope(1, m.Duration, m.BlendIn, m.BlendOut)}
	if m.Duration < 0 {
		item.weight = endless(1, m.BlendIn)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.multipliers.starts = enqueue(g.multipliers.starts, item)
	return nil
}

// PushMultiplier sets the multiplier of that handle, even one that is fading. Of the requests that wait
// under the handle, only this one is kept.
func (g *Group) PushMultiplier(handle Handle, p Push) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if !handle.IsSet() {
		return ErrUnsetHandle
	}
	item := multiplier{handle, p.Scale, endless(spec.Clamp(p.Weight, 0, 1), 0), p.Lease > 0, p.Lease, p.LeaseFade}
	g.mu.Lock()
	defer g.mu.Unlock()
	m := &g.multipliers
	m.starts = slices.DeleteFunc(m.starts, func(start multiplier) bool { return start.handle == handle })
	m.stops = slices.DeleteFunc(m.stops, func(s stop) bool { return s.handle == handle })
	m.pushes = newest(put(m.pushes, item), MaxEffects)
	return nil
}

// StopMultiplier fades a multiplier from its present weight over fade seconds. A handle that has gone is ignored.
func (g *Group) StopMultiplier(handle Handle, fade float64) error {
	return g.requestStop(&g.multipliers.stops, stop{handle, fade})
}

type multiplier struct {
	handle    Handle
	scale     Settings
	weight    envelope
	leased    bool
	lease     int
	leaseFade float64
}

func (m *multiplier) stop(fade float64) {
	m.weight.fade(fade)
	m.leased = false
}

type multipliers struct {
	live, pushes, starts []multiplier
	stops                []stop
	scale                Settings // the product of the live ones
}

// put replaces the item of the same handle where it stands, or else appends.
func put(list []multiplier, item multiplier) []multiplier {
	for i := range list {
		if item.handle.IsSet() && list[i].handle == item.handle {
			list[i] = item
			return list
		}
	}
	return append(list, item)
}

func (m multipliers) clone() multipliers {
	return multipliers{detached(m.live), detached(m.pushes), detached(m.starts), detached(m.stops), m.scale}
}

func (m *multipliers) reserve() {
	reserve(&m.live, 3*MaxEffects)
	reserve(&m.pushes, MaxEffects+1)
	reserve(&m.starts, MaxEffects)
	reserve(&m.stops, MaxEffects)
}

func (m *multipliers) update(dt float64) {
	for i := range m.live {
		m.live[i].weight.elapsed += dt
		m.live[i].lease--
	}
	for _, item := range m.pushes {
		m.live = put(m.live, item)
	}
	for _, item := range m.starts {
		m.live = put(m.live, item)
	}
	for i := range m.live {
		item := &m.live[i]
		for _, s := range m.stops {
			if s.handle == item.handle {
				item.stop(s.fade)
			}
		}
		if item.leased && item.lease <= 0 {
			item.stop(item.leaseFade)
		}
	}
	m.pushes, m.starts, m.stops = m.pushes[:0], m.starts[:0], m.stops[:0]
	m.live = newest(slices.DeleteFunc(m.live, func(item multiplier) bool { return item.weight.finished() }), MaxEffects)

	m.scale = UnitScale()
	for i := range m.live {
		weight := m.live[i].weight.value()
		for which := range SettingCount {
			*m.scale.Field(which) *= spec.Lerp(1, m.live[i].scale.Get(which), weight)
		}
	}
}
