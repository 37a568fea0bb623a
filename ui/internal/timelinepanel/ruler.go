//go:build !headless

package timelinepanel

import (
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// ruler is the view of time, with the loop and the playhead.
type ruler struct {
	length      int     // in steps; it grows ahead of the playhead
	first, span float64 // the steps in view; a span of 0 is all of length
	frame       imgui.Rect
	scale       timeScale
	followed    int // the playhead in the last frame

	choosingLoop bool
	anchor       int // the end of the loop that is not being dragged
	wasPaused    bool
}

// Length returns how many steps the ruler reaches.
func (e *Editor) Length() int { return e.length }

func (r *ruler) x(step int) float32 { return r.scale.X(float64(step)) }

func (r *ruler) stepAt(x float32) int {
	return int(math.Round(r.scale.Step(min(max(x, r.scale.Left), r.scale.Left+r.scale.Width))))
}

// Ruler draws the ruler as an item of that size. The lanes line up with it.
func (e *Editor) Ruler(c *kit.Context, extent imgui.Vec2) {
	imgui.InvisibleButtonV("scrubber", extent, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark("scrubber")
	e.frame = imgui.Rect{Min: imgui.ItemRectMin(), Max: imgui.ItemRectMax()}
	if !imgui.IsItemActive() && e.drag == nil || e.length == 0 {
		e.followPlayhead(c)
	}
	e.rescale()
	e.scrub(c)

	list := imgui.WindowDrawList()
	list.AddRectFilledV(e.frame.Min, e.frame.Max, kit.Well.U32(), kit.Px(4), 0)
	list.PushClipRectV(e.frame.Min, e.frame.Max, true)
	defer list.PopClipRect()
	e.paintRanges(c, list)
	e.paintTicks(list)
	lines := []string{message.Clock(e.stepAt(imgui.MousePos().X))}
	if !e.Open {
		lines = append(lines, e.paintMarks(c, list)...)
	}
	e.paintPlayhead(c, list, e.frame)
	kit.Tooltip(lines...)
	if progress, seeking := c.Session.Seeking(); seeking {
		kit.Badge(list, e.frame.Min.Add(e.frame.Max).Div(2), kit.Tf("Replaying, %d%%", int(progress*100)), kit.Accent)
	}
}

func (r *ruler) rescale() {
	width := r.frame.Max.X - r.frame.Min.X
	margin := min(kit.Px(7), width/4)
	if r.span <= 0 || r.span >= float64(r.length) {
		r.first, r.span = 0, 0
	}
	r.scale = timeScale{Left: r.frame.Min.X + margin, Width: width - 2*margin, Span: float64(r.length)}
	if r.span > 0 {
		r.first = min(max(r.first, 0), float64(r.length)-r.span)
		r.scale.First, r.scale.Span = r.first, r.span
	}
}

// followPlayhead keeps the playhead, the loop and all that is on the timeline within reach.
func (e *Editor) followPlayhead(c *kit.Context) {
	const shortest = 15 * message.StepsPerSecond
	_, loopEnd := c.Session.Loop()
	now, content := c.Session.Now(), c.Scene().Length()
	if e.length = max(e.length, shortest); content > e.length {
		e.length = content + content/20
	}
	for e.length < max(loopEnd, now, c.Session.Reached()) {
		e.length *= 2
	}
	if e.span > 0 && now != e.followed && (float64(now) < e.first || float64(now) > e.first+e.span) {
		e.first = float64(now) - e.span/10
	}
	e.followed = now
}

func (e *Editor) scrub(c *kit.Context) {
	x, session := imgui.MousePos().X, c.Session
	start, end := session.Loop()
	near := func(step int) bool { return end > start && math.Abs(float64(x-e.x(step))) <= float64(kit.Px(4)) }
	if imgui.IsItemHovered() {
		e.wheel(x)
		if near(start) || near(end) {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
	}
	if !imgui.IsItemActive() && !imgui.IsItemDeactivated() {
		return
	}
	step := e.stepAt(x)
	if e.Open {
		step = e.snap(c, float64(step), nil, false)
	}
	if imgui.IsItemActivated() {
		e.wasPaused, e.choosingLoop = session.Paused(), true
		switch {
		case imgui.IsMouseDown(imgui.MouseButtonRight) || imgui.CurrentIO().KeyShift():
			e.anchor = step
		case near(start):
			e.anchor = end
		case near(end):
			e.anchor = start
		default:
			e.choosingLoop = false
		}
	}
	session.SetPaused(imgui.IsItemActive() || e.wasPaused)
	switch {
	case !imgui.IsItemActive():
	case e.choosingLoop:
		session.SetLoop(min(step, e.anchor), max(step, e.anchor))
	case step != session.Now():
		session.Seek(step)
	}
}

// wheel zooms about a place, or with Shift or a sideways wheel scrolls.
func (r *ruler) wheel(x float32) {
	io := imgui.CurrentIO()
	zoom, scroll := float64(io.MouseWheel()), float64(io.MouseWheelH())
	if io.KeyShift() {
		zoom, scroll = 0, scroll+zoom
	}
	if zoom != 0 {
		share, at := float64((x-r.scale.Left)/r.scale.Width), r.scale.Step(x)
		if r.span == 0 && zoom < 0 { // room for what is yet to be placed
			r.length = min(r.length+r.length/4, message.MaxStep)
		}
		r.span = max(r.scale.Span*math.Pow(0.8, zoom), message.StepsPerSecond)
		r.first = at - share*r.span
	}
	r.first -= scroll * r.span / 10
	r.rescale()
}

// paintRanges shades what has been played and what loops.
func (r *ruler) paintRanges(c *kit.Context, list *imgui.DrawList) {
	fill := func(from, to int, color kit.Color) {
		list.AddRectFilled(imgui.Vec2{X: r.x(from), Y: r.frame.Min.Y}, imgui.Vec2{X: max(r.x(to), r.x(from)+kit.Px(1)), Y: r.frame.Max.Y},
			color.U32())
	}
	fill(0, c.Session.Reached(), kit.Raised.Alpha(0.5))
	if start, end := c.Session.Loop(); end > start {
		fill(start, end, kit.Chosen.Alpha(0.5))
		fill(start, start, kit.Ink)
		fill(end, end, kit.Ink)
	}
}

func (r *ruler) paintPlayhead(c *kit.Context, list *imgui.DrawList, area imgui.Rect) {
	head := r.x(c.Session.Now())
	list.AddRectFilled(imgui.Vec2{X: head - kit.Px(1), Y: area.Min.Y}, imgui.Vec2{X: head + kit.Px(1), Y: area.Max.Y}, kit.Accent.U32())
}

// tickSteps are the intervals that the ruler can be labelled at.
var tickSteps = []int{6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000, 36_000, 108_000, 216_000, 1_080_000, message.MaxStep}

func (r *ruler) paintTicks(list *imgui.DrawList) {
	every := tickSteps[0]
	for _, every = range tickSteps {
		if float64(every) >= r.scale.Steps(kit.Px(56)) {
			break
		}
	}
	for step := int(r.scale.First) / every * every; float64(step) <= r.scale.First+r.scale.Span; step += every {
		label := fmt.Sprintf("%gs", seconds(float64(step)))
		if step >= 60*message.StepsPerSecond {
			label = strings.TrimSuffix(message.Clock(step), ".00")
		}
		top := imgui.Vec2{X: r.x(step), Y: r.frame.Min.Y}
		list.AddRectFilled(top, imgui.Vec2{X: top.X + 1, Y: r.frame.Max.Y}, kit.Rule.U32())
		if top.X+kit.Px(4)+kit.TextWidth(label) < r.frame.Max.X {
			list.AddTextVec2(top.Add(imgui.Vec2{X: kit.Px(4)}), kit.Faint.U32(), label)
		}
	}
}

// paintMarks stands in for the lanes while they are closed. It returns the names of the cues under the mouse.
func (e *Editor) paintMarks(c *kit.Context, list *imgui.DrawList) (names []string) {
	const mostNames = 7
	mouse, radius := imgui.MousePos().X, kit.Px(3.5)
	mark := func(step int, height float32, color kit.Color, hollow bool, last *float32) (underMouse bool) {
		at := imgui.Vec2{X: e.x(step), Y: e.frame.Max.Y - kit.Px(height)}
		if at.X-*last >= radius/2 && at.X <= e.frame.Max.X {
			*last = at.X
			diamond(list, at, radius, color, hollow)
		}
		return math.Abs(float64(mouse-at.X)) <= float64(radius) && len(names) < mostNames
	}
	for _, t := range c.Session.Timeline().Tracks {
		last := e.frame.Min.X
		for _, key := range t.Keys {
			mark(key.Step(), 5, kit.Accent, false, &last)
		}
	}
	for family, cues := range e.cues.byFamily {
		last, height := e.frame.Min.X, float32(5)
		if cueFamily(family) == keyCue {
			height = 12 // above what the key caused
		}
		for _, cue := range cues {
			if mark(cue.Step, height, familyColors[family], cue.hollow, &last) {
				names = append(names, cue.words())
			}
		}
	}
	return names
}

func diamond(list *imgui.DrawList, at imgui.Vec2, radius float32, color kit.Color, hollow bool) {
	if hollow {
		list.AddNgonV(at, radius, color.U32(), 4, kit.Px(1.3))
	} else {
		list.AddNgonFilled(at, radius, color.U32(), 4)
	}
}
