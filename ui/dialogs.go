//go:build !headless

package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// dialog is a modal window. One that is opened from another lies over it.
type dialog struct {
	title string
	width float32 // before scaling
	// draw sets closing when it is done.
	draw    func()
	cancel  func() // on Escape; may be nil
	closing bool
}

// dialogs are those that are open, the lowest first.
type dialogs struct{ stack []*dialog }

// answer is a button at the foot of a dialog. Without do, it only closes it.
type answer struct {
	label string
	do    func()
}

func cancel() answer { return answer{label: kit.T("Cancel")} }

func (ds *dialogs) open(title string, width float32, draw func(d *dialog)) *dialog {
	d := &dialog{title: title, width: width}
	d.draw = func() { draw(d) }
	ds.stack = append(ds.stack, d)
	return d
}

// ask puts a question. Enter gives the first answer and Escape the last.
func (ds *dialogs) ask(title, question string, answers ...answer) {
	ds.open(title, 440, func(d *dialog) {
		kit.Wrapped(kit.Ink, question)
		d.buttons(answers...)
	}).cancel = answers[len(answers)-1].do
}

// buttons ends a dialog with its answers, which close it. The first is lit, and Enter gives it too.
func (d *dialog) buttons(answers ...answer) {
	if chosen := answerRow(answers); chosen >= 0 {
		d.closing = true
		if answers[chosen].do != nil {
			answers[chosen].do()
		}
	}
}

func answerRow(answers []answer) (chosen int) {
	labels := make([]string, len(answers))
	for i, a := range answers {
		labels[i] = a.label
	}
	if chosen = kit.Answers(labels...); chosen < 0 && kit.EnterPressed() {
		return 0
	}
	return chosen
}

func (ds *dialogs) draw() {
	ds.drawFrom(0)
	ds.stack = slices.DeleteFunc(ds.stack, func(d *dialog) bool { return d.closing })
}

func (ds *dialogs) drawFrom(depth int) {
	if depth >= len(ds.stack) {
		return
	}
	d, screen := ds.stack[depth], imgui.MainViewport()
	name := fmt.Sprintf("%s###dialog %d", kit.Label(d.title), depth)
	if !imgui.IsPopupOpenStr(name) {
		imgui.OpenPopupStr(name)
	}
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(kit.Px(d.width), screen.Size().X-kit.Px(16))})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, px(16, 12))
	imgui.PushStyleColorVec4(imgui.ColPopupBg, kit.Paper.Vec4())
	open := imgui.BeginPopupModalV(name, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	if !open {
		return
	}
	defer imgui.EndPopup()
	kit.Colored(kit.Accent, d.title)
	imgui.Spacing()
	onTop := kit.HasKeys()
	d.draw()
	if onTop && !d.closing && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		d.closing = true
		if d.cancel != nil {
			d.cancel()
		}
	}
	if !d.closing {
		ds.drawFrom(depth + 1) // its answer may close this one too
	}
	if d.closing {
		imgui.CloseCurrentPopup()
	}
}
