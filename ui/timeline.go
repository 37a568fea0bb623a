//go:build !headless

package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// timeline is the strip of transport buttons around the scrubber.
type timeline struct {
	*app
	dialogs *dialogs
	exports *exports
	timelineState
}

// timelineState starts afresh with each session.
type timelineState struct {
	scrubber
	lastLoop [2]int                 // what the loop button brings back
	stepping struct{ at, goal int } // single steps that wait for a file
}

var speeds = []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4}

func (t *timeline) draw() {
	height, padding := whole(kit.Px(34)), imgui.Vec2{X: whole(kit.Px(8)), Y: whole(kit.Px(5))}
	bar("timeline", height, padding, kit.Clear)
	defer imgui.End()
	corner := imgui.WindowPos()
	imgui.WindowDrawList().AddRectFilled(corner, corner.Add(imgui.Vec2{X: imgui.WindowWidth(), Y: 1}), kit.Rule.U32())
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, whole(kit.Px(2)))
	defer imgui.PopStyleVar()
	middle := whole(padding.Y + (height-imgui.FrameHeight())/2)

	imgui.SetCursorPosY(middle)
	t.transport()
	left := whole(imgui.CursorPosX() + kit.Px(128))
	t.clock()

	right := whole(imgui.WindowWidth() - padding.X - kit.Px(62) - 3*(imgui.FrameHeight()+kit.Px(2)))
	imgui.SetCursorPos(imgui.Vec2{X: left, Y: padding.Y})
	t.scrubber.draw(t, imgui.Vec2{X: max(right-left-kit.Px(8), 1), Y: height})

	imgui.SetCursorPos(imgui.Vec2{X: right, Y: middle})
	t.speedPicker()
	t.takeTools()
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

func clockText(step int) string {
	const minute = 60 * scene.StepsPerSecond
	return fmt.Sprintf("%d:%05.2f", step/minute, seconds(step%minute))
}

// clock shows the time, and takes a typed one.
func (t *timeline) clock() {
	now := t.Session.Now()
	imgui.PushStyleColorVec4(imgui.ColButton, kit.Clear.Vec4())
	clicked := imgui.Button(clockText(now) + "###clock")
	imgui.PopStyleColor()
	kit.Mark(kit.T("Go to a time"))
	kit.Tooltip(kit.T("Go to a time"))
	imgui.SameLineV(0, 0)
	kit.Colored(kit.Faint, fmt.Sprint(now))
	kit.Tooltip(kit.T("The step. There are 60 in a second."))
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
		if kit.Input("##time", kit.T("A step (90) or seconds (1.5s)"), &typed); problem != "" {
			kit.Wrapped(kit.Bad, problem)
		}
		d.buttons(answer{kit.T("Go"), func() {
			step, err := scene.ParseTime(width.Narrow.String(typed))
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
		if names[i] = fmt.Sprintf("%g×", speed); speed == t.Session.Speed() {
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
	if kit.IconButton(kit.Icon{}, t.recordLabel(), t.Session.Recording()) {
		t.toggleRecording()
	}
	kit.IconRecord.Draw(imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2), kit.Bad)
	imgui.SameLine()
	tool(kit.IconMore, kit.T("More"), true, func() { imgui.OpenPopupStr("more") })
	popup("more", func() {
		item(kit.T("Start the loop here"), "[", true, t.startLoopHere)
		item(kit.T("End the loop here"), "]", true, t.endLoopHere)
		imgui.Separator()
		t.logItems()
		item(kit.T("Save as test…"), "", true, t.exports.askTest)
	})
}

func (t *timeline) logItems() {
	log := t.Session.Log()
	item(kit.T("Clear the log of keys and gusts"), "", len(log) > 0, func() { t.Session.ClearLog(0) })
	item(kit.T("Clear the log from here on"), "", len(log) > 0 && log[len(log)-1].Step > t.Session.Now(), func() { t.Session.ClearLog(t.Session.Now() + 1) })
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
	request := kit.FileRequest{Title: kit.T("Record to a cue file"), Save: true, Extensions: []string{".cues", ".txt"}, Name: t.stem() + ".cues"}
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
		if t.Session.StepOnce(); t.Session.Now() == stepping.at {
			return
		}
	}
	stepping.goal = 0
}

// proposedLoop is the length of a loop that has been given only one end.
const proposedLoop = 4 * scene.StepsPerSecond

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

// longestMotion is in steps.
func (t *timeline) longestMotion() (steps int) {
	const stepsPerFrame = 2
	for _, model := range t.Scene().Models() {
		for i := range model.Mixer().Len() {
			steps = max(steps, int(model.Mixer().Layer(i).Length*stepsPerFrame))
		}
	}
	return min(steps, scene.MaxStep)
}
