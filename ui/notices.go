//go:build !headless

package ui

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui/internal/kit"
)

const maxNotices = 4

type notice struct {
	level engine.Level
	text  string
	until time.Time
}

type notices struct {
	*app
	offers *offers

	list      []notice
	notesSeen int // of the session's
	problems  int // its warnings and errors since the console was last opened for them
}

func (n *notices) expiring() bool {
	return !n.presenting && slices.ContainsFunc(n.list, func(one notice) bool { return time.Now().After(one.until) })
}

func (n *notices) widest() (width float32) {
	for _, one := range n.list {
		width = max(width, kit.TextWidth(one.text))
	}
	return width
}

// add shows a line for a while.
func (n *notices) add(level engine.Level, text string) {
	if n.presenting && level < engine.LevelWarning { // it would be stale, and push out a problem
		return
	}
	list := slices.DeleteFunc(n.list, func(other notice) bool { return other.text == text })
	n.list = append(list[max(len(list)+1-maxNotices, 0):], notice{level: level, text: text})
	n.list[len(n.list)-1].startClock()
}

func (n *notice) startClock() {
	stay := 3*time.Second + time.Duration(min(len(n.text), 200))*40*time.Millisecond
	if n.level >= engine.LevelWarning {
		stay *= 2 // a problem is read twice
	}
	n.until = time.Now().Add(stay)
}

// readNotes counts the scene's warnings, and makes notices of its errors.
func (n *notices) readNotes() {
	recent, total := n.Session.Notes()
	for _, note := range recent[max(len(recent)-(total-n.notesSeen), 0):] {
		if note.Level >= engine.LevelWarning {
			n.problems++
		}
		if note.Level == engine.LevelError && n.host != nil { // in a Picture it would hang on the clock
			n.Notify(note.Level, note.Text)
		}
	}
	n.notesSeen = total
}

// draw stacks the notices and the running jobs at the foot of the viewport. They wait while an audience is watching.
func (n *notices) draw(area imgui.Rect) {
	if n.presenting {
		for i := range n.list {
			n.list[i].startClock()
		}
		return
	}
	n.list = slices.DeleteFunc(n.list, func(one notice) bool { return time.Now().After(one.until) })
	offer := n.offers.due()
	if len(n.list)+len(n.state.Jobs) == 0 && offer == nil {
		return
	}
	width := max(min(kit.Px(520), size(area).X-kit.Px(24)), kit.Px(200))
	if len(n.state.Jobs) == 0 && offer == nil {
		width = min(width, n.widest()+kit.Px(48))
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: (area.Min.X + area.Max.X) / 2, Y: area.Max.Y - kit.Px(12)}, imgui.CondAlways,
		imgui.Vec2{X: 0.5, Y: 1})
	imgui.SetNextWindowSize(imgui.Vec2{X: width})
	imgui.SetNextWindowBgAlpha(0.95)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, imgui.Vec2{})
	imgui.BeginV("notices", nil, fixture)
	imgui.PopStyleVar()
	defer imgui.End()
	if !popupIsOpen() {
		imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow()) // over any floating panel
	}
	for i := range n.list {
		imgui.PushIDInt(int32(i))
		n.list[i].draw()
		imgui.PopID()
	}
	for i, job := range n.state.Jobs {
		imgui.PushIDInt(int32(maxNotices + i))
		label := phrase(job.Label)
		if job.Progress >= 0 { // the bar of a long video hardly moves
			label = fmt.Sprintf("%.1f%%  %s", 100*job.Progress, label)
		}
		if kit.Progress(label, job.Progress, job.Stop != nil) {
			job.Stop()
		}
		imgui.PopID()
	}
	if offer != nil {
		offer()
	}
}

func (n *notice) draw() {
	icon := kit.IconCheck
	if n.level >= engine.LevelWarning {
		icon = kit.IconWarning
	}
	imgui.BeginGroup()
	icon.Show(kit.LevelColor(n.level))
	imgui.SameLine()
	kit.Wrapped(kit.Ink, n.text)
	imgui.EndGroup()
	kit.Tooltip(kit.T("Click to dismiss, right-click to copy."))
	switch {
	case imgui.IsItemClicked():
		n.until = time.Time{}
	case imgui.IsItemClickedV(imgui.MouseButtonRight):
		imgui.SetClipboardText(n.text)
	}
}
