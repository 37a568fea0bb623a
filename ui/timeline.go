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
	scrubber
	lastLoop [2]int                 // what the loop button brings back
	stepping struct{ at, goal int } // single steps that wait for a file
}

var speeds = []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4}

func (t *timeline) draw(s *shell) {
	height, padding := whole(kit.Px(34)), imgui.Vec2{X: whole(kit.Px(8)), Y: whole(kit.Px(5))}
	bar("timeline", height, padding, kit.Clear)
	defer imgui.End()
	corner := imgui.WindowPos()
	imgui.WindowDrawList().AddRectFilled(corner, corner.Add(imgui.Vec2{X: imgui.WindowWidth(), Y: 1}), kit.Rule.U32())
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, whole(kit.Px(2)))
	defer imgui.PopStyleVar()
	middle := whole(padding.Y + (height-imgui.FrameHeight())/2)

	imgui.SetCursorPosY(middle)
	s.transport()
	left := whole(imgui.CursorPosX() + kit.Px(128))
	s.clock()

	right := whole(imgui.WindowWidth() - padding.X - kit.Px(62) - 3*(imgui.FrameHeight()+kit.Px(2)))
	imgui.SetCursorPos(imgui.Vec2{X: left, Y: padding.Y})
	t.scrubber.draw(s, imgui.Vec2{X: max(right-left-kit.Px(8), 1), Y: height})

	imgui.SetCursorPos(imgui.Vec2{X: right, Y: middle})
	s.speedPicker()
	s.takeTools()
}

func (s *shell) transport() {
	tool(kit.IconStart, kit.T("Back to the start"), true, func() { s.Session.Seek(0) })
	tool(kit.IconBack, kit.T("One step back"), true, s.stepBack)
	icon := kit.IconPause
	if s.Session.Paused() {
		icon = kit.IconPlay
	}
	if kit.IconButton(icon, kit.T("Play or pause"), s.Session.Paused()) {
		s.togglePause()
	}
	imgui.SameLine()
	tool(kit.IconForward, kit.T("One step forward"), true, s.stepForward)
}

func clockText(step int) string {
	const minute = 60 * scene.StepsPerSecond
	return fmt.Sprintf("%d:%05.2f", step/minute, seconds(step%minute))
}

// clock shows the time, and takes a typed one.
func (s *shell) clock() {
	now := s.Session.Now()
	imgui.PushStyleColorVec4(imgui.ColButton, kit.Clear.Vec4())
	clicked := imgui.Button(clockText(now) + "###clock")
	imgui.PopStyleColor()
	kit.Mark(kit.T("Go to a time"))
	kit.Tooltip(kit.T("Go to a time"))
	imgui.SameLineV(0, 0)
	kit.Colored(kit.Faint, fmt.Sprint(now))
	kit.Tooltip(kit.T("The step. There are 60 in a second."))
	if clicked {
		s.askTime()
	}
}

func (s *shell) askTime() {
	typed, problem := "", ""
	s.openDialog(kit.T("Go to a time"), 340, func(d *dialog) {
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
			s.Session.SetPaused(true)
			s.Session.Seek(step)
		}}, cancel())
	})
}

func (s *shell) speedPicker() {
	names, current := make([]string, len(speeds)), -1
	for i, speed := range speeds {
		if names[i] = fmt.Sprintf("%g×", speed); speed == s.Session.Speed() {
			current = i
		}
	}
	imgui.SetNextItemWidth(kit.Px(62))
	if kit.Combo("##speed", &current, names) {
		s.Session.SetSpeed(speeds[current])
	}
	kit.Tooltip(kit.T("Speed"))
	imgui.SameLine()
}

