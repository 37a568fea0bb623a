//go:build !headless

package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/clothpanel"
	"github.com/kazami/kazami/ui/internal/kit"
)

// drawStatus lists what is live, and says why nothing moves. Its height is fixed, so that the
// sliders below do not jump from under the mouse.
func drawStatus(t target) {
	if t.empty() {
		drawNoChains(t.Context)
		return
	}
	imgui.PushStyleColorVec4(imgui.ColChildBg, kit.Well.Alpha(0.6).Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: kit.Px(5), Y: kit.Px(3)})
	visible := imgui.BeginChildStrV("status", imgui.Vec2{Y: 3*imgui.TextLineHeight() + kit.Px(8)}, imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(1))
	if visible {
		effects, trouble := liveEffects(t.Scene()), t.diagnose()
		drawEffects(t.Context, effects)
		switch {
		case len(effects) > 0 && (trouble == nil || trouble.why == sim.WhyStillAir):
		case trouble != nil:
			trouble.draw(t)
		default:
			drawBlowing(t)
		}
	}
	imgui.PopStyleVar()
	imgui.EndChild()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if model := t.Model(); len(model.Groups()) == 0 {
		kit.Hint(kit.Tf("%s has no parts that sway.", model.Alias()))
		clothpanel.ChooseButton(t.Context)
	}
}

// state is the target's wind as it last blew, with its gusts.
func (t target) state() sim.WindState {
	if t.shared != nil {
		return t.Scene().Air().Wind()
	}
	state, _ := t.lead().Sim().WindState(t.wind)
	state.Velocity = state.Velocity.Scale(t.lead().WindAmount())
	return state
}

// speedOf is in m/s.
func speedOf(wind sim.WindState) float64 { return wind.Velocity.Len() * param.MetresPerForce }

func drawBlowing(t target) {
	if state := t.state(); isStill(state.Params) && len(t.Scene().Air().Blowing()) > 0 {
		kit.Colored(kit.Good, kit.T("Only the fans blow."))
	} else {
		kit.Colored(kit.Good, kit.Tf("Blowing at %.1f m/s right now", speedOf(state)))
	}
	if t.Session.Paused() {
		kit.Hint(kit.T("Paused. A gust goes onto the timeline, at the playhead."))
	}
}

func drawNoChains(c *kit.Context) {
	kit.Wrapped(kit.Caution, kit.T("The wind has nothing to move: no model has parts that sway."))
	clothpanel.ChooseButton(c)
}

// Reasons beside those of sim.Group.Diagnose.
var (
	whyNoPhysics = kit.N("Physics is off.")
	whyDisabled  = kit.N("It is switched off.")
)

// trouble is why some of a target's groups stay still.
type trouble struct {
	why    string
	groups []*engine.Group
}

// diagnose returns the reason that holds back the most groups, or nil.
func (t target) diagnose() *trouble {
	if !t.Scene().Physics() {
		return &trouble{whyNoPhysics, t.groups}
	}
	var found []*trouble
	for _, g := range t.groups {
		why := whyDisabled
		if g.Enabled() {
			why = g.Sim().Diagnose()
		}
		if (why == sim.WhyNoAmount || why == sim.WhyStillAir && !isStill(t.params())) && len(t.groups) > 1 {
			continue // it was asked for, and the panel shows it elsewhere
		}
		if at := slices.IndexFunc(found, func(known *trouble) bool { return known.why == why }); at >= 0 {
			found[at].groups = append(found[at].groups, g)
		} else if why != "" {
			found = append(found, &trouble{why, []*engine.Group{g}})
		}
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MaxFunc(found, func(a, b *trouble) int { return len(a.groups) - len(b.groups) })
}

func (r *trouble) draw(t target) {
	color, text := kit.Caution, kit.T(r.why)
	if len(r.groups) < len(t.groups) {
		color, text = kit.Faint, namesOf(r.groups)+": "+text
	}
	kit.Wrapped(color, text)
	if label, cure := r.remedy(t); kit.Button(label) {
		cure()
	}
}

func (r *trouble) remedy(t target) (label string, cure func()) {
	each := func(kind string, values param.Values) func() {
		return func() {
			var edits []*message.Edit
			for _, g := range r.groups {
				edits = append(edits, message.NewEdit(kind, g.Selector()).With(values...))
			}
			t.Apply(edits...)
		}
	}
	group := func(table param.Group) func() { return each("GROUP_SET", param.ValuesOf(table)) }
	wind := func(table param.Wind) func() { return each("WIND_SET", param.ValuesOf(table)) }
	switch r.why {
	case whyNoPhysics:
		return kit.T("Switch physics on"), func() { t.Session.SetPhysics(true) }
	case whyDisabled:
		return kit.T("Switch it on"), group(param.Group{Enabled: new(true)})
	case sim.WhySuspended:
		return kit.T("Resume it"), group(param.Group{Suspended: new(false)})
	case sim.WhyTooStiff:
		return kit.T("Loosen it"), group(param.Group{Settings: param.Settings{Stiffness: new(0.05)}})
	case sim.WhyNoAmount:
		return kit.T("Let it feel the wind"), group(param.Group{WindAmount: new(1.0)})
	case sim.WhyWindOff:
		return kit.T("Switch the wind on"), wind(param.Wind{WindValues: param.WindValues{Enabled: new(true)}})
	case sim.WhyFilteredOut:
		everywhere := param.Reach{ApplyBoneFilter: &[]string{}, IgnoreBoneFilter: &[]string{}, ForceRateByBoneLengthRate: &param.Curve{}}
		return kit.T("Clear the filters"), wind(param.Wind{Reach: everywhere})
	case sim.WhyNoPublisher:
		return kit.T("Use its own values"), wind(param.Wind{WindSource: new(sim.Local.String())})
	case sim.WhySharedWindOff:
		return kit.T("Switch the shared wind on"), func() { switchSharedOn(t.Context, r.groups[0]) }
	case sim.WhyNoDirection:
		along := param.WindValues{WindDirection: &param.Vector{1, 0, 0}}
		return kit.T("Blow along +X"), func() { r.forEach(t, func(one target) { one.Apply(one.setting(along)) }) }
	case sim.WhyStillAir:
		breeze := t.Scene().Presets()[0]
		if builtin, err := t.Scene().Presets().Find(sim.Breeze); err == nil {
			breeze = builtin
		}
		return kit.Tf("Try %s", presetLabel(breeze)), func() { r.forEach(t, func(one target) { one.apply(breeze) }) }
	}
	return kit.T("Show the group"), func() {
		t.SelectModel(r.groups[0].Model().Alias())
		t.Selection.Group = r.groups[0].Tag()
		t.Show(kit.GroupsID)
	}
}

// forEach acts on the whole target if that is the scene's wind or all of it is in trouble, and otherwise group by group.
func (r *trouble) forEach(t target, do func(target)) {
	if len(r.groups) == len(t.groups) || t.shared != nil {
		do(t)
		return
	}
	for _, g := range r.groups {
		one := focus{selector: g.Selector(), wind: t.wind}
		do(one.target(t.Context))
	}
}
