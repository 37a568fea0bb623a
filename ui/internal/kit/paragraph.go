//go:build !headless

package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"
)

// paragraph draws wrapped text. ImGui would break a file's name at its dot, and take a Japanese clause for one word.
func paragraph(color Color, text string, room float32) {
	shown := strings.Join(Lines(Plain(text), room), "\n")
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(shown)
	imgui.PopStyleColor()
	Mark(text)
}

// Lines breaks text into full lines, of which none starts with punctuation or within a Latin word.
func Lines(text string, room float32) (lines []string) {
	rest := []rune(strings.TrimRight(text, " "))
	for room > 0 && len(rest) > 1 && TextWidth(string(rest)) > room {
		fits := max(fitting(rest, "", room), 1)
		end := fits
		for end > 0 && rest[end] != ' ' && !mayBreak(rest[end-1], rest[end]) {
			end--
		}
		if end == 0 {
			end = fits
		}
		lines, rest = append(lines, strings.TrimRight(string(rest[:end]), " ")), []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return append(lines, string(rest))
}

func mayBreak(before, after rune) bool {
	if strings.ContainsRune("「『（(", before) || strings.ContainsRune("。、」』）):・ー…ゃゅょっァィゥェォャュョッ", after) {
		return false
	}
	return before == ' ' || isWide(before) || isWide(after)
}

func isWide(letter rune) bool {
	kind := width.LookupRune(letter).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
}
