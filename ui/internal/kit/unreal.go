//go:build !headless

package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
)

// UnrealRow is a label with buttons that copy and paste Unreal's text. Paste is given the clipboard's text.
func UnrealRow(c *Context, label string, text func() string, paste func(string) error) {
	Row(label, T("In the text form of KawaiiPhysics for Unreal Engine. Not yet tried in Unreal itself."))
	switch Segmented(label, []string{T("Copy"), T("Paste")}, -1) {
	case 0:
		imgui.SetClipboardText(text())
		c.Notify(engine.LevelInfo, T("Copied to the clipboard."))
	case 1:
		if err := paste(imgui.ClipboardText()); err != nil {
			c.Notify(engine.LevelError, Tf("The clipboard does not hold Unreal's text for this: %s", err.Error()))
		}
	}
}
