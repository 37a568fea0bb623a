//go:build !headless

package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// scrubber is the ruler of time, with the marks, the loop and the playhead.
type scrubber struct {
	length      int     // in steps; it grows ahead of the playhead
	first, span float64 // the steps in view; a span of 0 is all of length
	box         imgui.Rect

	choosingLoop bool
	anchor       int // the end of the loop that is not being dragged
	wasPaused    bool
}

func (r *scrubber) x(step int) float32 {
	return whole(r.box.Min.X + float32((float64(step)-r.first)/r.shown())*size(r.box).X)
}

func (r *scrubber) stepAt(x float32) int {
	share := min(max((x-r.box.Min.X)/size(r.box).X, 0), 1)
	return int(math.Round(r.first + float64(share)*r.shown()))
}

func (r *scrubber) shown() float64 {
	if r.span > 0 {
		return r.span
	}
	return float64(r.length)
}

func (r *scrubber) draw(t *timeline, extent imgui.Vec2) {
	imgui.InvisibleButtonV("scrubber", extent, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark("scrubber")
	frame := imgui.Rect{Min: imgui.ItemRectMin(), Max: imgui.ItemRectMax()}
	r.box = frame
	if margin := kit.Px(6); extent.X > 4*margin {
		r.box.Min.X, r.box.Max.X = frame.Min.X+margin, frame.Max.X-margin
	}
	marks := t.marks()
	if !imgui.IsItemActive() || r.length == 0 {
		r.follow(t, marks)
	}
	r.mouse(t)

	list := imgui.WindowDrawList()
	list.AddRectFilledV(frame.Min, frame.Max, kit.Well.U32(), kit.Px(4), 0)
	list.PushClipRectV(frame.Min, frame.Max, true)
	defer list.PopClipRect()
	r.paintRanges(t, list)
	r.paintRuler(list)
	r.paintMarks(list, marks)
	head := r.x(t.Session.Now())
	list.AddRectFilled(imgui.Vec2{X: head - kit.Px(1), Y: frame.Min.Y}, imgui.Vec2{X: head + kit.Px(1), Y: frame.Max.Y}, kit.Accent.U32())
	if progress, seeking := t.Session.Seeking(); seeking {
		badge(list, frame.Min.Add(frame.Max).Div(2), kit.Tf("Replaying, %d%%", int(progress*100)), kit.Accent)
	}
}

// marks leaves out the keys that did nothing in the scene.
func (t *timeline) marks() []scene.Cue {
	bound := map[string]bool{}
	for _, help := range t.Scene().Keys() {
		bound[help.Key] = true
	}
	return slices.DeleteFunc(t.Session.Marks(), func(mark scene.Cue) bool {
		return mark.Message.Type == "KEY" && (len(mark.Message.Args) == 0 || !bound[mark.Message.Args[0]])
	})
}

// follow keeps the playhead, the loop, the marks and the motions within reach.
func (r *scrubber) follow(t *timeline, marks []scene.Cue) {
	_, needed := t.Session.Loop()
	now := t.Session.Now()
	if needed = max(needed, now, t.Session.Reached(), t.longestMotion()); len(marks) > 0 {
		needed = max(needed, marks[len(marks)-1].Step)
	}
	r.length = max(r.length, 15*scene.StepsPerSecond)
	for r.length < needed {
		r.length *= 2
	}
	if r.span > 0 && !t.Session.Paused() && (float64(now) < r.first || float64(now) > r.first+r.span) {
		r.first = float64(now)
	}
}

func (r *scrubber) mouse(t *timeline) {
	x, session := imgui.MousePos().X, t.Session
	start, end := session.Loop()
	near := func(step int) bool { return t.looping() && math.Abs(float64(x-r.x(step))) <= float64(kit.Px(4)) }
	if imgui.IsItemHovered() {
		if r.zoom(x, imgui.CurrentIO().MouseWheel()); near(start) || near(end) {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
	}
	if imgui.IsItemActivated() {
		r.wasPaused, r.choosingLoop = session.Paused(), true
		switch {
		case imgui.IsMouseDown(imgui.MouseButtonRight) || imgui.CurrentIO().KeyShift():
			r.anchor = r.stepAt(x)
		case near(start):
			r.anchor = end
		case near(end):
			r.anchor = start
		default:
			r.choosingLoop = false
		}
	}
	switch step := r.stepAt(x); {
	case imgui.IsItemDeactivated():
		session.SetPaused(r.wasPaused)
	case !imgui.IsItemActive():
	case r.choosingLoop:
		session.SetPaused(true)
		session.SetLoop(min(step, r.anchor), max(step, r.anchor))
	case step != session.Now():
		session.SetPaused(true)
		session.Seek(step)
	default:
		session.SetPaused(true)
	}
}

func (r *scrubber) zoom(x, notches float32) {
	if notches == 0 {
		return
	}
	share, at := float64((x-r.box.Min.X)/size(r.box).X), float64(r.stepAt(x))
	r.span = max(r.shown()*math.Pow(0.8, float64(notches)), scene.StepsPerSecond)
	if r.first = max(at-share*r.span, 0); r.span >= float64(r.length) {
		r.first, r.span = 0, 0
	}
}

// paintRanges shades what has been played and what loops.
func (r *scrubber) paintRanges(t *timeline, list *imgui.DrawList) {
	fill := func(from, to int, color kit.Color) {
		list.AddRectFilled(imgui.Vec2{X: r.x(from), Y: r.box.Min.Y}, imgui.Vec2{X: max(r.x(to), r.x(from)+kit.Px(1)), Y: r.box.Max.Y}, color.U32())
	}
	fill(0, t.Session.Reached(), kit.Raised.Alpha(0.5))
	if start, end := t.Session.Loop(); end > start {
		fill(start, end, kit.Chosen.Alpha(0.5))
		fill(start, start, kit.Ink)
		fill(end, end, kit.Ink)
	}
}

// tickSteps are the intervals that the ruler can be labelled at.
var tickSteps = []int{6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000, 36_000, 108_000, 216_000, 1_080_000, scene.MaxStep}

func (r *scrubber) paintRuler(list *imgui.DrawList) {
	every := tickSteps[0]
	for _, every = range tickSteps {
		if float64(every)/r.shown()*float64(size(r.box).X) >= float64(kit.Px(56)) {
			break
		}
	}
	for step := int(r.first) / every * every; float64(step) <= r.first+r.shown(); step += every {
		label := fmt.Sprintf("%gs", seconds(step))
		if step >= 60*scene.StepsPerSecond {
			label = strings.TrimSuffix(clockText(step), ".00")
		}
		top := imgui.Vec2{X: r.x(step), Y: r.box.Min.Y}
		list.AddRectFilled(top, imgui.Vec2{X: top.X + 1, Y: r.box.Max.Y}, kit.Rule.U32())
		if top.X+kit.Px(4)+kit.TextWidth(label) < r.box.Max.X {
			list.AddTextVec2(top.Add(px(4, 0)), kit.Faint.U32(), label)
		}
	}
}

func markColor(kind string) kit.Color {
	switch {
	case kind == "KEY":
		return kit.Caution
	case strings.HasPrefix(kind, "MOTION"):
		return kit.Pink
	}
	return kit.Good
}

func (r *scrubber) paintMarks(list *imgui.DrawList, marks []scene.Cue) {
	const mostLines = 8
	mouse, radius := imgui.MousePos().X, kit.Px(3.5)
	lines := []string{clockText(r.stepAt(mouse))}
	lastAt := map[kit.Color]float32{}
	for _, mark := range marks {
		color := markColor(mark.Message.Type)
		at := imgui.Vec2{X: r.x(mark.Step), Y: r.box.Max.Y - kit.Px(5)}
		if color == kit.Caution {
			at.Y -= kit.Px(7) // above what the key caused
		}
		if at.X < r.box.Min.X || at.X > r.box.Max.X {
			continue
		}
		if at.X != lastAt[color] {
			lastAt[color] = at.X
			list.AddNgonFilled(at, radius, color.U32(), 4)
		}
		if math.Abs(float64(mouse-at.X)) <= float64(radius) && len(lines) < mostLines {
			lines = append(lines, mark.String())
		}
	}
	kit.Tooltip(lines...)
}
