//go:build !headless

package windpanel

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// The gusts that have a button and a key. The label also starts a gust's alias.
var readyGusts = []struct {
	label string
	key   rune
	gust  sim.Gust
}{
	{kit.N("Puff"), 'j', sim.Gust{Strength: 7, Duration: 0.7, Rise: 0.12, Decay: 0.45}},
	{kit.N("Gust"), 'k', sim.Gust{Strength: 15, Duration: 1.6, Rise: 0.25, Decay: 0.85}},
	{kit.N("Blast"), 'l', sim.Gust{Strength: 32, Duration: 2.6, Rise: 0.15, Decay: 1.3}},
}

const customKey, stopKey = 'g', 'x'

// aliasFor names an effect after its step, so that each is listed and stopped by itself.
func aliasFor(c *kit.Context, label string) string {
	return fmt.Sprintf("%s@%d", label, c.Session.Now()+1)
}

func numbers(values ...float64) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = param.FormatNumber(value)
	}
	return texts
}

// start begins an effect on the target, under an alias of its own.
func (t target) start(kind, label string, arguments ...string) {
	t.Start(message.New(kind, append([]string{t.selector, aliasFor(t.Context, label)}, arguments...)...))
}

func gustArguments(gust sim.Gust) []string {
	return numbers(gust.Strength, gust.Duration, gust.Rise, gust.Decay)
}

func realTimeOption(gust sim.Gust) []string {
	if gust.WindTime {
		return []string{"RealTime=false"}
	}
	return nil
}

func (t target) blow(label string, gust sim.Gust) {
	arguments := gustArguments(gust)
	if gust.Direction != (rig.Vec3{}) {
		arguments = append(arguments, param.VectorOf(gust.Direction).String())
	}
	t.start("GUST_START", label, slices.Concat(arguments, realTimeOption(gust), []string{fmt.Sprint("Wind=", t.wind+1)})...)
}

// Shortcuts implements kit.KeyOwner.
func (p *Panel) Shortcuts(c *kit.Context) (shortcuts []kit.Shortcut) {
	for _, ready := range readyGusts {
		shortcuts = append(shortcuts, kit.Shortcut{Key: ready.key, Label: kit.T(ready.label), Do: func() {
			p.target(c).blow(ready.label, ready.gust)
		}})
	}
	return append(shortcuts,
		kit.Shortcut{Key: customKey, Label: kit.T("Custom gust"), Do: func() { p.gust.start(p.target(c)) }},
		kit.Shortcut{Key: stopKey, Label: kit.T("Stop all gusts, forces and multipliers"), Do: func() {
			stopAll(c, liveEffects(c.Scene()))
		}})
}

func (p *Panel) drawGustButtons(t target) {
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	width := kit.Share(len(readyGusts) + 1)
	button := func(label string, key rune, gust sim.Gust) bool {
		defer kit.Tooltip(kit.Tf("A gust of %.1f m/s for %g s", gust.Strength*param.MetresPerForce, gust.Duration), kit.Tf("Key: %c", key))
		return kit.Toggle(fmt.Sprintf("%s (%c)", label, key), false, width)
	}
	for _, ready := range readyGusts {
		if button(kit.T(ready.label), ready.key, ready.gust) {
			t.blow(ready.label, ready.gust)
		}
		imgui.SameLine()
	}
	if button(kit.T("Yours"), customKey, p.gust.gust()) {
		p.gust.start(t)
	}
}

type customGust struct {
	Strength  float64      `slider:"0,20" unit:"m/s" digits:"1" label:"Peak strength"`
	Duration  float64      `slider:"0,10" unit:"s" label:"Lasts" help:"The whole length. Rise and decay are squeezed if they do not fit."`
	RiseTime  float64      `slider:"0,5" unit:"s" label:"Rise"`
	DecayTime float64      `slider:"0,10" unit:"s" label:"Decay"`
	WindTime  bool         `label:"Runs at the wind's time scale" help:"Otherwise its times are real seconds."`
	Shared    bool         `label:"Inside the shared wind" help:"It then reaches every follower, in the wind's direction."`
	Aimed     bool         `label:"In a direction of its own" help:"Otherwise it blows as the wind does."`
	Direction param.Vector `when:"Aimed" label:"Blows toward"`
}

func newCustomGust() customGust {
	return customGust{Strength: 7.2, Duration: 2, RiseTime: 0.3, DecayTime: 1, Direction: param.Vector{0, 1, 0}}
}

func (g *customGust) gust() sim.Gust {
	return sim.Gust{Strength: param.Round(g.Strength / param.MetresPerForce), Duration: g.Duration, Rise: g.RiseTime, Decay: g.DecayTime,
		WindTime: g.WindTime}
}

// carrier returns the shared wind that the gust goes into, or nil.
func (g *customGust) carrier(t target) *sim.Publisher {
	if !g.Shared || t.empty() {
		return nil
	}
	return t.follows(t.lead())
}

func (g *customGust) start(t target) {
	gust := g.gust()
	if shared := g.carrier(t); shared != nil {
		t.Start(message.New("SHARED_GUST_START", slices.Concat([]string{shared.Tag()}, gustArguments(gust), realTimeOption(gust))...))
		return
	}
	if g.Aimed {
		gust.Direction = g.Direction.File()
	}
	t.blow(kit.N("Custom gust"), gust)
}

func (g *customGust) draw(t target) {
	f := form.Draft(t.Context, g)
	f.Rows("Strength", "Duration", "RiseTime", "DecayTime", "WindTime")
	if !t.empty() && t.follows(t.lead()) != nil {
		f.Rows("Shared")
	}
	if g.carrier(t) == nil {
		f.Rows("Aimed", "Direction")
	}
	if kit.Toggle(kit.T("Start the gust"), false, -1) {
		g.start(t)
	}
}
