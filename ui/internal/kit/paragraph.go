//go:build !headless

package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/typeface"
)

// paragraph draws wrapped text. ImGui would break a file's name at its dot, and take a Japanese clause for one word.
func paragraph(color Color, text string, room float32) {
	shown := strings.Join(Lines(Plain(text), room), "\n")
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(shown)
	imgui.PopStyleColor()
	Mark(text)
}

// Lines breaks text into lines of a width. With no room at all, it stays one line.
func Lines(text string, room float32) []string {
	return typeface.Lines(text, func(letters []rune) int {
		if room <= 0 || TextWidth(string(letters)) <= room {
			return len(letters)
		}
		return fitting(letters, "", room)
	})
}
