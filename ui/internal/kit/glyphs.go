//go:build !headless

package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// glyphs knows which of the letters that have been drawn the font has.
var glyphs struct {
	font    *imgui.Font
	seen    map[rune]bool
	missing []rune // since they were last asked for
}

func noteGlyphs(text string) {
	const lastLatin = 0xff
	for _, letter := range text {
		if letter <= lastLatin || glyphs.font == nil {
			continue
		}
		if !glyphs.seen[letter] {
			glyphs.seen[letter] = true
			if !glyphs.font.IsGlyphInFont(imgui.Wchar(letter)) {
				glyphs.missing = append(glyphs.missing, letter)
			}
		}
	}
}

// NewlyMissingLetters returns the letters that could not be drawn, each only once.
func NewlyMissingLetters() (letters []rune) {
	letters, glyphs.missing = glyphs.missing, nil
	return letters
}

// AddFallbackFont takes such letters from a font file. Call it between frames.
func AddFallbackFont(path string) {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	atlas := imgui.CurrentIO().Fonts()
	const size = fontSize * 0.85 // other fonts have shorter lines, and so larger letters
	atlas.AddFontFromFileTTFV(path, size, config, nil)
	imgui.InternalImFontAtlasFontDiscardBakes(atlas, glyphs.font, 0) // they remember what was missing
}
