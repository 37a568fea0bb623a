package layout

import (
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/internal/typeface"
)

// A line's letters reach this far above and below its baseline, as shares of their size.
const (
	ascent  = 0.9
	descent = 0.25
)

// Letters measures and paints text. Only one goroutine may use it.
type Letters struct {
	fonts   *typeface.Set
	glyphs  map[glyphKey]glyph
	wrapped map[wrapKey][]string
	buffer  sfnt.Buffer
}

// NewLetters takes what the built-in font lacks from a set of fonts, which may be nil.
func NewLetters(fonts *typeface.Set) *Letters {
	return &Letters{fonts: fonts, glyphs: map[glyphKey]glyph{}, wrapped: map[wrapKey][]string{}}
}

type glyphKey struct {
	preferred *opentype.Font
	letter    rune
}

type glyph struct {
	font    *opentype.Font // nil for what takes no room
	index   sfnt.GlyphIndex
	advance float64 // as a share of the size
}

// glyphUnits is the size at which outlines are read, in 64ths of a pixel.
const glyphUnits = 1024 * 64

func (l *Letters) glyph(preferred *opentype.Font, letter rune) glyph {
	key := glyphKey{preferred, letter}
	g, known := l.glyphs[key]
	if known || unicode.In(letter, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
		return g
	}
	if g.font = preferred; preferred != nil {
		g.index, _ = preferred.GlyphIndex(&l.buffer, letter) // a damaged font lacks the letter
	}
	if g.index == 0 {
		if g.font = typeface.BuiltIn().Font; l.fonts != nil {
			g.font = l.fonts.For(letter).Font
		}
		g.index, _ = g.font.GlyphIndex(&l.buffer, letter)
	}
	advance, _ := g.font.GlyphAdvance(&l.buffer, g.index, glyphUnits, font.HintingNone)
	g.advance = float64(advance) / glyphUnits
	l.glyphs[key] = g
	return g
}

// width returns that of the widest line, as a share of the letters' size.
func (l *Letters) width(preferred *opentype.Font, text string) (widest float64) {
	width := 0.0
	for _, letter := range text {
		if letter == '\n' {
			width = 0
		}
		width += l.glyph(preferred, letter).advance
		widest = max(widest, width)
	}
	return widest
}

// tidy joins accents and voicing marks to their letters, since glyphs are placed one by one.
func tidy(text string) string { return norm.NFC.String(strings.ReplaceAll(text, "\t", "    ")) }

type wrapKey struct {
	text string
	room float64
}

// wrap breaks text into lines no wider than room, which is in letter sizes. The result is read-only.
func (l *Letters) wrap(text string, room float64) []string {
	const mostKept = 64
	key := wrapKey{text, room}
	lines, known := l.wrapped[key]
	if known {
		return lines
	}
	for paragraph := range strings.SplitSeq(tidy(text), "\n") {
		lines = append(lines, typeface.Lines(paragraph, func(letters []rune) int { return l.fitting(letters, room) })...)
	}
	if len(l.wrapped) == mostKept {
		clear(l.wrapped)
	}
	l.wrapped[key] = lines
	return lines
}

// fitting returns how many of the letters fit in a line.
func (l *Letters) fitting(letters []rune, room float64) int {
	for i, letter := range letters {
		room -= l.glyph(nil, letter).advance
		if room < 0 {
			return i
		}
	}
	return len(letters)
}
