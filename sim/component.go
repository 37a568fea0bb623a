package sim

import (
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
)

// Filter chooses groups by tag. The zero value takes all.
type Filter struct {
	Tags  []string
	Exact bool // otherwise Hair also takes Hair.Front
}

// Matches reports whether the filter takes a group of that tag.
func (f Filter) Matches(tag string) bool {
	for _, wanted := range f.Tags {
		if rest, found := strings.CutPrefix(tag, wanted); found && tag != "" && (rest == "" || !f.Exact && rest[0] == '.') {
			return true
		}
	}
	return len(f.Tags) == 0
}

// Component is the groups of a model and of what is attached to it. Each call passes a request on to
// the groups that the filter takes, and returns how many it reached.
type Component []*Group

// each stops at the first refusal, so a request is checked beforehand for all that could differ by group.
func (c Component) each(filter Filter, refusal error, request func(*Group) error) (reached int, err error) {
	if refusal != nil {
		return 0, refusal
	}
	for _, group := range c {
		if filter.Matches(group.Tag()) {
			if err := request(group); err != nil {
				return reached, err
			}
			reached++
		}
	}
	return reached, nil
}

// StartMultiplier is [Group.StartMultiplier]. One of no duration reaches no group.
func (c Component) StartMultiplier(filter Filter, handle Handle, m Multiplier) (int, error) {
	if m.Duration == 0 {
		return 0, m.Validate()
	}
	return c.each(filter, m.Validate(), func(g *Group) error { return g.StartMultiplier(handle, m) })
}

// PushMultiplier is [Group.PushMultiplier]. An unset handle reaches no group.
func (c Component) PushMultiplier(filter Filter, handle Handle, p Push) (int, error) {
	if !handle.IsSet() {
		return 0, p.Validate()
	}
	return c.each(filter, p.Validate(), func(g *Group) error { return g.PushMultiplier(handle, p) })
}

// StopMultiplier is [Group.StopMultiplier].
func (c Component) StopMultiplier(filter Filter, handle Handle, fade float64) (int, error) {
	return c.each(filter, checkFade(fade), func(g *Group) error { return g.StopMultiplier(handle, fade) })
}

// StartGust is [Group.StartGust] with EveryWind as the source.
func (c Component) StartGust(filter Filter, handle Handle, gust Gust) (int, error) {
	return c.each(filter, gust.Validate(), func(g *Group) error { return g.StartGust(handle, gust, EveryWind) })
}

// AddForce is [Group.AddForce].
func (c Component) AddForce(filter Filter, handle Handle, force Force, lifetime float64) (int, error) {
	_, refusal := c.each(filter, nil, func(g *Group) error { return g.checkForce(force, lifetime) })
	return c.each(filter, refusal, func(g *Group) error { return g.AddForce(handle, force, lifetime) })
}

// StopTransient is [Group.StopTransient].
func (c Component) StopTransient(filter Filter, handle Handle, fade float64) (int, error) {
	return c.each(filter, checkFade(fade), func(g *Group) error { return g.StopTransient(handle, fade) })
}

// SetWind is [Group.SetWind]. A group without that wind is not reached. A preset is applied by its Update.
func (c Component) SetWind(filter Filter, wind int, update WindUpdate) (int, error) {
	if err := update.Validate(); err != nil {
		return 0, err
	}
	reached := 0
	for _, group := range c {
		if filter.Matches(group.Tag()) && group.WindCount() > 0 && group.SetWind(wind, update) == nil {
			reached++
		}
	}
	return reached, nil
}

// Evaluate is [Group.Evaluate] for the groups of one model. It takes them in an order in which hair finds
// the skirt that it lies on already moved.
func (c Component) Evaluate(dt float64, pose *rig.Pose, placement rig.Transform, world []Collider) {
	for layer, left := 0, len(c); left > 0 && layer < garment.LayerCount; layer++ {
		for _, g := range c {
			if g.layer() == layer {
				g.Evaluate(dt, pose, placement, world)
				left--
			}
		}
	}
}

func (g *Group) layer() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.solver.Layer()
}
