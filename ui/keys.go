//go:build !headless

package ui

import (
	"slices"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/ui/internal/kit"
)

// keyboard acts on the keys that no field has taken.
type keyboard struct {
	*shell

	stage    stage
	typed    map[rune]*physicalKey
	held     []heldKey
	hadPopup bool // a menu or a dialog was open in the last frame, so the key that closed it is spent
}

const keyBack, keyForward = ',', '.'

// transportKeys work the timeline, so they are kept out of its log.
var transportKeys = []rune{' ', keyBack, keyForward, '[', ']'}

func (k *keyboard) shortcuts() []kit.Shortcut {
	toggle := func(which overlay.Set) func() { return func() { k.View.Overlays ^= which } }
	list := []kit.Shortcut{
		{Key: 'b', Label: kit.T("Bone overlay"), Do: toggle(overlay.Bones)},
		{Key: 'p', Label: kit.T("Physics overlay"), Do: toggle(overlay.Physics)},
		{Key: 'i', Label: kit.T("IK overlay"), Do: toggle(overlay.IK)},
		{Key: 'c', Label: kit.T("Shot camera or free camera"), Do: k.viewport.switchCamera},
		{Key: '?', Label: kit.T("Key sheet"), Do: func() { k.keySheet = !k.keySheet }},
	}
	if !k.presenting || !k.hasCueList() { // some clickers send a space
		list = append(list, kit.Shortcut{Key: ' ', Label: kit.T("Play or pause"), Do: k.timeline.togglePause})
	}
	if k.presenting {
		list = append(list, kit.Shortcut{Key: keyBlank, Label: kit.T("Blank the screen"), Do: func() { k.stage.blank = true }})
	} else {
		list = slices.Concat(list, k.editingShortcuts(), k.timeline.editor.Shortcuts(&k.Context))
	}
	for _, panel := range k.layout.panels {
		if owner, ok := panel.(kit.KeyOwner); ok {
			list = append(list, owner.Shortcuts(&k.Context)...)
		}
	}
	return list
}

// editingShortcuts are off while the panels are hidden, where nobody would see what they have done.
func (k *keyboard) editingShortcuts() []kit.Shortcut {
	return []kit.Shortcut{
		{Key: 'h', Label: kit.T("Play or pause"), Do: k.timeline.togglePause},
		{Key: keyBack, Label: kit.T("One step back"), Do: k.timeline.stepBack},
		{Key: keyForward, Label: kit.T("One step forward"), Do: k.timeline.stepForward},
		{Key: '[', Label: kit.T("Start the loop here"), Do: k.timeline.startLoopHere},
		{Key: ']', Label: kit.T("End the loop here"), Do: k.timeline.endLoopHere},
		{Key: 'w', Label: kit.T("Wireframe"), Do: func() { k.View.Wireframe = !k.View.Wireframe }},
		{Key: 'f', Label: kit.T("Frame the model"), Do: k.viewport.frameModel},
		{Key: 'R', Label: kit.T("Reload the files"), Do: func() { k.host.Reload() }},
	}
}

// chord is a shortcut that types no character.
type chord struct {
	keys  imgui.Key
	name  string
	label string
	do    func()
}

var control = kit.Control

func (k *keyboard) chords() []chord {
	always := []chord{
		k.home(),
		{imgui.ModShift | imgui.KeyHome, "Shift+Home", kit.T("Start over"), k.startOver},
		{imgui.KeyF11, "F11", kit.T("Full screen"), func() { k.fullScreen = !k.fullScreen }},
		{imgui.KeyEscape, "Esc", kit.T("Leave full screen and show the panels"), k.leave},
		{imgui.ModCtrl | imgui.KeyQ, control + "Q", kit.T("Quit"), k.files.askToQuit},
	}
	if k.presenting {
		return always
	}
	return append(always, []chord{
		{imgui.ModCtrl | imgui.KeyO, control + "O", kit.T("Open…"), k.files.browseToOpen},
		{imgui.ModCtrl | imgui.KeyS, control + "S", kit.T("Save"), func() { k.files.save(nil) }},
		{imgui.ModCtrl | imgui.ModShift | imgui.KeyS, control + "Shift+S", kit.T("Save as…"), func() { k.files.saveAs(nil) }},
		{imgui.ModCtrl | imgui.KeyZ, control + "Z", kit.T("Undo"), k.Session.Undo},
		{imgui.ModCtrl | imgui.KeyY, control + "Y", kit.T("Redo"), k.Session.Redo},
		{imgui.ModCtrl | imgui.ModShift | imgui.KeyZ, control + "Shift+Z", kit.T("Redo"), k.Session.Redo},
	}...)
}

func (k *keyboard) builtIn() []kit.KeyUse {
	uses := k.showKeys()
	for _, shortcut := range k.shortcuts() {
		use := kit.KeyUse{Keys: string(shortcut.Key), Label: shortcut.Label}
		if shortcut.Key == ' ' {
			use.Keys = "Space"
		}
		uses = append(uses, use)
	}
	uses = append(uses, kit.KeyUse{Keys: "Tab", Label: kit.Word(k.presenting, kit.T("Show the panels"), kit.T("Hide the panels"))})
	for _, chord := range k.chords() {
		uses = append(uses, kit.KeyUse{Keys: chord.name, Label: chord.label})
	}
	return uses
}

// take acts on what no field, menu or dialog has taken. It comes last in a frame.
func (k *keyboard) take() {
	io := imgui.CurrentIO()
	defer func() { k.stage.draw(k.presenting) }()
	k.sendReleases()
	if k.hadPopup = k.hadPopup || popupIsOpen(); k.hadPopup {
		if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
			imgui.InternalClosePopupsExceptModals()
		}
		k.hadPopup = popupIsOpen()
		return
	}
	field := imgui.CurrentContext().PlatformImeData() // it knows of a field that took the keyboard in this very frame
	typing := io.WantTextInput() || field.WantTextInput()
	taken := !typing && k.takeNamed()
	for _, chord := range k.chords() {
		// A field has an undo, a Home and an Escape of its own.
		inFields := slices.Contains([]imgui.Key{imgui.KeyF11, imgui.KeyO, imgui.KeyS, imgui.KeyQ}, chord.keys&^imgui.ModMask)
		if !taken && (!typing || inFields) && imgui.IsKeyChordPressed(imgui.KeyChord(chord.keys)) {
			chord.do()
		}
	}
	if typed := io.InputQueueCharacters(); !typing && typed.Size > 0 {
		for _, char := range unsafe.Slice(typed.Data, typed.Size) {
			k.press(rune(char))
		}
	}
}

func popupIsOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

func (k *keyboard) isBound(key string) bool { return k.Scene().UsesKey(key) }

func (k *keyboard) press(typed rune) {
	if typed == '\t' {
		k.presenting = !k.presenting
		return
	}
	if k.stage.unblank() {
		return
	}
	char := k.meant(typed)
	bound := k.isBound(string(char))
	if bound || unicode.IsGraphic(char) && !unicode.IsSpace(char) && !slices.Contains(transportKeys, char) {
		key := k.typed[typed]
		k.sendKey(string(char), func() bool { return key != nil && key.down })
	}
	if bound || char == 'c' && k.returnCamera() {
		return
	}
	shortcuts := k.shortcuts()
	if at := slices.IndexFunc(shortcuts, func(shortcut kit.Shortcut) bool { return shortcut.Key == char }); at >= 0 {
		shortcuts[at].Do()
	}
}
