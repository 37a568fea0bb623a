//go:build !headless

package kit

import (
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
)

// paragraph draws text that ImGui wraps. Japanese sentences are broken here, since ImGui takes each clause for one word.
func paragraph(color Color, text string, width float32) {
	shown := Plain(text)
	if strings.ContainsAny(shown, "。、") {
		shown = strings.Join(JapaneseLines(shown, width), "\n")
	}
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(shown)
	imgui.PopStyleColor()
	Mark(text)
}

// JapaneseLines breaks text into full lines, of which none starts with punctuation or within a Latin word.
func JapaneseLines(text string, width float32) (lines []string) {
	rest := []rune(text)
	for len(rest) > 1 && TextWidth(string(rest)) > width {
		fits := max(fitting(rest, "", width), 1)
		end := fits
		for end > 0 && !mayBreak(rest[end-1], rest[end]) {
			end--
		}
		if end == 0 {
			end = fits
		}
		lines, rest = append(lines, string(rest[:end])), rest[end:]
	}
	return append(lines, string(rest))
}

func mayBreak(before, after rune) bool {
	if strings.ContainsRune("「『（(", before) || strings.ContainsRune(" 。、」』）):・ー…ゃゅょっァィゥェォャュョッ", after) {
		return false
	}
	return before == ' ' || before > unicode.MaxLatin1 || after > unicode.MaxLatin1
}
