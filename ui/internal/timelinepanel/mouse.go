//go:build !headless

package timelinepanel

import (
	"maps"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// handle is a part of a lane that takes the mouse.
type handle struct {
	low, high imgui.Vec2
	item      arrange.Item
	step      int // of the edge that snaps
	cursor    imgui.MouseCursor
	words     func() string
	// reshape, if set, changes the selection instead of moving it, by the way that the edge and the mouse have come.
	reshape func(selected arrange.Timeline, steps int, up float32) arrange.Timeline

	// A fixture is no item of the timeline, such as a motion. It has its own answers, any of which may be nil.
	fixture bool
	moveTo  func(step int)
	menu    func()
}

type drag struct {
	handle   *handle // nil for a box that selects
	mouse    imgui.Vec2
	from     arrange.Timeline
	selected arrange.Selection
	items    arrange.Timeline // what is dragged
	moving   bool
	steps    int
	up       float32
}

func (e *Editor) handleAt(point imgui.Vec2) *handle {
	for i, h := range slices.Backward(e.handles) {
		if contains(h.low, h.high, point) {
			return new(e.handles[i])
		}
	}
	return nil
}

// mouse acts on the last item, which covers the lanes.
func (e *Editor) mouse(c *kit.Context, under *lane, list *imgui.DrawList) {
	at, io := imgui.MousePos(), imgui.CurrentIO()
	var hot *handle
	if imgui.IsItemHovered() {
		e.wheel(at.X)
		if e.drag == nil {
			hot = e.handleAt(at)
		}
	}
	if hot != nil {
		imgui.SetMouseCursor(hot.cursor)
		kit.Tooltip(hot.words(), message.Clock(hot.step))
	}
	switch {
	case imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonMiddle):
		e.first -= e.scale.Steps(io.MouseDelta().X)
	case imgui.IsItemActivated() && imgui.IsMouseDown(imgui.MouseButtonRight):
		e.pick(hot, false)
		e.selectWholeViews(c)
		e.openMenu(c, hot, under)
	case imgui.IsItemActivated() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		if hot != nil && !hot.fixture {
			c.Session.Seek(hot.step)
		} else if under != nil && under.add != nil {
			under.add(e.snap(c, e.scale.Step(at.X), nil, true))
		}
	case imgui.IsItemActivated():
		c.Session.EndEdit()
		e.pick(hot, io.KeyShift())
		e.selectWholeViews(c)
		e.drag = &drag{handle: hot, mouse: at, from: c.Session.Timeline(), selected: e.selection}
	case e.drag != nil && imgui.IsItemActive():
		e.follow(c, list)
	case e.drag != nil:
		e.release(c)
		e.selectWholeViews(c)
	}
}

// pick selects what was pressed. An item that is selected already brings the others along.
func (e *Editor) pick(hot *handle, adding bool) {
	switch {
	case hot == nil || hot.fixture:
		if !adding {
			e.selection = nil
		}
	case adding:
		was := e.selection
		e.selection = arrange.Selection{hot.item: true}
		maps.Copy(e.selection, was)
		if was[hot.item] {
			delete(e.selection, hot.item)
		}
	case !e.selection[hot.item]:
		e.selection = arrange.Selection{hot.item: true}
	}
}

func (e *Editor) release(c *kit.Context) {
	d := e.drag
	switch e.drag = nil; {
	case d.moving || imgui.CurrentIO().KeyShift():
	case d.handle == nil || d.handle.fixture:
		c.Session.Seek(e.snap(c, e.scale.Step(d.mouse.X), nil, false))
	default:
		e.selection = arrange.Selection{d.handle.item: true}
	}
}

func (e *Editor) follow(c *kit.Context, list *imgui.DrawList) {
	d, at := e.drag, imgui.MousePos()
	travel := at.Sub(d.mouse)
	if !d.moving {
		if d.moving = imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(4)); !d.moving {
			return
		}
		d.items = d.from.Only(d.selected)
		if imgui.CurrentIO().KeyCtrl() && d.handle != nil {
			d.items, d.selected = c.Session.Numbered(d.items), nil
		}
	}
	if d.handle == nil || d.handle.fixture && d.handle.moveTo == nil {
		e.selectBox(d, at, list)
		return
	}
	imgui.SetMouseCursor(d.handle.cursor)
	steps := 0
	if math.Abs(float64(travel.X)) >= float64(kit.Px(4)) || d.steps != 0 { // a drag upward keeps its time
		steps = e.snap(c, float64(d.handle.step)+e.scale.Steps(travel.X), d.selected, true) - d.handle.step
	}
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		steps, travel = 0, imgui.Vec2{}
		defer imgui.InternalClearActiveID()
	}
	if steps == d.steps && (d.handle.reshape == nil || -travel.Y == d.up) {
		return
	}
	switch d.steps, d.up = steps, -travel.Y; {
	case d.handle.fixture:
		d.handle.moveTo(d.handle.step + steps)
	case d.handle.reshape != nil:
		e.arrange(c, kit.N("Change on the timeline"), d.from, d.selected, d.handle.reshape(d.items, steps, d.up))
	default:
		e.arrange(c, kit.N("Move on the timeline"), d.from, d.selected, d.items.Shifted(steps))
	}
}

func (e *Editor) selectBox(d *drag, to imgui.Vec2, list *imgui.DrawList) {
	low := imgui.Vec2{X: min(d.mouse.X, to.X), Y: min(d.mouse.Y, to.Y)}
	high := imgui.Vec2{X: max(d.mouse.X, to.X), Y: max(d.mouse.Y, to.Y)}
	list.AddRectFilled(low, high, kit.Accent.Alpha(0.15).U32())
	list.AddRect(low, high, kit.Accent.U32())
	e.selection = arrange.Selection{}
	maps.Copy(e.selection, d.selected)
	for _, h := range e.handles {
		if !h.fixture && h.low.X <= high.X && low.X <= h.high.X && h.low.Y <= high.Y && low.Y <= h.high.Y {
			e.selection[h.item] = true
		}
	}
}

// boxing reports whether every item needs a handle, even one that is hidden by its neighbour.
func (e *Editor) boxing() bool {
	return e.drag != nil && e.drag.moving && (e.drag.handle == nil || e.drag.handle.fixture)
}

// snap returns the marker, the playhead or else the beat that is near a time, or failing those its frame.
func (e *Editor) snap(c *kit.Context, step float64, moving arrange.Selection, toPlayhead bool) int {
	step = min(max(step, 0), message.MaxStep)
	if e.free {
		return int(math.Round(step))
	}
	best, gap := -1, e.scale.Steps(kit.Px(6))
	consider := func(candidate int) {
		if distance := math.Abs(float64(candidate) - step); distance <= gap && candidate >= 0 {
			best, gap = candidate, distance
		}
	}
	markers := c.Session.Timeline().Markers
	if e.drag != nil {
		markers = e.drag.from.Markers
	}
	for _, marker := range markers {
		if !moving[arrange.MarkerItem(marker)] {
			consider(int(marker.At))
		}
	}
	if toPlayhead && c.Session.Paused() {
		consider(c.Session.Now())
	}
	if beats := music(c).Beats(); best < 0 && beats.Tempo > 0 {
		consider(int(math.Round(beats.Time(beats.Nearest(seconds(step))) * message.StepsPerSecond)))
	}
	if best < 0 {
		return int(math.Round(step/message.StepsPerFrame)) * message.StepsPerFrame
	}
	return best
}
