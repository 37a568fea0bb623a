//go:build !headless

package ui

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/timelinepanel"
)

// timeline is the bar at the foot of the window: the transport buttons around the ruler, and the lanes under them.
type timeline struct {
	*app
	layout *layout
	timelineState
}

// timelineState starts afresh with each session.
type timelineState struct {
	editor   timelinepanel.Editor
	lastLoop [2]int                 // what the loop button brings back
	stepping struct{ at, goal int } // single steps that wait for a file
}

var speeds = []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4}

func (t *timeline) draw() {
	height, padding := whole(kit.Px(34)), imgui.Vec2{X: whole(kit.Px(8)), Y: whole(kit.Px(5))}
	t.editor.Follow(&t.Context)
	strips, stripHeight := t.panelLanes(), imgui.FrameHeight()
	bar("timeline", height+float32(len(strips))*stripHeight+t.lanesHeight(), padding, kit.Clear)
	defer imgui.End()
	corner := imgui.WindowPos()
	imgui.WindowDrawList().AddRectFilled(corner, corner.Add(imgui.Vec2{X: imgui.WindowWidth(), Y: 1}), kit.Rule.U32())
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, whole(kit.Px(2)))
	defer imgui.PopStyleVar()
	middle := whole(padding.Y + (height-imgui.FrameHeight())/2)

	imgui.SetCursorPosY(middle)
	t.transport()
	left := whole(imgui.CursorPosX() + kit.Px(136))
	t.clock()

	right := whole(imgui.WindowWidth() - padding.X - kit.Px(62) - 4*(imgui.FrameHeight()+kit.Px(2)))
	imgui.SetCursorPos(imgui.Vec2{X: left, Y: padding.Y})
	t.editor.Ruler(&t.Context, imgui.Vec2{X: max(right-left-kit.Px(8), 1), Y: height})

	imgui.SetCursorPos(imgui.Vec2{X: right, Y: middle})
	t.speedPicker()
	t.takeTools()

	top := padding.Y + height + kit.Px(2)
	for _, lane := range strips {
		imgui.SetCursorPos(imgui.Vec2{X: padding.X + kit.Px(4), Y: top})
		strip := t.editor.Strip(stripHeight - kit.Px(2))
		kit.Text(kit.Fit(lane.LaneTitle(), left-2*padding.X))
		imgui.WindowDrawList().AddRectFilled(strip.Min, strip.Max, kit.Well.U32())
		lane.DrawLane(&t.Context, strip)
		top += stripHeight
	}
	if t.editor.Open {
		imgui.SetCursorPos(imgui.Vec2{X: padding.X, Y: top})
		t.editor.Lanes(&t.Context)
		t.resizeGrip(padding.Y)
	}
}

// panelLanes returns the panels that have something to show under the ruler.
func (t *timeline) panelLanes() (lanes []kit.Lane) {
	for _, panel := range t.layout.panels {
		if lane, ok := panel.(kit.Lane); ok && lane.LaneTitle() != "" {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

func (t *timeline) lanesHeight() float32 {
	const usual, least, largestShare = 196, 80, 0.6
	if !t.editor.Open {
		return 0
	}
	return whole(max(min(kit.Px(cmp.Or(t.settings.LanesHeight, usual)), largestShare*imgui.MainViewport().Size().Y), kit.Px(least)))
}

// resizeGrip lets the bar's top edge be dragged.
func (t *timeline) resizeGrip(height float32) {
	imgui.SetCursorPos(imgui.Vec2{})
	imgui.InvisibleButton("lanes' height", imgui.Vec2{X: imgui.WindowWidth(), Y: height})
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeNS)
	}
	if imgui.IsItemActive() && imgui.CurrentIO().MouseDelta().Y != 0 {
		t.settings.LanesHeight = max((t.lanesHeight()-imgui.CurrentIO().MouseDelta().Y)/kit.Px(1), 1)
	}
}

func (t *timeline) transport() {
	tool(kit.IconStart, kit.T("Back to the start"), true, func() { t.Session.Seek(0) })
	tool(kit.IconBack, kit.T("One step back"), true, t.stepBack)
	icon := kit.IconPause
	if t.Session.Paused() {
		icon = kit.IconPlay
	}
	if kit.IconButton(icon, kit.T("Play or pause"), t.Session.Paused()) {
		t.togglePause()
	}
	imgui.SameLine()
	tool(kit.IconForward, kit.T("One step forward"), true, t.stepForward)
}

// clock shows the time, and takes a typed one.
func (t *timeline) clock() {
	now := t.Session.Now()
	imgui.PushStyleColorVec4(imgui.ColButton, kit.Clear.Vec4())
	clicked := imgui.Button(message.Clock(now) + "###clock")
	imgui.PopStyleColor()
	kit.Mark(kit.T("Go to a time"))
	kit.Tooltip(kit.T("Go to a time"))
	imgui.SameLineV(0, 0)
	kit.Colored(kit.Faint, message.Frames(now))
	kit.Tooltip(kit.T("The frame, as MMD counts: 30 in a second."), kit.Tf("Step %d", now))
	if clicked {
		t.askTime()
	}
}

func (t *timeline) askTime() {
	typed, problem := "", ""
	t.dialogs.open(kit.T("Go to a time"), 340, func(d *dialog) {
		if imgui.IsWindowAppearing() {
			imgui.SetKeyboardFocusHere()
		}
		imgui.SetNextItemWidth(-1)
		kit.Input("##time", kit.T("0:24.60, 24.6s, 738f, or a step"), &typed)
		if problem != "" {
			kit.Wrapped(kit.Bad, problem)
		}
		d.buttons(answer{kit.T("Go"), func() {
			step, err := message.ParseTime(typed)
			if err != nil {
				d.closing, problem = false, err.Error()
				return
			}
			t.Session.SetPaused(true)
			t.Session.Seek(step)
		}}, cancel())
	})
}

func (t *timeline) speedPicker() {
	names, current := make([]string, len(speeds)), -1
	for i, speed := range speeds {
		names[i] = fmt.Sprintf("%g×", speed)
		if speed == t.Session.Speed() {
			current = i
		}
	}
	imgui.SetNextItemWidth(kit.Px(62))
	if kit.Combo("##speed", &current, names) {
		t.Session.SetSpeed(speeds[current])
	}
	kit.Tooltip(kit.T("Speed"))
	imgui.SameLine()
}

func (t *timeline) takeTools() {
	if kit.IconButton(kit.IconLoop, kit.T("Loop a range (right-drag the timeline to choose it)"), t.looping()) {
		t.toggleLoop()
	}
	imgui.SameLine()
	switch recording := t.Session.Recording(); {
	case !kit.IconButton(kit.Icon{}, kit.Word(recording, t.recordLabel(), kit.T("Record onto the timeline")),
		recording || t.Session.Writing()):
	case recording:
		t.toggleRecording()
	default:
		t.Session.SetWriting(!t.Session.Writing())
	}
	kit.IconRecord.Draw(imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2), kit.Bad)
	imgui.SameLine()
	icon := kit.IconUp
	if t.editor.Open {
		icon = kit.IconDown
	}
	tool(icon, kit.T("Show the lanes"), true, func() { t.editor.Open = !t.editor.Open })
	tool(kit.IconMore, kit.T("More"), true, func() { imgui.OpenPopupStr("more") })
	popup("more", func() {
		item(kit.T("Start the loop here"), "[", true, t.startLoopHere)
		item(kit.T("End the loop here"), "]", true, t.endLoopHere)
		imgui.Separator()
		t.logItems()
	})
}

