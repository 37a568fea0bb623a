//go:build !headless

package scopepanel

import (
	"fmt"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func shownGroup(c *kit.Context) Subject { return Subject{Group: c.ShownGroup()} }

func openScope(t *testing.T) (*kittest.Bench, *Panel) {
	t.Helper()
	scope := New(shownGroup)
	b := kittest.New(t, kittest.Cache, scope, kittest.Mascot)
	b.Perform("WIND_PRESET|*|Breeze", "GUST_START|*|g|20|1|0.25|0.5")
	b.Context.Session.Seek(0)
	return b, scope
}

func (p *Panel) past() []sample { return slices.Clone(p.shown.samples[:p.shown.now+1]) }

func TestScopeShowsWhatBlewAlsoAfterASeekAndInAStill(t *testing.T) {
	b, scope := openScope(t)
	b.Step(1)
	b.Step(69)
	if err := b.Context.Session.Send(message.New("WIND_PRESET", "*", "Storm")); err != nil {
		t.Fatal(err)
	}
	b.Step(60)
	played := scope.past()
	kittest.Want(t, "the gust", played[20].Gust, 20)
	kittest.Want(t, "the change of preset", played[60].Params.ConstantForce == 2 && played[80].Params.ConstantForce == 15, true)

	b.Context.Session.SetPaused(true)
	b.Context.Session.Replay()
	b.Frames(6)
	kittest.Want(t, "after a seek", slices.Equal(scope.past(), played), true)

	scope.Opened(b.Context)
	b.Frames(1)
	kittest.Want(t, "in a first frame", slices.Equal(scope.past(), played), true)
}

func TestScopePreviewsAnEditWhilePaused(t *testing.T) {
	b, scope := openScope(t)
	b.Step(30)
	b.Context.Session.SetPaused(true)
	b.WantShown("Preview", false)
	b.Perform("WIND_SET|*|ConstantForce=9")
	b.WantShown("Preview", true)
	kittest.Want(t, "the whole line", scope.past()[3].Params.ConstantForce, 9)
}

func TestScopeStartsWithoutASpikeAfterAnEdit(t *testing.T) {
	scope := New(shownGroup)
	b := kittest.New(t, kittest.Cache, scope, kittest.Mascot)
	scope.Opened(b.Context) // as when the panel has not been drawn yet
	b.Step(30)
	b.Perform("WIND_PRESET|*|Storm")
	b.Step(30)
	past := scope.past()
	kittest.Want(t, "the first step", past[0].Params, past[1].Params)
	kittest.Want(t, "the last step", past[len(past)-1].Params.ConstantForce, 15)
}

func TestScopeControls(t *testing.T) {
	b, scope := openScope(t)
	b.Step(20)
	ripple := func(rate float64) string {
		state, _ := b.Group("Hair").Sim().WindState(0)
		return fmt.Sprintf("Ripple %.1f m/s", 0.36*state.Terms(rate).Ripple)
	}
	b.WantShown(ripple(0), true)
	b.Click("Tip")
	b.WantShown(ripple(1), true)
	b.WantShown("Gust 7.2 m/s", true)
	low, _ := b.Rect("chart")
	b.Move(low.Add(imgui.Vec2{X: 1, Y: 10}))
	b.WantShown("Gust 0.0 m/s", true)

	b.Click("Hold the plot")
	b.Step(10)
	kittest.Want(t, "held", scope.shown.now, 20)
	b.Clicks("Hold the plot", "Sway")
	kittest.Want(t, "it has missed nothing", scope.shown.now == 30 && scope.past()[25].known, true)
	lines, _ := scope.lines()
	kittest.Want(t, "hidden", len(lines[2]), 0)
}

func TestAPresetIsLaidOverThePlot(t *testing.T) {
	storm, _ := sim.BuiltinPresets().Find(sim.Storm)
	scope := New(func(c *kit.Context) Subject {
		return Subject{Group: c.ShownGroup(), Preset: &storm, PresetName: "A storm"}
	})
	kittest.New(t, kittest.Cache, scope, kittest.Mascot).WantShown("A storm", true)
	_, preset := scope.lines()
	kittest.Want(t, "a storm", len(preset) > 0 && slices.Max(preset) > 7, true)
}

func TestEmptySceneSaysWhatToDo(t *testing.T) {
	kittest.New(t, kittest.Cache, New(shownGroup)).WantShown("no wind to show", true)
}

func TestTheForecastHasTracksAndGusts(t *testing.T) {
	b, scope := openScope(t)
	session := b.Context.Session
	session.SetPaused(true)
	session.Seek(200)
	b.Context.Check(session.SetKeys(message.DecodeEdit(message.New("WIND_SET", "*", "ConstantForce=11"))))
	_, err := session.AddCue(150, message.New("GUST_START", "*", "late", "9", "1", "0", "0"))
	b.Context.Check(err)
	session.Seek(100)
	b.Frames(8)
	kittest.Want(t, "the gust to come", scope.shown.samples[170].Gust, 9)
	kittest.Want(t, "the key to come", scope.shown.samples[210].Params.ConstantForce, 11)
}
