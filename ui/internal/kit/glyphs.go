//go:build !headless

package kit

import (
	"os"

	"github.com/AllenDang/cimgui-go/imgui"
)

// glyphs knows which of the letters that have been drawn the font has.
var glyphs struct {
	font    *imgui.Font
	has     map[rune]bool
	lacking bool
}

func noteGlyphs(text string) {
	const lastLatin = 0xff
	for _, letter := range text {
		if letter <= lastLatin || glyphs.font == nil {
			continue
		}
		if _, known := glyphs.has[letter]; !known {
			glyphs.has[letter] = glyphs.font.IsGlyphInFont(imgui.Wchar(letter))
			glyphs.lacking = glyphs.lacking || !glyphs.has[letter]
		}
	}
}

// LacksGlyphs reports whether a text has had a letter that cannot be drawn.
func LacksGlyphs() bool { return glyphs.lacking }

// AddFallbackFont takes such letters from a font file, if that exists. Call it between frames.
func AddFallbackFont(path string) {
	if _, err := os.Stat(path); err != nil {
		return
	}
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	atlas := imgui.CurrentIO().Fonts()
	const size = fontSize * 0.85 // other fonts have shorter lines, and so larger letters
	atlas.AddFontFromFileTTFV(path, size, config, nil)
	imgui.InternalImFontAtlasFontDiscardBakes(atlas, glyphs.font, 0) // they remember what was missing
	glyphs.lacking = false
	for letter := range glyphs.has {
		glyphs.has[letter] = glyphs.font.IsGlyphInFont(imgui.Wchar(letter))
		glyphs.lacking = glyphs.lacking || !glyphs.has[letter]
	}
}
