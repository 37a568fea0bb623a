//go:build !headless

package scopepanel

import (
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/sim"
)

// longestWindow is the most that the scope shows, in seconds.
const longestWindow = 30

// history is how one wind blew in the recent steps. What it did not see being played, as after a
// seek, it gets by replaying a scene of its own.
type history struct {
	source  source
	live    *engine.Scene // a seek replaces it
	samples [longestWindow*message.StepsPerSecond + 1]sample
	replay  *engine.Scene
	future  forecast
}

// source names a wind in a way that holds in any scene.
type source struct {
	model, group string
	wind         int
}

func (s Subject) source() source { return source{s.Group.Model().Alias(), s.Group.Tag(), s.Wind} }

type sample struct {
	step  int
	known bool
	sim.WindState
}

func (s source) stateIn(of *engine.Scene) (state sim.WindState) {
	if model := of.Model(s.model); model != nil {
		for _, g := range model.Groups() {
			if g.Tag() == s.group && g.Enabled() {
				state, _ = g.Sim().WindState(s.wind)
			}
		}
	}
	return state
}

func (h *history) slot(step int) *sample { return &h.samples[step%len(h.samples)] }

func (h *history) knows(step int) bool { return h.slot(step).known && h.slot(step).step == step }

func (h *history) note(of *engine.Scene) {
	if step := of.Now(); step >= 0 && !h.knows(step) {
		*h.slot(step) = sample{step, true, h.source.stateIn(of)}
	}
}

// follow notes the present step, and reports whether it had to start anew.
func (h *history) follow(live *engine.Scene, wind source) (fresh bool) {
	if fresh = live != h.live || wind != h.source; fresh {
		*h = history{source: wind, live: live}
	}
	h.note(live)
	return fresh
}

// recover replays at most that many steps toward filling the gaps since a step.
func (h *history) recover(session *editor.Session, from, steps int) {
	now := h.live.Now()
	for from <= now && h.knows(from) {
		from++
	}
	if from > now {
		h.replay = nil
		return
	}
	if h.replay == nil || h.replay.Now() > from {
		h.replay = session.Earlier(from)
	}
	for ; h.replay != nil && steps > 0; steps-- {
		if h.replay.Now() >= from {
			if h.knows(h.replay.Now()) {
				return
			}
			h.note(h.replay)
		}
		_ = h.replay.Step() // the session has reported its failures already
	}
}

// at returns a step's sample. One that is not known, the future's too, is worked out from the present wind.
func (h *history) at(step int, present sim.WindState) sample {
	now := h.live.Now()
	if step == 0 && now > 0 && h.knows(1) { // step 0 is never seen being played, and a replay of it has the later edits
		now, present = 1, h.slot(1).WindState
	} else if step <= now && h.knows(step) {
		return *h.slot(step)
	}
	present.Time += float64(step-now) / message.StepsPerSecond * present.Params.TimeScale
	present.Gust = 0
	return sample{step: step, WindState: present}
}
