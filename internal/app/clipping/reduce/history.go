package reduce

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// history is what has been tried on one group, from which follows what to try next.
type history struct {
	knobs    []knob
	random   *rand.Rand
	attempts []attempt
}

// best returns the cheapest attempt, or before any the one that changes nothing.
func (h *history) best() attempt {
	if len(h.attempts) == 0 {
		return attempt{setting: make(setting, len(h.knobs))}
	}
	return slices.MinFunc(h.attempts, func(a, b attempt) int { return cmp.Compare(a.cost, b.cost) })
}

// propose returns the settings of a round.
func (h *history) propose(count int, last bool) []setting {
	var wanted []setting
	switch {
	case len(h.attempts) == 0:
		wanted = h.openings()
	case last:
		wanted = h.simplifications()
	default:
		wanted = h.combinations(count)
	}
	var settings []setting
	for tries := 0; len(settings) < count; tries++ {
		if len(wanted) == 0 {
			wanted = append(wanted, h.mutation())
		}
		next := wanted[0]
		for i, k := range h.knobs {
			next[i] = k.snap(next[i])
		}
		tried := slices.ContainsFunc(h.attempts, func(a attempt) bool { return slices.Equal(a.setting, next) }) ||
			slices.ContainsFunc(settings, func(s setting) bool { return slices.Equal(s, next) })
		if wanted = wanted[1:]; !tried || tries > 10*count {
			settings = append(settings, next)
		}
	}
	return settings
}

// openings are no change, and then the kinds of remedy, alone and together.
func (h *history) openings() []setting {
	remedy := func(position float64, values ...string) setting {
		s := make(setting, len(h.knobs))
		for i, k := range h.knobs {
			if slices.Contains(values, k.change(1).Value) {
				s[i] = position
			}
		}
		return s
	}
	return []setting{
		remedy(0), remedy(1.5, Avoids), remedy(1, Colliders), remedy(1, "Radius"), remedy(3, Avoids), remedy(2.5, Colliders),
		remedy(1.5, "LimitAngle"), remedy(-1, "Bending"), remedy(1, "Damping"),
	}
}

// combinations add to the best what the last round's other gains did, and go on in the way that it has come.
func (h *history) combinations(count int) []setting {
	earlier := history{knobs: h.knobs, attempts: h.attempts[:max(len(h.attempts)-count, 1)]}
	parent, best := earlier.best(), h.best()
	gains, further := slices.Clone(parent.setting), between(parent.setting, best.setting, 1.7)
	reverse := slices.Clone(best.setting)
	for _, a := range h.attempts[len(earlier.attempts):] {
		for i := range gains {
			switch step := a.setting[i] - parent.setting[i]; {
			case a.cost < 0.97*parent.cost:
				gains[i] += step
			case a.cost > 1.03*parent.cost:
				reverse[i] -= step / 2
			}
		}
	}
	return []setting{gains, further, reverse}
}

// simplifications are the best without one of its changes.
func (h *history) simplifications() (settings []setting) {
	best := h.best().setting
	for i, position := range best {
		if position != 0 {
			settings = append(settings, slices.Concat(best[:i], setting{0}, best[i+1:]))
		}
	}
	return settings
}

// mutation is the best with one or two knobs turned. Half of the turns enlarge the colliders of a part that still clips.
func (h *history) mutation() setting {
	best := h.best()
	next, total := slices.Clone(best.setting), 0.0
	room := func(i int) float64 {
		if next[i] >= h.knobs[i].high {
			return 0
		}
		return best.byPart[h.knobs[i].part]
	}
	for i := range next {
		total += room(i)
	}
	for range 1 + h.random.IntN(2) {
		i, step := h.random.IntN(len(next)), 0.5+h.random.Float64()
		if k := h.knobs[i]; total > 0 && h.random.IntN(2) == 0 {
			left := h.random.Float64() * total
			for i = 0; i < len(next)-1 && left >= room(i); i++ {
				left -= room(i)
			}
		} else if h.random.Float64()*(k.high-k.low) < next[i]-k.low { // toward the side with more room
			step = -step
		}
		next[i] += step
	}
	return next
}
