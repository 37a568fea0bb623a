//go:build !headless

package windpanel

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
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

// start begins something: live while the scene plays, and on the timeline at the playhead while it is paused.
func start(c *kit.Context, m scene.Message) {
	if !c.Session.Paused() || c.Session.Recording() {
		c.Send(m)
		return
	}
	c.Session.EndEdit()
	_, err := c.Session.AddCue(c.Session.Now(), m)
	c.Check(err)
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
		arguments = append(arguments, scene.VectorOf(gust.Direction).String())
	}
	start(t.Context, message("GUST_START", []string{t.selector, aliasFor(t.Context, label)},
		slices.Concat(arguments, realTimeOption(gust), []string{t.windOption()})))
}

func (p *windPanel) Shortcuts(c *kit.Context) (shortcuts []kit.Shortcut) {
	for _, ready := range readyGusts {
		shortcuts = append(shortcuts, kit.Shortcut{Key: ready.key, Label: kit.T(ready.label), Do: func() { p.target(c).blow(ready.label, ready.gust) }})
	}
	return append(shortcuts,
		kit.Shortcut{Key: customKey, Label: kit.T("Custom gust"), Do: func() { p.gust.start(p.target(c)) }},
		kit.Shortcut{Key: stopKey, Label: kit.T("Stop all gusts, forces and multipliers"), Do: func() {
			stopAll(c, liveEffects(c.Scene()))
		}})
}

func (p *windPanel) drawGustButtons(t target) {
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	width := kit.Share(len(readyGusts) + 1)
	button := func(label string, key rune, gust sim.Gust) bool {
		defer kit.Tooltip(kit.Tf("A gust of %g cm/s for %g s", gust.Strength, gust.Duration), kit.Tf("Key: %c", key))
		return kit.Toggle(fmt.Sprintf("%s (%c)", label, key), false, width)
	}
	for _, ready := range readyGusts {
		if button(kit.T(ready.label), ready.key, ready.gust) {
			t.blow(ready.label, ready.gust)
		}
		imgui.SameLine()
	}
	if button(kit.T("Yours"), customKey, p.gust.Gust) {
		p.gust.start(t)
	}
}

type customGust struct {
	sim.Gust
	direction     scene.Vector
	aimed, shared bool
}

func newCustomGust() customGust {
	return customGust{Gust: sim.Gust{Strength: 20, Duration: 2, Rise: 0.3, Decay: 1}, direction: scene.Vector{0, 1, 0}}
}

// carrier returns the shared wind that the gust goes into, or nil.
func (g *customGust) carrier(t target) *sim.Publisher {
	if !g.shared || t.empty() {
		return nil
	}
	return t.follows(t.lead())
}

func (g *customGust) start(t target) {
	gust := g.Gust
	if shared := g.carrier(t); shared != nil {
		start(t.Context, message("SHARED_GUST_START", []string{shared.Tag()}, append(gustArguments(gust), realTimeOption(gust)...)))
		return
	}
	if g.aimed {
		gust.Direction = g.direction.File()
	}
	t.blow(kit.N("Custom gust"), gust)
}

func (f *form) gust(strength, duration, rise, decay *float64) {
	f.number(field{"Strength", kit.T("Peak strength"), ""}, speed, strength)
	f.number(field{"Duration", kit.T("Lasts"), kit.T("The whole length. Rise and decay are squeezed if they do not fit.")}, seconds(10), duration)
	f.number(field{"RiseTime", kit.T("Rise"), ""}, seconds(5), rise)
	f.number(field{"DecayTime", kit.T("Decay"), ""}, seconds(10), decay)
}

func (g *customGust) draw(t target) {
	var f form
	f.gust(&g.Strength, &g.Duration, &g.Rise, &g.Decay)
	f.flag(field{"RealTime=false", kit.T("Runs at the wind's time scale"), kit.T("Otherwise its times are real seconds.")}, &g.WindTime)
	if t.follows(t.lead()) != nil {
		f.flag(field{"SHARED_GUST_START", kit.T("Inside the shared wind"), kit.T("It then reaches every follower, in the wind's direction.")}, &g.shared)
	}
	if g.carrier(t) == nil {
		if f.flag(field{"GustDirection", kit.T("In a direction of its own"), kit.T("Otherwise it blows as the wind does.")}, &g.aimed); g.aimed {
			f.vector(field{"GustDirection", kit.T("Blows toward"), ""}, g.direction[:], 0.01, 2)
		}
	}
	if kit.Toggle(kit.T("Start the gust"), false, -1) {
		g.start(t)
	}
}
