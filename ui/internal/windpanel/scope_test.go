//go:build !headless

package windpanel

import (
	"fmt"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

func openScope(t *testing.T) (bench, *scopePanel) {
	t.Helper()
	scope := newScopePanel(&focus{selector: everything})
	b := open(t, scope, mascot)
	b.edit("WIND_PRESET|*|Breeze", "GUST_START|*|g|20|1|0.25|0.5")
	b.Context.Session.Seek(0)
	return b, scope
}

func (p *scopePanel) past() []sample { return slices.Clone(p.shown.samples[:p.shown.now+1]) }

func TestScopeShowsWhatBlewAlsoAfterASeekAndInAStill(t *testing.T) {
	b, scope := openScope(t)
	b.Step(1)
	b.Step(69)
	if err := b.Context.Session.Send(scene.NewMessage("WIND_PRESET", "*", "Storm")); err != nil {
		t.Fatal(err)
	}
	b.Step(60)
	played := scope.past()
	want(t, "the gust", played[20].Gust, 20)
	want(t, "the change of preset", played[60].Params.ConstantForce == 2 && played[80].Params.ConstantForce == 15, true)

	b.Context.Session.SetPaused(true)
	b.Context.Session.Replay()
	b.Frames(6)
	want(t, "after a seek", slices.Equal(scope.past(), played), true)

	scope.Opened(b.Context)
	b.Frames(1)
	want(t, "in a first frame", slices.Equal(scope.past(), played), true)
}

func TestScopePreviewsAnEditWhilePaused(t *testing.T) {
	b, scope := openScope(t)
	b.Step(30)
	b.Context.Session.SetPaused(true)
	b.wantShown("Preview", false)
	b.edit("WIND_SET|*|ConstantForce=9")
	b.wantShown("Preview", true)
	want(t, "the whole line", scope.past()[3].Params.ConstantForce, 9)
}

func TestScopeStartsWithoutASpikeAfterAnEdit(t *testing.T) {
	scope := newScopePanel(&focus{selector: everything})
	b := open(t, scope, mascot)
	scope.Opened(b.Context) // as when the panel has not been drawn yet
	b.Step(30)
	b.edit("WIND_PRESET|*|Storm")
	b.Step(30)
	past := scope.past()
	want(t, "the first step", past[0].Params, past[1].Params)
	want(t, "the last step", past[len(past)-1].Params.ConstantForce, 15)
}

func TestScopeControls(t *testing.T) {
	b, scope := openScope(t)
	b.Step(20)
	ripple := func(rate float64) string {
		state, _ := b.group("Hair").Sim().WindState(0)
		return fmt.Sprintf("Ripple %.2f", state.Terms(rate).Ripple)
	}
	b.wantShown(ripple(0), true)
	b.Click("Tip")
	b.wantShown(ripple(1), true)
	b.wantShown("Gust 20.00", true)
	low, _ := b.Rect("chart")
	b.Move(low.Add(imgui.Vec2{X: 1, Y: 10}))
	b.wantShown("Gust 0.00", true)

	b.Click("Hold the plot")
	b.Step(10)
	want(t, "held", scope.shown.now, 20)
	b.clicks("Hold the plot", "Sway")
	want(t, "it has missed nothing", scope.shown.now == 30 && scope.past()[25].known, true)
	lines, _ := scope.lines()
	want(t, "hidden", len(lines[2]), 0)
}

// stacked draws two panels as one.
type stacked struct {
	kit.Panel
	below kit.Panel
}

func (s stacked) Draw(c *kit.Context) {
	s.Panel.Draw(c)
	s.below.Draw(c)
}

func TestHoveredPresetIsLaidOverTheScope(t *testing.T) {
	panels := Panels()
	b := open(t, stacked{panels[2], panels[0]}, mascot)
	b.Move(b.Center("Storm"))
	_, preset := panels[2].(*scopePanel).lines()
	want(t, "a storm", len(preset) > 0 && slices.Max(preset) > 20, true)
	b.Move(imgui.Vec2{})
	_, preset = panels[2].(*scopePanel).lines()
	want(t, "gone", len(preset), 0)
}

func TestTheForecastHasTracksAndGusts(t *testing.T) {
	b, scope := openScope(t)
	session := b.Context.Session
	session.SetPaused(true)
	session.Seek(200)
	b.Context.Check(session.SetKeys(scene.NewMessage("WIND_SET", "*", "ConstantForce=11")))
	_, err := session.AddCue(150, scene.NewMessage("GUST_START", "*", "late", "9", "1", "0", "0"))
	b.Context.Check(err)
	session.Seek(100)
	b.Frames(8)
	want(t, "the gust to come", scope.shown.samples[170].Gust, 9)
	want(t, "the key to come", scope.shown.samples[210].Params.ConstantForce, 11)
}
