//go:build !headless

package ui

import (
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	platform "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// connect passes the window's events to ImGui and the shell.
func (w *window) connect(s *shell) (disconnect func()) {
	handle := platform.NewGLFWwindowFromC(w.Handle())
	platform.InitForOpenGL(handle, false)
	io := imgui.CurrentIO()
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	io.SetIniSavingRate(0.5)
	io.SetMouseDoubleClickTime(0.4)

	w.connectKeys(handle, &s.keyboard)
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		w.stirred, w.pressed = true, true
		platform.MouseButtonCallback(handle, int32(button), int32(action), int32(mods))
		if action == glfw.Release {
			holdBackInput()
		}
	})
	w.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		w.stirred = true
		platform.CursorPosCallback(handle, x, y)
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		w.stirred, w.pressed = true, true
		platform.ScrollCallback(handle, x, y)
	})
	w.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		w.stirred = true
		platform.CursorEnterCallback(handle, number(entered))
	})
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.stirred = true
		platform.WindowFocusCallback(handle, number(focused))
	})
	w.SetRefreshCallback(func(*glfw.Window) { w.stirred = true })
	w.SetIconifyCallback(func(*glfw.Window, bool) { w.stirred = true })
	w.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.stirred = true })
	w.SetSizeCallback(func(*glfw.Window, int, int) { w.stirred = true })
	w.SetDropCallback(func(_ *glfw.Window, names []string) {
		w.stirred = true
		s.files.drop(names)
	})
	w.SetCloseCallback(func(*glfw.Window) {
		w.SetShouldClose(false)
		w.stirred = true
		s.files.askToQuit()
		if !s.quit && w.hidden() {
			w.Restore() // there is a question to answer
		}
	})
	return func() {
		w.remember(s.settings)
		w.Hide()
		// Events can still come while the window is destroyed, when ImGui is gone.
		w.SetFocusCallback(nil)
		w.SetCursorEnterCallback(nil)
		w.SetCursorPosCallback(nil)
		w.SetMouseButtonCallback(nil)
		w.SetKeyCallback(nil)
		platform.Shutdown()
	}
}

func (w *window) connectKeys(handle *platform.GLFWwindow, keys *keyboard) {
	io := imgui.CurrentIO()
	repeating, last := false, physicalKey{}
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		w.stirred, w.pressed, repeating = true, true, action == glfw.Repeat
		if last = (physicalKey{scancode, usCharacter(key, mods), action != glfw.Release}); !last.down {
			keys.released(scancode)
		}
		// ImGui would take Tab into a field. As a character it keeps its place among the other events.
		if key == glfw.KeyTab && action != glfw.Release && !io.WantTextInput() {
			if action == glfw.Press && mods&(glfw.ModAlt|glfw.ModControl|glfw.ModSuper) == 0 {
				io.AddInputCharacter('\t')
			}
			return
		}
		platform.KeyCallback(handle, int32(key), int32(scancode), int32(action), int32(mods))
		if action == glfw.Press && (mods&(glfw.ModControl|glfw.ModSuper) != 0 || key == glfw.KeyEnter || key == glfw.KeyKPEnter ||
			key == glfw.KeyEscape) {
			holdBackInput()
		}
	})
	w.SetCharCallback(func(_ *glfw.Window, char rune) {
		// A key that is held fires once.
		w.stirred, w.pressed = true, true
		if !repeating || io.WantTextInput() || !keys.presenting && (char == keyBack || char == keyForward) {
			keys.typedBy(char, last)
			platform.CharCallback(handle, uint32(char))
		}
	})
}

// usCharacter returns what a key types on a US keyboard, if that can be a shortcut. GLFW names keys after their places on one.
func usCharacter(key glfw.Key, mods glfw.ModifierKey) rune {
	shifted := mods&glfw.ModShift != 0
	switch {
	case key <= glfw.KeySpace || key > glfw.KeyGraveAccent:
		return 0
	case !shifted:
		return unicode.ToLower(rune(key))
	case key == glfw.KeySlash:
		return '?'
	case unicode.IsLetter(rune(key)):
		return rune(key)
	}
	return 0
}

// holdBackInput keeps what comes next for a few frames, which a field or a dialog that has just been
// opened needs before it takes keys. ImGui spends a frame on each change of one key, here an unused one.
func holdBackInput() {
	for change := range 6 {
		imgui.CurrentIO().AddKeyEvent(imgui.KeyF24, change%2 == 0)
	}
}

// clipboard goes through GLFW's Go binding. Asked behind its back for a clipboard that holds no
// text, the binding would find the error at its next call and panic.
type clipboard struct{}

func (clipboard) GetClipboard() string     { return glfw.GetClipboardString() }
func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }

func number(truth bool) int32 {
	if truth {
		return 1
	}
	return 0
}
