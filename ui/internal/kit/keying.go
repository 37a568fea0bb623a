//go:build !headless

package kit

import (
	"runtime"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/message"
)

// Control is the name of ImGui's ModCtrl.
var Control = Word(runtime.GOOS == "darwin", "Cmd+", "Ctrl+")

// keyState is the lowest among some edits. While a recording runs, nothing can be keyed.
func (c *Context) keyState(edits []*message.Edit) editor.KeyState {
	if len(edits) == 0 || c.Session.Recording() {
		return editor.Unkeyable
	}
	state := editor.KeyedHere
	for _, edit := range edits {
		state = min(state, c.Session.KeyState(edit))
	}
	return state
}

// keyButton is the diamond of a value, given as the edits that would set it to what it is now.
type keyButton struct {
	*Context
	edits []*message.Edit
	state editor.KeyState
}

var nextKey keyButton

// KeyNext gives the next Row, and so the next labelled field, a diamond that keys what the edits set.
func (c *Context) KeyNext(edits ...*message.Edit) {
	nextKey = keyButton{c, edits, c.keyState(edits)}
}

func takeNextKey() (key keyButton) {
	key, nextKey = nextKey, keyButton{}
	return key
}

// KeyWidth is that of a diamond.
func KeyWidth() float32 { return Px(16) }

func (k keyButton) width() float32 {
	if k.state == editor.Unkeyable {
		return 0
	}
	return KeyWidth()
}

func (k keyButton) drawBefore(label string, x float32) {
	if k.state != editor.Unkeyable {
		imgui.SameLine()
		imgui.SetCursorPosX(x - KeyWidth())
		k.draw(label)
	}
}

// KeyButton draws a diamond by itself. It is disabled if the edits cannot be keyed.
func (c *Context) KeyButton(label string, edits ...*message.Edit) {
	k := keyButton{c, edits, c.keyState(edits)}
	imgui.BeginDisabledV(k.state == editor.Unkeyable)
	k.draw(label)
	imgui.EndDisabled()
}

// Diamond draws the button of a key, and reports a click. That is to remove the key that is here, and else to set one.
func Diamond(label string, state editor.KeyState) (clicked bool) {
	clicked = imgui.InvisibleButton("##key "+Label(label), imgui.Vec2{X: KeyWidth(), Y: imgui.FrameHeight()})
	Mark(Tf("Key %s", label))
	Tooltip(Word(state == editor.KeyedHere, T("Remove this keyframe"), T("Set a keyframe at the playhead")),
		Word(state >= editor.Animated, T("This value is animated."), ""))
	list, centre, color := imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2), Faint.Alpha(0.55)
	if state >= editor.Animated || imgui.IsItemHovered() {
		color = Caution
	}
	list.AddNgonV(centre, Px(5), color.U32(), 4, Px(1.3))
	if state == editor.KeyedHere {
		list.AddNgonFilled(centre, Px(5), color.U32(), 4)
	}
	return clicked
}

func (k keyButton) draw(label string) {
	if !Diamond(label, k.state) {
		return
	}
	if k.state != editor.KeyedHere {
		k.Check(k.Session.SetKeys(k.edits...))
		return
	}
	for _, edit := range k.edits {
		k.Check(k.Session.RemoveKeys(edit))
	}
}

// KeepTake puts on the timeline what has been played live and did something.
func (c *Context) KeepTake() {
	var ids []int
	for _, cue := range c.Session.Played() {
		ids = append(ids, cue.ID)
	}
	if len(ids) > 0 {
		c.Session.KeepTake(ids...)
	}
}
