//go:build !headless

package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// invite offers a first wind over a model that stands in still air, and reports whether the mouse is on the offer.
func (p *Panel) invite(c *kit.Context, v kit.Viewport) bool {
	if p.invited || !v.InFront {
		return false
	}
	t, timeline := (&focus{selector: everything}).target(c), c.Session.Timeline()
	preset, err := c.Scene().Presets().Find(sim.Strong)
	if t.empty() || err != nil || !c.Scene().Physics() {
		return false
	}
	// A scene that someone has set up needs no invitation.
	p.invited = len(timeline.Cues)+len(timeline.Take)+len(timeline.Tracks)+len(c.Scene().Fans())+len(c.Scene().Keys()) > 0 ||
		slices.ContainsFunc(t.groups, func(g *engine.Group) bool { return !isStill(g.Wind(0).WindParams) })
	if p.invited {
		return false
	}
	label, padding := kit.T("Let the wind blow"), kit.Px(6)
	width := kit.TextWidth(label) + kit.Px(36)
	size := imgui.Vec2{X: width + kit.IconsWidth(1) + 3*padding, Y: imgui.FrameHeight() + 2*padding}
	low := imgui.Vec2{X: v.Min.X + kit.Px(10), Y: v.Min.Y + kit.Px(10)}
	v.List.AddRectFilledV(low, low.Add(size), kit.Well.Alpha(0.88).U32(), kit.Px(6), 0)
	imgui.SetCursorScreenPos(low.Add(imgui.Vec2{X: padding, Y: padding}))
	if kit.Toggle(label, true, width) {
		t.apply(preset)
		c.Session.SetPaused(false)
	}
	imgui.SameLineV(0, padding)
	p.invited = kit.IconButton(kit.IconClose, kit.T("Not now"), false)
	return imgui.IsMouseHoveringRect(low, low.Add(size))
}
