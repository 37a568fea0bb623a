//go:build !headless

// Package timelinepanel is the ruler of time and the lanes under it, in which cues, keys, markers and
// music are edited. It keeps only the view and the selection; each change is one call of the session.
package timelinepanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Editor is the timeline of one session. Its zero value is ready.
type Editor struct {
	Open bool // the lanes are shown

	ruler
	cues      cueIndex
	content   int  // how many tracks, cues and songs there were in the last frame
	free      bool // nothing snaps
	curves    map[track.Subject]bool
	selection arrange.Selection
	clipboard arrange.Timeline
	tapper    sound.Tapper

	handles []handle // of the frame that is being drawn, the topmost last
	drag    *drag
	menu    menuPlace
}

const lineHeight = 22

// Follow opens the lanes when there is first something in them. Call it in each frame, before Ruler.
func (e *Editor) Follow(c *kit.Context) {
	t := c.Session.Timeline()
	content := len(t.Tracks) + len(t.Cues)
	if music(c).File != "" {
		content++
	}
	e.Open, e.content = e.Open || e.content == 0 && content > 0, content
	e.cues.update(c, t)
}

func (e *Editor) lanes(c *kit.Context) []lane {
	wind, settings := e.trackLanes(c)
	spans := c.Scene().MotionSpans()
	return slices.Concat(
		[]lane{e.musicLane(c)}, wind, []lane{e.effectLane(c)}, settings, e.cueLanes(keyCue, kit.T("Hotkeys")), e.cueLanes(otherCue,
			kit.T("Other cues")),
		e.cameraLanes(c, spans), e.motionLanes(spans), e.notifyLanes(c, spans),
	)
}

// Strip returns a row of some height at the cursor, in line with the ruler.
func (e *Editor) Strip(height float32) kit.Strip {
	top := imgui.CursorScreenPos().Y
	return kit.Strip{Min: imgui.Vec2{X: e.frame.Min.X, Y: top}, Max: imgui.Vec2{X: e.frame.Max.X, Y: top + height}, X: e.x, StepAt: e.stepAt}
}

// Lanes fills the rest of the window with a row of tools and the lanes. Call it after Ruler.
func (e *Editor) Lanes(c *kit.Context) {
	tools := imgui.FrameHeightWithSpacing()
	if imgui.BeginChildStrV("lanes", imgui.Vec2{Y: -tools}, 0, imgui.WindowFlagsNoScrollWithMouse) {
		e.drawLanes(c, e.lanes(c))
	}
	imgui.EndChild()
	e.drawTools(c)
	e.takeKeys(c)
}

