//go:build !headless

package ui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
	showlayout "github.com/kazami/kazami/internal/layout"
	"github.com/kazami/kazami/internal/typeface"
	"github.com/kazami/kazami/ui/internal/kit"
)

// questions lets the user answer what a scene shows: its prompt, document, menu and buttons. The renderer draws them.
type questions struct {
	*app
	letters *showlayout.Letters
	screen  showlayout.Screen
	viewer  showlayout.Viewer
	asked   question
	pointer imgui.Vec2 // in the picture's pixels
}

// question tells one from the next. The zero value is none.
type question struct {
	prompt   *show.Prompt
	document *show.Document
	page     string
}

// layOut finds where this frame's targets are, and highlights the one under the mouse.
func (q *questions) layOut(view kit.Viewport) {
	state := &q.Session.Frame().Show
	if asked := (question{state.Prompt, state.Document, state.OpenPage}); asked != q.asked {
		q.asked, q.viewer = asked, showlayout.Viewer{Focus: 1}
	}
	if q.letters == nil {
		q.letters = showlayout.NewLetters(typeface.System)
	}
	io := imgui.CurrentIO()
	density := io.DisplayFramebufferScale().X
	pixels := view.Max.Sub(view.Min).Mul(density)
	q.viewer.MenuTab, q.pointer = !q.presenting, imgui.MousePos().Sub(view.Min).Mul(density)
	q.screen = q.letters.Screen(state, showlayout.View{Width: float64(pixels.X), Height: float64(pixels.Y), Viewer: q.viewer})
	under := 0
	if imgui.IsWindowHovered() {
		under = q.screen.TargetAt(float64(q.pointer.X), float64(q.pointer.Y))
	}
	if !state.Asks() || under > 0 && io.MouseDelta() != (imgui.Vec2{}) {
		q.viewer.Focus = under
	}
	if under > 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	for _, target := range q.screen.Targets {
		corner := view.Min.Add(imgui.Vec2{X: float32(target.X), Y: float32(target.Y)}.Div(density))
		kit.MarkRect(strings.Join(target.Message, "|"), corner,
			corner.Add(imgui.Vec2{X: float32(target.Width), Y: float32(target.Height)}.Div(density)))
	}
}

// hasMouse keeps gizmos from under a question or a button.
func (q *questions) hasMouse() bool { return q.asked != question{} || q.viewer.Focus > 0 }

func (q *questions) answer(fields []string) bool {
	if len(fields) > 0 {
		kit.SendNow(&q.Context, message.New(fields[0], fields[1:]...))
	}
	return len(fields) > 0
}

// click reports whether a click was meant for what is shown.
func (q *questions) click() bool {
	if under := q.screen.TargetAt(float64(q.pointer.X), float64(q.pointer.Y)); under > 0 {
		return q.answer(q.screen.Targets[under-1].Message)
	}
	if !q.screen.Panel.Contains(float64(q.pointer.X), float64(q.pointer.Y)) {
		q.dismiss()
	}
	return q.asked != question{}
}

func (q *questions) dismiss() bool { return q.answer(q.screen.Dismiss) }

// scroll moves a document by some lines, and reports whether one is up.
func (q *questions) scroll(lines int) bool {
	q.viewer.Scroll = min(max(q.viewer.Scroll+lines, 0), q.screen.MaxScroll)
	return q.asked.document != nil
}

// key reports whether a named key was meant for an open question.
func (q *questions) key(name string) bool {
	count, page := len(q.screen.Targets), q.screen.PageLines
	if q.asked == (question{}) || count == 0 {
		return false
	}
	switch way := map[string]int{"Up": -1, "Down": 1}[name]; {
	case way != 0 && q.screen.MaxScroll > 0:
		q.scroll(way)
	case way != 0:
		q.viewer.Focus = (q.viewer.Focus-1+way+count)%count + 1
	case name == "PageUp" && q.viewer.Scroll > 0:
		q.scroll(-page)
	case (name == "PageDown" || name == "Right") && q.viewer.Scroll < q.screen.MaxScroll: // so that a clicker reads to the end
		q.scroll(page)
	case name == "Enter", (name == "PageDown" || name == "Right") && q.asked.page == "":
		q.answer(q.screen.Targets[min(max(q.viewer.Focus, 1), count)-1].Message)
	default:
		return false
	}
	return true
}

// tell sends an event of the mouse if a script is waiting for one of its type, so that the take does not fill with the rest.
func (a *app) tell(event string, args ...string) (awaited bool) {
	for _, script := range a.Scene().Scripts() {
		for _, arc := range script.Waiting {
			awaited = awaited || strings.Contains(strings.ReplaceAll(arc.Input, `\`, ""), event) // a regular expression may escape its underscores
		}
	}
	if awaited {
		kit.SendNow(&a.Context, message.New(event, args...))
	}
	return awaited
}

// tellOfMouse sends MMDAgent-EX's events for taps, long presses and double clicks. The camera's button is the current item.
func (v *viewport) tellOfMouse(view kit.Viewport) {
	const longPress = 0.5 // seconds
	at, room := imgui.MousePos().Sub(view.Min), size(v.main)
	x, y := int(at.X), int(at.Y)
	place := fmt.Sprintf("%05d_%05d_%05d_%05d", x, y, int(room.X), int(room.Y))
	switch held := imgui.CurrentIO().MouseDownDuration()[imgui.MouseButtonLeft]; {
	case v.longPressed && !v.steering:
		v.longPressed = false
		v.tell("SCREEN_EVENT_LONGRELEASED", place)
	case v.dragged || v.longPressed || v.questions.asked != question{}:
	case v.steering && held >= longPress:
		v.longPressed = true
		v.tell("SCREEN_EVENT_LONGPRESSED", place)
	case imgui.IsItemDeactivated():
		v.tell("TAPPED", fmt.Sprintf("%02d", x), fmt.Sprintf("%02d", y))
	case imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && len(v.Scene().Scripts()) > 0:
		if picked := v.surfaceUnder(view, imgui.MousePos()); picked.model != nil {
			v.tell("MODEL_EVENT_SELECT", picked.model.Alias())
		}
	}
}