func (s *shell) takeTools() {
	if kit.IconButton(kit.IconLoop, kit.T("Loop a range (right-drag the timeline to choose it)"), s.looping()) {
		s.toggleLoop()
	}
	imgui.SameLine()
	if kit.IconButton(kit.Icon{}, s.recordLabel(), s.Session.Recording()) {
		s.toggleRecording()
	}
	kit.IconRecord.Draw(imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2), kit.Bad)
	imgui.SameLine()
	tool(kit.IconMore, kit.T("More"), true, func() { imgui.OpenPopupStr("more") })
	popup("more", func() {
		item(kit.T("Start the loop here"), "[", true, s.startLoopHere)
		item(kit.T("End the loop here"), "]", true, s.endLoopHere)
		imgui.Separator()
		s.logItems()
		item(kit.T("Save as test…"), "", true, s.askTest)
	})
}

func (s *shell) logItems() {
	log := s.Session.Log()
	item(kit.T("Clear the log of keys and gusts"), "", len(log) > 0, func() { s.Session.ClearLog(0) })
	item(kit.T("Clear the log from here on"), "", len(log) > 0 && log[len(log)-1].Step > s.Session.Now(), func() { s.Session.ClearLog(s.Session.Now() + 1) })
	item(s.recordLabel(), "", true, s.toggleRecording)
}

func (s *shell) recordLabel() string {
	if s.Session.Recording() {
		return kit.T("Stop recording")
	}
	return kit.T("Record to a cue file…")
}

func (s *shell) toggleRecording() {
	if s.Session.Recording() {
		s.Check(s.host.Record(""))
		return
	}
	request := kit.FileRequest{Title: kit.T("Record to a cue file"), Save: true, Extensions: []string{".cues", ".txt"}, Name: s.stem() + ".cues"}
	s.Browse(request, func(path string) { s.Check(s.host.Record(path)) })
}

func (s *shell) togglePause() { s.Session.SetPaused(!s.Session.Paused()) }

func (s *shell) stepBack() {
	s.Session.SetPaused(true)
	s.Session.Seek(s.Session.Now() - 1)
}

func (s *shell) stepForward() {
	s.Session.SetPaused(true)
	s.catchUp()
	stepping := &s.timeline.stepping
	stepping.at, stepping.goal = s.Session.Now(), max(stepping.goal, s.Session.Now())+1
	s.catchUp()
}

// catchUp plays the single steps that have been asked for, as far as their files have loaded.
func (s *shell) catchUp() {
	stepping := &s.timeline.stepping
	for s.Session.Paused() && stepping.at <= s.Session.Now() && s.Session.Now() < stepping.goal {
		stepping.at = s.Session.Now()
		if s.Session.StepOnce(); s.Session.Now() == stepping.at {
			return
		}
	}
	stepping.goal = 0
}

// proposedLoop is the length of a loop that has been given only one end.
const proposedLoop = 4 * scene.StepsPerSecond

func (s *shell) looping() bool {
	start, end := s.Session.Loop()
	return end > start
}

// toggleLoop starts with the seconds that have just been seen.
func (s *shell) toggleLoop() {
	last := &s.timeline.lastLoop
	if s.looping() {
		last[0], last[1] = s.Session.Loop()
		s.Session.SetLoop(0, 0)
		return
	}
	if last[1] <= last[0] {
		last[1] = max(s.Session.Now(), proposedLoop)
		last[0] = last[1] - proposedLoop
	}
	s.Session.SetLoop(last[0], last[1])
}

func (s *shell) startLoopHere() {
	now := s.Session.Now()
	_, end := s.Session.Loop()
	if end <= now {
		end = now + proposedLoop
	}
	s.Session.SetLoop(now, end)
}

func (s *shell) endLoopHere() {
	now := s.Session.Now()
	start, _ := s.Session.Loop()
	if !s.looping() || start >= now {
		start = now - proposedLoop
	}
	s.Session.SetLoop(start, now)
}

// longestMotion is in steps.
func (s *shell) longestMotion() (steps int) {
	const stepsPerFrame = 2
	for _, model := range s.Scene().Models() {
		for i := range model.Mixer().Len() {
			steps = max(steps, int(model.Mixer().Layer(i).Length*stepsPerFrame))
		}
	}
	return min(steps, scene.MaxStep)
}
