//go:build !headless

package timelinepanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/ui/internal/kit"
)

const tapKey, markerKey, lanesKey = 't', 'm', 'T'

// Shortcuts are the typed characters that work the timeline.
func (e *Editor) Shortcuts(c *kit.Context) []kit.Shortcut {
	return []kit.Shortcut{
		{Key: lanesKey, Label: kit.T("Show the lanes"), Do: func() { e.Open = !e.Open }},
		{Key: markerKey, Label: kit.T("Add a marker"), Do: func() { e.addMarker(c, c.Session.Now()) }},
		{Key: tapKey, Label: kit.T("Tap the tempo"), Do: func() { e.tap(c) }},
	}
}

// command is in the lanes' menu, and has keys while they are open.
type command struct {
	label, keys string
	chord       imgui.Key
	enabled     bool
	do          func()
}

func (e *Editor) commands(c *kit.Context, pasteAt int) []command {
	some, copied := len(e.selection) > 0, len(e.clipboard.Cues)+len(e.clipboard.Tracks)+len(e.clipboard.Markers) > 0
	take := func() { e.clipboard = c.Session.Timeline().Only(e.selection).Kept() }
	return []command{
		{kit.T("Cut"), kit.Control + "X", imgui.ModCtrl | imgui.KeyX, some, func() { take(); e.deleteSelection(c) }},
		{kit.T("Copy"), kit.Control + "C", imgui.ModCtrl | imgui.KeyC, some, take},
		{kit.T("Paste"), kit.Control + "V", imgui.ModCtrl | imgui.KeyV, copied, func() {
			first, _ := e.clipboard.Extent()
			e.add(c, kit.N("Paste"), e.clipboard.Shifted(pasteAt-first))
		}},
		{kit.T("Delete"), "Del", imgui.KeyDelete, some, func() { e.deleteSelection(c) }},
		{kit.T("Select all"), kit.Control + "A", imgui.ModCtrl | imgui.KeyA, true, func() { e.selection = c.Session.Timeline().All() }},
	}
}

func (e *Editor) deleteSelection(c *kit.Context) {
	c.Session.EndEdit()
	e.arrange(c, kit.N("Delete"), c.Session.Timeline(), e.selection, arrange.Timeline{})
}

func (e *Editor) takeKeys(c *kit.Context) {
	if imgui.CurrentIO().WantTextInput() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) || e.drag != nil {
		return
	}
	for _, each := range e.commands(c, c.Session.Now()) {
		if each.enabled && (imgui.IsKeyChordPressed(imgui.KeyChord(each.chord)) || each.chord == imgui.KeyDelete &&
			imgui.IsKeyPressedBool(imgui.KeyBackspace)) {
			each.do()
		}
	}
}

// menuPlace is what the menu was opened on.
type menuPlace struct {
	step int
	own  func() // a fixture's items
	add  func(step int)
}

func (e *Editor) openMenu(c *kit.Context, hot *handle, under *lane) {
	e.menu = menuPlace{step: e.snap(c, e.scale.Step(imgui.MousePos().X), nil, true)}
	if hot != nil {
		e.menu.own = hot.menu
	} else if under != nil {
		e.menu.add = under.add
	}
	imgui.OpenPopupStr("menu")
}

func (e *Editor) drawMenu(c *kit.Context) {
	if !imgui.BeginPopup("menu") {
		return
	}
	defer imgui.EndPopup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: kit.Px(9), Y: kit.Px(6)})
	defer imgui.PopStyleVar()
	if e.menu.own != nil {
		e.menu.own()
		return
	}
	if e.menu.add != nil && kit.MenuItem(kit.T("Add one here"), "", false, true) {
		e.menu.add(e.menu.step)
	}
	t := c.Session.Timeline()
	selected := t.Only(e.selection)
	if len(selected.Take) > 0 && kit.MenuItem(kit.T("Keep on the timeline"), "", false, true) {
		e.arrange(c, kit.N("Keep the take"), t, e.selection, selected.Kept())
	}
	for _, choice := range eases {
		if len(selected.Tracks) > 0 && kit.MenuItem(kit.T(choice.label), "", selected.Tracks[0].Keys[0].Ease == choice.ease, true) {
			e.changeKeys(c, func(_ *track.Track, k *track.Key) { k.Ease = choice.ease })
		}
	}
	if e.menu.add != nil || len(selected.Take)+len(selected.Tracks) > 0 {
		imgui.Separator()
	}
	for _, each := range e.commands(c, e.menu.step) {
		if kit.MenuItem(each.label, each.keys, false, each.enabled) {
			each.do()
		}
	}
}
