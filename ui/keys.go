//go:build !headless

package ui

import (
	"runtime"
	"slices"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

const keyBack, keyForward = ',', '.'

// transportKeys work the timeline, so they are kept out of its log.
var transportKeys = []rune{' ', keyBack, keyForward, '[', ']'}

func (s *shell) shortcuts() []kit.Shortcut {
	overlay := func(which render.Overlays) func() { return func() { s.View.Overlays ^= which } }
	list := []kit.Shortcut{
		{Key: 'b', Label: kit.T("Bone overlay"), Do: overlay(render.BoneOverlay)},
		{Key: 'p', Label: kit.T("Physics overlay"), Do: overlay(render.PhysicsOverlay)},
		{Key: 'i', Label: kit.T("IK overlay"), Do: overlay(render.IKOverlay)},
		{Key: 'w', Label: kit.T("Wireframe"), Do: func() { s.View.Wireframe = !s.View.Wireframe }},
		{Key: 'f', Label: kit.T("Frame the model"), Do: s.frameModel},
		{Key: 'c', Label: kit.T("Back to the scene's camera"), Do: s.Session.StopLooking},
		{Key: ' ', Label: kit.T("Play or pause"), Do: s.togglePause},
		{Key: 'h', Label: kit.T("Play or pause"), Do: s.togglePause},
		{Key: keyBack, Label: kit.T("One step back"), Do: s.stepBack},
		{Key: keyForward, Label: kit.T("One step forward"), Do: s.stepForward},
		{Key: '[', Label: kit.T("Start the loop here"), Do: s.startLoopHere},
		{Key: ']', Label: kit.T("End the loop here"), Do: s.endLoopHere},
		{Key: 'R', Label: kit.T("Reload the files"), Do: func() { s.host.Reload() }},
		{Key: '?', Label: kit.T("Key sheet"), Do: func() { s.keySheet = !s.keySheet }},
	}
	for _, panel := range s.layout.panels {
		if owner, ok := panel.(kit.KeyOwner); ok {
			list = append(list, owner.Shortcuts(&s.Context)...)
		}
	}
	return list
}

// chord is a shortcut that types no character, so a scene cannot bind it.
type chord struct {
	keys  imgui.Key
	name  string
	label string
	do    func()
}

// control is the name of ImGui's ModCtrl.
var control = map[bool]string{false: "Ctrl+", true: "Cmd+"}[runtime.GOOS == "darwin"]

func (s *shell) chords() []chord {
	return []chord{
		{imgui.KeyHome, "Home", kit.T("Back to the start"), func() { s.Session.Seek(0) }},
		{imgui.KeyF11, "F11", kit.T("Full screen"), func() { s.fullScreen = !s.fullScreen }},
		{imgui.KeyEscape, "Esc", kit.T("Leave full screen and show the panels"), s.escape},
		{imgui.ModCtrl | imgui.KeyO, control + "O", kit.T("Open…"), s.browseToOpen},
		{imgui.ModCtrl | imgui.KeyS, control + "S", kit.T("Save"), func() { s.save(nil) }},
		{imgui.ModCtrl | imgui.ModShift | imgui.KeyS, control + "Shift+S", kit.T("Save as…"), func() { s.saveAs(nil) }},
		{imgui.ModCtrl | imgui.KeyZ, control + "Z", kit.T("Undo"), s.Session.Undo},
		{imgui.ModCtrl | imgui.KeyY, control + "Y", kit.T("Redo"), s.Session.Redo},
		{imgui.ModCtrl | imgui.ModShift | imgui.KeyZ, control + "Shift+Z", kit.T("Redo"), s.Session.Redo},
		{imgui.ModCtrl | imgui.KeyQ, control + "Q", kit.T("Quit"), s.askToQuit},
	}
}

func (s *shell) escape() {
	if !s.keySheet {
		s.fullScreen, s.presenting = false, false
	}
	s.keySheet = false
}

// BuiltInKeys is that of kit.Shell.
func (s *shell) BuiltInKeys() (uses []kit.KeyUse) {
	for _, shortcut := range s.shortcuts() {
		use := kit.KeyUse{Keys: string(shortcut.Key), Label: shortcut.Label}
		if shortcut.Key == ' ' {
			use.Keys = "Space"
		}
		uses = append(uses, use)
	}
	uses = append(uses, kit.KeyUse{Keys: "Tab", Label: kit.T("Hide the panels")})
	for _, chord := range s.chords() {
		uses = append(uses, kit.KeyUse{Keys: chord.name, Label: chord.label})
	}
	return uses
}

// takeKeys acts on what no field, menu or dialog has taken. It comes last in a frame.
func (s *shell) takeKeys() {
	io := imgui.CurrentIO()
	if s.hadPopup = s.hadPopup || popupIsOpen(); s.hadPopup {
		if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
			imgui.InternalClosePopupsExceptModals()
		}
		s.hadPopup = popupIsOpen()
		return
	}
	field := imgui.CurrentContext().PlatformImeData() // it knows of a field that took the keyboard in this very frame
	typing := io.WantTextInput() || field.WantTextInput()
	for _, chord := range s.chords() {
		// A field has an undo, a Home and an Escape of its own.
		inFields := slices.Contains([]imgui.Key{imgui.KeyF11, imgui.KeyO, imgui.KeyS, imgui.KeyQ}, chord.keys&^imgui.ModMask)
		if (!typing || inFields) && imgui.IsKeyChordPressed(imgui.KeyChord(chord.keys)) {
			chord.do()
		}
	}
	if typed := io.InputQueueCharacters(); !typing && typed.Size > 0 {
		for _, char := range unsafe.Slice(typed.Data, typed.Size) {
			s.press(rune(char))
		}
	}
}

func popupIsOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

func (s *shell) isBound(key string) bool {
	return slices.ContainsFunc(s.Scene().Keys(), func(help scene.KeyHelp) bool { return help.Key == key })
}

func (s *shell) press(char rune) {
	if char == '\t' {
		s.presenting = !s.presenting
		return
	}
	if plain := width.LookupRune(char); plain.Kind() == width.EastAsianFullwidth && !s.isBound(string(char)) {
		char = plain.Narrow() // as a Japanese input method types digits and letters
	}
	bound := s.isBound(string(char))
	if bound || unicode.IsGraphic(char) && !unicode.IsSpace(char) && !slices.Contains(transportKeys, char) {
		s.Send(scene.NewMessage("KEY", string(char)))
	}
	shortcuts := s.shortcuts()
	if at := slices.IndexFunc(shortcuts, func(shortcut kit.Shortcut) bool { return shortcut.Key == char }); at >= 0 && !bound {
		shortcuts[at].Do()
	}
}