func (e *Editor) drawLanes(c *kit.Context, lanes []lane) {
	corner, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	views, bottom := make([]laneView, len(lanes)), corner.Y
	for i, l := range lanes {
		views[i] = laneView{timeScale: e.scale, List: list, Min: imgui.Vec2{X: e.frame.Min.X, Y: bottom}}
		bottom += whole(kit.Px(max(l.Height, lineHeight)))
		views[i].Max = imgui.Vec2{X: e.frame.Max.X, Y: bottom - 1}
		e.drawTitle(l, corner.X, views[i], i)
	}
	area := imgui.Rect{Min: imgui.Vec2{X: e.frame.Min.X, Y: corner.Y},
		Max: imgui.Vec2{X: e.frame.Max.X, Y: max(bottom, corner.Y+imgui.WindowHeight())}}
	imgui.SetCursorScreenPos(area.Min)
	imgui.InvisibleButtonV("area", area.Max.Sub(area.Min),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	hovered := imgui.IsItemHovered()
	if wheel := imgui.CurrentIO().MouseWheel(); !hovered && wheel != 0 && imgui.IsWindowHovered() {
		imgui.SetScrollYFloat(imgui.ScrollY() - wheel*kit.Px(lineHeight))
	}

	list.PushClipRectV(area.Min, area.Max, true)
	list.AddRectFilled(area.Min, area.Max, kit.Well.U32())
	e.paintBeats(c, list, area)
	e.handles = e.handles[:0]
	var under *lane
	for i, v := range views {
		if !imgui.IsRectVisibleVec2(v.Min, v.Max) {
			continue
		}
		if v.Hovered = hovered && contains(v.Min, v.Max, imgui.MousePos()); v.Hovered {
			under = &lanes[i]
		}
		lanes[i].Draw(v)
		list.AddRectFilled(imgui.Vec2{X: v.Min.X, Y: v.Max.Y}, v.Max.Add(imgui.Vec2{Y: 1}), kit.Rule.Alpha(0.6).U32())
		kit.MarkRect(kit.Tf("Lane: %s", lanes[i].Title), v.Min, v.Max)
	}
	e.paintMarkerLines(c, list, area)
	e.paintPlayhead(c, list, area)
	e.mouse(c, under, list)
	list.PopClipRect()
	e.drawMenu(c)
}

func (e *Editor) drawTitle(l lane, left float32, v laneView, index int) {
	if !imgui.IsRectVisibleVec2(imgui.Vec2{X: left, Y: v.Min.Y}, v.Max) {
		return
	}
	room := v.Min.X - left - kit.Px(8)
	if l.Tools != nil {
		imgui.PushIDInt(int32(index))
		imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(1))
		imgui.SetCursorScreenPos(imgui.Vec2{X: v.Max.X + kit.Px(6), Y: v.Min.Y})
		l.Tools()
		imgui.PopStyleVar()
		imgui.PopID()
	}
	imgui.SetCursorScreenPos(imgui.Vec2{X: left + kit.Px(4), Y: v.Min.Y + kit.Px(1)})
	shown := kit.Fit(l.Title, room)
	kit.Colored(kit.Ink.Alpha(0.85), shown)
	if shown != kit.Plain(l.Title) {
		kit.Tooltip(l.Title)
	}
	v.List.AddRectFilled(imgui.Vec2{X: left, Y: v.Max.Y}, imgui.Vec2{X: v.Min.X, Y: v.Max.Y + 1}, kit.Rule.Alpha(0.6).U32())
}

// arrange makes one change to the timeline, and selects what it has put there.
func (e *Editor) arrange(c *kit.Context, label string, from arrange.Timeline, replaced arrange.Selection, put arrange.Timeline) {
	if c.Check(c.Session.Arrange(label, from.Replaced(replaced, put))) {
		e.selection = put.All()
	}
}

// change edits the selected items.
func (e *Editor) change(c *kit.Context, label string, edit func(arrange.Timeline) arrange.Timeline) {
	t := c.Session.Timeline()
	e.arrange(c, label, t, e.selection, edit(t.Only(e.selection)))
}

func (e *Editor) add(c *kit.Context, label string, items arrange.Timeline) {
	c.Session.EndEdit()
	e.arrange(c, label, c.Session.Timeline(), nil, c.Session.Numbered(items))
	e.Open = true
}

func whole(length float32) float32 { return float32(int(length)) }

func seconds(steps float64) float64 { return steps / message.StepsPerSecond }

func contains(low, high, point imgui.Vec2) bool {
	return low.X <= point.X && point.X <= high.X && low.Y <= point.Y && point.Y <= high.Y
}

// caption writes as much of a text as fits before a place.
func caption(v laneView, at imgui.Vec2, limit float32, color kit.Color, text func() string) {
	if at.X = max(at.X, v.Min.X+kit.Px(4)); min(limit, v.Max.X)-at.X >= kit.Px(24) {
		shown := kit.Fit(text(), min(limit, v.Max.X)-at.X)
		v.List.AddTextVec2(at, color.U32(), shown)
		kit.MarkRect(shown, at, at.Add(imgui.CalcTextSize(shown)))
	}
}

// hint says what an empty lane is for.
func hint(v laneView, text string) {
	caption(v, imgui.Vec2{X: v.Min.X + kit.Px(10), Y: (v.Min.Y + v.Max.Y - imgui.TextLineHeight()) / 2}, v.Max.X, kit.Faint.Alpha(0.6),
		func() string { return text })
}
