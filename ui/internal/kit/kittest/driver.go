//go:build !headless

// Package kittest runs panels in tests, with no window and no GPU.
package kittest

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// Driver runs ImGui frames and works the mouse and the keyboard. It finds a widget by the label
// that it was marked with; where several share one, by the first unless an index is given.
type Driver struct {
	T     testing.TB
	draw  func()
	items []item
}

type item struct {
	label    string
	min, max imgui.Vec2
	text     bool // it cannot be clicked
}

// Drive starts ImGui on a screen of that size until the test ends; draw makes the content of one frame.
// ImGui has one context at a time, so a second call waits for the first one's test or subtest to end.
func Drive(t testing.TB, width, height float32, draw func()) *Driver {
	d := &Driver{T: t, draw: draw}
	runtime.LockOSThread()
	stop := kit.Start()
	kit.Observe = func(label string) {
		d.items = append(d.items, item{label, imgui.ItemRectMin(), imgui.ItemRectMax(), imgui.ItemID() == 0})
	}
	kit.ObserveRect = func(label string, low, high imgui.Vec2) { d.items = append(d.items, item{label, low, high, true}) }
	t.Cleanup(func() {
		kit.Observe, kit.ObserveRect, kit.Japanese = nil, nil, false
		stop()
		runtime.UnlockOSThread()
	})
	io := imgui.CurrentIO()
	io.SetDisplaySize(imgui.Vec2{X: width, Y: height})
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetConfigMacOSXBehaviors(false)
	return d
}

// Frames runs some frames, and fails the test if ImGui finds a Begin, a Push or the like unmatched.
func (d *Driver) Frames(count int) {
	d.T.Helper()
	for range count {
		d.items = d.items[:0]
		imgui.CurrentIO().SetDeltaTime(1.0 / 60)
		imgui.NewFrame()
		d.draw()
		imgui.Render()
		if imgui.CurrentContext().ErrorCountCurrentFrame() > 0 {
			d.T.Fatal("ImGui was misused; it says how on standard output")
		}
	}
}

// Labels returns the labels and texts of the last frame, in the order that they were drawn.
func (d *Driver) Labels() []string {
	labels := make([]string, len(d.items))
	for i, item := range d.items {
		labels[i] = item.label
	}
	return labels
}

// Shows reports whether a label or a text of the last frame contains part.
func (d *Driver) Shows(part string) bool {
	return slices.ContainsFunc(d.items, func(i item) bool { return strings.Contains(i.label, part) })
}

// Rect returns the corners of a widget, or else of a text.
func (d *Driver) Rect(label string, index ...int) (low, high imgui.Vec2) {
	d.T.Helper()
	skip := append(index, 0)[0]
	for _, text := range []bool{false, true} {
		for _, item := range d.items {
			if item.label == label && item.text == text {
				skip--
				if skip < 0 {
					return item.min, item.max
				}
			}
		}
	}
	d.T.Fatalf("%q is not among %q", label, d.Labels())
	return low, high
}

// Center returns the middle of a widget.
func (d *Driver) Center(label string, index ...int) imgui.Vec2 {
	d.T.Helper()
	low, high := d.Rect(label, index...)
	return low.Add(high).Div(2)
}

// Move puts the mouse somewhere.
func (d *Driver) Move(to imgui.Vec2) {
	imgui.CurrentIO().AddMousePosEvent(to.X, to.Y)
	d.Frames(2)
}

// Button presses or releases a mouse button.
func (d *Driver) Button(button imgui.MouseButton, down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(int32(button), down)
	d.Frames(1)
}

// ClickAt clicks once. It never makes a double click with the one before.
func (d *Driver) ClickAt(at imgui.Vec2, button imgui.MouseButton) {
	d.Move(at)
	d.single(button)
	d.Button(button, false)
	d.Frames(3)
}

func (d *Driver) single(button imgui.MouseButton) {
	io := imgui.CurrentIO()
	defer io.SetMouseDoubleClickTime(io.MouseDoubleClickTime())
	io.SetMouseDoubleClickTime(0)
	d.Button(button, true)
}

// Click clicks a widget.
func (d *Driver) Click(label string, index ...int) {
	d.T.Helper()
	d.ClickAt(d.Center(label, index...), imgui.MouseButtonLeft)
}

// DoubleClick clicks a widget twice.
func (d *Driver) DoubleClick(label string, index ...int) {
	d.T.Helper()
	d.Move(d.Center(label, index...))
	d.single(imgui.MouseButtonLeft)
	for _, down := range []bool{false, true, false} {
		d.Button(imgui.MouseButtonLeft, down)
	}
	d.Frames(3)
}

// DragAt drags with the left button, in several moves.
func (d *Driver) DragAt(from, to imgui.Vec2) {
	const moves = 4
	d.Move(from)
	d.single(imgui.MouseButtonLeft)
	for i := range moves {
		d.Move(from.Add(to.Sub(from).Mul(float32(i+1) / moves)))
	}
	d.Button(imgui.MouseButtonLeft, false)
	d.Frames(2)
}

// Drag drags from the middle of a widget to the right, by a share of its width.
func (d *Driver) Drag(label string, share float32, index ...int) {
	d.T.Helper()
	low, high := d.Rect(label, index...)
	from := d.Center(label, index...)
	d.DragAt(from, from.Add(imgui.Vec2{X: (high.X - low.X) * share}))
}

// Press presses keys in order, such as ModCtrl and KeyS, and lets them go.
func (d *Driver) Press(keys ...imgui.Key) {
	for _, down := range []bool{true, false} {
		for _, key := range keys {
			imgui.CurrentIO().AddKeyEvent(key, down)
		}
		d.Frames(2)
	}
}

// Type types characters.
func (d *Driver) Type(text string) {
	imgui.CurrentIO().AddInputCharactersUTF8(text)
	d.Frames(2)
}

// Enter replaces what a field or a slider holds, and presses Enter.
func (d *Driver) Enter(label, text string, index ...int) {
	d.T.Helper()
	d.Click(label, index...)
	if !imgui.CurrentIO().WantTextInput() {
		d.DoubleClick(label, index...)
	}
	d.Press(imgui.ModCtrl, imgui.KeyA)
	d.Press(imgui.KeyDelete)
	d.Type(text)
	d.Press(imgui.KeyEnter)
}