func (t *timeline) logItems() {
	log := t.Session.Played()
	item(kit.T("Keep the take"), "", len(log) > 0, t.KeepTake)
	item(kit.T("Clear the take"), "", len(log) > 0, func() { t.Session.ClearLog(0) })
	item(kit.T("Clear the take from here on"), "", len(log) > 0 && log[len(log)-1].Step > t.Session.Now(), func() {
		t.Session.ClearLog(t.Session.Now() + 1)
	})
	item(t.recordLabel(), "", true, t.toggleRecording)
}

func (t *timeline) recordLabel() string {
	if t.Session.Recording() {
		return kit.T("Stop recording")
	}
	return kit.T("Record to a cue file…")
}

func (t *timeline) toggleRecording() {
	if t.Session.Recording() {
		t.Check(t.host.Record(""))
		return
	}
	request := kit.FileRequest{Title: kit.T("Record to a cue file"), Save: true, Extensions: []string{".cues", ".txt"},
		Name: t.stem() + ".cues"}
	t.Browse(request, func(path string) { t.Check(t.host.Record(path)) })
}

func (t *timeline) togglePause() { t.Session.SetPaused(!t.Session.Paused()) }

func (t *timeline) stepBack() {
	t.Session.SetPaused(true)
	t.Session.Seek(t.Session.Now() - 1)
}

func (t *timeline) stepForward() {
	t.Session.SetPaused(true)
	t.catchUp()
	stepping := &t.stepping
	stepping.at, stepping.goal = t.Session.Now(), max(stepping.goal, t.Session.Now())+1
	t.catchUp()
}

// catchUp plays the single steps that have been asked for, as far as their files have loaded.
func (t *timeline) catchUp() {
	stepping := &t.stepping
	for t.Session.Paused() && stepping.at <= t.Session.Now() && t.Session.Now() < stepping.goal {
		stepping.at = t.Session.Now()
		t.Session.StepOnce()
		if t.Session.Now() == stepping.at {
			return
		}
	}
	stepping.goal = 0
}

// proposedLoop is the length of a loop that has been given only one end.
const proposedLoop = 4 * message.StepsPerSecond

func (t *timeline) looping() bool {
	start, end := t.Session.Loop()
	return end > start
}

// toggleLoop starts with the seconds that have just been seen.
func (t *timeline) toggleLoop() {
	last := &t.lastLoop
	if t.looping() {
		last[0], last[1] = t.Session.Loop()
		t.Session.SetLoop(0, 0)
		return
	}
	if last[1] <= last[0] {
		last[1] = max(t.Session.Now(), proposedLoop)
		last[0] = last[1] - proposedLoop
	}
	t.Session.SetLoop(last[0], last[1])
}

func (t *timeline) startLoopHere() {
	now := t.Session.Now()
	_, end := t.Session.Loop()
	if end <= now {
		end = now + proposedLoop
	}
	t.Session.SetLoop(now, end)
}

func (t *timeline) endLoopHere() {
	now := t.Session.Now()
	start, _ := t.Session.Loop()
	if !t.looping() || start >= now {
		start = now - proposedLoop
	}
	t.Session.SetLoop(start, now)
}
