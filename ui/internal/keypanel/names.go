//go:build !headless

package keypanel

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// namedKeys has the names that messages give to keys. Letters and digits count only with Ctrl or Alt.
var namedKeys = func() map[imgui.Key]string {
	names := map[imgui.Key]string{
		imgui.KeyLeftArrow: "Left", imgui.KeyRightArrow: "Right", imgui.KeyUpArrow: "Up", imgui.KeyDownArrow: "Down",
		imgui.KeyPageUp: "PageUp", imgui.KeyPageDown: "PageDown", imgui.KeyHome: "Home", imgui.KeyEnd: "End",
		imgui.KeyInsert: "Insert", imgui.KeyDelete: "Delete", imgui.KeyBackspace: "Backspace", imgui.KeyEnter: "Enter", imgui.KeyKeypadEnter: "Enter",
		imgui.KeySpace: " ", imgui.KeyComma: ",", imgui.KeyPeriod: ".", imgui.KeyMinus: "-", imgui.KeyEqual: "=", imgui.KeySlash: "/",
		imgui.KeySemicolon: ";", imgui.KeyApostrophe: "'", imgui.KeyLeftBracket: "[", imgui.KeyRightBracket: "]", imgui.KeyBackslash: `\`,
	}
	for i := range 12 {
		names[imgui.KeyF1+imgui.Key(i)] = "F" + strconv.Itoa(i+1)
	}
	for i := range 26 {
		names[imgui.KeyA+imgui.Key(i)] = string(rune('A' + i))
	}
	for i := range 10 {
		names[imgui.Key0+imgui.Key(i)] = strconv.Itoa(i)
	}
	return names
}()

// PressedName returns the key that was pressed in this frame, such as "Shift+F5", unless it types a character.
func PressedName() (name string, key imgui.Key) {
	io := imgui.CurrentIO()
	held := kit.Word(io.KeyCtrl(), "Ctrl+", "") + kit.Word(io.KeyAlt(), "Alt+", "")
	for key, name := range namedKeys {
		if (len(name) > 1 || held != "") && imgui.IsKeyPressedBoolV(key, false) {
			return held + kit.Word(io.KeyShift(), "Shift+", "") + name, key
		}
	}
	return "", imgui.KeyNone
}

// keyName returns a key as it is shown.
func keyName(key string) string {
	key, _ = message.KeyName(key) // a script's pattern stays as it is
	if last := len(key) - 1; last >= 0 && key[last] == ' ' {
		return key[:last] + "Space"
	}
	return key
}
