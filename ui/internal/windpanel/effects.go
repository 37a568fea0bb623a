//go:build !headless

package windpanel

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// liveEffect is a gust, a force or a multiplier, however many groups it acts on.
type liveEffect struct {
	sim.Effect
	alias string
	stop  *message.Message // nil if it has no handle
}

func liveEffects(s *engine.Scene) (live []liveEffect) {
	var effects []sim.Effect
	groups, _ := s.Groups(everything)
	for _, g := range groups {
		if !g.Enabled() {
			continue
		}
		effects = g.Sim().AppendEffects(effects[:0])
		for _, effect := range effects {
			if !slices.ContainsFunc(live, func(seen liveEffect) bool { return sameEffect(seen.Effect, effect) }) {
				live = append(live, describeEffect(s, effect))
			}
		}
	}
	for _, shared := range s.SharedWinds() {
		for _, effect := range shared.AppendEffects(nil) {
			live = append(live, liveEffect{effect, kit.N("Shared gust"), new(message.New("SHARED_GUST_STOP", shared.Tag()))})
		}
	}
	// A gust stays a moment after it has died away.
	return slices.DeleteFunc(live, func(e liveEffect) bool { return e.Progress >= 1 })
}

func sameEffect(a, b sim.Effect) bool {
	return a.Kind == b.Kind && a.Handle == b.Handle && (a.Handle.IsSet() || a.Remaining == b.Remaining)
}

func describeEffect(s *engine.Scene, effect sim.Effect) liveEffect {
	if !effect.Handle.IsSet() {
		return liveEffect{Effect: effect, alias: kit.N("Gust")}
	}
	kind, alias := "GUST_STOP", s.Alias(effect.Handle)
	switch effect.Kind {
	case sim.ForceEffect:
		return liveEffect{effect, alias, new(message.New("FORCE_STOP", everything, alias, "0"))}
	case sim.MultiplierEffect:
		kind = "MULTIPLIER_STOP"
	}
	return liveEffect{effect, alias, new(message.New(kind, everything, alias))}
}

func (e liveEffect) text() string {
	name, _, _ := strings.Cut(e.alias, "@")
	if strings.HasPrefix(name, "#") {
		name = kit.N("Notify")
	}
	text := fmt.Sprintf("%s  %.1f", kit.T(name), e.Value)
	if e.Kind == sim.MultiplierEffect {
		text = fmt.Sprintf("%s  %.0f%%", kit.T(name), 100*e.Value)
	} else if e.Kind != sim.ForceEffect {
		text = fmt.Sprintf("%s  %.1f m/s", kit.T(name), e.Value*param.MetresPerForce)
	}
	if math.IsInf(e.Remaining, 1) {
		return text + "  " + kit.T("until stopped")
	}
	return text + "  " + kit.Tf("%.1f s left", e.Remaining)
}

func stopAll(c *kit.Context, effects []liveEffect) {
	var sent []string
	for _, effect := range effects {
		if effect.stop != nil && !effect.Stopping && !slices.Contains(sent, effect.stop.String()) {
			sent = append(sent, effect.stop.String())
			c.Send(*effect.stop)
		}
	}
}

func drawEffects(c *kit.Context, effects []liveEffect) {
	for i, effect := range effects {
		imgui.PushIDInt(int32(i))
		if kit.Progress(effect.text(), effect.Progress, effect.stop != nil) {
			c.Send(*effect.stop)
		}
		imgui.PopID()
	}
}
